import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ociInstance, ociInstanceFromList } from "../../src/observe/index.js";
import { deepFreeze, unreadable } from "../support/values.js";

const ID = "ocid1.instance.oc1.iad.wanted";
const INSTANCE = {
  id: ID,
  lifecycleState: "RUNNING",
  shape: "VM.Standard.E4.Flex",
  availabilityDomain: "Uocm:US-ASHBURN-AD-1",
  region: "iad",
};
const VNICS = [{ id: "vnic", isPrimary: true, privateIp: "192.0.2.10", publicIp: "198.51.100.10" }];
const observe = (changes) => ociInstance(deepFreeze({ instance: { ...INSTANCE, ...changes } }));
const outcome = ({ state, cause }) => cause?.reason ?? state;

describe("ociInstance", () => {
  test("gives what the Go controller gives", () => {
    const addressPolicy = { excludeCidrs: ["198.51.100.0/24"] };
    expect(ociInstance({ instance: INSTANCE, vnics: VNICS }, { addressPolicy }).value).toEqual({
      providerId: `oci://${ID}`,
      shutdown: false,
      addresses: [{ type: "InternalIP", address: "192.0.2.10" }],
      instanceType: "VM.Standard.E4.Flex",
      zone: "US-ASHBURN-AD-1",
      region: "iad",
    });
  });

  test.each([
    ...["PROVISIONING", "STARTING", "RUNNING", "MOVING", "CREATING_IMAGE", "NEW"].map((state) => [
      state,
      false,
    ]),
    ["STOPPING", true],
    ["STOPPED", true],
  ])("%s exists, shut down: %s", (lifecycleState, shutdown) => {
    expect(observe({ lifecycleState })).toMatchObject({
      state: "present",
      value: { shutdown, addresses: [] },
    });
  });

  test("TERMINATING is absent, and only TERMINATED is final", () => {
    expect(observe({ lifecycleState: "TERMINATING" })).toStrictEqual({
      state: "absent",
      deleting: true,
      about: `oci://${ID}`,
    });
    expect(observe({ lifecycleState: "TERMINATED" })).toStrictEqual({
      state: "absent",
      final: true,
      about: `oci://${ID}`,
    });
  });

  test("a domain needs no prefix, and may be missing", () => {
    expect(observe({ availabilityDomain: "AD-1" }).value.zone).toBe("AD-1");
    expect(observe({ availabilityDomain: undefined }).value).not.toHaveProperty("zone");
  });

  test.each([{ id: undefined, lifecycleState: "TERMINATED" }, { lifecycleState: "" }])(
    "%j is malformed",
    (changes) => {
      expect(outcome(observe(changes))).toBe("malformed-reply");
    },
  );
});

describe("ociInstanceFromList", () => {
  const other = (id) => ({ ...INSTANCE, id });
  const NEIGHBOUR = other("ocid1.instance.oc1.iad.neighbour");
  const ELSEWHERE = other("ocid1.instance.oc1.phx.elsewhere");

  test.each([
    [{ instances: [INSTANCE, NEIGHBOUR] }, "present"],
    [{ instances: [NEIGHBOUR, INSTANCE], instanceId: `oci://${ID}` }, "present"],
    [{ instances: [INSTANCE], instanceId: ID.toUpperCase() }, "present"],
    [{ instances: [null, INSTANCE], complete: false }, "present"],
    [{}, "absent"],
    [{ instances: [] }, "absent"],
    [{ instances: [ELSEWHERE, NEIGHBOUR] }, "absent"],
    [{ instances: [ELSEWHERE] }, "incomplete-listing"],
    [{ complete: false }, "incomplete-listing"],
    [{ complete: undefined }, "incomplete-listing"],
    [{ complete: "false" }, "incomplete-listing"],
    [{ instances: "" }, "malformed-reply"],
    [{ instances: { items: [INSTANCE] } }, "malformed-reply"],
    [{ instances: [[INSTANCE]] }, "malformed-reply"],
    [{ instances: [NEIGHBOUR, {}] }, "malformed-reply"],
    [{ instances: [other("ocid1.vnicattachment.oc1.iad.abc")] }, "malformed-reply"],
    [{ instanceId: "" }, "resource-not-named"],
    [{ instanceId: "worker-1" }, "resource-not-named"],
    [{ instanceId: `oci:///${ID}`, instances: [] }, "resource-not-named"],
    [
      { instanceId: "ocid1.instance.oc1..a", instances: [other("ocid1.instance.oc1..a")] },
      "present",
    ],
    [{ instanceId: `${ID}\n` }, "resource-not-named"],
    [{ instanceId: "ocid1.virtualnode.oc1.iad.abc" }, "resource-not-named"],
  ])("%j: %s", (changes, expected) => {
    const listing = { instanceId: ID, instances: [NEIGHBOUR], complete: true, ...changes };
    const observation = ociInstanceFromList(deepFreeze(listing));
    expect(outcome(observation)).toBe(expected);
    expect(observation.final).toBeUndefined();
  });

  test("a listed instance is read as any other", () => {
    const find = (instance) =>
      ociInstanceFromList({ instanceId: ID, instances: [instance], complete: true, vnics: VNICS });
    expect(find(INSTANCE).value.addresses).toHaveLength(2);
    expect(find({ ...INSTANCE, lifecycleState: "TERMINATED" })).toEqual({
      state: "absent",
      final: true,
      about: ID,
    });
  });
});

test("nothing throws, and junk is never absent", () => {
  fc.assert(
    fc.property(fc.anything(), (junk) => {
      for (const value of [junk, unreadable()]) {
        expect(ociInstance(value).state).toBe("unknown");
        expect(ociInstance({ instance: value }).state).toBe("unknown");
        expect(
          ociInstanceFromList({ instanceId: ID, instances: [value], complete: true }).state,
        ).toBe("unknown");
      }
    }),
  );
});
