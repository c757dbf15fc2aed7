import type { SettingsInput } from "../../settings-input.js";
import type {
  VSphereConfig,
  VSphereCsi,
  VSphereLabels,
  VSphereLoadBalancer,
  VSphereLoadBalancerClass,
} from "./types.js";
import type { VSphereNetPermission, VSphereNodes, VSphereNsxt, VSphereVCenter } from "./types.js";

/**
 * Named sections: a list in which each item has its name, or an object by name in which `null` removes one.
 * @inline
 */
type NamedInput<Item, Name extends keyof Item> =
  | readonly (Pick<Item, Name> & NonNullable<SettingsInput<Omit<Item, Name>>>)[]
  | Readonly<Record<string, SettingsInput<Omit<Item, Name>>>>
  | null
  | undefined;

/**
 * Settings to write: any part of a {@link VSphereConfig}, or the whole of one. `datacenters` must name at least one.
 *
 * @group vSphere
 */
export interface VSphereConfigInput {
  /** The syntax of a new file. The option `format` wins over it. */
  readonly format?: VSphereConfig["format"] | undefined;
  /** The keys that every vCenter inherits. */
  readonly global?: SettingsInput<
    Omit<VSphereVCenter, "name" | "migrationDatastoreUrl" | "fileShareClusters"> &
      Pick<VSphereConfig, "secretsDirectory"> & {
        /** Controller: turns off an API of its own, which it had up to release 1.23.0. */
        readonly apiDisable: boolean;
        /** Controller: the address of an API of its own, which it had up to release 1.23.0. */
        readonly apiBinding: string;
      }
  >;
  /** The vCenters. A change goes into the vCenter's own section. */
  readonly vcenters?: NamedInput<
    VSphereVCenter & {
      /** CSI driver: whether the vCenter has file volumes, which the driver finds out by itself. */
      readonly fileVolumeActivated: boolean;
    },
    "name"
  >;
  /** Controller: a directory of files that hold the logins, in place of a Secret. */
  readonly secretsDirectory?: string | null | undefined;
  /** Where regions and zones come from. */
  readonly labels?: SettingsInput<VSphereLabels>;
  /** Controller: how a Node's addresses are picked. */
  readonly nodes?: SettingsInput<VSphereNodes>;
  /** Controller: how NSX-T is reached. */
  readonly nsxt?: SettingsInput<VSphereNsxt>;
  /** Controller: routes to the Pods' networks, in NSX-T. */
  readonly route?: SettingsInput<NonNullable<VSphereConfig["route"]>>;
  /** Controller: load balancers, in NSX-T. */
  readonly loadBalancer?: SettingsInput<VSphereLoadBalancer>;
  /** Controller: each class of those load balancers, by name. */
  readonly loadBalancerClass?:
    Readonly<Record<string, SettingsInput<VSphereLoadBalancerClass>>> | null | undefined;
  /** The CSI driver's own settings. With them, the file is the driver's. */
  readonly csi?:
    | (NonNullable<
        SettingsInput<
          Omit<VSphereCsi, "topologyLabels" | "netPermissions" | "maxSnapshots" | "intervalMinutes">
        >
      > & {
        /** The Node label that each tag category becomes. */
        readonly topologyLabels?: NamedInput<
          NonNullable<VSphereCsi["topologyLabels"]>[number],
          "category"
        >;
        /** Who may mount file shares. */
        readonly netPermissions?: NamedInput<VSphereNetPermission, "name">;
        /** How many snapshots a block volume may have. */
        readonly maxSnapshots?: SettingsInput<VSphereCsi["maxSnapshots"]>;
        /** How often each periodic job runs. */
        readonly intervalMinutes?:
          NonNullable<SettingsInput<VSphereCsi["intervalMinutes"]>> | undefined;
      })
    | undefined;
  /** CSI driver: `[GC]`, by which a Tanzu guest cluster reaches its Supervisor cluster. A parsed config leaves it out. */
  readonly guestCluster?: SettingsInput<{
    /** The host of the Supervisor cluster's API server. */
    readonly endpoint: string;
    /** The port of the Supervisor cluster's API server. */
    readonly port: string;
    /** The name of the guest cluster's Kubernetes distribution. */
    readonly clusterDistribution: string;
    /** The API version of the object that stands for the guest cluster. */
    readonly clusterApiVersion: string;
    /** The kind of the object that stands for the guest cluster. */
    readonly clusterKind: string;
    /** The UID of the object that stands for the guest cluster. */
    readonly tanzukubernetesclusterUid: string;
    /** The name of the object that stands for the guest cluster. */
    readonly tanzukubernetesclusterName: string;
    /** Whether the guest cluster's volumes follow zones. */
    readonly topologyEnabled: boolean;
  }>;
  /** `null` removes INI's `[Workspace]`, which neither program reads. */
  readonly workspace?: null | undefined;
  /** `null` removes INI's `[Network]`, which neither program reads. */
  readonly network?: null | undefined;
  /** `null` removes INI's `[Disk]`, which neither program reads. */
  readonly disk?: null | undefined;
}
