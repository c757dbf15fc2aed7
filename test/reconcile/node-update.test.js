import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hetznerInstance } from "../../src/observe/index.js";
import { planNodeUpdate, toJsonPatch } from "../../src/reconcile/index.js";
import { codesOf, deepFreeze } from "../support/values.js";
import { applyMergePatch, nodeNamed, OTHER_TAINT, UNINITIALIZED } from "./nodes.js";

const internal = (address) => ({ type: "InternalIP", address });
const external = (address) => ({ type: "ExternalIP", address });
const hostname = (address) => ({ type: "Hostname", address });
const nodeIp = (text) => ({ "alpha.kubernetes.io/provided-node-ip": text });

const ADDRESSES = [internal("192.0.2.1"), internal("192.0.2.2"), external("198.51.100.1")];
const INSTANCE = {
  providerId: "openstack:///a",
  shutdown: false,
  addresses: ADDRESSES,
  instanceType: "m1.small",
  zone: "nova",
  region: "RegionOne",
};
const ZONE = "topology.kubernetes.io/zone";
const BETA_ZONE = "failure-domain.beta.kubernetes.io/zone";

const freshNode = (options) =>
  nodeNamed("a", { providerID: "", taints: [UNINITIALIZED], ...options });
const settledNode = (options) => nodeNamed("a", { addresses: ADDRESSES, ...options });
const plan = (node, changes, options) =>
  planNodeUpdate(deepFreeze(node), deepFreeze({ ...INSTANCE, ...changes }), options);
const plannedAddresses = (node, changes, options) =>
  plan(node, changes, options).value.statusPatch?.status.addresses;

describe("initialising", () => {
  test("sets the provider ID, labels and addresses, and drops the taint whatever its effect", () => {
    const taints = [UNINITIALIZED, OTHER_TAINT, { ...UNINITIALIZED, effect: "NoExecute" }];
    expect(plan(freshNode({ taints, labels: { [ZONE]: "stale" } }))).toStrictEqual({
      ok: true,
      diagnostics: [],
      value: {
        patch: {
          metadata: {
            resourceVersion: "7",
            labels: {
              "node.kubernetes.io/instance-type": "m1.small",
              "beta.kubernetes.io/instance-type": "m1.small",
              [ZONE]: "nova",
              [BETA_ZONE]: "nova",
              "topology.kubernetes.io/region": "RegionOne",
              "failure-domain.beta.kubernetes.io/region": "RegionOne",
            },
          },
          spec: { providerID: "openstack:///a", taints: [OTHER_TAINT] },
        },
        statusPatch: { metadata: { resourceVersion: "7" }, status: { addresses: ADDRESSES } },
      },
    });
  });

  test("writes only valid label values, and none that is empty", () => {
    const { labels } = plan(freshNode(), { instanceType: "", zone: "Hall 2", region: undefined })
      .value.patch.metadata;
    expect(labels).toEqual({ [ZONE]: "Hall-2", [BETA_ZONE]: "Hall-2" });
  });

  test("keeps the Node's own spelling of the same machine", () => {
    const { patch } = plan(freshNode({ providerID: "openstack://RegionOne/a" })).value;
    expect(patch.spec).toEqual({ taints: [] });
  });

  test.each([
    ["provider-id-mismatch", freshNode({ providerID: "openstack:///b" }), {}],
    ["provider-id-missing", freshNode(), { providerId: "" }],
    ["no-internal-ip", freshNode(), { addresses: [] }],
    [
      "no-internal-ip",
      freshNode({ addresses: ADDRESSES }),
      { addresses: [external("198.51.100.1")] },
    ],
  ])("is refused with %s", (code, node, changes) => {
    expect(plan(node, changes)).toEqual({
      ok: false,
      diagnostics: [
        expect.objectContaining({
          code,
          severity: "error",
          path: expect.stringContaining("."),
          message: expect.stringContaining("Node"),
          hint: expect.stringMatching(/\.$/),
        }),
      ],
    });
  });

  test.each(["", "192.0.2.9", "192.0.2.1,192.0.2.2"])("is refused for the node IP %j", (text) => {
    expect(plan(freshNode({ annotations: nodeIp(text) })).ok).toBe(false);
  });

  test("reports every refusal", () => {
    const refused = plan(freshNode({ providerID: "hcloud://1" }), { addresses: [] });
    expect(codesOf(refused)).toEqual(["provider-id-mismatch", "no-internal-ip"]);
  });
});

