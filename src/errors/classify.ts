/**
 * An error passes through five stages. Take this one, with the resource `web`:
 *
 *     failed to get node: googleapi: Error 404: The resource 'projects/p/zones/z/instances/web' was not found
 *
 * 1. Read (read/) splits it into layers: the remark "failed to get node", and Google's reply.
 * 2. Match (match/) looks each layer up in the tables (providers/, common/). The remark matches nothing,
 *    and the reply matches Google's rule for `not-found`.
 * 3. Decide (decide.ts) chooses one match, which is usually the innermost.
 * 4. Guard (absence/) tests a `not-found`. This one names `web`, and no layer around it speaks of
 *    a login or a create, so it stands.
 * 5. Report (below) adds the kind, the hint and any wait: `absent`, `not-found`, `gcp`, 404.
 */
import { findMissingKind } from "./absence/missing.js";
import { decide, type Decision } from "./decide.js";
import { collectEvidence, type Evidence } from "./evidence.js";
import { classifyTransportError } from "./shortcut.js";
import { Budget } from "./read/budget.js";
import { readFailure } from "./read/failure.js";
import { readReply } from "./read/object.js";
import { readHttpStatus, getValue, getText } from "./read/values.js";
import { REASONS } from "./reasons.js";
import { readRetryAfterMs } from "./retry-after.js";
import type { Classification, ClassifyOptions, HttpResponse } from "./types.js";

/** `EC2ThrottledException`: short, and without the mix of digits that a key or an ID has. */
const SAFE_CODE = /^(?=.{1,64}$)[a-z][a-z_.]*(\d{1,3}[a-z_.]*)?$/i;

/** A resource that is given but is no name becomes the empty name, which matches nothing. */
function readResource(options: unknown): string | undefined {
  return getValue(options, "resource") == null ? undefined : (getText(options, "resource") ?? "");
}

function report({ match, layers }: Decision, budget: Budget, options: unknown): Classification {
  const { layer, provider, code } = match;
  const isCutShort = match.reason === "not-found" && !budget.isComplete;
  const reason = isCutShort ? "incomplete-evidence" : match.reason;
  const { kind, hint } = REASONS[reason];
  const wait = readRetryAfterMs(layers, reason === "throttled", getValue(options, "now"));
  const missing = kind === "absent" && findMissingKind(layer);
  return {
    kind,
    reason,
    hint: match.hint ?? provider?.hints?.[reason] ?? hint,
    ...(provider?.name && { provider: provider.name }),
    ...(layer.status && { status: layer.status }),
    ...(code && SAFE_CODE.test(code) && { code }),
    ...(missing && { missing }),
    ...(reason === "conflict" && { needsFreshRead: true }),
    ...(wait !== undefined && { retryAfterMs: wait }),
  };
}

/**
 * Says what a failure means: try again, fix the credentials, it is gone, or give up. Never throws.
 *
 * The innermost cause supplies the evidence, but a login, a create or a config load around it rules
 * out `absent`. An aggregate is `absent` only if every member is.
 *
 * @param error - An `Error` from any client, a plain object, or text such as a line of a Go log.
 * @group Classifying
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
  const transportError = classifyTransportError(error);
  if (transportError) return transportError;
  const budget = new Budget();
  return report(decide(readFailure(error, budget), readResource(options)), budget, options);
}

/**
 * Says what an HTTP response means. A status alone never makes it `absent`: that needs the service's
 * own words about the thing addressed. Never throws.
 *
 * @group Classifying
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
  const reply = readHttpStatus(getText(response, "status")) && readReply(response, budget);
  const failure = { layers: reply ? [reply] : [], members: [] };
  return report(decide(failure, readResource(options)), budget, options);
}

/** A classification, and what it rests on. */
export interface Explanation {
  readonly classification: Classification;
  readonly evidence: Evidence;
}

/** As `classifyError`, for an entry of a log. */
export function explainText(text: string): Explanation {
  const budget = new Budget();
  const decision = decide(readFailure(text, budget), undefined);
  return {
    classification: report(decision, budget, undefined),
    evidence: collectEvidence(decision.match),
  };
}
