import type { Maybe } from "../../../shared/maybe.js";

/**
 * The properties that we read of a vSphere `VirtualMachine`.
 * @group vSphere
 */
export interface VSphereVm {
  /** Its name in vCenter's inventory. */
  readonly name?: Maybe<string>;
  /** What VMware Tools reports. */
  readonly guest?: Maybe<{
    /** Gives the Hostname. */
    readonly hostName?: Maybe<string>;
    /** The NICs. */
    readonly net?: Maybe<
      readonly {
        /** The name of its network. */
        readonly network?: Maybe<string>;
        /** Its IPs. */
        readonly ipAddress?: Maybe<readonly string[]>;
        /** -1 for a device that only the guest has, such as a container bridge. */
        readonly deviceConfigId?: Maybe<number>;
      }[]
    >;
  }>;
  /** Its configuration. */
  readonly config?: Maybe<{
    /** The BIOS UUID, which gives the provider ID. */
    readonly uuid?: Maybe<string>;
    /** Such as `ubuntu64Guest`. */
    readonly guestId?: Maybe<string>;
    /** Gives the instance type. */
    readonly hardware?: Maybe<{
      /** The number of CPUs. */
      readonly numCPU?: Maybe<number>;
      /** The memory, in MiB. */
      readonly memoryMB?: Maybe<number>;
    }>;
    /** Holds cloud-init's metadata, whose static IPs are preferred. */
    readonly extraConfig?: Maybe<
      readonly {
        /** Such as `guestinfo.metadata`. */
        readonly key?: Maybe<string>;
        /** Text, or `{ _value: text }` as the JSON API gives it. */
        readonly value?: unknown;
      }[]
    >;
  }>;
  /** Its state. */
  readonly runtime?: Maybe<{
    /** `poweredOn`, `poweredOff` or `suspended`. */
    readonly powerState?: Maybe<string>;
  }>;
  /** The summary. */
  readonly summary?: Maybe<{
    /** Stands in for `config`. */
    readonly config?: Maybe<{
      /** The BIOS UUID. */
      readonly uuid?: Maybe<string>;
      /** Such as `ubuntu64Guest`. */
      readonly guestId?: Maybe<string>;
      /** The number of CPUs. */
      readonly numCpu?: Maybe<number>;
      /** The memory, in MiB. */
      readonly memorySizeMB?: Maybe<number>;
    }>;
    /** Stands in for `runtime`. */
    readonly runtime?: Maybe<{
      /** `poweredOn`, `poweredOff` or `suspended`. */
      readonly powerState?: Maybe<string>;
    }>;
  }>;
}

/**
 * What vCenter said of one VM.
 * @group vSphere
 */
export interface VSphereReplies {
  /** The VM, with `guest`, and either `config` and `runtime` or `summary`. */
  readonly vm: VSphereVm;
}

/**
 * The `nodes` section of a vSphere config, which says how to choose a Node's IPs.
 * @inline
 */
export interface VSphereNodeOptions {
  /** Ranges in which to look for the InternalIP, in this order. */
  readonly internalNetworkSubnetCidr?: readonly string[] | undefined;
  /** The same for the ExternalIP. */
  readonly externalNetworkSubnetCidr?: readonly string[] | undefined;
  /** The network on which to look for the InternalIP, if no range has one. */
  readonly internalVmNetworkName?: string | undefined;
  /** The same for the ExternalIP. */
  readonly externalVmNetworkName?: string | undefined;
  /** Ranges that never give the InternalIP. */
  readonly excludeInternalNetworkSubnetCidr?: readonly string[] | undefined;
  /** The same for the ExternalIP. */
  readonly excludeExternalNetworkSubnetCidr?: readonly string[] | undefined;
}

/**
 * The settings of the vSphere controller that decide a Node's addresses. A parsed vSphere config fits.
 * @group vSphere
 */
export interface VSphereAddressOptions {
  /** How to choose among the IPs. */
  readonly nodes?: VSphereNodeOptions | undefined;
  /** Which of `ipv4` and `ipv6` the Node must have, in this order. Default: those of `vcenters`, else `["ipv4"]`. */
  readonly ipFamilies?: readonly string[] | undefined;
  /** The config's vCenters. If their families differ, set `ipFamilies` to those of the VM's own. */
  readonly vcenters?:
    | readonly {
        /** The families of its Nodes. */
        readonly ipFamilies?: Maybe<readonly string[]>;
      }[]
    | undefined;
}
