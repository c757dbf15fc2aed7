import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { observeNodes, vsphereInstanceFromList } from "../../src/observe/index.js";
import { damaged } from "../addresses/support.js";
import { recorded } from "../support/cases.js";
import { deepFreeze, unreadable } from "../support/values.js";
import { azure, AZURE_NICS, ec2, gce, GROUP, hetzner, nova, outcome, vsphere } from "./machines.js";

const uuid = (n) => `4213000${n}-2c3d-4e5f-8a9b-0c1d2e3f4a5b`;
const ocid = (n) => `ocid1.instance.oc1.iad.m${n}`;
const POOL = "virtualMachineScaleSets/pool";
const inPool = (n, computerName) =>
  azure(`${POOL}/virtualMachines/${n}`, { osProfile: { computerName } });
const guest = (hostName, ip = "10.0.0.5") => ({ hostName, net: [{ ipAddress: [ip] }] });

/** For each cloud, the record of machine n with a name, its provider ID, and what else a listing needs. */
const CLOUDS = {
  aws: {
    make: (n, name) => ec2(`i-0${n}`, { PrivateDnsName: name }),
    id: (n) => `aws:///eu-west-1a/i-0${n}`,
  },
  azure: {
    make: inPool,
    id: (n) => `azure://${GROUP.replace("Nodes", "nodes")}/${POOL}/virtualMachines/${n}`,
    more: { networkInterfaces: AZURE_NICS },
  },
  gce: {
    make: (n, name) => gce(name, { zone: `projects/demo/zones/z-${n}` }),
    id: (n, name) => `gce://demo/z-${n}/${name}`,
    more: { places: [1, 2, 3].map((n) => `projects/demo/zones/z-${n}`) },
  },
  hcloud: { make: (n, name) => hetzner(n, { name }), id: (n) => `hcloud://${n}` },
  oci: {
    make: (n, displayName) => ({ id: ocid(n), displayName, lifecycleState: "RUNNING" }),
    id: (n) => `oci://${ocid(n)}`,
    more: { vnics: [], vnicAttachments: [] },
  },
  openstack: { make: (n, name) => nova(uuid(n), { name }), id: (n) => `openstack:///${uuid(n)}` },
  vsphere: {
    make: (n, name) => vsphere(uuid(n), { guest: guest(name) }),
    id: (n) => `vsphere://${uuid(n)}`,
  },
};

const node = (name, providerID, more) => ({ metadata: { name }, spec: { providerID }, ...more });

function observeAll(provider, nodes, instances, changes, options) {
  const listing = { provider, instances, complete: true, ...CLOUDS[provider]?.more, ...changes };
  return observeNodes(nodes, listing, options).map(({ observation }) => observation);
}
const observeOne = (provider, one, ...rest) => observeAll(provider, [one], ...rest)[0];

