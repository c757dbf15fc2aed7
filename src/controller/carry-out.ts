/** Sends one Node's changes, and says what was done. */
import type { Instance } from "../observe/index.js";
import {
  type KubeNode,
  type LifecycleEntry,
  type NodePlan,
  planNodeUpdate,
} from "../reconcile/index.js";
import { isUninitialized } from "../reconcile/node.js";
import type { Reporter } from "./reporter.js";
import type { Settings } from "./settings.js";
import type { Store } from "./store.js";
import type { ControllerEvent } from "./types.js";

export interface Tools {
  readonly store: Store;
  readonly reporter: Reporter;
  readonly settings: Settings;
}

type Change = Omit<Extract<ControllerEvent, { type: "node" }>, "type">;

export async function carryOut(
  { node, observation }: LifecycleEntry,
  plan: NodePlan,
  tools: Tools,
): Promise<void> {
  const { name, uid, action, reason, patch } = plan;
  const { store, reporter } = tools;
  const patched = patch ? await store.patchNode(node, "nodes", patch) : node;
  if (action === "delete") await store.deleteNode(plan);

  if (action !== "keep" && (action !== "hold" || reporter.isNews(`${uid} ${reason}`))) {
    announce({ name, action, reason, message: `${action} (${reason}). ${plan.message}` }, tools);
    if (action === "delete" || action === "hold") await store.recordEvent(plan);
  }
  // The planner holds a Node whose machine is present only if the observation is malformed, or not this Node's.
  if (action === "hold" || observation.state !== "present") return;
  reporter.warn(observation.diagnostics ?? [], name);
  // An entry that is written for the lifecycle planner alone may lack these.
  const {
    providerId = node.spec?.providerID ?? "",
    shutdown = false,
    addresses = [],
  } = observation.value;
  await updateNode(patched, { ...observation.value, providerId, shutdown, addresses }, tools);
}

/** Addresses go first, so that no Pod starts without them. The second patch is planned anew, for it needs the new version. */
async function updateNode(listed: KubeNode, instance: Instance, tools: Tools): Promise<void> {
  const { store, reporter, settings } = tools;
  const name = listed.metadata?.name ?? "";
  let plan = planNodeUpdate(listed, instance, settings.update);
  reporter.warn(plan.diagnostics, name);
  if (!plan.ok || !(plan.value.statusPatch ?? plan.value.patch)) return;

  let node = listed;
  if (plan.value.statusPatch) {
    node = await store.patchNode(node, "nodes/status", plan.value.statusPatch);
    plan = planNodeUpdate(node, instance, settings.update);
  }
  if (plan.ok && plan.value.patch) await store.patchNode(node, "nodes", plan.value.patch);
  const change = isUninitialized(listed)
    ? ({ action: "initialize", message: `initialize, as ${instance.providerId}.` } as const)
    : ({ action: "update", message: "update its addresses or labels." } as const);
  announce({ name, ...change }, tools);
}

function announce(change: Change, { reporter, settings }: Tools): void {
  const { name, action, reason, message } = change;
  // A dry run plans the same change in every round.
  if (settings.dryRun && !reporter.isNews(JSON.stringify([name, action, reason]))) return;
  reporter.emit({
    type: "node",
    ...change,
    message: `${name}: ${settings.dryRun ? "would " : ""}${message}`,
  });
}
