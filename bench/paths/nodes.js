// observeNodes for 5,000 Nodes, beside JSON.parse of their listing. One Node in 100 is new, and one
// in 100 has lost its machine, so the machines' names are read too.
import { deepStrictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { observeNodes } from "../../dist/observe/index.js";
import { readCases, recorded } from "../../test/support/cases.js";

const COUNT = 5000;
const numbers = Array.from({ length: COUNT }, (_, index) => index + 1);

const input = (name) =>
  JSON.parse(readFileSync(new URL(`../inputs/${name}.json`, import.meta.url), "utf8"));
const findCase = (file, number) => readCases(file).find(({ id }) => id.endsWith(number)).input;

const name = (n) => `node-${n}`;
const hex = (n, length) => n.toString(16).padStart(length, "0");
const uuid = (n) => `${hex(n, 8)}-2c3d-4e5f-8a9b-0c1d2e3f4a5b`;
const ocid = (type, n) => `ocid1.${type}.oc1.iad.anuwcljt${hex(n, 52)}`;

/** `list(n)` gives the replies about machine n, each under the key of the listing's list for it. */
function comparison(provider, list, options) {
  const build = (some) => {
    const all = some.map(list);
    const lists = Object.keys(all[0]).map((key) => [key, all.flatMap((each) => each[key])]);
    return JSON.stringify({ provider, complete: true, ...Object.fromEntries(lists) });
  };
  const newNodes = numbers.map((n) => ({ metadata: { name: name(n) } }));
  const entries = observeNodes(newNodes, JSON.parse(build(numbers)), options);
  const initialised = entries.map(({ node, observation }, index) =>
    index % 100 === 0 ? node : { ...node, spec: { providerID: observation.value.providerId } },
  );
  const nodes = JSON.parse(JSON.stringify(initialised));
  const text = build(numbers.filter((n) => n % 100 !== 50));
  const listing = JSON.parse(text);
  const run = () => observeNodes(nodes, listing, options);

  const count = (test) => run().filter(({ observation }) => test(observation)).length;
  const counts = [({ value }) => value?.addresses.length > 0, ({ state }) => state === "absent"];
  deepStrictEqual(counts.map(count), [COUNT * 0.99, COUNT * 0.01], provider);
  return {
    name: `observeNodes, ${provider}, 5,000 Nodes, ${(text.length / 1e6).toFixed(1)} MB`,
    run,
    peerName: "JSON.parse",
    peer: () => JSON.parse(text),
    atMost: 3,
  };
}

const aws = findCase("instances-aws", "002").instance;
const bareGce = findCase("instances-gce", "003").instance;
const gce = input("gce-machine");
const azure = findCase("instances-azure", "002");
const hetzner = input("hetzner-machine");
const vm = input("vsphere-machine");
const { server } = recorded("nova.server-floating").body;
const [port] = recorded("neutron.ports-floating").body.ports;
const ociSettings = input("oci-instance-settings");
const camelCase = (key) => key.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
const printed = Object.entries(input("oci-vnics").data[0]);
const vnic = Object.fromEntries(printed.map(([key, value]) => [camelCase(key), value]));

export const comparisons = [
  comparison("aws", (n) => ({
    instances: { ...aws, InstanceId: `i-${hex(n, 17)}`, PrivateDnsName: name(n) },
  })),
  comparison("gce", (n) => ({ instances: { ...gce, name: name(n) } })),
  // This one has no target. The records hold little but what is read, as when a call asks for a few fields.
  {
    ...comparison("gce", (n) => ({ instances: { ...bareGce, name: name(n) } })),
    atMost: undefined,
  },
  comparison("azure", (n) => {
    const own = JSON.parse(JSON.stringify(azure).replace(/worker-1|nic-0|pip-0-0/g, name(n)));
    const { vm: instances, networkInterfaces, publicIpAddresses = [] } = own;
    return { instances, networkInterfaces, publicIpAddresses };
  }),
  comparison("hcloud", (n) => ({ instances: { ...hetzner, id: n, name: name(n) } }), {
    networkId: 4711,
  }),
  comparison("oci", (n) => ({
    instances: {
      id: ocid("instance", n),
      compartmentId: ocid("compartment", 1),
      imageId: ocid("image", 1),
      displayName: name(n),
      lifecycleState: "RUNNING",
      availabilityDomain: "Uocm:US-ASHBURN-AD-1",
      faultDomain: "FAULT-DOMAIN-2",
      region: "iad",
      shape: "VM.Standard.E4.Flex",
      shapeConfig: { ocpus: 2, memoryInGBs: 16 },
      timeCreated: "2026-01-05T09:00:00.000Z",
      ...ociSettings,
    },
    vnics: { ...vnic, id: ocid("vnic", n), hostnameLabel: name(n) },
    vnicAttachments: {
      id: ocid("vnicattachment", n),
      instanceId: ocid("instance", n),
      vnicId: ocid("vnic", n),
      subnetId: ocid("subnet", 1),
      compartmentId: ocid("compartment", 1),
      availabilityDomain: "Uocm:US-ASHBURN-AD-1",
      nicIndex: 0,
      vlanTag: 1200,
      timeCreated: "2026-01-05T09:00:00.000Z",
      lifecycleState: "ATTACHED",
    },
  })),
  comparison("openstack", (n) => ({
    instances: { ...server, id: uuid(n), name: name(n) },
    ports: { ...port, device_id: uuid(n) },
  })),
  comparison("vsphere", (n) => ({
    instances: {
      ...vm,
      config: { ...vm.config, uuid: uuid(n) },
      guest: { ...vm.guest, hostName: name(n) },
    },
  })),
];
