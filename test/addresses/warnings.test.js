import { expect, it } from "vitest";
import { selectNodeAddresses } from "../../src/addresses/index.js";
import { codesOf } from "../support/values.js";
import { external, internal, problemsOf } from "./support.js";

const lan = internal("10.0.0.1", { networkName: "lan", networkId: "id-l" });

it.each([
  [[], {}, "no-internal-ip"],
  [[external("10.0.0.1")], {}, "no-internal-ip"],
  [[lan], { publicNetworkName: ["lan"] }, "no-internal-ip"],
  [[lan], { publicNetworkName: ["LAN"] }, "network-not-found publicNetworkName"],
  [[lan], { internalNetworkName: ["lan", "x"] }, "network-not-found internalNetworkName"],
  [[lan, external("pending")], {}, "not-an-ip"],
  [[lan], { addressSortOrder: ["::/0", "x"] }, "sort-order-item-skipped addressSortOrder[1]"],
  [[lan], { excludeCIDRs: [] }, "unknown-policy-key excludeCIDRs"],
  [[lan], { constructor: [] }, "unknown-policy-key constructor"],
  [[lan], { order: "interface" }, "interface-order-unknown order"],
])("warns: %j, %j", (candidates, policy, expected) => {
  expect(problemsOf(selectNodeAddresses(candidates, policy))).toEqual([`warning ${expected}`]);
});

it("says why primaryInterfaceOnly leaves nothing", () => {
  expect(problemsOf(selectNodeAddresses([lan], { primaryInterfaceOnly: true }))).toEqual([
    "warning no-internal-ip",
    "warning interface-order-unknown primaryInterfaceOnly",
  ]);
});

const notFound = (candidates, name) =>
  selectNodeAddresses(candidates, { publicNetworkName: [name] }).diagnostics.at(-1);

it("lists the real networks, printably, when a name matches none", () => {
  const others = [{}, { networkId: "id-x" }, { networkName: "\x1b[2J" }];
  const candidates = [lan, lan, ...others.map((more) => internal("10.0.0.2", more))];
  expect(notFound(candidates, "wan").message).toMatch(/"wan".*: "lan", "id-x", "\\u001b\[2J"\.$/);
  expect(notFound([], "wan").message).toMatch(/none\.$/);
});

it("lists at most 20 networks", () => {
  const many = (length) =>
    Array.from({ length }, (_, index) => internal("10.0.0.1", { networkName: `n${index}` }));
  expect(notFound(many(20), "x").message).toMatch(/"n19"\.$/);
  expect(notFound(many(23), "x").message).toMatch(/"n19" and 3 more\.$/);
});

it.each([
  ["lan,wan", /comma/i],
  ["b1570e4a-46fd-4348-aa24-9ceb424cb6f6", /\bID\b/],
  ["net-b1570e4a-46fd-4348-aa24-9ceb424cb6f6", /letter case/],
  ["b1570e4a-46fd-4348-aa24-9ceb424cb6f6-net", /letter case/],
])("fits the hint to the name %s", (name, hint) => {
  expect(notFound([lan], name).hint).toMatch(hint);
});

it("gives the first 100 warnings, then a count", () => {
  const codes = codesOf(selectNodeAddresses(Array(500).fill(internal("pending"))));
  expect([codes.length, codes[0], codes[100]]).toEqual([
    101,
    "no-internal-ip",
    "too-many-problems",
  ]);
});
