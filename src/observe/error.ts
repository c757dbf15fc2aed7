import * as z from "zod/mini";
import { type Maybe } from "../shared/maybe.js";
import { buildQuickSchema } from "../shared/quick-schema.js";
import { maybeText, readReplies } from "../shared/replies.js";
import {
  type Classification,
  classifyError,
  classifyResponse,
  type HttpResponse,
} from "../errors/index.js";
import { doubt, sayAbout } from "./doubts.js";
import type { Observation } from "./observation.js";

/**
 * What a failed look-up was for.
 * @group Failed look-ups
 */
export interface LookUpOptions {
  /** The ID or name that was asked for. */
  readonly resource: string;
  /** The time in epoch milliseconds, to read a Retry-After that is a date. */
  readonly now?: number | undefined;
}

const optionsSchema = buildQuickSchema(() => z.object({ resource: maybeText }));

// hrobot://2, hcloud://bm-2 or bm-2
const ROBOT_SERVER = /^(?:hrobot:|(?:hcloud:\/\/)?bm-)/;

function weighFailure(cause: Classification, resource: Maybe<string>): Observation<never> {
  const { kind, provider, missing = "machine" } = cause;
  if (kind !== "absent") return { state: "unknown", cause };
  // A look-up with an empty name asks for another URL, whose 404 is about something else.
  if (!resource) return doubt("resource-not-named");
  if (missing !== "machine" && provider !== "kubernetes") return doubt("other-kind");
  // Hetzner's Cloud API denies every Robot server.
  return provider === "hetzner" && ROBOT_SERVER.test(resource)
    ? doubt("other-cloud")
    : { state: "absent" };
}

function observeFailure(cause: Classification, options: LookUpOptions): Observation<never> {
  const read = readReplies(optionsSchema(), options);
  const resource = read.ok ? read.value.resource : undefined;
  const seen = weighFailure(cause, resource);
  // A Robot server may have the same number, so the answer says that it is about the Cloud's.
  const isCloudServer =
    seen.state === "absent" && cause.provider === "hetzner" && /^\d+$/.test(resource ?? "");
  return sayAbout(isCloudServer ? `hcloud://${resource ?? ""}` : resource, seen);
}

/**
 * What a failed look-up proves. It is `absent` only if the service itself said so about
 * `resource`, and never `final`: another project's credentials get the same answer. Only a machine
 * or a Kubernetes object can be absent: a missing disk or network of the same name is `unknown`.
 *
 * @group Failed look-ups
 * @example
 * ```ts
 * import { observeError } from "cloud-provider-core/observe";
 *
 * const denied = { statusCode: 404, serviceCode: "NotAuthorizedOrNotFound" };
 * console.log(observeError(denied, { resource: "ocid1.instance.oc1.iad.abc" }).state);
 * ```
 * ```text
 * unknown
 * ```
 */
export function observeError(error: unknown, options: LookUpOptions): Observation<never> {
  return observeFailure(classifyError(error, options), options);
}

/**
 * What an HTTP response other than success proves, as {@link observeError} does for a thrown error.
 * A 404 alone is not `absent`: the body must hold the service's own words about `resource`.
 *
 * @group Failed look-ups
 * @example
 * ```ts
 * import { observeResponse } from "cloud-provider-core/observe";
 *
 * const body = { error: { code: "not_found", message: "server with ID '42' not found" } };
 * console.log(observeResponse({ status: 404, body }, { resource: "42" }).state);
 * console.log(observeResponse({ status: 404, body: "<h1>Not Found</h1>" }, { resource: "42" }).state);
 * ```
 * ```text
 * absent
 * unknown
 * ```
 */
export function observeResponse(
  response: HttpResponse,
  options: LookUpOptions,
): Observation<never> {
  return observeFailure(classifyResponse(response, options), options);
}
