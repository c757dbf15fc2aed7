/** Comparing an object with what is desired of it, and laying the one over the other. */
import { readField, isJsonObject } from "../json.js";
import { kubeTime } from "../kube-time.js";

/** The keys and list indexes that lead to a value. */
export type Path = readonly (string | number)[];

/** The keys of `path`, without its indexes. */
export const keysOf = (path: Path) => path.filter((step) => typeof step === "string");

/** Exceptions to the plain comparison and merge. */
export interface OverlayRules {
  /** Whether `found` stands for `wanted`, or `undefined` to leave it to the plain comparison. */
  readonly matches?: (found: unknown, wanted: unknown, path: Path) => boolean | undefined;
  /** Whether the list at `path` is merged item by item, and not replaced whole. */
  readonly mergesItems?: (path: Path) => boolean;
}

/**
 * The first place where `actual` does not say what `desired` says. It may say more, in a list's
 * items too, since the API server adds defaults there. The server also drops empty lists and maps.
 */
export function firstDifference(
  actual: unknown,
  desired: unknown,
  rules: OverlayRules = {},
  path: Path = [],
): Path | undefined {
  if (desired === undefined) return undefined;
  const verdict = rules.matches?.(actual, desired, path);
  if (verdict !== undefined) return verdict ? undefined : path;
  if (desired === null) return actual == null ? undefined : path;

  if (Array.isArray(desired)) {
    const items = actual ?? [];
    if (!Array.isArray(items) || items.length !== desired.length) return path;
    for (const [index, item] of desired.entries()) {
      const difference = firstDifference(items[index], item, rules, [...path, index]);
      if (difference) return difference;
    }
    return undefined;
  }
  if (isJsonObject(desired)) {
    if (!isJsonObject(actual ?? {})) return path;
    for (const [key, value] of Object.entries(desired)) {
      const difference = firstDifference(readField(actual, key), value, rules, [...path, key]);
      if (difference) return difference;
    }
    return undefined;
  }
  return asJson(actual) === asJson(desired) ? undefined : path;
}

/** Whether `actual` already says all that `desired` says. */
export function satisfies(
  actual: unknown,
  desired: unknown,
  rules?: OverlayRules,
  path?: Path,
): boolean {
  return firstDifference(actual, desired, rules, path) === undefined;
}

/** A client's model has a Date where the API's JSON has text, which holds whole seconds. */
function asJson(value: unknown): unknown {
  return value instanceof Date ? kubeTime(value.getTime()) : value;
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
    if (isJsonObject(actual) && satisfies(found, value, rules, [...path, key])) continue;
    if (value == null) merged.delete(key);
    else merged.set(key, overlay(found, value, rules, [...path, key]));
  }
  return Object.fromEntries(merged);
}
