import type { Secret } from "../../secret.js";
import type { SettingsInput } from "../../settings-input.js";

/**
 * OCI's cloud-provider.yaml as its controller reads it, with the file's own key names. Text that is
 * unset or empty is `undefined`, and deprecated keys are folded into those that replaced them.
 *
 * @group OCI
 */
export interface OciConfig {
  /** The API key, used unless one of the two `use…` flags is set. */
  readonly auth: OciAuthConfig;
  /** Log in as the instance that the controller runs on. */
  readonly useInstancePrincipals: boolean;
  /** Log in with the Pod's service account token. The controller then needs `OCI_WORKLOAD_IDENTITY_*` variables too. */
  readonly useWorkloadIdentity: boolean;
  /** The OCID of the cluster's compartment. If unset, the controller asks its instance. */
  readonly compartment?: string;
  /** The OCID of the cluster's virtual cloud network. */
  readonly vcn?: string;
  /** The region's short name, such as `phx`. If unset, the controller asks its instance. */
  readonly regionKey?: string;
  /** Where load balancers go. The controller manager crashes without this block; to have none, set `disabled` in it. */
  readonly loadBalancer?: OciLoadBalancerConfig;
  /** How fast the controller may call OCI. */
  readonly rateLimiter?: OciRateLimiterConfig;
  /** Where the controller sends its metrics. */
  readonly metrics?: OciMetricsConfig;
  /** The tags of what the controller creates, by kind of resource; `common` is for all kinds. */
  readonly tags?: Readonly<
    Partial<Record<"loadBalancer" | "blockVolume" | "fss" | "lustre" | "common", OciTagConfig>>
  >;
}

/**
 * The `auth` block of {@link OciConfig}.
 *
 * @group OCI
 */
export interface OciAuthConfig {
  /** The region, such as `us-phoenix-1`. If unset, the controller asks its instance. */
  readonly region?: string;
  /** The OCID of the tenancy. */
  readonly tenancy?: string;
  /** The OCID of the user. */
  readonly user?: string;
  /** The private key, as PEM text. */
  readonly key?: Secret;
  /** The fingerprint of the public key. */
  readonly fingerprint?: string;
  /** Meant to unlock an encrypted key, but the controller never uses it: set `key_passphrase` too. A parsed config falls back on that one. */
  readonly passphrase?: Secret;
  /** Unlocks an encrypted key. The controller calls `key_passphrase` deprecated, yet uses nothing else. */
  readonly keyPassphrase?: Secret;
}

/**
 * The `loadBalancer` block of {@link OciConfig}.
 *
 * @group OCI
 */
export interface OciLoadBalancerConfig {
  /** Create no load balancers. */
  readonly disabled: boolean;
  /** The OCID of the load balancers' subnet. */
  readonly subnet1?: string;
  /** The OCID of a second subnet, in another availability domain. */
  readonly subnet2?: string;
  /** Which security rules the controller manages: all, only those for traffic from clients, or none. Unset while `disabled`. */
  readonly securityListManagementMode?: "All" | "Frontend" | "None";
  /** The OCID of the security list to change, by the OCID of its subnet. */
  readonly securityLists?: Readonly<Record<string, string>>;
}

/**
 * The `rateLimiter` block of {@link OciConfig}. Unset or 0 means the controller's default.
 *
 * @group OCI
 */
export interface OciRateLimiterConfig {
  /** The most reads from OCI in one second. */
  readonly rateLimitQPSRead?: number;
  /** The largest burst of reads. */
  readonly rateLimitBucketRead?: number;
  /** The most writes to OCI in one second. */
  readonly rateLimitQPSWrite?: number;
  /** The largest burst of writes. */
  readonly rateLimitBucketWrite?: number;
  /** Set no limit at all. */
  readonly disableRateLimiter?: boolean;
}

/**
 * The `metrics` block of {@link OciConfig}. A valid file sets all but `prefix`.
 *
 * @group OCI
 */
export interface OciMetricsConfig {
  /** The OCID of the compartment that receives the metrics. */
  readonly compartmentID?: string;
  /** The metrics' namespace in OCI Monitoring. */
  readonly namespace?: string;
  /** The metrics' resource group. */
  readonly resourceGroup?: string;
  /** Put before each metric's name. */
  readonly prefix?: string;
}

/**
 * The tags of one kind of resource in {@link OciConfig}.
 *
 * @group OCI
 */
export interface OciTagConfig {
  /** Free-form tags: a value for each name. */
  readonly freeform?: Readonly<Record<string, string>>;
  /** Defined tags: values, as they are written, by namespace and then by name. */
  readonly defined?: Readonly<Record<string, Readonly<Record<string, string>>>>;
}

/**
 * Settings to write: any part of an {@link OciConfig}, or the whole of one. Pass `null` for a deprecated key to remove it.
 *
 * @group OCI
 */
export interface OciConfigInput extends NonNullable<
  SettingsInput<
    Pick<
      OciConfig,
      "useInstancePrincipals" | "useWorkloadIdentity" | "compartment" | "vcn" | "regionKey"
    >
  >
> {
  /** The API key, and three deprecated keys that belong at the top level. */
  readonly auth?: SettingsInput<
    OciAuthConfig & Pick<OciConfig, "compartment" | "regionKey" | "useInstancePrincipals">
  >;
  /** Where load balancers go. */
  readonly loadBalancer?: SettingsInput<
    OciLoadBalancerConfig & {
      /** Deprecated: the mode `None` replaces it. */
      readonly disableSecurityListManagement: boolean;
    }
  >;
  /** How fast the controller may call OCI. */
  readonly rateLimiter?: SettingsInput<OciRateLimiterConfig>;
  /** Where the controller sends its metrics. */
  readonly metrics?: SettingsInput<OciMetricsConfig>;
  /** The tags of what the controller creates, by kind of resource. */
  readonly tags?: SettingsInput<
    Record<keyof NonNullable<OciConfig["tags"]>, SettingsInput<OciTagConfig>>
  >;
}
