import { requireTime } from "../arguments.js";
import type { PlannerState } from "../state.js";
import { type LifecycleState, recall, trackAbsence } from "./memory.js";
import { type LifecyclePolicy, rulesOf } from "./policy.js";
import { scopeNamer } from "./scope-name.js";
import { Scope } from "./scope.js";
import type { LifecycleEntry, NodePlan } from "./types.js";
import { type Evidence, judge } from "./verdict.js";

/** The time, the memory and the policy of one round. */
export interface LifecycleOptions extends LifecyclePolicy {
  /** The time in epoch milliseconds. */
  readonly now: number;
  /** The `state` of the last round. Without it, every count starts again. */
  readonly state?: unknown;
}

/** The outcome of one round. */
export interface LifecyclePlan {
  /** One plan for each entry, in the same order. */
  readonly plans: NodePlan[];
  /** To be handed to the next round. */
  readonly state: PlannerState;
}

/**
 * Decides, for every Node of a cluster, whether to keep, taint, untaint, delete or hold it. Pass
 * all of them, Ready ones too: they are the evidence that the cloud can be believed.
 *
 * A Node is deleted only if it is not Ready and not new, its instance has been absent for a while,
 * the cloud is credible in its scope, and the scope's cap has room. See {@link LifecyclePolicy}.
 *
 * @throws RangeError if `now` is no time, or a number of the policy is out of range.
 *
 * @example
 * ```ts
 * import { type LifecycleEntry, planNodeLifecycle } from "cloud-provider-core/reconcile";
 *
 * // With another project's credentials, every server is "not found".
 * const entries = ["a", "b"].map((name): LifecycleEntry => ({
 *   node: { metadata: { name, uid: name, creationTimestamp: "2026-01-01T00:00:00Z" } },
 *   observation: { state: "absent" },
 * }));
 * const now = Date.parse("2026-06-01T00:00:00Z");
 * const { state } = planNodeLifecycle(entries, { now });
 * const { plans } = planNodeLifecycle(entries, { now: now + 300_000, state });
 * for (const plan of plans) console.log(plan.name, plan.action, plan.reason);
 * ```
 * ```text
 * a hold no-instance-present
 * b hold no-instance-present
 * ```
 */
export function planNodeLifecycle(
  entries: readonly LifecycleEntry[],
  options: LifecycleOptions,
): LifecyclePlan {
  const { now } = options;
  requireTime(now);
  const rules = rulesOf(options);
  const memory = recall(options.state, now, rules);

  const scopes = new Map<string, Scope>();
  const scopeNamed = (name: string) => {
    const scope = scopes.get(name) ?? new Scope(name, memory.blindScopes.has(name), rules, now);
    scopes.set(name, scope);
    return scope;
  };
  for (const deletion of memory.deletions) scopeNamed(deletion.scope).addDeletion(deletion);

  const scopeNameOf = scopeNamer(entries);
  const evidence = entries.map((entry): Evidence => {
    const absence = trackAbsence(entry, memory.absences, now);
    const scope = scopeNamed(scopeNameOf(entry));
    scope.addNode(entry, absence);
    return { entry, absence, scope };
  });

  const plans = evidence.map((each): NodePlan => {
    const { name = "", uid = "", resourceVersion = "" } = each.entry.node.metadata ?? {};
    return { name, uid, resourceVersion, ...judge(each, rules, now) };
  });

  const state: LifecycleState = {
    version: 1,
    at: now,
    absences: evidence.flatMap(({ absence }) => absence ?? []),
    deletions: [...scopes.values()].flatMap((scope) => scope.deletions),
    blindScopes: [...scopes.values()].filter(({ isBlind }) => isBlind).map(({ name }) => name),
  };
  return { plans, state };
}
