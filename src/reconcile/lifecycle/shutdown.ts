import { hasTaint, type KubeNode, SHUTDOWN_TAINT, omitTaint } from "../node.js";
import type { NodeDecision } from "./types.js";

/** Removes the shutdown taint, if the Node has it. As upstream, only a Ready Node loses it. */
export function untaintReady(node: KubeNode): NodeDecision | undefined {
  if (!hasTaint(node, SHUTDOWN_TAINT.key)) return undefined;
  return {
    action: "untaint",
    reason: "node-ready",
    message: "The Node is Ready again.",
    patch: { spec: { taints: omitTaint(node, SHUTDOWN_TAINT.key) } },
  };
}

/** Adds the shutdown taint, unless the Node has it. */
export function taintShutDown(node: KubeNode): NodeDecision {
  const reason = "instance-shut-down";
  const message = "The Node is not Ready, and its instance is shut down.";
  if (hasTaint(node, SHUTDOWN_TAINT.key)) return { action: "keep", reason, message };
  const taints = [...(node.spec?.taints ?? []), { ...SHUTDOWN_TAINT }];
  return { action: "taint", reason, message, patch: { spec: { taints } } };
}
