/** Every key of azure.json. */
import {
  EXACT,
  EXACT_LOGIN,
  LOGIN,
  OWN,
  OWN_EXACT,
  OWN_EXACT_LOGIN,
  OWN_LOGIN,
} from "../../engine/key-traits.js";
import { defineKeys, type KeyFacts, type RemovedKey, type Section } from "../../engine/table.js";
import {
  BOOLEAN,
  FLOAT,
  INTEGER,
  INTEGER_32,
  LIST,
  makeMapType,
  SECRET,
  TEXT,
  URL_TEXT,
  type ValueType,
} from "../../engine/value-types.js";
import { roundToFloat32 } from "../../../shared/yaml/scalars.js";
import type {
  AzureConfig,
  AzureLoadBalancerConfig,
  AzureLabelRequirement,
  AzureTokenProviderConfig,
} from "./types.js";

export const POOL_TYPE = "loadBalancerBackendPoolConfigurationType";
export const PROBE_MODE = "clusterServiceLoadBalancerHealthProbeMode";
export const PROBE_PORT = "clusterServiceSharedLoadBalancerHealthProbePort";
export const PROBE_PATH = "clusterServiceSharedLoadBalancerHealthProbePath";

/** Earlier releases have no service gateway, and replace the pool type `podIP` with their default. */
export const FIRST_WITH_GATEWAY = "1.36.5";

/** The names that the controller knows, by the cloud that they stand for. */
export const CLOUDS = {
  public: ["AzurePublicCloud", "AzureCloud"],
  china: ["AzureChinaCloud"],
  government: ["AzureUSGovernmentCloud", "AzureUSGovernment"],
  stack: ["AzureStackCloud"],
} as const;

type Rows<Settings> = Record<keyof Settings, Omit<KeyFacts, "name">>;

/** A config has the file's own names, so a row needs to give its name only once. */
function defineOwnNames<Settings>(rows: Rows<Settings>, common?: Partial<KeyFacts>) {
  const entries = Object.entries<Omit<KeyFacts, "name">>(rows);
  return defineKeys(
    Object.fromEntries(entries.map(([name, row]) => [name, { name, ...common, ...row }])),
  );
}

/** Go's struct embeds these keys, and its decoder turns a bare number into text only in the others. */
const EMBEDDED = { refusesBareScalars: true };

const FLOAT_32: ValueType = {
  ...FLOAT,
  read: (value) =>
    Number.isFinite(Math.fround(Number(value))) ? roundToFloat32(Number(value)) : undefined,
};

const LOGIN_ROWS = {
  cloud: {
    ...LOGIN,
    examples: Object.values(CLOUDS).flat(),
    ignoresCase: true,
    impliedDefault: "AzurePublicCloud",
    aliases: ["environment", "cloudName", "cloudEnvironment", "azureEnvironment"],
  },
  resourceManagerEndpoint: {
    ...OWN_LOGIN,
    type: URL_TEXT,
    aliases: ["resourceManagerEndpointUrl", "armEndpoint"],
  },
  disableAzureStackCloud: { type: BOOLEAN },
  identitySystem: { type: TEXT, choices: ["azure_ad", "adfs"], ignoresCase: true },
  tenantId: { ...EXACT_LOGIN, aliases: ["tenant", "aadTenantId", "directoryId"] },
  subscriptionId: { ...EXACT, aliases: ["subscription"] },
  // People swap it with the secret.
  aadClientId: {
    ...OWN_EXACT_LOGIN,
    isHidden: true,
    aliases: ["clientId", "appId", "applicationId", "aadAppId"],
  },
  aadClientSecret: {
    ...OWN_LOGIN,
    type: SECRET,
    aliases: ["clientSecret", "password", "secret", "aadSecret"],
  },
  aadClientCertPath: {
    ...OWN_LOGIN,
    aliases: [
      "clientCertPath",
      "clientCertificatePath",
      "aadClientCertificatePath",
      "aadClientCert",
    ],
  },
  aadClientCertPassword: {
    ...OWN_LOGIN,
    type: SECRET,
    aliases: ["clientCertPassword", "clientCertificatePassword"],
  },
  useManagedIdentityExtension: {
    ...OWN_LOGIN,
    type: BOOLEAN,
    aliases: ["useManagedIdentity", "managedIdentity", "useMsi"],
  },
  userAssignedIdentityID: {
    ...OWN_EXACT_LOGIN,
    aliases: [
      "userAssignedIdentity",
      "userAssignedIdentityClientId",
      "managedIdentityClientId",
      "userAssignedId",
    ],
  },
  useFederatedWorkloadIdentityExtension: {
    ...OWN_LOGIN,
    type: BOOLEAN,
    since: "1.28",
    aliases: [
      "useWorkloadIdentity",
      "useWorkloadIdentityExtension",
      "useFederatedWorkloadIdentity",
    ],
  },
  aadFederatedTokenFile: { ...OWN_LOGIN, since: "1.28", aliases: ["federatedTokenFile"] },
  aadMSIDataPlaneIdentityPath: { ...OWN_LOGIN, since: ["1.29.13", "1.30.9", "1.31.3", "1.32.1"] },
  networkResourceTenantID: OWN_EXACT_LOGIN,
  networkResourceSubscriptionID: OWN_EXACT,
  userAgent: { type: TEXT, since: "1.1" },
} satisfies Partial<Rows<AzureConfig>>;

