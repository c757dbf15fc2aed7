import * as z from "zod/mini";
import type { Diagnostic } from "../../shared/result.js";
import { amount, amountOr, epochMs, requireOptions, withDefault } from "../arguments.js";

/**
 * The rules that a deletion must pass. Times are milliseconds.
 * @group Deleting Nodes
 */
export interface LifecyclePolicy {
  /** How old a Node must be, unless its absence is `final`. Default: 10 minutes. */
  readonly minNodeAgeMs?: number | undefined;
  /**
   * How long its instance must have been absent. Default: 2 minutes if the absence is `final`, or if
   * something else shows that the machine was meant to go. Otherwise 1 hour, with a silent kubelet.
   */
  readonly absentForMs?: number | undefined;
  /** Takes the place of that hour while the Node has the `uninitialized` taint. Default: 1 hour, or `absentForMs` if that is longer. */
  readonly uninitializedAbsentForMs?: number | undefined;
  /**
   * After a pause this long between the end of one round and the start of the next, an absence
   * that is not `final` is counted from zero again. Default: 10 minutes.
   */
  readonly maxRoundGapMs?: number | undefined;
  /** How many other instances in the scope must be present. Default: 1. */
  readonly minPresent?: number | undefined;
  /**
   * How long a Node may stay Ready, or send heartbeats, after its machine is gone. Beyond that, it
   * shows that the cloud misses a live machine. Keep it under `absentForMs`. Default: 90 seconds.
   */
  readonly readyAbsentForMs?: number | undefined;
  /**
   * How long a Node must be silent if it sent heartbeats while the cloud showed no machine at all, or
   * after its machine was replaced. Default: 1 hour.
   */
  readonly silentForMs?: number | undefined;
  /** Believe no absence but a `final` one. Default: `false`. */
  readonly finalOnly?: boolean | undefined;
  /** The cap: the share of a scope's Nodes that may go in one window. Default: 0.2. */
  readonly capFraction?: number | undefined;
  /** How many may go in one window however small the scope is. Default: 1. */
  readonly capMinimum?: number | undefined;
  /** The length of the cap's window. Default: 10 minutes. */
  readonly capWindowMs?: number | undefined;
  /** A Node whose absence is `final` neither waits for the cap nor uses it up. Default: `false`. */
  readonly finalSkipsCap?: boolean | undefined;
}

/**
 * The time, the memory and the policy of one round.
 * @group Deleting Nodes
 */
export interface LifecycleOptions extends LifecyclePolicy {
  /** When the round's last answer came from the cloud, in epoch milliseconds. */
  readonly now: number;
  /**
   * When the round's first question was sent. An absence is counted from the `now` of the round
   * that first saw it up to this time, so a slow round cannot make it look longer. Default: `now`.
   */
  readonly roundStartedAt?: number | undefined;
  /** The `state` of the last round. Without it, every count starts again. */
  readonly state?: unknown;
}

const MINUTE = 60_000;
const SHARE = "a share, from 0 to 1";

const OPTIONS = z.object({
  now: epochMs,
  roundStartedAt: z.nullish(epochMs),
  state: z.optional(z.unknown()),
  minNodeAgeMs: amountOr(10 * MINUTE),
  absentForMs: z.nullish(amount),
  uninitializedAbsentForMs: z.nullish(amount),
  maxRoundGapMs: amountOr(10 * MINUTE),
  minPresent: amountOr(1),
  readyAbsentForMs: amountOr(90_000),
  silentForMs: amountOr(60 * MINUTE),
  // Any truthy value, such as the text of an environment variable, turns this safeguard on.
  finalOnly: withDefault(z.coerce.boolean(), false),
  capFraction: withDefault(z.number(SHARE).check(z.minimum(0, SHARE), z.maximum(1, SHARE)), 0.2),
  capMinimum: amountOr(1),
  capWindowMs: amountOr(10 * MINUTE),
  finalSkipsCap: withDefault(z.boolean(), false),
} satisfies Record<keyof LifecycleOptions, z.ZodMiniType>);

/**
 * One round's options, with every default filled in.
 * @internal
 */
export type Round = Readonly<
  z.output<typeof OPTIONS> & {
    roundStartedAt: number;
    /** The wait where the cloud's record, or something else, shows that the machine was meant to go. */
    waitWithProofMs: number;
    waitWithoutProofMs: number;
    waitIfUninitializedMs: number;
  }
>;

/** @internal */
export function readRound(options: LifecycleOptions): {
  round: Round;
  diagnostics: readonly Diagnostic[];
} {
  const { value, diagnostics } = requireOptions(OPTIONS, options);
  const roundStartedAt = value.roundStartedAt ?? value.now;
  if (roundStartedAt > value.now) throw new RangeError("roundStartedAt must not be after now.");
  const waitWithProofMs = value.absentForMs ?? 2 * MINUTE;
  const waitWithoutProofMs = value.absentForMs ?? 60 * MINUTE;
  const waitIfUninitializedMs =
    value.uninitializedAbsentForMs ?? Math.max(60 * MINUTE, waitWithoutProofMs);
  const waits = { waitWithProofMs, waitWithoutProofMs, waitIfUninitializedMs };
  return { round: { ...value, roundStartedAt, ...waits }, diagnostics };
}
