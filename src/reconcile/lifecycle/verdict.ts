import { isTerminating } from "../kube-object.js";
import { isReady } from "../node.js";
import { judgeDeletion } from "./deletion.js";
import type { Absence } from "./memory.js";
import type { Rules } from "./policy.js";
import type { Scope } from "./scope.js";
import { taintShutDown, untaintReady } from "./shutdown.js";
import type { LifecycleEntry, Verdict } from "./types.js";

/** An entry, with what earlier rounds and the other entries add to it. */
export interface Evidence {
  readonly entry: LifecycleEntry;
  readonly absence: Absence | undefined;
  readonly scope: Scope;
}

const READY: Verdict = { action: "keep", reason: "node-ready", message: "The Node is Ready." };
const READY_BUT_ABSENT: Verdict = {
  action: "hold",
  reason: "ready-but-absent",
  message: "The cloud has no such instance, but the Node is Ready.",
};
const RUNNING: Verdict = {
  action: "keep",
  reason: "instance-running",
  message: "The Node is not Ready, but its instance exists and is not shut down.",
};
const TERMINATING: Verdict = {
  action: "keep",
  reason: "node-terminating",
  message: "The Node is already being deleted.",
};

export function judge({ entry, absence, scope }: Evidence, rules: Rules, now: number): Verdict {
  const { node, observation } = entry;
  const absentSince = absence?.since ?? undefined;
  if (isReady(node)) {
    return untaintReady(node) ?? (absentSince === undefined ? READY : READY_BUT_ABSENT);
  }
  if (observation.state === "present") {
    return observation.value.shutdown ? taintShutDown(node) : RUNNING;
  }
  if (isTerminating(node)) return TERMINATING;
  if (absence && absentSince !== undefined) {
    return judgeDeletion({ node, absence, absentForMs: now - absentSince, scope }, rules, now);
  }
  const why =
    "cause" in observation ? `${observation.cause.reason}. ${observation.cause.hint}` : "";
  const message = `The cloud did not say whether the instance exists: ${why}`;
  return { action: "hold", reason: "instance-unknown", message };
}
