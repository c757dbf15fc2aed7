import type { Secret } from "../../secret.js";
import type { HoldsUrls } from "../../url-passwords.js";
import type { Choice, SettingsInput } from "../../settings-input.js";

/**
 * One vCenter, with what it inherits from the global section and with the defaults.
 *
 * @group vSphere
 */
export interface VSphereVCenter extends HoldsUrls {
  /** The name of its section. */
  readonly name: string;
  /** The vCenter's host name or IP address, with no scheme or port. In the global section, it adds a vCenter unless one has that name. */
  readonly server: string;
  /** The port of the vCenter's API. Default: 443. */
  readonly port?: number;
  /** An INI port that is not all digits, in place of `port`. Nothing can connect to it. */
  readonly portText?: string;
  /** The account that logs in, as `name@domain` or `DOMAIN\name`. */
  readonly user?: string;
  /** The account's password. */
  readonly password?: Secret;
  /** Where VMs are looked for. Left out, every datacenter is searched. A parsed config has `[]` if none is. */
  readonly datacenters?: readonly string[];
  /** Whether the vCenter's certificate goes unchecked. A vCenter cannot undo a global `true`. */
  readonly insecure?: boolean;
  /** The SHA-1 or SHA-256 fingerprint, in upper case with colons, of a certificate that no trusted CA signed. */
  readonly thumbprint?: string;
  /** The path of the CA certificates that are trusted. */
  readonly caFile?: string;
  /** Controller: the Kubernetes Secret that holds the login. */
  readonly secretName?: string;
  /** Controller: the namespace of the Secret that holds the login. */
  readonly secretNamespace?: string;
  /** Controller: the families of Node addresses. Two need `ENABLE_ALPHA_DUAL_STACK` in the controller's environment. Default: `ipv4`. */
  readonly ipFamilies?: readonly Choice<"ipv4" | "ipv6">[];
  /** Controller: how often a request is tried. Default: 3. */
  readonly soapRoundtripCount?: number;
  /** CSI driver: the datastore for volumes that migrate from the in-tree plugin. */
  readonly migrationDatastoreUrl?: string;
  /** CSI driver: the vSAN clusters that may hold file shares. */
  readonly fileShareClusters?: readonly string[];
}

/**
 * The vSphere tag categories that say where a VM is.
 *
 * @group vSphere
 */
export interface VSphereLabels {
  /** The category of region tags. */
  readonly region?: string;
  /** The category of zone tags. */
  readonly zone?: string;
  /** CSI driver: up to five categories, in place of `region` and `zone`. */
  readonly topologyCategories?: readonly string[];
}

/**
 * How the controller picks a Node's addresses. CIDRs are as written: not trimmed, and not checked.
 *
 * @group vSphere
 */
export interface VSphereNodes {
  /** The InternalIP is taken from the first of these ranges that has an address. */
  readonly internalNetworkSubnetCidr?: readonly string[];
  /** The ExternalIP is taken from the first of these ranges that has an address. */
  readonly externalNetworkSubnetCidr?: readonly string[];
  /** If no range matches, the InternalIP is taken from this VM network. */
  readonly internalVmNetworkName?: string;
  /** If no range matches, the ExternalIP is taken from this VM network. */
  readonly externalVmNetworkName?: string;
  /** Addresses that never become the InternalIP. */
  readonly excludeInternalNetworkSubnetCidr?: readonly string[];
  /** Addresses that never become the ExternalIP. */
  readonly excludeExternalNetworkSubnetCidr?: readonly string[];
}

/**
 * Who may mount the CSI driver's file shares.
 *
 * @group vSphere
 */
export interface VSphereNetPermission {
  /** The name of its section. The rule that holds when the file has none is named `#`. */
  readonly name: string;
  /** The clients that the rule is for: an address, a range, or `*` for all. Default: `*`. */
  readonly ips: string;
  /** What those clients may do. Default: `READ_WRITE`. */
  readonly permissions: "READ_WRITE" | "READ_ONLY" | "NO_ACCESS";
  /** Whether a client's root counts as an anonymous user. */
  readonly rootSquash?: boolean;
}

/**
 * The settings that only the CSI driver has.
 *
 * @group vSphere
 */
export interface VSphereCsi {
  /** Marks the volumes of this cluster in vCenter. */
  readonly clusterId?: string;
  /** Marks the volumes of a Supervisor cluster in vCenter. */
  readonly supervisorId?: string;
  /** The name of the Kubernetes distribution. */
  readonly clusterDistribution?: string;
  /** The Node label that each tag category becomes. */
  readonly topologyLabels?: readonly {
    /** The tag category. */
    readonly category: string;
    /** The key of the Node label that the category becomes. */
    readonly label: string;
  }[];
  /** Sorted by name. */
  readonly netPermissions: readonly VSphereNetPermission[];
  /** How many snapshots a block volume may have. */
  readonly maxSnapshots: {
    /** The most snapshots of a block volume, on any datastore. Default: 3. */
    readonly global: number;
    /** The most snapshots of a block volume on a vSAN datastore. */
    readonly vsan?: number;
    /** The most snapshots of a block volume on a vVol datastore. */
    readonly vvol?: number;
  };
  /** How many volumes one query asks for. Default: 10,000. */
  readonly queryLimit: number;
  /** By how many volumes Kubernetes and vCenter may differ in a listing. Default: 50. */
  readonly listVolumeThreshold: number;
  /** How often each periodic job runs. */
  readonly intervalMinutes: {
    /** Minutes between checks of which datastores the account may use. */
    readonly authCheck: number;
    /** Minutes between fetches of the preferred datastores. */
    readonly preferredDatastores: number;
    /** Minutes between clean-ups of finished volume registrations. */
    readonly registerVolumesCleanup: number;
    /** Minutes between clean-ups of the protection of claims. */
    readonly pvcProtectionCleanup: number;
    /** Minutes between clean-ups of the records of migrated volumes. */
    readonly volumeMigrationCleanup: number;
    /** Minutes between clean-ups of the records of volume operations. */
    readonly operationRequestCleanup: number;
  };
}