describe.each(Object.keys(CLOUDS))("on %s", (provider) => {
  const { make, id, more } = CLOUDS[provider];
  const [web, db] = [node("web", id(1, "web")), node("db", id(2, "db"))];

  test("each Node gets its own answer, in order", () => {
    const nodes = [db, node("new"), web, node("far", "k3s://web"), node("lost")];
    const listing = {
      provider,
      instances: [make(1, "web"), make(3, "new")],
      complete: true,
      ...more,
    };
    const entries = observeNodes(deepFreeze(nodes), deepFreeze(listing));
    expect(entries.every((entry, index) => entry.node === nodes[index])).toBe(true);
    expect(entries.map(({ observation }) => observation)).toMatchObject([
      { state: "absent", about: id(2, "db") },
      { state: "present", value: { providerId: id(3, "new"), name: "new", nodeName: "new" } },
      { state: "present", value: { providerId: id(1, "web"), name: "web" } },
      { state: "unknown", about: "k3s://web", cause: { reason: "other-cloud" } },
      { state: "absent", about: "lost" },
    ]);
    expect(entries[0].observation).toStrictEqual({ state: "absent", about: id(2, "db") });
  });

  test("several machines of a new Node's name are unknown, but one that is listed twice is found", () => {
    expect(outcome(observeOne(provider, node("web"), [make(1, "web"), make(2, "web")]))).toBe(
      "uncertain-match",
    );
    expect(outcome(observeOne(provider, node("web"), [make(1, "web"), make(1, "web")]))).toBe(
      "present",
    );
  });

  test("a machine whose name is nearly the Node's is neither taken nor overlooked", () => {
    const seen = observeOne(provider, node("web-1"), [make(1, "Web_1.example")]);
    expect(outcome(seen)).toBe("uncertain-match");
    expect(seen.cause.hint).toMatch(/web_1\.example/i);
  });

  test("says that a present machine has a namesake", () => {
    const hasNamesake = (other) =>
      observeOne(provider, web, [make(1, "web"), other]).value.hasNamesake;
    expect([make(2, "web"), make(2, "db"), make(1, "web")].map(hasNamesake)).toEqual([
      true,
      undefined,
      undefined,
    ]);
  });

  test("sees the one machine that has taken a missing one's name, unless it is another Node's", () => {
    expect(observeOne(provider, web, [make(2, "web")])).toMatchObject({
      state: "absent",
      replacedBy: id(2, "web"),
    });
    const plain = { state: "absent", about: id(1, "web") };
    expect(observeOne(provider, web, [make(2, "web"), make(3, "web")])).toStrictEqual(plain);
    expect(
      observeAll(provider, [web, node("other", id(2, "web"))], [make(2, "web")])[0],
    ).toStrictEqual(plain);
  });

  test.each([
    [{ complete: false }, "incomplete-listing"],
    [{ complete: "true" }, "incomplete-listing"],
    [{ instances: [make(1, "web"), {}] }, "malformed-reply"],
    [{ instances: [make(1, "web"), unreadable()] }, "malformed-reply"],
  ])("a faulty listing shows what it has, and proves no absence (%#)", (changes, reason) => {
    const seen = observeAll(provider, [web, db, node("lost")], [make(1, "web")], changes);
    expect(seen.map(outcome)).toEqual(["present", reason, reason]);
  });

  test.each([
    [{ code: "ECONNRESET" }, "retryable"],
    [
      { name: "InvalidInstanceID.NotFound", message: "The instance ID 'i-01' does not exist" },
      "unknown",
    ],
    [undefined, "unknown"],
  ])("the error %j leaves every Node unknown", (error, kind) => {
    const seen = observeNodes([web, node("new")], { provider, error }).map(
      ({ observation }) => observation,
    );
    expect(seen).toMatchObject(
      [id(1, "web"), "new"].map((about) => ({ state: "unknown", about, cause: { kind } })),
    );
  });

  test("damage to the listing or the Nodes never throws, and never makes a listed machine absent", () => {
    const steps = fc.array(fc.nat(), { maxLength: 6 });
    const property = fc.property(steps, fc.anything({ maxDepth: 1 }), (path, junk) => {
      const instances = [damaged(make(2, "db"), path, junk), make(1, "web")];
      const seen = observeAll(provider, [web, node("web"), damaged(db, path, junk)], instances);
      expect(seen[0].state).toBe("present");
      expect(seen[1].state).not.toBe("absent");
    });
    fc.assert(property, { numRuns: 100 });
  });
});

test("a wrong provider, option or Node is unknown, and a list that is none is refused", () => {
  expect(outcome(observeOne("k3s", node("web"), []))).toBe("invalid-option");
  expect(outcome(observeOne("hcloud", node("web"), [], {}, { networkId: "lan" }))).toBe(
    "invalid-option",
  );
  expect(observeAll("Hetzner", [null, {}, node("web")], []).map(outcome)).toEqual([
    "resource-not-named",
    "resource-not-named",
    "absent",
  ]);
  expect(() => observeNodes({ items: [] }, { provider: "aws", error: "no" })).toThrow(TypeError);
});

