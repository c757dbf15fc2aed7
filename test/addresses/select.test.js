import { describe, expect, it } from "vitest";
import { selectNodeAddresses } from "../../src/addresses/index.js";
import { codesOf, unreadable } from "../support/values.js";
import { brief, external, internal, problemsOf, rulesOf } from "./support.js";

const machine = [
  internal("10.2.0.5", { networkName: "storage", networkId: "id-s", interfaceIndex: 1 }),
  internal("fd00::5", { networkName: "lan", networkId: "id-l", interfaceIndex: 0 }),
  { type: "Hostname", address: "node-1" },
  internal("10.1.0.5", { networkName: "lan", networkId: "id-l", interfaceIndex: 0 }),
  external("203.0.113.5", { networkName: "storage", interfaceIndex: 1 }),
  external("198.51.100.5"),
];
const [STORAGE, LAN6, NAME, LAN4, FLOATING, ACCESS] = brief(machine);

describe("a policy", () => {
  it.each([
    [undefined, [STORAGE, LAN6, NAME, LAN4, FLOATING, ACCESS], []],
    [null, [STORAGE, LAN6, NAME, LAN4, FLOATING, ACCESS], []],
    [{ order: "port", ipFamilies: [], includeCidrs: [] }, brief(machine), []],
    [{ order: "interface" }, [LAN6, LAN4, STORAGE, FLOATING, NAME, ACCESS], []],
    [{ order: "network" }, [LAN6, LAN4, STORAGE, FLOATING, NAME, ACCESS], []],
    [
      { order: "network", internalNetworkName: ["storage", "id-l", "storage"] },
      [STORAGE, FLOATING, LAN6, LAN4, NAME, ACCESS],
      [],
    ],
    [
      { order: "interface", internalNetworkName: ["storage", "lan"] },
      [LAN6, LAN4, STORAGE, FLOATING, NAME, ACCESS],
      [],
    ],
    [{ internalNetworkName: ["id-s"] }, [STORAGE, NAME, FLOATING, ACCESS], ["network-not-listed"]],
    [{ publicNetworkName: ["id-s"] }, ["E 10.2.0.5", LAN6, NAME, LAN4, FLOATING, ACCESS], []],
    [{ ipv6SupportDisabled: true }, [STORAGE, NAME, LAN4, FLOATING, ACCESS], ["ipv6-disabled"]],
    [{ ipFamilies: ["ipv6"] }, [LAN6, NAME], ["family-not-listed"]],
    [{ ipFamilies: ["ipv4", "ipv6"] }, [STORAGE, NAME, LAN4, FLOATING, ACCESS, LAN6], []],
    [
      { ipFamilies: ["ipv6", "ipv4"], addressSortOrder: ["10.0.0.0/8"] },
      [LAN6, NAME, LAN4, STORAGE, FLOATING, ACCESS],
      [],
    ],
    [{ includeCidrs: ["10.1.0.0/16", "fd00::/8"] }, [LAN6, NAME, LAN4], ["cidr-not-included"]],
    [{ excludeCidrs: ["10.0.0.0/8", "::/0"] }, [NAME, FLOATING, ACCESS], ["cidr-excluded"]],
    [
      { includeCidrs: ["10.0.0.0/8"], excludeCidrs: ["10.2.0.5/32"] },
      [NAME, LAN4],
      ["cidr-excluded", "cidr-not-included"],
    ],
    [{ primaryInterfaceOnly: true }, [LAN6, NAME, LAN4, ACCESS], ["not-primary-interface"]],
    [{ providedNodeIp: "10.1.0.5" }, [LAN4, NAME, FLOATING, ACCESS], ["not-node-ip"]],
  ])("%j", (policy, addresses, droppedBy) => {
    const selection = selectNodeAddresses(machine, policy);
    expect(brief(selection)).toEqual(addresses);
    for (const { reason } of selection.decisions) expect(reason).toMatch(/\w/);
    const dropped = selection.decisions.filter(({ kept }) => !kept);
    expect([...new Set(dropped.map(({ rule }) => rule))]).toEqual(droppedBy);
    expect(codesOf(selection).filter((code) => code !== "no-internal-ip")).toEqual([]);
  });

  it("puts the listed networks before the others, whatever their NICs", () => {
    const policy = {
      order: "network",
      internalNetworkName: ["storage"],
      publicNetworkName: ["lan"],
    };
    expect(brief(selectNodeAddresses(machine, policy)).slice(0, 3)).toEqual([
      STORAGE,
      FLOATING,
      "E fd00::5",
    ]);
  });

  it("does not take an InternalIP on no known NIC for a primary one", () => {
    const selection = selectNodeAddresses([internal("10.0.0.1"), machine[3]], {
      primaryInterfaceOnly: true,
    });
    expect(rulesOf(selection)).toEqual(["not-primary-interface", "any-network"]);
    expect(selection.diagnostics).toEqual([]);
  });
});