describe("a machine that may be another Node's", () => {
  const UUID = "42115e3f-1a2b-3c4d-8e9f-0a1b2c3d4e5f";
  const OTHER_UUID = "3f2b8c1e-7a45-4d09-9e6b-52c0d1a7f384";
  function planFor(name, machine, { systemUUID, ...reported } = {}, options = {}) {
    const node = freshNode({ name, ...reported });
    node.status.nodeInfo = { systemUUID };
    return plan(node, { providerId: `openstack:///${UUID}`, ...machine }, options);
  }

  test.each([
    ["db", { name: "web", nodeName: "web" }],
    ["worker-1", { name: "worker-2" }],
    ["worker-1", { name: "worker-10" }],
    ["node1.example.com", { name: "Node2" }],
    ["md-0-x2k4p", { name: "md-0-q8z1m" }],
    ["ip-10-0-0-5.ec2.internal", { name: "ip-10-0-1-7.ec2.internal" }],
    ["node-a", { addresses: [...ADDRESSES, hostname("node-b")] }],
    ["db", { name: "web" }, { systemUUID: OTHER_UUID }],
    ["db", { name: "web" }, { addresses: [internal("192.0.2.9")] }],
    ["192.0.2.9", { name: "web" }],
    ["db", { name: "web", providerId: "hcloud://1" }, { addresses: [hostname("db")] }],
  ])("does not initialise %s from %j", (name, machine, reported) => {
    const result = planFor(name, machine, reported);
    expect([result.ok, codesOf(result)]).toEqual([false, ["machine-of-another-node"]]);
    expect(JSON.stringify(result)).not.toMatch(/delet/i);
  });

  test.each([
    ["db", { name: "web" }],
    ["db", { name: "DB", nodeName: "db" }],
    ["worker-1", { name: "worker-pool", nodeName: "worker-1" }],
    ["db", { name: "web", providerId: "hcloud://1" }, { addresses: [hostname("web")] }],
    [
      "db",
      { name: "web", providerId: "hcloud://1" },
      { addresses: [hostname("db"), ...ADDRESSES] },
    ],
    ["worker-1", { name: "Worker 01" }],
    ["worker-1.example.com", { name: "worker-1" }, { systemUUID: OTHER_UUID }],
    ["worker-1", { name: "prod-worker-1" }],
    ["worker-1", { name: "worker-2" }, { systemUUID: UUID.toUpperCase() }],
    ["worker-1", { name: "worker-2" }, { annotations: nodeIp("192.0.2.2") }],
    ["worker-1", { name: "worker-2" }, { addresses: [hostname("worker-2")] }],
    ["db", { name: "web", providerId: "hcloud://1" }, { systemUUID: OTHER_UUID }],
    ["db", { name: "web" }, { annotations: nodeIp("10.8.0.1") }, { trustNodeIp: true }],
    ["db", {}, { addresses: [internal("192.0.2.9")] }],
  ])("initialises %s from %j", (name, machine, reported, options) => {
    expect(planFor(name, machine, reported, options).diagnostics).toEqual([]);
  });

  test("is never a reason to delete a Node that has its own", () => {
    const { diagnostics } = plan(settledNode(), { providerId: "openstack:///b", name: "b" });
    expect(diagnostics).toMatchObject([
      { code: "provider-id-mismatch", hint: expect.not.stringMatching(/delet|register/i) },
    ]);
  });

  test("is not a vSphere VM whose UUID the guest reports with its bytes reversed", () => {
    const node = freshNode({ providerID: "vsphere://3f5e1142-2b1a-4d3c-8e9f-0a1b2c3d4e5f" });
    expect(plan(node, { providerId: `vsphere://${UUID}` }).value.patch.spec).toEqual({
      taints: [],
    });
  });
});