type NotHere =
  | "urlsWithPasswords"
  | keyof typeof LOGIN_ROWS
  | "auxiliaryTokenProvider"
  | "multipleStandardLoadBalancerConfigurations";

const OTHERS = defineOwnNames<Omit<AzureConfig, NotHere>>({
  resourceGroup: { ...EXACT, aliases: ["resourceGroupName", "nodeResourceGroup"] },
  location: { ...EXACT, aliases: ["region"] },
  extendedLocationName: { type: TEXT },
  extendedLocationType: { type: TEXT, choices: ["EdgeZone"], ignoresCase: true },
  vmType: { ...OWN, choices: ["vmss", "standard", "vmssflex"], ignoresCase: true, default: "vmss" },
  primaryAvailabilitySetName: OWN_EXACT,
  primaryScaleSetName: OWN_EXACT,
  disableAvailabilitySetNodes: { ...OWN, type: BOOLEAN },
  enableVmssFlexNodes: { ...OWN, type: BOOLEAN, since: "1.26" },
  useInstanceMetadata: {
    ...OWN,
    type: BOOLEAN,
    aliases: ["useInstanceMetadataService", "useImds"],
  },
  nodeInstanceNotFoundGracePeriodInSeconds: {
    type: INTEGER,
    since: ["1.33.15", "1.34.12", "1.35.7", "1.36.3"],
  },
  vnetName: { ...OWN_EXACT, aliases: ["vnet", "virtualNetwork", "virtualNetworkName"] },
  vnetResourceGroup: {
    ...OWN_EXACT,
    aliases: ["vnetResourceGroupName", "virtualNetworkResourceGroup", "networkResourceGroup"],
  },
  subnetName: { ...EXACT, aliases: ["subnet"] },
  securityGroupName: {
    ...OWN_EXACT,
    aliases: ["securityGroup", "nsgName", "networkSecurityGroup", "networkSecurityGroupName"],
  },
  securityGroupResourceGroup: { ...EXACT, aliases: ["nsgResourceGroup"] },
  routeTableName: { ...OWN_EXACT, aliases: ["routeTable"] },
  routeTableResourceGroup: EXACT,
  tags: { type: TEXT, holdsItems: true },
  tagsMap: { ...OWN, type: makeMapType(TEXT), since: ["1.0.7", "1.1.3"] },
  systemTags: { ...OWN, holdsItems: true },
  cloudConfigType: {
    ...OWN,
    choices: ["file", "secret", "merge"],
    ignoresCase: true,
    default: "merge",
  },

  loadBalancerSku: {
    ...OWN,
    choices: ["standard", "basic", "service"],
    ignoresCase: true,
    default: "standard",
    aliases: ["sku", "lbSku"],
  },
  loadBalancerName: EXACT,
  loadBalancerResourceGroup: EXACT,
  privateLinkServiceResourceGroup: { ...EXACT, since: ["1.0.19", "1.1.15", "1.23.12"] },
  loadBalancerBackendPoolConfigurationType: {
    ...OWN,
    choices: ["nodeIPConfiguration", "nodeIP", "podIP"],
    ignoresCase: true,
    since: "1.23",
    default: "nodeIPConfiguration",
    aliases: ["backendPoolType", "loadBalancerBackendPoolType"],
  },
  preConfiguredBackendPoolLoadBalancerTypes: {
    type: TEXT,
    choices: ["internal", "external", "all"],
  },
  enableMigrateToIPBasedBackendPoolAPI: {
    type: BOOLEAN,
    since: ["1.24.21", "1.25.15", "1.26.11", "1.27.5"],
  },
  enableIPTagMutationForExistingPublicIP: {
    type: BOOLEAN,
    since: ["1.32.17", "1.33.12", "1.34.9", "1.35.4"],
  },
  excludeMasterFromStandardLB: { ...OWN, type: BOOLEAN, impliedDefault: true },
  disableOutboundSNAT: { ...OWN, type: BOOLEAN },
  maximumLoadBalancerRuleCount: { ...OWN, type: INTEGER, impliedDefault: 250 },
  clusterServiceLoadBalancerHealthProbeMode: {
    ...OWN,
    choices: ["servicenodeport", "shared"],
    ignoresCase: true,
    since: "1.28.5",
    default: "servicenodeport",
  },
  clusterServiceSharedLoadBalancerHealthProbePort: {
    type: INTEGER_32,
    since: "1.28.5",
    default: 10256,
  },
  clusterServiceSharedLoadBalancerHealthProbePath: {
    type: TEXT,
    since: "1.28.5",
    default: "/healthz",
  },
  serviceGatewayEnabled: { type: BOOLEAN, since: FIRST_WITH_GATEWAY },

  cloudProviderBackoff: { ...OWN, type: BOOLEAN },
  cloudProviderBackoffRetries: { ...OWN, type: INTEGER, impliedDefault: 6 },
  cloudProviderBackoffDuration: { ...OWN, type: INTEGER, default: 5 },
  cloudProviderBackoffExponent: { ...OWN, type: FLOAT, impliedDefault: 1.5 },
  cloudProviderBackoffJitter: { ...OWN, type: FLOAT, impliedDefault: 1 },
  enableMinimumRetryAfter: { type: BOOLEAN, since: "1.33.1" },
  cloudProviderRateLimit: { ...OWN, type: BOOLEAN },
  cloudProviderRateLimitQPS: { ...OWN, type: FLOAT_32 },
  cloudProviderRateLimitBucket: { ...OWN, type: INTEGER },
  cloudProviderRateLimitQPSWrite: { ...OWN, type: FLOAT_32 },
  cloudProviderRateLimitBucketWrite: { ...OWN, type: INTEGER },
  disableAPICallCache: { type: BOOLEAN, since: "1.28" },
  vmCacheTTLInSeconds: { type: INTEGER, impliedDefault: 60 },
  vmssCacheTTLInSeconds: { ...OWN, type: INTEGER, impliedDefault: 600 },
  vmssVirtualMachinesCacheTTLInSeconds: { ...OWN, type: INTEGER, impliedDefault: 600 },
  vmssFlexCacheTTLInSeconds: { ...OWN, type: INTEGER, impliedDefault: 600, since: "1.25" },
  vmssFlexVMCacheTTLInSeconds: { ...OWN, type: INTEGER, impliedDefault: 600, since: "1.25" },
  nonVmssUniformNodesCacheTTLInSeconds: { type: INTEGER, impliedDefault: 900, since: "1.26" },
  availabilitySetsCacheTTLInSeconds: { type: INTEGER, impliedDefault: 600 },
  loadBalancerCacheTTLInSeconds: { type: INTEGER, impliedDefault: 120 },
  nsgCacheTTLInSeconds: { type: INTEGER, impliedDefault: 120 },
  routeTableCacheTTLInSeconds: { type: INTEGER, impliedDefault: 120 },
  plsCacheTTLInSeconds: {
    type: INTEGER,
    impliedDefault: 120,
    since: ["1.0.19", "1.1.15", "1.23.12"],
  },
  publicIPCacheTTLInSeconds: {
    type: INTEGER,
    impliedDefault: 120,
    since: ["1.0.18", "1.1.15", "1.23.11"],
  },
  listVmssVirtualMachinesWithoutInstanceView: { type: BOOLEAN, since: ["1.32.8", "1.33.3"] },
  routeUpdateWaitingInSeconds: { type: INTEGER, default: 30 },
  routeUpdateIntervalInSeconds: { type: INTEGER, impliedDefault: 30, since: "1.28" },
  loadBalancerBackendPoolUpdateIntervalInSeconds: {
    ...OWN,
    type: INTEGER,
    impliedDefault: 30,
    since: "1.28",
  },
  putVMSSVMBatchSize: { type: INTEGER, impliedDefault: 1, since: ["1.0.8", "1.1.4", "1.23.1"] },
});