describe("decisions", () => {
  it("follow the candidates, and name the rule that kept each", () => {
    const policy = { internalNetworkName: ["lan"], publicNetworkName: ["storage"] };
    const selection = selectNodeAddresses(machine, { ...policy, order: "interface" });
    expect(selection.decisions.map(({ type, rule, network }) => [type, rule, network])).toEqual([
      ["ExternalIP", "public-network", "storage"],
      ["InternalIP", "internal-network", "lan"],
      ["Hostname", "name", undefined],
      ["InternalIP", "internal-network", "lan"],
      ["ExternalIP", "external-address", "storage"],
      ["ExternalIP", "external-address", undefined],
    ]);
  });

  it("drop a repeat of a type and a value, however it is spelt", () => {
    const names = ["Hostname", "InternalDNS", "ExternalDNS", "Hostname"];
    const selection = selectNodeAddresses([
      internal("10.0.0.1"),
      internal("::ffff:10.0.0.1"),
      external("10.0.0.1"),
      ...names.map((type) => ({ type, address: "a" })),
    ]);
    expect(rulesOf(selection).join(" ")).toBe(
      "any-network duplicate external-address name name name duplicate",
    );
  });

  it("tell a network that is not listed from one that is not known", () => {
    const selection = selectNodeAddresses(
      [internal("10.0.0.1"), internal("10.0.0.2", { networkId: "other" }), machine[3]],
      { internalNetworkName: ["lan"], publicNetworkName: ["storage"] },
    );
    expect(rulesOf(selection)).toEqual([
      "network-unknown",
      "network-not-listed",
      "internal-network",
    ]);
    expect(selection.decisions[1].network).toBe("other");
  });
});

describe("one IP, several candidates", () => {
  const on = (networkName, more) => internal("10.0.0.1", { networkName, ...more });
  const lanOnly = { internalNetworkName: ["lan"] };
  const rules = (candidates, policy) => rulesOf(selectNodeAddresses(candidates, policy));

  it("passes a network's verdict to those that have no network", () => {
    const nameless = [on(undefined), external("10.0.0.1")];
    expect(rules([...nameless, on("storage")], lanOnly)).toEqual(
      Array(3).fill("network-not-listed"),
    );
    expect(rules([...nameless, on("storage"), on("lan")], lanOnly)).toEqual([
      "internal-network",
      "external-address",
      "network-not-listed",
      "duplicate",
    ]);
    expect(rules([...nameless, on("edge")], { publicNetworkName: ["edge"] })).toEqual([
      "public-network",
      "duplicate",
      "duplicate",
    ]);
  });

  it("keeps a floating IP that equals a filtered fixed one", () => {
    const floating = external("10.0.0.1", { networkName: "edge" });
    expect(rules([floating, on("storage")], lanOnly)[0]).toBe("external-address");
  });

  it("takes no verdict from an inactive candidate", () => {
    expect(rules([on("lan", { inactive: true }), on(undefined)], lanOnly)).toEqual([
      "interface-inactive",
      "network-unknown",
    ]);
  });

  it("moves it to the last place that a public network gives it", () => {
    const candidates = [
      on("edge", { place: 0, placeIfPublic: 9 }),
      on("edge", { place: 1, placeIfPublic: 2 }),
      on("edge", { place: 1 }),
      internal("10.0.0.2"),
      internal("10.0.0.3", { place: 5 }),
    ];
    expect(brief(selectNodeAddresses(candidates, { publicNetworkName: ["edge"] }))).toEqual([
      "I 10.0.0.3",
      "E 10.0.0.1",
      "I 10.0.0.2",
    ]);
  });
});

describe("a policy that cannot be understood", () => {
  it.each([
    [{ includeCidrs: ["10.0.0.0/8", "10.0.0.5"] }, "includeCidrs[1]"],
    [{ excludeCidrs: ["10.0.0.0/33"] }, "excludeCidrs[0]"],
    [{ excludeCidrs: [null] }, "excludeCidrs[0]"],
    [{ excludeCidrs: "10.0.0.0/8" }, "excludeCidrs"],
    [{ excludeCidrs: Array(1001).fill("10.0.0.0/8") }, "excludeCidrs"],
    [{ order: "nic" }, "order"],
    [{ ipFamilies: ["IPv4"] }, "ipFamilies[0]"],
    [{ internalNetworkName: "lan" }, "internalNetworkName"],
    [{ publicNetworkName: [undefined] }, "publicNetworkName[0]"],
    [{ ipv6SupportDisabled: "true" }, "ipv6SupportDisabled"],
    [{ providedNodeIp: ["10.1.0.5"] }, "providedNodeIp"],
    ["lan", ""],
    [[], ""],
  ])("chooses nothing: %#", (policy, path) => {
    const selection = selectNodeAddresses(machine, policy);
    expect(problemsOf(selection)).toEqual([`error invalid-policy ${path}`.trim()]);
    expect(selection.addresses).toEqual([]);
    expect(rulesOf(selection)).toEqual(machine.map(() => "invalid-policy"));
  });

  it("may be one that throws", () => {
    expect(problemsOf(selectNodeAddresses(machine, unreadable()))).toEqual([
      "error invalid-policy",
    ]);
  });

  it("is not one at the limit", () => {
    const excludeCidrs = Array(1000).fill("10.2.0.0/16");
    expect(selectNodeAddresses(machine, { excludeCidrs }).diagnostics).toEqual([]);
  });
});

describe("candidates of the wrong shape", () => {
  it.each(
    [
      [undefined, "candidates"],
      [{ ok: true, value: [] }, "candidates"],
      [[null], "candidates[0]"],
      [[{ type: "InternalIP" }], "candidates[0].address"],
      [[{ address: "10.0.0.1", type: "internal" }], "candidates[0].type"],
      [[internal("10.0.0.1", { interfaceIndex: "0" })], "candidates[0].interfaceIndex"],
      [[internal("10.0.0.1", { place: NaN })], "candidates[0].place"],
      [new Array(2 ** 32 - 1), "candidates"],
    ].map(([candidates, path]) => ({ path, get: () => candidates })),
  )("give an error at $path", ({ path, get }) => {
    const selection = selectNodeAddresses(get());
    expect(problemsOf(selection)).toEqual([`error invalid-candidate ${path}`]);
    expect(selection).toMatchObject({ addresses: [], decisions: [] });
  });
});
