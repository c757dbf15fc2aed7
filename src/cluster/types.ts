import type { Diagnostic } from "../shared/result.js";

/**
 * The text of a log, of `kubectl get events`, or of a file with kubelet's flags.
 * @group Diagnosing
 */
export interface ClusterLog {
  /** A file's name, or `NAMESPACE/POD/CONTAINER`. A workload's name in it says whose log it is. */
  readonly name: string;
  /** The whole text. */
  readonly text: string;
}

/**
 * What is known of a cluster. Any part of it will do.
 * @group Diagnosing
 */
export interface ClusterInput {
  /** Kubernetes objects or lists of them, as parsed JSON or as `@kubernetes/client-node`'s models. */
  readonly objects: readonly unknown[];
  /** Logs of the controllers and drivers, and kubelet's flags. */
  readonly logs?: readonly ClusterLog[] | undefined;
}

/**
 * What the objects cannot say of themselves.
 * @group Diagnosing
 */
export interface ClusterOptions {
  /** The release of Kubernetes, such as `1.31`. Default: that of the Nodes' kubelets. */
  readonly kubernetesRelease?: string | undefined;
  /**
   * The kinds, such as `Secret`, of which no object that the controllers use was left out.
   * An object of such a kind that is not in the input is then known to be missing, and one of
   * another kind never is. Default: a guess, from the objects beside it and the Pods' state.
   */
  readonly completeKinds?: readonly string[] | undefined;
}

/**
 * Names a Kubernetes object. A log or another text has the kind `File`.
 * @group The diagnosis
 */
export interface ObjectName {
  /** Such as `Node` or `Secret`. */
  readonly kind: string;
  /** Left out if the object has none. */
  readonly namespace?: string;
  /** The object's name. */
  readonly name: string;
}

/**
 * One problem of a cluster. Its `source` and `line`, if it has them, are those of the log line or
 * of the config inside `object` that shows the problem.
 * @group The diagnosis
 */
export interface ClusterDiagnostic extends Diagnostic {
  /** The object at fault, or the first of several. */
  readonly object: ObjectName;
  /** The other objects that have the same problem, and those that it involves. */
  readonly related: readonly ObjectName[];
  /** The name of the rule that found it. */
  readonly rule: string;
}

/**
 * The clouds whose controllers and drivers are known.
 * @group The diagnosis
 */
export type ClusterCloud = "openstack" | "aws" | "gce" | "azure" | "vsphere" | "hetzner" | "oci";

/**
 * A cloud controller or a CSI driver that was recognised.
 * @group The diagnosis
 */
export interface ClusterComponent {
  /** The program, such as `cinder-csi-plugin`. */
  readonly name: string;
  /** A `node-manager` initialises only the Node that it runs on. */
  readonly role: "cloud-controller" | "node-manager" | "csi-driver";
  /** Left out for another cloud's program, of which only the general rules are checked. */
  readonly cloud?: ClusterCloud;
  /** The program's own release, such as `1.31.1`, if its image's tag gives it. */
  readonly release?: string;
  /** The workload that runs it. */
  readonly object: ObjectName;
}

/**
 * Some rules that had nothing to read, and so said nothing.
 * @group The diagnosis
 */
export interface NotChecked {
  /** The rules' names. */
  readonly rules: readonly string[];
  /** What the input lacks. */
  readonly message: string;
  /** What to pass. */
  readonly hint: string;
}

/**
 * What {@link diagnoseCluster} found.
 * @group The diagnosis
 */
export interface ClusterDiagnosis {
  /** No diagnostic is an error. False too if no controller or driver was recognised. */
  readonly ok: boolean;
  /** Causes first, and then their effects: the first 100, then a count. */
  readonly diagnostics: readonly ClusterDiagnostic[];
  /** The controllers and drivers that were recognised. */
  readonly components: readonly ClusterComponent[];
  /** What could not be checked. */
  readonly notChecked: readonly NotChecked[];
}
