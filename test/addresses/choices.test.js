import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { selectNodeAddresses } from "../../src/addresses/index.js";
import { shortenIp } from "../../src/addresses/ip-facts.js";
import { parseIp } from "../../src/shared/ip.js";
import { brief, external, internal, problemsOf, rulesOf } from "./support.js";

const machine = [
  internal("10.0.0.1", { networkName: "lan" }),
  internal("10.1.0.1", { networkName: "Storage (2)", networkId: "id-s" }),
  internal("fd00::1"),
  external("203.0.113.1"),
  external("198.51.100.1"),
];
const [LAN, STORAGE, V6, PUBLIC, OTHER] = brief(machine);
const one = { onePerFamily: true };

it.each([
  [{ internalIp: { includeCidrs: ["10.1.0.0/16"] } }, [STORAGE, PUBLIC, OTHER]],
  [{ externalIp: { excludeCidrs: ["0.0.0.0/0"] } }, [LAN, STORAGE, V6]],
  [
    { publicNetworkName: ["lan"], externalIp: { includeCidrs: ["10.0.0.0/8"] } },
    ["E 10.0.0.1", STORAGE, V6],
  ],
  [{ internalIp: { preferCidrs: ["10.1.0.0/16"] } }, brief(machine)],
  [one, [LAN, V6, PUBLIC]],
  [{ ...one, addressSortOrder: ["198.0.0.0/8"] }, [OTHER, LAN, V6]],
  [{ ...one, internalIp: { preferCidrs: ["10.1.0.0/16", "10.0.0.0/8"] } }, [STORAGE, V6, PUBLIC]],
  [{ ...one, internalIp: { preferNetwork: "storage (2)" } }, [STORAGE, V6, PUBLIC]],
  [{ ...one, internalIp: { preferNetwork: "ID-S" } }, [STORAGE, V6, PUBLIC]],
  [{ ...one, externalIp: { preferCidrs: ["198.0.0.0/8"] } }, [LAN, V6, OTHER]],
  [{ ipFamilies: ["ipv6"], requireFamilies: true }, [V6]],
])("%j", (policy, expected) => {
  const selection = selectNodeAddresses(machine, policy);
  expect([brief(selection), selection.diagnostics]).toEqual([expected, []]);
});

it("names the rule that dropped each", () => {
  const internalIp = { excludeCidrs: ["10.0.0.0/16"], includeCidrs: ["10.0.0.0/8"] };
  expect(rulesOf(selectNodeAddresses(machine, { ...one, internalIp }))).toEqual([
    "cidr-excluded",
    "any-network",
    "cidr-not-included",
    "external-address",
    "another-preferred",
  ]);
});

it("keeps the preferred copy of an IP that is on two networks", () => {
  const twice = ["a", "b"].map((networkName) => internal("10.0.0.1", { networkName }));
  const selection = selectNodeAddresses(twice, { ...one, internalIp: { preferNetwork: "b" } });
  expect(rulesOf(selection)).toEqual(["another-preferred", "any-network"]);
});

it("chooses nothing if a required family is missing", () => {
  const selection = selectNodeAddresses([machine[0]], {
    ipFamilies: ["ipv4", "ipv6"],
    requireFamilies: true,
  });
  expect([selection.addresses, rulesOf(selection)]).toEqual([[], ["family-not-found"]]);
  expect(problemsOf(selection)).toEqual(["error family-not-found ipFamilies"]);
});

it.each([
  [
    { internalIp: { preferNetwork: "Storage ..." } },
    "warning network-not-found internalIp.preferNetwork",
  ],
  [{ externalIp: { preferCIDRs: [] } }, "warning unknown-policy-key preferCIDRs"],
  [{ internalIp: { preferCidrs: ["10.0.0.1"] } }, "error invalid-policy internalIp.preferCidrs[0]"],
  [{ ...one, internalIp: { excludeCidrs: ["0.0.0.0/0"] } }, "warning no-internal-ip"],
])("reports %j", (policy, problem) => {
  expect(problemsOf(selectNodeAddresses(machine, policy))).toEqual([problem]);
});

