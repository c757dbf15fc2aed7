import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openStackInstance } from "../../src/observe/index.js";
import { recorded } from "../support/cases.js";
import { codesOf, deepFreeze, unreadable } from "../support/values.js";

const { server } = recorded("nova.server-four-nic").body;
const observe = (changes, replies, options) =>
  openStackInstance(deepFreeze({ server: { ...server, ...changes }, ...replies }), options);
const MALFORMED = {
  state: "unknown",
  cause: { kind: "unknown", reason: "malformed-reply", hint: expect.stringContaining("reply") },
};

test("the real replies for a server with four NICs", () => {
  const replies = {
    server: recorded("nova.server-four-nic").body,
    ports: recorded("neutron.ports-four-nic").body,
    flavor: recorded("nova.flavor").body,
  };
  const options = { region: "RegionOne", addressPolicy: { internalNetworkName: ["cluster"] } };
  expect(openStackInstance(replies, options)).toStrictEqual({
    state: "present",
    value: {
      providerId: `openstack:///${server.id}`,
      name: server.name,
      shutdown: false,
      addresses: [{ type: "InternalIP", address: "10.30.0.117" }],
      instanceType: "m1.small",
      zone: "nova",
      region: "RegionOne",
    },
    diagnostics: [],
  });
});

describe("states", () => {
  test.each(
    `ACTIVE BUILD REBOOT HARD_REBOOT PASSWORD REBUILD MIGRATING RESIZE VERIFY_RESIZE REVERT_RESIZE
     RESCUE ERROR PAUSED SUSPENDED SHELVED SHELVED_OFFLOADED SOFT_DELETED YET_TO_BE_INVENTED`.split(
      /\s+/,
    ),
  )("%s exists", (status) => {
    expect(observe({ status })).toMatchObject({ state: "present", value: { shutdown: false } });
  });

  test("SHUTOFF is shut down", () => {
    expect(openStackInstance({ server: recorded("nova.server-shutoff").body }).value.shutdown).toBe(
      true,
    );
  });

  test("DELETED is a final absence", () => {
    const [deleted] = recorded("nova.deleted-list-changes").body.servers;
    expect(openStackInstance({ server: deleted })).toEqual({
      state: "absent",
      final: true,
      about: `openstack:///${deleted.id}`,
    });
  });

  test("the record from a down cell is unknown", () => {
    expect(openStackInstance({ server: recorded("nova.cell-down-2.69").body })).toMatchObject({
      state: "unknown",
      cause: { kind: "retryable", reason: "cell-down" },
    });
  });
});

test.each([
  [{ original_name: "m1.large" }, { id: "f1", name: "other" }, "m1.large"],
  [{ original_name: "2 cores" }, { id: "f1", name: "renamed" }, "renamed"],
  [{ original_name: "2 cores" }, undefined, undefined],
  [{ id: "f1" }, { id: "f1", name: "2 cores" }, "f1"],
  [{ id: "f1" }, { id: "f 1", name: "x".repeat(64) }, "f-1"],
  [{ id: "f1" }, undefined, undefined],
  [{ id: "f1" }, { id: 7, name: 7 }, undefined],
])("the type of %j with the flavor %j is %s", (embedded, flavor, instanceType) => {
  const { value, diagnostics } = observe({ flavor: embedded }, { flavor });
  expect(value.instanceType).toBe(instanceType);
  expect(codesOf(diagnostics)).toEqual(instanceType ? [] : ["flavor-not-supplied"]);
});

describe("label values", () => {
  const zoneOf = (zone) => observe({ "OS-EXT-AZ:availability_zone": zone }).value.zone;

  test.each([
    ["az_1.B-2", "az_1.B-2"],
    ["_ Hall 2 / east._", "Hall-2-east"],
    ["zürich", "z-rich"],
    [`--${"a".repeat(70)}`, "a".repeat(63)],
    [`${"a".repeat(62)} b`, "a".repeat(62)],
    ["可用区", undefined],
    ["", undefined],
    [null, undefined],
  ])("the zone %j is %j", (zone, expected) => {
    expect(zoneOf(zone)).toBe(expected);
  });

  test("are always valid", () => {
    fc.assert(
      fc.property(fc.string({ maxLength: 90, size: "max" }), (text) => {
        const { value } = observe(
          { "OS-EXT-AZ:availability_zone": text },
          { flavor: { id: text, name: text } },
          { region: text },
        );
        for (const label of [value.zone, value.region, value.instanceType]) {
          expect(label ?? "none").toMatch(/^[a-z0-9]([\w.-]{0,61}[a-z0-9])?$/i);
        }
      }),
    );
  });
});

test("a regional provider ID has the region as it is configured", () => {
  const { value } = observe({}, {}, { region: "Region@One", regionalProviderId: true });
  expect(value).toMatchObject({
    providerId: `openstack://Region@One/${server.id}`,
    region: "Region-One",
  });
});

test("passes on what the adapter and the selector noticed", () => {
  const addresses = { lan: [{ addr: "not-an-ip" }] };
  const { state, diagnostics } = observe(
    { addresses },
    {},
    { addressPolicy: { internalNetworkName: ["typo"] } },
  );
  expect(state).toBe("present");
  expect(codesOf(diagnostics)).toContain("no-internal-ip");
});

test.each([
  { id: "" },
  { id: 7 },
  { id: "a/b" },
  { status: undefined },
  { id: null, status: "DELETED" },
  { id: 7, status: "DELETED" },
  { id: "", status: "DELETED" },
  { addresses: 7 },
])("a server with %j is malformed", (changes) => {
  expect(observe(changes)).toEqual(MALFORMED);
});

test("says which reply is malformed", () => {
  expect(observe({}, { ports: 7 }).cause.hint).toMatch(/ports.*The reply/);
});

test("nothing throws, and junk is never absent", () => {
  for (const replies of [
    undefined,
    unreadable(),
    { server: unreadable() },
    { server: recorded("nova.deleted").body },
  ]) {
    expect(openStackInstance(replies)).toEqual(MALFORMED);
  }
  fc.assert(
    fc.property(fc.anything(), fc.anything(), (junk, ports) => {
      expect(openStackInstance({ server: junk }).state).toBe("unknown");
      expect(openStackInstance({ server, ports, flavor: junk }).state).not.toBe("absent");
    }),
  );
});
