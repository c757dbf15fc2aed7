import { quoteText } from "../../shared/result.js";
import { isSilent, isUninitialized } from "../node.js";
import { findCorroboration } from "./corroboration.js";
import { formatDuration } from "./duration.js";
import { hasKeepLabel, KEEP_LABEL, type NodeFacts, showsPeers } from "./facts.js";
import type { Round } from "./options.js";
import type { NodePlanReason } from "./reasons.js";
import { isNeverSeen } from "./sighting.js";
import type { Absence } from "./stored.js";
import { hold, type NodeDecision } from "./types.js";

/** A Node that is not Ready and whose instance is absent. */
interface Suspect extends NodeFacts {
  readonly absence: Absence;
  /** When the count of its absence began. */
  readonly absentSince: number;
}

type Rule = (suspect: Suspect, round: Round) => NodeDecision | undefined;

/** The cloud's own record of the deletion needs no other proof. */
const FINAL_RULES: readonly Rule[] = [holdIfKept, holdIfUnidentified, holdIfBrief];

const PLAIN_RULES: readonly Rule[] = [
  holdIfKept,
  holdIfUnidentified,
  holdIfYoung,
  holdIfFinalOnly,
  holdIfNoPeerIsPresent,
  holdIfNotSilent,
  holdIfItShowedLife,
  holdIfNeverSeen,
  holdIfBrief,
  holdIfCloudIsInDoubt,
];

const DO_IT_YOURSELF = "or delete the Node yourself if its machine is gone.";

/** Deletes the Node if it passes every rule; otherwise holds it for the first that it fails. */
export function decideDeletion(suspect: Suspect, round: Round): NodeDecision {
  for (const rule of suspect.absence.final ? FINAL_RULES : PLAIN_RULES) {
    const decision = rule(suspect, round);
    if (decision) return decision;
  }
  return holdIfCapIsFull(suspect, round) ?? planDeletion(suspect, round);
}

function holdIfKept({ node }: Suspect): NodeDecision | undefined {
  if (!hasKeepLabel(node)) return undefined;
  return hold(
    "keep-label",
    `The Node has the label ${KEEP_LABEL}=true. Remove the label to let it go.`,
  );
}

const readCreationTime = ({ node }: Suspect) =>
  new Date(node.metadata?.creationTimestamp ?? NaN).getTime();

function holdIfUnidentified(suspect: Suspect): NodeDecision | undefined {
  if (suspect.absence.uid !== "" && !Number.isNaN(readCreationTime(suspect))) return undefined;
  return hold("node-unidentified", "A Node without a UID and a creation time is never deleted.");
}

function holdIfYoung(suspect: Suspect, round: Round): NodeDecision | undefined {
  const waitMs = readCreationTime(suspect) + round.minNodeAgeMs - round.now;
  if (waitMs <= 0) return undefined;
  const message = `The Node is under ${formatDuration(round.minNodeAgeMs)} old, and the cloud may not show a new instance yet.`;
  return holdAWhile("node-too-young", message, waitMs, suspect, round);
}

function holdIfFinalOnly(_: Suspect, round: Round): NodeDecision | undefined {
  if (!round.finalOnly) return undefined;
  return hold(
    "absence-not-final",
    `The instance is absent, but finalOnly wants the cloud's record of its deletion. Wait for that, ${DO_IT_YOURSELF}`,
  );
}

function holdIfNoPeerIsPresent(suspect: Suspect, round: Round): NodeDecision | undefined {
  if (showsPeers(suspect, round)) return undefined;
  const { name, all } = suspect.scope;
  const fact =
    all.present < round.minPresent
      ? `The cloud shows the instances of ${all.present} other Nodes in the scope ${quoteText(name)}, too few to believe it.`
      : "The cloud shows no instance that was once seen beside this one.";
  return hold(
    "no-instance-present",
    `${fact} Check that the credentials are for the right project and region, ${DO_IT_YOURSELF}`,
  );
}

function holdIfNotSilent({ node }: Suspect): NodeDecision | undefined {
  if (isSilent(node)) return undefined;
  return hold(
    "node-not-silent",
    "The cloud has no such instance, but the Node's kubelet still reports. If that lasts, check that the credentials see its project and region.",
  );
}

function holdIfItShowedLife(suspect: Suspect, round: Round): NodeDecision | undefined {
  const { absence, sighting } = suspect;
  const fact = "The Node sent heartbeats while the cloud missed its instance";
  if (absence.outOfSight || sighting.outOfSight) {
    return hold(
      "node-showed-life",
      `${fact}. Check that the credentials see its project, ${DO_IT_YOURSELF}`,
    );
  }
  const waitMs = absence.aliveAt === null ? 0 : absence.aliveAt + round.silentForMs - round.now;
  if (waitMs <= 0) return undefined;
  return holdAWhile(
    "node-showed-life",
    `${fact}, and has not been silent for long enough since.`,
    waitMs,
    suspect,
    round,
  );
}

