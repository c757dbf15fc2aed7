import { groupBy } from "../../../shared/group-by.js";
import { type Diagnostic, quoteText, type Result, makeResult } from "../../../shared/result.js";
import { warning } from "../../../shared/diagnostics.js";
import { type Draft, draft } from "../../draft.js";
import { compareUtf8 } from "../../../shared/text-order.js";
import type { AddressCandidate } from "../../types.js";
import { Listing } from "./listing.js";
import type { Inventory, Port, Server } from "./read.js";

type NameNetwork = (id: string | undefined) => string | undefined;

/** Hands out places in the order in which the Go controller comes across addresses. */
type NextPosition = () => number;

function keepOwnPorts(server: Server, ports: readonly Port[], warnings: Diagnostic[]): Port[] {
  return ports.filter(({ id = "", serverId }) => {
    if (!serverId || !server.id || serverId === server.id) return true;
    const message = `Port ${quoteText(id)} is left out: it belongs to ${quoteText(serverId)}, not this server.`;
    warnings.push(
      warning("foreign-port", message, {
        hint: "List the ports with ?device_id= and the server's ID.",
        path: "ports",
      }),
    );
    return false;
  });
}

/** Adds what the ports know to Nova's entries, and returns the port IPs that have no entry. */
function joinPorts(ports: readonly Port[], listing: Listing, next: NextPosition): Draft[] {
  const unlisted: Draft[] = [];
  for (const { fixedIps, mac, networkId, isActive } of ports) {
    for (const { ip_address: address } of fixedIps) {
      let candidate = listing.find(address, mac);
      if (!candidate) {
        candidate = draft(address, "InternalIP");
        candidate.interfaceIndex = listing.interfaceIndexOf(mac);
        // Only here: a stopped server's ports are down, yet Nova lists their IPs and they stay.
        candidate.inactive = !isActive;
        unlisted.push(candidate);
      }
      candidate.networkId ??= networkId;
      if (isActive) candidate.place ??= next();
    }
  }
  return unlisted;
}

/** Nova knows networks by name and ports by ID. Gives each candidate the half that it lacks. */
function joinNetworks(
  { networkNames, networkIds }: Inventory,
  listed: readonly Draft[],
  unlisted: readonly Draft[],
): NameNetwork {
  const fromNova = new Map<string | undefined, string>();
  for (const candidate of listed) {
    const { networkName = "", networkId } = candidate;
    if (networkId === undefined) candidate.networkId = networkIds.get(networkName);
    else fromNova.set(networkId, networkName);
  }
  const nameNetwork: NameNetwork = (id) => fromNova.get(id) ?? networkNames.get(id);
  for (const candidate of unlisted) candidate.networkName = nameNetwork(candidate.networkId);
  return nameNetwork;
}

function draftServerWide(
  { accessIPv4, accessIPv6, metadata }: Server,
  next: NextPosition,
): Draft[] {
  const drafts: Draft[] = [];
  if (accessIPv4) drafts.push(draft(accessIPv4, "ExternalIP"));
  if (accessIPv6) drafts.push(draft(accessIPv6, "ExternalIP"));
  if (metadata?.hostname) drafts.push(draft(metadata.hostname, "Hostname"));
  for (const candidate of drafts) candidate.place = next();
  return drafts;
}

function draftSubports(
  trunks: readonly Port[],
  byId: Inventory["subportsById"],
  nameNetwork: NameNetwork,
  warnings: Diagnostic[],
): Draft[] {
  if (trunks.length === 0) return [];
  return [...new Set(trunks.flatMap(({ subportIds }) => subportIds))].flatMap((id) => {
    const subport = byId.get(id);
    const name = nameNetwork(subport?.networkId);
    if (subport && name !== undefined) {
      return subport.fixedIps.map(({ ip_address: ip }) =>
        draft(ip, "InternalIP", { networkName: name, networkId: subport.networkId }),
      );
    }
    const message = `Trunk subport ${quoteText(id)} is left out: ${subport ? "its network" : "it"} was not supplied.`;
    warnings.push(
      warning("subport-skipped", message, {
        hint: "Pass each subport in subports, and its network in networks.",
        path: subport ? "networks" : "subports",
      }),
    );
    return [];
  });
}

/** Go ends by visiting the networks in order of name, adding what the ports did not give it. */
function placeByNetworkName(drafts: readonly Draft[], next: NextPosition): void {
  const byName = groupBy(drafts, ({ networkName = "" }) => networkName);
  for (const name of [...byName.keys()].sort(compareUtf8)) {
    for (const candidate of byName.get(name) ?? []) {
      candidate.placeIfPublic = next();
      candidate.place ??= candidate.placeIfPublic;
    }
  }
}

/**
 * The candidates, in an order that owes nothing to the order of the ports. That is recorded in
 * their places alone, so that only the `"port"` order can depend on it.
 */
export function joinInventory(server: Server, inventory: Inventory): Result<AddressCandidate[]> {
  const warnings: Diagnostic[] = [];
  let position = 0;
  const next = () => position++;

  const ports = keepOwnPorts(server, inventory.ports, warnings);
  const listing = new Listing(server);
  const unlisted = joinPorts(ports, listing, next);
  const nameNetwork = joinNetworks(inventory, listing.drafts, unlisted);
  const serverWide = draftServerWide(server, next);
  const trunks = ports.filter(({ subportIds }) => subportIds.length > 0);
  const onSubports = draftSubports(trunks, inventory.subportsById, nameNetwork, warnings);
  placeByNetworkName(listing.drafts.concat(onSubports), next);

  const others = unlisted.concat(onSubports).sort((a, b) => compareUtf8(a.address, b.address));
  return makeResult(listing.drafts.concat(others, serverWide), warnings);
}
