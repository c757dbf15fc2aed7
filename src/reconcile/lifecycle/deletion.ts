import { quoted } from "../../shared/result.js";
import { isUninitialized, type KubeNode } from "../node.js";
import { duration } from "./duration.js";
import type { Round } from "./options.js";
import type { Scope } from "./scope.js";
import type { Absence } from "./stored.js";
import type { NodeDecision, NodePlanReason } from "./types.js";

/** A Node that is not Ready and whose instance is absent. */
export interface Suspect {
  readonly node: KubeNode;
  readonly absence: Absence;
  /** When the count of its absence began. */
  readonly absentSince: number;
  readonly scope: Scope;
}

/** Deletes the Node if it passes every rule; otherwise holds it for the first that it fails. */
export function decideDeletion(suspect: Suspect, round: Round): NodeDecision {
  return (
    holdIfYoung(suspect, round) ??
    holdIfBrief(suspect, round) ??
    holdIfNotCredible(suspect, round) ??
    holdIfItShowedLife(suspect, round) ??
    deleteWithinCap(suspect, round)
  );
}

function holdIfYoung({ node, absence }: Suspect, round: Round): NodeDecision | undefined {
  const age = round.now - new Date(node.metadata?.creationTimestamp ?? NaN).getTime();
  if (absence.uid === "" || Number.isNaN(age)) {
    return hold("node-unidentified", "A Node without a UID and a creation time is never deleted.");
  }
  if (age >= round.minNodeAgeMs) return undefined;
  const message = `The Node is under ${duration(round.minNodeAgeMs)} old, and the cloud may not show a new instance yet.`;
  return {
    ...hold("node-too-young", message),
    ...requeue(round.minNodeAgeMs - age, absence, round),
  };
}

function holdIfBrief(suspect: Suspect, round: Round): NodeDecision | undefined {
  const { node, absence, absentSince } = suspect;
  const needed = isUninitialized(node) ? round.uninitializedAbsentForMs : round.absentForMs;
  const proven = provenAbsenceMs(suspect, round);
  if (proven >= needed) return undefined;
  const message = `The instance has been absent for ${duration(proven)} of the ${duration(needed)} required.`;
  return {
    ...hold("absence-too-short", message),
    ...requeue(absentSince + needed - round.now, absence, round),
  };
}

/** The first `absent` may have come as its round ended, and the last as this one began. */
function provenAbsenceMs({ absentSince }: Suspect, round: Round): number {
  return Math.max(0, round.roundStartedAt - absentSince);
}

function holdIfNotCredible({ absence, scope }: Suspect, round: Round): NodeDecision | undefined {
  if (absence.final) return undefined;
  if (round.finalOnly) {
    return hold(
      "absence-not-final",
      "The instance is absent, but the policy wants the cloud's record of its deletion.",
    );
  }
  if (!scope.showsInstances) {
    return hold(
      "no-instance-present",
      `The cloud shows the instances of ${scope.present} other Nodes in the scope ${quoted(scope.name)}, too few to believe it. ` +
        "Check that the credentials are for the right project and region.",
    );
  }
  // If the credentials are fixed during a round, the early look-ups still say "not found" while the
  // later ones succeed. So nothing is deleted until the next round.
  if (scope.wasBlind) {
    return hold(
      "cloud-recovering",
      "The cloud missed every instance in the last round, so this absence needs one more look.",
    );
  }
  if (scope.contradictedBy === undefined) return undefined;
  return hold(
    "cloud-contradicted",
    `The cloud also misses the instance of ${quoted(scope.contradictedBy)}, which is Ready. ` +
      "Check that the credentials see every Node's project.",
  );
}

function holdIfItShowedLife({ absence }: Suspect, round: Round): NodeDecision | undefined {
  if (absence.final || absence.aliveAt === undefined) return undefined;
  const fact = "The Node sent heartbeats while the cloud missed its instance";
  if (absence.outOfSight) {
    return hold(
      "node-showed-life",
      `${fact}. Check that the credentials see its project, or delete the Node yourself if its machine is gone.`,
    );
  }
  const waitMs = absence.aliveAt + round.silentForMs - round.now;
  if (waitMs <= 0) return undefined;
  return {
    ...hold("node-showed-life", `${fact}, and has not been silent for long enough since.`),
    ...requeue(waitMs, absence, round),
  };
}

function deleteWithinCap(suspect: Suspect, round: Round): NodeDecision {
  const { absence, scope } = suspect;
  const skipsCap = absence.final && round.finalSkipsCap;
  if (!skipsCap && !scope.cap.claim(absence.uid)) {
    const cap = `The cap on deletions in this scope, ${scope.cap.limit} in ${duration(round.capWindowMs)}, is used up.`;
    const message = absence.final ? `${cap} With finalSkipsCap, this Node would not wait.` : cap;
    return {
      ...hold("deletion-cap-reached", message),
      ...requeue(scope.cap.freeInMs, absence, round),
    };
  }
  if (absence.final) {
    const message = "The Node is not Ready, and the cloud records that its instance was deleted.";
    return { action: "delete", reason: "instance-deleted", message };
  }
  const absentFor = duration(provenAbsenceMs(suspect, round));
  const message = `The Node is not Ready, and a credible cloud has had no such instance for ${absentFor}.`;
  return { action: "delete", reason: "instance-absent", message };
}

function hold(reason: NodePlanReason, message: string): NodeDecision {
  return { action: "hold", reason, message };
}

/** When to start the next round, for a hold that ends in `waitMs`. */
function requeue(waitMs: number, absence: Absence, round: Round): { requeueAfterMs?: number } {
  if (waitMs === Infinity) return {};
  // Sleeping for `maxRoundGapMs` would restart the count. The last tenth allows for a late timer.
  const longest = absence.final ? Infinity : 0.9 * round.maxRoundGapMs;
  return { requeueAfterMs: Math.max(1, Math.ceil(Math.min(waitMs, longest))) };
}
