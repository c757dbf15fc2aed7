/**
 * The name of a rule that keeps or drops an address. Later releases may add more.
 * [The list of rules](../../docs/reference/address-rules.md) explains each.
 * @group Choosing addresses
 */
export type AddressRule =
  | "invalid-policy"
  | "interface-inactive"
  | "secondary-address"
  | "not-an-ip"
  | "ipv6-disabled"
  | "family-not-listed"
  | "link-local"
  | "cidr-excluded"
  | "cidr-not-included"
  | "not-primary-interface"
  | "network-not-listed"
  | "network-unknown"
  | "another-preferred"
  | "duplicate"
  | "family-not-found"
  | "node-ip-unusable"
  | "not-node-ip"
  | "node-ip"
  | "public-network"
  | "internal-network"
  | "any-network"
  | "external-address"
  | "name";

interface RuleRow {
  readonly keeps: boolean;
  /** Ends the sentence "The address is kept, or dropped, because …". */
  readonly reason: string;
  /** What the reference adds. */
  readonly note?: string;
}

/** If several rules would drop an address, the first here is reported. */
export const ADDRESS_RULES: Readonly<Record<AddressRule, RuleRow>> = {
  "invalid-policy": { keeps: false, reason: "the policy is invalid, so nothing is chosen" },
  "interface-inactive": {
    keeps: false,
    reason: "its interface is not active",
    note: "On OpenStack: its port is not `ACTIVE`, and Nova does not list it.",
  },
  "secondary-address": {
    keeps: false,
    reason: "it is a secondary address, and includeSecondary is not set",
  },
  "not-an-ip": {
    keeps: false,
    reason: "it is not an IP address",
    note: "A zone (`%eth0`) or a zero-padded octet does not pass.",
  },
  "ipv6-disabled": { keeps: false, reason: "IPv6 is disabled" },
  "family-not-listed": {
    keeps: false,
    reason: "its family is not in ipFamilies",
    note: "The adapter's options can also leave a family out.",
  },
  "link-local": {
    keeps: false,
    reason: "it is link-local or loopback",
    note: "Only with `dropLinkLocal`.",
  },
  "cidr-excluded": { keeps: false, reason: "it is in excludeCidrs" },
  "cidr-not-included": { keeps: false, reason: "it is outside includeCidrs" },
  "not-primary-interface": {
    keeps: false,
    reason: "it is not known to be on the first interface",
    note: "Only with `primaryInterfaceOnly`.",
  },
  "network-not-listed": {
    keeps: false,
    reason: "its network is not named as internal",
    note: "On Hetzner, `networkId` names it. An OpenStack access IP of the same value goes too.",
  },
  "network-unknown": {
    keeps: false,
    reason: "internal networks are named, and its network is not known",
  },
  "another-preferred": {
    keeps: false,
    reason: "one address of each type and family is kept, and it is not the one",
  },
  duplicate: {
    keeps: false,
    reason: "the Node already has it",
    note: "An earlier address has the same type and value.",
  },
  "family-not-found": {
    keeps: false,
    reason: "a required family has no address, so nothing is chosen",
  },
  "node-ip-unusable": {
    keeps: false,
    reason: "the provided node IP cannot be used, so nothing is chosen",
  },
  "not-node-ip": { keeps: false, reason: "the provided node IP replaces others of its type" },
  "node-ip": { keeps: true, reason: "it is the provided node IP" },
  "public-network": {
    keeps: true,
    reason: "it is on a network named as public",
    note: "It becomes an ExternalIP.",
  },
  "internal-network": { keeps: true, reason: "its network is named as internal" },
  "any-network": { keeps: true, reason: "no internal network is named, so all count" },
  "external-address": { keeps: true, reason: "the cloud gives it as an external address" },
  name: {
    keeps: true,
    reason: "the cloud gives it as a name",
    note: "No filter applies to a name, unless it has a `family`.",
  },
};

const KEEPING = new Set(
  Object.entries(ADDRESS_RULES).flatMap(([name, row]) => (row.keeps ? name : [])),
);

export function keeps(rule: AddressRule): boolean {
  return KEEPING.has(rule);
}
