/** Every section and key of cloud.conf. The meaning of each key is the doc comment of its field. */
import {
  EXACT_LOGIN,
  LOGIN,
  OWN,
  OWN_EXACT,
  OWN_EXACT_LOGIN,
  OWN_LOGIN,
} from "../../engine/key-traits.js";
import { defineKeys, type Section } from "../../engine/table.js";
import {
  BOOLEAN,
  COMMA_LIST,
  DURATION,
  INTEGER,
  LIST,
  makeWordType,
  SECRET,
  TEXT,
  TRUE_TEXT,
  UNSIGNED,
  URL_TEXT,
  WORD_LIST,
} from "../../engine/value-types.js";
import type {
  BlockStorageSettings,
  GlobalSettings,
  LoadBalancerClassSettings,
  LoadBalancerSettings,
  MetadataSettings,
  NetworkingSettings,
  RouteSettings,
} from "./types.js";

const ENDPOINT_TYPE = /* @__PURE__ */ makeWordType("Write public, internal or admin.");

/** Cinder CSI reads it from a later release on than the controller does. */
const LATE_IN_CSI = { sinceFor: { "cinder-csi": "1.16" } };

/** The fields of `[Global]` that a key sets. */
export type GlobalKeys = Omit<GlobalSettings, "cloudsFiles" | "urlsWithPasswords">;

export const GLOBAL: Section = {
  name: "Global",
  field: "global",
  namedField: "namedGlobals",
  namedReader: "cinder-csi",
  aliases: ["auth"],
  keys: /* @__PURE__ */ defineKeys<GlobalKeys>({
    authUrl: {
      name: "auth-url",
      ...OWN_LOGIN,
      type: URL_TEXT,
      aliases: ["auth-uri", "keystone-url", "identity-endpoint", "identity-url", "auth-endpoint"],
    },
    userId: { name: "user-id", ...LOGIN },
    username: { name: "username", ...EXACT_LOGIN, aliases: ["user"] },
    password: {
      name: "password",
      ...LOGIN,
      type: SECRET,
      aliases: ["pass", "passwd", "user-password"],
    },
    applicationCredentialId: { name: "application-credential-id", ...OWN_LOGIN, since: "1.16" },
    applicationCredentialName: {
      name: "application-credential-name",
      ...OWN_EXACT_LOGIN,
      since: "1.16",
    },
    applicationCredentialSecret: {
      name: "application-credential-secret",
      ...OWN_LOGIN,
      type: SECRET,
      since: "1.16",
      aliases: ["application-credential-password"],
    },
    token: {
      name: "token",
      ...LOGIN,
      type: SECRET,
      since: "1.35",
      aliases: ["auth-token", "token-id"],
    },
    trustId: { name: "trust-id", ...OWN_LOGIN, ...LATE_IN_CSI },
    trusteeId: { name: "trustee-id", ...OWN_LOGIN, since: "1.20" },
    trusteePassword: { name: "trustee-password", ...OWN_LOGIN, type: SECRET, since: "1.20" },
    tenantId: { name: "tenant-id", ...OWN_LOGIN },
    tenantName: { name: "tenant-name", ...OWN_EXACT_LOGIN, aliases: ["tenant"] },
    domainId: { name: "domain-id", ...LOGIN },
    domainName: { name: "domain-name", ...OWN_EXACT_LOGIN, aliases: ["domain"] },
    tenantDomainId: { name: "tenant-domain-id", ...OWN_LOGIN, since: "1.15", ...LATE_IN_CSI },
    tenantDomainName: {
      name: "tenant-domain-name",
      ...OWN_EXACT_LOGIN,
      since: "1.15",
      ...LATE_IN_CSI,
      aliases: ["tenant-domain"],
    },
    userDomainId: { name: "user-domain-id", ...OWN_LOGIN, since: "1.16" },
    userDomainName: {
      name: "user-domain-name",
      ...OWN_EXACT_LOGIN,
      since: "1.16",
      aliases: ["user-domain"],
    },
    region: { name: "region", type: TEXT, aliases: ["region-name"] },
    osEndpointType: {
      name: "os-endpoint-type",
      ...OWN,
      type: ENDPOINT_TYPE,
      since: "1.21",
      aliases: ["interface"],
      choices: ["public", "internal", "admin"],
      impliedDefault: "public",
    },
    caFile: {
      name: "ca-file",
      type: TEXT,
      sinceFor: { "cinder-csi": "1.14" },
      aliases: ["cacert", "cacert-file", "ca-cert-path", "ca-bundle", "ca-path", "ca"],
    },
    caFileContents: { name: "cafilecontents", type: TEXT, since: "1.16", isHidden: true },
    certFile: {
      name: "cert-file",
      type: TEXT,
      since: "1.19",
      aliases: ["cert", "client-cert", "client-cert-file"],
    },
    keyFile: {
      name: "key-file",
      type: TEXT,
      since: "1.19",
      aliases: ["key", "client-key", "client-key-file"],
    },
    tlsInsecure: {
      name: "tls-insecure",
      ...OWN,
      type: TRUE_TEXT,
      since: "1.20",
      neverRepair: true,
      aliases: ["insecure", "insecure-skip-verify", "insecure-skip-tls-verify", "insecure-flag"],
    },
    useClouds: {
      name: "use-clouds",
      ...OWN_LOGIN,
      type: BOOLEAN,
      since: "1.14",
      ...LATE_IN_CSI,
      aliases: ["use-clouds-yaml"],
    },
    cloudsFile: {
      name: "clouds-file",
      ...OWN_LOGIN,
      since: "1.14",
      ...LATE_IN_CSI,
      aliases: ["clouds-yaml", "client-config-file"],
    },
    cloud: { name: "cloud", ...LOGIN, since: "1.14", ...LATE_IN_CSI, aliases: ["cloud-name"] },
  }),
  removedKeys: [
    { name: "tlsinsecure", until: "1.19", renamedTo: "tls-insecure" },
    { name: "trusteeid", until: "1.19", renamedTo: "trustee-id" },
    { name: "trusteepassword", until: "1.19", renamedTo: "trustee-password" },
  ],
  // With these, OpenShift's operator supplies the credentials before the controller sees the file.
  foreignNames: ["secret-name", "secret-namespace", "kubeconfig-path"],
};

