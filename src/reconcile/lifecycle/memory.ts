import type { Round } from "./options.js";
import type { Absence, Deletion, LifecycleState } from "./stored.js";

/** What of the last round's state still holds. */
export interface Memory {
  /** By the Node's UID. */
  readonly absences: ReadonlyMap<string, Absence>;
  readonly deletions: readonly Deletion[];
  readonly blindScopes: readonly string[];
  readonly blindGroups: readonly string[];
  readonly lastRoundAt?: number;
  /** What happened between the last round and this one, if they do not follow each other closely. */
  readonly interruption?: "pause" | "clock-set-back" | undefined;
}

export function recall(stored: LifecycleState | undefined, round: Round): Memory {
  if (!stored) return { absences: new Map(), deletions: [], blindScopes: [], blindGroups: [] };
  const { now } = round;
  const interruption = findInterruption(stored.at, round);

  const absences = new Map<string, Absence>();
  for (const absence of stored.absences) {
    const firstAt = interruption === "clock-set-back" ? now : absence.firstAt;
    // Nobody watched in between, so the runs of absence and of silence are broken.
    absences.set(
      absence.uid,
      interruption ? { ...absence, firstAt, since: null, silentSince: null } : absence,
    );
  }
  const deletions = stored.deletions
    .filter(({ at }) => now - at < round.capWindowMs)
    .map((deletion) => (deletion.at > now ? { ...deletion, at: now, firstAt: now } : deletion));
  const { blindScopes, blindGroups, at: lastRoundAt } = stored;
  return { absences, deletions, blindScopes, blindGroups, lastRoundAt, interruption };
}

function findInterruption(lastRoundAt: number, round: Round): Memory["interruption"] {
  if (round.now < lastRoundAt) return "clock-set-back";
  return round.roundStartedAt - lastRoundAt >= round.maxRoundGapMs ? "pause" : undefined;
}
