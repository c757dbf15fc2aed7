import { classifyError } from "../errors/index.js";
import { doubt } from "./doubts.js";
import type { Observation } from "./observation.js";
import { textField } from "./reply.js";

/**
 * What a failed look-up proves. It is `absent` only if the service itself said so about
 * `resource`, and never `final`: another project's credentials get the same answer.
 *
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
export function observeError(
  error: unknown,
  options: {
    /** The ID or name that was asked for. */
    readonly resource: string;
    /** The time in epoch milliseconds, to read a Retry-After that is a date. */
    readonly now?: number | undefined;
  },
): Observation<never> {
  const cause = classifyError(error, options);
  if (cause.kind !== "absent") return { state: "unknown", cause };
  // A look-up with an empty name asks for another URL, whose 404 is about something else.
  return textField(options, "resource") ? { state: "absent" } : doubt("resource-not-named");
}
