/** Where a round's changes go: to the cluster or, in a dry run, to memory. */
import type { KubeNode, NodePatch, NodePlan, PlannerState } from "../reconcile/index.js";
import { formatKubeTime } from "../reconcile/kube-time.js";
import type { KubeApi, Request } from "./api.js";
import type { Term } from "./lease.js";
import type { Settings } from "./settings.js";

export interface Store {
  /** The planner's state, and the function that replaces it. That fails if someone else has replaced it meanwhile. */
  openState(): Promise<{ state: unknown; save(next: PlannerState): Promise<unknown> }>;
  /** The listed Nodes, with any changes that only this store knows of. */
  overlay(nodes: KubeNode[]): KubeNode[];
  /** Gives the Node as it is afterwards. */
  patchNode(
    node: KubeNode,
    resource: "nodes" | "nodes/status",
    patch: NodePatch,
  ): Promise<KubeNode>;
  deleteNode(plan: NodePlan): Promise<unknown>;
  recordEvent(plan: NodePlan): Promise<unknown>;
}

interface ConfigMap {
  readonly data?: Readonly<Record<string, string>>;
}

/** Damaged text goes to the planner as it is. The planner then warns, and starts its counts again. */
function parseState(text = "null"): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function createClusterStore(api: KubeApi, term: Term, { name, namespace }: Settings): Store {
  /** Every write passes through here. */
  async function write<T>(request: Request): Promise<T> {
    await term.confirm();
    return api.send<T>(request, term.signal);
  }

  return {
    async openState() {
      const place = { resource: "configmaps", namespace, name } as const;
      const stored = await api.find<ConfigMap>(place, term.signal);
      return {
        state: parseState(stored?.data?.state),
        save(next) {
          const object = stored ?? {
            apiVersion: "v1",
            kind: "ConfigMap",
            metadata: { name, namespace },
          };
          const body = { ...object, data: { ...stored?.data, state: JSON.stringify(next) } };
          return write({ ...place, verb: stored ? "update" : "create", body });
        },
      };
    },
    overlay: (nodes) => nodes,
    patchNode: (node, resource, body) =>
      write({ verb: "patch", resource, name: node.metadata?.name ?? "", body }),
    deleteNode({ name: nodeName, uid, resourceVersion }) {
      // The preconditions spare a new Node of the same name, and one that has just woken.
      const body = {
        apiVersion: "v1",
        kind: "DeleteOptions",
        preconditions: { uid, resourceVersion },
      };
      return write({ verb: "delete", resource: "nodes", name: nodeName, body });
    },
    recordEvent(plan) {
      const time = formatKubeTime(Date.now());
      const body = {
        apiVersion: "v1",
        kind: "Event",
        metadata: { generateName: `${plan.name}-` },
        involvedObject: { apiVersion: "v1", kind: "Node", name: plan.name, uid: plan.uid },
        source: { component: name },
        ...(plan.action === "delete"
          ? { type: "Normal", reason: "NodeDeleted" }
          : { type: "Warning", reason: "NodeHeld" }),
        message: `${plan.message} (${plan.reason})`,
        firstTimestamp: time,
        lastTimestamp: time,
        count: 1,
      };
      // Events about a Node, which has no namespace, belong in `default`.
      return write({ verb: "create", resource: "events", namespace: "default", body });
    },
  };
}

/** Keeps the state and the Nodes' annotations in memory, so that a dry run reaches the same deletions as a real one. */
export function createDryRunStore(): Store {
  let state: PlannerState | undefined;
  let annotations = new Map<string | undefined, Readonly<Record<string, string>>>();
  return {
    openState: () => Promise.resolve({ state, save: (next) => Promise.resolve((state = next)) }),
    overlay(nodes) {
      const uids = new Set(nodes.map(({ metadata }) => metadata?.uid));
      annotations = new Map([...annotations].filter(([uid]) => uids.has(uid)));
      return nodes.map((node) => {
        const { metadata } = node;
        return {
          ...node,
          metadata: {
            ...metadata,
            annotations: { ...metadata?.annotations, ...annotations.get(metadata?.uid) },
          },
        };
      });
    },
    patchNode(node, _, { metadata }) {
      if (metadata?.annotations) annotations.set(node.metadata?.uid, metadata.annotations);
      return Promise.resolve(node);
    },
    deleteNode: () => Promise.resolve(),
    recordEvent: () => Promise.resolve(),
  };
}
