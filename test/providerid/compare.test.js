import { expect, it } from "vitest";
import { leadsToSameMachine } from "../../src/providerid/compare.js";
import { isSameMachine } from "../../src/providerid/index.js";

const AZURE = "azure:///subscriptions/s/resourceGroups/g/providers/Microsoft.Compute";
const UUID = "3f2b8c1e-7a45-4d09-9e6b-52c0d1a7f384";

it.each([
  ["aws:///a/i-1", "aws:///i-1", true],
  ["aws:///a/i-1", "aws:///b/i-1", false],
  [`${AZURE}/virtualMachines/VM`, `${AZURE}/virtualMachines/vm`.toLowerCase(), true],
  [`${AZURE}/virtualMachines/3`, `${AZURE}/virtualMachineScaleSets/s/virtualMachines/3`, false],
  [`scaleway://${UUID}`, `scaleway://baremetal/z/${UUID}`, false],
  ["metal3://m", "metal3://ns/host/m", false],
  ["linode://007", "linode://7", true],
  ["hcloud://bm-7", "hcloud://7", false],
  ["cn-x.i-1", "alicloud://cn-x.i-1", true],
  ["kubevirt://VM", "kubevirt://vm", false],
  [`other://${UUID}`, `other://${UUID.toUpperCase()}`, false],
  ["other:///a/vm", "other:///b/vm", false],
  ["openstack:///{{id}}", "openstack:///{{id}}", false],
  [undefined, undefined, false],
])("%s and %s: %s", (a, b, same) => {
  expect([isSameMachine(a, b), isSameMachine(b, a)]).toEqual([same, same]);
});

it("a search for a vSphere UUID also leads to the VM whose first three groups are reversed", () => {
  const id = "vsphere://42115e3f-1a2b-3c4d-8e9f-0a1b2c3d4e5f";
  const swapped = "vsphere://3F5E1142-2b1a-4d3c-8e9f-0a1b2c3d4e5f";
  expect([leadsToSameMachine(id, swapped), isSameMachine(id, swapped)]).toEqual([true, false]);
  expect(leadsToSameMachine(id, "vsphere://3f5e1142-1a2b-3c4d-8e9f-0a1b2c3d4e5f")).toBe(false);
  const onNova = (text) => text.replace("vsphere://", "openstack:///");
  expect(leadsToSameMachine(onNova(id), onNova(swapped))).toBe(false);
});
