import * as z from "zod/mini";
import type { Classification } from "../errors/index.js";
import type { Diagnostic } from "../shared/result.js";
import { amountOr, epochMs, requireOptions } from "./arguments.js";
import { formatKubeTime } from "./kube-time.js";
import { type PlannerState, readState } from "./state.js";

/**
 * How an operator's last sync went.
 *
 * @group Reporting status
 */
export interface DegradedInput {
  /** Its failure, or `undefined` if it succeeded. */
  readonly fault?: Classification | undefined;
  /** The time in epoch milliseconds. */
  readonly now: number;
  /** The `state` of the last round. */
  readonly state?: unknown;
  /** How long retryable faults may last before they degrade. Default: 2 minutes. */
  readonly graceMs?: number | undefined;
}

/**
 * A Kubernetes condition, as the API's JSON has it.
 *
 * @group Reporting status
 */
export interface DegradedCondition {
  /** The condition's type. */
  readonly type: "Degraded";
  /** Whether the operator is degraded. */
  readonly status: "True" | "False";
  /** `AsExpected`, `Retrying`, or the fault's reason in CamelCase. */
  readonly reason: string;
  /** The fault, and what to check. */
  readonly message: string;
  /** When `status` last changed, in RFC 3339. */
  readonly lastTransitionTime: string;
}

/**
 * The outcome of one round.
 *
 * @group Reporting status
 */
export interface DegradedPlan {
  /** The condition to report, as JSON. */
  readonly condition: DegradedCondition;
  /** The same with a `Date` for its time, which is how `@kubernetes/client-node` types `V1Condition`. */
  readonly v1Condition: Omit<DegradedCondition, "lastTransitionTime"> & {
    /** When `status` last changed. */
    readonly lastTransitionTime: Date;
  };
  /** To be handed to the next round. */
  readonly state: PlannerState;
  /** Warnings about the call itself: a `state` that was ignored, or an unknown option. */
  readonly diagnostics: readonly Diagnostic[];
}

/** The stored format. Users keep it across releases, so a change needs a version and a migration. */
const STATE = z.object({
  version: z.literal(1),
  degraded: z.boolean(),
  changedAt: epochMs,
  failingSince: z.nullable(epochMs),
});

const INPUT = z.object({
  fault: z.optional(z.unknown()),
  now: epochMs,
  state: z.optional(z.unknown()),
  graceMs: amountOr(120_000),
} satisfies Record<keyof DegradedInput, z.ZodMiniType>);

/**
 * Decides an operator's `Degraded` condition. A retryable fault degrades after 2 minutes, any other
 * at once, and only a success ends it.
 *
 * @throws RangeError if `now` is no time, or `graceMs` is out of range.
 * @group Reporting status
 *
 * @example
 * ```ts
 * import { classifyError, planDegraded } from "cloud-provider-core";
 *
 * const fault = classifyError("dial tcp 192.0.2.1:5000: connect: connection refused");
 * const first = planDegraded({ fault, now: 0 });
 * const later = planDegraded({ fault, now: 120_000, state: first.state });
 * console.log(first.condition.status, later.condition.status, later.condition.reason);
 * ```
 * ```text
 * False True ConnectionRefused
 * ```
 */
export function planDegraded(input: DegradedInput): DegradedPlan {
  const { fault } = input;
  const { value: options, diagnostics: optionWarnings } = requireOptions(INPUT, input);
  const { now, graceMs } = options;
  const { stored: before, diagnostics: stateWarnings } = readState(STATE, options.state);

  const failingSince = Math.min(before?.failingSince ?? now, now);
  const isOverdue = before?.degraded === true || now - failingSince >= graceMs;
  const degraded = fault ? fault.kind !== "retryable" || isOverdue : false;
  const changedAt = before?.degraded === degraded ? before.changedAt : now;

  const state: z.output<typeof STATE> = {
    version: 1,
    degraded,
    changedAt,
    failingSince: fault ? failingSince : null,
  };
  const condition: DegradedCondition = {
    type: "Degraded",
    status: degraded ? "True" : "False",
    ...explain(fault, degraded),
    lastTransitionTime: formatKubeTime(changedAt),
  };
  const v1Condition = { ...condition, lastTransitionTime: new Date(condition.lastTransitionTime) };
  return { condition, v1Condition, state, diagnostics: [...optionWarnings, ...stateWarnings] };
}

function explain(fault: Classification | undefined, degraded: boolean) {
  if (!fault) return { reason: "AsExpected", message: "The last sync succeeded." };
  // The API refuses a dash in a condition's reason, so connection-refused becomes ConnectionRefused.
  const camelCase = fault.reason.replace(/(?:^|-)(.)/g, (_, first: string) => first.toUpperCase());
  return { reason: degraded ? camelCase : "Retrying", message: `${fault.reason}: ${fault.hint}` };
}
