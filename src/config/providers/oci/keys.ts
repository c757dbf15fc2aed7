/** Every key of cloud-provider.yaml. */
import {
  EXACT_LOGIN,
  LOGIN,
  OWN,
  OWN_EXACT,
  OWN_EXACT_LOGIN,
  OWN_LOGIN,
} from "../../engine/key-traits.js";
import { defineKeys, type Section } from "../../engine/table.js";
import { BOOLEAN, FLOAT, INTEGER, makeMapType, SECRET, TEXT } from "../../engine/value-types.js";
import type {
  OciAuthConfig,
  OciConfig,
  OciLoadBalancerConfig,
  OciMetricsConfig,
  OciRateLimiterConfig,
  OciTagConfig,
} from "./types.js";

/** The keys that have moved to the top level, and still work under `auth`. */
export const MOVED_KEYS = ["compartment", "regionKey", "useInstancePrincipals"] as const;

type MovedKeys = Partial<Pick<OciConfig, (typeof MOVED_KEYS)[number]>>;
type TopLevel = MovedKeys & Partial<Pick<OciConfig, "useWorkloadIdentity" | "vcn">>;

interface WrittenLoadBalancer extends Partial<
  Omit<OciLoadBalancerConfig, "securityListManagementMode">
> {
  readonly securityListManagementMode?: string;
  /** Deprecated: the mode `None` replaces it. */
  readonly disableSecurityListManagement?: boolean;
}

/** The file's values as written: with its deprecated keys, and before defaults. */
export interface OciFile extends TopLevel, Pick<OciConfig, "rateLimiter" | "metrics" | "tags"> {
  readonly auth?: OciAuthConfig & MovedKeys;
  readonly loadBalancer?: WrittenLoadBalancer;
}

export const MODES = ["All", "Frontend", "None"] as const;

export const AUTH: Section = {
  name: "auth",
  field: "auth",
  keys: defineKeys<OciFile["auth"] & object>({
    region: { name: "region", type: TEXT },
    tenancy: { name: "tenancy", ...OWN_EXACT_LOGIN },
    user: { name: "user", ...EXACT_LOGIN },
    key: { name: "key", ...LOGIN, type: SECRET },
    fingerprint: { name: "fingerprint", ...OWN_EXACT_LOGIN },
    passphrase: { name: "passphrase", ...LOGIN, type: SECRET },
    keyPassphrase: { name: "key_passphrase", ...OWN_LOGIN, type: SECRET },
    compartment: { name: "compartment", ...OWN },
    regionKey: { name: "regionKey", type: TEXT },
    useInstancePrincipals: { name: "useInstancePrincipals", ...OWN_LOGIN, type: BOOLEAN },
  }),
};

export const LOAD_BALANCER: Section = {
  name: "loadBalancer",
  field: "loadBalancer",
  keys: defineKeys<WrittenLoadBalancer>({
    disabled: { name: "disabled", type: BOOLEAN },
    subnet1: { name: "subnet1", ...OWN },
    subnet2: { name: "subnet2", type: TEXT },
    securityListManagementMode: {
      name: "securityListManagementMode",
      ...OWN,
      default: "All",
      choices: MODES,
      keywords: ["None"],
    },
    disableSecurityListManagement: { name: "disableSecurityListManagement", type: BOOLEAN },
    securityLists: { name: "securityLists", ...OWN, type: makeMapType(TEXT) },
  }),
};

export const RATE_LIMITER: Section = {
  name: "rateLimiter",
  field: "rateLimiter",
  keys: defineKeys<OciRateLimiterConfig>({
    rateLimitQPSRead: { name: "rateLimitQPSRead", ...OWN, type: FLOAT, impliedDefault: 20 },
    rateLimitBucketRead: { name: "rateLimitBucketRead", ...OWN, type: INTEGER, impliedDefault: 5 },
    rateLimitQPSWrite: { name: "rateLimitQPSWrite", ...OWN, type: FLOAT, impliedDefault: 20 },
    rateLimitBucketWrite: {
      name: "rateLimitBucketWrite",
      ...OWN,
      type: INTEGER,
      impliedDefault: 5,
    },
    disableRateLimiter: { name: "disableRateLimiter", ...OWN, type: BOOLEAN },
  }),
};

export const METRICS: Section = {
  since: "0.11",
  name: "metrics",
  field: "metrics",
  keys: defineKeys<OciMetricsConfig>({
    compartmentID: { name: "compartmentID", ...OWN, aliases: ["compartment"] },
    namespace: { name: "namespace", type: TEXT },
    resourceGroup: { name: "resourceGroup", type: TEXT },
    prefix: { name: "prefix", type: TEXT },
  }),
};

const TAGS: Section = {
  since: "0.13",
  name: "tags",
  field: "tags",
  keys: [],
  sections: [
    { name: "loadBalancer", description: "The tags of load balancers." },
    { name: "blockVolume", description: "The tags of block volumes." },
    { name: "fss", description: "The tags of file systems.", since: "1.24.1" },
    {
      name: "lustre",
      description: "The tags of Lustre file systems.",
      since: ["1.32.2", "1.33.1"],
    },
    {
      name: "common",
      description: "The tags of every kind of resource.",
      since: ["1.26.4", "1.27.3", "1.28.1"],
    },
  ].map((kind) => ({
    ...kind,
    field: kind.name,
    keys: defineKeys<OciTagConfig>({
      freeform: { name: "freeform", type: makeMapType(TEXT) },
      defined: { name: "defined", type: makeMapType(makeMapType(TEXT)) },
    }),
  })),
};

export const CLOUD_PROVIDER_YAML: Section = {
  name: "",
  keys: defineKeys<TopLevel>({
    useInstancePrincipals: { name: "useInstancePrincipals", ...OWN_LOGIN, type: BOOLEAN },
    useWorkloadIdentity: { name: "useWorkloadIdentity", ...LOGIN, type: BOOLEAN, since: "1.34.1" },
    compartment: { name: "compartment", ...OWN_EXACT },
    vcn: { name: "vcn", ...OWN },
    regionKey: { name: "regionKey", type: TEXT },
  }),
  sections: [AUTH, LOAD_BALANCER, RATE_LIMITER, METRICS, TAGS],
};
