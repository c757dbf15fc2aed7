import fc from "fast-check";
import { fixed, floating, port } from "./support.js";

const NAMES = ["lan", "Lan", "lan2", "edge", "10", "9", "", "🌐", "ｎ", "__proto__"];
const CIDRS = ["10.0.0.0/8", "10.0.0.4/30", "fd00::/8", "203.0.113.0/24", "0.0.0.0/0"];

const host = fc.integer({ min: 1, max: 12 });
const fixedIp = fc.oneof(
  host.map((n) => `10.0.0.${n}`),
  host.map((n) => `fd00::${n}`),
);
const publicIp = host.map((n) => `203.0.113.${n}`);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const few = (items) => fc.shuffledSubarray(items, { maxLength: 3 });

const nic = fc.record({
  network: fc.constantFrom(...NAMES),
  ips: fc.uniqueArray(fixedIp, { maxLength: 3 }),
  floatingIp: maybe(publicIp),
  status: fc.constantFrom("ACTIVE", "ACTIVE", "DOWN"),
  place: fc.nat(9),
  isSubport: fc.constantFrom(false, false, false, true),
  isListed: fc.constantFrom(true, true, true, false),
});

/** Replies from a list of NICs. Without `hasIds` they lack MAC addresses and ports' networks. */
function repliesOf({ nics, hasIds, hostname, ...accessIps }) {
  const all = nics.map((each, index) => ({ ...each, id: `p${index}` }));
  const attached = all.filter(({ isSubport }) => !isSubport);
  const subports = all.filter(({ isSubport }) => isSubport);
  const lists = new Map();
  for (const { id, network, ips, floatingIp } of attached.filter(({ isListed }) => isListed)) {
    const mac = hasIds ? id : undefined;
    const entries = ips.map((ip) => fixed(ip, mac));
    if (floatingIp) entries.push(floating(floatingIp, mac));
    lists.set(network, [...(lists.get(network) ?? []), ...entries]);
  }
  const portOf = ({ id, ips, status, network, isSubport }) =>
    port(ips, {
      id,
      status,
      ...((hasIds || isSubport) && { mac_address: id, network_id: `id:${network}` }),
    });
  const trunkOf = (index) => ({
    sub_ports: subports
      .filter(({ place }) => place % attached.length === index)
      .map(({ id }) => ({ port_id: id })),
  });
  return {
    server: { addresses: Object.fromEntries(lists), metadata: { hostname }, ...accessIps },
    ports: attached
      .toSorted((a, b) => a.place - b.place)
      .map((each, index) => ({ ...portOf(each), trunk_details: trunkOf(index) })),
    subports: subports.map(portOf),
    networks: NAMES.map((name) => ({ id: `id:${name}`, name })),
  };
}

/** A machine's NICs and the replies about it. Subnets overlap, and Nova may not list a NIC. */
export const anyMachine = machines((nics) => nics);

/** A machine that trips none of Go's faults: Nova lists every NIC, and no IP has two networks. */
export const soundMachine = machines((nics) =>
  nics.map((each) => ({
    ...each,
    isListed: true,
    ips: each.ips.filter((ip) => nics.find(({ ips }) => ips.includes(ip)).network === each.network),
  })),
);

function machines(adjust) {
  return fc
    .record({
      nics: fc.array(nic, { maxLength: 6 }).map(adjust),
      hasIds: fc.boolean(),
      hostname: maybe(fc.constant("node-1")),
      accessIPv4: maybe(
        fc.oneof(
          publicIp,
          host.map((n) => `10.0.0.${n}`),
        ),
      ),
      accessIPv6: maybe(host.map((n) => `fd00::${n}`)),
    })
    .map((machine) => ({ nics: machine.nics, replies: repliesOf(machine) }));
}

const goPolicyFields = {
  internalNetworkName: few(NAMES),
  publicNetworkName: few(NAMES),
  addressSortOrder: fc.oneof(fc.constant([]), few([...CIDRS, "junk"])),
  ipv6SupportDisabled: fc.boolean(),
};

export const goPolicy = fc.record(goPolicyFields);

export const anyPolicy = fc.record(
  {
    ...goPolicyFields,
    includeCidrs: few(CIDRS),
    excludeCidrs: few(CIDRS.slice(1, 4)),
    ipFamilies: fc.shuffledSubarray(["ipv4", "ipv6"]),
    primaryInterfaceOnly: fc.boolean(),
    providedNodeIp: fc.option(fixedIp, { nil: undefined, freq: 2 }),
    order: fc.constantFrom("port", "interface", "network"),
  },
  { requiredKeys: [] },
);
