import { type Diagnostic, quoteText } from "../shared/result.js";
import { warning } from "../shared/diagnostics.js";
import { FAMILIES, isLinkLocal } from "./ip-facts.js";
import { formatList } from "../shared/listed.js";
import { findOnNetwork } from "./one-per-family.js";
import type { CheckedPolicy } from "./policy.js";
import { keeps } from "./rules.js";
import type { TrackedAddress } from "./tracked.js";

type Entries = readonly TrackedAddress[];

const NEEDS_INTERNAL_IP = {
  hint: "Logs, exec and metrics usually need one. The decisions say what became of each address.",
};

function suggestNetworkCure(name: string): string {
  if (name.includes(",")) return "Commas do not separate names: give each network its own entry.";
  // b1570e4a-46fd-4348-aa24-9ceb424cb6f6
  if (/^[\da-f-]{36}$/i.test(name)) return "An ID matches only if the ports or networks are given.";
  return "Names must match exactly, letter case included.";
}

function listNetworks(entries: Entries): string {
  const networks = entries.flatMap(({ networkName, networkId }) => networkName ?? networkId ?? []);
  return formatList([...new Set(networks)], quoteText);
}

function warnOfNetwork(name: string, networks: string, path: string, hint: string): Diagnostic {
  const message = `The machine is on no network ${quoteText(name)}. Its networks: ${networks}.`;
  return warning("network-not-found", message, { hint, path });
}

function warnOfUnmatchedNetworks(entries: Entries, policy: CheckedPolicy): Diagnostic[] {
  if (policy.internalNetworkName.size + policy.publicNetworkName.size === 0) return [];
  const known = new Set<string | undefined>();
  for (const { networkName, networkId } of entries) known.add(networkName).add(networkId);
  let networks: string | undefined;
  return (["internalNetworkName", "publicNetworkName"] as const).flatMap((path) =>
    [...policy[path].keys()]
      .filter((name) => !known.has(name))
      .map((name = "") => {
        networks ??= listNetworks(entries);
        return warnOfNetwork(name, networks, path, suggestNetworkCure(name));
      }),
  );
}

function warnOfUnmatchedPreference(
  entries: Entries,
  policy: CheckedPolicy,
  key: "internalIp" | "externalIp",
) {
  const name = policy[key].preferNetwork;
  if (name === undefined || findOnNetwork(entries, name)) return [];
  const hint = "Give one network's whole name. Letter case does not matter.";
  return [warnOfNetwork(name, listNetworks(entries), `${key}.preferNetwork`, hint)];
}

function describeOddity({ address, ip, rule }: TrackedAddress): Diagnostic | undefined {
  if (rule === "not-an-ip") {
    const message = `The cloud reports ${quoteText(address)}, which is not an IP address.`;
    return warning("not-an-ip", message);
  }
  if (!ip || !isLinkLocal(ip) || !keeps(rule)) return undefined;
  return warning(
    "link-local-address",
    `The Node gets ${quoteText(address)}, which is link-local.`,
    {
      hint: "No router forwards it. Set dropLinkLocal in the policy to leave it out.",
    },
  );
}

/** An address that is offered as both types is reported once. */
function warnOfOddAddresses(entries: Entries): Diagnostic[] {
  const warnings: Diagnostic[] = [];
  let reportedAs: Map<string, TrackedAddress["type"]> | undefined;
  for (const entry of entries) {
    const oddity = describeOddity(entry);
    if (!oddity || (reportedAs?.get(entry.address) ?? entry.type) !== entry.type) continue;
    (reportedAs ??= new Map()).set(entry.address, entry.type);
    warnings.push(oddity);
  }
  return warnings;
}

/** A machine with two families has usually been given them on purpose. */
function warnOfFamilyLeftOut(entries: Entries, policy: CheckedPolicy): Diagnostic[] {
  if (policy.ipFamilies.length > 0 || policy.ipv6SupportDisabled) return [];
  const left = entries.find(
    ({ secondary, rule }) => secondary === "unless-family-listed" && rule === "secondary-address",
  );
  if (!left) return [];
  return [
    warning(
      "family-left-out",
      `The Node does not get ${quoteText(left.address)}, the machine's IP of another family.`,
      {
        hint: 'Set ipFamilies in the policy: ["ipv4", "ipv6"] keeps it, and ["ipv4"] leaves it out with no warning.',
        path: "ipFamilies",
      },
    ),
  ];
}

function warnOfUnknownOrder(entries: Entries, policy: CheckedPolicy): Diagnostic[] {
  if (!policy.primaryInterfaceOnly && policy.order !== "interface") return [];
  if (entries.some(({ interfaceIndex }) => interfaceIndex !== undefined)) return [];
  return [
    warning("interface-order-unknown", "No candidate says which interface it is on.", {
      hint: 'On OpenStack, a network named by a number hides the order. Use order "network".',
      path: policy.primaryInterfaceOnly ? "primaryInterfaceOnly" : "order",
    }),
  ];
}

function warnOfNoInternalIp(chosen: Entries, policy: CheckedPolicy): Diagnostic[] {
  if (!chosen.some(({ type }) => type === "InternalIP")) {
    return [warning("no-internal-ip", "The Node gets no InternalIP.", NEEDS_INTERNAL_IP)];
  }
  if (!policy.onePerFamily) return [];
  const has = (type: string, family: string) =>
    chosen.some((entry) => entry.type === type && entry.family === family);
  return FAMILIES.filter((family) => has("ExternalIP", family) && !has("InternalIP", family)).map(
    (family) =>
      warning("no-internal-ip", `The Node gets no ${family} InternalIP.`, NEEDS_INTERNAL_IP),
  );
}

/** The signs that a policy does not fit the machine. */
export function listWarnings(
  entries: Entries,
  chosen: Entries,
  policy: CheckedPolicy,
): Diagnostic[] {
  return [
    ...warnOfNoInternalIp(chosen, policy),
    ...warnOfUnmatchedNetworks(entries, policy),
    ...warnOfUnmatchedPreference(entries, policy, "internalIp"),
    ...warnOfUnmatchedPreference(entries, policy, "externalIp"),
    ...warnOfUnknownOrder(entries, policy),
    ...warnOfFamilyLeftOut(entries, policy),
    ...warnOfOddAddresses(entries),
  ];
}
