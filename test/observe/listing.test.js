import { describe, expect, test } from "vitest";
import { awsInstancesFromBatch } from "../../src/observe/index.js";
import { deepFreeze, unreadable } from "../support/values.js";
import {
  azure,
  cloudCalled,
  CLOUDS,
  ec2,
  gce,
  GROUP,
  hetzner,
  nova,
  OTHER_UUID,
  outcome,
  UUID,
  vsphere,
} from "./machines.js";

describe.each(CLOUDS)("a listing on $name", ({ id, machine, neighbour, fromList, observe }) => {
  const find = (changes) =>
    fromList({ instanceId: id, instances: [neighbour], complete: true, ...changes });

  test("gives a listed machine as a look-up does, whatever else it holds", () => {
    const seen = find(deepFreeze({ instances: [null, machine, neighbour], complete: false }));
    expect(seen).toEqual(observe(machine));
    expect(seen.value.providerId).toBe(id);
  });

  test("proves an absence, but not a final one", () => {
    expect(find()).toStrictEqual({ state: "absent", about: id });
    expect(find({ instances: [] })).toStrictEqual({ state: "absent", about: id });
  });

  test.each([
    [{ complete: false }, "incomplete-listing"],
    [{ complete: "true" }, "incomplete-listing"],
    [{ complete: undefined }, "incomplete-listing"],
    [{ instances: undefined }, "malformed-reply"],
    [{ instances: { items: [] } }, "malformed-reply"],
    [{ instances: [{}] }, "malformed-reply"],
    [{ instanceId: "" }, "resource-not-named"],
    [{ instanceId: undefined }, "resource-not-named"],
    [{ instanceId: "node-9" }, "resource-not-named"],
    [{ instanceId: "k3s://node-9" }, "resource-not-named"],
  ])("proves nothing with %j", (changes, reason) => {
    expect(outcome(find(changes))).toBe(reason);
  });

  test("names the item that cannot be read", () => {
    expect(find({ instances: [neighbour, [machine]] }).cause.hint).toMatch(
      /^instances\[1\] must be/,
    );
    expect(outcome(find({ instances: [unreadable()] }))).toBe("malformed-reply");
  });

  test("does not take a damaged spelling of a live machine's ID for another machine", () => {
    for (const instanceId of [
      `${id} `,
      ` ${id}`,
      `${id}\n`,
      `"${id}"`,
      `${id}/`,
      id.toUpperCase(),
    ]) {
      expect(find({ instanceId, instances: [machine] }).state, instanceId).not.toBe("absent");
    }
  });
});

const POOL = "virtualMachineScaleSets/pool/virtualMachines";
const inZone = (AvailabilityZone) => ec2("i-0b", { Placement: { AvailabilityZone } });