/**
 * How the controller reaches NSX-T, which makes routes and load balancers. It needs a host and one whole login.
 *
 * @group vSphere
 */
export interface VSphereNsxt extends HoldsUrls {
  /** The NSX-T manager's host name or IP address, with no scheme. */
  readonly host?: string;
  /** The account that logs in to NSX-T. It needs `password`. */
  readonly user?: string;
  /** The password of NSX-T's account. */
  readonly password?: Secret;
  /** The Kubernetes Secret that holds the login to NSX-T. It needs its namespace. */
  readonly secretName?: string;
  /** The namespace of the Secret that holds the login to NSX-T. */
  readonly secretNamespace?: string;
  /** A token for VMware Cloud, to log in with. It needs the host at which it is exchanged. */
  readonly vmcAccessToken?: Secret;
  /** The host and path at which the token for VMware Cloud is exchanged, with no scheme. */
  readonly vmcAuthHost?: string;
  /** The path of a client certificate to log in with. It wins over every other login, and needs its key. */
  readonly clientAuthCertFile?: string;
  /** The path of the client certificate's private key. */
  readonly clientAuthKeyFile?: string;
  /** The path of the CA certificates by which NSX-T is trusted. */
  readonly caFile?: string;
  /** Whether NSX-T's certificate goes unchecked. */
  readonly insecureFlag?: boolean;
  /** Whether the account is one of an outside identity provider. */
  readonly remoteAuth?: boolean;
}

/**
 * What the NSX-T load balancers of one class of Service are made from. A class inherits what it leaves out.
 *
 * @group vSphere
 */
export interface VSphereLoadBalancerClass {
  /** The pool of the load balancers' addresses, by name. */
  readonly ipPoolName?: string;
  /** The pool of the load balancers' addresses, by ID. */
  readonly ipPoolId?: string;
  /** The application profile for TCP, by name. */
  readonly tcpAppProfileName?: string;
  /** The application profile for TCP, by path. */
  readonly tcpAppProfilePath?: string;
  /** The application profile for UDP, by name. */
  readonly udpAppProfileName?: string;
  /** The application profile for UDP, by path. */
  readonly udpAppProfilePath?: string;
}

/**
 * NSX-T's load balancers. They need a size, a gateway or a service, an IP pool, and a profile for each of TCP and UDP.
 *
 * @group vSphere
 */
export interface VSphereLoadBalancer extends VSphereLoadBalancerClass {
  /** The size of the load-balancer service. */
  readonly size?: Choice<"SMALL" | "MEDIUM" | "LARGE" | "XLARGE" | "DLB">;
  /** The ID of a load-balancer service that is there already. */
  readonly lbServiceId?: string;
  /** The gateway on which the controller makes a service of its own, such as `/infra/tier-1s/t1`. */
  readonly tier1GatewayPath?: string;
  /** Whether the clients' addresses are passed on unchanged. */
  readonly snatDisabled?: boolean;
  /** Tags for what the controller makes in NSX-T. In INI, they are a JSON object. */
  readonly tags?: Readonly<Record<string, string>>;
}

/**
 * The config of vSphere's cloud controller or of its CSI driver. What is empty or false is left out.
 *
 * @group vSphere
 */
export interface VSphereConfig {
  /** The syntax of the file. */
  readonly format: "yaml" | "ini";
  /** Sorted by name. */
  readonly vcenters: readonly VSphereVCenter[];
  /** Controller: a directory of files that hold the logins, in place of a Secret. */
  readonly secretsDirectory?: string;
  /** Where regions and zones come from. */
  readonly labels?: VSphereLabels;
  /** Controller: how a Node's addresses are picked. */
  readonly nodes?: VSphereNodes;
  /** Controller: how NSX-T is reached. */
  readonly nsxt?: VSphereNsxt;
  /** Controller: routes to the Pods' networks, in NSX-T. */
  readonly route?: {
    /** The gateway that gets the routes, such as `/infra/tier-1s/t1`. */
    readonly routerPath?: string;
  };
  /** Controller: load balancers, in NSX-T. */
  readonly loadBalancer?: VSphereLoadBalancer;
  /** Controller: each class of those load balancers, by name. */
  readonly loadBalancerClass?: Readonly<Record<string, VSphereLoadBalancerClass>>;
  /** Present only in the CSI driver's config. */
  readonly csi?: VSphereCsi;
}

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
