/** When a cloud's own record of a deletion makes an absence final. */
import type { Maybe } from "../shared/maybe.js";
import type { MachineEvent } from "./cloud.js";

/** Epoch milliseconds, or NaN, which is neither before nor after any time. */
export const toEpochMs = (time: Maybe<Date | string>) => new Date(time ?? NaN).getTime();

/**
 * When each machine was last deleted, by its key. A name can be used again, so a machine is left out
 * if one was created under its name since, or at a time that is not known.
 */
export function findDeletionTimes(
  events: readonly (MachineEvent | undefined)[],
): Map<string, number> {
  const times = new Map<string, number>();
  for (const event of events) {
    if (event?.kind !== "deletion") continue;
    const time = toEpochMs(event.time);
    if (time > (times.get(event.key) ?? -Infinity)) times.set(event.key, time);
  }
  for (const event of events) {
    if (event?.kind !== "creation") continue;
    const isOlder = toEpochMs(event.time) < (times.get(event.key) ?? NaN);
    if (!isOlder) times.delete(event.key);
  }
  return times;
}
