import { expect, it } from "vitest";
import { ociAddresses, selectNodeAddresses } from "../../src/addresses/index.js";
import { deepFreeze } from "../support/values.js";
import { brief, problemsOf } from "./support.js";

const primary = {
  isPrimary: true,
  lifecycleState: "AVAILABLE",
  subnetId: "subnet-a",
  privateIp: "10.0.0.5",
  publicIp: "203.0.113.5",
  ipv6Addresses: ["fd00::5", "2001:db8::5"],
};
const secondary = { isPrimary: false, subnetId: "subnet-b", privateIp: "10.0.1.5", publicIp: null };
const PRIMARY = ["I 10.0.0.5", "E 203.0.113.5", "I fd00::5", "E 2001:db8::5"];

const select = (vnics, policy) =>
  brief(selectNodeAddresses(ociAddresses(deepFreeze(vnics)).value, policy));

it("puts the primary VNIC first, and tells private IPv6 from public", () => {
  const vnics = [secondary, { vnic: primary }, { privateIp: "10.0.0.1", publicIp: "" }];
  expect(select(vnics)).toEqual([...PRIMARY, "I 10.0.1.5", "I 10.0.0.1"]);
  expect(ociAddresses(vnics).value.map((each) => each.interfaceIndex)).toEqual([0, 0, 0, 0, 1, 2]);
});

it("lets the policy choose a VNIC", () => {
  const vnics = [secondary, primary];
  expect(select(vnics, { primaryInterfaceOnly: true })).toEqual(PRIMARY);
  expect(select(vnics, { providedNodeIp: "10.0.1.5" })[0]).toBe("I 10.0.1.5");
  expect(select(vnics, { internalNetworkName: ["subnet-b"] })).toEqual([
    "E 203.0.113.5",
    "E 2001:db8::5",
    "I 10.0.1.5",
  ]);
});

it("never promotes a secondary VNIC", () => {
  expect(select([secondary], { primaryInterfaceOnly: true })).toEqual([]);
});

it.each(["TERMINATING", "TERMINATED"])("drops a VNIC that is %s", (lifecycleState) => {
  expect(select([primary, { ...secondary, lifecycleState }])).toEqual(PRIMARY);
});

it.each([
  [{ isPrimary: false, vlanId: "vlan", privateIp: null }, []],
  [{ ipv6Addresses: ["fc00::1"] }, ["I fc00::1"]],
  [{ publicIp: "203.0.113.1" }, ["E 203.0.113.1"]],
])("accepts a VNIC with no private IPv4 address: %j", (vnic, expected) => {
  expect(select([vnic])).toEqual(expected);
});

it.each([
  [undefined, "vnics"],
  [{ code: "NotAuthorizedOrNotFound" }, "vnics"],
  [[{ vnicId: "an attachment" }], "vnics[0]"],
  [[{ privateIp: "10.0.0" }], "vnics[0].privateIp"],
  [[{ ipv6Addresses: ["fd00::1", "x"] }], "vnics[0].ipv6Addresses[1]"],
  [[{ isPrimary: "true" }], "vnics[0].isPrimary"],
])("says where %j is malformed", (vnics, path) => {
  expect(problemsOf(ociAddresses(vnics))).toEqual([`error malformed-reply ${path}`]);
});
