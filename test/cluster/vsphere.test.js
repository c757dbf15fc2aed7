import { expect, test } from "vitest";
import { diagnoseCluster } from "../../src/cluster/index.js";
import { SENTENCES } from "../../src/cluster/providers/vsphere/sentences.js";
import {
  configMap,
  findingsOf,
  node,
  secret,
  service,
  storageClass,
  testRules,
  UNINITIALIZED,
  workload,
} from "./support.js";

const HOST = "vc.example.org";
const UUID = "4201abcd-1122-3344-8899-52c0d1a7f384";
const SWAPPED = "cdab0142-2211-4433-8899-52c0d1a7f384";
const OTHER = "4201ffff-1122-3344-8899-000000000001";
const LOGIN = { [`${HOST}.username`]: "k8s@vsphere.local", [`${HOST}.password`]: "made-up-Zq9" };

const config = ({ global = "", vcenter = "", more = "" } = {}) =>
  secret("conf", {
    "vsphere.conf": `global:\n  secretName: login\n  secretNamespace: kube-system\n  ${global}
vcenter:\n  main:\n    server: ${HOST}\n    datacenters: [north]\n    ${vcenter}\n${more}`,
  });
const controller = ({ tag = "v1.31.0", args = [], ...more } = {}) =>
  workload("cpi", `registry.k8s.io/cloud-pv-vsphere/cloud-provider-vsphere:${tag}`, {
    args: ["--cloud-config=/etc/cloud/vsphere.conf", ...args],
    mounts: { "/etc/cloud": "conf" },
    ...more,
  });
const running = controller({ state: "running" });
const login = (values) => secret("login", values);

const driver = (tag, more) =>
  workload("csi", `gcr.io/cloud-provider-vsphere/csi/release/driver:${tag}`, {
    mounts: { "/etc/cloud": "csi" },
    ...more,
  });
const driverConfig = (more = "") =>
  secret("csi", {
    "csi-vsphere.conf": `[Global]\ncluster-id = blue\n[VirtualCenter "${HOST}"]
user = k8s@vsphere.local\npassword = made-up-Zq9\ndatacenters = north\n${more}`,
  });
const provisioner = (tag, ...args) => ({
  sidecars: [{ image: `registry.k8s.io/sig-storage/csi-provisioner:${tag}`, args }],
});
const vm = (name, uuid, systemUUID = SWAPPED, more = {}) =>
  node(name, `vsphere://${uuid}`, { info: { systemUUID }, ...more });
const waiting = (more) => node("a", "", { taints: [UNINITIALIZED], ...more });
const classWith = (parameters) => storageClass("disk", "csi.vsphere.vmware.com", { parameters });

const TWO_FAMILIES = config({ vcenter: "ipFamily: [ipv4, ipv6]" });
const CATEGORIES = driverConfig("[Labels]\ntopology-categories = zone");
const NUMBERED = login({
  server_0: HOST,
  username_0: "k8s@vsphere.local",
  password_0: "made-up-Zq9",
});
const WITH_BREAK = login({ ...LOGIN, [`${HOST}.password`]: "made-up-Zq9\n" });
const NSX = config({
  more: `nsxt: {host: nsx.example.org, user: u, password: p}
loadBalancer: {size: SMALL, ipPoolName: pool, tier1GatewayPath: /infra/tier-1s/a, tcpAppProfileName: t, udpAppProfileName: u}
loadBalancerClass: {dmz: {ipPoolName: outer}}`,
});
const ofClass = (name) => service("a", { "loadbalancer.vmware.io/class": name });