describe("link-local addresses", () => {
  it.each(["169.254.0.1", "fe80::1", "febf::1", "::ffff:169.254.0.1"])(
    "%s earns one warning if it is kept",
    (ip) => {
      const candidates = [machine[0], internal(ip), external(ip)];
      expect(problemsOf(selectNodeAddresses(candidates))).toEqual(["warning link-local-address"]);
      const without = selectNodeAddresses(candidates, { dropLinkLocal: true });
      expect([rulesOf(without), without.diagnostics]).toEqual([
        ["any-network", "link-local", "link-local"],
        [],
      ]);
    },
  );

  it.each(["224.0.0.251", "ff02::1", "127.0.0.1", "::"])("%s is dropped with them", (ip) => {
    const selection = selectNodeAddresses([internal(ip)], { dropLinkLocal: true });
    expect(rulesOf(selection)).toEqual(["link-local"]);
  });

  it.each(["169.253.0.1", "168.254.0.1", "fec0::1", "224.0.1.1", "224.1.0.1", "::2", "1::1"])(
    "%s is not one",
    (ip) => {
      expect(rulesOf(selectNodeAddresses([internal(ip)], { dropLinkLocal: true }))).toEqual([
        "any-network",
      ]);
    },
  );
});

it.each([
  [{ secondary: true }, "secondary-address", { includeSecondary: true }],
  [{ onlyIfListed: "family" }, "family-not-listed", { ipFamilies: ["ipv4"] }],
  [
    { onlyIfListed: "network", networkId: "7" },
    "network-not-listed",
    { internalNetworkName: ["7"] },
  ],
])("a candidate with %j is dropped as %s until the policy has %j", (more, rule, policy) => {
  const candidates = [internal("10.0.0.1", more)];
  expect(rulesOf(selectNodeAddresses(candidates))).toEqual([rule]);
  expect(brief(selectNodeAddresses(candidates, policy))).toEqual(["I 10.0.0.1"]);
});

it("keeps, drops and orders a name with its family", () => {
  const candidates = [{ type: "Hostname", address: "n", family: "ipv4" }, machine[2]];
  expect(brief(selectNodeAddresses(candidates, { ipFamilies: ["ipv6", "ipv4"] }))).toEqual([
    V6,
    "H n",
  ]);
  expect(brief(selectNodeAddresses(candidates, { ipFamilies: ["ipv6"] }))).toEqual([V6]);
});

it("shortens an IP as ipaddr.js does", () => {
  const groups = fc.array(fc.constantFrom("0", "0000", "1", "0AB", "ffff"), {
    minLength: 8,
    maxLength: 8,
  });
  fc.assert(
    fc.property(groups, (parts) => {
      expect(shortenIp(parts.join(":"))).toBe(parseIp(parts.join(":")).toString());
    }),
    { numRuns: 500 },
  );
  expect(["0:0:0:0:0:0:0:1", "1:0:2:3:4:5:6:7"].map(shortenIp)).toEqual(["::1", "1:0:2:3:4:5:6:7"]);
  expect(["::FFFF:10.0.0.1", "10.0.0.1", "x", "x:"].map(shortenIp)).toEqual([
    "10.0.0.1",
    "10.0.0.1",
    undefined,
    undefined,
  ]);
});

it("warns of a public network that matches nothing, beside an internal one that does", () => {
  const policy = { internalNetworkName: ["lan"], publicNetworkName: ["wan"] };
  expect(problemsOf(selectNodeAddresses(machine, policy))).toEqual([
    "warning network-not-found publicNetworkName",
  ]);
});

it("names the family that gets only an ExternalIP", () => {
  const candidates = [internal("10.0.0.1"), external("2001:db8::1")];
  expect(selectNodeAddresses(candidates, one).diagnostics[0].message).toContain("no ipv6");
  expect(selectNodeAddresses(candidates).diagnostics).toEqual([]);
});