export const NETWORKING: Section = {
  name: "Networking",
  field: "networking",
  reader: "cloud-controller-manager",
  aliases: ["network", "networks", "neutron"],
  keys: /* @__PURE__ */ defineKeys<NetworkingSettings>({
    ipv6SupportDisabled: {
      name: "ipv6-support-disabled",
      ...OWN,
      type: BOOLEAN,
      aliases: ["disable-ipv6", "ipv6-disabled"],
    },
    publicNetworkName: {
      name: "public-network-name",
      ...OWN,
      type: LIST,
      aliases: ["external-network-name", "public-network"],
    },
    internalNetworkName: {
      name: "internal-network-name",
      ...OWN_EXACT,
      type: LIST,
      since: "1.14",
      aliases: ["private-network-name", "internal-network"],
    },
    addressSortOrder: {
      name: "address-sort-order",
      ...OWN,
      type: WORD_LIST,
      since: ["1.24.6", "1.25.4"],
    },
  }),
};

export const LOAD_BALANCER: Section = {
  name: "LoadBalancer",
  field: "loadBalancer",
  reader: "cloud-controller-manager",
  aliases: ["lb", "lbaas", "octavia", "load-balancing"],
  keys: /* @__PURE__ */ defineKeys<LoadBalancerSettings>({
    enabled: { name: "enabled", type: BOOLEAN, default: true, since: "1.24" },
    lbVersion: { name: "lb-version", ...OWN, choices: ["v2"] },
    lbProvider: {
      name: "lb-provider",
      ...OWN,
      default: "amphora",
      examples: ["amphora", "amphorav2", "octavia", "ovn", "f5"],
      aliases: ["provider", "octavia-provider"],
    },
    lbMethod: {
      name: "lb-method",
      ...OWN,
      default: "ROUND_ROBIN",
      choices: ["ROUND_ROBIN", "LEAST_CONNECTIONS", "SOURCE_IP", "SOURCE_IP_PORT"],
      aliases: ["method", "lb-algorithm", "algorithm"],
    },
    networkId: { name: "network-id", type: TEXT, since: "1.17", aliases: ["vip-network-id"] },
    subnetId: { name: "subnet-id", type: TEXT, aliases: ["vip-subnet-id", "lb-subnet-id"] },
    memberSubnetId: { name: "member-subnet-id", ...OWN, since: "1.25" },
    floatingNetworkId: {
      name: "floating-network-id",
      ...OWN,
      aliases: ["external-network-id", "public-network-id", "floating-ip-network-id"],
    },
    floatingSubnetId: { name: "floating-subnet-id", ...OWN, since: "1.15" },
    floatingSubnet: {
      name: "floating-subnet",
      ...OWN,
      since: "1.21",
      aliases: ["floating-subnet-name"],
    },
    floatingSubnetTags: { name: "floating-subnet-tags", ...OWN, since: "1.21", holdsItems: true },
    internalLb: {
      name: "internal-lb",
      ...OWN,
      type: BOOLEAN,
      since: "1.14",
      aliases: ["internal"],
    },
    createMonitor: {
      name: "create-monitor",
      ...OWN,
      type: BOOLEAN,
      aliases: ["enable-health-monitor", "health-monitor"],
    },
    monitorDelayMs: {
      name: "monitor-delay",
      ...OWN,
      type: DURATION,
      default: 5000,
      aliases: ["health-monitor-delay", "monitor-interval"],
    },
    monitorTimeoutMs: {
      name: "monitor-timeout",
      ...OWN,
      type: DURATION,
      default: 3000,
      aliases: ["health-monitor-timeout"],
    },
    monitorMaxRetries: {
      name: "monitor-max-retries",
      ...OWN,
      type: UNSIGNED,
      default: 1,
      aliases: ["health-monitor-max-retries", "monitor-retries"],
    },
    monitorMaxRetriesDown: {
      name: "monitor-max-retries-down",
      ...OWN,
      type: UNSIGNED,
      default: 3,
      since: ["1.26.4", "1.27.3", "1.28.1"],
    },
    manageSecurityGroups: { name: "manage-security-groups", ...OWN, type: BOOLEAN },
    nodeSelector: {
      name: "node-selector",
      type: TEXT,
      since: ["1.28.3", "1.29.1", "1.30.1"],
      holdsItems: true,
    },
    cascadeDelete: { name: "cascade-delete", ...OWN, type: BOOLEAN, default: true, since: "1.19" },
    flavorId: { name: "flavor-id", type: TEXT, since: "1.19" },
    availabilityZone: { name: "availability-zone", type: TEXT, since: "1.20" },
    enableIngressHostname: {
      name: "enable-ingress-hostname",
      ...OWN,
      type: BOOLEAN,
      since: "1.21",
    },
    ingressHostnameSuffix: {
      name: "ingress-hostname-suffix",
      type: TEXT,
      default: "nip.io",
      since: "1.23",
    },
    maxSharedLb: { name: "max-shared-lb", ...OWN, type: INTEGER, default: 2, since: "1.23" },
    containerStore: {
      name: "container-store",
      type: TEXT,
      default: "barbican",
      choices: ["barbican", "external"],
      since: "1.25",
    },
    defaultTlsContainerRef: { name: "default-tls-container-ref", type: URL_TEXT, since: "1.21" },
    providerRequiresSerialApiCalls: {
      name: "provider-requires-serial-api-calls",
      type: BOOLEAN,
      since: "1.28",
    },
  }),
  removedKeys: [
    {
      name: "use-octavia",
      until: "1.25",
      identifiesCloud: true,
      hint: "Remove it: Octavia is always used.",
    },
    { name: "nodesecuritygroupids", until: "1.27" },
    { name: "node-security-group" },
  ],
  reservedKeys: [
    {
      name: "lbclasses",
      code: "reserved-key",
      message: "lbclasses is the name of an internal field, and any use of it is an error.",
      hint: 'Declare each class in a section of its own: [LoadBalancerClass "name"].',
    },
  ],
};

