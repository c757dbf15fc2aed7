/** The parts from which each cloud builds the schema of its replies. `null` counts as missing. */
import * as z from "zod/mini";
import { isObject } from "./quick-schema.js";
import { failure, type Result } from "./result.js";
import { type Complaint, listOf, readShape, shortText } from "./schema.js";
import { error } from "./diagnostics.js";

export { isObject };

const MALFORMED_REPLY = {
  code: "malformed-reply",
  hint: "Pass the cloud's successful reply as parsed JSON, not an error or a table.",
} as const satisfies Complaint;

export const maybeText = /* @__PURE__ */ z.nullish(shortText);
export const maybeNumber = /* @__PURE__ */ (() => z.nullish(z.number()))();
/** A field that is not worth refusing a reply for. If it is no text, it counts as missing. */
export const looseText = /* @__PURE__ */ (() => z.nullish(z.catch(shortText, "")))();
export const maybeFlag = /* @__PURE__ */ (() => z.nullish(z.boolean()))();

export function maybeObject<Shape extends z.core.$ZodLooseShape>(shape: Shape) {
  return z.nullish(z.object(shape));
}

export function maybeList<Item extends z.ZodMiniType>(item: Item) {
  return z.nullish(listOf(item));
}

/** `schema`, and then `convert` on what it read. */
export function converted<From, To>(schema: z.ZodMiniType<From>, convert: (value: From) => To) {
  return z.pipe(schema, z.transform<From, To>(convert));
}

/**
 * `schema`, for an object that has at least one of `keys`. Most fields of a reply may be missing,
 * so without this an error body would pass for a machine that has no addresses.
 */
export function recognisedBy<T>(keys: readonly string[], name: string, schema: z.ZodMiniType<T>) {
  const hasKey = (value: unknown) => isObject(value) && keys.some((key) => value[key] != null);
  return z.pipe(z.custom(hasKey, name), schema);
}

/** The `schema` inside an envelope such as `{ server: … }`. */
export function inside<T>(key: string, schema: z.ZodMiniType<T>) {
  const envelope = recognisedBy([key], "an object", z.object({ [key]: schema }));
  // The envelope is known to have the key.
  return converted(envelope, (fields) => fields[key] as T);
}

/** One thing, with or without the envelope `{ [key]: … }`. */
export function maybeInside<T>(key: string, name: string, schema: z.ZodMiniType<T>) {
  return z.union([inside(key, schema), schema], name);
}

/** The only item of a list. */
export function onlyItem<T>(list: z.ZodMiniType<T[]>, name: string) {
  const one = list.check(z.refine((items) => items.length === 1, `a list of exactly one ${name}`));
  return converted(one, ([item]) => item as T);
}

/** A list. For the key `port`: any of `[port]`, `[{ port }]`, `{ ports: [port] }` and `{ port }`. */
export function collection<T>(key: string, name: string, item: z.ZodMiniType<T>) {
  const forms = [
    listOf(maybeInside(key, name, item)),
    inside(`${key}s`, listOf(item)),
    converted(inside(key, item), (one) => [one]),
  ] as const;
  return z.union(forms, "a list");
}

/** What `schema` makes of a cloud's replies, or an error for each field at fault. */
export function readReplies<T>(
  schema: z.ZodMiniType<T>,
  replies: unknown,
  at?: readonly string[],
): Result<T> {
  return readShape(schema, replies, MALFORMED_REPLY, at);
}

/** The failure for a field that fits the schema, but not the rest of the reply. */
export function reportMalformed(path: string, expected: string): Result<never> {
  const { code, hint } = MALFORMED_REPLY;
  return failure([error(code, `${path} must be ${expected}.`, { hint, path })]);
}
