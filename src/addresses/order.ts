import { contains } from "../shared/ip.js";
import { type TrackedAddress, LAST } from "./tracked.js";
import { findPlace } from "./network-roles.js";
import type { CheckedPolicy } from "./policy.js";
import { compareText } from "../shared/text-order.js";

/** An entry with what it sorts by, most significant first. */
interface Ranked {
  readonly entry: TrackedAddress;
  readonly family: number;
  readonly range: number;
  readonly valueInRange: string;
  readonly network: number;
  readonly position: number;
}

function rankEntry(entry: TrackedAddress, policy: CheckedPolicy): Ranked {
  const { ip, family } = entry;
  const { order } = policy;
  const range = ip ? policy.addressSortOrder.findIndex((cidr) => contains(cidr, ip)) : -1;
  return {
    entry,
    // A name of no family stays among the first, so that asking for one family moves nothing.
    family: family ? Math.max(0, policy.ipFamilies.indexOf(family)) : 0,
    range: range < 0 ? LAST : range,
    valueInRange: range < 0 ? "" : entry.key,
    network: order === "network" ? (findPlace(policy.internalNetworkName, entry) ?? LAST) : 0,
    position: order === "port" ? entry.place : (entry.interfaceIndex ?? LAST),
  };
}

function compare(a: Ranked, b: Ranked): number {
  return (
    a.family - b.family ||
    a.range - b.range ||
    compareText(a.valueInRange, b.valueInRange) ||
    a.network - b.network ||
    a.position - b.position
  );
}

/** The entries in the policy's order. Ties keep the order of the candidates. */
export function sortAddresses(
  entries: readonly TrackedAddress[],
  policy: CheckedPolicy,
): readonly TrackedAddress[] {
  const isAsListed =
    policy.order === "port" &&
    policy.ipFamilies.length + policy.addressSortOrder.length === 0 &&
    entries.every(({ place }) => place === LAST);
  if (isAsListed) return entries;
  const ranks = entries.map((entry) => rankEntry(entry, policy));
  // Adapters list their candidates in order, and a sort costs more than this look.
  const isInOrder = ranks.every((rank, index) => compare(ranks[index - 1] ?? rank, rank) <= 0);
  return isInOrder ? entries : ranks.sort(compare).map(({ entry }) => entry);
}
