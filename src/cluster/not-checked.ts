/** Which rules lacked their input, and what to pass. */
import { groupBy } from "../shared/group-by.js";
import { quoteText } from "../shared/result.js";
import type { Cluster } from "./model/cluster.js";
import { formatKey } from "./model/inventory.js";
import type { Needed } from "./rules/rule.js";
import type { NotChecked, ObjectName } from "./types.js";

/** For each input: what a message calls it, and how to get it. */
const INPUTS: Readonly<Record<Needed, readonly [called: string, command: string]>> = {
  Node: ["Nodes", "kubectl get nodes -o yaml"],
  Workload: [
    "workloads",
    "kubectl get deployments,daemonsets,statefulsets,pods -n kube-system -o yaml",
  ],
  Service: ["Services", "kubectl get services -A -o yaml"],
  ClusterRoleBinding: [
    "RBAC",
    "kubectl get clusterroles,clusterrolebindings,roles,rolebindings -A -o yaml",
  ],
  StorageClass: ["StorageClasses", "kubectl get storageclasses,csidrivers -o yaml"],
  PersistentVolumeClaim: ["claims", "kubectl get pvc -A -o yaml"],
  PersistentVolume: ["volumes", "kubectl get pv,csidrivers -o yaml"],

  logs: ["log or Event", "kubectl logs, for the controller's Pod"],
};

export function hasInput(
  { inventory, workloads, logs, messages }: Cluster,
  needed: Needed,
): boolean {
  if (needed === "Workload") return workloads.length > 0 || inventory.has("Deployment");
  if (needed === "logs") return logs.length + messages.length > 0 || inventory.has("Event");
  // With no Node at all, "every Node" would be true of anything.
  return needed === "Node" ? inventory.list(needed).length > 0 : inventory.has(needed);
}

export interface Skipped {
  readonly rule: string;
  readonly lacks: Needed | ObjectName;
}

function describeLack(lacks: Skipped["lacks"]): Omit<NotChecked, "rules"> {
  if (typeof lacks === "string") {
    const [called, command] = INPUTS[lacks];
    return { message: `The input has no ${called}.`, hint: `Pass the output of ${command}.` };
  }
  const { kind, namespace, name } = lacks;
  const shown = quoteText(namespace ? `${namespace}/${name}` : name);
  if (kind.endsWith("Binding"))
    return {
      message: `The input has no ${kind} for the account ${shown}.`,
      hint: describeLack("ClusterRoleBinding").hint,
    };
  if (kind === "File")
    return {
      message: `The input does not show the file ${shown}.`,
      hint: "If it lies on the host, pass a copy under the same name.",
    };
  return { message: `The input has no ${kind} ${shown}.`, hint: `Pass that ${kind} too.` };
}

export function listNotChecked(skipped: readonly Skipped[]): NotChecked[] {
  const groups = groupBy(skipped, ({ lacks }) =>
    typeof lacks === "string" ? lacks : formatKey(lacks),
  );
  return Array.from(groups.values(), (group) => ({
    rules: [...new Set(group.map(({ rule }) => rule))],
    ...describeLack(group[0].lacks),
  }));
}
