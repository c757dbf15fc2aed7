/**
 * The types that a key can have. A format decodes what is written into the `shape` of Go's field,
 * by its own rules. The type then turns that into the value that callers get, and back.
 */
import type { ConfigCode } from "../../shared/codes/config.js";
import { Secret } from "../secret.js";
import { parseDuration } from "./numbers.js";

/** The kind of Go field that receives a value. */
export type Shape =
  | { readonly kind: "text" | "boolean" | "float" }
  | { readonly kind: "integer"; readonly min: number; readonly max: number }
  /** A list of text. In gcfg, the key is written once for each item. */
  | { readonly kind: "list" }
  | { readonly kind: "map"; readonly of: Shape };

/** What a Go field of some {@link Shape} holds. */
export type Decoded =
  string | boolean | number | readonly string[] | { readonly [name: string]: Decoded };

/** A value as callers get it. */
export type Value = Decoded | Secret;

export interface ValueType {
  /** What the docs call it. */
  readonly label: string;
  readonly shape: Shape;
  /** What a key holds if it is not set and has no default. Text has none. */
  readonly zero?: Value;
  readonly isSecret?: boolean;
  /** It is a URL or a host, so `user:password@` in it is hidden even if the scheme is missing. */
  readonly isUrl?: boolean;
  /** A parsed config has it as an object with any names. */
  readonly isMap?: boolean;
  /** It holds several items, be they a list in the file or one text with separators. */
  readonly hasItems?: boolean;
  /** The value, or `undefined` if Go refuses. `decoded` always fits the shape. */
  readonly read: (decoded: Decoded) => Value | undefined;
  /** Why `read` refuses, for a type that may. `expected` ends the sentence "… is not". */
  readonly refusal?: {
    readonly code: ConfigCode;
    readonly expected: string;
    readonly hint: string;
  };
  /** What a refused text was meant to be, if it can only be one thing. */
  readonly respell?: (text: string) => string | undefined;
  /** The reverse of `read`: `null` if the key is to be left out, `undefined` if it does not fit. */
  readonly write: (value: unknown) => Decoded | null | undefined;
  /** What `write` takes. It ends the sentence "… must be". */
  readonly takes: string;
}

const asIs = (decoded: Decoded) => decoded;
const takeText = (value: unknown) => (typeof value === "string" ? value : undefined);
const takeBoolean = (value: unknown) => (typeof value === "boolean" ? value : undefined);

/** The text of a string or a secret; empty for anything else, as for a key that is not set. */
export function toText(value: unknown): string {
  return value instanceof Secret ? value.reveal() : (takeText(value) ?? "");
}

/** A copy of a list of strings. A list with holes is none. */
function takeList(value: unknown): string[] | undefined {
  const items = Array.isArray(value) ? Array.from<unknown>(value) : undefined;
  return items?.every((item) => typeof item === "string") ? items : undefined;
}

const SPACE = /\p{White_Space}/u;

