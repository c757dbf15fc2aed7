/** What a rule about a cluster is, and what it can say. */
import type { Diagnostic } from "../../shared/result.js";
import type { Rule } from "../../shared/rules.js";
import type { Cluster } from "../model/cluster.js";
import type { Component } from "../model/component.js";
import type { ObjectName } from "../types.js";

/**
 * One object's problem. Findings of one rule that have the same words become one diagnostic, so a
 * message does not name its object. It shows no value that may have come from a Secret or a log.
 */
export interface Finding extends Partial<
  Pick<Diagnostic, "code" | "severity" | "path" | "source" | "line" | "column" | "endColumn">
> {
  readonly object: ObjectName;
  readonly related?: readonly ObjectName[];
  /** The related objects suffer from this, and need no finding of their own. */
  readonly explainsRelated?: boolean;
  /** It names several causes that look alike, so a log may still say more of its object. */
  readonly isOpen?: boolean;
  readonly message: string;
  readonly hint: string;
  /**
   * The component that this keeps from starting. If that is seen to run, the finding is only a
   * warning. If not, its being down and the Nodes that wait for it need no other explanation.
   */
  readonly stops?: Component;
}

/** An object that a rule had to read, and that the input lacks. */
export interface Gap {
  readonly lacks: ObjectName;
}

/** Kinds of object, of which `Workload` stands for all that run Pods, or the logs. */
export type Needed =
  | "Node"
  | "Workload"
  | "Service"
  | "ClusterRoleBinding"
  | "StorageClass"
  | "PersistentVolumeClaim"
  | "PersistentVolume"
  | "logs";

export interface ClusterRule<Subject = Cluster> extends Rule<Subject, Finding | Gap> {
  /** Without any one of these the rule does not run, and is listed as not checked. */
  readonly needs: readonly Needed[];
}

/** What a rule about effects reads: the cluster, and what has been found to be wrong with it. */
export interface Explained extends Cluster {
  /** Whether an earlier finding is about this object, or stops the component that it runs. */
  readonly isExplained: (object: ObjectName) => boolean;
  /** The components that earlier findings keep from starting. */
  readonly stopped: ReadonlySet<Component>;
  readonly hasError: boolean;
}
