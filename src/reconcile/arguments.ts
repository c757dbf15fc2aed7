import * as z from "zod/mini";
import type { ReconcileDiagnostic } from "../shared/codes/reconcile.js";
import type { Diagnostic } from "../shared/result.js";
import { readOptions } from "../shared/options.js";

const TIME = "a time in epoch milliseconds";

/** A time that a `Date` can hold. */
export const epochMs = z.number(TIME).check(z.refine((ms) => !isNaN(new Date(ms).getTime()), TIME));

/** A count or a duration. `Infinity` is one, although `z.number` refuses it. */
export const amount = z.union(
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
 * The options of a planner that has no way to fail, and a warning for each that is unknown or in seconds.
 *
 * @throws RangeError for a value that does not fit. Every comparison with NaN is false, so going on
 * with a bad number would switch a safety rule off in silence.
 */
export function requireOptions<Shape extends z.core.$ZodShape>(
  schema: z.ZodMiniObject<Shape>,
  options: unknown,
): { value: z.output<z.ZodMiniObject<Shape>>; diagnostics: readonly Diagnostic[] } {
  const read = readOptions(schema, options);
  if (!read.ok) throw new RangeError(read.diagnostics.map(({ message }) => message).join(" "));
  return { value: read.value, diagnostics: [...read.diagnostics, ...warnOfSeconds(read.value)] };
}

function looksLikeSeconds(name: string, value: number): boolean {
  // As milliseconds these are dates before 1974, and as seconds they are dates since 2001.
  if (name === "now") return value >= 1e9 && value < 1e11;
  // Such as 120 or 3600. A short wait that is meant, as in a test, is whole seconds.
  return name.endsWith("Ms") && value < 10_000 && value % 1000 !== 0;
}

function warnOfSeconds(options: object): ReconcileDiagnostic[] {
  return Object.entries(options).flatMap(([name, value]: [string, unknown]) => {
    if (typeof value !== "number" || !looksLikeSeconds(name, value)) return [];
    return {
      code: "time-in-seconds",
      severity: "warning",
      message: `${name} is ${value}, which looks like seconds but is read as milliseconds.`,
      hint: "Multiply it by 1000.",
      path: name,
    };
  });
}
