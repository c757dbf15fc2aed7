import { requireAmount } from "../arguments.js";

/** The four rules that a deletion must pass. Times are milliseconds. */
export interface LifecyclePolicy {
  /** Rule 1: the least age of a Node. Default: 10 minutes. */
  readonly minNodeAgeMs?: number | undefined;
  /** Rule 2: how long its instance must be absent without a break. Default: 2 minutes. */
  readonly absentForMs?: number | undefined;
  /** Rule 2, while the Node has the `uninitialized` taint. Default: 1 hour. */
  readonly uninitializedAbsentForMs?: number | undefined;
  /** Rule 2: a pause this long between rounds is a break. Default: 10 minutes. */
  readonly maxRoundGapMs?: number | undefined;
  /** Rule 3: how many other instances in the scope must be present. Default: 1. */
  readonly minPresent?: number | undefined;
  /**
   * Rule 3: a Ready Node whose instance is absent for longer than this discredits the cloud. Keep
   * it under `absentForMs`, and over the time a dead Node stays Ready. Default: 90 seconds.
   */
  readonly readyAbsentForMs?: number | undefined;
  /** Rule 3: believe no absence but a `final` one. Default: `false`. */
  readonly finalOnly?: boolean | undefined;
  /** Rule 4: the share of a scope's Nodes that may go in one window. Default: 0.2. */
  readonly capFraction?: number | undefined;
  /** Rule 4: how many may go in one window however small the scope is. Default: 1. */
  readonly capMinimum?: number | undefined;
  /** Rule 4: the length of the window. Default: 10 minutes. */
  readonly capWindowMs?: number | undefined;
}

const MINUTE = 60_000;

const DEFAULT_AMOUNTS = {
  minNodeAgeMs: 10 * MINUTE,
  absentForMs: 2 * MINUTE,
  uninitializedAbsentForMs: 60 * MINUTE,
  maxRoundGapMs: 10 * MINUTE,
  minPresent: 1,
  readyAbsentForMs: 90_000,
  capFraction: 0.2,
  capMinimum: 1,
  capWindowMs: 10 * MINUTE,
};

/** A policy with every default filled in. */
export type Rules = Readonly<typeof DEFAULT_AMOUNTS & { finalOnly: boolean }>;

export function rulesOf(policy: LifecyclePolicy): Rules {
  const rules = { ...DEFAULT_AMOUNTS, finalOnly: policy.finalOnly ?? false };
  for (const name of Object.keys(DEFAULT_AMOUNTS) as (keyof typeof DEFAULT_AMOUNTS)[]) {
    rules[name] = policy[name] ?? rules[name];
    requireAmount(name, rules[name]);
  }
  if (rules.capFraction > 1) throw new RangeError("capFraction must be a share, from 0 to 1");
  return rules;
}
