import type { Instance, Observation } from "../../observe/index.js";
import type { KubeNode, NodePatch } from "../node.js";
import type { NodePlanReason } from "./reasons.js";

/**
 * One Node, and what this round found out about its machine.
 * @group Deleting Nodes
 */
export interface LifecycleEntry {
  /** The Node. */
  readonly node: KubeNode;
  /** Its machine. Of one that is present, only its ID, its names, `shutdown`, `deleting` and `hasNamesake` are read. */
  readonly observation: Observation<Partial<Instance>>;
  /**
   * Names the Nodes that one set of credentials sees, such as a project. The cloud is believed
   * about one of them only while it shows others, and they share a cap on deletions. By default it
   * is the Node's provider and region, with its Azure subscription or GCE project.
   */
  readonly scope?: string | undefined;
}

/**
 * What to do with one Node.
 * @group Deleting Nodes
 */
export interface NodePlan {
  /** The Node's name. */
  readonly name: string;
  /** Its UID. Send it as the precondition of a delete, or a new Node of that name could be hit. */
  readonly uid: string;
  /** The version that was planned on. Send it too, and a Node that has just become Ready stays. */
  readonly resourceVersion: string;
  /** `keep` and `hold` both leave the Node in place; `hold` means that something is in doubt or awaited. */
  readonly action: "keep" | "taint" | "untaint" | "delete" | "hold";
  /** Why, as a code. */
  readonly reason: NodePlanReason;
  /** Why, as a sentence for an event or a log. */
  readonly message: string;
  /**
   * Send it whatever the action is. Besides a taint, it holds the annotation that records that the
   * machine was seen, without which a Node goes only on a final absence.
   */
  readonly patch?: NodePatch;
  /**
   * For a hold that time alone can end, how many milliseconds after `now` to start the next round.
   * A long wait comes in steps shorter than `maxRoundGapMs`, so that it does not restart the count.
   */
  readonly requeueAfterMs?: number;
}

/** A plan, before it is told which Node it is for. */
export type NodeDecision = Omit<NodePlan, "name" | "uid" | "resourceVersion">;

export function hold(reason: NodePlanReason, message: string): NodeDecision {
  return { action: "hold", reason, message };
}
