import { describe, expect, test } from "vitest";
import { azureAddresses } from "../../src/addresses/index.js";
import { GLOBAL } from "../../src/config/providers/gce/keys.js";
import { azureInstance, observeResponse, ociInstance } from "../../src/observe/index.js";
import { brief } from "../addresses/support.js";
import { recorded } from "../support/cases.js";
import { codesOf } from "../support/values.js";
import {
  azure,
  cloudCalled,
  CLOUDS,
  ec2,
  gce,
  hetzner,
  nova,
  outcome,
  UUID,
  vsphere,
} from "./machines.js";

const observe = (name, record, options) => cloudCalled(name).observe(record, options);
const POOL = "virtualMachineScaleSets/pool/virtualMachines/3";

describe.each(CLOUDS)("the options on $name", ({ machine, observe }) => {
  test("warn of a misspelt or unknown name", () => {
    const { diagnostics } = observe(machine, { adressPolicy: {}, onePerFamily: true });
    expect(diagnostics.filter(({ code }) => code === "unknown-option")).toMatchObject([
      { path: "adressPolicy", hint: "Did you mean addressPolicy?" },
      { path: "onePerFamily" },
    ]);
  });

  test("take an address policy", () => {
    const addressPolicy = { internalIp: { excludeCidrs: ["10.0.0.0/8"] } };
    expect(brief(observe(machine, { addressPolicy }).value)).not.toContain("I 10.0.0.5");
    const seen = observe(machine, { addressPolicy: { order: "nic" } });
    expect([seen.value.addresses, codesOf(seen)]).toEqual([[], ["invalid-policy"]]);
  });
});

test.each(CLOUDS.filter(({ name }) => name !== "openStack"))(
  "the options on $name must be an object",
  ({ machine, observe }) => {
    expect(observe(machine, "ipv4").cause).toMatchObject({
      kind: "permanent",
      reason: "invalid-option",
    });
  },
);

describe("OpenStack's options, as JavaScript programs pass them", () => {
  test.each([
    ["true", `openstack://north/${UUID}`],
    ["", `openstack:///${UUID}`],
  ])("take %j for regionalProviderId", (regionalProviderId, providerId) => {
    const seen = observe("openStack", nova(), { region: "north", regionalProviderId });
    expect(seen.value.providerId).toBe(providerId);
  });

  test("refuse a region that is no text", () => {
    expect(outcome(observe("openStack", nova(), { region: 1 }))).toBe("invalid-option");
  });
});

describe("OCI", () => {
  test("leaves out a label that is no text", () => {
    const instance = { id: "ocid1.instance.oc1.iad.a", lifecycleState: "RUNNING" };
    const odd = { ...instance, shape: {}, availabilityDomain: 1, region: { regionId: "iad" } };
    expect(ociInstance({ instance: odd })).toEqual(ociInstance({ instance }));
  });
});