describe("refreshing", () => {
  test("gives no patch when nothing changes, and does not read labels from the cloud again", () => {
    expect(plan(settledNode())).toStrictEqual({ ok: true, value: {}, diagnostics: [] });
  });

  test("lets a stable label follow its beta twin", () => {
    const { patch } = plan(settledNode({ labels: { [BETA_ZONE]: "az2", [ZONE]: "az1" } })).value;
    expect(patch).toStrictEqual({ metadata: { resourceVersion: "7", labels: { [ZONE]: "az2" } } });
    expect(plan(settledNode({ labels: { [ZONE]: "az1" } })).value).toEqual({});
  });

  test("refuses another machine, and takes an ID that it cannot parse by its text", () => {
    expect(codesOf(plan(settledNode({ providerID: "openstack:///b" })))).toEqual([
      "provider-id-mismatch",
    ]);
    expect(plan(settledNode({ providerID: "odd id" }), { providerId: "odd id" }).ok).toBe(true);
  });

  test("needs no provider ID from the instance once the Node has one", () => {
    expect(plan(settledNode(), { providerId: "" }).ok).toBe(true);
  });

  test("gives no provider ID to a Node that never asked for one", () => {
    const result = plan({});
    expect(result.value).toStrictEqual({ statusPatch: { status: { addresses: ADDRESSES } } });
    expect(result.diagnostics).toMatchObject([
      { code: "provider-id-missing", severity: "warning" },
    ]);
  });

  test("sees a change of order or of type", () => {
    const retyped = [...ADDRESSES.slice(0, 2), internal("198.51.100.1")];
    for (const addresses of [ADDRESSES.toReversed(), retyped]) {
      expect(plannedAddresses(settledNode(), { addresses })).toEqual(addresses);
    }
  });

  test("keeps kubelet's Hostname unless the cloud gives one", () => {
    const node = settledNode({ addresses: [hostname("kubelet"), internal("192.0.2.9")] });
    expect(plannedAddresses(node)).toEqual([...ADDRESSES, hostname("kubelet")]);
    const addresses = [...ADDRESSES, hostname("cloud")];
    expect(plannedAddresses(node, { addresses })).toEqual(addresses);
  });

  test("puts kubelet's node IP first, and drops the others of its type", () => {
    expect(plannedAddresses(settledNode({ annotations: nodeIp("192.0.2.2") }))).toEqual([
      internal("192.0.2.2"),
      external("198.51.100.1"),
    ]);
  });

  test.each([
    [[], ADDRESSES],
    [[], [external("198.51.100.1")]],
    [[hostname("a")], ADDRESSES],
  ])("does not put %j in place of %j", (addresses, current) => {
    const result = plan(settledNode({ addresses: current }), { addresses });
    expect(result.value).toEqual({});
    expect(result.diagnostics).toMatchObject([
      { code: "no-internal-ip", severity: "warning", message: expect.stringContaining("keeps") },
    ]);
  });

  test.each([undefined, nodeIp("192.0.2.1")])(
    "keeps a lost InternalIP, and follows the ExternalIP (%j)",
    (annotations) => {
      const node = settledNode({
        annotations,
        addresses: [internal("192.0.2.1"), external("198.51.100.1")],
      });
      const result = plan(node, { addresses: [external("198.51.100.7")] });
      expect(result.value.statusPatch.status.addresses).toEqual([
        internal("192.0.2.1"),
        external("198.51.100.7"),
      ]);
      expect(codesOf(result)).toEqual(["no-internal-ip"]);
    },
  );

  test("sees no change in addresses that were only regrouped by type", () => {
    const [first, second, floating] = ADDRESSES;
    expect(plan(settledNode(), { addresses: [first, floating, second] }).value).toEqual({});
  });

  test("still follows a Node that never had an InternalIP", () => {
    const addresses = [external("198.51.100.2")];
    expect(
      plannedAddresses(settledNode({ addresses: [external("198.51.100.1")] }), { addresses }),
    ).toEqual(addresses);
  });
});

