/** Whether a component's Pod finds a Node to run on. */
import { groupBy } from "../../shared/group-by.js";
import { quoteText } from "../../shared/result.js";
import { type Component } from "../model/component.js";
import { readCount, readList, readText } from "../model/fields.js";
import { type ClusterNode } from "../model/nodes.js";
import {
  findUnmetLabel,
  fitsNode,
  listUntolerated,
  selectsNode,
  usesHostNetwork,
} from "../model/placement.js";
import { type Workload } from "../model/workloads.js";
import type { ClusterRule, Finding } from "./rule.js";

/** Why a Pod fits none of the Nodes. */
function explainMisfit(
  workload: Workload,
  nodes: readonly ClusterNode[],
): Pick<Finding, "message" | "hint"> {
  const selected = nodes.filter((node) => selectsNode(workload, node));
  const [taints] = selected
    .map((node) => listUntolerated(workload, node))
    .sort((a, b) => a.length - b.length);
  if (taints) {
    return {
      message:
        `The Pod does not tolerate the taint ${taints.map(quoteText).join(" and ")} ` +
        "of the Nodes that it may run on, so it is never scheduled.",
      hint: "Add a toleration with that key and operator: Exists.",
    };
  }
  const unmet = nodes.map((node) => findUnmetLabel(workload, node));
  const label = unmet.includes(undefined) ? undefined : unmet[0];
  if (label === undefined) {
    return {
      message: "No Node meets the Pod's required nodeAffinity, so it is never scheduled.",
      hint: "Change the affinity, or label the Nodes. A label that the cloud controller sets is not there before it has run.",
    };
  }
  const other = nodes
    .map(({ labels }) => readText(labels[label]))
    .find((value) => value !== undefined);
  const wanted = quoteText(readText(workload.pod.nodeSelector, label) ?? "");
  return {
    message:
      `The nodeSelector wants the label ${quoteText(label)} with the value ${wanted}, ` +
      `${other === undefined ? "which no Node has" : `but the Nodes have it with ${quoteText(other)}`}, so the Pod is never scheduled.`,
    hint: "Make the nodeSelector match the Nodes' labels. kubeadm leaves a role label's value empty, while k3s and RKE set it to true.",
  };
}

function listHostPorts(workload: Workload): number[] {
  const field = usesHostNetwork(workload) ? "containerPort" : "hostPort";
  const ports = readList(workload.pod.containers).flatMap((each) => readList(each, "ports"));
  return ports.flatMap((port) => readCount(port, field) || []);
}

export const SCHEDULING_RULES: readonly ClusterRule[] = [
  {
    name: "no-node-fits",
    code: "no-node-fits",
    severity: "error",
    explanation:
      "No Node has the labels that a component's Pod asks for, or each has a taint that the Pod does not tolerate.",
    needs: ["Workload", "Node"],
    *check(cluster) {
      // A chart has one DaemonSet for Linux and one for Windows, and only one of them need fit.
      const variants = groupBy(
        cluster.components,
        (each) => `${each.program.name} ${each.driver ?? ""} ${String(each.isNodePlugin)}`,
      );
      for (const group of variants.values()) {
        const isPlaced = ({ workload }: Component) =>
          workload.state === "running" ||
          Boolean(workload.pod.nodeName) ||
          cluster.nodes.some((node) => fitsNode(workload, node));
        if (group.some(isPlaced)) continue;
        const component = group.find(({ ref }) => !ref.name.includes("win")) ?? group[0];
        const { workload } = component;
        // Managed clusters and charts bring node plugins for kinds of Node that there may never be.
        const isSpare =
          !component.cloud || readText(workload.pod.nodeSelector, "kubernetes.io/os") === "windows";
        if (component.isNodePlugin && isSpare) continue;
        // What waits for the cloud controller is an effect, and no cause.
        const waits = (node: ClusterNode) => node.isUninitialized && selectsNode(workload, node);
        if (component.program.role === "csi-driver" && cluster.nodes.some(waits)) continue;
        yield {
          object: component.ref,
          stops: component,
          ...explainMisfit(workload, cluster.nodes),
        };
      }
    },
  },
  {
    name: "one-host-port-for-two",
    code: "settings-conflict",
    severity: "warning",
    explanation: "A node plugin and another component want the same port of a Node.",
    needs: ["Workload", "Node"],
    *check({ components, nodes }) {
      for (const { workload: plugin } of components.filter((each) => each.isNodePlugin)) {
        const own = listHostPorts(plugin);
        for (const { workload } of components.filter((each) => each.workload !== plugin)) {
          const port = listHostPorts(workload).find((each) => own.includes(each));
          if (!port || !nodes.some((node) => fitsNode(plugin, node) && fitsNode(workload, node)))
            continue;
          yield {
            object: workload.ref,
            related: [plugin.ref],
            message: `Two workloads want port ${port} of the host (hostNetwork or hostPort), so only one of them runs on a Node.`,
            hint: "Give one of them another health or metrics port, or take it off the host's network.",
          };
        }
      }
    },
  },
];
