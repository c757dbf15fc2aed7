/** Follows a missing machine from round to round, and its kubelet's heartbeats meanwhile. */
import { hashText } from "../hash.js";
import { isReady, isSilent, readHeartbeat } from "../node.js";
import type { Memory } from "./memory.js";
import type { Round } from "./options.js";
import type { Absence } from "./stored.js";
import type { LifecycleEntry } from "./types.js";

/** The Node's absence after this round's observation, if it has one. */
export function trackAbsence(
  { node, observation }: LifecycleEntry,
  memory: Memory,
  round: Round,
): Absence | undefined {
  if (observation.state === "present") return undefined;
  const { now } = round;
  const uid = node.metadata?.uid ?? "";
  const machine = hashText(node.spec?.providerID ?? "");
  const sameUid = memory.absences.get(uid);
  const before = sameUid?.machine === machine ? sameUid : undefined;
  const absent = observation.state === "absent" ? observation : undefined;
  if (!absent && !before) return undefined;

  const firstAt = before?.firstAt ?? now;
  // A deleted machine does not come back, so no pause or `unknown` ends a final absence. OCI, for
  // one, answers `unknown` soon after a termination.
  const final = before?.final === true || absent?.final === true;
  const plainSince = absent ? (before?.since ?? now) : null;
  const heartbeat = readHeartbeat(node) ?? before?.heartbeat ?? null;
  const isAlive =
    before !== undefined && showsLife(heartbeat, before, memory.lastRoundAt ?? firstAt, round);
  const isAnothersLife =
    absent?.replacedBy !== undefined || (before?.final === true && isReady(node));
  return {
    uid,
    machine,
    firstAt,
    since: final ? firstAt : plainSince,
    silentSince: isSilent(node) ? ((isAlive ? null : before?.silentSince) ?? now) : null,
    heartbeat,
    aliveAt: isAlive ? now : (before?.aliveAt ?? null),
    deleteTriedAt: before?.deleteTriedAt ?? null,
    final,
    outOfSight: before?.outOfSight === true,
    adopted: before?.adopted === true || (isAlive && isAnothersLife),
  };
}

/**
 * Whether the heartbeat changed more than `readyAbsentForMs` after the absence began. Being Ready
 * proves nothing, since a dead Node stays Ready while the control plane lags.
 */
function showsLife(
  heartbeat: number | null,
  before: Absence,
  lastRoundAt: number,
  round: Round,
): boolean {
  const { firstAt, heartbeat: previous } = before;
  if (heartbeat === null || heartbeat === previous) return false;
  if (round.now - firstAt <= round.readyAbsentForMs) return false;
  if (heartbeat - firstAt > round.readyAbsentForMs) return true;
  if (previous === null) return false;
  // A heartbeat from around the start of the absence may be a dying machine's last, noticed late. It
  // comes from a live Node whose clock is behind if we saw it arrive later, or it is dated long before.
  return Math.max(lastRoundAt - firstAt, firstAt - heartbeat) > round.readyAbsentForMs;
}
