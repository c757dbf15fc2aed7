/** The things that run Pods, each with the Pods of it that the input holds. */
import { groupBy } from "../../shared/group-by.js";
import type { ObjectName } from "../types.js";
import { type Fields, readCount, readList, readMap, readText } from "./fields.js";
import type { Inventory, KubeItem } from "./inventory.js";

export interface Workload {
  readonly ref: ObjectName;
  readonly isLive: boolean;
  /** The Pod's `spec`. */
  readonly pod: Fields;
  /** The Pod's annotations. */
  readonly annotations: Fields;
  /** `running` if some Pod is ready, `down` if none is, and `unknown` for a manifest. */
  readonly state: "running" | "down" | "unknown";
  /** It asks for no Pod: it is scaled to zero, or is a DaemonSet that fits no Node. */
  readonly isIdle: boolean;
  readonly pods: readonly KubeItem[];
}

export function isPodReady({ fields }: KubeItem): boolean {
  const containers = readList(fields.status, "containerStatuses");
  const isRunning = readText(fields.status, "phase") === "Running";
  return isRunning && containers.every((each) => readText(each, "ready") === "true");
}

function readWorkload({ ref, isLive, fields }: KubeItem, pods: readonly KubeItem[]): Workload {
  const isPod = ref.kind === "Pod";
  const template = isPod ? fields : readMap(fields.spec, "template");
  const status = readMap(fields.status);
  const isReady = isPod
    ? pods.some(isPodReady)
    : Number(readCount(status.readyReplicas ?? status.numberReady)) > 0;
  const hasStatus = isLive && Object.keys(status).length > 0;
  const wanted =
    readCount(fields.spec, "replicas") ??
    (hasStatus ? readCount(status.desiredNumberScheduled) : 1);
  return {
    ref,
    isLive,
    pod: readMap(template.spec),
    annotations: readMap(template.metadata, "annotations"),
    state: isReady ? "running" : hasStatus ? "down" : "unknown",
    isIdle: wanted === 0,
    pods,
  };
}

/** `NAMESPACE/NAME` of the workload that made a Pod. A ReplicaSet has a hash after its Deployment's name. */
function findOwner({ ref, fields }: KubeItem): string {
  const [owner] = readList(fields.metadata, "ownerReferences");
  const kind = readText(owner, "kind") ?? "Node";
  const name = kind === "Node" ? ref.name : (readText(owner, "name") ?? ref.name);
  return `${ref.namespace ?? ""}/${kind === "ReplicaSet" ? name.replace(/-[a-z\d]+$/, "") : name}`;
}

export const WORKLOAD_KINDS = ["Deployment", "DaemonSet", "StatefulSet"];

/** Pods whose own workload is not in the input stand in for it, the first for them all. */
export function listWorkloads(inventory: Inventory): Workload[] {
  const pods = groupBy(inventory.list("Pod"), findOwner);
  const workloads = inventory.list(...WORKLOAD_KINDS).map((item) => {
    const key = `${item.ref.namespace ?? ""}/${item.ref.name}`;
    const own = pods.get(key) ?? [];
    pods.delete(key);
    return readWorkload(item, own);
  });
  return [...workloads, ...Array.from(pods.values(), (group) => readWorkload(group[0], group))];
}
