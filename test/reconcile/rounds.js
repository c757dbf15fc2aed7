import { expect } from "vitest";
import { planNodeLifecycle } from "../../src/reconcile/index.js";
import { deepFreeze } from "../support/values.js";
import { applyMergePatch, MINUTE, nodeNamed, PRESENT, START } from "./nodes.js";

/** The Node's machine was once seen, unless `group` is null. */
export function entry(name, observation, { scope, ...options } = {}) {
  return { node: nodeNamed(name, { group: "first", ...options }), observation, scope };
}

export function entries(count, prefix, observation, options) {
  return Array.from({ length: count }, (_, index) =>
    entry(`${prefix}-${index}`, observation, options),
  );
}

export const WITNESS = entry("witness", PRESENT, { ready: "True" });

export const verdictOf = ({ action, reason }) => `${action} ${reason}`;

/** A controller's loop: each round gets the last one's state, by way of JSON, and the annotations that it planned. */
export class Rounds {
  annotations = new Map();

  constructor(policy = {}, state = undefined) {
    Object.assign(this, { policy, state });
  }

  plansAt(ms, list, startedMs = undefined) {
    const times = { now: START + ms, roundStartedAt: startedMs && START + startedMs };
    const options = deepFreeze({ ...this.policy, ...times, state: this.state });
    const annotated = list.map((each) => {
      const annotations = this.annotations.get(each.node.metadata?.uid);
      return annotations
        ? { ...each, node: applyMergePatch(each.node, { metadata: { annotations } }) }
        : each;
    });
    const { plans, state, diagnostics } = planNodeLifecycle(deepFreeze(annotated), options);
    for (const { uid, patch } of plans) {
      if (patch?.metadata?.annotations) this.annotations.set(uid, patch.metadata.annotations);
    }
    this.diagnostics = diagnostics;
    for (const { message } of plans) expect(message).toMatch(/^[A-Z].{15}/);
    this.state = JSON.parse(JSON.stringify(state));
    return plans;
  }

  /** The verdict on the first of `list`. */
  at(ms, ...list) {
    return verdictOf(this.plansAt(ms, list)[0]);
  }

  /** The minute at which the first of `list` goes, with a round each minute, or else the last verdict on it. */
  runUntilDeleted(list, from = 0, to = from + 180) {
    let verdict;
    for (let minute = from; minute <= to; minute++) {
      verdict = this.at(minute * MINUTE, ...(typeof list === "function" ? list(minute) : list));
      if (verdict.startsWith("delete")) return minute;
    }
    return verdict;
  }

  /** The names of the Nodes to delete. */
  deletesAt(ms, list) {
    return this.plansAt(ms, list).flatMap(({ action, name }) => (action === "delete" ? name : []));
  }
}

/** For the rules that do not depend on how long the wait is. */
export class QuickRounds extends Rounds {
  constructor(policy = {}, state = undefined) {
    super({ absentForMs: 2 * MINUTE, ...policy }, state);
  }
}
