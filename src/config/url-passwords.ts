/** A password inside a URL is kept out of parsed configs and diagnostics, and put back when a config is written. */
import { MASK, Secret } from "./secret.js";

/**
 * Any object of a parsed config that may hold a URL.
 *
 * @inline
 */
export interface HoldsUrls {
  /**
   * Present only if a field holds a URL with a password, as in `https://user:password@host`. That
   * field then has `[redacted]` for the password, and the whole URL is here under the field's name.
   * One inside a list or a map is under `field.index` or `field.name`. One that is itself the name of a
   * section or of a map's entry is under its masked form.
   * {@link formatConfig} and {@link editConfig} write the whole URL.
   */
  readonly urlsWithPasswords?: Readonly<Record<string, Secret>>;
}

/** `https://user:`, unless a port and a path follow the colon */
const SCHEME_AND_USER = /:\/\/[^/:[]*:(?!\d+[/?])/;
/** The same with or without a scheme. In a key for a URL, `:12/ab@` is a password sooner than a port and a path. */
const USER_IN_URL = /:\/\/[^/:[]*:|^[^/:[]*:(?!\/\/)/;
/** `https://user:pass`, which is what a comment leaves of a URL whose password holds `#` or `;` */
const CUT_IN_PASSWORD = /^(https?:\/\/[^/:[]+:)(?!\d*$)[^/]+$/i;

/**
 * The password in `text`, as the offsets of its start and end. It runs to the last `@`, since people
 * do not escape `/`, `#` or `@` in it. Only in text that `isUrl` may the scheme be missing.
 */
export function findUrlPassword(
  text: string,
  isUrl = false,
): [start: number, end: number] | undefined {
  const end = text.lastIndexOf("@");
  if (end < 0) {
    const head = isUrl ? CUT_IN_PASSWORD.exec(text)?.[1] : undefined;
    return head ? [head.length, text.length] : undefined;
  }
  const before = SCHEME_AND_USER.exec(text) ?? (isUrl ? USER_IN_URL.exec(text) : null);
  const start = before ? before.index + before[0].length : end;
  return start < end ? [start, end] : undefined;
}

function maskUrlPassword(text: string, isUrl = false): string {
  const password = findUrlPassword(text, isUrl);
  return password ? text.slice(0, password[0]) + MASK + text.slice(password[1]) : text;
}

/** Whether `text` is a masked URL whose original was not at hand. */
export const hasLostPassword = (text: string) => /:\[redacted\](?:@|"|$)/.test(text);

const isContainer = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !(value instanceof Secret);

/** What a table says of a field: it holds a URL even if the scheme is missing, or a map with any names. */
export type FieldKind = "url" | "map" | undefined;

const mayHoldPassword = (value: unknown): boolean =>
  isContainer(value)
    ? Object.entries(value).some(([name, each]) => mayHoldPassword(name) || mayHoldPassword(each))
    : typeof value === "string" && /@|^https?:/i.test(value);

/** `config` without the passwords in its URLs, at any depth, as {@link HoldsUrls} describes. */
export function hideUrlPasswords<Config>(
  config: Config,
  getKind: (field: string) => FieldKind,
): Config {
  /** `originals` are those of the nearest object that is no list or map, and `label` leads from there to `value`. */
  function hide(
    value: unknown,
    label: string,
    kind: FieldKind,
    originals: Record<string, Secret>,
  ): unknown {
    if (typeof value === "string") {
      const masked = maskUrlPassword(value, kind === "url");
      if (masked !== value) originals[label] = new Secret(value);
      return masked;
    }
    if (!isContainer(value)) return value;
    if (Array.isArray(value))
      return value.map((item, index) => hide(item, `${label}.${index}`, kind, originals));

    const own: Record<string, Secret> = {};
    const entries = new Map<string, unknown>();
    for (const [written, each] of Object.entries(value)) {
      const masked = maskUrlPassword(written, true);
      // Two names may differ in nothing but their passwords.
      const name = entries.has(masked) ? `${masked}#${entries.size}` : masked;
      if (name !== written) originals[name] = new Secret(written);
      if (!mayHoldPassword(each)) entries.set(name, each);
      else if (kind === "map") entries.set(name, hide(each, `${label}.${name}`, kind, originals));
      else entries.set(name, hide(each, name, getKind(name), own));
    }
    if (Object.keys(own).length > 0) entries.set("urlsWithPasswords", own);
    return Object.setPrototypeOf(
      Object.fromEntries(entries),
      Object.getPrototypeOf(value) as object | null,
    );
  }
  return hide(config, "", undefined, {}) as Config;
}

/** Deeper than any config, so that a cycle in a caller's object ends. */
const MAX_DEPTH = 12;

/** A copy of `config` with its URLs whole again. One that has been changed since it was masked stays as it is. */
export function revealUrlPasswords<Config>(config: Config): Config {
  function reveal(value: unknown, label: string, originals: unknown, depth: number): unknown {
    const findWhole = (key: string) => {
      const original = isContainer(originals) ? originals[key] : undefined;
      return original instanceof Secret ? original.reveal() : undefined;
    };
    if (typeof value === "string") {
      const whole = findWhole(label);
      return whole && maskUrlPassword(whole, true) === value ? whole : value;
    }
    if (!isContainer(value) || depth > MAX_DEPTH) return value;
    if (Array.isArray(value))
      return value.map((item, index) => reveal(item, `${label}.${index}`, originals, depth + 1));
    if (Object.prototype.toString.call(value) !== "[object Object]") return value;

    const { urlsWithPasswords: own, ...fields } = value;
    return Object.fromEntries(
      Object.entries(fields).map(([name, each]) => [
        (hasLostPassword(name) ? findWhole(name) : undefined) ?? name,
        reveal(each, own ? name : `${label}.${name}`, own ?? originals, depth + 1),
      ]),
    );
  }
  return reveal(config, "", undefined, 0) as Config;
}
