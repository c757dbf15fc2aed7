import { expect, it } from "vitest";
import { formatProviderId } from "../../src/providerid/index.js";

const OCID = "ocid1.instance.oc1.iad.abc7";

it.each([
  [{ provider: "openstack", instanceId: "a" }, "openstack:///a"],
  [{ provider: "openstack", instanceId: "a", region: "" }, "openstack:///a"],
  [{ provider: "openstack", instanceId: "a", region: "Region One" }, "openstack://Region One/a"],
  [{ provider: "oci", instanceId: OCID }, `oci://${OCID}`],
  [{ provider: "oci", instanceId: OCID, region: "us-ashburn-1" }, `oci://${OCID}`],
  [{ provider: "aws", instanceId: "i-1", zone: undefined }, "aws:///i-1"],
  [{ provider: "alicloud", region: "cn-x", instanceId: "i-1" }, "cn-x.i-1"],
  [{ provider: "alicloud", region: "x", instanceId: "1" }, "alicloud://x.1"],
  [{ provider: "other", instanceId: "/zone/vm" }, "other:///zone/vm"],
])("writes %j", (id, text) => {
  expect(formatProviderId(Object.freeze(id))).toBe(text);
});

it.each([
  { provider: "openstack", instanceId: "" },
  { provider: "openstack", instanceId: "a/b" },
  { provider: "openstack", instanceId: "a", region: "r/s" },
  { provider: "aws", instanceId: "zone/i-1" },
  { provider: "aws", instanceId: "i-1/" },
  { provider: "gce", instanceId: "n", zone: "z" },
  { provider: "metal3", instanceId: "ns/host/m" },
  { provider: "metal3", instanceId: "m", host: "h" },
  { provider: "alicloud", region: "a.b", instanceId: "c" },
  { provider: "aws:///zone", instanceId: "i-1" },
])("refuses to write %j as some other machine", (id) => {
  expect(() => formatProviderId(id)).toThrow(RangeError);
});
