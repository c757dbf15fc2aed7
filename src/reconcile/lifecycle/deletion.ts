import { quoted } from "../../result.js";
import { isUninitialized, type KubeNode } from "../node.js";
import type { Absence } from "./memory.js";
import type { Rules } from "./policy.js";
import type { Scope } from "./scope.js";
import type { NodePlanReason, Verdict } from "./types.js";

/** A Node that is not Ready and whose instance is absent. */
export interface Suspect {
  readonly node: KubeNode;
  readonly absence: Absence;
  readonly absentForMs: number;
  readonly scope: Scope;
}

/** Deletes the Node if it passes all four rules; otherwise holds it for the first that it fails. */
export function judgeDeletion(suspect: Suspect, rules: Rules, now: number): Verdict {
  return (
    holdIfYoung(suspect, rules, now) ??
    holdIfBrief(suspect, rules) ??
    holdIfNotCredible(suspect, rules) ??
    deleteWithinCap(suspect, rules)
  );
}

function holdIfYoung({ node, absence }: Suspect, rules: Rules, now: number): Verdict | undefined {
  const age = now - new Date(node.metadata?.creationTimestamp ?? NaN).getTime();
  if (absence.uid === "" || Number.isNaN(age)) {
    return hold("node-unidentified", "A Node without a UID and a creation time is never deleted.");
  }
  if (age >= rules.minNodeAgeMs) return undefined;
  return hold(
    "node-too-young",
    `The Node is under ${duration(rules.minNodeAgeMs)} old, and the cloud may not show a new instance yet.`,
  );
}

function holdIfBrief({ node, absentForMs }: Suspect, rules: Rules): Verdict | undefined {
  const needed = isUninitialized(node) ? rules.uninitializedAbsentForMs : rules.absentForMs;
  if (absentForMs >= needed) return undefined;
  return hold(
    "absence-too-short",
    `The instance has been absent for ${duration(absentForMs)} of the ${duration(needed)} required.`,
  );
}

function holdIfNotCredible({ absence, scope }: Suspect, rules: Rules): Verdict | undefined {
  if (absence.final) return undefined;
  if (rules.finalOnly) {
    return hold(
      "absence-not-final",
      "The instance is absent, but the policy wants the cloud's record of its deletion.",
    );
  }
  if (scope.present < rules.minPresent) {
    return hold(
      "no-instance-present",
      `The cloud shows the instances of ${scope.present} other Nodes in the scope ${quoted(scope.name)}, too few to believe it. Check that the credentials are for the right project and region.`,
    );
  }
  // Credentials mended in mid-round give true witnesses beside absences that are still false.
  if (scope.wasBlind) {
    return hold(
      "cloud-recovering",
      "The cloud missed every instance in the last round, so this absence needs one more look.",
    );
  }
  if (scope.contradictedBy === undefined) return undefined;
  return hold(
    "cloud-contradicted",
    `The cloud also misses the instance of ${quoted(scope.contradictedBy)}, which is Ready. Check that the credentials see every Node's project.`,
  );
}

function deleteWithinCap({ absence, absentForMs, scope }: Suspect, rules: Rules): Verdict {
  if (!scope.claimDeletion(absence.uid)) {
    return hold(
      "deletion-cap-reached",
      `The cap on deletions in this scope, ${scope.cap} in ${duration(rules.capWindowMs)}, is used up.`,
    );
  }
  if (absence.final) {
    const message = "The Node is not Ready, and the cloud records that its instance was deleted.";
    return { action: "delete", reason: "instance-deleted", message };
  }
  const message = `The Node is not Ready, and a credible cloud has had no such instance for ${duration(absentForMs)}.`;
  return { action: "delete", reason: "instance-absent", message };
}

function hold(reason: NodePlanReason, message: string): Verdict {
  return { action: "hold", reason, message };
}

function duration(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  return seconds < 120 ? `${seconds} s` : `${Math.floor(seconds / 60)} min`;
}
