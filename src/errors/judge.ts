import { doubtAbout, purposeOf } from "./absence.js";
import { type Context, contextOf } from "./context.js";
import type { Evidence, Failure } from "./evidence.js";
import { type Finding, findingsIn } from "./match.js";
import { type Reason, REASONS } from "./reasons.js";
import type { ErrorKind } from "./types.js";

/** The finding that decides a failure, with all the layers that it was chosen from. */
export interface Verdict extends Finding {
  readonly layers: readonly Evidence[];
}

/** What lies around a cause or a member. It is worked out once, however many members there are. */
interface Surroundings {
  readonly layers: readonly Evidence[];
  readonly findings: readonly Finding[];
  readonly context: Context;
}

/** An aggregate is of the first of these kinds that a member has: absent only if all are. */
const PRECEDENCE: readonly ErrorKind[] = ["auth", "retryable", "permanent", "unknown", "absent"];

const kindOf = ({ reason }: Finding) => REASONS[reason].kind;
const isDefinite = (finding: Finding) => !["unknown", "absent"].includes(kindOf(finding));

/** Whether a finding further out explains the innermost one better than it does itself. */
function explains(outer: Finding, { reason, layer }: Finding): boolean {
  if (reason === "canceled") return outer.reason === "timeout";
  if (reason !== "invalid-request") return false;
  // Token endpoints refuse credentials with 400, and some clients make one up for any exception.
  return kindOf(outer) === "auth" || (layer.message === "" && outer.reason !== reason);
}

/** The innermost finding of a definite kind, if there is any: none of them goes with absence. */
function mostTelling(findings: readonly Finding[]): Finding | undefined {
  const definite = findings.filter(isDefinite);
  const innermost = definite.at(-1);
  if (!innermost) return findings.at(-1);
  return definite.findLast((outer) => explains(outer, innermost)) ?? innermost;
}

/** A not-found stands only if it is the innermost layer's, and nothing around it raises a doubt. */
function guarded(
  { reason, layer, layers }: Verdict,
  { layers: own }: Failure,
  outer: Context,
  resource: string | undefined,
): Reason {
  if (reason === "not-found" && layer === own.at(-1)) {
    const context = contextOf(own.slice(0, -1), outer);
    return purposeOf(layer, context) ?? doubtAbout(layer, context, layers, resource) ?? reason;
  }
  if (reason !== "not-found" && reason !== "unproven-not-found") return reason;
  return purposeOf(layer, contextOf(own, outer)) ?? "unproven-not-found";
}

function unrecognized(layer: Evidence = { message: "" }): Finding {
  return { reason: "unrecognized", layer, provider: layer.provider?.name, code: layer.codes?.[0] };
}

/** The verdict on a failure. Each member is judged inside all that surrounds it. */
export function judge(
  failure: Failure,
  resource: string | undefined,
  outer: Surroundings = { layers: [], findings: [], context: [] },
): Verdict {
  const layers = outer.layers.concat(failure.layers);
  const findings = outer.findings.concat(
    failure.layers.flatMap((layer) => findingsIn(layer, resource)),
  );
  if (failure.members.length === 0) {
    const verdict = { ...(mostTelling(findings) ?? unrecognized(layers.at(-1))), layers };
    return { ...verdict, reason: guarded(verdict, failure, outer.context, resource) };
  }
  const around = { layers, findings, context: contextOf(failure.layers, outer.context) };
  const rank = (verdict: Verdict) => PRECEDENCE.indexOf(kindOf(verdict));
  return failure.members
    .map((member) => judge(member, resource, around))
    .reduce((first, next) => (rank(next) < rank(first) ? next : first));
}
