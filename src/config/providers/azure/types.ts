import type { Secret } from "../../secret.js";
import type { Choice, SettingsInput } from "../../settings-input.js";
import type { HoldsUrls } from "../../url-passwords.js";

/**
 * Azure's azure.json as its controller has it after start-up, with the file's own key names. What is
 * unset, empty, `false` or 0 is left out, unless it has a default or `false` differs from unset.
 *
 * @group Azure
 */
export interface AzureConfig extends HoldsUrls {
  /** The cloud to call. Unset or unknown, the public one. With `resourceManagerEndpoint`, any name that the endpoint lists. */
  readonly cloud?: Choice<
    | "AzurePublicCloud"
    | "AzureCloud"
    | "AzureChinaCloud"
    | "AzureUSGovernmentCloud"
    | "AzureUSGovernment"
    | "AzureStackCloud"
  >;
  /** The URL of Azure Resource Manager, for a cloud that has no name, such as Azure Stack. */
  readonly resourceManagerEndpoint?: string;
  /** Treat `AzureStackCloud` as a cloud that has zones and the newer APIs. */
  readonly disableAzureStackCloud?: boolean;
  /** `adfs` on an Azure Stack that has its own directory. It is not used from release 1.32. */
  readonly identitySystem?: Choice<"azure_ad" | "adfs">;
  /** The ID or the domain of the directory. `AZURE_TENANT_ID` overrides it. */
  readonly tenantId?: string;
  /** The ID of the subscription that holds the machines. */
  readonly subscriptionId?: string;
  /** The ID of the application that logs in. `AZURE_CLIENT_ID` overrides it. */
  readonly aadClientId?: string;
  /** The value of the application's secret, not its ID. `AZURE_CLIENT_SECRET` overrides it. */
  readonly aadClientSecret?: Secret;
  /** The file with the application's certificate and its key. */
  readonly aadClientCertPath?: string;
  /** The password of that file. */
  readonly aadClientCertPassword?: Secret;
  /** Log in with a managed identity of the machine. */
  readonly useManagedIdentityExtension?: boolean;
  /** That identity's client ID or resource ID. Unset, the machine's own identity. */
  readonly userAssignedIdentityID?: string;
  /** Log in with the Pod's service account token. */
  readonly useFederatedWorkloadIdentityExtension?: boolean;
  /** The file with that token. `AZURE_FEDERATED_TOKEN_FILE` overrides it. */
  readonly aadFederatedTokenFile?: string;
  /** The file with a managed identity's credentials, from the MSI data plane. */
  readonly aadMSIDataPlaneIdentityPath?: string;
  /** The directory of the network resources, if that is another one. */
  readonly networkResourceTenantID?: string;
  /** The subscription of the network resources, if that is another one. */
  readonly networkResourceSubscriptionID?: string;
  /** Sent with each request. */
  readonly userAgent?: string;

  /** The resource group that holds the machines, in lower case. */
  readonly resourceGroup?: string;
  /** The region, such as `westeurope`, in lower case and without a zone. */
  readonly location?: string;
  /** The name of an edge zone in that region. */
  readonly extendedLocationName?: string;
  /** It must be set for `extendedLocationName` to count. Any text means `EdgeZone`. */
  readonly extendedLocationType?: Choice<"EdgeZone">;
  /**
   * `vmss` for scale sets, `vmssflex` for flexible ones only. Anything else means `standard`:
   * single machines, which is also the default before release 1.28.
   */
  readonly vmType: Choice<"vmss" | "standard" | "vmssflex">;
  /** The availability set, an older grouping of single machines, whose machines a basic load balancer uses. */
  readonly primaryAvailabilitySetName?: string;
  /** The scale set whose machines a basic load balancer uses. */
  readonly primaryScaleSetName?: string;
  /** Look for no machines outside scale sets. The controller does not start unless `vmType` is exactly `vmss`. */
  readonly disableAvailabilitySetNodes?: boolean;
  /** With `vmss`, look in flexible scale sets too. */
  readonly enableVmssFlexNodes?: boolean;
  /** Ask the machine's own metadata service where that is enough. */
  readonly useInstanceMetadata?: boolean;
  /** For how long a new Node counts as existing although Azure does not list its machine. */
  readonly nodeInstanceNotFoundGracePeriodInSeconds?: number;
  /** The virtual network. */
  readonly vnetName?: string;
  /** Its resource group. Unset, `resourceGroup` is used. */
  readonly vnetResourceGroup?: string;
  /** The subnet of the machines and of internal load balancers. */
  readonly subnetName?: string;
  /** The network security group in which Services get their rules. */
  readonly securityGroupName?: string;
  /** Its resource group: by default `resourceGroup`. */
  readonly securityGroupResourceGroup?: string;
  /** The route table in which Pod ranges get their routes. */
  readonly routeTableName?: string;
  /** Its resource group: by default `resourceGroup`. */
  readonly routeTableResourceGroup?: string;
  /** Tags for shared resources, as `a=b,c=d`. `tagsMap` replaces it. */
  readonly tags?: string;
  /** Tags for shared resources, by name. */
  readonly tagsMap?: Readonly<Record<string, string>>;
  /** The names of tags that are never removed, with commas between them. */
  readonly systemTags?: string;
  /** Where the settings come from: this file, a Secret, or both. */
  readonly cloudConfigType: Choice<"file" | "secret" | "merge">;

