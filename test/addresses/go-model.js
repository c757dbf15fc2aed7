import { contains, parseCidr, parseIp } from "../../src/shared/ip.js";

const isIpv6 = (text) => parseIp(text)?.kind() !== "ipv4";
const bytes = (text) => Buffer.from(parseIp(text).toByteArray());

function addressesByNetwork({ server, ports, subports, networks }) {
  const lists = new Map(Object.entries(structuredClone(server.addresses ?? {})));
  for (const { port_id } of ports.flatMap((port) => port.trunk_details?.sub_ports ?? [])) {
    const subport = subports.find(({ id }) => id === port_id);
    const network = networks.find(({ id }) => id === subport?.network_id);
    if (!network) continue;
    const added = subport.fixed_ips.map(({ ip_address }) => ({ addr: ip_address }));
    lists.set(network.name, [...(lists.get(network.name) ?? []), ...added]);
  }
  return [...lists].sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
}

function sorted(addresses, sortOrder) {
  const cidrs = sortOrder.map(parseCidr).filter(Boolean);
  const rank = ({ address }) =>
    cidrs.findIndex((cidr) => parseIp(address) && contains(cidr, parseIp(address)));
  const byValue = (a, b) => Buffer.compare(bytes(a.address), bytes(b.address));
  return [...cidrs.keys()]
    .flatMap((index) => addresses.filter((each) => rank(each) === index).sort(byValue))
    .concat(addresses.filter((each) => rank(each) < 0));
}

/** The Go controller's behaviour as a list that is added to and deleted from, faults included. */
export function goAddresses(replies, policy) {
  const { server, ports } = replies;
  const { internalNetworkName: internal, publicNetworkName, ipv6SupportDisabled } = policy;
  let list = [];
  const remove = (text) => (list = list.filter(({ address }) => address !== text));
  const add = (type, address) => {
    const isThere = list.some((each) => each.type === type && each.address === address);
    if (address && !isThere) list.push({ type, address });
  };
  const addIp = (type, ip) => (ipv6SupportDisabled && isIpv6(ip)) || add(type, ip);

  for (const port of ports.filter(({ status }) => status === "ACTIVE")) {
    for (const { ip_address } of port.fixed_ips) addIp("InternalIP", ip_address);
  }
  add("ExternalIP", server.accessIPv4);
  if (!ipv6SupportDisabled) add("ExternalIP", server.accessIPv6);
  add("Hostname", server.metadata?.hostname);
  for (const [name, entries] of addressesByNetwork(replies)) {
    for (const { addr, "OS-EXT-IPS:type": kind } of entries) {
      if (kind === "floating") {
        addIp("ExternalIP", addr);
      } else if (publicNetworkName.includes(name)) {
        remove(addr);
        addIp("ExternalIP", addr);
      } else if (internal.length === 0 || internal.includes(name)) {
        addIp("InternalIP", addr);
      } else {
        remove(addr);
      }
    }
  }
  return sorted(list, policy.addressSortOrder);
}