test.each([
  ["/a", "openstack:///a", true],
  ["RegionOne/a", "openstack:///a", true],
  ["RegionOne/a", "openstack://RegionOne/a", true],
  ["i-0abc", "aws:///eu-west-1a/i-0abc", true],
  ["RegionTwo/a", "openstack://RegionOne/a", false],
  ["/b", "openstack:///a", false],
  ["hcloud://1", "openstack:///1", false],
])("a Node with the ID %s is the machine %s: %s", (providerID, providerId, isSame) => {
  expect(plan(freshNode({ providerID }), { providerId }).ok).toBe(isSame);
});

describe("a machine with no InternalIP", () => {
  const addresses = [hostname("a"), external("198.51.100.1")];
  const hetzner = { addresses, providerId: "hcloud://42" };
  const LAX = { requireInternalIp: false };

  test.each([
    [{ addresses }, undefined, false],
    [{ addresses }, LAX, true],
    [{ addresses: [] }, LAX, true],
    [hetzner, undefined, true],
    [hetzner, { requireInternalIp: true }, false],
    [{ ...hetzner, addresses: [hostname("a")] }, undefined, false],
  ])("%j with %j initialises: %s", (instance, options, ok) => {
    expect(plan(freshNode(), instance, options).ok).toBe(ok);
  });

  test("settles on what the adapter gives for a Hetzner server, with no warning", () => {
    const server = {
      id: 42,
      name: "a",
      status: "running",
      public_net: { ipv4: { ip: "198.51.100.1" } },
    };
    const instance = hetznerInstance({ server }).value;
    const node = freshNode({ addresses: [internal("198.51.100.1")] });
    const settled = Object.values(plan(node, instance).value).reduce(applyMergePatch, node);
    expect(plan(settled, instance)).toEqual({ ok: true, value: {}, diagnostics: [] });
  });

  test("takes a Node's last InternalIP away only if that is allowed", () => {
    expect(plannedAddresses(settledNode({ providerID: "hcloud://42" }), hetzner)).toContainEqual(
      ADDRESSES[0],
    );
    expect(plannedAddresses(settledNode(), { addresses }, LAX)).toEqual(addresses);
  });

  test("is refused with a hint that names the options", () => {
    const node = freshNode({ annotations: nodeIp("10.8.0.1") });
    expect(plan(node, { addresses }).diagnostics[0].hint).toMatch(/requireInternalIp.*trustNodeIp/);
    expect(plan(node).diagnostics[0].hint).toContain("trustNodeIp");
  });
});

describe("trustNodeIp", () => {
  const trusting = (text, changes) =>
    plan(freshNode({ annotations: nodeIp(text) }), changes, { trustNodeIp: true });
  const PUBLIC = external("198.51.100.1");

  test.each([
    ["10.8.0.1", {}, [internal("10.8.0.1"), PUBLIC]],
    ["10.8.0.1", { addresses: [PUBLIC] }, [internal("10.8.0.1"), PUBLIC]],
    ["192.0.2.2", {}, [internal("192.0.2.2"), PUBLIC]],
    ["198.51.100.1", {}, [internal("198.51.100.1"), PUBLIC]],
    ["FD00::1,192.0.2.2", {}, [internal("fd00::1"), internal("192.0.2.2"), PUBLIC]],
  ])("makes %s the InternalIP", (text, changes, addresses) => {
    expect(trusting(text, changes).value.statusPatch.status.addresses).toEqual(addresses);
  });

  test.each(["", "vpn", "0.0.0.0", "::", "10.8.0.1,10.8.0.2"])("still refuses %j", (text) => {
    expect(trusting(text).ok).toBe(false);
  });
});

test("a misspelt option warns, and one of the wrong type fails", () => {
  expect(plan(settledNode(), {}, { trustNodeIP: true })).toMatchObject({
    ok: true,
    diagnostics: [{ code: "unknown-option", hint: "Did you mean trustNodeIp?" }],
  });
  expect(codesOf(plan(settledNode(), {}, { trustNodeIp: "false" }))).toEqual(["invalid-option"]);
});

