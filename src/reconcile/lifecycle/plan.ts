import type { Diagnostic } from "../../shared/result.js";
import type { PlannerState } from "../state.js";
import { decide } from "./decide.js";
import { gatherFacts, type NodeFacts } from "./facts.js";
import { recall } from "./memory.js";
import { type LifecycleOptions, readRound, type Round } from "./options.js";
import { checkPairing } from "./pairing.js";
import { followRenamedScopes } from "./renamed-scopes.js";
import { nameScopes } from "./scope-name.js";
import { readLifecycleState, writeLifecycleState } from "./stored.js";
import type { LifecycleEntry, NodePlan } from "./types.js";
import { warnOfSingleNode, warnOfTiming } from "./warnings.js";

/**
 * The outcome of one round.
 * @group Deleting Nodes
 */
export interface LifecyclePlan {
  /** One plan for each entry, in the same order. */
  readonly plans: NodePlan[];
  /** To be handed to the next round. */
  readonly state: PlannerState;
  /** Warnings about the call itself, such as a `state` that was ignored. Log them. */
  readonly diagnostics: readonly Diagnostic[];
}

/**
 * Decides, for every Node of a cluster, whether to keep, taint, untaint, delete or hold it. Pass
 * all of them, Ready ones too: they are the evidence that the cloud can be believed.
 *
 * A Node that is not Ready goes 2 minutes after the cloud records that its machine was deleted. On a
 * mere "not found" it goes only if its machine was once seen, the cloud can be believed, and its kubelet
 * has been silent for an hour. Send each plan's `patch`: it records the sighting. See {@link LifecyclePolicy}.
 *
 * @group Deleting Nodes
 * @throws RangeError if an option is out of range, or `roundStartedAt` is after `now`.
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
  const { round, diagnostics: optionWarnings } = readRound(options);
  const { stored, diagnostics: stateWarnings } = readLifecycleState(round.state);
  const checked = checkPairing(entries);
  const names = nameScopes(checked);
  const memory = followRenamedScopes(recall(stored, round), checked, names);

  const { facts, scopes } = gatherFacts(checked, names, memory, round);
  const plans = planInTurn(facts, round);

  const state = writeLifecycleState({
    at: round.now,
    absences: facts.flatMap(({ absence }, index) => {
      if (!absence) return [];
      return plans[index]?.action === "delete" ? { ...absence, deleteTriedAt: round.now } : absence;
    }),
    deletions: scopes.flatMap(({ cap }) => cap.deletions),
    blindScopes: scopes.filter(({ all }) => all.isBlind).map(({ name }) => name),
    blindGroups: scopes.flatMap(({ groups }) =>
      [...groups].flatMap(([token, { isBlind }]) => (isBlind ? token : [])),
    ),
  });
  const diagnostics = [
    ...optionWarnings,
    ...stateWarnings,
    ...warnOfTiming(memory, round),
    ...warnOfSingleNode(checked, memory, round),
  ];
  return { plans, state, diagnostics };
}

/**
 * The plans, in the order of `facts`. Nodes whose delete has already failed are decided last, and
 * the latest to fail last of all, so that every Node gets its turn at the cap.
 */
function planInTurn(facts: readonly NodeFacts[], round: Round): NodePlan[] {
  const plans = new Array<NodePlan>(facts.length);
  const plan = (each: NodeFacts, index: number) => {
    const { name = "", uid = "", resourceVersion = "" } = each.node.metadata ?? {};
    plans[index] = { name, uid, resourceVersion, ...decide(each, round) };
  };
  const retries: { each: NodeFacts; index: number; triedAt: number }[] = [];
  facts.forEach((each, index) => {
    const triedAt = each.absence?.deleteTriedAt ?? undefined;
    if (triedAt === undefined) plan(each, index);
    else retries.push({ each, index, triedAt });
  });
  for (const { each, index } of retries.sort((a, b) => a.triedAt - b.triedAt)) plan(each, index);
  return plans;
}