// prettier-ignore
testRules({
  "vsphere-credentials": [
    ["sound", [running, config(), login(LOGIN)], []],
    ["keys with no server", [running, config(), login({ username: "u", password: "p" })], ["error Secret/login"]],
    ["keys named after the section", [running, config(), login({ "main.username": "u", "main.password": "p" })], ["error Secret/login"]],
    ["an empty password", [running, config(), login({ ...LOGIN, [`${HOST}.password`]: "" })], ["error Secret/login"]],
    ["numbered keys", [running, config(), NUMBERED], []],
    ["numbered keys too early", [controller({ tag: "v1.24.2" }), config(), NUMBERED], ["error Secret/login"]],
    ["a line break that is trimmed", [running, config(), WITH_BREAK], []],
    ["a line break that is not", [controller({ tag: "v1.25.3" }), config(), WITH_BREAK], ["error Secret/login"]],
    ["a session manager", [controller({ tag: "v1.34.0" }), config(), login({ [`${HOST}.vc-session-manager-url`]: "https://s" })], []],
    ["a stray key", [running, config(), login({ ...LOGIN, note: "x" })], ["warning Secret/login"]],
    ["in another namespace", [controller(), config(), secret("login", LOGIN, "default")], ["error Secret/login"]],
    ["not in the input", [running, config()], []],
    ["missing, by the log", [running, config()], ["error Secret/login"], 'W0304 09:14:10.481203 1 a.go:1] secret "login" not found'],
    ["a login in the file too", [running, config({ vcenter: "user: u@d\n    password: p" }), login({})], []],
    ["in a directory", [
      controller({ mounts: { "/etc/cloud": "conf", "/etc/login": "login" } }), login({ username: "u" }),
      secret("conf", { "vsphere.conf": `[Global]\nsecrets-directory = /etc/login\n[VirtualCenter "${HOST}"]\ndatacenters = north` }),
    ], ["error Secret/login"]],
  ],
  "config-content": [
    ["the chart's ca-file", [running, config({ global: "ca-file: /etc/cloud/ca.pem" })], ["error Secret/conf"]],
    ["under the supervisor", [controller({ args: ["--cloud-provider=vsphere-paravirtual"] }), secret("conf", { "vsphere.conf": "{}" })], []],
    ["a file share that is not on vSAN", [
      driver("v2.0.0"), driverConfig("targetvSANFileShareDatastoreURLs = ds:///vmfs/volumes/6/"),
    ], ["error Secret/csi"]],
  ],
  "config-path": [
    ["the driver's default path", [driver("v3.3.1"), secret("csi", { "vsphere.conf": "" })], ["error Secret/csi"]],
    ["a node plugin needs none", [driver("v3.3.1", { mounts: {}, env: { X_CSI_MODE: "node" } })], []],
  ],
  "paths-in-config": [["a CA with no key", [controller(), config({ global: "caFile: /etc/cloud/ca.pem" })], ["error Secret/conf"]]],
  "no-provider-id-and-no-taint": [
    ["for 1.0", [driver("v1.0.2"), node("a")], ["error Node/a"]],
    ["for 2.5", [driver("v2.5.0"), node("a")], []],
    ["for 2.5 with the switch off", [
      driver("v2.5.0"), node("a"), configMap("internal-feature-states.csi.vsphere.vmware.com", { "use-csinode-id": "false" }),
    ], ["error Node/a"]],
  ],
  "load-balancers-off": [
    ["without NSX-T", [running, config(), service("a")], ["error Service/a"]],
    ["with it", [running, NSX, service("a")], []],
  ],
  "class-parameters": [
    ["in any case", [classWith({ StoragePolicyName: "gold", datastoreURL: "ds:///vmfs/volumes/6/" })], []],
    ["the built-in provider's", [classWith({ diskformat: "thin" })], ["warning StorageClass/disk"]],
    ["a name for a URL", [classWith({ datastoreurl: "fast-01" })], ["warning StorageClass/disk"]],
  ],
  "vsphere-provider-id-not-the-vms": [
    ["in vCenter's order", [vm("a", UUID), vm("b", OTHER, OTHER.toUpperCase())], []],
    ["swapped", [vm("a", SWAPPED), driver("v3.3.1")], ["warning Node/a"]],
    ["swapped, for a driver that goes by it", [vm("a", SWAPPED), driver("v2.4.0")], ["error Node/a"]],
    ["another VM's", [vm("a", OTHER)], ["warning Node/a"]],
  ],
  "vsphere-repeated-uuid": [
    ["in two orders", [vm("a", UUID), vm("b", OTHER, UUID)], ["error Node/a"]],
    ["one is left from before", [vm("a", UUID), vm("b", OTHER, UUID, { ready: "Unknown" })], []],
  ],
  "vsphere-dual-stack-off": [
    ["without the variable", [controller(), TWO_FAMILIES], ["error Deployment/cpi"]],
    ["with it, even empty", [controller({ env: { ENABLE_ALPHA_DUAL_STACK: "" } }), TWO_FAMILIES], []],
  ],
  "vsphere-node-address": [
    ["the virtual IP", [
      running, workload("vip", "ghcr.io/kube-vip/kube-vip:v0.8.0", { env: { address: "10.0.0.9" } }),
      vm("a", UUID, UUID, { addresses: ["10.0.0.9"] }),
    ], ["warning Node/a"]],
    ["outside the range", [
      running, config({ more: "nodes: {internalNetworkSubnetCidr: 10.1.0.0/16}" }), waiting({ addresses: ["10.0.0.5"] }),
    ], ["warning Node/a"]],
    ["inside it", [running, config({ more: "nodes: {internalNetworkSubnetCidr: 10.0.0.0/16}" }), waiting({ addresses: ["10.0.0.5"] })], []],
  ],
  "vsphere-zones-not-tagged": [
    ["with labels", [running, config({ more: "labels: {region: r, zone: z}" }), waiting()], ["warning Secret/conf"]],
    ["without", [running, config(), waiting()], []],
  ],
  "vsphere-unknown-class": [
    ["unknown", [running, NSX, ofClass("inner")], ["error Service/a"]],
    ["known", [running, NSX, ofClass("dmz")], []],
  ],
  "vsphere-two-cluster-ids": [
    ["both", [driver("v3.3.1"), driverConfig(), configMap("vsphere-csi-cluster-id", {})], ["error Deployment/csi"]],
    ["one", [driver("v3.3.1"), driverConfig()], []],
  ],
  "vsphere-topology-half-on": [
    ["no gate", [driver("v3.3.1", provisioner("v4.0.1")), CATEGORIES], ["warning Deployment/csi"]],
    ["the gate", [driver("v3.3.1", provisioner("v4.0.1", "--feature-gates=Topology=true")), CATEGORIES], []],
    ["an old node plugin with no config", [
      driver("v2.3.0"), driver("v2.3.0", { kind: "DaemonSet", mounts: {} }), driverConfig("[Labels]\nregion = r\nzone = z"),
    ], ["warning DaemonSet/csi"]],
  ],
});

