import * as z from "zod/mini";
import type { Diagnostic } from "../shared/result.js";
import { readOptions } from "../shared/options.js";

export const INVALID_OPTION = { code: "invalid-option" } as const;

const TIME = "a time in epoch milliseconds";

/** A time that a `Date` can hold. */
export const epochMs = z.number(TIME).check(z.refine((ms) => !isNaN(new Date(ms).getTime()), TIME));

/** A count or a duration. `Infinity` is one, although `z.number` refuses it. */
const amount = z.union(
  [z.number().check(z.minimum(0)), z.literal(Infinity)],
  "a number, zero or more",
);

/** An option that is `fallback` when it is left out, `undefined` or `null`. */
export function withDefault<T>(schema: z.ZodMiniType<T>, fallback: T) {
  return z.pipe(
    z.nullish(schema),
    z.transform((value) => value ?? fallback),
  );
}

export const amountOr = (fallback: number) => withDefault(amount, fallback);

/**
 * The options of a planner that has no way to fail, and a warning for each unknown one.
 *
 * @throws RangeError for a value that does not fit. Every comparison with NaN is false, so going on
 * with a bad number would switch a safety rule off in silence.
 */
export function requireOptions<Shape extends z.core.$ZodShape>(
  schema: z.ZodMiniObject<Shape>,
  options: unknown,
): { value: z.output<z.ZodMiniObject<Shape>>; diagnostics: readonly Diagnostic[] } {
  const read = readOptions(schema, options);
  if (read.ok) return read;
  throw new RangeError(read.diagnostics.map(({ message }) => message).join(" "));
}
