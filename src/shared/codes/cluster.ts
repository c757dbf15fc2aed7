import type { CodeTable } from "./row.js";

/** The codes of `diagnoseCluster`. */
export const CLUSTER_CODES = {
  "no-component-found": {
    severity: "error",
    summary: "The input holds no cloud controller or CSI driver.",
    explanation:
      "No workload was recognised, so most rules had nothing to read, and that is never a pass. " +
      "Pass the controller's or the driver's Deployment or DaemonSet too.",
  },
  "bad-setting-value": {
    severity: "error",
    summary:
      "A flag, variable, annotation or parameter has a value that its program does not take.",
    explanation:
      "The program refuses the value, or goes on with its default, which is a warning. " +
      "The message names the setting and what it must be, and never repeats the value.",
  },
  "unknown-setting-name": {
    severity: "warning",
    summary: "A flag, variable, annotation or parameter is not known.",
    explanation:
      "The name looks meant for a cloud's program, and no release that is known reads it. " +
      "It is a slip, or is newer than this library. The hint gives the nearest name.",
  },
  "setting-not-in-release": {
    severity: "error",
    summary: "A setting is not in the release that runs.",
    explanation:
      "It was removed, or came later. A program does not start with a flag that it does not know. " +
      "A variable or an annotation is only ignored, which is a warning.",
  },
  "required-setting-missing": {
    severity: "error",
    summary: "A program lacks a flag or a variable that it needs.",
    explanation: "The program stops without it. The hint says what to set.",
  },
  "settings-conflict": {
    severity: "error",
    summary: "Settings exclude each other.",
    explanation:
      "Each is valid, but the program refuses them together, or they undo each other's work.",
  },
  "risky-cluster-setting": {
    severity: "warning",
    summary: "A setting works as documented, and is a known cause of outages.",
    explanation:
      "The message says when it does harm. Accept the code if that does not apply to your cluster.",
  },
  "flag-on-wrong-program": {
    severity: "error",
    summary: "A cloud controller is given another program's flag.",
    explanation:
      "Flags such as --node-ip and --provider-id belong to kubelet. The cloud controller does not start with them.",
  },
  "wrong-cloud-provider": {
    severity: "error",
    summary: "One of Kubernetes' own programs has the wrong --cloud-provider.",
    explanation:
      "kubelet must have --cloud-provider=external, so that a new Node waits for the cloud controller. " +
      "The providers that were built into Kubernetes are gone, so only the cloud controller takes a cloud's name.",
  },
  "cluster-cidr-missing": {
    severity: "error",
    summary: "A controller is to make routes, and has no range for Pods.",
    explanation:
      "The route controller is on by default wherever the cloud can route, " +
      "and stops the whole program if --cluster-cidr is missing. Set it, or turn routes off.",
  },
  "pod-range-mismatch": {
    severity: "warning",
    summary: "The ranges of Pods' addresses do not agree.",
    explanation:
      "The cloud controller, kube-controller-manager and each Node's podCIDR must share one range, " +
      "which overlaps no machine's address. Otherwise routes are missing or wrong.",
  },
  "two-allocators": {
    severity: "warning",
    summary: "Two programs hand out Pod ranges.",
    explanation:
      "kube-controller-manager and the cloud controller both have --allocate-node-cidrs. " +
      "Neither knows what the other gave out, so two Nodes can get one range. It is an error once they have.",
  },
  "missing-object": {
    severity: "error",
    summary: "A component refers to an object that does not exist.",
    explanation:
      "A Secret, ConfigMap or service account must be in the Pod's own namespace. This is claimed only if the input would have held the object.",
  },
  "missing-object-key": {
    severity: "error",
    summary: "A Secret or ConfigMap lacks the key that a component reads.",
    explanation:
      "In a volume, each key becomes a file of the same name, so the key must be the last " +
      "part of the path that the program opens. The message lists the keys that are there.",
  },
  "file-not-mounted": {
    severity: "error",
    summary: "A component opens a path at which no file is mounted.",
    explanation:
      "The path of a config, or a path inside it, lies in none of the container's volumes, or is the volume's own directory.",
  },
  "permission-missing": {
    severity: "error",
    summary: "RBAC does not let a component do its work.",
    explanation:
      "No role bound to its service account gives a permission that it needs. " +
      "It is a warning unless the component is down, since the input may leave out a binding.",
  },
  "no-node-fits": {
    severity: "error",
    summary: "A component's Pod can be scheduled on no Node.",
    explanation:
      "No Node has the labels that it selects, or each has a taint that it does not tolerate.",
  },
  "start-up-deadlock": {
    severity: "error",
    summary: "The cloud controller waits for something that waits for it.",
    explanation:
      "Until it has run, every Node has a taint that keeps ordinary Pods away. " +
      "So it must tolerate that taint, and must not need the cluster's DNS or the Pods' network.",
  },
  "name-not-resolved": {
    severity: "warning",
    summary: "A component asks a resolver that may not know the cloud's name.",
    explanation:
      "CoreDNS has its own entry for the cloud's host, and a Pod on the host's network " +
      "asks its Node's resolver unless its dnsPolicy is ClusterFirstWithHostNet.",
  },
  "no-controller": {
    severity: "error",
    summary: "Nodes wait for a cloud controller, and there is none.",
    explanation:
      "A kubelet with --cloud-provider=external registers its Node with a taint that only a cloud controller removes. Deploy one, or drop the flag.",
  },
  "several-controllers": {
    severity: "warning",
    summary: "Two programs do the cloud controller's work.",
    explanation:
      "k3s and RKE2 bring a cloud controller and a load balancer of their own. Switch them off when you deploy the cloud's.",
  },
  "node-never-initialized": {
    severity: "error",
    summary: "A Node has no provider ID, and no controller will give it one.",
    explanation:
      "A controller initialises only a Node that has the uninitialized taint, " +
      "which kubelet sets only when it first registers with --cloud-provider=external. " +
      "A machine outside the cloud looks the same, and the controller deletes its Node when it is NotReady.",
  },
  "node-uninitialized": {
    severity: "error",
    summary: "A Node still has the uninitialized taint.",
    explanation:
      "The controller is not running, does not find the machine, or refuses its addresses. It is a warning in the Node's first two minutes.",
  },
  "foreign-provider-id": {
    severity: "error",
    summary: "A Node's provider ID is of another cloud.",
    explanation:
      "The controller finds a machine by that ID, which cannot change once it is set. " +
      "It is a warning if it looks like a machine that is meant to be outside the cloud.",
  },
  "bad-provider-id": {
    severity: "error",
    summary: "A Node's provider ID is malformed, repeated, or not its machine's.",
    explanation:
      "The controller and the drivers then find no machine or the wrong one. The ID cannot change, so the Node must register again.",
  },
  "node-address": {
    severity: "warning",
    summary: "A Node's addresses are wrong or missing.",
    explanation:
      "Kubernetes reaches kubelet at the Node's first InternalIP. " +
      "kubelet's --node-ip must be one of the addresses that the controller finds for the machine.",
  },
  "node-config-mismatch": {
    severity: "error",
    summary: "The controller's settings do not cover some Nodes.",
    explanation:
      "The Nodes are of a kind, or in a zone, a region or a group, in which the controller does not look. " +
      "It then leaves them uninitialised, or takes them for gone and deletes them.",
  },
  "node-without-route": {
    severity: "error",
    summary: "A Node has no route to its Pods.",
    explanation:
      "It has the condition NetworkUnavailable until the controller has made the route or a network plugin clears the condition.",
  },
  "no-eligible-node": {
    severity: "error",
    summary: "No Node may be a target of a load balancer.",
    explanation:
      "The controller leaves out each Node that has the label " +
      "node.kubernetes.io/exclude-from-external-load-balancers, which kubeadm puts on the control plane.",
  },
  "service-needs-setting": {
    severity: "error",
    summary: "A Service needs a setting that it or the controller lacks.",
    explanation:
      "The load balancer cannot be made, or cannot work, as it is asked for. The message names the annotation and the controller's setting.",
  },
  "unsupported-protocol": {
    severity: "error",
    summary: "A Service has a protocol that the cloud's load balancer cannot carry.",
    explanation:
      "Some clouds' load balancers carry only TCP, or only one protocol at a time. Split the Service, or ask for another kind of load balancer.",
  },
  "service-pending": {
    severity: "warning",
    summary: "A Service has no load balancer yet.",
    explanation:
      "That is normal for a few minutes. If it lasts, the Service's Events and the controller's log say why.",
  },
  "driver-missing": {
    severity: "error",
    summary: "A StorageClass has no driver.",
    explanation:
      "Its provisioner is a CSI driver that is not installed, or one of Kubernetes' old " +
      "ones whose volumes now go to such a driver. It is a warning until a claim waits.",
  },
  "driver-needs-node": {
    severity: "error",
    summary: "A Node lacks something that a CSI driver needs.",
    explanation:
      "A driver finds a Node's machine and zone from its provider ID, its labels or the cloud's metadata service.",
  },
  "driver-not-registered": {
    severity: "warning",
    summary: "A CSI driver has not registered on a Node.",
    explanation:
      "The Node's CSINode does not list it, so no volume of that driver can be used there.",
  },
  "kubelet-root-mismatch": {
    severity: "error",
    summary: "A CSI node plugin and kubelet use different directories.",
    explanation:
      "The plugin registers by a socket under kubelet's --root-dir. " +
      "Some distributions move that from /var/lib/kubelet, and the plugin's hostPath volumes must follow.",
  },
  "claim-cannot-bind": {
    severity: "warning",
    summary: "A claim cannot get a volume that its Pod can use.",
    explanation:
      "Its class is missing, makes no volume of that kind, or makes it in a zone where the Pod cannot run.",
  },
  "component-down": {
    severity: "error",
    summary: "No Pod of a controller or a driver is ready.",
    explanation:
      "No other rule found the cause. Its log, most of all that of the run before the last restart, usually has it.",
  },
  "known-failure": {
    severity: "error",
    summary: "A log or an Event shows a failure whose cause is known.",
    explanation:
      "The program printed one of its own sentences, and the hint names the setting that cures it. It is a warning if the object looks sound now.",
  },
  "reported-failure": {
    severity: "warning",
    summary: "A log or an Event shows a failed call.",
    explanation:
      "The error classifier gives its kind, its reason and the hint. It is an error if it will not pass by itself and its object still fails.",
  },
  "nodes-deleted": {
    severity: "warning",
    summary: "The cloud controller deleted Nodes.",
    explanation:
      "It deletes a Node that is not Ready as soon as the cloud says once that the machine is not found. " +
      "Credentials for another project or region get that answer for a live machine too.",
  },
  "guard-misses-controller": {
    severity: "warning",
    summary: "The policy that guards Nodes does not match the controller's account.",
    explanation:
      "The policy refuses deletions only from the accounts that its match condition names. " +
      "A controller that runs under another name deletes Nodes unchecked.",
  },
} as const satisfies CodeTable;