test.each([
  [
    "aws",
    ec2("i-0a", { InstanceId: "vol-i-0a", State: { Name: "terminated" } }),
    "instance.InstanceId",
  ],
  ["aws", ec2("i-0a/b"), "instance.InstanceId"],
  ["aws", ec2("i-0a", { InstanceId: null }), "instance.InstanceId"],
  ["aws", ec2("i-0a", { State: { Code: 48 } }), "instance.State.Name"],
  [
    "aws",
    ec2("i-0a", { Placement: { AvailabilityZone: "eu-west-1a/b" } }),
    "instance.Placement.AvailabilityZone",
  ],
  [
    "aws",
    ec2("i-0a", { Placement: { AvailabilityZone: "1-eu-west-1a" } }),
    "instance.Placement.AvailabilityZone",
  ],
  [
    "aws",
    ec2("i-0a", { NetworkInterfaces: [{ Attachment: { DeviceIndex: "0" } }] }),
    "instance.NetworkInterfaces[0].Attachment.DeviceIndex",
  ],
  ["aws", ec2("i-0a", { PublicIpAddress: "pending" }), "instance.PublicIpAddress"],
  ["aws", { Reservations: [{ Instances: [ec2(), ec2("i-0b")] }] }, "instance.Reservations"],
  ["aws", { Reservations: [] }, "instance.Reservations"],
  ["aws", [ec2()], "instance"],
  ["gce", gce("a/b"), "instance.name"],
  ["gce", gce("a", { zone: null }), "instance.zone"],
  ["azure", azure(POOL, { id: null, provisioningState: "Deleting" }), "vm.id"],
  ["gce", gce(null), "instance.name"],
  ["gce", gce("a", { kind: "compute#disk" }), "instance.kind"],
  ["gce", gce("a", { zone: "europe-west4-a" }), "instance.zone"],
  ["gce", gce("a", { zone: "projects/demo/zones/europe" }), "instance.zone"],
  [
    "gce",
    gce("a", { networkInterfaces: [{ accessConfigs: {} }] }),
    "instance.networkInterfaces[0].accessConfigs",
  ],
  ["gce", { error: { code: 404 } }, "instance"],
  ["azure", azure("disks/node-1", { provisioningState: "Deleting" }), "vm.id"],
  [
    "azure",
    azure("virtualMachines/node-1/extensions/x", { provisioningState: "Deleting" }),
    "vm.id",
  ],
  ["azure", azure(POOL, { id: `x${azure().id}` }), "vm.id"],
  ["azure", azure(POOL, { location: null }), "vm.location"],
  ["azure", azure(POOL, { zones: ["1a"] }), "vm.zones[0]"],
  ["azure", azure(POOL, { zones: ["a1"] }), "vm.zones[0]"],
  ["azure", azure(POOL, { zones: [] }), "vm.instanceView.platformFaultDomain"],
  ["azure", azure(undefined, { hardwareProfile: {} }), "vm.hardwareProfile.vmSize"],
  [
    "azure",
    azure(undefined, { properties: { instanceView: { statuses: 1 } } }),
    "vm.properties.instanceView.statuses",
  ],
  ["vsphere", vsphere(UUID, { config: null, summary: {} }), "vm.config.uuid"],
  ["vsphere", vsphere(UUID, { runtime: null, summary: {} }), "vm.runtime.powerState"],
  ["vsphere", vsphere("vm-42"), "vm.config.uuid"],
  ["vsphere", vsphere(UUID, { config: null }), "vm.config.uuid"],
  ["vsphere", vsphere(UUID, { runtime: null }), "vm.runtime.powerState"],
  [
    "vsphere",
    vsphere(UUID, { guest: { net: [{ ipAddress: "10.0.0.5" }] } }),
    "vm.guest.net[0].ipAddress",
  ],
  ["hetzner", hetzner("42"), "server.id"],
  ["hetzner", hetzner(0), "server.id"],
  [
    "hetzner",
    { server: hetzner(42, { public_net: { ipv4: "10.0.0.5" } }) },
    "server.server.public_net.ipv4",
  ],
  ["hetzner", { error: { code: "not_found" } }, "server"],
])("a malformed reply on %s names its field (%#)", (name, record, path) => {
  const { cause } = observe(name, record);
  expect(cause.hint).toMatch(/ must be \w/);
  expect([cause.kind, cause.reason, cause.hint.split(" must be ")[0]]).toEqual([
    "unknown",
    "malformed-reply",
    path,
  ]);
});

