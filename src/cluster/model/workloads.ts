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
  /** How many Pods it asks for: none if it is scaled to zero, or is a DaemonSet that fits no Node. */
  readonly replicas: number;
  readonly pods: readonly KubeItem[];
}

export function runsImage({ pod }: Workload, image: RegExp): boolean {
  return readList(pod.containers).some((container) =>
    image.test(readText(container, "image") ?? ""),
  );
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
    : Number(readCount(status.readyReplicas ?? status.numberReady ?? status.availableReplicas)) > 0;
  const hasStatus = isLive && Object.keys(status).some((name) => name !== "observedGeneration");
  const wanted =
    readCount(fields.spec, "replicas") ??
    (hasStatus ? readCount(status.desiredNumberScheduled) : 1);
  return {
    ref,
    isLive,
    pod: readMap(template.spec),
    annotations: readMap(template.metadata, "annotations"),
    state: isReady ? "running" : hasStatus ? "down" : "unknown",
    replicas: wanted ?? 1,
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

/** A Job's Pod, such as a chart's hook, may use a driver's image, and is meant to end. */
function isLasting({ fields }: KubeItem): boolean {
  const [owner] = readList(fields.metadata, "ownerReferences");
  return readText(owner, "kind") !== "Job" && readText(fields.status, "phase") !== "Succeeded";
}

export const WORKLOAD_KINDS = ["Deployment", "DaemonSet", "StatefulSet"];

/**
 * The namespaces that hold the control plane of another cluster, as with Gardener or HyperShift:
 * its kube-apiserver is a Deployment or a StatefulSet, with a Pod on a Node of the input.
 */
function listGuestNamespaces(inventory: Inventory, workloads: readonly Workload[]) {
  const isOnNode = ({ fields }: KubeItem) =>
    inventory.get({ kind: "Node", name: readText(fields.spec, "nodeName") ?? "" });
  const servers = workloads.filter(
    ({ ref, pods }) =>
      ref.name === "kube-apiserver" &&
      ref.kind !== "Pod" &&
      ref.namespace !== "kube-system" &&
      pods.some(isOnNode),
  );
  return new Set(servers.map(({ ref }) => ref.namespace));
}

/** Pods whose own workload is not in the input stand in for it, the first for them all. */
export function listWorkloads(inventory: Inventory): Workload[] {
  const pods = groupBy(inventory.list("Pod").filter(isLasting), findOwner);
  const workloads = inventory.list(...WORKLOAD_KINDS).map((item) => {
    const key = `${item.ref.namespace ?? ""}/${item.ref.name}`;
    const own = pods.get(key) ?? [];
    pods.delete(key);
    return readWorkload(item, own);
  });
  const guests = listGuestNamespaces(inventory, workloads);
  const alone = Array.from(pods.values(), (group) => readWorkload(group[0], group));
  return [...workloads, ...alone].filter(({ ref }) => !guests.has(ref.namespace));
}
