/** What a person sees of a fault. Each is reported after the causes, and only where none explains it. */
import { PROVIDED_NODE_IP, UNINITIALIZED_TAINT } from "../../reconcile/node.js";
import { escapeControls, quoteText } from "../../shared/result.js";
import type { Component } from "../model/component.js";
import { readField, readList, readText, readTime } from "../model/fields.js";
import { type ClusterNode, findCondition } from "../model/nodes.js";
import { fitsNode, listUntolerated, selectsNode } from "../model/placement.js";
import { hasDriver, listInitialisers, listServed, makesRoutes } from "../model/queries.js";
import type { ClusterRule, Explained } from "./rule.js";
import { findSubject } from "./subjects.js";

const MEND_FIRST = "This follows from what is reported above. Mend that first.";

/** The reasons that kubelet gives for a container that does not run, and what to do about each. */
const WAITING_HINTS = new Map([
  ["OOMKilled", "Raise its memory limit."],
  ["ImagePullBackOff", "Check the image's name and tag, and that the Node can reach its registry."],
  ["ErrImagePull", "Check the image's name and tag, and that the Node can reach its registry."],
  [
    "CreateContainerConfigError",
    "Check the Secrets and ConfigMaps that its variables refer to, and its securityContext.",
  ],
  ["CrashLoopBackOff", "Pass its log too: kubectl logs --previous POD."],
]);

function findWaitingReason({ workload }: Component): string | undefined {
  const reasons = workload.pods
    .flatMap(({ fields }) => readList(fields.status, "containerStatuses"))
    .flatMap((status) => [
      readField(status, "state", "waiting"),
      readField(status, "lastState", "terminated"),
    ])
    .map((state) => readText(state, "reason"));
  return [...WAITING_HINTS.keys()].find((known) => reasons.includes(known));
}

/** What to do about a component that is down. If its log reports failures, that is to read the last one. */
function adviseOnDown(cluster: Explained, { ref }: Component, reason = "") {
  const last = cluster.messages.findLast(
    (each) =>
      each.classification &&
      each.line !== undefined &&
      findSubject(cluster, each, "program").object === ref,
  );
  if (last?.line !== undefined && ["", "CrashLoopBackOff"].includes(reason)) {
    const hint = "Read this line of its log, which is the last to report a failure.";
    return { source: last.origin.name, line: last.line, hint };
  }
  const pass = cluster.hasError ? "If nothing above explains it, pass" : "Pass";
  return { hint: WAITING_HINTS.get(reason) ?? `${pass} its Pods, its Events and its log too.` };
}

/** A controller takes a few seconds to initialise a Node. */
const GRACE_MS = 2 * 60_000;

/** Whether a Node has only just joined, by the newest time that any Node has recorded. */
function makeNewNodeTest(nodes: readonly ClusterNode[]): (node: ClusterNode) => boolean {
  const beats = nodes.map(
    (node) => readTime(findCondition(node, "Ready"), "lastHeartbeatTime") ?? -Infinity,
  );
  const latest = beats.reduce((a, b) => Math.max(a, b), -Infinity);
  return ({ fields }) =>
    Math.abs(latest - (readTime(fields.metadata, "creationTimestamp") ?? NaN)) < GRACE_MS;
}

function adviseOnTaint(cluster: Explained, node: ClusterNode): string {
  const initialisers = listInitialisers(cluster).filter(({ workload }) => workload.replicas > 0);
  const isOut = (each: Component) => each.workload.state === "down" || cluster.stopped.has(each);
  const [working] = initialisers.filter((each) => !isOut(each));
  if (!working)
    return listInitialisers(cluster).length > 0
      ? MEND_FIRST
      : "No cloud controller is in the input. If the cluster has none, install your cloud's controller. " +
          "If it has one, pass its workload and log too.";
  const nodeIp =
    PROVIDED_NODE_IP in node.annotations
      ? ` Or kubelet's --node-ip is not among the addresses that the controller finds for it. ${working.cloud?.internalIpHint ?? ""}`.trimEnd()
      : "";
  return `The controller may not find the machine. ${working.cloud?.lookUpHint ?? "Its log says why."}${nodeIp}`;
}

