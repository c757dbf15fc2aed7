/** Whether the scheduler would put a Pod on a Node. Only labels and taints are looked at. */
import { type Fields, readField, readList, readMap, readText, readTexts } from "./fields.js";
import type { ClusterNode } from "./nodes.js";
import type { Workload } from "./workloads.js";

function matchesExpression(labels: Fields, expression: unknown): boolean {
  const value = readText(labels[readText(expression, "key") ?? ""]);
  const isListed = value !== undefined && readTexts(expression, "values").includes(value);
  switch (readText(expression, "operator") ?? "In") {
    case "In":
      return isListed;
    case "NotIn":
      return !isListed;
    case "DoesNotExist":
      return value === undefined;
    default:
      return value !== undefined;
  }
}

/** Whether all the expressions in the list `field` of some term hold. No term at all fits any Node. */
export function matchesTerms(node: ClusterNode, terms: readonly unknown[], field: string): boolean {
  const matches = (term: unknown) =>
    readList(term, field).every((each) => matchesExpression(node.labels, each));
  return terms.length === 0 || terms.some(matches);
}

/** The first label of the Pod's `nodeSelector` that the Node does not have with that value. */
export function findUnmetLabel({ pod }: Workload, node: ClusterNode): string | undefined {
  const selector = readMap(pod.nodeSelector);
  return Object.keys(selector).find(
    (key) => readText(node.labels[key]) !== (readText(selector[key]) ?? ""),
  );
}

function meetsAffinity({ pod }: Workload, node: ClusterNode): boolean {
  const required = readField(
    pod.affinity,
    "nodeAffinity",
    "requiredDuringSchedulingIgnoredDuringExecution",
  );
  return matchesTerms(node, readList(required, "nodeSelectorTerms"), "matchExpressions");
}

/** The taints that Kubernetes lets every DaemonSet's Pods pass. */
const DAEMON_TAINTS = /^node\.kubernetes\.io\/(?:\w+-pressure|unschedulable|network-unavailable)$/;

export function tolerates({ ref, pod }: Workload, taint: unknown): boolean {
  const key = readText(taint, "key") ?? "";
  const effect = readText(taint, "effect");
  if (effect === "PreferNoSchedule") return true;
  if (ref.kind === "DaemonSet" && DAEMON_TAINTS.test(key)) return true;
  // Admission gives each Pod a toleration of these, for eviction but not for scheduling.
  if (effect === "NoExecute" && key.startsWith("node.kubernetes.io/")) return true;
  return readList(pod.tolerations).some((toleration) => {
    const fits = (field: string, wanted: string | undefined) =>
      [wanted, ""].includes(readText(toleration, field) ?? "");
    const hasValue = (readText(toleration, "value") ?? "") === (readText(taint, "value") ?? "");
    return (
      fits("key", key) &&
      fits("effect", effect) &&
      (readText(toleration, "operator") === "Exists" || hasValue)
    );
  });
}

/** The keys of the Node's taints that keep the Pod off it. */
export function listUntolerated(workload: Workload, node: ClusterNode): string[] {
  const taints = node.taints.filter((taint) => !tolerates(workload, taint));
  return taints.map((taint) => readText(taint, "key") ?? "");
}

export function selectsNode(workload: Workload, node: ClusterNode): boolean {
  return findUnmetLabel(workload, node) === undefined && meetsAffinity(workload, node);
}

export function fitsNode(workload: Workload, node: ClusterNode): boolean {
  return selectsNode(workload, node) && node.taints.every((taint) => tolerates(workload, taint));
}

/** Whether the Pod asks the cluster's DNS for names, and not its Node's resolver. */
export function usesClusterDns({ pod }: Workload): boolean {
  const policy = readText(pod.dnsPolicy) ?? "ClusterFirst";
  return (
    policy === "ClusterFirstWithHostNet" || (policy === "ClusterFirst" && !usesHostNetwork({ pod }))
  );
}

export function usesHostNetwork({ pod }: Pick<Workload, "pod">): boolean {
  return readText(pod.hostNetwork) === "true";
}