test.each(
  [
    ["aws", "i-0a", [ec2()], "present"],
    ["aws", "i-0a", [inZone("us-east-2a")], "absent"],
    ["aws", "aws:///eu-west-1a/i-0a", [inZone("eu-west-1b")], "absent"],
    ["aws", "aws:///eu-west-1a/i-0a", [inZone("us-east-2a")], "incomplete-listing"],
    [
      "aws",
      "aws:///eu-west-1a/i-0a",
      [ec2("i-0b", { Placement: undefined })],
      "incomplete-listing",
    ],
    ["aws", "aws:///eu-west-1a/i-0a", [], "incomplete-listing", { region: "us-east-2" }],
    [
      "aws",
      "aws:///eu-west-1a/i-0a",
      [],
      "incomplete-listing",
      { region: "eu-west-1", zone: "us-east-2a" },
    ],
    ["aws", "aws:///eu-west-1a/i-0a", [], "absent", { region: "eu-west-1" }],
    ["aws", "i-0a", [], "absent", { region: "eu-west-1" }],
    ["aws", "aws:///eu-west-1a/i-0a", [], "incomplete-listing", { region: "snow" }],
    ["aws", "aws:///eu-west-1a/i-0a", [], "incomplete-listing", { zone: "snow" }],
    ["aws", "aws:///eu-west-1a/i-0a", [], "absent", { zone: "eu-west-1b" }],
    ["aws", "i-0a", [], "invalid-option", { region: 1 }],
    ["aws", "aws:///eu-west-1a/x/fargate-ip-10-0-0-5", [], "resource-not-named"],
    ["aws", "i-0a", [{ InstanceId: "i-0b", State: "attached" }], "malformed-reply"],
    ["aws", "i-0a", [{ Instances: [ec2()] }], "malformed-reply"],
    ["aws", "i-0a", [ec2("vol-i-0b")], "malformed-reply"],
    ["gce", "gce://demo/europe-west4-b/node-1", [gce()], "incomplete-listing"],
    ["gce", "gce://demo/europe-west4-a/node-1.c.demo.internal", [gce()], "resource-not-named"],
    ["gce", "gce://demo/europe-west4-a/5635661910533738820", [gce()], "resource-not-named"],
    ["gce", "gce://de mo/europe-west4-a/node-1", [], "resource-not-named"],
    ["gce", "gce://other/europe-west4-a/node-1", [gce()], "incomplete-listing"],
    [
      "gce",
      "gce://demo/europe-west4-a/node-2",
      [gce("disk", { kind: "compute#disk" })],
      "malformed-reply",
    ],
    [
      "gce",
      "gce://demo/europe-west4-a/node-2",
      [gce("node-1", { zone: "europe-west4-a" })],
      "malformed-reply",
    ],
    ["azure", `${GROUP}/virtualMachines/NODE-1`, [azure()], "present"],
    ["azure", `azure://${GROUP}/${POOL}/3`, [azure()], "incomplete-listing"],
    ["azure", `azure://${GROUP}/${POOL}/3`, [azure(`${POOL}/4`)], "absent"],
    ["azure", `azure://${GROUP}/${POOL}/pool_3`, [azure(`${POOL}/3`)], "present"],
    ["azure", `azure://${GROUP}/${POOL}/03`, [azure(`${POOL}/3`)], "resource-not-named"],
    ["azure", `azure://${GROUP}/${POOL}/120`, [azure(`${POOL}/0`), azure(`${POOL}/121`)], "absent"],
    ["azure", `azure://${GROUP}/virtualMachines/a_1`, [azure("virtualMachines/b_1")], "absent"],
    [
      "azure",
      `${GROUP.replace("Nodes", "other")}/virtualMachines/node-1`,
      [azure()],
      "incomplete-listing",
    ],
    [
      "azure",
      `${GROUP.replace("/s/", "/t/")}/virtualMachines/node-1`,
      [azure()],
      "incomplete-listing",
    ],
    ["azure", `${GROUP}/virtualMachines/node-1`, [azure("disks/node-2")], "malformed-reply"],
    ["vsphere", "vsphere://1B0A1342-3d2c-5f4e-8a9b-0c1d2e3f4a5b", [vsphere()], "present"],
    ["vsphere", "vsphere://1b0a1342-3d2c-5f4e-9b8a-0c1d2e3f4a5b", [vsphere()], "absent"],
    [
      "vsphere",
      UUID,
      [vsphere(UUID, { config: null, summary: { config: { uuid: UUID } } })],
      "present",
    ],
    ["vsphere", `vsphere://${UUID}0`, [], "resource-not-named"],
    ["vsphere", `vsphere://0${UUID}`, [], "resource-not-named"],
    ["hetzner", "42", [hetzner()], "present"],
    ["hetzner", "hcloud://042", [hetzner()], "present"],
    ["hetzner", "hcloud://100042", [hetzner(100042)], "present"],
    ["hetzner", "hcloud://43a", [hetzner()], "resource-not-named"],
    ["hetzner", "hcloud://bm-42", [], "resource-not-named"],
    ["hetzner", "hrobot://42", [], "resource-not-named"],
    ["hetzner", "42", [{ id: 7, name: "a volume", status: "available" }], "malformed-reply"],
    ["openStack", UUID.toUpperCase(), [nova()], "present"],
    ["openStack", UUID, [{ id: OTHER_UUID, status: "UNKNOWN" }], "cell-down"],
    ["openStack", UUID, [nova(OTHER_UUID), nova(OTHER_UUID, { status: "UNKNOWN" })], "cell-down"],
    ["openStack", UUID, [{ id: OTHER_UUID, status: "ACTIVE", fixed_ips: [] }], "malformed-reply"],
    ["openStack", `openstack://north/${UUID}`, [], "absent", { region: "north" }],
    ["openStack", `openstack://north/${UUID}`, [], "absent", { global: { region: "north" } }],
    ["openStack", `openstack://north/${UUID}`, [], "incomplete-listing", { region: "south" }],
    ["openStack", `openstack://north/${UUID}`, [], "incomplete-listing"],
    ["openStack", `openstack:///${UUID}`, [], "absent", { region: "south" }],
    ["openStack", UUID, [], "invalid-option", { region: 1 }],
  ].map(([name, instanceId, instances, expected, options]) => ({
    name,
    instanceId,
    instances,
    expected,
    options,
  })),
)(
  "on $name, $instanceId is $expected (%#)",
  ({ name, instanceId, instances, expected, options }) => {
    expect(
      outcome(cloudCalled(name).fromList({ instanceId, instances, complete: true }, options)),
    ).toBe(expected);
  },
);

