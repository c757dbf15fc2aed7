/**
 * A server's addresses as the Go controller works them out, with a reason for each. The library's
 * own selector cannot serve here: it also matches networks by ID, and leaves out Go's faults, such
 * as losing an IP that two networks share.
 */
import * as z from "zod/mini";
import type { NodeAddress } from "../addresses/index.js";
import { compareUtf8 } from "../shared/text-order.js";
import type { NetworkingSettings } from "../config/index.js";
import { contains, makeIpKey, parseCidr, parseIp } from "../shared/ip.js";
import { quoteText } from "../shared/result.js";

const text = z.nullish(z.string());

const PORT = z.object({
  id: text,
  status: text,
  network_id: text,
  fixed_ips: z.nullish(z.array(z.object({ ip_address: z.string() }))),
});

/** What Go reads of Nova's and Neutron's replies. The subports are in the order of their trunks. */
export const REPLIES = z.object({
  server: z.object({
    addresses: z.nullish(
      z.record(z.string(), z.array(z.object({ addr: z.string(), "OS-EXT-IPS:type": text }))),
    ),
    accessIPv4: text,
    accessIPv6: text,
    metadata: z.nullish(z.object({ hostname: text })),
  }),
  ports: z.array(PORT),
  subports: z.array(PORT),
  networks: z.array(z.object({ id: z.string(), name: text })),
});

export type Replies = z.output<typeof REPLIES>;

export interface GoAddresses {
  readonly addresses: readonly NodeAddress[];
  /** For every address that the server has, why it was kept or left out. */
  readonly reasons: ReadonlyMap<string, string>;
}

interface NetworkAddress {
  readonly network: string;
  readonly address: string;
  readonly isFloating: boolean;
}

/** Go's list. It compares addresses as text, and takes whatever is not IPv4 for IPv6. */
class AddressList {
  addresses: NodeAddress[] = [];
  readonly reasons = new Map<string, string>();

  constructor(private readonly isIpv6Disabled: boolean) {}

  add(type: NodeAddress["type"], address: string, reason: string): void {
    const isThere = this.addresses.some((it) => it.type === type && it.address === address);
    if (!isThere) this.addresses.push({ type, address });
    this.reasons.set(address, reason);
  }

  addIp(type: NodeAddress["type"], address: string, reason: string): void {
    if (this.isIpv6Disabled && parseIp(address)?.kind() !== "ipv4") this.skip(address, NO_IPV6);
    else this.add(type, address, reason);
  }

  /** Explains an address that is not added here. One that an earlier step added stays. */
  skip(address: string, reason: string): void {
    if (!this.addresses.some((it) => it.address === address)) this.reasons.set(address, reason);
  }

  remove(address: string, reason: string): void {
    this.addresses = this.addresses.filter((it) => it.address !== address);
    this.reasons.set(address, reason);
  }
}

const NO_IPV6 = "ipv6-support-disabled is set";

const listIps = (port: Replies["ports"][number]) =>
  (port.fixed_ips ?? []).map((ip) => ip.ip_address);

/** The addresses that Nova lists and those of trunk subports, in order of their networks' names. */
export function listAddressesByNetwork({ server, subports, networks }: Replies): NetworkAddress[] {
  const listed = Object.entries(server.addresses ?? {}).flatMap(([network, entries]) =>
    entries.map(({ addr, "OS-EXT-IPS:type": type }) => ({
      network,
      address: addr,
      isFloating: type === "floating",
    })),
  );
  const onSubports = subports.flatMap((subport) => {
    const network = networks.find(({ id }) => id === subport.network_id);
    if (!network) return [];
    return listIps(subport).map((address) => ({
      network: network.name ?? "",
      address,
      isFloating: false,
    }));
  });
  return [...listed, ...onSubports].sort((a, b) => compareUtf8(a.network, b.network));
}

function applyNetworkRules(
  list: AddressList,
  { network, address, isFloating }: NetworkAddress,
  { publicNetworkName, internalNetworkName }: NetworkingSettings,
): void {
  const place = `it is on the network ${quoteText(network)}`;
  if (isFloating) {
    list.addIp("ExternalIP", address, "it is a floating IP");
  } else if (publicNetworkName.includes(network)) {
    const reason = `${place}, which public-network-name lists`;
    list.remove(address, reason);
    list.addIp("ExternalIP", address, reason);
  } else if (internalNetworkName.length === 0) {
    list.addIp("InternalIP", address, `${place}, and internal-network-name is not set`);
  } else if (internalNetworkName.includes(network)) {
    list.addIp("InternalIP", address, `${place}, which internal-network-name lists`);
  } else {
    list.remove(address, `${place}, which internal-network-name does not list`);
  }
}

/** The IPs of each range in turn, in ascending order, and then the rest as they were. */
function sortAsGo(addresses: readonly NodeAddress[], order: readonly string[]): NodeAddress[] {
  const ranges = order.flatMap((range) => parseCidr(range) ?? []);
  const ranked = addresses.map((entry) => {
    const ip = parseIp(entry.address);
    const rank = ip ? ranges.findIndex((range) => contains(range, ip)) : -1;
    return ip && rank >= 0
      ? { entry, rank, key: makeIpKey(ip) }
      : { entry, rank: ranges.length, key: "" };
  });
  const byKey = (a: string, b: string) => Number(a > b) - Number(a < b);
  return ranked.sort((a, b) => a.rank - b.rank || byKey(a.key, b.key)).map(({ entry }) => entry);
}

export function workOutGoAddresses(replies: Replies, settings: NetworkingSettings): GoAddresses {
  const list = new AddressList(settings.ipv6SupportDisabled);
  for (const port of replies.ports) {
    for (const address of listIps(port)) {
      if (port.status === "ACTIVE") list.addIp("InternalIP", address, "an ACTIVE port has it");
      else list.skip(address, "its port is not ACTIVE, and Nova does not list it");
    }
  }

  const { accessIPv4, accessIPv6, metadata } = replies.server;
  if (accessIPv4) list.add("ExternalIP", accessIPv4, "it is the server's accessIPv4");
  if (accessIPv6 && settings.ipv6SupportDisabled) list.skip(accessIPv6, NO_IPV6);
  else if (accessIPv6) list.add("ExternalIP", accessIPv6, "it is the server's accessIPv6");
  if (metadata?.hostname) list.add("Hostname", metadata.hostname, "the server's metadata gives it");

  for (const entry of listAddressesByNetwork(replies)) applyNetworkRules(list, entry, settings);
  return { addresses: sortAsGo(list.addresses, settings.addressSortOrder), reasons: list.reasons };
}