/** Trims Go's idea of white space, which has U+0085 and lacks U+FEFF, unlike JavaScript's. */
export function trimSpace(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && SPACE.test(text.charAt(start))) start++;
  while (end > start && SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

export const TEXT: ValueType = {
  label: "text",
  shape: { kind: "text" },
  read: asIs,
  write: takeText,
  takes: "a string",
};

export const URL_TEXT: ValueType = { ...TEXT, isUrl: true };

export const SECRET: ValueType = {
  label: "secret",
  shape: { kind: "text" },
  isSecret: true,
  read: (text) => new Secret(toText(text)),
  write: (value) => takeText(value instanceof Secret ? value.reveal() : value),
  takes: "a string or a Secret",
};

export const BOOLEAN: ValueType = {
  label: "boolean",
  shape: { kind: "boolean" },
  zero: false,
  read: asIs,
  write: takeBoolean,
  takes: "a boolean",
};

/** Any text, which counts as `true` if it is exactly "true". */
export const TRUE_TEXT: ValueType = {
  label: "text",
  shape: { kind: "text" },
  zero: false,
  read: (text) => text === "true",
  write: (value) => takeBoolean(value)?.toString(),
  takes: "a boolean",
};

function makeIntegerType(label: string, takes: string, min: number, max: number): ValueType {
  const fits = (value: unknown): value is number =>
    Number.isInteger(value) && Number(value) >= min && Number(value) <= max;
  return {
    label,
    shape: { kind: "integer", min, max },
    zero: 0,
    read: asIs,
    respell: (text) => /^\+?(\d+)(?:\.0+)?$/.exec(text)?.[1], // +3, 3.0
    write: (value) => (fits(value) ? value : undefined),
    takes,
  };
}

/** Go's limit is 2^63, but a number is exact only up to here. */
const MAX_EXACT = Number.MAX_SAFE_INTEGER;

export const INTEGER = /* @__PURE__ */ makeIntegerType(
  "integer",
  "a safe integer",
  -MAX_EXACT,
  MAX_EXACT,
);

export const INTEGER_32 = /* @__PURE__ */ makeIntegerType(
  "integer",
  "an integer of 32 bits",
  -(2 ** 31),
  2 ** 31 - 1,
);

export const UNSIGNED = /* @__PURE__ */ makeIntegerType(
  "unsigned",
  "a safe integer that is not negative",
  0,
  MAX_EXACT,
);

export const FLOAT: ValueType = {
  label: "number",
  shape: { kind: "float" },
  zero: 0,
  read: asIs,
  write: (value) => (typeof value === "number" && Number.isFinite(value) ? value : undefined),
  takes: "a finite number",
};

/** A bare number is taken for seconds, unless it is large enough to be milliseconds. */
const UNITS: readonly (readonly [written: RegExp, unit: string])[] = [
  [/^(\d{1,3}(?:\.\d+)?)$/, "s"], // 30
  [/^(\d+(?:\.\d+)?) ?s(?:ec(?:ond)?s?)?$/i, "s"], // 30 seconds
  [/^(\d+(?:\.\d+)?) ?m(?:in(?:ute)?s?)?$/, "m"], // 2min
  [/^(\d+) ms$/, "ms"], // 500 ms
];

/** Go's `1m30s`, as milliseconds. */
export const DURATION: ValueType = {
  label: "duration",
  shape: { kind: "text" },
  zero: 0,
  read: (text) => parseDuration(toText(text)),
  refusal: {
    code: "invalid-duration",
    expected: "a duration",
    hint: "Write a number and a unit with no space, such as 30s or 1m30s. Units: ms, s, m and h.",
  },
  respell(text) {
    const [pattern, unit = ""] = UNITS.find(([written]) => written.test(text)) ?? [];
    return pattern && text.replace(pattern, `$1${unit}`);
  },
  write(ms) {
    if (typeof ms !== "number") return undefined;
    const text = ms % 1000 === 0 ? `${ms / 1000}s` : `${ms.toFixed(6).replace(/\.?0+$/, "")}ms`;
    return parseDuration(text) === undefined ? undefined : text;
  },
  takes: "a number of milliseconds, within 292 years",
};

/** Text of exactly one word, any word. `hint` names the words that are of use. */
export function makeWordType(hint: string): ValueType {
  // " public ", but not "public\n"
  const pattern = /^[^\P{White_Space}\n]*(\P{White_Space}+)[^\P{White_Space}\n]*$/u;
  return {
    label: "word",
    shape: { kind: "text" },
    read: (text) => pattern.exec(toText(text))?.[1],
    refusal: { code: "invalid-word", expected: "a single word", hint },
    write: (value) =>
      toText(value) === "" || SPACE.test(toText(value)) ? undefined : takeText(value),
    takes: "a single word",
  };
}

/** A list of text. Commas do not split its items. */
export const LIST: ValueType = {
  label: "list",
  shape: { kind: "list" },
  zero: [],
  hasItems: true,
  read: asIs,
  write: takeList,
  takes: "a list of strings",
};

/** A list in one text, unless `split` refuses it. An item that `unfit` matches would not be read back as it is. */
export function makeJoinedListType(
  split: (text: string) => string[] | undefined,
  unfit: RegExp,
  takes: string,
): ValueType {
  return {
    label: "list in one value",
    shape: { kind: "text" },
    zero: [],
    hasItems: true,
    read: (text) => split(toText(text)),
    write(value) {
      const items = takeList(value);
      if (!items || items.some((item) => unfit.test(item))) return undefined;
      if (items.length === 0) return null;
      // An empty text is an empty list, so one empty item needs a blank.
      const text = items.join(",") || " ";
      return split(text) && text;
    },
    takes,
  };
}

/** Split at commas. Each item is trimmed, and empty ones are kept. */
export const COMMA_LIST = /* @__PURE__ */ makeJoinedListType(
  (text) => (text === "" ? [] : text.split(",").map(trimSpace)),
  /,|^\p{White_Space}|\p{White_Space}$/u,
  "a list of strings without commas or outer white space",
);

/** Split at commas and white space. */
export const WORD_LIST = /* @__PURE__ */ makeJoinedListType(
  (text) => text.split(/[,\p{White_Space}]+/u).filter((item) => item !== ""),
  /^$|[,\p{White_Space}]/u,
  "a list of words without commas",
);

export function isPlainObject(value: unknown): value is Readonly<Record<string, unknown>> {
  return Object.prototype.toString.call(value) === "[object Object]" && !(value instanceof Secret);
}

/** `fields` without those that are `undefined`. */
export function dropUndefined<Fields extends object>(fields: Fields) {
  const set = Object.entries(fields).filter(([, value]) => value !== undefined);
  return Object.fromEntries(set) as { [Name in keyof Fields]?: Exclude<Fields[Name], undefined> };
}

/** Whether a value is what a Go field holds when nothing sets it. */
export function isZero(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  if (isPlainObject(value)) return Object.keys(value).length === 0;
  return !value;
}

/** A value that a caller may change without changing a table's default. */
export function copyValue<T extends Value | undefined>(value: T): T {
  return Array.isArray(value) ? ([...(value as string[])] as Value as T) : value;
}

/** Any names, each with a value of the type `item`, whose `read` must change nothing. */
export function makeMapType(item: ValueType): ValueType {
  return {
    label: "map",
    isMap: true,
    shape: { kind: "map", of: item.shape },
    read: asIs,
    write(value) {
      if (!isPlainObject(value)) return undefined;
      const entries: [string, Decoded][] = [];
      for (const [name, each] of Object.entries(value)) {
        const written = item.write(each);
        if (written == null) return undefined;
        entries.push([name, written]);
      }
      return Object.fromEntries(entries);
    },
    takes: `an object in which each value is ${item.takes}`,
  };
}

/** Whether two values are equal at every depth. Secrets count as their text, and the order of a map's names does not count. */
export function isSameValue(a: unknown, b: unknown): boolean {
  if (a instanceof Secret) return isSameValue(a.reveal(), b);
  if (b instanceof Secret) return isSameValue(a, b.reveal());
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isSameValue(item, b[index]));
  if (!isPlainObject(a) || !isPlainObject(b)) return a === b;
  const [first, second] = [new Map(Object.entries(a)), new Map(Object.entries(b))];
  return Object.keys({ ...a, ...b }).every((name) =>
    isSameValue(first.get(name), second.get(name)),
  );
}
