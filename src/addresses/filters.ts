/** The selector's first step: each address is kept or dropped, whatever becomes of the others. */
import { contains, type Ip } from "../shared/ip.js";
import { isLocalOnly } from "./ip-facts.js";
import { type NetworkRoles, gatherNetworkRoles, decideByNetwork } from "./network-roles.js";
import type { CidrFilter, CheckedPolicy } from "./policy.js";
import { type AddressRule, keeps } from "./rules.js";
import { isIpType, type TrackedAddress } from "./tracked.js";

function isFamilyWanted({ family, onlyIfListed }: TrackedAddress, policy: CheckedPolicy): boolean {
  if (family === undefined) return true;
  if (policy.ipFamilies.length === 0) return onlyIfListed !== "family";
  return policy.ipFamilies.includes(family);
}

function isSecondary({ secondary, family }: TrackedAddress, policy: CheckedPolicy): boolean {
  if (secondary !== "unless-family-listed") return secondary === true;
  return family === undefined || !policy.ipFamilies.includes(family);
}

function checkCidrs(ip: Ip, { includeCidrs, excludeCidrs }: CidrFilter): AddressRule | undefined {
  if (excludeCidrs.some((cidr) => contains(cidr, ip))) return "cidr-excluded";
  const isIncluded = includeCidrs.length === 0 || includeCidrs.some((cidr) => contains(cidr, ip));
  return isIncluded ? undefined : "cidr-not-included";
}

function checkInterface(entry: TrackedAddress, policy: CheckedPolicy): AddressRule | undefined {
  if (!policy.primaryInterfaceOnly || entry.interfaceIndex === 0) return undefined;
  // An external address on no NIC, such as an access IP, belongs to the whole machine.
  const isMachineWide = entry.type === "ExternalIP" && entry.interfaceIndex === undefined;
  return isMachineWide ? undefined : "not-primary-interface";
}

function decideRule(
  entry: TrackedAddress,
  roles: NetworkRoles | undefined,
  policy: CheckedPolicy,
): AddressRule {
  const { ip } = entry;
  if (entry.inactive) return "interface-inactive";
  if (isSecondary(entry, policy) && !policy.includeSecondary) return "secondary-address";
  if (!ip && isIpType(entry.type)) return "not-an-ip";
  if (policy.ipv6SupportDisabled && entry.family === "ipv6") return "ipv6-disabled";
  if (!isFamilyWanted(entry, policy)) return "family-not-listed";
  if (!ip) return "name";
  if (policy.dropLinkLocal && isLocalOnly(ip)) return "link-local";
  return (
    checkCidrs(ip, policy) ?? checkInterface(entry, policy) ?? decideByNetwork(entry, roles, policy)
  );
}

/** Gives each entry its rule, and turns the IPs of public networks into ExternalIPs. */
export function applyFilters(entries: readonly TrackedAddress[], policy: CheckedPolicy): void {
  const rolesByIp = gatherNetworkRoles(entries, policy);
  for (const entry of entries) {
    const roles = rolesByIp?.get(entry.key);
    entry.rule = decideRule(entry, roles, policy);
    if (entry.rule === "public-network") {
      entry.type = "ExternalIP";
      entry.place = roles?.placeIfPublic ?? entry.place;
    }
    // The ranges for one type come last, because only now is the type settled.
    if (!entry.ip || !keeps(entry.rule)) continue;
    const forType = entry.type === "InternalIP" ? policy.internalIp : policy.externalIp;
    entry.rule = checkCidrs(entry.ip, forType) ?? entry.rule;
  }
}