describe("a new Node's name", () => {
  const dns = "ip-10-0-0-5.eu-west-1.compute.internal";
  const tagged = (id, Key, Value, more) =>
    ec2(id, { PrivateDnsName: dns, Tags: [{ Key, Value }], ...more });
  const ours = tagged("i-0a", "kubernetes.io/cluster/prod", "owned");
  const theirs = tagged("i-0b", "kubernetes.io/cluster/test", "owned");
  const prod = { kubernetesClusterId: "prod" };
  const single = (name, computerName) =>
    azure(`virtualMachines/${name}`, { name, osProfile: { computerName } });
  const flexible = { ...single("pool_1a2b", "Pool1A2B"), virtualMachineScaleSet: { id: "pool" } };
  const terminated = { ...ours, State: { Name: "terminated" } };
  const booting = vsphere(uuid(1), { guest: {} });
  const template = { ...booting, name: "template", runtime: { powerState: "poweredOff" } };

  test.each([
    ["aws", dns, [theirs, ours], "/i-0a", prod],
    [
      "aws",
      dns,
      [theirs, tagged("i-0c", "KubernetesCluster", "prod")],
      "/i-0c",
      { kubernetesClusterTag: "prod" },
    ],
    ["aws", dns, [theirs, ours], "uncertain-match"],
    ["aws", dns, [theirs], "uncertain-match", prod],
    ["aws", dns, [terminated, theirs], "/i-0b"],
    ["aws", dns, [terminated], "absent"],
    ["aws", "ip-10-0-0-5", [ours], "uncertain-match"],
    ["aws", "i-0b", [theirs], "/i-0b", prod],
    ["aws", "i-0b.eu-west-1.compute.internal", [ours, theirs], "/i-0b"],
    ["gce", "node-1.c.demo.internal", [gce()], "/node-1"],
    ["gce", "web.example.com", [gce("node-1", { hostname: "web.example.com" })], "uncertain-match"],
    ...[{ "OS-EXT-SRV-ATTR:hostname": "web" }, { metadata: { hostname: "web" } }].map((more) => [
      "openstack",
      "web",
      [nova(uuid(1), { name: "vm", ...more })],
      "uncertain-match",
    ]),
    ["azure", "web", [single("Web", "other")], "/Web"],
    ["azure", "other", [single("Web", "other")], "uncertain-match"],
    ["azure", "pool1a2b", [flexible], "/pool_1a2b"],
    ["azure", "pool00000a", [inPool(10, "Pool00000A")], "/10"],
    ["azure", "pool00000a", [inPool(10)], "uncertain-match"],
    ["hcloud", "web", [hetzner(1, { name: "Web" })], "uncertain-match"],
    [
      "openstack",
      "web",
      [nova(uuid(1), { name: "Web" }), nova(uuid(2), { name: "web-2" })],
      uuid(1),
    ],
    [
      "openstack",
      "web",
      [nova(uuid(1), { name: "web", status: "DELETED" }), nova(uuid(2), { name: "web" })],
      uuid(2),
    ],
    [
      "openstack",
      "web",
      [nova(uuid(1), { name: "web", status: "SOFT_DELETED" })],
      "uncertain-match",
    ],
    ["openstack", "web", [{ id: uuid(1), status: "UNKNOWN" }], "cell-down"],
    ["vsphere", "web", [vsphere(uuid(1), { guest: guest("WEB") })], uuid(1)],
    [
      "vsphere",
      "10.0.0.9",
      [vsphere(uuid(1)), vsphere(uuid(2), { guest: guest("b", "10.0.0.9") })],
      uuid(2),
    ],
    ["vsphere", "web", [vsphere(uuid(1), { name: "web" })], "uncertain-match"],
    ["vsphere", "web", [booting], "uncertain-match"],
    ["vsphere", "web", [template], "absent"],
  ])("on %s, %s (%#)", (provider, name, instances, expected, options) => {
    const seen = observeOne(provider, node(name), instances, {}, options);
    expect((seen.value?.providerId ?? outcome(seen)).slice(-expected.length)).toBe(expected);
  });

  test.each([
    ["hcloud", { "instance.hetzner.cloud/provided-by": "robot" }],
    ["hcloud", { "instance.hetzner.cloud/is-root-server": "true" }],
    ["azure", { "kubernetes.azure.com/managed": "False" }],
  ])("is not sought on %s with the label %j", (provider, labels) => {
    expect(outcome(observeOne(provider, { metadata: { name: "web", labels } }, []))).toBe(
      "other-cloud",
    );
  });
});

test.each(["hrobot://2", "hcloud://bm-2"])(
  "the Robot server %s is not the Cloud server of its number, nor absent",
  (id) => {
    for (const instances of [[], [hetzner(2, { name: "web" })]]) {
      expect(outcome(observeOne("hcloud", node("web", id), instances))).toBe("other-cloud");
    }
  },
);

test("a place with no items proves an absence only if it is named as listed", () => {
  const lost = node("pool000001", CLOUDS.azure.id(1));
  const doubted = observeOne("azure", lost, [azure()]);
  expect(doubted.cause).toMatchObject({
    reason: "incomplete-listing",
    hint: expect.stringContaining("places"),
  });
  expect(observeOne("azure", lost, [azure()], { places: [`${GROUP}/${POOL}`] }).state).toBe(
    "absent",
  );
});