function holdIfNeverSeen({ node, sighting }: Suspect): NodeDecision | undefined {
  if (!isNeverSeen(node, sighting)) return undefined;
  return hold(
    "machine-never-seen",
    `Nothing records that these credentials ever saw the Node's machine, so it may be in another project. Check that, ${DO_IT_YOURSELF}`,
  );
}

function holdIfBrief(suspect: Suspect, round: Round): NodeDecision | undefined {
  const { node, absence, absentSince } = suspect;
  const hasProof = absence.final || findCorroboration(suspect) !== undefined;
  const withoutProofMs = isUninitialized(node)
    ? round.waitIfUninitializedMs
    : round.waitWithoutProofMs;
  const neededMs = hasProof ? round.waitWithProofMs : withoutProofMs;
  const since = hasProof ? absentSince : Math.max(absentSince, absence.silentSince ?? round.now);
  const provenMs = measureSince(since, round);
  if (provenMs >= neededMs) return undefined;
  const fact =
    since === absentSince
      ? "The instance has been absent"
      : "The instance has been absent, and the Node silent,";
  const message = `${fact} for ${formatDuration(provenMs)} of the ${formatDuration(neededMs)} required.`;
  return holdAWhile("absence-too-short", message, since + neededMs - round.now, suspect, round);
}

/** The first answer may have come as its round ended, and the last as this one began. */
function measureSince(since: number, round: Round): number {
  return Math.max(0, round.roundStartedAt - since);
}

function holdIfCloudIsInDoubt({ scope, peers }: Suspect): NodeDecision | undefined {
  // If the credentials are fixed during a round, the early look-ups still say "not found" while the
  // later ones succeed. So nothing is deleted until the next round.
  if (scope.all.wasBlind || peers.wasBlind) {
    return hold(
      "cloud-recovering",
      "The cloud missed every instance in the last round, so this absence needs one more look.",
    );
  }
  if (peers.contradictedBy === undefined) return undefined;
  return hold(
    "cloud-contradicted",
    `The cloud also misses the instance of ${quoteText(peers.contradictedBy)}, whose kubelet reports. ` +
      `Check that the credentials see every Node's project, or give that Node the label ${KEEP_LABEL}=true.`,
  );
}

const listCaps = ({ absence, scope }: Suspect, round: Round) =>
  absence.final && round.finalSkipsCap ? [] : scope.caps;

function holdIfCapIsFull(suspect: Suspect, round: Round): NodeDecision | undefined {
  const { uid, final } = suspect.absence;
  const full = listCaps(suspect, round).find((cap) => !cap.hasRoom(uid));
  if (!full) return undefined;
  const fact = `The cap on deletions in this scope, ${full.limit} in ${formatDuration(round.capWindowMs)}, is used up.`;
  const message = final ? `${fact} With finalSkipsCap, this Node would not wait.` : fact;
  return holdAWhile("deletion-cap-reached", message, full.freeInMs, suspect, round);
}

function planDeletion(suspect: Suspect, round: Round): NodeDecision {
  const { absence, absentSince } = suspect;
  for (const cap of listCaps(suspect, round)) cap.takePlace(absence.uid);
  if (absence.final) {
    const message = "The Node is not Ready, and the cloud records that its instance was deleted.";
    return { action: "delete", reason: "instance-deleted", message };
  }
  const fact = `The Node is silent, and a credible cloud has had no such instance for ${formatDuration(measureSince(absentSince, round))}.`;
  const evidence = findCorroboration(suspect);
  const message =
    evidence === undefined ? fact : `${fact} The machine was meant to go: ${evidence}.`;
  return { action: "delete", reason: "instance-absent", message };
}

/** A hold that ends in `waitMs`, with the time to start the next round. */
function holdAWhile(
  reason: NodePlanReason,
  message: string,
  waitMs: number,
  { absence }: Suspect,
  round: Round,
): NodeDecision {
  if (waitMs === Infinity) return hold(reason, message);
  // Sleeping for `maxRoundGapMs` would restart the count. The last tenth allows for a late timer.
  const longest = absence.final ? Infinity : 0.9 * round.maxRoundGapMs;
  return {
    ...hold(reason, message),
    requeueAfterMs: Math.max(1, Math.ceil(Math.min(waitMs, longest))),
  };
}
