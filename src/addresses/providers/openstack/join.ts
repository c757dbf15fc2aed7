import { type Diagnostic, quoted, type Result, resultOf } from "../../../shared/result.js";
import { warning } from "../../diagnostics.js";
import { type Draft, draft } from "../../draft.js";
import { compareUtf8 } from "../../../shared/text-order.js";
import type { AddressCandidate } from "../../types.js";
import { Listing, UniqueMap } from "./listing.js";
import type { Inventory, Network, Port, Server } from "./read.js";

type NetworkNames = ReadonlyMap<string | undefined, string>;

/** Hands out places in the order in which the Go controller comes across addresses. */
type NextPosition = () => number;

function ownPorts({ server, ports }: Inventory, warnings: Diagnostic[]): Port[] {
  return ports.filter(({ id = "", serverId }) => {
    if (!serverId || !server.id || serverId === server.id) return true;
    const message = `Port ${quoted(id)} is left out: it belongs to ${quoted(serverId)}, not this server.`;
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
  for (const { addresses, mac, networkId, isActive } of ports) {
    for (const address of addresses) {
      let candidate = listing.find(address, mac);
      if (!candidate) {
        candidate = draft(address, "InternalIP");
        candidate.interfaceIndex = listing.interfaceIndexOf(mac);
        // Only here: a stopped server's ports are down, yet Nova lists their IPs and they stay.
        candidate.inactive = !isActive;
        unlisted.push(candidate);
      }
      candidate.networkId ??= networkId;
      if (isActive) candidate.portPosition ??= next();
    }
  }
  return unlisted;
}

/** Nova knows networks by name and ports by ID. Gives each candidate the half that it lacks. */
function joinNetworks(
  networks: readonly Network[],
  listed: readonly Draft[],
  unlisted: readonly Draft[],
): NetworkNames {
  const names = new Map<string | undefined, string>();
  const ids = new UniqueMap<string>();
  for (const { id, name } of networks) {
    if (!names.has(id)) ids.add(name, id);
    names.set(id, name);
  }
  for (const candidate of listed) {
    const { networkName = "", networkId } = candidate;
    if (networkId === undefined) candidate.networkId = ids.get(networkName);
    else names.set(networkId, networkName);
  }
  for (const candidate of unlisted) candidate.networkName = names.get(candidate.networkId);
  return names;
}

function serverWideDrafts({ accessIps, hostname }: Server, next: NextPosition): Draft[] {
  const drafts = accessIps.map((address) => draft(address, "ExternalIP"));
  if (hostname) drafts.push(draft(hostname, "Hostname"));
  for (const candidate of drafts) candidate.portPosition = next();
  return drafts;
}

function subportDrafts(
  trunks: readonly Port[],
  subports: readonly Port[],
  names: NetworkNames,
  warnings: Diagnostic[],
): Draft[] {
  if (trunks.length === 0) return [];
  const byId = new Map(subports.map((port) => [port.id, port]));
  return [...new Set(trunks.flatMap(({ subportIds }) => subportIds))].flatMap((id) => {
    const subport = byId.get(id);
    const name = names.get(subport?.networkId);
    if (subport && name !== undefined) {
      return subport.addresses.map((ip) =>
        draft(ip, "InternalIP", { networkName: name, networkId: subport.networkId }),
      );
    }
    const message = `Trunk subport ${quoted(id)} is left out: ${subport ? "its network" : "it"} was not supplied.`;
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
  const byName = new Map<string, Draft[]>();
  for (const candidate of drafts) {
    const name = candidate.networkName ?? "";
    const group = byName.get(name);
    if (group) group.push(candidate);
    else byName.set(name, [candidate]);
  }
  for (const name of [...byName.keys()].sort(compareUtf8)) {
    for (const candidate of byName.get(name) ?? []) {
      candidate.publicPosition = next();
      candidate.portPosition ??= candidate.publicPosition;
    }
  }
}

/**
 * The candidates, in an order that owes nothing to the order of the ports. That is recorded in
 * their positions alone, so that only the `"port"` order can depend on it.
 */
export function joinInventory(inventory: Inventory): Result<AddressCandidate[]> {
  const warnings: Diagnostic[] = [];
  let position = 0;
  const next = () => position++;

  const ports = ownPorts(inventory, warnings);
  const listing = new Listing(inventory.server.addresses);
  const unlisted = joinPorts(ports, listing, next);
  const names = joinNetworks(inventory.networks, listing.drafts, unlisted);
  const serverWide = serverWideDrafts(inventory.server, next);
  const trunks = ports.filter(({ subportIds }) => subportIds.length > 0);
  const onSubports = subportDrafts(trunks, inventory.subports, names, warnings);
  placeByNetworkName(listing.drafts.concat(onSubports), next);

  const others = unlisted.concat(onSubports).sort((a, b) => compareUtf8(a.address, b.address));
  return resultOf(listing.drafts.concat(others, serverWide), warnings);
}
