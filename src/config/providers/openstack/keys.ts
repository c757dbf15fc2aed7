/** Every section and key of cloud.conf. The meaning of each key is the doc comment of its field. */
import { defineKeys, type Section } from "../../engine/table.js";
import {
  BOOLEAN,
  COMMA_LIST,
  DURATION,
  INTEGER,
  LIST,
  oneWord,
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

const ENDPOINT_TYPE = /* @__PURE__ */ oneWord("Write public, internal or admin.");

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
      type: URL_TEXT,
      identifiesCloud: true,
      decidesLogin: true,
      aliases: ["auth-uri", "keystone-url", "identity-endpoint", "identity-url", "auth-endpoint"],
    },
    userId: { name: "user-id", type: TEXT, decidesLogin: true },
    username: {
      name: "username",
      type: TEXT,
      decidesLogin: true,
      mustMatchCloud: true,
      aliases: ["user"],
    },
    password: {
      name: "password",
      type: SECRET,
      decidesLogin: true,
      aliases: ["pass", "passwd", "user-password"],
    },
    applicationCredentialId: {
      name: "application-credential-id",
      type: TEXT,
      identifiesCloud: true,
      since: "1.16",
      decidesLogin: true,
    },
    applicationCredentialName: {
      name: "application-credential-name",
      type: TEXT,
      identifiesCloud: true,
      since: "1.16",
      decidesLogin: true,
      mustMatchCloud: true,
    },
    applicationCredentialSecret: {
      name: "application-credential-secret",
      type: SECRET,
      identifiesCloud: true,
      since: "1.16",
      decidesLogin: true,
      aliases: ["application-credential-password"],
    },
    token: {
      name: "token",
      type: SECRET,
      since: "1.35",
      decidesLogin: true,
      aliases: ["auth-token", "token-id"],
    },
    trustId: {
      name: "trust-id",
      type: TEXT,
      identifiesCloud: true,
      sinceFor: { "cinder-csi": "1.16" },
      decidesLogin: true,
    },
    trusteeId: {
      name: "trustee-id",
      type: TEXT,
      identifiesCloud: true,
      since: "1.20",
      decidesLogin: true,
    },
    trusteePassword: {
      name: "trustee-password",
      type: SECRET,
      identifiesCloud: true,
      since: "1.20",
      decidesLogin: true,
    },
    tenantId: { name: "tenant-id", type: TEXT, identifiesCloud: true, decidesLogin: true },
    tenantName: {
      name: "tenant-name",
      type: TEXT,
      identifiesCloud: true,
      decidesLogin: true,
      mustMatchCloud: true,
      aliases: ["tenant"],
    },
    domainId: { name: "domain-id", type: TEXT, decidesLogin: true },
    domainName: {
      name: "domain-name",
      type: TEXT,
      identifiesCloud: true,
      decidesLogin: true,
      mustMatchCloud: true,
      aliases: ["domain"],
    },
    tenantDomainId: {
      name: "tenant-domain-id",
      type: TEXT,
      identifiesCloud: true,
      since: "1.15",
      sinceFor: { "cinder-csi": "1.16" },
      decidesLogin: true,
    },
    tenantDomainName: {
      name: "tenant-domain-name",
      type: TEXT,
      identifiesCloud: true,
      since: "1.15",
      sinceFor: { "cinder-csi": "1.16" },
      decidesLogin: true,
      mustMatchCloud: true,
      aliases: ["tenant-domain"],
    },
    userDomainId: {
      name: "user-domain-id",
      type: TEXT,
      identifiesCloud: true,
      since: "1.16",
      decidesLogin: true,
    },
    userDomainName: {
      name: "user-domain-name",
      type: TEXT,
      identifiesCloud: true,
      since: "1.16",
      decidesLogin: true,
      mustMatchCloud: true,
      aliases: ["user-domain"],
    },
    region: { name: "region", type: TEXT, aliases: ["region-name"] },
    osEndpointType: {
      name: "os-endpoint-type",
      type: ENDPOINT_TYPE,
      identifiesCloud: true,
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
      type: TRUE_TEXT,
      identifiesCloud: true,
      since: "1.20",
      neverRepair: true,
      aliases: ["insecure", "insecure-skip-verify", "insecure-skip-tls-verify", "insecure-flag"],
    },
    useClouds: {
      name: "use-clouds",
      type: BOOLEAN,
      identifiesCloud: true,
      since: "1.14",
      sinceFor: { "cinder-csi": "1.16" },
      decidesLogin: true,
      aliases: ["use-clouds-yaml"],
    },
    cloudsFile: {
      name: "clouds-file",
      type: TEXT,
      identifiesCloud: true,
      since: "1.14",
      sinceFor: { "cinder-csi": "1.16" },
      decidesLogin: true,
      aliases: ["clouds-yaml", "client-config-file"],
    },
    cloud: {
      name: "cloud",
      type: TEXT,
      since: "1.14",
      sinceFor: { "cinder-csi": "1.16" },
      decidesLogin: true,
      aliases: ["cloud-name"],
    },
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
      type: BOOLEAN,
      identifiesCloud: true,
      aliases: ["disable-ipv6", "ipv6-disabled"],
    },
    publicNetworkName: {
      name: "public-network-name",
      type: LIST,
      identifiesCloud: true,
      aliases: ["external-network-name", "public-network"],
    },
    internalNetworkName: {
      name: "internal-network-name",
      type: LIST,
      identifiesCloud: true,
      since: "1.14",
      mustMatchCloud: true,
      aliases: ["private-network-name", "internal-network"],
    },
    addressSortOrder: {
      name: "address-sort-order",
      type: WORD_LIST,
      identifiesCloud: true,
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
    lbVersion: { name: "lb-version", type: TEXT, choices: ["v2"], identifiesCloud: true },
    lbProvider: {
      name: "lb-provider",
      type: TEXT,
      identifiesCloud: true,
      default: "amphora",
      examples: ["amphora", "amphorav2", "octavia", "ovn", "f5"],
      aliases: ["provider", "octavia-provider"],
    },
    lbMethod: {
      name: "lb-method",
      type: TEXT,
      identifiesCloud: true,
      default: "ROUND_ROBIN",
      choices: ["ROUND_ROBIN", "LEAST_CONNECTIONS", "SOURCE_IP", "SOURCE_IP_PORT"],
      aliases: ["method", "lb-algorithm", "algorithm"],
    },
    networkId: { name: "network-id", type: TEXT, since: "1.17", aliases: ["vip-network-id"] },
    subnetId: { name: "subnet-id", type: TEXT, aliases: ["vip-subnet-id", "lb-subnet-id"] },
    memberSubnetId: { name: "member-subnet-id", type: TEXT, identifiesCloud: true, since: "1.25" },
    floatingNetworkId: {
      name: "floating-network-id",
      type: TEXT,
      identifiesCloud: true,
      aliases: ["external-network-id", "public-network-id", "floating-ip-network-id"],
    },
    floatingSubnetId: {
      name: "floating-subnet-id",
      type: TEXT,
      identifiesCloud: true,
      since: "1.15",
    },
    floatingSubnet: {
      name: "floating-subnet",
      type: TEXT,
      identifiesCloud: true,
      since: "1.21",
      aliases: ["floating-subnet-name"],
    },
    floatingSubnetTags: {
      name: "floating-subnet-tags",
      type: TEXT,
      identifiesCloud: true,
      since: "1.21",
      holdsItems: true,
    },
    internalLb: {
      name: "internal-lb",
      type: BOOLEAN,
      identifiesCloud: true,
      since: "1.14",
      aliases: ["internal"],
    },
    createMonitor: {
      name: "create-monitor",
      type: BOOLEAN,
      identifiesCloud: true,
      aliases: ["enable-health-monitor", "health-monitor"],
    },
    monitorDelayMs: {
      name: "monitor-delay",
      type: DURATION,
      identifiesCloud: true,
      default: 5000,
      aliases: ["health-monitor-delay", "monitor-interval"],
    },
    monitorTimeoutMs: {
      name: "monitor-timeout",
      type: DURATION,
      identifiesCloud: true,
      default: 3000,
      aliases: ["health-monitor-timeout"],
    },
    monitorMaxRetries: {
      name: "monitor-max-retries",
      type: UNSIGNED,
      identifiesCloud: true,
      default: 1,
      aliases: ["health-monitor-max-retries", "monitor-retries"],
    },
    monitorMaxRetriesDown: {
      name: "monitor-max-retries-down",
      type: UNSIGNED,
      identifiesCloud: true,
      default: 3,
      since: ["1.26.4", "1.27.3", "1.28.1"],
    },
    manageSecurityGroups: { name: "manage-security-groups", type: BOOLEAN, identifiesCloud: true },
    nodeSelector: {
      name: "node-selector",
      type: TEXT,
      since: ["1.28.3", "1.29.1", "1.30.1"],
      holdsItems: true,
    },
    cascadeDelete: {
      name: "cascade-delete",
      type: BOOLEAN,
      identifiesCloud: true,
      default: true,
      since: "1.19",
    },
    flavorId: { name: "flavor-id", type: TEXT, since: "1.19" },
    availabilityZone: { name: "availability-zone", type: TEXT, since: "1.20" },
    enableIngressHostname: {
      name: "enable-ingress-hostname",
      type: BOOLEAN,
      identifiesCloud: true,
      since: "1.21",
    },
    ingressHostnameSuffix: {
      name: "ingress-hostname-suffix",
      type: TEXT,
      default: "nip.io",
      since: "1.23",
    },
    maxSharedLb: {
      name: "max-shared-lb",
      type: INTEGER,
      identifiesCloud: true,
      default: 2,
      since: "1.23",
    },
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
  specialises: LOAD_BALANCER,
  aliases: ["lb-class", "load-balancer-classes"],
  keys: /* @__PURE__ */ defineKeys<LoadBalancerClassSettings>({
    networkId: { name: "network-id", type: TEXT, since: "1.17" },
    subnetId: { name: "subnet-id", type: TEXT, since: "1.15" },
    memberSubnetId: { name: "member-subnet-id", type: TEXT, identifiesCloud: true, since: "1.25" },
    floatingNetworkId: {
      name: "floating-network-id",
      type: TEXT,
      identifiesCloud: true,
      since: "1.15",
    },
    floatingSubnetId: {
      name: "floating-subnet-id",
      type: TEXT,
      identifiesCloud: true,
      since: "1.15",
    },
    floatingSubnet: { name: "floating-subnet", type: TEXT, identifiesCloud: true, since: "1.21" },
    floatingSubnetTags: {
      name: "floating-subnet-tags",
      type: TEXT,
      identifiesCloud: true,
      since: "1.21",
      holdsItems: true,
    },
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
      sinceFor: { "cinder-csi": "1.16" },
    },
    requestTimeoutMs: {
      name: "request-timeout",
      type: DURATION,
      sinceFor: { "cinder-csi": "1.16" },
    },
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
      type: INTEGER,
      identifiesCloud: true,
      since: "1.15",
      impliedDefault: 256,
      aliases: ["max-volumes-per-node", "volume-attach-limit"],
    },
    rescanOnResize: {
      name: "rescan-on-resize",
      type: BOOLEAN,
      identifiesCloud: true,
      since: "1.18",
    },
    ignoreVolumeAz: {
      name: "ignore-volume-az",
      type: BOOLEAN,
      identifiesCloud: true,
      since: "1.20",
    },
    ignoreVolumeMicroversion: {
      name: "ignore-volume-microversion",
      type: BOOLEAN,
      identifiesCloud: true,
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
export function cloudsYamlNames(): Section {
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
