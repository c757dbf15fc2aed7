/**
 * Checks a caller's options. A misspelt name or a value of the wrong type earns a warning, and the
 * options are then used as they came: some such values work, such as a `Buffer` for `ca`.
 */
import * as z from "zod/mini";
import type { Diagnostic } from "../shared/result.js";
import { readShape } from "../shared/schema.js";
import { unknownOptionWarnings } from "../shared/unknown-options.js";
import type { ProbeOptions } from "./probe/types.js";
import type {
  ConnectionOptions,
  ObserveOptions,
  OpenStackClientOptions,
  RetryPolicy,
} from "./types.js";

/** A schema for every option of a type, so that a new option cannot be forgotten here. */
type Fields<Options> = Record<keyof Options, z.ZodMiniType>;

const text = z.optional(z.string());
const amount = z.optional(z.union([z.number(), z.literal(Infinity)], "a number"));
const object = z.optional(z.object({}));
const callback = z.optional(z.custom((value) => typeof value === "function", "a function"));

const CONNECTION: Fields<ConnectionOptions> = {
  name: text,
  ca: text,
  cert: text,
  key: text,
  proxy: z.optional(z.union([z.string(), z.literal(false)], "a URL, or false")),
  noProxy: text,
  env: object,
  timeoutMs: amount,
  lookup: callback,
  dispatcher: object,
};

const CLIENT: Fields<OpenStackClientOptions> = {
  ...CONNECTION,
  addressPolicy: object,
  regionalProviderId: z.optional(z.boolean()),
  retry: object,
};

const RETRY: Fields<RetryPolicy> = { maxAttempts: amount, baseMs: amount, maxMs: amount };

const CALL: Fields<ObserveOptions> = { signal: object };

const PROBE: Fields<ProbeOptions> = {
  ...CONNECTION,
  consumer: z.optional(z.enum(["cloud-controller-manager", "cinder-csi"])),
  onStep: callback,
  signal: object,
};

const COMPLAINT = { code: "invalid-option" };

function warner<Options extends object>(fields: Fields<Options>, at: readonly string[] = []) {
  const schema = z.object(fields);
  return (options: Options): Diagnostic[] => [
    ...unknownOptionWarnings(Object.keys(options), Object.keys(fields)),
    ...readShape(schema, options, COMPLAINT, at).diagnostics.map((diagnostic): Diagnostic => ({
      ...diagnostic,
      severity: "warning",
    })),
  ];
}

export const clientOptionWarnings = warner<OpenStackClientOptions>(CLIENT);
export const retryOptionWarnings = warner<RetryPolicy>(RETRY, ["retry"]);
export const callOptionWarnings = warner<ObserveOptions>(CALL);
export const probeOptionWarnings = warner<ProbeOptions>(PROBE);