describe("AWS", () => {
  test.each([
    [{ region: "eu-central-1" }, "eu-central-1"],
    [{ region: "eu-central-1", zone: "ap-south-12b" }, "ap-south-12"],
    [{ region: "", zone: "" }, "eu-west-1"],
  ])("with %j the region is %s", (options, region) => {
    expect(observe("aws", ec2(), options).value.region).toBe(region);
  });

  test("an empty ipFamilies gives way to the config's", () => {
    const { value } = observe("aws", ec2(), { ipFamilies: [], nodeIpFamilies: ["ipv6"] });
    expect(value.addresses).toEqual([]);
  });

  test("a terminated instance needs nothing but its ID and its state", () => {
    const seen = observe("aws", { InstanceId: "i-0a", State: { Name: "terminated" } });
    expect(seen).toStrictEqual({ state: "absent", final: true, about: "i-0a" });
  });

  test("a configured zone must hold a region", () => {
    expect(outcome(observe("aws", ec2(), { zone: "zone-a", region: "eu-west-1" }))).toBe(
      "invalid-option",
    );
  });

  test("labels the zone's ID, where the reply has it", () => {
    const Placement = { AvailabilityZone: "eu-west-1a", AvailabilityZoneId: "euw1-az1" };
    expect(observe("aws", ec2("i-0a", { Placement })).value.additionalLabels).toEqual({
      "topology.k8s.aws/zone-id": "euw1-az1",
    });
    expect(observe("aws", ec2()).value).not.toHaveProperty("additionalLabels");
  });
});

describe("GCE", () => {
  test.each(GLOBAL.keys.map(({ field }) => field))("takes a config that has only %s", (field) => {
    expect(observe("gce", gce(), { [field]: "x" }).diagnostics).toEqual([]);
  });

  test("falls back on selfLink for the project and the zone", () => {
    const record = gce("a", {
      zone: "zones/us-east1-b",
      selfLink: "https://g.example/projects/p/zones/us-east1-b/instances/a",
    });
    expect(observe("gce", record).value.providerId).toBe("gce://p/us-east1-b/a");
  });

  test("says that the addresses are unknown when there is no NIC", () => {
    const { cause } = observe("gce", gce("a", { networkInterfaces: [] }));
    expect(cause).toMatchObject({
      reason: "addresses-unknown",
      hint: expect.stringMatching(/^instance.networkInterfaces/),
    });
  });
});

describe("Azure", () => {
  const deleting = { provisioningState: "Deleting" };
  test.each([
    [azure(undefined, deleting), "absent"],
    [azure(POOL, { ...deleting, instanceId: "3" }), "absent"],
    [azure(undefined, { ...deleting, virtualMachineScaleSet: { id: "set" } }), "present"],
    [azure(undefined, { ...deleting, instanceId: "node-1" }), "present"],
    [azure(undefined, { provisioningState: "Failed" }), "present"],
    [azure(undefined, { provisioningState: null }), "present"],
  ])("Deleting is absent, but not in a flexible set, and never final (%#)", (vm, state) => {
    const { state: seen, final } = observe("azure", vm);
    expect([seen, final]).toEqual([state, undefined]);
  });

  test.each([
    [{ powerState: "VM deallocated" }, true],
    [{ powerState: "VM running" }, false],
    [{ instanceView: { statuses: [{}, { code: "PowerState/stopped" }] } }, true],
    [
      { instanceView: { statuses: [{ code: "PowerState/stopped" }] }, provisioningState: null },
      false,
    ],
    [{ instanceView: {} }, false],
  ])("with %j, shut down is %s", (more, shutdown) => {
    expect(observe("azure", azure(undefined, more)).value.shutdown).toBe(shutdown);
  });

  test("keeps the spelling of an ID, but for its resource group", () => {
    const id =
      "/subscriptions/s/resourcegroups/NODES/providers/microsoft.compute/virtualMachines/A";
    expect(observe("azure", azure(undefined, { id })).value.providerId).toBe(
      `azure://${id.replace("NODES", "nodes")}`,
    );
  });

  test("a NIC that is named twice gives its addresses once", () => {
    const networkProfile = { networkInterfaces: [{ id: "nic", primary: true }, { id: "NIC" }] };
    const ipConfigurations = [
      { privateIPAddress: "10.0.0.5", primary: true },
      { privateIPAddress: "10.0.0.6" },
    ];
    const { value } = azureAddresses({
      vm: azure(undefined, { networkProfile }),
      networkInterfaces: [{ id: "nic", ipConfigurations }],
    });
    expect(value.map(({ address }) => address)).toEqual(["10.0.0.5", "10.0.0.6"]);
  });

  test("without the NICs a VM is present with a warning, and without its primary one unknown", () => {
    const seen = azureInstance({ vm: azure() });
    expect([seen.value.addresses, codesOf(seen)]).toEqual([[], ["addresses-unknown"]]);
    expect(outcome(azureInstance({ vm: azure(), networkInterfaces: [] }))).toBe(
      "addresses-unknown",
    );
    expect(outcome(azureInstance({ vm: azure(undefined, { networkProfile: null }) }))).toBe(
      "addresses-unknown",
    );
  });
});

