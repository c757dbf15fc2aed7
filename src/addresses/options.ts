import type * as z from "zod/mini";
import { capped, failure, type Result, resultOf } from "../shared/result.js";
import { readShape } from "../shared/schema.js";
import { closest } from "../shared/suggest.js";
import { unknownOptionWarnings } from "../shared/unknown-options.js";

const INVALID_OPTION = { code: "invalid-option" };

/**
 * Reads an adapter's options, which may be the cloud's whole parsed config. An object that has one
 * of `configKeys` is taken for a config. Most of its keys are about other things, so only a key
 * that is a near miss of an option earns a warning there.
 */
export function readAdapterOptions<Shape extends z.core.$ZodShape>(
  schema: z.ZodMiniObject<Shape>,
  options: unknown,
  configKeys: readonly string[] = [],
): Result<z.output<z.ZodMiniObject<Shape>>> {
  const read = readShape(schema, options ?? {}, INVALID_OPTION);
  if (!read.ok || options == null) return read;
  const given = Object.keys(options);
  const known = Object.keys(schema.shape);
  const isConfig = given.some((name) => configKeys.includes(name));
  const suspects = isConfig ? given.filter((name) => closest(name, known)) : given;
  return resultOf(read.value, unknownOptionWarnings(suspects, known));
}

/** What `work` makes of a reply and the options, if both could be read, with all their warnings. */
export function adapt<Reply, Options, T>(
  reply: Result<Reply>,
  options: Result<Options>,
  work: (reply: Reply, options: Options) => Result<T>,
): Result<T> {
  if (!reply.ok || !options.ok) return failure([...reply.diagnostics, ...options.diagnostics]);
  const result = work(reply.value, options.value);
  if (options.diagnostics.length === 0) return result;
  return { ...result, diagnostics: capped([...result.diagnostics, ...options.diagnostics]) };
}
