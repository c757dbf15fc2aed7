/** The one reader of a caller's options. */
import type * as z from "zod/mini";
import { type Diagnostic, type DiagnosticCode, type Result, makeResult } from "./result.js";
import { type Complaint, readShape } from "./schema.js";
import { findClosestName } from "./suggest.js";
import { warnOfUnknownOptions } from "./unknown-options.js";

/** How to read one kind of options. `code`, by default `invalid-option`, and `hint` are for a wrong value. */
export interface OptionReading extends Partial<Complaint> {
  /** The code for a name that the schema does not list. Default: `unknown-option`. */
  readonly unknownCode?: DiagnosticCode;
  /** Where the options lie within the caller's argument, such as `["retry"]`. */
  readonly at?: readonly string[];
  /**
   * Whether the options are a cloud's whole parsed config. Most of its keys are about other things,
   * so only a near miss of an option earns a warning.
   */
  readonly isConfig?: (options: object) => boolean;
}

/** An object's schema, whose keys are the options. */
export type OptionsSchema<T = unknown> = z.ZodMiniType<T> & { readonly shape: object };

function warnOfUnknownNames(schema: OptionsSchema, options: object, reading: OptionReading) {
  const unknown = Object.keys(options).filter((name) => !Object.hasOwn(schema.shape, name));
  if (unknown.length === 0) return [];
  const known = Object.keys(schema.shape);
  const suspects = reading.isConfig?.(options)
    ? unknown.filter((name) => findClosestName(name, known))
    : unknown;
  return warnOfUnknownOptions(suspects, known, reading.unknownCode);
}

function readValues<T>(schema: z.ZodMiniType<T>, options: unknown, reading: OptionReading) {
  const { code = "invalid-option", hint, at } = reading;
  return readShape(schema, options ?? {}, hint === undefined ? { code } : { code, hint }, at);
}

/**
 * What `schema` makes of a caller's options, which may be left out. A value that does not fit is an
 * error, and a name that the schema does not list earns a warning.
 */
export function readOptions<T>(
  schema: OptionsSchema<T>,
  options: unknown,
  reading: OptionReading = {},
): Result<T> {
  const read = readValues(schema, options, reading);
  if (!read.ok || options == null) return read;
  return makeResult(read.value, warnOfUnknownNames(schema, options, reading));
}

/** The same faults, all as warnings, for options that are then used as they came. */
export function warnOfOptions(
  schema: OptionsSchema,
  options: object,
  reading: OptionReading = {},
): Diagnostic[] {
  const { diagnostics } = readValues(schema, options, reading);
  return [
    ...warnOfUnknownNames(schema, options, reading),
    ...diagnostics.map((each): Diagnostic => ({ ...each, severity: "warning" })),
  ];
}

/** `options`, with each key that `own` sets in place of theirs. Neither is checked here. */
export function overrideOptions<T extends object>(options: T, own: T | null | undefined): T {
  const set = Object.entries(own ?? {}).filter(([, value]) => value !== undefined);
  return { ...options, ...Object.fromEntries(set) };
}
