import { isTime } from "./state.js";

// Every comparison with NaN is false, so a bad number would switch a safety rule off in silence.

export function requireTime(now: number): void {
  if (!isTime(now)) throw new RangeError("now must be a time in epoch milliseconds");
}

export function requireAmount(name: string, value: unknown): void {
  if (typeof value !== "number" || !(value >= 0)) {
    throw new RangeError(`${name} must be a number, zero or more`);
  }
}