export const LOAD_BALANCER_CLASS: Section = {
  name: "LoadBalancerClass",
  namedField: "loadBalancerClass",
  reader: "cloud-controller-manager",

  aliases: ["lb-class", "load-balancer-classes"],
  keys: /* @__PURE__ */ defineKeys<LoadBalancerClassSettings>({
    networkId: { name: "network-id", type: TEXT, since: "1.17" },
    subnetId: { name: "subnet-id", type: TEXT, since: "1.15" },
    memberSubnetId: { name: "member-subnet-id", ...OWN, since: "1.25" },
    floatingNetworkId: { name: "floating-network-id", ...OWN, since: "1.15" },
    floatingSubnetId: { name: "floating-subnet-id", ...OWN, since: "1.15" },
    floatingSubnet: { name: "floating-subnet", ...OWN, since: "1.21" },
    floatingSubnetTags: { name: "floating-subnet-tags", ...OWN, since: "1.21", holdsItems: true },
  }),
};

export const ROUTE: Section = {
  name: "Route",
  field: "route",
  reader: "cloud-controller-manager",
  aliases: ["router", "routing"],
  keys: /* @__PURE__ */ defineKeys<RouteSettings>({
    routerId: { name: "router-id", type: TEXT },
  }),
};

export const METADATA: Section = {
  name: "Metadata",
  field: "metadata",
  aliases: ["meta"],
  keys: /* @__PURE__ */ defineKeys<MetadataSettings>({
    searchOrder: {
      name: "search-order",
      type: COMMA_LIST,
      default: ["configDrive", "metadataService"],
      choices: ["configDrive", "metadataService"],
      ...LATE_IN_CSI,
    },
    requestTimeoutMs: { name: "request-timeout", type: DURATION, ...LATE_IN_CSI },
  }),
};

