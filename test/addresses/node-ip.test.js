import { describe, expect, it } from "vitest";
import { selectNodeAddresses } from "../../src/addresses/index.js";
import { applyProvidedNodeIp } from "../../src/addresses/node-ip.js";
import { deepFreeze } from "../support/values.js";
import { brief, external, internal, problemsOf, rulesOf } from "./support.js";

const addresses = deepFreeze([
  { type: "Hostname", address: "node-1" },
  internal("10.0.0.1"),
  internal("10.0.0.2"),
  internal("fd00::a0b"),
  external("10.0.0.2"),
  external("203.0.100.1"),
]);

describe.each([
  ["applyProvidedNodeIp", (text) => applyProvidedNodeIp(addresses, text)],
  ["providedNodeIp", (providedNodeIp) => selectNodeAddresses(addresses, { providedNodeIp })],
])("%s", (_, apply) => {
  const chosen = (outcome) => brief(outcome.value ?? outcome.addresses ?? []).join(", ");

  it.each([
    ["10.0.0.1", "I 10.0.0.1, H node-1, E 10.0.0.2, E 203.0.100.1"],
    ["10.0.0.2", "I 10.0.0.2, E 10.0.0.2, H node-1"],
    ["::ffff:10.0.0.2", "I 10.0.0.2, E 10.0.0.2, H node-1"],
    ["0010.000.0.02", "I 10.0.0.2, E 10.0.0.2, H node-1"],
    ["FD00:0::0A0B,10.0.0.1", "I fd00::a0b, I 10.0.0.1, H node-1, E 10.0.0.2, E 203.0.100.1"],
    ["203.0.100.1,fd00::a0b", "E 203.0.100.1, I fd00::a0b, H node-1"],
  ])("puts %s first, alone in its type", (text, expected) => {
    expect([chosen(apply(text)), apply(text).diagnostics]).toEqual([expected, []]);
  });

  it.each([
    ...["", "node-1", "10.0.0.1 ", "10.0.0.1, fd00::a0b", "10.0.0.1,", "10.0.0.1,10.0.0.2"],
    ...["10.0.0.1,fd00::a0b,10.0.0.2", "10.0.0.1,::", "0.0.0.0,fd00::a0b", "10.0.0.1/32"],
  ])("refuses %j", (text) => {
    expect(problemsOf(apply(text))).toEqual(["error invalid-node-ip providedNodeIp"]);
    expect(chosen(apply(text))).toBe("");
  });

  it.each(["10.0.0.9", "0.0.0.0", "10.0.0.1,fd00::9"])("lists the candidates for %s", (text) => {
    const outcome = apply(text);
    expect(problemsOf(outcome)).toEqual(["error node-ip-not-found providedNodeIp"]);
    expect(outcome.diagnostics[0].message).toMatch(/not among.*"10.0.0.1", .*"203.0.100.1"\.$/);
    expect(chosen(outcome)).toBe("");
  });
});

it("gives each candidate the rule that the node IP implies", () => {
  const selection = selectNodeAddresses(addresses, { providedNodeIp: "10.0.0.1" });
  expect(rulesOf(selection).join(" ")).toBe(
    "name node-ip not-node-ip not-node-ip external-address external-address",
  );
});

it("names the rule that dropped the wanted IP", () => {
  const selection = selectNodeAddresses(addresses.slice(1, 4), {
    providedNodeIp: "FD00::A0B",
    excludeCidrs: ["10.0.0.1/32"],
    ipv6SupportDisabled: true,
  });
  expect(selection.diagnostics[0].message).toMatch(
    /^[^"]*fd00::a0b[^"]*ipv6-disabled[^"]*"10.0.0.2"[^"]*"10.0.0.1" \(cidr-excluded\)/,
  );
  expect(rulesOf(selection)).toEqual(["cidr-excluded", "node-ip-unusable", "ipv6-disabled"]);
});

it("offers only IPs in place of one that is not found, and each once", () => {
  const candidates = [...addresses, { type: "InternalDNS", address: "node-1.lan", family: "ipv6" }];
  const policy = { providedNodeIp: "10.9.9.9", ipFamilies: ["ipv4"] };
  expect(selectNodeAddresses(candidates, policy).diagnostics[0].message).toBe(
    "The provided node IP 10.9.9.9 is not among the machine's addresses. " +
      'Candidates: "10.0.0.1", "10.0.0.2", "203.0.100.1". Dropped: "fd00::a0b" (family-not-listed).',
  );
});
