/** What the policy's lists of internal and public networks make of each address. */
import type { NetworkList, CheckedPolicy } from "./policy.js";
import type { AddressRule } from "./rules.js";
import type { TrackedAddress } from "./tracked.js";

/** The roles of the networks that hold one fixed IP. There are several if subnets overlap. */
export interface NetworkRoles {
  isPublic: boolean;
  isInternal: boolean;
  isFiltered: boolean;
  /** Go moves the IP for each public network that has it, so the last move counts. */
  placeIfPublic: number | undefined;
}

/** The place of the entry's network in one of the policy's lists. */
export function findPlace(networks: NetworkList, entry: TrackedAddress): number | undefined {
  if (networks.size === 0) return undefined;
  return networks.get(entry.networkName) ?? networks.get(entry.networkId);
}

function isOnInternalNetwork(entry: TrackedAddress, policy: CheckedPolicy): boolean {
  return findPlace(policy.internalNetworkName, entry) !== undefined;
}

/**
 * The roles for each IP, by its key. They are gathered before any address is filtered, so that the
 * order of the networks cannot matter.
 */
export function gatherNetworkRoles(
  entries: readonly TrackedAddress[],
  policy: CheckedPolicy,
): Map<string, NetworkRoles> | undefined {
  if (policy.internalNetworkName.size + policy.publicNetworkName.size === 0) return undefined;
  const rolesByIp = new Map<string, NetworkRoles>();
  for (const entry of entries) {
    if (entry.type !== "InternalIP" || !entry.ip || entry.inactive) continue;
    const roles = rolesByIp.get(entry.key) ?? {
      isPublic: false,
      isInternal: false,
      isFiltered: false,
      placeIfPublic: undefined,
    };
    rolesByIp.set(entry.key, roles);
    if (findPlace(policy.publicNetworkName, entry) !== undefined) {
      roles.isPublic = true;
      if (entry.placeIfPublic === undefined) continue;
      roles.placeIfPublic = Math.max(entry.placeIfPublic, roles.placeIfPublic ?? -Infinity);
    } else if (policy.internalNetworkName.size === 0 || isOnInternalNetwork(entry, policy)) {
      roles.isInternal = true;
    } else if (entry.networkName !== undefined) {
      roles.isFiltered = true;
    }
  }
  return rolesByIp;
}

/** An IP whose network has no name is treated as the same IP is on a network that has one. */
export function decideByNetwork(
  entry: TrackedAddress,
  roles: NetworkRoles | undefined,
  policy: CheckedPolicy,
): AddressRule {
  if (roles?.isPublic) return "public-network";
  const isNameless = entry.networkName === undefined;
  const isFiltered = roles?.isFiltered && !roles.isInternal;
  if (entry.type === "ExternalIP") {
    return isNameless && isFiltered ? "network-not-listed" : "external-address";
  }
  if (isOnInternalNetwork(entry, policy)) return "internal-network";
  if (entry.onlyIfListed === "network") return "network-not-listed";
  if (policy.internalNetworkName.size === 0) return "any-network";
  if (isNameless && roles?.isInternal) return "internal-network";
  return roles?.isFiltered || entry.networkId ? "network-not-listed" : "network-unknown";
}