export const BLOCK_STORAGE: Section = {
  name: "BlockStorage",
  field: "blockStorage",
  reader: "cinder-csi",
  aliases: ["cinder", "storage", "volume", "volumes"],
  keys: /* @__PURE__ */ defineKeys<BlockStorageSettings>({
    nodeVolumeAttachLimit: {
      name: "node-volume-attach-limit",
      ...OWN,
      type: INTEGER,
      since: "1.15",
      impliedDefault: 256,
      aliases: ["max-volumes-per-node", "volume-attach-limit"],
    },
    rescanOnResize: { name: "rescan-on-resize", ...OWN, type: BOOLEAN, since: "1.18" },
    ignoreVolumeAz: { name: "ignore-volume-az", ...OWN, type: BOOLEAN, since: "1.20" },
    ignoreVolumeMicroversion: {
      name: "ignore-volume-microversion",
      ...OWN,
      type: BOOLEAN,
      since: "1.25",
    },
  }),
  removedKeys: [
    { name: "bs-version", until: "1.23", identifiesCloud: true },
    { name: "trust-device-path", until: "1.23" },
  ],
};

export const CLOUD_CONF: Section = {
  name: "",
  keys: [],
  sections: [
    GLOBAL,
    NETWORKING,
    LOAD_BALANCER,
    LOAD_BALANCER_CLASS,
    ROUTE,
    METADATA,
    BLOCK_STORAGE,
  ],
  // Barbican's KMS plugin reads the same file.
  foreignNames: ["KeyManager"],
};

/** Where an entry of clouds.yaml has each field that `use-clouds` copies. */
export const CLOUDS_YAML_PATHS: Readonly<Record<string, string | undefined>> = {
  authUrl: "auth.auth_url",
  userId: "auth.user_id",
  username: "auth.username",
  password: "auth.password",
  applicationCredentialId: "auth.application_credential_id",
  applicationCredentialName: "auth.application_credential_name",
  applicationCredentialSecret: "auth.application_credential_secret",
  token: "auth.token",
  tenantId: "auth.project_id",
  tenantName: "auth.project_name",
  domainId: "auth.domain_id",
  domainName: "auth.domain_name",
  tenantDomainId: "auth.project_domain_id",
  tenantDomainName: "auth.project_domain_name",
  userDomainId: "auth.user_domain_id",
  userDomainName: "auth.user_domain_name",
  region: "region_name",
  osEndpointType: "endpoint_type",
  caFile: "cacert",
  certFile: "cert",
  keyFile: "key",
} satisfies Partial<Record<keyof GlobalKeys, string>>;

/** The names that clouds.yaml uses, as a table, so that an excerpt of it shows what is no secret. */
export function makeCloudsYamlTable(): Section {
  const copied = GLOBAL.keys.flatMap((key) => {
    const name = CLOUDS_YAML_PATHS[key.field]?.replace("auth.", "");
    return name === undefined ? [] : { ...key, name };
  });
  const others = [
    "clouds",
    "auth",
    "auth_type",
    "interface",
    "verify",
    "profile",
    "apiVersion",
    "kind",
  ];
  return {
    name: "",
    keys: [...copied, ...others.map((name) => ({ name, field: name, type: TEXT }))],
  };
}
