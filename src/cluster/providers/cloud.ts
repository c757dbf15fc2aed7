/** What `diagnoseCluster` knows of one cloud: its programs, its tables, and its own rules. */
import type { ConfigOptions, ConfigProvider } from "../../config/index.js";
import type { Component } from "../model/component.js";
import type { NamedFile } from "../model/configs.js";
import type { ClusterNode } from "../model/nodes.js";
import type { ClusterService } from "../model/services.js";
import type { Permission } from "../model/access.js";
import type { Setting } from "../model/settings.js";
import type { ClusterRule } from "../rules/rule.js";
import type { SettingTable } from "../rules/tables.js";
import type { ClusterCloud, ClusterComponent } from "../types.js";

/** How a program finds and reads its config. */
export interface ProgramConfig {
  readonly provider: ConfigProvider;
  readonly consumer?: ConfigOptions["consumer"];
  /** The config's keys are dated by the releases of another program, so this one's is not passed on. */
  readonly hasOwnReleases?: boolean;
  /** The files that it reads. None if it is given no config, or can do without. */
  readonly open: (component: Component) => NamedFile[];
  /** More options for the validator, such as `credentials` when variables hold them. */
  readonly readOptions?: (component: Component) => object;
  /** The files that the config names, such as a CA's certificate. */
  readonly openNamedFiles?: (component: Component) => NamedFile[];
  /** The hosts that the config names, which the program must be able to look up. */
  readonly listHosts?: (component: Component) => string[];
}

export interface Program {
  /** The name of its executable. */
  readonly name: string;
  readonly role: ClusterComponent["role"];
  /** Matches the repository of its image, also in a mirror. */
  readonly image: RegExp;
  /** Its image holds other programs too, so only its executable tells it. */
  readonly sharesImage?: boolean;
  /** If it is not numbered as Kubernetes is: from which release it is built on which of Kubernetes'. */
  readonly libraries?: readonly (readonly [since: string, kubernetes: string])[];
  readonly config?: ProgramConfig;
  /** Its own flags. Those of every cloud controller are in `rules/common-flags.ts`. */
  readonly flags?: SettingTable;
  readonly variables?: SettingTable;
  /** What it needs of RBAC beyond what every program of its role does. */
  readonly listPermissions?: (component: Component) => Permission[];

  /** Set if the controller can make routes for Pods. */
  readonly routes?: {
    /** Whether its settings let it. Default: always. */
    readonly areOn?: (controller: Component) => boolean;
    /** A clause that says what turns them on: "X turns on routes for Pods". */
    readonly because: string;
    /** Another way to turn them off than `--configure-cloud-routes=false`. */
    readonly offSwitch?: string;
  };
  /** With `--allocate-node-cidrs` it gives Nodes their Pod ranges. Most controllers ignore that flag. */
  readonly allocatesRanges?: boolean;
  /** The setting, such as "X is false", for which a controller makes no load balancers. */
  readonly explainNoLoadBalancers?: (controller: Component) => string | undefined;
  /** The account in kube-system that it does its own work as, with `--use-service-account-credentials`. */
  readonly findOwnAccount?: (controller: Component) => string | undefined;

  /** A CSI driver's name. */
  readonly driver?: string;
  /** The provisioner inside Kubernetes whose volumes this driver gets, and from which release. */
  readonly replaces?: { readonly provisioner: string; readonly since: string };
  /** The parameters of the driver's StorageClasses. */
  readonly parameters?: SettingTable;
  /** Its volumes are disks: each lies in one zone, and one Node at a time can mount its file system. */
  readonly makesDisks?: boolean;
  /** The driver finds a Node's machine by its provider ID. */
  readonly needsProviderId?: (driver: Component) => boolean;
}

/** A sentence that a program prints, and what it means. No text of the log reaches the diagnostic. */
export interface Sentence {
  readonly pattern: RegExp;
  /** The object to blame: the one that the line names, or the program that printed it. */
  readonly about:
    "Node" | "Service" | "PersistentVolumeClaim" | "cloud-controller" | "csi-driver" | "program";
  /** It is an error only while that object still fails, and never if this is set. */
  readonly isWarning?: boolean;
  /** It is said of other Pods or healthy ones too, so it counts only for a component that is down. */
  readonly isOfAnyPod?: boolean;
  /** The cloud's `internalIpHint` follows the hint. */
  readonly isAboutAddresses?: boolean;
  readonly message: string;
  readonly hint: string;
}

/** By name. Where several fit a line, the first counts. */
export type Sentences = Readonly<Record<string, Sentence>>;

export interface Cloud {
  readonly name: ClusterCloud;
  /** As a message names it. */
  readonly title: string;
  /** What the controller's `--cloud-provider` must be. */
  readonly providerName: string;
  /** The schemes of its provider IDs. */
  readonly schemes: readonly string[];
  /** The release of Kubernetes that dropped its built-in provider. Left out if it never had one. */
  readonly builtInUntil?: string;
  /** How the controller finds a new Node's machine, and what to check if it does not. */
  readonly lookUpHint: string;
  /** The settings to check when the cloud refuses a login or a call. */
  readonly accessHint: string;
  /** Which of a machine's addresses count as internal, and the setting that decides. */
  readonly internalIpHint?: string;
  readonly programs: readonly Program[];
  readonly annotations?: SettingTable;
  /** Its load balancers send traffic to the Services' node ports. */
  readonly usesNodePorts?: boolean;
  /** The controller leaves this Node alone, because it is marked as outside the cloud. */
  readonly leavesNode?: (node: ClusterNode) => boolean;
  /** A program that the controller leaves some Services to, and the annotation that makes it. */
  readonly otherBalancer?: {
    readonly name: string;
    readonly image: RegExp;
    readonly annotation: string;
    readonly serves: (service: ClusterService) => boolean;
    readonly hint: string;
  };
  /** The setting that chooses a Service's targets by their labels. */
  readonly findNodeSelector?: (
    service: ClusterService,
    controller?: Component,
  ) => Setting | undefined;
  readonly rules: readonly ClusterRule[];
  /** Matches the lines that speak of a failure, and that a healthy program prints too. */
  readonly harmless?: RegExp;
  readonly sentences: Sentences;
}
