import type { Diagnostic } from "../../shared/result.js";
import { type PlannerState, readState } from "../state.js";
import { decide, type NodeFacts } from "./decide.js";
import { withHeartbeat } from "./life.js";
import { type Memory, recall, trackAbsence, unlistedLives } from "./memory.js";
import { type LifecycleOptions, readRound, type Round } from "./options.js";
import { followRenamedScopes } from "./renamed-scopes.js";
import { scopeNames } from "./scope-name.js";
import { Scope } from "./scope.js";
import { LIFECYCLE_STATE, type LifecycleState } from "./stored.js";
import type { LifecycleEntry, NodePlan } from "./types.js";
import { singleNodeWarnings, timingWarnings } from "./warnings.js";

/** The outcome of one round. */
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
 * A Node is deleted only if it is not Ready and not new, its instance has been absent for a while,
 * the cloud can be believed, the Node sent no heartbeats during the absence, and the cap on
 * deletions has room. See {@link LifecyclePolicy}.
 *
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
  const { stored, diagnostics: stateWarnings } = readState(LIFECYCLE_STATE, round.state);
  const names = scopeNames(entries);
  const memory = followRenamedScopes(recall(stored, round), entries, names);

  const { facts, scopes } = gatherFacts(entries, names, memory, round);
  const plans = planInTurn(facts, round);

  const absences = facts.flatMap(({ absence }, index) => {
    if (!absence) return [];
    return plans[index]?.action === "delete" ? { ...absence, deleteTriedAt: round.now } : absence;
  });
  const state: LifecycleState = {
    version: 1,
    at: round.now,
    absences: [...absences, ...unlistedLives(entries, memory, round.now)],
    deletions: scopes.flatMap(({ cap }) => cap.deletions),
    blindScopes: scopes.filter(({ isBlind }) => isBlind).map(({ name }) => name),
  };
  const diagnostics = [
    ...optionWarnings,
    ...stateWarnings,
    ...timingWarnings(stored?.at, memory, round),
    ...singleNodeWarnings(entries, memory, round),
  ];
  return { plans, state, diagnostics };
}

/** Counts every Node into its scope. No Node can be judged until all have been counted. */
function gatherFacts(
  entries: readonly LifecycleEntry[],
  names: readonly string[],
  memory: Memory,
  round: Round,
): { facts: NodeFacts[]; scopes: Scope[] } {
  const scopes = new Map<string, Scope>();
  const scopeNamed = (name: string) => {
    const scope = scopes.get(name) ?? new Scope(name, round);
    scopes.set(name, scope);
    return scope;
  };
  for (const deletion of memory.deletions) scopeNamed(deletion.scope).cap.addDeletion(deletion);
  for (const name of memory.blindScopes) scopeNamed(name).wasBlind = true;

  const counted = entries.map((entry, index): NodeFacts => {
    const absence = trackAbsence(entry, memory, round.now);
    const scope = scopeNamed(names[index] ?? "");
    scope.addNode(entry, absence);
    return { entry, absence, scope };
  });
  const facts = counted.map((each) => {
    const { entry, absence, scope } = each;
    if (!absence) return each;
    const evidence = {
      isCloudCredible: scope.showsInstances && !scope.wasBlind,
      followsPause: memory.interruption !== undefined,
      lastRoundAt: memory.lastRoundAt,
    };
    return { entry, scope, absence: withHeartbeat(absence, entry.node, evidence, round) };
  });
  return { facts, scopes: [...scopes.values()] };
}

/**
 * The plans, in the order of `facts`. Nodes whose delete has already failed are decided last, and
 * the latest to fail last of all, so that every Node gets its turn at the cap.
 */
function planInTurn(facts: readonly NodeFacts[], round: Round): NodePlan[] {
  const plans = new Array<NodePlan>(facts.length);
  const plan = (each: NodeFacts, index: number) => {
    const { name = "", uid = "", resourceVersion = "" } = each.entry.node.metadata ?? {};
    plans[index] = { name, uid, resourceVersion, ...decide(each, round) };
  };
  const retries: { each: NodeFacts; index: number; triedAt: number }[] = [];
  facts.forEach((each, index) => {
    const triedAt = each.absence?.deleteTriedAt;
    if (triedAt === undefined) plan(each, index);
    else retries.push({ each, index, triedAt });
  });
  for (const { each, index } of retries.sort((a, b) => a.triedAt - b.triedAt)) plan(each, index);
  return plans;
}
