import { type Diagnostic, quoted } from "../result.js";
import type { Entry } from "./entries.js";
import { listed } from "./listed.js";
import type { Policy } from "./policy.js";

const NETWORK_LISTS = ["internalNetworkName", "publicNetworkName"] as const;

function hintForNetwork(name: string): string {
  if (name.includes(",")) return "Commas do not separate names: give each network its own entry.";
  if (/^[\da-f-]{36}$/i.test(name)) return "An ID matches only if the ports or networks are given.";
  return "Names must match exactly, letter case included.";
}

function unmatchedNetworks(entries: readonly Entry[], policy: Policy): Diagnostic[] {
  if (NETWORK_LISTS.every((path) => policy[path].size === 0)) return [];
  const known = new Set<string | undefined>();
  const shown = new Set<string>();
  for (const { networkName, networkId } of entries) {
    known.add(networkName).add(networkId);
    const network = networkName ?? networkId;
    if (network !== undefined) shown.add(network);
  }
  let networks: string | undefined;
  return NETWORK_LISTS.flatMap((path) =>
    [...policy[path].keys()]
      .filter((name) => !known.has(name))
      .map((name = ""): Diagnostic => {
        networks ??= listed([...shown], quoted);
        return {
          code: "network-not-found",
          severity: "warning",
          message: `The machine is on no network ${quoted(name)}. Its networks: ${networks}.`,
          hint: hintForNetwork(name),
          path,
        };
      }),
  );
}

function invalidAddresses(entries: readonly Entry[]): Diagnostic[] {
  return entries
    .filter(({ rule }) => rule === "not-an-ip")
    .map(({ address }) => ({
      code: "not-an-ip",
      severity: "warning",
      message: `The cloud reports ${quoted(address)}, which is not an IP address.`,
    }));
}

function unknownInterfaceOrder(entries: readonly Entry[], policy: Policy): Diagnostic[] {
  if (!policy.primaryInterfaceOnly && policy.order !== "interface") return [];
  if (entries.some(({ interfaceIndex }) => interfaceIndex !== undefined)) return [];
  return [
    {
      code: "interface-order-unknown",
      severity: "warning",
      message: "No candidate says which interface it is on.",
      hint: 'On OpenStack, a network named by a number hides the order. Use order "network".',
      path: policy.primaryInterfaceOnly ? "primaryInterfaceOnly" : "order",
    },
  ];
}

function missingInternalIp(chosen: readonly Entry[]): Diagnostic[] {
  if (chosen.some(({ type }) => type === "InternalIP")) return [];
  return [
    {
      code: "no-internal-ip",
      severity: "warning",
      message: "The Node gets no InternalIP.",
      hint: "Logs, exec and metrics usually need one. The decisions say what became of each address.",
    },
  ];
}

/** The signs that a policy does not fit the machine. */
export function warningsAbout(
  entries: readonly Entry[],
  chosen: readonly Entry[],
  policy: Policy,
): Diagnostic[] {
  return missingInternalIp(chosen).concat(
    unmatchedNetworks(entries, policy),
    unknownInterfaceOrder(entries, policy),
    invalidAddresses(entries),
  );
}