export const TOKEN_PROVIDER: Section = {
  name: "auxiliaryTokenProvider",
  field: "auxiliaryTokenProvider",
  since: "1.29.4",
  identifiesCloud: true,
  keys: defineOwnNames<AzureTokenProviderConfig>(
    {
      subscriptionID: { type: TEXT },
      resourceGroup: { type: TEXT },
      vaultName: { type: TEXT, since: ["1.29.6", "1.30.3"] },
      secretName: { type: TEXT },
    },
    EMBEDDED,
  ),
};

function defineSelector(name: string): Section {
  const expressions: Section = {
    name: "matchExpressions",
    listField: "matchExpressions",
    keys: defineOwnNames<AzureLabelRequirement>(
      {
        key: { type: TEXT },
        operator: { type: TEXT, choices: ["In", "NotIn", "Exists", "DoesNotExist"] },
        values: { type: LIST },
      },
      EMBEDDED,
    ),
  };
  const keys = defineOwnNames({ matchLabels: { type: makeMapType(TEXT) } }, EMBEDDED);
  return { name, field: name, keys, sections: [expressions] };
}

export const SELECTORS = ["serviceLabelSelector", "serviceNamespaceSelector", "nodeSelector"].map(
  defineSelector,
);

export const LOAD_BALANCERS: Section = {
  name: "multipleStandardLoadBalancerConfigurations",
  listField: "multipleStandardLoadBalancerConfigurations",
  matchBy: "name",
  since: "1.28",
  identifiesCloud: true,
  keys: defineOwnNames<
    Pick<AzureLoadBalancerConfig, "name" | "primaryVMSet" | "allowServicePlacement">
  >({
    name: { type: TEXT },
    primaryVMSet: { ...EXACT, ...EMBEDDED },
    allowServicePlacement: { type: BOOLEAN, impliedDefault: true },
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
    until: "1.31",
    hint: "The controller no longer limits its calls. Remove it.",
  })),
  {
    name: "availabilitySetNodesCacheTTLInSeconds",
    until: "1.28",
    renamedTo: "nonVmssUniformNodesCacheTTLInSeconds",
  },
  { name: "cloudConfigKey", until: "1.28", hint: BY_FLAG },
  { name: "secretName", until: "1.28", hint: BY_FLAG },
  { name: "secretNamespace", until: "1.28", hint: BY_FLAG },
  { name: "enableMultipleStandardLoadBalancers", until: "1.27", hint: SEVERAL },
  { name: "nodePoolsWithoutDedicatedSLB", until: "1.27", hint: SEVERAL },
];

export const AZURE_JSON: Section = {
  name: "",
  keys: [...defineOwnNames(LOGIN_ROWS, EMBEDDED), ...OTHERS],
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
