/** A password inside a URL is kept out of parsed configs and diagnostics, and put back when a config is written. */
import { MASK, Secret } from "./secret.js";

/**
 * Any object of a parsed config that may hold a URL.
 *
 * @group Any cloud
 */
export interface HoldsUrls {
  /**
   * Present only if a field holds a URL with a password, as in `https://user:password@host`. That
   * field then has `[redacted]` for the password, and the whole URL is here under the field's name.
   * {@link formatConfig} and {@link editConfig} write the whole URL.
   */
  readonly urlsWithPasswords?: Readonly<Record<string, Secret>>;
}

/** `https://user:`, unless a port and a path follow the colon */
const SCHEME_AND_USER = /:\/\/[^/:[]*:(?!\d+[/?])/;
/** `user:`, at the start of a URL that lacks its scheme */
const USER_ALONE = /^[^/:[]*:(?!\/\/|\d+[/?])/;

/**
 * The password in `text`, as the offsets of its start and end. It runs to the last `@`, since people
 * do not escape `/`, `#` or `@` in it. Only in text that `isUrl` may the scheme be missing.
 */
export function findUrlPassword(
  text: string,
  isUrl = false,
): [start: number, end: number] | undefined {
  const end = text.lastIndexOf("@");
  if (end < 0) return undefined;
  const before = SCHEME_AND_USER.exec(text) ?? (isUrl ? USER_ALONE.exec(text) : null);
  const start = before ? before.index + before[0].length : end;
  return start < end ? [start, end] : undefined;
}

function maskUrlPassword(text: string, isUrl = false): string {
  const password = findUrlPassword(text, isUrl);
  return password ? text.slice(0, password[0]) + MASK + text.slice(password[1]) : text;
}

/** Whether `text` is a masked URL whose original was not at hand. */
export const hasLostPassword = (text: string) => text.includes(`:${MASK}@`);

const isContainer = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !(value instanceof Secret);

/** An item of a list is filed under `field.index`, in the object that has the list. */
function* listTexts(holder: Record<string, unknown>) {
  for (const [field, value] of Object.entries(holder)) {
    if (typeof value === "string") yield { field, label: field, text: value, index: undefined };
    for (const [index, text] of Array.isArray(value) ? (value as unknown[]).entries() : []) {
      if (typeof text === "string") yield { field, label: `${field}.${index}`, text, index };
    }
  }
}

/** A list may be shared with another object, so it is replaced and not changed. */
function setText(
  holder: Record<string, unknown>,
  field: string,
  index: number | undefined,
  text: string,
) {
  holder[field] = index === undefined ? text : (holder[field] as string[]).with(index, text);
}

function hideOwnPasswords(holder: Record<string, unknown>, isUrlField: (field: string) => boolean) {
  const originals: [string, Secret][] = [];
  for (const { field, label, text, index } of listTexts(holder)) {
    const masked = text.includes("@") ? maskUrlPassword(text, isUrlField(field)) : text;
    if (masked === text) continue;
    setText(holder, field, index, masked);
    originals.push([label, new Secret(text)]);
  }
  if (originals.length > 0) holder.urlsWithPasswords = Object.fromEntries(originals);
}

const mayHoldPassword = (value: unknown) =>
  typeof value === "string" && value.includes("@") && value.includes(":");

/** Changes a newly made `config` in place, at any depth, as {@link HoldsUrls} describes. */
export function hideUrlPasswords<Config>(
  config: Config,
  isUrlField: (field: string) => boolean,
): Config {
  if (!isContainer(config)) return config;
  let isSuspect = false;
  for (const value of Object.values(config)) {
    if (typeof value === "object") hideUrlPasswords(value, isUrlField);
    isSuspect ||= Array.isArray(value) ? value.some(mayHoldPassword) : mayHoldPassword(value);
  }
  if (isSuspect && !Array.isArray(config)) hideOwnPasswords(config, isUrlField);
  return config;
}

/** Deeper than any config, so that a cycle in a caller's object ends. */
const MAX_DEPTH = 12;

/** A copy of `config` with its URLs whole again. One that has been changed since it was masked stays as it is. */
export function revealUrlPasswords<Config>(config: Config, depth = 0): Config {
  if (!isContainer(config) || depth > MAX_DEPTH) return config;
  const reveal = (value: unknown) => revealUrlPasswords(value, depth + 1);
  if (Array.isArray(config)) return config.map(reveal) as Config;
  if (Object.prototype.toString.call(config) !== "[object Object]") return config;

  const { urlsWithPasswords: originals, ...fields } = config as Record<string, unknown>;
  const copy = Object.fromEntries(
    Object.entries(fields).map(([field, value]) => [field, reveal(value)]),
  );
  for (const { field, label, text, index } of isContainer(originals) ? listTexts(copy) : []) {
    const original = (originals as Record<string, unknown>)[label];
    const whole = original instanceof Secret ? original.reveal() : "";
    if (whole && maskUrlPassword(whole, true) === text) setText(copy, field, index, whole);
  }
  return copy as Config;
}
