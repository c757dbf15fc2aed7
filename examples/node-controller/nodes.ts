import {
  type CoreV1Api,
  PatchStrategy,
  setHeaderOptions,
  type V1Node,
} from "@kubernetes/client-node";
import {
  classifyError,
  type Instance,
  type NodePlan,
  planNodeLifecycle,
  planNodeUpdate,
  type PlannerState,
} from "cloud-provider-core";
import type { OpenStackClient } from "cloud-provider-core/client";
import { onlyIf } from "./objects.js";

const CLOUD_DEADLINE_MS = 5 * 60_000;
const AS_MERGE_PATCH = setHeaderOptions("Content-Type", PatchStrategy.MergePatch);

/** Initialises new Nodes, keeps their addresses, taints stopped ones and deletes dead ones. */
export class NodeController {
  private state: PlannerState | undefined;

  constructor(
    private readonly kube: CoreV1Api,
    private readonly cloud: OpenStackClient,
    private readonly log: (line: string) => void,
  ) {}

  /** One round over every Node. Whatever fails is planned again in the next. */
  async reconcile(now: number): Promise<void> {
    const { items: nodes } = await this.kube.listNode();
    const signal = AbortSignal.timeout(CLOUD_DEADLINE_MS);
    const observations = await this.cloud.observeInstances(nodes, { signal });
    const entries = [];
    for (const [index, listed] of nodes.entries()) {
      const observation = observations[index];
      if (!observation) continue;
      const isPresent = observation.state === "present";
      const node = isPresent ? await this.update(listed, observation.value) : listed;
      entries.push({ node, observation });
    }
    const { plans, state } = planNodeLifecycle(entries, { now, state: this.state });
    this.state = state;
    for (const plan of plans) await this.carryOut(plan);
  }

  /** Returns the Node as it is now. Addresses go first, so that no Pod starts without them. */
  private async update(listed: V1Node, instance: Instance): Promise<V1Node> {
    const name = listed.metadata?.name ?? "";
    let node = listed;
    let plan = planNodeUpdate(node, instance);
    for (const { message } of plan.diagnostics) this.log(`${name}: ${message}`);
    try {
      if (plan.ok && plan.value.statusPatch) {
        const body = plan.value.statusPatch;
        node = await this.kube.patchNodeStatus({ name, body }, AS_MERGE_PATCH);
        // The next patch must carry the new resourceVersion.
        plan = planNodeUpdate(node, instance);
      }
      if (plan.ok && plan.value.patch) {
        node = await this.kube.patchNode({ name, body: plan.value.patch }, AS_MERGE_PATCH);
      }
    } catch (error) {
      this.complain(name, error);
    }
    return node;
  }

  private async carryOut(plan: NodePlan): Promise<void> {
    const { name, uid, resourceVersion, action, patch } = plan;
    if (action !== "keep") this.log(`${name}: ${action} (${plan.reason}). ${plan.message}`);
    try {
      if (patch) await this.kube.patchNode({ name, body: patch }, AS_MERGE_PATCH);
      // The preconditions spare a new Node of the same name, and one that has just woken.
      const body = onlyIf({ uid, resourceVersion });
      if (action === "delete") await this.kube.deleteNode({ name, body });
    } catch (error) {
      this.complain(name, error);
    }
  }

  private complain(name: string, error: unknown): void {
    const { reason, hint } = classifyError(error);
    this.log(`${name}: Kubernetes refused (${reason}). ${hint}`);
  }
}
