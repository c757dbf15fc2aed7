/**
 * Why a Node gets its action. A code never changes its meaning; new ones may come.
 * @group Deleting Nodes
 */
export type NodePlanReason =
  /** `keep` or `untaint`: the Node is Ready. */
  | "node-ready"
  /** `keep`: the Node is already being deleted. */
  | "node-terminating"
  /** `keep`: the Node is not Ready, and its machine runs. */
  | "instance-running"
  /** `taint` or `keep`: the Node is not Ready, and its machine is off. */
  | "instance-shut-down"
  /** `delete`: the absence is plain, and has passed every rule. */
  | "instance-absent"
  /** `delete`: the cloud records that the machine was deleted. */
  | "instance-deleted"
  /** `hold`: the look-up proved nothing, or the entry has no usable observation. */
  | "instance-unknown"
  /** `hold`: the observation is about another machine, or another entry shows this Node's machine. */
  | "observation-mismatch"
  /** `hold`: a new machine has adopted the Node, which still names the old one. */
  | "machine-replaced"
  /** `hold`: the machine is absent, but the Node is Ready. */
  | "ready-but-absent"
  /** `hold`: the Node has the label `cloud-provider-core/keep=true`. */
  | "keep-label"
  /** `hold`: the Node has no UID or no creation time. */
  | "node-unidentified"
  /** `hold`: the Node is younger than `minNodeAgeMs`. */
  | "node-too-young"
  /** `hold`: the absence is plain, and `finalOnly` is set. */
  | "absence-not-final"
  /** `hold`: the cloud shows too few other machines, or none that was seen beside this one. */
  | "no-instance-present"
  /** `hold`: Ready is `False`, which only a running kubelet writes. */
  | "node-not-silent"
  /** `hold`: the Node sent heartbeats while its machine was absent. */
  | "node-showed-life"
  /** `hold`: nothing records that these credentials ever saw the machine. */
  | "machine-never-seen"
  /** `hold`: the wait is not over. */
  | "absence-too-short"
  /** `hold`: in the last round the cloud missed several machines and showed none. */
  | "cloud-recovering"
  /** `hold`: the cloud also misses the machine of a Node whose kubelet reports. */
  | "cloud-contradicted"
  /** `hold`: too many Nodes of the scope have gone lately. */
  | "deletion-cap-reached";