test.each([
  ["gcr.io/cloud-provider-vsphere/cpi/release/manager", ["cloud-controller"]],
  ["rancher/mirrored-cloud-provider-vsphere-cpi-release-manager", ["cloud-controller"]],
  ["rancher/mirrored-cloud-provider-vsphere", ["cloud-controller"]],
  ["rancher/mirrored-cloud-provider-vsphere-csi-release-driver", ["csi-driver"]],
  ["registry.k8s.io/csi-vsphere/driver", ["csi-driver"]],
  ["registry.k8s.io/csi-vsphere/syncer", []],
  ["quay.io/openshift/origin-vsphere-csi-driver-operator", []],
])("the image %s runs %j", (image, roles) => {
  const { components } = diagnoseCluster({ objects: [workload("a", `${image}:latest`)] });
  expect(components.map(({ role }) => role)).toEqual(roles);
});

test("no finding about the login shows the host or a secret", () => {
  const found = [login({ [`${HOST}.username`]: "u" }), WITH_BREAK].flatMap((each) =>
    findingsOf("vsphere-credentials", [controller({ tag: "v1.22.0" }), config(), each]),
  );
  expect(found.map(({ message }) => /SERVER\.\w+/.exec(message)?.[0])).toEqual([
    "SERVER.password",
    "SERVER.password",
  ]);
  expect(JSON.stringify(found)).not.toMatch(/Zq9|vc\.example/);
});

const printing = (text) => `E0304 09:14:10.481203       1 main.go:12] ${text}`;

// prettier-ignore
const LINES = {
  "old-hardware": "failed to attach disk 7: vmodl.fault.NotSupported",
  "credentials-not-found": `credentials not found for server ${HOST}`,
  "login-refused": "failed to init controller: Cannot complete login due to an incorrect user name or password.",
  "certificate-refused": `Post "https://${HOST}:443/sdk": x509: certificate signed by unknown authority`,
  "datacenter-not-found": "lookup failed: datacenter 'north' not found",
  "no-tags": "vSphere zone category z does not match any tags for mo: host-1",
  "no-guest-info": "error syncing 'a': VM GuestNicInfo is empty",
  "no-suitable-address": "unable to find suitable IP address for node a with IP family ipv6",
  "name-differs": "DiscoverNode succeeded, but CACHE missed for node=a.",
  "no-vm": "error syncing 'a': No VM found, requeuing",
  "driver-no-provider-id": "Empty List of Node VMs returned from nodeManager",
  "driver-no-vm": "attach failed: virtual machine wasn't found",
  "disk-without-uuid": "disk: 6000c29 not attached to node",
  "too-many-disks": "Failed to attach disk because missing SCSI controller",
  "no-storage-policy": 'no pbm profile found with name: "gold"',
  "datastore-not-shared": "Datastore: a specified in the storage class is not accessible to all nodes.",
  "no-file-service": "no datastores found to create file volume",
  "invalid-cluster-id": "VolumeMetadata has invalid cluster Id",
  "session-lost": "create failed: ServerFaultCode: NotAuthenticated",
  "no-topology-objects": 'no matches for kind "CSINodeTopology" in version "v1alpha1"',
  "driver-no-tags": 'failed to retrieve topology information for Node: "a"',
  "no-feature-states": 'configmaps "internal-feature-states.csi.vsphere.vmware.com" not found',
};

test.each(Object.entries(SENTENCES))("the sentence %s", (name, { message }) => {
  const line = printing(LINES[name.replace("vsphere-", "")]);
  expect(findingsOf("known-sentence", [controller(), driver("v3.3.1")], line)).toMatchObject([
    { message },
  ]);
});

test("a healthy cluster with its usual log gets nothing", () => {
  const text = [
    "Failed to create govmomi client. err: ServerFaultCode: Cannot complete login due to an incorrect user name or password.",
    "ReadNsxtConfig failed: user or vmc access token or client cert file must be set",
    `Error while looking for vm=${SWAPPED}(byUUID) in vc=${HOST} and datacenter=north: No VM found`,
  ]
    .map(printing)
    .join("\n");
  const objects = [
    running,
    config(),
    login(LOGIN),
    vm("a", UUID, SWAPPED, { addresses: ["10.0.0.5"] }),
  ];
  expect(diagnoseCluster({ objects, logs: [{ name: "cpi.log", text }] }).diagnostics).toEqual([]);
});
