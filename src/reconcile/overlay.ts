import { kubeTime } from "./kube-time.js";

type Fields = Readonly<Record<string, unknown>>;

/** A JSON object or a client's model, but not a list or a Date. */
function isFields(value: unknown): value is Fields {
  return Object.prototype.toString.call(value) === "[object Object]";
}

function own(fields: unknown, key: string): unknown {
  return isFields(fields) && Object.hasOwn(fields, key) ? fields[key] : undefined;
}

/** The value at a dotted path such as `spec.driver.name`. */
export function valueAt(object: unknown, path: string): unknown {
  return path.split(".").reduce(own, object);
}

/**
 * Whether `actual` already says all that `desired` says. It may say more, in a list's items too,
 * since the API server adds defaults there. The server also drops empty lists and maps.
 */
export function satisfies(actual: unknown, desired: unknown, isSame = isSameValue): boolean {
  if (desired === undefined) return true;
  if (desired === null) return actual == null;
  if (Array.isArray(desired)) {
    const items = actual ?? [];
    return (
      Array.isArray(items) &&
      items.length === desired.length &&
      desired.every((item, index) => satisfies(items[index], item, isSame))
    );
  }
  if (isFields(desired)) {
    const hasEvery = Object.keys(desired).every((key) =>
      satisfies(own(actual, key), desired[key], isSame),
    );
    return isFields(actual ?? {}) && hasEvery;
  }
  return isSame(actual, desired);
}

/** As {@link satisfies}, but a `false` or `0` may be missing: most built-in types drop them. */
export function maySatisfy(actual: unknown, desired: unknown): boolean {
  const isDropped = (found: unknown, wanted: unknown) =>
    found === undefined && (wanted === false || wanted === 0);
  return satisfies(actual, desired, (...pair) => isSameValue(...pair) || isDropped(...pair));
}

function isSameValue(actual: unknown, desired: unknown): boolean {
  return asJson(actual) === asJson(desired);
}

/** A client's model has a Date where the API's JSON has text, which holds whole seconds. */
function asJson(value: unknown): unknown {
  return value instanceof Date ? kubeTime(value.getTime()) : value;
}

/**
 * `desired` laid over `actual` as a merge patch is: maps merge, `null` removes, the rest replaces.
 * A field that is already satisfied stays as it is: to the API server, even `{}` for none is a change.
 */
export function overlay(actual: unknown, desired: unknown): unknown {
  if (!isFields(desired)) return desired;
  const merged = new Map(isFields(actual) ? Object.entries(actual) : []);
  for (const [key, value] of Object.entries(desired)) {
    if (isFields(actual) && satisfies(merged.get(key), value)) continue;
    if (value == null) merged.delete(key);
    else merged.set(key, overlay(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

/** A deep copy, so that editing a plan cannot reach an informer's cache. */
export function copyOf<T>(value: T): T {
  if (Array.isArray(value)) return value.map(copyOf) as T;
  if (!isFields(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, copyOf(each)])) as T;
}
