import type { Maybe } from "../../../shared/maybe.js";

/**
 * The fields of an {@link AzurePublicIpAddress} that the REST API puts under `properties`.
 * @inline
 */
export interface AzurePublicIpAddressProperties {
  /** The IP, unless it is dynamic and has been released. */
  readonly ipAddress?: Maybe<string>;
}

/**
 * A public IP on Azure. The SDK's `PublicIPAddress` fits.
 * @group Azure
 */
export interface AzurePublicIpAddress extends AzurePublicIpAddressProperties {
  /** Its resource ID. */
  readonly id?: Maybe<string>;
  /** The REST API's place for the other fields. */
  readonly properties?: Maybe<AzurePublicIpAddressProperties>;
  /** Never set. It keeps a NIC from fitting this type. */
  readonly ipConfigurations?: undefined;
}

/**
 * The fields of an {@link AzureIpConfiguration} that the REST API puts under `properties`.
 * @inline
 */
export interface AzureIpConfigurationProperties {
  /** Whether it is the NIC's primary one. */
  readonly primary?: Maybe<boolean>;
  /** The private IP. */
  readonly privateIPAddress?: Maybe<string>;
  /** The same, as an older `az` spells it. */
  readonly privateIpAddress?: Maybe<string>;
  /** Names its public IP. */
  readonly publicIPAddress?: Maybe<AzurePublicIpAddress>;
  /** The same, as an older `az` spells it. */
  readonly publicIpAddress?: Maybe<AzurePublicIpAddress>;
  /** Its subnet. */
  readonly subnet?: Maybe<{
    /** Serves as the ID of its network. */
    readonly id?: Maybe<string>;
  }>;
}

/**
 * One private IP of an Azure NIC, with its public IP.
 * @inline
 */
export interface AzureIpConfiguration extends AzureIpConfigurationProperties {
  /** Its resource ID. */
  readonly id?: Maybe<string>;
  /** The REST API's place for the other fields. */
  readonly properties?: Maybe<AzureIpConfigurationProperties>;
}

/**
 * The fields of an {@link AzureNetworkInterface} that the REST API puts under `properties`.
 * @inline
 */
export interface AzureNetworkInterfaceProperties {
  /** Its IPs. */
  readonly ipConfigurations?: Maybe<readonly AzureIpConfiguration[]>;
}

/**
 * A NIC on Azure. The SDK's `NetworkInterface` fits.
 * @group Azure
 */
export interface AzureNetworkInterface extends AzureNetworkInterfaceProperties {
  /** Its resource ID. */
  readonly id?: Maybe<string>;
  /** The REST API's place for the other fields. */
  readonly properties?: Maybe<AzureNetworkInterfaceProperties>;
  /** Never set. It keeps a public IP from fitting this type. */
  readonly ipAddress?: undefined;
}

/**
 * The fields of an {@link AzureVm} that the REST API puts under `properties`.
 * @inline
 */
export interface AzureVmProperties {
  /** Such as `Succeeded`. */
  readonly provisioningState?: Maybe<string>;
  /** Gives the instance type, except in a uniform scale set. */
  readonly hardwareProfile?: Maybe<{
    /** Such as `Standard_D4s_v5`. */
    readonly vmSize?: Maybe<string>;
  }>;
  /** Its operating system. */
  readonly osProfile?: Maybe<{
    /** The default Hostname. */
    readonly computerName?: Maybe<string>;
  }>;
  /** Its networking. */
  readonly networkProfile?: Maybe<{
    /** Names its NICs. */
    readonly networkInterfaces?: Maybe<
      readonly {
        /** The NIC's resource ID. */
        readonly id?: Maybe<string>;
        /** Whether it is the primary NIC. */
        readonly primary?: Maybe<boolean>;
        /** The REST API's place for `primary`. */
        readonly properties?: Maybe<{
          /** Whether it is the primary NIC. */
          readonly primary?: Maybe<boolean>;
        }>;
      }[]
    >;
  }>;
  /** Present only if you ask with `expand: "instanceView"`. Without it a VM is never shut down. */
  readonly instanceView?: Maybe<{
    /** Stands in for a zone. */
    readonly platformFaultDomain?: Maybe<number>;
    /** Its states. */
    readonly statuses?: Maybe<
      readonly {
        /** Such as `PowerState/running`. */
        readonly code?: Maybe<string>;
      }[]
    >;
  }>;
  /** Set in a flexible scale set. */
  readonly virtualMachineScaleSet?: Maybe<{
    /** The set's resource ID. */
    readonly id?: Maybe<string>;
  }>;
}

/**
 * The fields that we read of an Azure VM. The SDK's `VirtualMachine` and `VirtualMachineScaleSetVM` fit.
 * @group Azure
 */
export interface AzureVm extends AzureVmProperties {
  /** Its resource ID. */
  readonly id?: Maybe<string>;
  /** Its name. */
  readonly name?: Maybe<string>;
  /** Its region. */
  readonly location: string;
  /** Its availability zone, such as `["1"]`. */
  readonly zones?: Maybe<readonly string[]>;
  /** Set when it is read through its scale set. */
  readonly instanceId?: Maybe<string>;
  /** Gives the instance type in a uniform scale set. */
  readonly sku?: Maybe<{
    /** Such as `Standard_D4s_v5`. */
    readonly name?: Maybe<string>;
  }>;
  /** Such as `VM running`. `az vm show -d` prints it in place of the instance view. */
  readonly powerState?: Maybe<string>;
  /** The REST API's place for the other fields. */
  readonly properties?: Maybe<AzureVmProperties>;
}

/**
 * What Azure said of one VM. Resources that are not its own may be in the lists.
 * @group Azure
 */
export interface AzureReplies {
  /** The VM. */
  readonly vm: AzureVm;
  /** Its NICs. Without them it has no addresses. */
  readonly networkInterfaces?: readonly AzureNetworkInterface[] | undefined;
  /** The public IPs that those NICs name. Without them it has no ExternalIP. */
  readonly publicIpAddresses?: readonly AzurePublicIpAddress[] | undefined;
}

/**
 * What decides an Azure Node's addresses besides the replies. A parsed Azure config fits.
 * @group Azure
 */
export interface AzureAddressOptions {
  /** The Node's name, which becomes its Hostname. Default: the computer name, else the VM's, in lower case. */
  readonly nodeName?: string | undefined;
  /** Has no effect: the VM's own record says what kind it is. It lets a parsed config be passed. */
  readonly vmType?: string | undefined;
}
