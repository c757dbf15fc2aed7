/** The one reader of a caller's options. */
import type * as z from "zod/mini";
import { type Diagnostic, type Result, resultOf } from "./result.js";
import { type Complaint, readShape } from "./schema.js";
import { closest } from "./suggest.js";
import { unknownOptionWarnings } from "./unknown-options.js";

/** How to read one kind of options. `code`, by default `invalid-option`, and `hint` are for a wrong value. */
export interface OptionReading extends Partial<Complaint> {
  /** The code for a name that the schema does not list. Default: `unknown-option`. */
  readonly unknownCode?: string;
  /** Where the options lie within the caller's argument, such as `["retry"]`. */
  readonly at?: readonly string[];
  /**
   * Options that have one of these keys are a cloud's whole parsed config. Most of its keys are
   * about other things, so only a near miss of an option earns a warning.
   */
  readonly configKeys?: readonly string[];
}

function warnOfUnknownNames(schema: z.ZodMiniObject, options: object, reading: OptionReading) {
  const given = Object.keys(options);
  const unknown = given.filter((name) => !Object.hasOwn(schema.shape, name));
  if (unknown.length === 0) return [];
  const known = Object.keys(schema.shape);
  const isConfig = reading.configKeys?.some((name) => given.includes(name));
  const suspects = isConfig ? unknown.filter((name) => closest(name, known)) : unknown;
  return unknownOptionWarnings(suspects, known, reading.unknownCode);
}

function readValues<T>(schema: z.ZodMiniType<T>, options: unknown, reading: OptionReading) {
  const { code = "invalid-option", hint, at } = reading;
  return readShape(schema, options ?? {}, hint === undefined ? { code } : { code, hint }, at);
}

/**
 * What `schema` makes of a caller's options, which may be left out. A value that does not fit is an
 * error, and a name that the schema does not list earns a warning.
 */
export function readOptions<Shape extends z.core.$ZodShape>(
  schema: z.ZodMiniObject<Shape>,
  options: unknown,
  reading: OptionReading = {},
): Result<z.output<z.ZodMiniObject<Shape>>> {
  const read = readValues(schema, options, reading);
  if (!read.ok || options == null) return read;
  return resultOf(read.value, warnOfUnknownNames(schema, options, reading));
}

/** The same faults, all as warnings, for options that are then used as they came. */
export function warnOfOptions(
  schema: z.ZodMiniObject,
  options: object,
  reading: OptionReading = {},
): Diagnostic[] {
  const { diagnostics } = readValues(schema, options, reading);
  return [
    ...warnOfUnknownNames(schema, options, reading),
    ...diagnostics.map((each): Diagnostic => ({ ...each, severity: "warning" })),
  ];
}
