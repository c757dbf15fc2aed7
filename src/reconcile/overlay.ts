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
export function satisfies(actual: unknown, desired: unknown): boolean {
  if (desired === undefined) return true;
  if (desired === null) return actual == null;
  if (Array.isArray(desired)) {
    const items = actual ?? [];
    return (
      Array.isArray(items) &&
      items.length === desired.length &&
      desired.every((item, index) => satisfies(items[index], item))
    );
  }
  if (isFields(desired)) {
    const hasEvery = Object.keys(desired).every((key) => satisfies(own(actual, key), desired[key]));
    return isFields(actual ?? {}) && hasEvery;
  }
  return asJson(actual) === asJson(desired);
}

/** A client's model has a Date where the API's JSON has text, which holds whole seconds. */
function asJson(value: unknown): unknown {
  return value instanceof Date ? kubeTime(value.getTime()) : value;
}

/** Epoch milliseconds as the API writes a time. */
export function kubeTime(ms: number): string {
  return `${new Date(ms).toISOString().slice(0, -".000Z".length)}Z`;
}

/** `desired` laid over `actual` as a merge patch is: maps merge, `null` removes, the rest replaces. */
export function overlay(actual: unknown, desired: unknown): unknown {
  if (desired === undefined) return actual;
  if (!isFields(desired))
    return desired && satisfies(actual, desired) ? (actual ?? desired) : desired;
  const keys = new Set([...Object.keys(isFields(actual) ? actual : {}), ...Object.keys(desired)]);
  const entries = Array.from(keys)
    .filter((key) => own(desired, key) !== null)
    .map((key) => [key, overlay(own(actual, key), own(desired, key))] as const);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
