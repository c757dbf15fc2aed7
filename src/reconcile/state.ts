/**
 * What a planner remembers between rounds: plain JSON, to be handed back as it is. Every later
 * release reads it. Damaged state, or a version from the future, counts as none.
 */
export interface PlannerState {
  /** The version of the format. The other fields are the planner's own. */
  readonly version: number;
}

/** For each field of `T`, a test that stored JSON holds a valid one. */
export type Shape<T> = { readonly [Field in keyof T]-?: (value: unknown) => boolean };

export function hasShape<T>(json: unknown, shape: Shape<T>): json is T {
  if (typeof json !== "object" || json === null) return false;
  const tests = Object.entries<(value: unknown) => boolean>(shape);
  return tests.every(([field, isValid]) => isValid((json as Record<string, unknown>)[field]));
}

export const isText = (value: unknown) => typeof value === "string";
export const isFlag = (value: unknown) => typeof value === "boolean";
export const isTime = (value: unknown) =>
  typeof value === "number" && !Number.isNaN(new Date(value).getTime());
export const isTimeOrNull = (value: unknown) => value === null || isTime(value);

export function isListOf<T>(shape: Shape<T>): (value: unknown) => boolean {
  return (value) => Array.isArray(value) && value.every((item) => hasShape(item, shape));
}
