import { describe, expect, it } from "vitest";
import { parseIp } from "../../src/shared/ip.js";
import { readCases } from "../support/cases.js";
import { brief, policyOf, select } from "./support.js";

const cases = readCases("addresses");
const run = ({ server, ports, subports, networks, networking }) =>
  select({ server, ports, subports, networks }, policyOf(networking));

it.each(cases.filter((each) => !each.upstreamDefects))("$id gives Go's answer", (each) => {
  expect(run(each).addresses).toEqual(each.expect);
});

describe("where Go is at fault", () => {
  it.each([
    ["014", "an access IP has its own family", ["E 203.0.113.30", "I 192.0.2.10"]],
    ["024", "a port that Nova does not list stays out", ["I 192.0.2.10"]],
    ["029", "a later filtered network takes nothing away", ["I 192.0.2.10"]],
    ["030", "nor does an earlier one", ["I 192.0.2.10"]],
    ["031", "an earlier public network wins", ["E 192.0.2.10"]],
    ["032", "so does a later one", ["E 192.0.2.10"]],
    ["033", "a hostname is not filtered as an IP", ["I 192.0.2.10", "H 198.51.100.20"]],
    ["061", "nor sorted as one", ["I 192.0.2.10", "H 198.51.100.20"]],
    ["043", "a trunk needs no addresses field", ["I 192.0.2.10", "I 198.51.100.20"]],
    ["063", "two spellings are one address", ["I 2001:DB8:1::A"]],
    ["064", "another spelling is filtered too", ["I 192.0.2.10"]],
    ["065", "text that is no IP is dropped", []],
    ["066", "whatever the IPv6 switch says", ["I 192.0.2.10"]],
  ])("addresses-%s: %s", (number, _, expected) => {
    expect(brief(run(cases.find(({ id }) => id === `addresses-${number}`)))).toEqual(expected);
  });

  const value = (text) => parseIp(text)?.toString();

  /** Each fixed IP of the case, subports' too, with the name of its network. */
  function fixedIps({ server, ports, subports, networks }) {
    const named = ports.flatMap((port) => port.trunk_details?.sub_ports ?? []);
    const onSubports = subports
      .filter(({ id }) => named.some(({ port_id }) => port_id === id))
      .flatMap(({ network_id, fixed_ips }) =>
        networks
          .filter(({ id }) => id === network_id)
          .flatMap(({ name }) => fixed_ips.map(({ ip_address }) => [value(ip_address), name])),
      );
    return Object.entries(server.addresses ?? {})
      .flatMap(([name, entries]) =>
        entries
          .filter((entry) => entry["OS-EXT-IPS:type"] !== "floating")
          .map(({ addr }) => [value(addr), name]),
      )
      .concat(onSubports)
      .filter(([ip]) => ip);
  }

  it.each(cases.filter((each) => each.upstreamDefects))("$id obeys its policy", (each) => {
    const policy = policyOf(each.networking);
    const ips = (type) =>
      run(each)
        .addresses.filter((entry) => entry.type === type)
        .map(({ address }) => value(address));
    const on = (isWanted) =>
      fixedIps(each)
        .filter(([ip, name]) => isWanted(name) && !(policy.ipv6SupportDisabled && /:/.test(ip)))
        .map(([ip]) => ip);
    const isOpen = policy.internalNetworkName.length === 0;
    const onPublic = on((name) => policy.publicNetworkName.includes(name));
    const onInternal = on((name) => isOpen || policy.internalNetworkName.includes(name));
    const wanted = new Set(onInternal.filter((ip) => !onPublic.includes(ip)));

    expect(ips("ExternalIP")).toEqual(expect.arrayContaining(onPublic));
    const got = ips("InternalIP").filter((ip) => !isOpen || onInternal.includes(ip));
    expect(got.toSorted()).toEqual([...wanted].toSorted());
  });
});
