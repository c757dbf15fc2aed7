/** The typed picture of a cloud.conf. A string that is not set is absent. */
import type { Secret } from "../../secret.js";
import type { HoldsUrls } from "../../url-passwords.js";
import type { Choice, SettingsInput } from "../../settings-input.js";

/**
 * `[Global]`: where the cloud is, and how to log in.
 *
 * @group OpenStack
 */
export interface GlobalSettings extends HoldsUrls {
  /** Keystone's URL. */
  readonly authUrl?: string;
  /** The user, by ID. */
  readonly userId?: string;
  /** The user, by name. It needs a domain. */
  readonly username?: string;
  /** The user's password. */
  readonly password?: Secret;
  /** The project, by ID. Other OpenStack tools call this key `project-id`. */
  readonly tenantId?: string;
  /** The project, by name. It needs a domain. */
  readonly tenantName?: string;
  /** A trust to log in with, in place of a project. */
  readonly trustId?: string;
  /** With a trust, replaces the user's ID. */
  readonly trusteeId?: string;
  /** With a trust, replaces the password. */
  readonly trusteePassword?: Secret;
  /** The domain of both user and project, by ID. */
  readonly domainId?: string;
  /** The domain of both user and project, by name. */
  readonly domainName?: string;
  /** The project's domain, by ID. */
  readonly tenantDomainId?: string;
  /** The project's domain, by name. */
  readonly tenantDomainName?: string;
  /** The user's domain, by ID. */
  readonly userDomainId?: string;
  /** The user's domain, by name. */
  readonly userDomainName?: string;
  /** The region whose endpoints are used. */
  readonly region?: string;
  /** Which endpoints are used: `public` (if not set), `internal` or `admin`. */
  readonly osEndpointType?: Choice<"public" | "internal" | "admin">;
  /** The path of the CA certificates to trust. */
  readonly caFile?: string;
  /** Skips the check of the server's certificate. Only the exact text `true` has effect. */
  readonly tlsInsecure: boolean;
  /** A Keystone token to log in with. */
  readonly token?: Secret;
  /** The path of a TLS client certificate. */
  readonly certFile?: string;
  /** The path of the client certificate's private key. */
  readonly keyFile?: string;
  /** CA certificates as PEM text, used if there is no CA file. */
  readonly caFileContents?: string;
  /** Fills the empty keys of this section from clouds.yaml. */
  readonly useClouds: boolean;
  /** The path of clouds.yaml. */
  readonly cloudsFile?: string;
  /** The entry of clouds.yaml. If set, the login takes its credentials from that entry alone. */
  readonly cloud?: string;
  /** An application credential, by ID. */
  readonly applicationCredentialId?: string;
  /** An application credential, by name. It needs its user. */
  readonly applicationCredentialName?: string;
  /** The application credential's secret. */
  readonly applicationCredentialSecret?: Secret;
  /**
   * No key: if `cloud` is set, the clouds.yaml and its companions with which the section was parsed.
   * {@link planKeystoneLogin} takes the credentials from there. It is never written to a file.
   */
  readonly cloudsFiles?: Secret;
}

/**
 * `[LoadBalancerClass "name"]`: where the load balancers of one class of Service are placed.
 *
 * @group OpenStack
 */
export interface LoadBalancerClassSettings {
  /** The external network that floating IPs come from. */
  readonly floatingNetworkId?: string;
  /** The subnet that floating IPs come from. */
  readonly floatingSubnetId?: string;
  /** The floating IPs' subnet, by name: a glob, or a regular expression after `~`. A leading `!` negates. */
  readonly floatingSubnet?: string;
  /** The floating IPs' subnet, by its tags, separated by commas. */
  readonly floatingSubnetTags?: string;
  /** The network of the load balancer's own address. */
  readonly networkId?: string;
  /** The subnet of the load balancer's own address. */
  readonly subnetId?: string;
  /** The subnet on which the load balancer reaches the Nodes. */
  readonly memberSubnetId?: string;
}

/**
 * `[LoadBalancer]`: how Services of type LoadBalancer are made in Octavia.
 *
 * @group OpenStack
 */
