/** Stage 3: of all that the layers match, choose the one match that speaks for the failure. */
import { type Context, readContext, NO_CONTEXT } from "./absence/context.js";
import { guardAbsence } from "./absence/guards.js";
import type { Failure, Layer } from "./layer.js";
import { type Match, matchLayer, findPreferred } from "./match/index.js";
import { REASONS } from "./reasons.js";
import type { ErrorKind } from "./types.js";

/** The match that speaks for a failure, and all the layers that it was chosen from. */
export interface Decision {
  readonly match: Match;
  readonly layers: readonly Layer[];
}

/** What lies around a cause or a member. It is worked out once, however many members there are. */
interface Surroundings {
  readonly layers: readonly Layer[];
  readonly matches: readonly Match[];
  readonly context: Context;
}

/** When an error holds several, the most urgent kind wins. So it is `absent` only if all are. */
const BY_URGENCY: readonly ErrorKind[] = ["auth", "retryable", "permanent", "unknown", "absent"];

const getKind = ({ reason }: Match) => REASONS[reason].kind;

/** Whether a match says for sure what went wrong. Such a match, in any layer, rules out absence. */
function isDefinite(match: Match): boolean {
  if (match.reason === "crashed") return true;
  return !match.isWeak && getKind(match) !== "unknown" && getKind(match) !== "absent";
}

/** Whether a wrapper knows the cause better than the innermost match does. */
function explains(outer: Match, inner: Match): boolean {
  // timed out: context canceled
  if (inner.reason === "canceled" || inner.reason === "aborted") return outer.reason === "timeout";
  // Token endpoints refuse credentials with 400 or 404.
  const mayBeRefusedLogin = inner.reason === "invalid-request" || inner.layer.status === 404;
  if (mayBeRefusedLogin && getKind(outer) === "auth") return true;
  // kubernetes-fluent-client makes up a 400, with no message, for any exception.
  const isBare400 = inner.reason === "invalid-request" && inner.layer.message === "";
  return isBare400 && outer.reason !== inner.reason;
}

/** Whether a match rests on a status and nothing else: no body, no code and no words. */
const isLoneStatus = ({ isByStatus, layer }: Match) => isByStatus && !layer.hasBody;

/** A wrapper's `status code 400` around a not-found that comes with that status is no second failure. */
function dropRepeatedStatus(matches: readonly Match[]): readonly Match[] {
  const last = matches.at(-1);
  if (last?.reason !== "not-found" && last?.reason !== "unproven-not-found") return matches;
  const { status, provider } = last.layer;
  const usual = provider?.absentStatuses ?? [];
  const repeats = ({ layer }: Match) =>
    status ? layer.status === status : usual.some((each) => each === layer.status);
  return matches.filter((match) => !isLoneStatus(match) || !repeats(match));
}

/** The innermost definite match. If there is none, the innermost of any sort. */
function choose(matches: readonly Match[]): Match | undefined {
  const definite = dropRepeatedStatus(matches).filter(isDefinite);
  const inner = definite.at(-1);
  if (!inner) {
    const last = matches.at(-1);
    return last && (findPreferred(last, matches) ?? last);
  }
  // Some clients print the status after the message: `Quota exceeded for cores (HTTP 403)`.
  const mayFollowMessage = isLoneStatus(inner) && !inner.provider?.name;
  // A 409 says so little that even weak words say more: `Resizing is not supported (HTTP 409)`.
  const earlier =
    inner.reason === "conflict" ? matches.filter((match) => match !== inner) : definite;
  const byEarlierWords = mayFollowMessage ? findPreferred(inner, earlier) : undefined;
  return byEarlierWords ?? definite.findLast((outer) => explains(outer, inner)) ?? inner;
}

function leaveUnrecognized(layer: Layer = { message: "" }): Match {
  return { reason: "unrecognized", layer, provider: layer.provider, code: layer.codes?.[0] };
}

/** Decides on a failure. Each member is decided inside all that surrounds it. */
export function decide(
  failure: Failure,
  resource: string | undefined,
  outer: Surroundings = { layers: [], matches: [], context: NO_CONTEXT },
): Decision {
  const layers = outer.layers.concat(failure.layers);
  const matches = [...outer.matches];
  for (const layer of failure.layers) matches.push(...matchLayer(layer, resource));
  if (failure.members.length === 0) {
    const match = choose(matches) ?? leaveUnrecognized(layers.at(-1));
    const place = { ownLayers: failure.layers, allLayers: layers, outerContext: outer.context };
    return { match: guardAbsence(match, place, resource), layers };
  }
  const around = { layers, matches, context: readContext(failure.layers, outer.context) };
  const urgency = ({ match }: Decision) => BY_URGENCY.indexOf(getKind(match));
  return failure.members
    .map((member) => decide(member, resource, around))
    .reduce((first, next) => (urgency(next) < urgency(first) ? next : first));
}
