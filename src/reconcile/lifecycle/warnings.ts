/** Ways of calling the planner that keep dead Nodes for ever, and that no single plan would reveal. */
import type { ReconcileDiagnostic } from "../../shared/codes/reconcile.js";
import { formatDuration } from "./duration.js";
import type { Memory } from "./memory.js";
import type { Round } from "./options.js";
import type { LifecycleEntry } from "./types.js";

/** The warning, if any, about the time between the last round and this one. */
export function warnOfTiming(
  { lastRoundAt, interruption }: Memory,
  round: Round,
): ReconcileDiagnostic[] {
  if (lastRoundAt === undefined) return [];
  const severity = "warning";
  if (interruption === "clock-set-back") {
    const message = `The last round ended ${formatDuration(lastRoundAt - round.now)} after now, so every absence is counted from zero again.`;
    const hint = "Check the clock, and that now is in epoch milliseconds.";
    return [{ code: "clock-set-back", severity, message, hint, path: "now" }];
  }
  if (interruption === "pause") {
    const pause = formatDuration(round.roundStartedAt - lastRoundAt);
    const message = `The last round was ${pause} ago, so every absence that is not final is counted from zero again.`;
    const hint = `Run rounds less than ${formatDuration(round.maxRoundGapMs)} apart, or raise maxRoundGapMs.`;
    return [{ code: "rounds-too-far-apart", severity, message, hint, path: "maxRoundGapMs" }];
  }
  if (round.roundStartedAt >= lastRoundAt) return [];
  const message = "This round started before the last one ended, so it adds no time to an absence.";
  const hint = "Run one round at a time, and take roundStartedAt afresh in each.";
  return [{ code: "rounds-overlap", severity, message, hint, path: "roundStartedAt" }];
}

/** A cluster may have just one Node, so this warns only where the lack of others does harm. */
export function warnOfSingleNode(
  entries: readonly LifecycleEntry[],
  memory: Memory,
  round: Round,
): ReconcileDiagnostic[] {
  const [entry] = entries;
  if (!entry || entries.length > 1) return [];
  const { node, observation } = entry;
  const needsOthers = observation.state === "absent" && !observation.final && round.minPresent > 0;
  const forgetsOthers = [...memory.absences.values()].some(
    ({ uid, deleteTriedAt }) => uid !== node.metadata?.uid && deleteTriedAt === null,
  );
  if (!needsOthers && !forgetsOthers) return [];
  return [
    {
      code: "one-node-at-a-time",
      severity: "warning",
      message:
        "Only one Node was passed. No other shows that the cloud can be believed, and the others' absences are forgotten.",
      hint: "Pass every Node of the cluster in one call, Ready ones too.",
    },
  ];
}