export interface LoadBalancerSettings extends LoadBalancerClassSettings, HoldsUrls {
  /** Whether load balancers are made at all. */
  readonly enabled: boolean;
  /** The version of the load-balancer API. Only `v2` works. */
  readonly lbVersion?: Choice<"v2">;
  /** The balancing algorithm. The provider `ovn` takes only the last two choices, and `amphora` the first three. */
  readonly lbMethod?: Choice<"ROUND_ROBIN" | "LEAST_CONNECTIONS" | "SOURCE_IP" | "SOURCE_IP_PORT">;
  /** Octavia's provider driver. The controller passes on one that it does not know. */
  readonly lbProvider?: string;
  /** Whether each pool gets a health monitor. */
  readonly createMonitor: boolean;
  /** The time between a monitor's probes. */
  readonly monitorDelayMs: number;
  /** How long a probe may take. */
  readonly monitorTimeoutMs: number;
  /** The probes that must succeed before a member is online. */
  readonly monitorMaxRetries: number;
  /** The probes that must fail before a member is offline. */
  readonly monitorMaxRetriesDown: number;
  /** Whether the controller opens the Nodes' ports in security groups. */
  readonly manageSecurityGroups: boolean;
  /** Makes every load balancer internal, with no floating IP. */
  readonly internalLb: boolean;
  /** The labels of the Nodes that become members: `key=value` or `key`, separated by commas. */
  readonly nodeSelector?: string;
  /** Deletes a load balancer and its parts in one call. */
  readonly cascadeDelete: boolean;
  /** Octavia's flavor. */
  readonly flavorId?: string;
  /** Octavia's availability zone. */
  readonly availabilityZone?: string;
  /** Reports a host name in place of an IP for Services that use the PROXY protocol. */
  readonly enableIngressHostname: boolean;
  /** The DNS suffix of the host name that is reported in place of an IP. */
  readonly ingressHostnameSuffix?: string;
  /** How many Services may share one load balancer. */
  readonly maxSharedLb: number;
  /** Where TLS containers are kept: `barbican` or `external`. */
  readonly containerStore?: Choice<"barbican" | "external">;
  /** Builds a load balancer part by part, for providers that have no bulk calls. */
  readonly providerRequiresSerialApiCalls: boolean;
  /** The URL of the certificate with which listeners terminate TLS. */
  readonly defaultTlsContainerRef?: string;
}

/**
 * `[Route]`: routes to the Pods' networks.
 *
 * @group OpenStack
 */
export interface RouteSettings {
  /** The Neutron router that gets the routes. */
  readonly routerId?: string;
}

/**
 * `[Metadata]`: how a machine learns about itself.
 *
 * @group OpenStack
 */
export interface MetadataSettings {
  /** The sources to try: `configDrive`, `metadataService` or both. */
  readonly searchOrder: readonly Choice<"configDrive" | "metadataService">[];
  /** The time limit of requests to OpenStack. The controller manager takes 0 as 60 seconds, and Cinder CSI never uses it. */
  readonly requestTimeoutMs: number;
}

/**
 * `[Networking]`: which of a machine's addresses its Node gets.
 *
 * @group OpenStack
 */
export interface NetworkingSettings {
  /** Leaves IPv6 addresses out. */
  readonly ipv6SupportDisabled: boolean;
  /** The networks whose addresses are ExternalIPs, by name and not by ID. */
  readonly publicNetworkName: readonly string[];
  /** The networks whose addresses are InternalIPs, by name and not by ID. With none, every network's are. */
  readonly internalNetworkName: readonly string[];
  /** CIDRs whose addresses come first, in this order. */
  readonly addressSortOrder: readonly string[];
}

/**
 * `[BlockStorage]`: Cinder volumes.
 *
 * @group OpenStack
 */
export interface BlockStorageSettings {
  /** The most volumes on one Node, up to 256. 0 means 256. */
  readonly nodeVolumeAttachLimit: number;
  /** Rescans a block device before its file system is grown. */
  readonly rescanOnResize: boolean;
  /** Lets a volume serve Nodes outside its availability zone. */
  readonly ignoreVolumeAz: boolean;
  /** Avoids API microversions, for a Cinder older than 3.34. */
  readonly ignoreVolumeMicroversion: boolean;
}

/**
 * What a program reads from cloud.conf, with its defaults applied. A section that the program does
 * not read holds only `false`, `0` and empty lists.
 *
 * @group OpenStack
 */
export interface CloudConf {
  /** `[Global]`. */
  readonly global: GlobalSettings;
  /** Each `[Global "name"]`: further clouds, which only Cinder CSI reads. */
  readonly namedGlobals: Readonly<Record<string, GlobalSettings>>;
  /** `[Networking]`. */
  readonly networking: NetworkingSettings;
  /** `[LoadBalancer]`. */
  readonly loadBalancer: LoadBalancerSettings;
  /** Each `[LoadBalancerClass "name"]`. One without a name is under `""`. */
  readonly loadBalancerClass: Readonly<Record<string, LoadBalancerClassSettings>>;
  /** `[Route]`. */
  readonly route: RouteSettings;
  /** `[Metadata]`. */
  readonly metadata: MetadataSettings;
  /** `[BlockStorage]`. */
  readonly blockStorage: BlockStorageSettings;
}

/**
 * Settings to write: any part of a {@link CloudConf}, or the whole of one.
 *
 * @group OpenStack
 */
export interface CloudConfInput {
  /** `[Global]`. */
  readonly global?: SettingsInput<GlobalSettings>;
  /** Each `[Global "name"]`. */
  readonly namedGlobals?:
    Readonly<Record<string, SettingsInput<GlobalSettings>>> | null | undefined;
  /** `[Networking]`. */
  readonly networking?: SettingsInput<NetworkingSettings>;
  /** `[LoadBalancer]`. */
  readonly loadBalancer?: SettingsInput<LoadBalancerSettings>;
  /** Each `[LoadBalancerClass "name"]`; the name `""` is the class that has none. */
  readonly loadBalancerClass?:
    Readonly<Record<string, SettingsInput<LoadBalancerClassSettings>>> | null | undefined;
  /** `[Route]`. */
  readonly route?: SettingsInput<RouteSettings>;
  /** `[Metadata]`. */
  readonly metadata?: SettingsInput<MetadataSettings>;
  /** `[BlockStorage]`. */
  readonly blockStorage?: SettingsInput<BlockStorageSettings>;
}