test.each([
  ["aws", { State: { Name: "shutting-down" } }],
  ["hcloud", { status: "deleting" }],
  ["openstack", { "OS-EXT-STS:task_state": "deleting" }],
  [
    "azure",
    {
      id: `${GROUP}/virtualMachines/web`,
      virtualMachineScaleSet: {},
      provisioningState: "Deleting",
    },
  ],
])("on %s, a machine that is being deleted says so", (provider, changes) => {
  const machine = CLOUDS[provider].make(1, "web");
  const isDeleting = (each) => observeOne(provider, node("web"), [each]).value.deleting;
  expect([machine, { ...machine, ...changes }].map(isDeleting)).toEqual([undefined, true]);
});

describe("each machine gets only its own addresses", () => {
  const listIps = ({ value }) => value.addresses.map(({ address }) => address);

  test("on OpenStack, from the ports and flavors of all", () => {
    const names = ["four-nic", "floating"];
    const servers = names.map((name) => recorded(`nova.server-${name}`).body.server);
    const ports = names.flatMap((name) => recorded(`neutron.ports-${name}`).body.ports);
    const nodes = servers.map(({ name }) => node(name));
    const seen = observeAll("openstack", nodes, servers, {
      ports,
      flavors: [recorded("nova.flavor").body.flavor],
    });
    const own = servers.map(({ addresses }) =>
      Object.values(addresses).flatMap((each) => each.map(({ addr }) => addr)),
    );
    expect(seen.map((each) => listIps(each).sort())).toEqual(own.map((ips) => ips.sort()));
    expect(seen[0]).toMatchObject({ value: { instanceType: "m1.small" }, diagnostics: [] });
  });

  test("on OCI, by the attachments, whose VNICs also name a machine", () => {
    const instances = [1, 2].map((n) => CLOUDS.oci.make(n, `Machine ${n}`));
    const vnics = [1, 2].map((n) => ({
      id: `v${n}`,
      privateIp: `10.0.0.${n}`,
      hostnameLabel: `web-${n}`,
    }));
    const vnicAttachments = [1, 2].map((n) => ({
      vnicId: `v${n}`,
      instanceId: ocid(n),
      lifecycleState: "ATTACHED",
    }));
    const nodes = [node("web-1.lan"), node("10.0.0.2"), node("web-10")];
    const [first, second, third] = observeAll("oci", nodes, instances, { vnics, vnicAttachments });
    expect([listIps(first), listIps(second), third.state]).toEqual([
      ["10.0.0.1"],
      ["10.0.0.2"],
      "absent",
    ]);

    const untied = observeAll("oci", [node("a", ocid(1)), nodes[0]], instances, {
      vnics,
      vnicAttachments: undefined,
    });
    expect(untied).toMatchObject([
      { value: { addresses: [] }, diagnostics: [{ code: "addresses-unknown" }] },
      { cause: { reason: "uncertain-match" } },
    ]);
  });

  test("on Azure, with the Node's name, and with the IPv6 address that the Node already has", () => {
    const ipConfigurations = [
      { primary: true, privateIPAddress: "10.0.0.4" },
      { privateIPAddress: "fd00::4" },
    ];
    const status = { addresses: [{ type: "InternalIP", address: "fd00:0::4" }] };
    const nodes = [node("a", CLOUDS.azure.id(1), { status }), node("b", CLOUDS.azure.id(1))];
    const seen = observeAll("azure", nodes, [inPool(1, "x")], {
      networkInterfaces: [{ id: "nic", ipConfigurations }],
    });
    expect(seen.map(listIps)).toEqual([
      ["10.0.0.4", "a", "fd00::4"],
      ["10.0.0.4", "b"],
    ]);
  });
});

describe("a vSphere VM without a UUID", () => {
  const instanceId = CLOUDS.vsphere.id(1);
  const off = { runtime: { powerState: "poweredOff", connectionState: "inaccessible" } };
  const on = { config: {}, runtime: { powerState: "poweredOn" } };

  test.each([
    [{ ...off, name: "old-test" }, "absent", "absent"],
    [{ ...off, name: "Web" }, "uncertain-match", "absent"],
    [{ ...on, guest: guest("db") }, "absent", "uncertain-match"],
    [{ ...on, guest: guest("web.lan") }, "uncertain-match", "uncertain-match"],
    [on, "uncertain-match", "uncertain-match"],
    [{ ...off, config: { uuid: "4213" } }, "malformed-reply", "malformed-reply"],
  ])("%j leaves a Node's VM %s, and one sought by ID alone %s", (vm, withName, without) => {
    const instances = [vsphere(uuid(2)), vm];
    expect(outcome(observeOne("vsphere", node("web", instanceId), instances))).toBe(withName);
    expect(outcome(vsphereInstanceFromList({ instanceId, instances, complete: true }))).toBe(
      without,
    );
  });

  test("proves nothing if no VM has one, and the hint says which field is missing", () => {
    const { cause } = observeOne("vsphere", node("web", instanceId), [off]);
    expect(cause.hint).toMatch(/^The VM instances\[0\] has no UUID: config\.uuid/);
    expect(cause.hint).not.toMatch(/proxy/);
  });
});

