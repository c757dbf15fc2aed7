/** From the cloud's addresses to the Node's, as Kubernetes' node controller goes, and what changes. */
import { formatList } from "../shared/listed.js";
import { applyProvidedNodeIp } from "../addresses/node-ip.js";
import { isUninitialized, PROVIDED_NODE_IP } from "../reconcile/node.js";
import { type Diagnostic, quoteText } from "../shared/result.js";
import { listAddressesByNetwork, workOutGoAddresses } from "./go-addresses.js";
import type { FoundServer } from "./look-up.js";
import type { PreviewedNode } from "./nodes.js";

export type ForecastAddress = Readonly<Record<"type" | "address", string>>;

/** Why the Node gets an address, or does not. */
export interface ForecastDecision {
  readonly address: string;
  /** The types under which the Node gets it. None, if it is left out. */
  readonly types: readonly string[];
  readonly reason: string;
}

export interface AddressForecast {
  /** What Go works out, as the API server stores it. It is empty if Go fails, and Go then leaves the Node's addresses alone. */
  readonly addresses: readonly ForecastAddress[];
  readonly decisions: readonly ForecastDecision[];
  /** What put the addresses in their order. */
  readonly order: string;
  /** kubelet's `--node-ip` cannot be used, which also keeps a new Node uninitialised. */
  readonly isRefused: boolean;
  readonly isChanged: boolean;
  readonly diagnostics: readonly Diagnostic[];
}

export const spellAddresses = (addresses: readonly ForecastAddress[]) =>
  formatList(addresses, ({ type, address }) => `${type} ${address}`);

const findFirstInternalIp = (addresses: readonly ForecastAddress[]) =>
  addresses.find(({ type }) => type === "InternalIP")?.address;

const listTypes = (addresses: readonly ForecastAddress[], wanted: string) =>
  addresses.filter(({ address }) => address === wanted).map(({ type }) => type);

function areSame(a: readonly ForecastAddress[], b: readonly ForecastAddress[]): boolean {
  return (
    a.length === b.length &&
    a.every(({ type, address }, place) => b[place]?.type === type && b[place].address === address)
  );
}

/** Go compares only the count and the last address of each type, so it misses some new orders. */
function goSeesChange(
  current: readonly ForecastAddress[],
  wanted: readonly ForecastAddress[],
): boolean {
  const lastOfType = new Map(current.map(({ type, address }) => [type, address]));
  return (
    current.length !== wanted.length || wanted.some((it) => lastOfType.get(it.type) !== it.address)
  );
}

/**
 * What the API server stores when Go sends `sent`. Go replaces a list through a strategic merge patch,
 * which groups the addresses by type. A first list is stored as it is, and an equal one is not sent.
 */
function foretellStored(
  sent: readonly ForecastAddress[],
  current: readonly ForecastAddress[],
): readonly ForecastAddress[] {
  if (current.length === 0 || areSame(sent, current)) return sent;
  const types = new Set(sent.map(({ type }) => type));
  return [...types].flatMap((type) => sent.filter((each) => each.type === type));
}

/** What puts a server's addresses in their order. */
function describeOrder({ networking }: FoundServer, nodeIp: string | undefined): string {
  if (nodeIp !== undefined) return `Go puts kubelet's --node-ip ${quoteText(nodeIp)} first.`;
  const byPort = "as Neutron lists the ports, which need not be as the NICs are attached";
  if (networking.addressSortOrder.length === 0) return `Go orders the IPs ${byPort}.`;
  return `Go orders the IPs by address-sort-order, and the rest ${byPort}.`;
}

function describeChange(
  current: readonly ForecastAddress[],
  addresses: readonly ForecastAddress[],
  decisions: readonly ForecastDecision[],
  order: string,
): Diagnostic {
  const causes = decisions
    .filter(({ address, types }) => String(types) !== String(listTypes(current, address)))
    .map(({ address, types, reason }) => {
      const fate = types.length > 0 ? `becomes ${types.join(" and ")}` : "goes";
      return `${address} ${fate}: ${reason}.`;
    });
  const [was, becomes] = [findFirstInternalIp(current), findFirstInternalIp(addresses)];
  const isMoved = was !== undefined && becomes !== undefined && was !== becomes;
  const isDemoted = isMoved && listTypes(addresses, was).includes("InternalIP");
  if (causes.length === 0 || isDemoted) causes.push(order);
  const change = `From: ${spellAddresses(current)}. To: ${spellAddresses(addresses)}. ${causes.join(" ")}`;
  if (!isMoved) return { code: "addresses-change", severity: "warning", message: change };
  return {
    code: "internal-ip-changes",
    severity: "error",
    message: `Its first InternalIP changes. ${change}`,
    hint: "Logs, exec and the Pod network use that IP. Pin it with internal-network-name, address-sort-order or kubelet's --node-ip.",
  };
}

