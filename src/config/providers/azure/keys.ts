/** Every key of azure.json. */
import { keysOf, type KeyFacts, type RemovedKey, type Section } from "../../engine/table.js";
import {
  BOOLEAN,
  FLOAT,
  INTEGER,
  INTEGER_32,
  LIST,
  mapOf,
  SECRET,
  TEXT,
  type ValueType,
} from "../../engine/value-types.js";
import { asFloat32 } from "../../../shared/yaml/scalars.js";
import type {
  AzureConfig,
  AzureLoadBalancerConfig,
  AzureLabelRequirement,
  AzureTokenProviderConfig,
} from "./types.js";

type Rows<Settings> = Record<keyof Settings, Omit<KeyFacts, "name">>;

/** A config has the file's own names, so a row needs to give its name only once. */
function named<Settings>(rows: Rows<Settings>, common?: Partial<KeyFacts>) {
  const entries = Object.entries<Omit<KeyFacts, "name">>(rows);
  return keysOf(
    Object.fromEntries(entries.map(([name, row]) => [name, { name, ...common, ...row }])),
  );
}

/** Go's struct embeds these keys, and its decoder turns a bare number into text only in the others. */
const EMBEDDED = { refusesBareScalars: true };

const FLOAT_32: ValueType = {
  ...FLOAT,
  read: (value) =>
    Number.isFinite(Math.fround(Number(value))) ? asFloat32(Number(value)) : undefined,
};

const LOGIN = {
  cloud: {
    type: TEXT,
    decidesLogin: true,
    aliases: ["environment", "cloudName", "cloudEnvironment", "azureEnvironment"],
  },
  resourceManagerEndpoint: {
    type: TEXT,
    decidesLogin: true,
    aliases: ["resourceManagerEndpointUrl", "armEndpoint"],
  },
  disableAzureStackCloud: { type: BOOLEAN },
  identitySystem: { type: TEXT },
  tenantId: {
    type: TEXT,
    decidesLogin: true,
    mustMatchCloud: true,
    aliases: ["tenant", "aadTenantId", "directoryId"],
  },
  subscriptionId: { type: TEXT, mustMatchCloud: true, aliases: ["subscription"] },
  // People swap it with the secret.
  aadClientId: {
    type: TEXT,
    isHidden: true,
    decidesLogin: true,
    mustMatchCloud: true,
    aliases: ["clientId", "appId", "applicationId", "aadAppId"],
  },
  aadClientSecret: {
    type: SECRET,
    decidesLogin: true,
    aliases: ["clientSecret", "password", "secret", "aadSecret"],
  },
  aadClientCertPath: {
    type: TEXT,
    decidesLogin: true,
    aliases: [
      "clientCertPath",
      "clientCertificatePath",
      "aadClientCertificatePath",
      "aadClientCert",
    ],
  },
  aadClientCertPassword: {
    type: SECRET,
    decidesLogin: true,
    aliases: ["clientCertPassword", "clientCertificatePassword"],
  },
  useManagedIdentityExtension: {
    type: BOOLEAN,
    decidesLogin: true,
    aliases: ["useManagedIdentity", "managedIdentity", "useMsi"],
  },
  userAssignedIdentityID: {
    type: TEXT,
    decidesLogin: true,
    mustMatchCloud: true,
    aliases: [
      "userAssignedIdentity",
      "userAssignedIdentityClientId",
      "managedIdentityClientId",
      "userAssignedId",
    ],
  },
  useFederatedWorkloadIdentityExtension: {
    type: BOOLEAN,
    decidesLogin: true,
    aliases: [
      "useWorkloadIdentity",
      "useWorkloadIdentityExtension",
      "useFederatedWorkloadIdentity",
    ],
  },
  aadFederatedTokenFile: { type: TEXT, decidesLogin: true, aliases: ["federatedTokenFile"] },
  aadMSIDataPlaneIdentityPath: { type: TEXT, decidesLogin: true },
  networkResourceTenantID: { type: TEXT, decidesLogin: true, mustMatchCloud: true },
  networkResourceSubscriptionID: { type: TEXT, mustMatchCloud: true },
  userAgent: { type: TEXT },
} satisfies Partial<Rows<AzureConfig>>;

type NotHere =
  keyof typeof LOGIN | "auxiliaryTokenProvider" | "multipleStandardLoadBalancerConfigurations";