describe("the cloud's own record of a deletion", () => {
  const at = (hour) => `2026-03-01T0${hour}:00:00Z`;
  const link = "https://www.googleapis.com/compute/v1/projects/demo/zones/z-1/instances/web";
  const vmId = `${GROUP}/${POOL}/virtualMachines/1`.toUpperCase();
  const act = (verb) => ({
    value: `Microsoft.Compute/virtualMachineScaleSets/virtualMachines/${verb}`,
  });
  const DELETIONS = {
    gce: { operationType: "delete", targetLink: link, status: "DONE", endTime: at(5) },
    azure: {
      operationName: act("delete"),
      resourceId: vmId,
      status: { value: "Succeeded" },
      eventTimestamp: new Date(at(5)),
    },
    hcloud: {
      command: "delete_server",
      status: "success",
      finished: at(5),
      resources: [{ id: 1, type: "server" }],
    },
  };

  function weigh(
    provider,
    history,
    { created = at(1), heartbeat = at(4), instances = [], complete = true } = {},
  ) {
    const own = {
      metadata: { name: "web", creationTimestamp: created },
      spec: { providerID: CLOUDS[provider].id(1, "web") },
      status: {
        conditions: [{ type: "Ready", status: "Unknown", lastHeartbeatTime: new Date(heartbeat) }],
      },
    };
    const { state, final } = observeOne(provider, own, instances, { history, complete });
    return final ? "final" : state;
  }

  test.each(Object.entries(DELETIONS))(
    "on %s makes an absence final, if it is later than the Node's life",
    (provider, record) => {
      expect(weigh(provider, [null, record])).toBe("final");
      expect(weigh(provider, [])).toBe("absent");
      for (const life of [{ created: at(6) }, { heartbeat: at(6) }, { created: null }]) {
        expect(weigh(provider, [record], life)).toBe("absent");
      }
      expect(weigh(provider, [record], { instances: [CLOUDS[provider].make(1, "web")] })).toBe(
        "present",
      );
      expect(weigh(provider, [record], { complete: false })).toBe("unknown");
    },
  );

  test.each([
    ["gce", { status: "RUNNING" }],
    ["gce", { error: { errors: [{ code: "RESOURCE_NOT_READY" }] } }],
    ["gce", { httpErrorStatusCode: 400 }],
    ["gce", { operationType: "stop" }],
    ["gce", { targetLink: link.replace("instances", "disks") }],
    ["gce", { targetLink: link.replace("demo", "other") }],
    ["gce", { endTime: undefined }],
    ["azure", { status: { value: "Accepted" } }],
    ["azure", { status: { value: "Failed" } }],
    ["azure", { subStatus: { value: "NoContent" } }],
    ["azure", { operationName: act("extensions/delete") }],
    ["azure", { resourceId: `${vmId}/extensions/agent` }],
    ["hcloud", { status: "running" }],
    ["hcloud", { status: "error" }],
    ["hcloud", { command: "stop_server" }],
    ["hcloud", { resources: [{ id: 1, type: "volume" }] }],
  ])("on %s proves nothing more with %j", (provider, changes) => {
    expect(weigh(provider, [{ ...DELETIONS[provider], ...changes }])).toBe("absent");
  });

  test.each([
    [
      "gce",
      (insertTime) => ({
        operationType: "insert",
        targetLink: link,
        status: "RUNNING",
        insertTime,
      }),
    ],
    [
      "azure",
      (eventTimestamp) => ({ operationName: act("write"), resourceId: vmId, eventTimestamp }),
    ],
  ])("on %s is outdated by a later creation under the same name", (provider, create) => {
    const verdicts = [at(1), at(6), undefined].map((time) =>
      weigh(provider, [create(time), DELETIONS[provider]]),
    );
    expect(verdicts).toEqual(["final", "absent", "absent"]);
  });
});
