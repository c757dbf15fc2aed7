import { classifyQuickly } from "./client-errors.js";
import type { Failure } from "./evidence.js";
import { judge } from "./judge.js";
import { Budget } from "./read/budget.js";
import { readFailure } from "./read/failure.js";
import { readReply } from "./read/object.js";
import { asStatus, at, textAt } from "./read/values.js";
import { REASONS } from "./reasons.js";
import { retryAfterMs } from "./retry-after.js";
import type { Classification, ClassifyOptions, HttpResponse } from "./types.js";

/** Short, and without the mix of digits that a key or an ID has. */
const CODE = /^(?=.{1,64}$)[a-z][a-z_.]*(\d{1,3}[a-z_.]*)?$/i;

function classify(failure: Failure, budget: Budget, options: unknown): Classification {
  // A resource that is given but is no name matches nothing.
  const resource =
    at(options, "resource") == null ? undefined : (textAt(options, "resource") ?? "");
  const now = at(options, "now");
  const { reason, layer, layers, provider, code } = judge(failure, resource);
  const { status } = layer;
  const wait = retryAfterMs(layers, reason === "throttled", now);
  return {
    ...REASONS[reason === "not-found" && !budget.isComplete ? "incomplete-evidence" : reason],
    ...(provider && { provider }),
    ...(status && { status }),
    ...(code && CODE.test(code) && { code }),
    ...(wait !== undefined && { retryAfterMs: wait }),
  };
}

/**
 * Says what a failure means: try again, mend the credentials, it is gone, or give up. Never throws.
 *
 * The innermost cause supplies the evidence, but a login, a create or a config load around it rules
 * out `absent`. An aggregate is `absent` only if every member is.
 *
 * @param error - An `Error` from any client, a plain object, or text such as a line of a Go log.
 * @example
 * ```ts
 * import { classifyError } from "cloud-provider-core/errors";
 *
 * const { kind, reason } = classifyError("dial tcp: lookup keystone.example.com: i/o timeout");
 * console.log(kind, reason);
 * ```
 * ```text
 * retryable dns-timeout
 * ```
 */
export function classifyError(error: unknown, options?: ClassifyOptions): Classification {
  const quick = classifyQuickly(error);
  if (quick) return quick;
  const budget = new Budget();
  return classify(readFailure(error, budget), budget, options);
}

/**
 * Says what an HTTP response means. A status alone never makes it `absent`: that needs the service's
 * own words about the thing addressed. Never throws.
 *
 * @example
 * ```ts
 * import { classifyResponse } from "cloud-provider-core/errors";
 *
 * const body = { code: "NotAuthorizedOrNotFound", message: "Authorization failed or not found." };
 * const { kind, reason } = classifyResponse({ status: 404, body });
 * console.log(kind, reason);
 * ```
 * ```text
 * auth not-authorized-or-not-found
 * ```
 */
export function classifyResponse(
  response: HttpResponse,
  options?: ClassifyOptions,
): Classification {
  const budget = new Budget();
  const reply = asStatus(textAt(response, "status")) && readReply(response, budget);
  return classify({ layers: reply ? [reply] : [], members: [] }, budget, options);
}