function describeNoInternalIp(
  server: FoundServer,
  addresses: readonly ForecastAddress[],
): Diagnostic {
  const networks = [
    ...new Set(listAddressesByNetwork(server.replies).map(({ network }) => network)),
  ];
  const { internalNetworkName, publicNetworkName } = server.networking;
  const facts = [
    `Go finds it no InternalIP. Its server's networks: ${formatList(networks, quoteText)}.`,
  ];
  if (internalNetworkName.length > 0) {
    facts.push(`internal-network-name: ${formatList(internalNetworkName, quoteText)}.`);
  }
  if (publicNetworkName.length > 0) {
    facts.push(`public-network-name: ${formatList(publicNetworkName, quoteText)}.`);
  }
  if (addresses.length === 0)
    facts.push("With no address at all, Go leaves the Node's as they are.");
  return {
    code: "no-internal-ip",
    severity: "error",
    message: facts.join(" "),
    hint: "An InternalIP needs a network that is named as internal, if any is, and not as public. Names must match exactly.",
  };
}

function findNetworksNamedById({ networking, replies }: FoundServer): Diagnostic[] {
  const ids = new Set([...replies.ports, ...replies.subports].map((port) => port.network_id));
  return [...networking.internalNetworkName, ...networking.publicNetworkName]
    .filter((name) => ids.has(name))
    .map((id) => ({
      code: "network-named-by-id",
      severity: "warning",
      message: `${quoteText(id)} in [Networking] is a network's ID, and Go matches only names.`,
      hint: "Write the network's name there.",
    }));
}

export function forecastAddresses(node: PreviewedNode, server: FoundServer): AddressForecast {
  const current = node.status?.addresses ?? [];
  const { addresses: fromCloud, reasons } = workOutGoAddresses(server.replies, server.networking);
  const keepsHostnames = fromCloud.length > 0 && !fromCloud.some(({ type }) => type === "Hostname");
  const ownHostnames = keepsHostnames ? current.filter(({ type }) => type === "Hostname") : [];
  const offered = [...fromCloud, ...ownHostnames];

  // For a Node that is initialised, Go stops at an empty list before it looks at --node-ip.
  const isNodeIpRead = offered.length > 0 || isUninitialized(node);
  const nodeIp = isNodeIpRead ? node.metadata.annotations?.[PROVIDED_NODE_IP] : undefined;
  const narrowed = nodeIp === undefined ? undefined : applyProvidedNodeIp(offered, nodeIp);
  const isRefused = narrowed?.ok === false;
  const sent = narrowed?.ok ? narrowed.value : offered;
  const addresses = foretellStored(sent, current);
  const order = describeOrder(server, isRefused ? undefined : nodeIp);

  const explainAddress = (address: string): string => {
    if (listTypes(addresses, address).length < listTypes(offered, address).length) {
      return `kubelet's --node-ip is ${quoteText(nodeIp ?? "")}, which replaces the others of its type`;
    }
    if (listTypes(ownHostnames, address).length > 0)
      return "kubelet set it, and the cloud gives none";
    return reasons.get(address) ?? "the cloud does not give it";
  };
  const known = new Set([...[...addresses, ...current].map((it) => it.address), ...reasons.keys()]);
  const decisions = [...known].map((address) => ({
    address,
    types: listTypes(addresses, address),
    reason: explainAddress(address),
  }));

  const diagnostics: Diagnostic[] = [];
  if (isRefused) diagnostics.push(describeUnusableNodeIp(nodeIp ?? "", offered, reasons));
  if (findFirstInternalIp(addresses) === undefined)
    diagnostics.push(describeNoInternalIp(server, addresses));
  const isChanged =
    !isRefused &&
    addresses.length > 0 &&
    goSeesChange(current, sent) &&
    !areSame(current, addresses);
  // A new Node that only gains addresses is no news.
  const isOnlyGain = current.every((it) => listTypes(addresses, it.address).includes(it.type));
  if (isChanged) {
    const change = describeChange(current, addresses, decisions, order);
    if (change.severity === "error" || !isUninitialized(node) || !isOnlyGain)
      diagnostics.push(change);
  }
  diagnostics.push(...findNetworksNamedById(server));
  return {
    addresses: isRefused ? [] : addresses,
    decisions,
    order,
    isRefused,
    isChanged,
    diagnostics,
  };
}

function describeUnusableNodeIp(
  nodeIp: string,
  offered: readonly ForecastAddress[],
  reasons: ReadonlyMap<string, string>,
): Diagnostic {
  const causes = nodeIp
    .split(",")
    .filter((ip) => reasons.has(ip) && listTypes(offered, ip).length === 0)
    .map((ip) => ` ${ip} is left out: ${reasons.get(ip)}.`);
  const ips = offered.filter(({ type }) => type !== "Hostname");
  return {
    code: "unusable-node-ip",
    severity: "error",
    message: `kubelet's --node-ip ${quoteText(nodeIp)} does not match the IPs that the cloud gives: ${spellAddresses(ips)}.${causes.join("")}`,
    hint: "Go then sets no addresses. --node-ip must be one of those IPs, or one of each family joined by a comma.",
  };
}