const OTHERS = named<Omit<AzureConfig, NotHere>>({
  resourceGroup: {
    type: TEXT,
    mustMatchCloud: true,
    aliases: ["resourceGroupName", "nodeResourceGroup"],
  },
  location: { type: TEXT, mustMatchCloud: true, aliases: ["region"] },
  extendedLocationName: { type: TEXT },
  extendedLocationType: { type: TEXT },
  vmType: { type: TEXT, default: "vmss" },
  primaryAvailabilitySetName: { type: TEXT, mustMatchCloud: true },
  primaryScaleSetName: { type: TEXT, mustMatchCloud: true },
  disableAvailabilitySetNodes: { type: BOOLEAN },
  enableVmssFlexNodes: { type: BOOLEAN },
  useInstanceMetadata: { type: BOOLEAN, aliases: ["useInstanceMetadataService", "useImds"] },
  nodeInstanceNotFoundGracePeriodInSeconds: { type: INTEGER },
  vnetName: {
    type: TEXT,
    mustMatchCloud: true,
    aliases: ["vnet", "virtualNetwork", "virtualNetworkName"],
  },
  vnetResourceGroup: {
    type: TEXT,
    mustMatchCloud: true,
    aliases: ["vnetResourceGroupName", "virtualNetworkResourceGroup", "networkResourceGroup"],
  },
  subnetName: { type: TEXT, mustMatchCloud: true, aliases: ["subnet"] },
  securityGroupName: {
    type: TEXT,
    mustMatchCloud: true,
    aliases: ["securityGroup", "nsgName", "networkSecurityGroup", "networkSecurityGroupName"],
  },
  securityGroupResourceGroup: { type: TEXT, mustMatchCloud: true, aliases: ["nsgResourceGroup"] },
  routeTableName: { type: TEXT, mustMatchCloud: true, aliases: ["routeTable"] },
  routeTableResourceGroup: { type: TEXT, mustMatchCloud: true },
  tags: { type: TEXT, holdsItems: true, holdsPairs: true },
  tagsMap: { type: mapOf(TEXT) },
  systemTags: { type: TEXT, holdsItems: true },
  cloudConfigType: { type: TEXT, default: "merge" },

  loadBalancerSku: { type: TEXT, default: "standard", aliases: ["sku", "lbSku"] },
  loadBalancerName: { type: TEXT, mustMatchCloud: true },
  loadBalancerResourceGroup: { type: TEXT, mustMatchCloud: true },
  privateLinkServiceResourceGroup: { type: TEXT, mustMatchCloud: true },
  loadBalancerBackendPoolConfigurationType: {
    type: TEXT,
    default: "nodeIPConfiguration",
    aliases: ["backendPoolType", "loadBalancerBackendPoolType"],
  },
  preConfiguredBackendPoolLoadBalancerTypes: { type: TEXT },
  enableMigrateToIPBasedBackendPoolAPI: { type: BOOLEAN },
  enableIPTagMutationForExistingPublicIP: { type: BOOLEAN },
  excludeMasterFromStandardLB: { type: BOOLEAN },
  disableOutboundSNAT: { type: BOOLEAN },
  maximumLoadBalancerRuleCount: { type: INTEGER },
  clusterServiceLoadBalancerHealthProbeMode: { type: TEXT, default: "servicenodeport" },
  clusterServiceSharedLoadBalancerHealthProbePort: { type: INTEGER_32, default: 10256 },
  clusterServiceSharedLoadBalancerHealthProbePath: { type: TEXT, default: "/healthz" },
  serviceGatewayEnabled: { type: BOOLEAN },

  cloudProviderBackoff: { type: BOOLEAN },
  cloudProviderBackoffRetries: { type: INTEGER, default: 1 },
  cloudProviderBackoffDuration: { type: INTEGER, default: 5 },
  cloudProviderBackoffExponent: { type: FLOAT },
  cloudProviderBackoffJitter: { type: FLOAT },
  enableMinimumRetryAfter: { type: BOOLEAN },
  cloudProviderRateLimit: { type: BOOLEAN },
  cloudProviderRateLimitQPS: { type: FLOAT_32 },
  cloudProviderRateLimitBucket: { type: INTEGER },
  cloudProviderRateLimitQPSWrite: { type: FLOAT_32 },
  cloudProviderRateLimitBucketWrite: { type: INTEGER },
  disableAPICallCache: { type: BOOLEAN },
  vmCacheTTLInSeconds: { type: INTEGER },
  vmssCacheTTLInSeconds: { type: INTEGER },
  vmssVirtualMachinesCacheTTLInSeconds: { type: INTEGER },
  vmssFlexCacheTTLInSeconds: { type: INTEGER },
  vmssFlexVMCacheTTLInSeconds: { type: INTEGER },
  nonVmssUniformNodesCacheTTLInSeconds: { type: INTEGER },
  availabilitySetsCacheTTLInSeconds: { type: INTEGER },
  loadBalancerCacheTTLInSeconds: { type: INTEGER },
  nsgCacheTTLInSeconds: { type: INTEGER },
  routeTableCacheTTLInSeconds: { type: INTEGER },
  plsCacheTTLInSeconds: { type: INTEGER },
  publicIPCacheTTLInSeconds: { type: INTEGER },
  listVmssVirtualMachinesWithoutInstanceView: { type: BOOLEAN },
  routeUpdateWaitingInSeconds: { type: INTEGER, default: 30 },
  routeUpdateIntervalInSeconds: { type: INTEGER },
  loadBalancerBackendPoolUpdateIntervalInSeconds: { type: INTEGER },
  putVMSSVMBatchSize: { type: INTEGER },
});