  /** The kind of load balancer. `service` is for the service gateway. Unknown text means `basic`, as does none before release 1.27. */
  readonly loadBalancerSku: Choice<"standard" | "basic" | "service">;
  /** The load balancer's name. Unset, the cluster's. */
  readonly loadBalancerName?: string;
  /** Its resource group. Unset, `resourceGroup` is used. */
  readonly loadBalancerResourceGroup?: string;
  /** The resource group of private link services: by default `resourceGroup`. */
  readonly privateLinkServiceResourceGroup?: string;
  /** How a pool gets its members: by network interface, by the Nodes' IPs or, with the service gateway, by the Pods' IPs. */
  readonly loadBalancerBackendPoolConfigurationType: Choice<
    "nodeIPConfiguration" | "nodeIP" | "podIP"
  >;
  /** The load balancers whose pools someone else fills. Only lower case matches. */
  readonly preConfiguredBackendPoolLoadBalancerTypes?: Choice<"internal" | "external" | "all">;
  /** Move pools to `nodeIP` without downtime. */
  readonly enableMigrateToIPBasedBackendPoolAPI?: boolean;
  /** Change the IP tags of a public IP in place. */
  readonly enableIPTagMutationForExistingPublicIP?: boolean;
  /** Keep control-plane Nodes out of the pools of a standard load balancer. */
  readonly excludeMasterFromStandardLB?: boolean;
  /** Give the rules of a standard load balancer no outbound translation. With another SKU, the controller does not start. */
  readonly disableOutboundSNAT?: boolean;
  /** The most rules on one load balancer. */
  readonly maximumLoadBalancerRuleCount?: number;
  /** `servicenodeport` for a probe on each port, or `shared` for one in all. */
  readonly clusterServiceLoadBalancerHealthProbeMode: Choice<"servicenodeport" | "shared">;
  /** The port of the shared probe. */
  readonly clusterServiceSharedLoadBalancerHealthProbePort: number;
  /** The path of the shared probe. */
  readonly clusterServiceSharedLoadBalancerHealthProbePath: string;
  /** Use the service gateway. It needs `podIP` and the SKU `service`, and excludes several load balancers and the move to `nodeIP`. */
  readonly serviceGatewayEnabled?: boolean;

  /** Retry a call that fails. */
  readonly cloudProviderBackoff?: boolean;
  /** How often a call is tried. Without `cloudProviderBackoff` it is tried once, whatever this says. */
  readonly cloudProviderBackoffRetries: number;
  /** The first wait, in seconds. It counts only with `cloudProviderBackoff`. */
  readonly cloudProviderBackoffDuration: number;
  /** By what each wait is multiplied. It counts only with `cloudProviderBackoff`. */
  readonly cloudProviderBackoffExponent?: number;
  /** How much a wait may vary. It counts only with `cloudProviderBackoff`. */
  readonly cloudProviderBackoffJitter?: number;
  /** Keep to a minimum wait when Azure asks for a retry. */
  readonly enableMinimumRetryAfter?: boolean;
  /** Limit the calls to Azure. From release 1.32, this and the four keys after it have no effect. */
  readonly cloudProviderRateLimit?: boolean;
  /** Reads per second. */
  readonly cloudProviderRateLimitQPS?: number;
  /** The largest burst of reads. */
  readonly cloudProviderRateLimitBucket?: number;
  /** Writes per second. */
  readonly cloudProviderRateLimitQPSWrite?: number;
  /** The largest burst of writes. */
  readonly cloudProviderRateLimitBucketWrite?: number;
  /** Keep no answers, and ask Azure each time. */
  readonly disableAPICallCache?: boolean;
  /** How long a single machine is cached, in seconds. */
  readonly vmCacheTTLInSeconds?: number;
  /** How long uniform scale sets are cached, in seconds. */
  readonly vmssCacheTTLInSeconds?: number;
  /** How long their machines are cached, in seconds. */
  readonly vmssVirtualMachinesCacheTTLInSeconds?: number;
  /** How long flexible scale sets are cached, in seconds. */
  readonly vmssFlexCacheTTLInSeconds?: number;
  /** How long the machines of flexible scale sets are cached, in seconds. */
  readonly vmssFlexVMCacheTTLInSeconds?: number;
  /** How long the list of machines outside uniform sets is cached, in seconds. */
  readonly nonVmssUniformNodesCacheTTLInSeconds?: number;
  /** How long availability sets are cached, in seconds. */
  readonly availabilitySetsCacheTTLInSeconds?: number;
  /** How long load balancers are cached, in seconds. */
  readonly loadBalancerCacheTTLInSeconds?: number;
  /** How long the security group is cached, in seconds. */
  readonly nsgCacheTTLInSeconds?: number;
  /** How long the route table is cached, in seconds. */
  readonly routeTableCacheTTLInSeconds?: number;
  /** How long private link services are cached, in seconds. */
  readonly plsCacheTTLInSeconds?: number;
  /** How long public IPs are cached, in seconds. */
  readonly publicIPCacheTTLInSeconds?: number;
  /** List a scale set's machines without their power state. */
  readonly listVmssVirtualMachinesWithoutInstanceView?: boolean;
  /** How long to wait after routes have changed, in seconds. */
  readonly routeUpdateWaitingInSeconds: number;
  /** How often routes are updated, in seconds. */
  readonly routeUpdateIntervalInSeconds?: number;
  /** How often the pools of local Services are updated, in seconds. */
  readonly loadBalancerBackendPoolUpdateIntervalInSeconds?: number;
  /** How many machines of a scale set are updated at once. */
  readonly putVMSSVMBatchSize?: number;