describe("vSphere", () => {
  test.each([
    ["poweredOff", {}, "no-host-name"],
    ["suspended", { hostName: "node-1", net: [{ ipAddress: [] }] }, "family-not-found"],
  ])("a VM that is %s is shut down, even with no guest data", (powerState, guest, code) => {
    const { value, diagnostics } = observe(
      "vsphere",
      vsphere(UUID, { guest, runtime: { powerState } }),
    );
    expect(value).toMatchObject({ providerId: `vsphere://${UUID}`, shutdown: true, addresses: [] });
    expect(diagnostics[0]).toMatchObject({ code, severity: "warning" });
    expect(outcome(observe("vsphere", vsphere(UUID, { guest })))).toBe("addresses-unknown");
  });

  test("the summary can stand in for the config and the runtime", () => {
    const config = {
      uuid: ` ${UUID.toUpperCase()}`,
      numCpu: 4,
      memorySizeMB: 8191,
      guestId: "ubuntu64Guest",
    };
    const summary = { config, runtime: { powerState: "poweredOn" } };
    expect(observe("vsphere", { guest: vsphere().guest, summary }).value).toMatchObject({
      providerId: `vsphere://${UUID}`,
      shutdown: false,
      instanceType: "vsphere-vm.cpu-4.mem-7gb.os-ubuntu",
    });
  });

  test.each(
    Object.entries({
      rhel7_64Guest: "rhel7",
      rhel8_64Guest: "rhel8",
      rhel9_64Guest: "rhel9",
      coreos64Guest: "coreos",
      debian10_64Guest: "debian10",
      otherLinux64Guest: "linux",
      sles64Guest: "sles64",
      windows2019srv_64Guest: "unknown",
      rhel10_64Guest: "rhel10",
      centos7_64Guest: "centos7",
      centos64Guest: "centos64",
      vmwarePhoton64Guest: "photon",
      other3xLinux64Guest: "linux",
      otherGuest64: "other",
      windows9Server64Guest: "win10server",
      other5xLinux64Guest: "unknown",
      sles15_64Guest: "unknown",
      debian12_64Guest: "unknown",
      constructor: "unknown",
    }),
  )("%s is %s", (guestId, name) => {
    const config = { uuid: UUID, guestId, hardware: { numCPU: 2, memoryMB: 2048 } };
    expect(observe("vsphere", vsphere(UUID, { config })).value.instanceType).toBe(
      `vsphere-vm.cpu-2.mem-2gb.os-${name}`,
    );
  });

  test.each([
    [{ numCPU: 2, memoryMB: 2048 }, "vsphere-vm.cpu-2.mem-2gb.os-unknown"],
    [{ numCPU: 2 }, undefined],
    [{ memoryMB: 2048 }, undefined],
  ])("with the hardware %j the type is %s", (hardware, instanceType) => {
    const vm = vsphere(UUID, { config: { uuid: UUID, hardware }, summary: {} });
    expect(observe("vsphere", vm).value.instanceType).toBe(instanceType);
  });

  test("a policy replaces only the keys that it sets", () => {
    const guest = { hostName: "n", net: [{ ipAddress: ["169.254.0.1", "10.0.0.5", "10.0.0.6"] }] };
    const chosen = (addressPolicy) =>
      brief(observe("vsphere", vsphere(UUID, { guest }), { addressPolicy }).value);
    expect(chosen({ excludeCidrs: ["10.0.0.5/32"], onePerFamily: undefined })).toEqual([
      "H n",
      "I 10.0.0.6",
      "E 10.0.0.6",
    ]);
    expect(chosen({ onePerFamily: false })).toHaveLength(5);
  });

  test("takes the families from the vCenters, unless they differ", () => {
    const vcenters = [{ ipFamilies: ["ipv4"] }, { ipFamilies: ["ipv6"] }];
    const seen = (options) => outcome(observe("vsphere", vsphere(), options));
    expect(seen({ vcenters: [vcenters[0], {}] })).toBe("present");
    expect(seen({ vcenters: [vcenters[1]] })).toBe("addresses-unknown");
    expect(seen({ vcenters: [vcenters[1]], ipFamilies: [] })).toBe("addresses-unknown");
    expect(seen({ vcenters })).toBe("invalid-option");
    expect(seen({ vcenters, ipFamilies: ["ipv4"] })).toBe("present");
  });

  test("warns of a misspelt key of nodes", () => {
    expect(
      codesOf(observe("vsphere", vsphere(), { nodes: { internalVMNetworkName: "lan" } })),
    ).toEqual(["unknown-option"]);
  });
});

