/** Comparing an object with what is desired of it, and laying the one over the other. */
import { readField, isJsonObject } from "../json.js";
import { formatKubeTime } from "../kube-time.js";

/** The keys and list indexes that lead to a value. */
export type Path = readonly (string | number)[];

/** The keys of `path`, without its indexes. */
export const dropIndexes = (path: Path) => path.filter((step) => typeof step === "string");

/** Exceptions to the plain comparison and merge. */
export interface OverlayRules {
  /** Whether `found` stands for `wanted`, or `undefined` to leave it to the plain comparison. */
  readonly matches?: (found: unknown, wanted: unknown, path: Path) => boolean | undefined;
  /** Whether the list at `path` is merged item by item, and not replaced whole. */
  readonly mergesItems?: (path: Path) => boolean;
  /** Whether `null` at `path` removes even a default, because the fields beside it may forbid that. */
  readonly removesDefault?: (path: Path) => boolean;
}

/** A place where an object is not as desired. */
export interface Difference {
  readonly path: Path;
  readonly found: unknown;
  readonly wanted: unknown;
}

/**
 * The places where `found` does not say what `wanted` says. It may say more, in a list's items too,
 * since the API server adds defaults there. The server also drops empty lists and maps.
 */
export function* findDifferences(
  found: unknown,
  wanted: unknown,
  rules: OverlayRules = {},
  path: Path = [],
): Generator<Difference> {
  if (wanted === undefined) return;
  const here = { path, found, wanted };
  const verdict = rules.matches?.(found, wanted, path);
  if (verdict !== undefined) {
    if (!verdict) yield here;
  } else if (Array.isArray(wanted)) {
    const items = found ?? [];
    if (!Array.isArray(items) || items.length !== wanted.length) yield here;
    else
      for (const [index, item] of wanted.entries())
        yield* findDifferences(items[index], item, rules, [...path, index]);
  } else if (isJsonObject(wanted)) {
    if (!isJsonObject(found ?? {})) yield here;
    else
      for (const [key, value] of Object.entries(wanted))
        yield* findDifferences(readField(found, key), value, rules, [...path, key]);
  } else if (convertToJson(found ?? null) !== convertToJson(wanted)) {
    yield here;
  }
}

/** Whether `actual` already says all that `desired` says. */
export function satisfies(
  actual: unknown,
  desired: unknown,
  rules?: OverlayRules,
  path?: Path,
): boolean {
  return findDifferences(actual, desired, rules, path).next().done === true;
}

/** A client's model has a Date where the API's JSON has text, which holds whole seconds. */
function convertToJson(value: unknown): unknown {
  return value instanceof Date ? formatKubeTime(value.getTime()) : value;
}

/**
 * `desired` laid over `actual` as a merge patch is: maps merge, `null` removes, the rest replaces.
 * A field that is already satisfied stays as it is, because the API server takes even `{}` in place
 * of a missing field for a change, and may refuse it.
 */
export function overlay(
  actual: unknown,
  desired: unknown,
  rules: OverlayRules = {},
  path: Path = [],
): unknown {
  if (Array.isArray(actual) && Array.isArray(desired) && rules.mergesItems?.(path)) {
    return desired.map((item, index) => overlay(actual[index], item, rules, [...path, index]));
  }
  if (!isJsonObject(desired)) return desired;
  const merged = new Map(isJsonObject(actual) ? Object.entries(actual) : []);
  for (const [key, value] of Object.entries(desired)) {
    const found = merged.get(key);
    const at = [...path, key];
    const mustGo = value === null && rules.removesDefault?.(at);
    if (!mustGo && isJsonObject(actual) && satisfies(found, value, rules, at)) continue;
    if (value == null) merged.delete(key);
    else merged.set(key, overlay(found, value, rules, at));
  }
  return Object.fromEntries(merged);
}
