import type { AddressRule } from "./rules.js";

/**
 * One entry of a Node's `status.addresses`.
 * @group Choosing addresses
 */
export interface NodeAddress {
  /** What Kubernetes uses the address for. */
  readonly type: "InternalIP" | "ExternalIP" | "Hostname" | "InternalDNS" | "ExternalDNS";
  /** An IP address or a name, spelt as the cloud spelt it. */
  readonly address: string;
}

/**
 * An address that a machine has. Only `address` and `type` are needed; the rest feeds the policy.
 * @group Choosing addresses
 */
export interface AddressCandidate {
  /** An IP address or, for the three types of name, any text. */
  readonly address: string;
  /** The type if no policy applies: `InternalIP` for a NIC's own IP, `ExternalIP` for a NAT one. */
  readonly type: NodeAddress["type"];
  /** The name of the network that the address is on. */
  readonly networkName?: string | undefined;
  /** The ID of that network. */
  readonly networkId?: string | undefined;
  /** Which of the machine's NICs has the address. The primary one is 0. */
  readonly interfaceIndex?: number | undefined;
  /** The interface is down or going away, so the address is dropped. */
  readonly inactive?: boolean | undefined;
  /**
   * The cloud's own controller never reports it. It is dropped unless `includeSecondary` is set or,
   * for `"unless-family-listed"`, the policy lists its family in `ipFamilies`.
   */
  readonly secondary?: boolean | "unless-family-listed" | undefined;
  /**
   * The cloud's own controller reports it only when told to. It is dropped unless the policy lists
   * its `"family"` in `ipFamilies`, or its `"network"` in one of the lists of networks.
   */
  readonly onlyIfListed?: "family" | "network" | undefined;
  /** For a name: the family of IPs with which it is kept, dropped and ordered. By default, none. */
  readonly family?: "ipv4" | "ipv6" | undefined;
}

/**
 * The part of a policy that applies to one type of IP alone.
 * @group Choosing addresses
 */
export interface AddressTypePolicy {
  /** Drops every IP of this type that is in none of these ranges. */
  readonly includeCidrs?: readonly string[] | undefined;
  /** Drops every IP of this type that is in one of these ranges. */
  readonly excludeCidrs?: readonly string[] | undefined;
  /** With `onePerFamily`, the choice falls on the first IP in the earliest range that has one. */
  readonly preferCidrs?: readonly string[] | undefined;
  /** Failing that, on the first IP on the network of this name or ID, in any letter case. */
  readonly preferNetwork?: string | undefined;
}

/**
 * Which addresses a Node gets, and in what order. The `networking` of a parsed cloud.conf is a
 * policy as it stands. An empty list means the same as none.
 * @group Choosing addresses
 */
export interface AddressPolicy {
  /** Only these networks, by name or ID, give InternalIPs. By default all do. */
  readonly internalNetworkName?: readonly string[] | undefined;
  /** These networks, by name or ID, give ExternalIPs in place of InternalIPs. */
  readonly publicNetworkName?: readonly string[] | undefined;
  /** CIDRs whose IPs come first: range by range, and ascending within each. Outranks `order`. */
  readonly addressSortOrder?: readonly string[] | undefined;
  /** Drops every IPv6 address. */
  readonly ipv6SupportDisabled?: boolean | undefined;
  /** Drops every IP, internal or external, that is in none of these ranges. */
  readonly includeCidrs?: readonly string[] | undefined;
  /** Drops every IP that is in one of these ranges, even if `includeCidrs` holds it. */
  readonly excludeCidrs?: readonly string[] | undefined;
  /** Keeps only these families, in this order. Outranks `addressSortOrder`. */
  readonly ipFamilies?: readonly ("ipv4" | "ipv6")[] | undefined;
  /** Gives an error, and no addresses, if a family in `ipFamilies` ends up with no IP. */
  readonly requireFamilies?: boolean | undefined;
  /** Ranges and preferences for InternalIPs alone. */
  readonly internalIp?: AddressTypePolicy | undefined;
  /** Ranges and preferences for ExternalIPs alone. */
  readonly externalIp?: AddressTypePolicy | undefined;
  /** Keeps at most one InternalIP and one ExternalIP of each family: the preferred, else the first. */
  readonly onePerFamily?: boolean | undefined;
  /** Drops link-local, loopback and all-zero IPs, which other machines cannot reach. */
  readonly dropLinkLocal?: boolean | undefined;
  /** Keeps the addresses that the cloud's own controller never reports, such as alias IPs. */
  readonly includeSecondary?: boolean | undefined;
  /** Drops the IPs of every NIC but the first. */
  readonly primaryInterfaceOnly?: boolean | undefined;
  /**
   * The Node's `alpha.kubernetes.io/provided-node-ip` annotation: one IP, or an IPv4 and an IPv6
   * address joined by a comma. They go first, and other addresses of their types are dropped.
   */
  readonly providedNodeIp?: string | undefined;
  /**
   * `"port"`, the default and Go's: as the ports are listed, which in Neutron is arbitrary.
   * `"interface"`: as the NICs are attached. `"network"`: as `internalNetworkName` lists them.
   */
  readonly order?: "port" | "interface" | "network" | undefined;
}

/**
 * What became of one candidate, and why.
 * @group Choosing addresses
 */
export interface AddressDecision {
  /** The candidate's address. */
  readonly address: string;
  /** The candidate's type, or `ExternalIP` if a public network made it one. */
  readonly type: NodeAddress["type"];
  /** The name of its network or, failing that, the ID. */
  readonly network: string | undefined;
  /** Whether the Node gets it. */
  readonly kept: boolean;
  /** The rule that decided. A later release may add more. */
  readonly rule: AddressRule;
  /** The rule in words. */
  readonly reason: string;
}