describe("of two records with one ID, the safer counts in either order", () => {
  const inState = (Name) => ec2("i-0a", { State: { Name } });
  const replica = vsphere(UUID, { runtime: { powerState: "poweredOff" } });
  test.each([
    ["aws", inState("running"), inState("terminated")],
    ["aws", inState("stopped"), inState("terminated")],
    ["aws", inState("running"), inState(null)],
    ["aws", inState(null), inState("terminated")],
    ["vsphere", vsphere(), replica],
    ["vsphere", vsphere(UUID, { guest: {} }), replica],
  ])("on %s (%#)", (name, safer, other) => {
    const { id, fromList, observe } = cloudCalled(name);
    const find = (...instances) => fromList({ instanceId: id, instances, complete: true });
    expect([find(safer, other), find(other, safer)]).toMatchObject([
      observe(safer),
      observe(safer),
    ]);
  });
});

describe("a batch of EC2 IDs", () => {
  const instanceIds = ["aws:///eu-west-1a/i-0a", "i-0b", "i-0c"];
  const page = (Instances, NextToken) => ({ Reservations: [{ Instances }], NextToken });
  const terminated = ec2("i-0b", { State: { Name: "terminated" } });
  const outcomes = (batch, options) =>
    [...awsInstancesFromBatch({ instanceIds, ...batch }, options).values()].map(outcome);
  const failure = (name, message) => ({
    name,
    message,
    $fault: "client",
    $metadata: { httpStatusCode: 400 },
  });
  const notFound = (message) => failure("InvalidInstanceID.NotFound", message);

  test("gives each ID its own answer, from every page", () => {
    const pages = [page([ec2()], "more"), page([terminated])];
    expect([...awsInstancesFromBatch({ instanceIds, pages, complete: true })]).toEqual([
      [instanceIds[0], cloudCalled("aws").observe(ec2())],
      ["i-0b", { state: "absent", final: true, about: "i-0b" }],
      ["i-0c", { state: "absent", about: "i-0c" }],
    ]);
  });

  test.each([
    [
      { pages: [page([ec2()], "more")], complete: true },
      ["present", "incomplete-listing", "incomplete-listing"],
    ],
    [
      { pages: [page([ec2()])], complete: "true" },
      ["present", "incomplete-listing", "incomplete-listing"],
    ],
    [{ pages: [], complete: true }, Array(3).fill("malformed-reply")],
    [{ pages: [{}], complete: true }, Array(3).fill("malformed-reply")],
    [{ complete: true }, Array(3).fill("malformed-reply")],
  ])("proves no absence from %j", (answer, expected) => {
    expect(outcomes(answer)).toEqual(expected);
  });

  test.each([
    "The instance ID 'i-0b' does not exist",
    "The instance IDs 'i-0a, i-0b, i-0c' do not exist",
    "",
  ])("does not spread the error %j", (message) => {
    expect(outcomes({ error: notFound(message) })).toEqual(Array(3).fill("batch-not-found"));
  });

  test("passes on any other error", () => {
    expect(outcomes({ error: failure("RequestLimitExceeded", "Slow down") })).toEqual(
      Array(3).fill("throttled"),
    );
  });

  test("believes the error for a batch of one, if it is about that one and from its region", () => {
    const one = (id, options) =>
      outcomes(
        {
          instanceIds: [instanceIds[0]],
          error: notFound(`The instance ID '${id}' does not exist`),
        },
        options,
      );
    expect(one("i-0a")).toEqual(["absent"]);
    expect(one("i-0b")).not.toEqual(["absent"]);
    expect(one("i-0a", { region: "us-east-2" })).toEqual(["incomplete-listing"]);
  });

  test("does not believe the error about an ID that is no EC2 instance's", () => {
    const batch = { instanceIds: ["aws:///eu-west-1a/x/fargate-ip-10-0-0-5"], error: notFound("") };
    expect(outcomes(batch)).not.toEqual(["absent"]);
  });

  test("gives nothing without a list of IDs", () => {
    expect(
      awsInstancesFromBatch({ instanceIds: "i-0a", pages: [page([])], complete: true }).size,
    ).toBe(0);
  });
});