test.each([
  ["nbg1", "nbg1-dc3"],
  ["hel1", "hel1-dc2"],
  ["sin", "sin-dc1"],
])("a Hetzner server that is off in %s is shut down in the zone %s", (name, zone) => {
  expect(
    observe("hetzner", hetzner(42, { status: "off", location: { name } })).value,
  ).toMatchObject({
    shutdown: true,
    zone,
    additionalLabels: { "instance.hetzner.cloud/provided-by": "cloud" },
  });
});

test.each(["public_net", "server_type"])("a Hetzner server is known by its %s alone", (key) => {
  expect(outcome(observe("hetzner", { id: 42, [key]: {} }))).toBe("present");
});

test("an empty networkId names no Hetzner network", () => {
  expect(observe("hetzner", hetzner(), { networkId: "" })).toEqual(observe("hetzner", hetzner()));
});

test("an OpenStack option beats the config's value", () => {
  const config = { global: { region: "north" }, networking: { internalNetworkName: ["wan"] } };
  expect(observe("openStack", nova(), config).value).toMatchObject({
    region: "north",
    addresses: [],
  });
  const { value } = observe("openStack", nova(), { ...config, region: "south", addressPolicy: {} });
  expect([value.region, brief(value)]).toEqual(["south", ["I 10.0.0.5"]]);
});

test.each([
  { instance: { id: "ocid1.instance.oc1.iad.a", lifecycleState: "STOPPED" } },
  { data: { id: "ocid1.instance.oc1.iad.a", "lifecycle-state": "STOPPED" } },
])("OCI's instance may be in the SDK's or the command's envelope (%#)", (instance) => {
  expect(ociInstance({ instance }).value.shutdown).toBe(true);
});

test("a response is absent only in the service's own words about the resource", () => {
  const { status, headers, body, request } = recorded("nova.deleted");
  const resource = request.path.split("/").at(-1);
  expect(observeResponse({ status, headers, body }, { resource })).toStrictEqual({
    state: "absent",
    about: resource,
  });
  expect(outcome(observeResponse({ status, headers, body }, {}))).toBe("resource-not-named");
  for (const response of [
    { status: 404 },
    { status: 200, body: {} },
    { status: 503, body },
    undefined,
  ]) {
    expect(observeResponse(response, { resource }).state).toBe("unknown");
  }
  expect(observeResponse({ status, body }, { resource: UUID }).state).toBe("unknown");
});
