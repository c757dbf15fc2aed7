/** The selector's steps that look at each family of IPs as a whole. */
import { contains } from "../shared/ip.js";
import type { Diagnostic } from "../shared/result.js";
import { error } from "../shared/diagnostics.js";
import type { Family } from "./ip-facts.js";
import type { CheckedPolicy, TypePolicy } from "./policy.js";
import { buildNameTest } from "./same-name.js";
import type { TrackedAddress } from "./tracked.js";

type Entries = readonly TrackedAddress[];

/** The first entry on the network of this name or ID, in any letter case. */
export function findOnNetwork(entries: Entries, network: string): TrackedAddress | undefined {
  const isNamed = buildNameTest(network);
  return entries.find(({ networkName, networkId }) => isNamed(networkName) || isNamed(networkId));
}

function findPreferred(entries: Entries, { preferCidrs, preferNetwork }: TypePolicy) {
  for (const cidr of preferCidrs) {
    const match = entries.find(({ ip }) => ip && contains(cidr, ip));
    if (match) return match;
  }
  return preferNetwork === undefined ? undefined : findOnNetwork(entries, preferNetwork);
}

/** A cloud that cannot tell an internal IP from an external one offers it as both. */
function isOfferedAsBoth({ key, type }: TrackedAddress, all: Entries): boolean {
  return all.some((other) => other.key === key && other.type !== type);
}

/**
 * Each type takes its preferred IP, or else its first. But once a preference has matched, the other
 * type does not fall back on an IP that is offered as both types: its role would be a guess.
 */
function chooseForFamily(family: Family, ordered: Entries, all: Entries, policy: CheckedPolicy) {
  const internal = ordered.filter((each) => each.family === family && each.type === "InternalIP");
  const external = ordered.filter((each) => each.family === family && each.type === "ExternalIP");
  const preferredInternal = findPreferred(internal, policy.internalIp);
  const preferredExternal = findPreferred(external, policy.externalIp);
  const hasMatched = (preferredInternal ?? preferredExternal) !== undefined;
  const fallback = ([first]: Entries) =>
    first && hasMatched && isOfferedAsBoth(first, all) ? undefined : first;
  return [preferredInternal ?? fallback(internal), preferredExternal ?? fallback(external)];
}

/** What is left of `ordered` under the policy's `onePerFamily`. Names always stay. */
export function keepOnePerFamily(ordered: Entries, all: Entries, policy: CheckedPolicy): Entries {
  if (!policy.onePerFamily) return ordered;
  const choices = [
    ...chooseForFamily("ipv4", ordered, all, policy),
    ...chooseForFamily("ipv6", ordered, all, policy),
  ];
  for (const entry of ordered) {
    if (entry.ip && !choices.includes(entry)) entry.rule = "another-preferred";
  }
  return ordered.filter(({ rule }) => rule !== "another-preferred");
}

/** An error for each family that the policy requires and that `chosen` lacks. */
export function findMissingFamilies(chosen: Entries, policy: CheckedPolicy): Diagnostic[] {
  if (!policy.requireFamilies) return [];
  return policy.ipFamilies
    .filter((family) => !chosen.some(({ ip }) => ip?.kind() === family))
    .map((family) =>
      error("family-not-found", `The machine has no ${family} address that may be used.`, {
        hint: "Give it one, or take the family out of ipFamilies. The decisions say what was dropped.",
        path: "ipFamilies",
      }),
    );
}