export const TOKEN_PROVIDER: Section = {
  name: "auxiliaryTokenProvider",
  field: "auxiliaryTokenProvider",
  keys: named<AzureTokenProviderConfig>(
    {
      subscriptionID: { type: TEXT },
      resourceGroup: { type: TEXT },
      vaultName: { type: TEXT },
      secretName: { type: TEXT },
    },
    EMBEDDED,
  ),
};

function selector(name: string): Section {
  const expressions: Section = {
    name: "matchExpressions",
    listField: "matchExpressions",
    keys: named<AzureLabelRequirement>(
      { key: { type: TEXT }, operator: { type: TEXT }, values: { type: LIST } },
      EMBEDDED,
    ),
  };
  const keys = named({ matchLabels: { type: mapOf(TEXT) } }, EMBEDDED);
  return { name, field: name, keys, sections: [expressions] };
}

export const SELECTORS = ["serviceLabelSelector", "serviceNamespaceSelector", "nodeSelector"].map(
  selector,
);

export const LOAD_BALANCERS: Section = {
  name: "multipleStandardLoadBalancerConfigurations",
  listField: "multipleStandardLoadBalancerConfigurations",
  matchBy: "name",
  keys: named<Pick<AzureLoadBalancerConfig, "name" | "primaryVMSet" | "allowServicePlacement">>({
    name: { type: TEXT },
    primaryVMSet: { type: TEXT, mustMatchCloud: true, ...EMBEDDED },
    allowServicePlacement: { type: BOOLEAN },
  }),
  sections: SELECTORS,
};

/** Each had a block of rate limits, such as `diskRateLimit`. */
const CLIENTS = [
  "attachDetachDisk",
  "availabilitySet",
  "containerService",
  "deployment",
  "disk",
  "interface",
  "loadBalancer",
  "privateDNS",
  "privateDNSZoneGroup",
  "privateEndpoint",
  "privateLinkService",
  "publicIPAddress",
  "route",
  "routeTable",
  "securityGroup",
  "snapshot",
  "storageAccount",
  "subnets",
  "virtualMachine",
  "virtualMachineScaleSet",
  "virtualMachineSizes",
  "virtualNetwork",
];

const SEVERAL = "List the load balancers in multipleStandardLoadBalancerConfigurations.";
const BY_FLAG = "Name the Secret with the controller's flags, and remove this key.";

const REMOVED: readonly RemovedKey[] = [
  ...CLIENTS.map((client) => ({
    name: `${client}RateLimit`,
    until: 31,
    hint: "The controller no longer limits its calls. Remove it.",
  })),
  {
    name: "availabilitySetNodesCacheTTLInSeconds",
    until: 28,
    renamedTo: "nonVmssUniformNodesCacheTTLInSeconds",
  },
  { name: "cloudConfigKey", until: 28, hint: BY_FLAG },
  { name: "secretName", until: 28, hint: BY_FLAG },
  { name: "secretNamespace", until: 28, hint: BY_FLAG },
  { name: "enableMultipleStandardLoadBalancers", until: 27, hint: SEVERAL },
  { name: "nodePoolsWithoutDedicatedSLB", until: 27, hint: SEVERAL },
];

export const AZURE_JSON: Section = {
  name: "",
  keys: [...named(LOGIN, EMBEDDED), ...OTHERS],
  sections: [TOKEN_PROVIDER, LOAD_BALANCERS],
  removedKeys: REMOVED,
  // AKS writes these for other programs.
  foreignNames: [
    "cloudProviderBackoffMode",
    "providerVaultName",
    "providerKeyName",
    "providerKeyVersion",
  ],
};
