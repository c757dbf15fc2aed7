/** Reading Kubernetes objects of any kind, whether they are plain JSON or a client's models. */

export type JsonObject = Readonly<Record<string, unknown>>;

/** A JSON object or a client's model, but not a list or a Date. */
export function isJsonObject(value: unknown): value is JsonObject {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** The field `key`, if `object` is an object and has it as its own. */
export function readField(object: unknown, key: string): unknown {
  return isJsonObject(object) && Object.hasOwn(object, key) ? object[key] : undefined;
}

/** The value at a dotted path such as `spec.driver.name`. */
export function readPath(object: unknown, path: string): unknown {
  return path.split(".").reduce(readField, object);
}

/** A deep copy, so that editing a plan cannot reach an informer's cache. */
export function copyDeeply<T>(value: T): T {
  if (Array.isArray(value)) return value.map(copyDeeply) as T;
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, copyDeeply(each)]),
  ) as T;
}
