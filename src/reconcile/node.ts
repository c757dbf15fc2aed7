import type { KubeObject } from "./kube-object.js";

/**
 * The parts of a Node that the planners read. `V1Node` fits.
 * @group Kubernetes objects
 */
export interface KubeNode extends KubeObject {
  /** What was asked of the Node. */
  readonly spec?:
    | {
        /** The machine behind the Node. It can be set only once. */
        readonly providerID?: string | undefined;
        /** What keeps Pods off it. */
        readonly taints?: readonly NodeTaint[] | undefined;
      }
    | undefined;
  /** What was last reported of it. */
  readonly status?:
    | {
        /** Its addresses, in order. */
        readonly addresses?: readonly Readonly<Record<"type" | "address", string>>[] | undefined;
        /** What kubelet says of its machine. */
        readonly nodeInfo?:
          | {
              /** The UUID in the machine's firmware. */
              readonly systemUUID?: string | undefined;
            }
          | undefined;
        /** Its conditions. Only `Ready` is read. */
        readonly conditions?:
          | readonly {
              /** Such as `Ready`. */
              readonly type: string;
              /** `True`, `False` or `Unknown`. */
              readonly status: string;
              /** When kubelet last reported it. */
              readonly lastHeartbeatTime?: Date | string | null | undefined;
            }[]
          | undefined;
      }
    | undefined;
}

/**
 * A taint on a Node.
 * @group Kubernetes objects
 */
export interface NodeTaint {
  /** Its key. */
  readonly key: string;
  /** Its value. */
  readonly value?: string | undefined;
  /** `NoSchedule`, `PreferNoSchedule` or `NoExecute`. */
  readonly effect: string;
  /** When it was added. */
  readonly timeAdded?: Date | string | null | undefined;
}

/**
 * A JSON merge patch (`application/merge-patch+json`) for a Node. It carries the `resourceVersion`
 * that was planned on, so it fails with a conflict if the Node has changed since.
 * @group Kubernetes objects
 */
export type NodePatch = Pick<KubeNode, "metadata" | "spec" | "status">;

export const UNINITIALIZED_TAINT = "node.cloudprovider.kubernetes.io/uninitialized";
export const SHUTDOWN_TAINT = {
  key: "node.cloudprovider.kubernetes.io/shutdown",
  effect: "NoSchedule",
};
/** The annotation in which kubelet states its `--node-ip`. */
export const PROVIDED_NODE_IP = "alpha.kubernetes.io/provided-node-ip";

/** The two labels that hold each fact about a Node's machine. */
export const INSTANCE_LABELS = {
  instanceType: {
    stable: "node.kubernetes.io/instance-type",
    beta: "beta.kubernetes.io/instance-type",
  },
  zone: { stable: "topology.kubernetes.io/zone", beta: "failure-domain.beta.kubernetes.io/zone" },
  region: {
    stable: "topology.kubernetes.io/region",
    beta: "failure-domain.beta.kubernetes.io/region",
  },
} as const;

export function hasTaint(node: KubeNode, key: string): boolean {
  return node.spec?.taints?.some((taint) => taint.key === key) ?? false;
}

export function omitTaint(node: KubeNode, key: string): NodeTaint[] {
  return node.spec?.taints?.filter((taint) => taint.key !== key) ?? [];
}

export function isUninitialized(node: KubeNode): boolean {
  return hasTaint(node, UNINITIALIZED_TAINT);
}

const findReadyCondition = (node: KubeNode) =>
  node.status?.conditions?.find(({ type }) => type === "Ready");

export function isReady(node: KubeNode): boolean {
  return findReadyCondition(node)?.status === "True";
}

/** Only a running kubelet writes `True` or `False`. The control plane writes `Unknown` once it stops. */
export function isSilent(node: KubeNode): boolean {
  return (findReadyCondition(node)?.status ?? "Unknown") === "Unknown";
}

/** When kubelet last reported whether the Node is Ready, in epoch milliseconds by its own clock. */
export function readHeartbeat(node: KubeNode): number | undefined {
  const time = new Date(findReadyCondition(node)?.lastHeartbeatTime ?? NaN).getTime();
  return Number.isNaN(time) ? undefined : time;
}

/** `changes` as a patch that applies only to this version of `node`. */
export function guardPatch(node: KubeNode, changes: NodePatch): NodePatch {
  const resourceVersion = node.metadata?.resourceVersion;
  if (!resourceVersion) return changes;
  return { ...changes, metadata: { ...changes.metadata, resourceVersion } };
}