  /** Where a managed identity finds its token for `networkResourceTenantID`. */
  readonly auxiliaryTokenProvider?: AzureTokenProviderConfig;
  /** Several standard load balancers, in place of one. One must have the cluster's name. They need the pool type `nodeIP`. */
  readonly multipleStandardLoadBalancerConfigurations?: readonly AzureLoadBalancerConfig[];
}

/**
 * The Key Vault secret that holds a token for a second directory.
 *
 * @group Azure
 */
export interface AzureTokenProviderConfig {
  /** The vault's subscription. */
  readonly subscriptionID?: string;
  /** The vault's resource group. */
  readonly resourceGroup?: string;
  /** The vault's name. */
  readonly vaultName?: string;
  /** The secret's name. */
  readonly secretName?: string;
}

/**
 * One of several standard load balancers.
 *
 * @group Azure
 */
export interface AzureLoadBalancerConfig {
  /** Its name, which no other may have. Its internal twin is called `NAME-internal`. */
  readonly name?: string;
  /** The scale set or availability set whose machines always join it. Each load balancer needs one of its own. */
  readonly primaryVMSet?: string;
  /** Whether new Services may be put on it. */
  readonly allowServicePlacement?: boolean;
  /** The Services that may use it. */
  readonly serviceLabelSelector?: AzureLabelSelector;
  /** The namespaces whose Services may use it. */
  readonly serviceNamespaceSelector?: AzureLabelSelector;
  /** The Nodes that should join it. */
  readonly nodeSelector?: AzureLabelSelector;
}

/**
 * A Kubernetes label selector. An object must meet all of it.
 *
 * @group Azure
 */
export interface AzureLabelSelector {
  /** Labels with their exact values. */
  readonly matchLabels?: Readonly<Record<string, string>>;
  /** Further conditions. */
  readonly matchExpressions?: readonly AzureLabelRequirement[];
}

/**
 * One condition of an {@link AzureLabelSelector}.
 *
 * @group Azure
 */
export interface AzureLabelRequirement {
  /** The label's name. */
  readonly key?: string;
  /** How the label is compared, in its exact case. */
  readonly operator?: Choice<"In" | "NotIn" | "Exists" | "DoesNotExist">;
  /** The values for `In` and `NotIn`. */
  readonly values?: readonly string[];
}

/** @inline */
type SelectorInput = SettingsInput<
  Pick<AzureLabelSelector, "matchLabels"> & {
    /** Further conditions. */
    readonly matchExpressions: readonly NonNullable<SettingsInput<AzureLabelRequirement>>[];
  }
>;

/** @inline */
type LoadBalancerInput = NonNullable<
  SettingsInput<Pick<AzureLoadBalancerConfig, "name" | "primaryVMSet" | "allowServicePlacement">>
> & {
  /** The Services that may use it. */
  readonly serviceLabelSelector?: SelectorInput;
  /** The namespaces whose Services may use it. */
  readonly serviceNamespaceSelector?: SelectorInput;
  /** The Nodes that should join it. */
  readonly nodeSelector?: SelectorInput;
};

/**
 * Settings to write: any part of an {@link AzureConfig}, or the whole of one. `null` removes a key or a section.
 *
 * @group Azure
 */
export interface AzureConfigInput extends NonNullable<
  SettingsInput<
    Omit<AzureConfig, "auxiliaryTokenProvider" | "multipleStandardLoadBalancerConfigurations">
  >
> {
  /** Where a managed identity finds its token for `networkResourceTenantID`. */
  readonly auxiliaryTokenProvider?: SettingsInput<AzureTokenProviderConfig>;
  /** The load balancers to add or change: a list, or an object by name in which `null` removes one. */
  readonly multipleStandardLoadBalancerConfigurations?:
    | readonly LoadBalancerInput[]
    | Readonly<Record<string, LoadBalancerInput | null | undefined>>
    | null
    | undefined;
}
