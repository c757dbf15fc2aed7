import type { Instance, Observation } from "../../observe/index.js";
import type { KubeNode, NodePatch } from "../node.js";

/** One Node, and what this round found out about its machine. */
export interface LifecycleEntry {
  /** The Node. */
  readonly node: KubeNode;
  /** Its machine. Of one that is present, only `shutdown` is read. */
  readonly observation: Observation<Partial<Instance>>;
  /**
   * Names the Nodes that one set of credentials sees, such as a project. They vouch for one
   * another and share a cap. By default it is the Node's provider and region.
   */
  readonly scope?: string | undefined;
}

/** Why a Node gets its action. A code never changes its meaning; new ones may come. */
export type NodePlanReason =
  | "node-ready"
  | "node-terminating"
  | "instance-running"
  | "instance-shut-down"
  | "instance-unknown"
  | "instance-absent"
  | "instance-deleted"
  | "ready-but-absent"
  | "node-unidentified"
  | "node-too-young"
  | "absence-too-short"
  | "absence-not-final"
  | "no-instance-present"
  | "cloud-recovering"
  | "cloud-contradicted"
  | "deletion-cap-reached";

/** What to do with one Node. */
export interface NodePlan {
  /** The Node's name. */
  readonly name: string;
  /** Its UID. Send it as the precondition of a delete, or a new Node of that name could be hit. */
  readonly uid: string;
  /** The version that was planned on. As a second precondition it spares a Node that just woke. */
  readonly resourceVersion: string;
  /** `keep` and `hold` both change nothing; `hold` means that something is in doubt or awaited. */
  readonly action: "keep" | "taint" | "untaint" | "delete" | "hold";
  /** Why, as a code. */
  readonly reason: NodePlanReason;
  /** Why, as a sentence for an event or a log. */
  readonly message: string;
  /** For `taint` and `untaint`, the patch that does it. */
  readonly patch?: NodePatch;
}

export type Verdict = Omit<NodePlan, "name" | "uid" | "resourceVersion">;
