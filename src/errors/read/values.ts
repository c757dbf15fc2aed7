import type { Selector } from "../rule-types.js";

export type AnyObject = Readonly<Record<string, unknown>>;

export function isObject(value: unknown): value is AnyObject {
  return typeof value === "object" && value !== null;
}

/** Paths come from the tables alone, so there are few, and each is asked for again and again. */
const KEYS = new Map<string, readonly string[]>([["", []]]);

function splitPath(path: string): readonly string[] {
  const keys = KEYS.get(path) ?? path.split(".");
  KEYS.set(path, keys);
  return keys;
}

/** The value at a dotted path, or `undefined` if it is not there or will not be read. */
export function getValue(root: unknown, path: string): unknown {
  try {
    let value = root;
    for (const key of splitPath(path)) value = isObject(value) ? value[key] : undefined;
    return value;
  } catch {
    return undefined;
  }
}

/** The first value at any of the paths. */
export function getFirst(root: unknown, paths: readonly string[]): unknown {
  for (const path of paths) {
    const value = getValue(root, path);
    if (value != null) return value;
  }
  return undefined;
}

/** What the selector picks, if that is text or a number. Several groups are joined by slashes. */
export function getText(root: unknown, selector: Selector | undefined): string | undefined {
  if (selector === undefined) return undefined;
  if (typeof selector !== "string") return selector.exec(String(root))?.slice(1).join("/");
  const value = getValue(root, selector);
  return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
}

/** The first text at any of the paths that is not empty. */
export function getFirstText(root: unknown, paths: readonly string[]): string | undefined {
  for (const path of paths) {
    const text = getText(root, path);
    if (text) return text;
  }
  return undefined;
}

/** `"404"` as a number, and nothing for what is no HTTP status. */
export function readHttpStatus(text = ""): number | undefined {
  return /^[1-5]\d\d$/.test(text) ? Number(text) : undefined;
}

/** The value that `text` holds as JSON, or else `text` itself. */
export function parseIfJson(text: string): unknown {
  if (!/^\s*["{]/.test(text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