export const EFFECT_RULES: readonly ClusterRule<Explained>[] = [
  {
    name: "component-down",
    code: "component-down",
    severity: "error",
    explanation: "No Pod of a controller or a driver is ready.",
    needs: ["Workload"],
    *check(cluster) {
      const { components, isExplained, nodes } = cluster;
      const isStarting = nodes.length > 0 && nodes.every((node) => node.isUninitialized);
      for (const component of components) {
        const { workload, program, ref } = component;
        if (
          workload.state !== "down" ||
          isExplained(ref) ||
          (isStarting && program.role === "csi-driver")
        )
          continue;
        if (workload.replicas === 0 && ref.kind === "DaemonSet") continue;
        const reason = findWaitingReason(component);
        yield workload.replicas === 0
          ? {
              object: ref,
              severity: "warning",
              message: `${program.name} is scaled to zero replicas.`,
              hint: "Scale it up, or remove it.",
            }
          : {
              object: ref,
              message: `No Pod of ${program.name} is ready${reason ? `: ${reason}` : ""}.`,
              ...adviseOnDown(cluster, component, reason),
            };
      }
    },
  },
  {
    name: "node-still-tainted",
    code: "node-uninitialized",
    severity: "error",
    explanation:
      "A Node that joined over two minutes ago still has the taint that the controller removes.",
    needs: ["Node"],
    *check(cluster) {
      const waiting = cluster.nodes.filter(
        (node) => node.isUninitialized && !cluster.isExplained(node.ref),
      );
      const isNew = makeNewNodeTest(waiting.length > 0 ? cluster.nodes : []);
      for (const node of waiting) {
        yield {
          object: node.ref,
          severity: isNew(node) ? "warning" : "error",
          message: `The Node still has the taint ${UNINITIALIZED_TAINT}, so ordinary Pods do not run on it.`,
          hint: adviseOnTaint(cluster, node),
        };
      }
    },
  },
  {
    name: "node-without-route",
    code: "node-without-route",
    severity: "error",
    explanation:
      "A Node's network is marked unavailable, because no route to its Pods has been made.",
    needs: ["Node"],
    *check({ nodes, controllers, isExplained }) {
      for (const node of nodes) {
        const condition = findCondition(node, "NetworkUnavailable");
        if (
          readText(condition, "status") !== "True" ||
          readText(condition, "reason") !== "NoRouteCreated" ||
          isExplained(node.ref)
        )
          continue;
        yield {
          object: node.ref,
          message:
            "The Node has the condition NetworkUnavailable, because no route to its Pods has been made, so Pods are not scheduled on it.",
          hint: controllers.some(makesRoutes)
            ? "The controller's log says why. See that --cluster-cidr lies within the cloud's network, and that the route table is not full."
            : "Let the controller make routes (--configure-cloud-routes=true and " +
              "--cluster-cidr), or use a network plugin that clears the condition.",
        };
      }
    },
  },
  {
    name: "driver-not-on-node",
    code: "driver-not-registered",
    severity: "warning",
    explanation:
      "A CSI driver has not registered on a Node that its DaemonSet selects, or a taint keeps it off that Node.",
    needs: ["Workload", "Node"],
    *check({ components, nodes, inventory, isExplained }) {
      for (const { workload, driver, ref } of components.filter((each) => each.isNodePlugin)) {
        if (driver === undefined || isExplained(ref)) continue;
        for (const node of nodes) {
          const [csiNode] = inventory.listNamed("CSINode", node.ref.name);
          if (csiNode ? hasDriver(csiNode, driver) : node.taints.length === 0) continue;
          if (node.isUninitialized || !selectsNode(workload, node)) continue;
          const taints = listUntolerated(workload, node);
          // Kubernetes' and the autoscaler's own taints pass.
          if (!csiNode && taints.every((key) => /^node\.|^ToBeDeleted/.test(key))) continue;
          // Leaving the control plane out is a common choice.
          if (taints.some((key) => key.startsWith("node-role.kubernetes.io/"))) continue;
          yield {
            object: node.ref,
            related: [ref],
            message:
              `The driver ${escapeControls(driver)} ${csiNode ? "is not in the Node's CSINode" : "does not tolerate the Node's taints"}, ` +
              "so none of its volumes can be used there.",
            hint: fitsNode(workload, node)
              ? "Read the log of its node-driver-registrar. See that the DaemonSet's paths are those of kubelet's --root-dir."
              : `Add tolerations to the DaemonSet for the taint ${taints.map(quoteText).join(" and ")}.`,
          };
        }
      }
    },
  },
  {
    name: "service-pending",
    code: "service-pending",
    severity: "warning",
    explanation: "A Service has no load balancer yet.",
    needs: ["Workload", "Service"],
    check: (cluster) =>
      cluster.controllers.flatMap((controller) =>
        listServed(cluster, controller)
          .filter(({ isPending, ref }) => isPending && !cluster.isExplained(ref))
          .map(({ ref }) => ({
            object: ref,
            message: "The Service has no load balancer yet.",
            hint:
              cluster.hasError || controller.workload.state === "down"
                ? MEND_FIRST
                : "Its Events and the controller's log say why. Pass them too.",
          })),
      ),
  },
];
