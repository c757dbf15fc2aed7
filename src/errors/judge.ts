import { doubtAbout, purposeOf } from "./absence.js";
import type { Evidence, Failure } from "./evidence.js";
import { type Finding, findingsIn } from "./match.js";
import { REASONS } from "./reasons.js";
import type { ErrorKind } from "./types.js";

/** The finding that decides a failure, with all the layers that it was chosen from. */
export interface Verdict extends Finding {
  readonly layers: readonly Evidence[];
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

function decide(
  layers: readonly Evidence[],
  findings: readonly Finding[],
  resource: string | undefined,
): Verdict {
  const innermost = layers.at(-1) ?? { message: "" };
  const finding = mostTelling(findings);
  if (!finding) {
    const { provider, codes } = innermost;
    return {
      reason: "unrecognized",
      layer: innermost,
      layers,
      provider: provider?.name,
      code: codes?.[0],
    };
  }
  const { reason, layer } = finding;
  if (reason !== "not-found" && reason !== "unproven-not-found") return { ...finding, layers };

  const others = layers.filter((each) => each !== layer);
  const isClaim = reason === "not-found" && layer === innermost;
  const purpose = purposeOf(layer, isClaim ? others : layers);
  if (!isClaim) return { ...finding, layers, reason: purpose ?? "unproven-not-found" };
  return { ...finding, layers, reason: purpose ?? doubtAbout(layer, others, resource) ?? reason };
}

/** The verdict on a failure. Each member is judged inside all that surrounds it. */
export function judge(
  { layers, members }: Failure,
  resource: string | undefined,
  outerLayers: readonly Evidence[] = [],
  outerFindings: readonly Finding[] = [],
): Verdict {
  const all = outerLayers.concat(layers);
  const findings = outerFindings.concat(layers.flatMap((layer) => findingsIn(layer, resource)));
  if (members.length === 0) return decide(all, findings, resource);
  const rank = (verdict: Verdict) => PRECEDENCE.indexOf(kindOf(verdict));
  return members
    .map((member) => judge(member, resource, all, findings))
    .reduce((first, next) => (rank(next) < rank(first) ? next : first));
}
