import type {
  KubeNode,
  LifecycleEntry,
  LifecyclePolicy,
  NodePlanReason,
  NodeUpdateOptions,
} from "../reconcile/index.js";
import type { DiagnosticCode } from "../shared/result.js";

/**
 * Where the API server is, and how to log in. A `KubeConfig` of `@kubernetes/client-node` fits.
 * @group Running a controller
 */
export interface KubeConnection {
  /** The cluster of the current context. */
  getCurrentCluster(): {
    /** The API server's URL. */
    readonly server: string;
  } | null;
  /** Adds the credentials and the TLS settings to the options of a request of `node:https`. */
  applyToHTTPSOptions(options: object): Promise<void>;
}

/**
 * What {@link runNodeController} needs.
 * @group Running a controller
 */
export interface NodeControllerOptions {
  /** A `KubeConfig` of `@kubernetes/client-node`. */
  readonly kubeConfig: KubeConnection;
  /**
   * Asks the cloud about the Nodes, which are the API's JSON, and gives their entries in any order.
   * `observeNodes` makes those from a listing. If it throws, the round changes nothing.
   */
  readonly observe: (
    nodes: readonly KubeNode[],
    signal: AbortSignal,
  ) => Promise<readonly LifecycleEntry[]>;
  /** Stops the controller. */
  readonly signal: AbortSignal;
  /** The name of its Lease, of its ConfigMap and of its Events' source. Default: `cloud-provider-core`. */
  readonly name?: string | undefined;
  /** Where the Lease and the ConfigMap are. Default: the Pod's own namespace, or else `kube-system`. */
  readonly namespace?: string | undefined;
  /** Reports each change and writes nothing, not even the Lease. Default: `false`. */
  readonly dryRun?: boolean | undefined;
  /** The rules for deleting Nodes. */
  readonly policy?: LifecyclePolicy | undefined;
  /** The rules for their addresses. */
  readonly update?: NodeUpdateOptions | undefined;
  /** Hears what happens, for logs and metrics. Default: prints every message but a round's to standard error. */
  readonly onEvent?: ((event: ControllerEvent) => unknown) | undefined;
  /** The longest pause between two rounds. Default: 15 seconds. */
  readonly intervalMs?: number | undefined;
  /** How long `observe` may take. Default: 5 minutes. */
  readonly observeTimeoutMs?: number | undefined;
  /** How long the other replicas wait for a leader that has fallen silent. Default: 15 seconds. */
  readonly leaseDurationMs?: number | undefined;
}

/**
 * Something that happened. A hold, a warning or a dry run's change is reported once, however many rounds it lasts.
 * @group Running a controller
 */
export type ControllerEvent = {
  /** One line for a log. It holds no secret. */
  readonly message: string;
} & (
  | {
      /** This replica has taken the Lease, or waits for it. */
      readonly type: "leading" | "following";
    }
  | {
      /** A round has ended. */
      readonly type: "round";
      /** How many Nodes it had. */
      readonly nodes: number;
      /** How many of them it held. */
      readonly held: number;
      /** How long it took. */
      readonly durationMs: number;
    }
  | {
      /** A Node was changed or held. In a dry run, it would have been. */
      readonly type: "node";
      /** The Node's name. */
      readonly name: string;
      /** `update` sets addresses or labels. */
      readonly action: "initialize" | "update" | "taint" | "untaint" | "delete" | "hold";
      /** Why, unless it was initialised or updated. */
      readonly reason?: NodePlanReason;
    }
  | {
      /** A planner or the cloud gave a diagnostic, or a look-up proved nothing. */
      readonly type: "warning";
      /** The diagnostic's code, if it is one. */
      readonly code?: DiagnosticCode;
    }
  | {
      /** Something failed, and will be tried again. */
      readonly type: "error";
      /** Whose fault it was. */
      readonly source: "observe" | "kubernetes";
    }
);
