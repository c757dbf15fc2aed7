import { contains, type Ip } from "../ip.js";
import { type Entry, isIpType } from "./entries.js";
import type { Policy } from "./policy.js";
import type { Rule } from "./rules.js";

/** What the networks that hold one fixed IP make of it. There are several if subnets overlap. */
interface Standing {
  isPublic: boolean;
  isInternal: boolean;
  isFiltered: boolean;
  /** Go moves the IP for each public network that has it, so the last move counts. */
  publicPosition: number | undefined;
}

/** The place of the entry's network in one of the policy's lists. */
export function placeIn(networks: Policy["internalNetworkName"], entry: Entry): number | undefined {
  if (networks.size === 0) return undefined;
  return networks.get(entry.networkName) ?? networks.get(entry.networkId);
}

function isOnInternalNetwork(entry: Entry, policy: Policy): boolean {
  return placeIn(policy.internalNetworkName, entry) !== undefined;
}

/** Gathered before any entry is judged, so that the order of the networks cannot matter. */
function standingsOf(entries: readonly Entry[], policy: Policy): Map<string, Standing> {
  const standings = new Map<string, Standing>();
  if (policy.internalNetworkName.size + policy.publicNetworkName.size === 0) return standings;
  for (const entry of entries) {
    if (entry.type !== "InternalIP" || !entry.ip || entry.inactive) continue;
    const standing = standings.get(entry.key) ?? {
      isPublic: false,
      isInternal: false,
      isFiltered: false,
      publicPosition: undefined,
    };
    standings.set(entry.key, standing);
    if (placeIn(policy.publicNetworkName, entry) !== undefined) {
      standing.isPublic = true;
      if (entry.publicPosition === undefined) continue;
      standing.publicPosition = Math.max(
        entry.publicPosition,
        standing.publicPosition ?? -Infinity,
      );
    } else if (policy.internalNetworkName.size === 0 || isOnInternalNetwork(entry, policy)) {
      standing.isInternal = true;
    } else if (entry.networkName !== undefined) {
      standing.isFiltered = true;
    }
  }
  return standings;
}

/** The rule that drops an IP whatever its network, if there is one. */
function objectionTo(entry: Entry, ip: Ip, policy: Policy): Rule | undefined {
  const { ipFamilies, includeCidrs, excludeCidrs } = policy;
  if (policy.ipv6SupportDisabled && ip.kind() === "ipv6") return "ipv6-disabled";
  if (ipFamilies.length > 0 && !ipFamilies.includes(ip.kind())) return "family-not-listed";
  if (excludeCidrs.some((cidr) => contains(cidr, ip))) return "cidr-excluded";
  if (includeCidrs.length > 0 && !includeCidrs.some((cidr) => contains(cidr, ip))) {
    return "cidr-not-included";
  }
  // An external address on no NIC, such as an access IP, belongs to the whole machine.
  const isMachineWide = entry.type === "ExternalIP" && entry.interfaceIndex === undefined;
  if (policy.primaryInterfaceOnly && entry.interfaceIndex !== 0 && !isMachineWide) {
    return "not-primary-interface";
  }
  return undefined;
}

/** An entry whose network has no name shares the fate of the same IP on a network that has. */
function networkRule(entry: Entry, standing: Standing | undefined, policy: Policy): Rule {
  if (standing?.isPublic) return "public-network";
  const isNameless = entry.networkName === undefined;
  const isFiltered = standing?.isFiltered && !standing.isInternal;
  if (entry.type === "ExternalIP") {
    return isNameless && isFiltered ? "network-not-listed" : "external-address";
  }
  if (policy.internalNetworkName.size === 0) return "any-network";
  if (isOnInternalNetwork(entry, policy)) return "internal-network";
  if (isNameless && standing?.isInternal) return "internal-network";
  return standing?.isFiltered || entry.networkId ? "network-not-listed" : "network-unknown";
}

function ruleFor(entry: Entry, standing: Standing | undefined, policy: Policy): Rule {
  if (entry.inactive) return "interface-inactive";
  if (!entry.ip) return isIpType(entry.type) ? "not-an-ip" : "name";
  return objectionTo(entry, entry.ip, policy) ?? networkRule(entry, standing, policy);
}

/** Gives each entry its rule, and turns the IPs of public networks into ExternalIPs. */
export function judge(entries: readonly Entry[], policy: Policy): void {
  const standings = standingsOf(entries, policy);
  for (const entry of entries) {
    const standing = standings.get(entry.key);
    entry.rule = ruleFor(entry, standing, policy);
    if (entry.rule !== "public-network") continue;
    entry.type = "ExternalIP";
    entry.portPosition = standing?.publicPosition ?? entry.portPosition;
  }
}