describe("additional labels", () => {
  const only = (additionalLabels) => ({ instanceType: "", zone: "", region: "", additionalLabels });

  test("are added once, at initialisation, and overwrite nothing", () => {
    const added = { "topology.k8s.aws/zone-id": "use1-az1", constructor: "x", empty: "" };
    const instance = only({ ...added, team: "cloud" });
    const result = plan(freshNode({ labels: { team: "mine" } }), instance);
    expect(result.value.patch.metadata.labels).toEqual(added);
    expect(result.diagnostics).toEqual([]);
    expect(plan(settledNode(), instance).value).toEqual({});
  });

  test.each([
    ["kubernetes.io/role", "x"],
    ["node.k8s.io/role", "x"],
    ["Example.org/a", "x"],
    ["example.org/a/b", "x"],
    ["/a", "x"],
    ["a", "two words"],
  ])("%s=%s is discarded with a warning", (key, value) => {
    const result = plan(freshNode(), only({ [key]: value }));
    expect(result.value.patch.metadata.labels).toBeUndefined();
    expect(codesOf(result)).toEqual(["label-discarded"]);
  });
});

test("a JSON Patch sets single labels, adds a missing map whole, and replaces lists", () => {
  const patch = {
    metadata: { labels: { "a/b~c": "x" }, resourceVersion: "7" },
    spec: { taints: [] },
  };
  const pairsFor = (node) => toJsonPatch(node, patch).map(({ path, value }) => [path, value]);
  expect(pairsFor(freshNode({ labels: {} }))).toEqual([
    ["/metadata/labels/a~1b~0c", "x"],
    ["/metadata/resourceVersion", "7"],
    ["/spec/taints", []],
  ]);
  expect(pairsFor(freshNode())[0]).toEqual(["/metadata/labels", { "a/b~c": "x" }]);
});

test("applying the patches and planning again gives none", () => {
  const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
  const addresses = fc.shuffledSubarray([
    ...ADDRESSES,
    internal("2001:db8::1"),
    hostname("one"),
    hostname("two"),
  ]);
  const nodes = fc.record({
    providerID: fc.constantFrom("", "openstack:///a", "openstack://RegionOne/a"),
    taints: maybe(fc.shuffledSubarray([UNINITIALIZED, OTHER_TAINT])),
    labels: maybe(
      fc.dictionary(fc.constantFrom(ZONE, BETA_ZONE, "app"), fc.constantFrom("", "x", "nova")),
    ),
    annotations: fc.constantFrom(undefined, nodeIp("192.0.2.2"), nodeIp("2001:db8::1,192.0.2.1")),
    addresses: maybe(addresses),
  });
  const instances = fc.record({ addresses, zone: maybe(fc.string()) });
  fc.assert(
    fc.property(nodes, instances, (options, changes) => {
      const node = nodeNamed("a", options);
      const first = plan(node, changes);
      fc.pre(first.ok);
      const patched = Object.values(first.value).reduce(applyMergePatch, node);
      expect(plan(patched, changes).value).toStrictEqual({});
    }),
  );
});

describe("what the API server or Kubernetes' own controller would refuse", () => {
  const taints = [{ key: "node.cloudprovider.kubernetes.io/uninitialized", effect: "NoSchedule" }];
  const machineWith = (addresses) => ({ providerId: "hcloud://42", shutdown: false, addresses });

  test("an address that the instance repeats is sent once", () => {
    const internal = { type: "InternalIP", address: "192.0.2.1" };
    const external = { ...internal, type: "ExternalIP" };
    const { value } = planNodeUpdate(
      { spec: { taints } },
      machineWith([internal, external, internal]),
    );
    expect(value.statusPatch.status.addresses).toEqual([internal, external]);
  });

  test("a new Node's --node-ip must be listed, also if the instance has no address at all", () => {
    const annotations = { "alpha.kubernetes.io/provided-node-ip": "192.0.2.1" };
    const node = { metadata: { annotations }, spec: { taints } };
    expect(planNodeUpdate(node, machineWith([]), { requireInternalIp: false })).toMatchObject({
      ok: false,
      diagnostics: [{ code: "node-ip-not-found" }],
    });
  });
});
