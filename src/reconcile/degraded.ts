import type { Classification } from "../errors/index.js";
import { requireAmount, requireTime } from "./arguments.js";
import { kubeTime } from "./kube-time.js";
import { hasShape, isFlag, isTime, isTimeOrNull, type PlannerState, type Shape } from "./state.js";

/** How an operator's last sync went. */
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

/** A Kubernetes condition, as the API's JSON has it. */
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

/** The outcome of one round. */
export interface DegradedPlan {
  /** The condition to report. */
  readonly condition: DegradedCondition;
  /** To be handed to the next round. */
  readonly state: PlannerState;
}

/** The stored format. Users keep it across releases, so a change needs a version and a migration. */
interface DegradedState {
  readonly version: 1;
  readonly degraded: boolean;
  readonly changedAt: number;
  readonly failingSince: number | null;
}

const STATE: Shape<DegradedState> = {
  version: (version) => version === 1,
  degraded: isFlag,
  changedAt: isTime,
  failingSince: isTimeOrNull,
};

/**
 * Decides an operator's `Degraded` condition. A retryable fault degrades after 2 minutes, any other
 * at once, and only a success ends it.
 *
 * @throws RangeError if `now` is no time, or `graceMs` is out of range.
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
  const { fault, now, graceMs = 120_000 } = input;
  requireTime(now);
  requireAmount("graceMs", graceMs);
  const before = hasShape(input.state, STATE) ? input.state : undefined;

  const failingSince = Math.min(before?.failingSince ?? now, now);
  const isOverdue = before?.degraded === true || now - failingSince >= graceMs;
  const degraded = fault ? fault.kind !== "retryable" || isOverdue : false;
  const changedAt = before?.degraded === degraded ? before.changedAt : now;

  const state: DegradedState = {
    version: 1,
    degraded,
    changedAt,
    failingSince: fault ? failingSince : null,
  };
  const condition: DegradedCondition = {
    type: "Degraded",
    status: degraded ? "True" : "False",
    ...explain(fault, degraded),
    lastTransitionTime: kubeTime(changedAt),
  };
  return { condition, state };
}

function explain(fault: Classification | undefined, degraded: boolean) {
  if (!fault) return { reason: "AsExpected", message: "The last sync succeeded." };
  // The API refuses a dash in a condition's reason.
  const camelCase = fault.reason.replace(/(?:^|-)(.)/g, (_, first: string) => first.toUpperCase());
  return { reason: degraded ? camelCase : "Retrying", message: `${fault.reason}: ${fault.hint}` };
}
