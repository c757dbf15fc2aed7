import { expect, test } from "vitest";
import { diagnoseCluster } from "../../src/cluster/index.js";
import { SENTENCES } from "../../src/cluster/providers/gce/sentences.js";
import {
  findingsOf,
  live,
  node,
  secret,
  service,
  storageClass,
  testRules,
  UNINITIALIZED,
  workload,
} from "./support.js";

const FILE = "--cloud-config=/etc/gce/gce.conf";
const KEY = { GOOGLE_APPLICATION_CREDENTIALS: "/keys/key.json" };
const config = (...lines) =>
  secret("config", { "gce.conf": ["[global]", "node-tags = demo", ...lines].join("\n") });
const controller = (args = [], more = {}) =>
  workload("ccm", "registry.k8s.io/cloud-provider-gcp/cloud-controller-manager:v32.2.5", {
    args: ["--cloud-provider=gce", "--configure-cloud-routes=false", ...args],
    mounts: { "/etc/gce": "config" },
    ...more,
  });
const driver = (name, more) =>
  workload(name, `registry.k8s.io/cloud-provider-gcp/gcp-${name}-csi-driver:v1.15.0`, more);
const instance = (name, zone = "europe-west4-a", called = name) =>
  node(called, `gce://demo-project/${zone}/${name}`, {
    labels: { "topology.kubernetes.io/zone": zone },
  });
const TWO_ZONES = [instance("a"), instance("b", "europe-west4-b")];
const TYPE = "networking.gke.io/load-balancer-type";
const served = (...args) => [controller(), service("a", ...args)];
const manager = (...args) =>
  workload("kcm", "registry.k8s.io/kube-controller-manager:v1.32.0", {
    args: ["--cidr-allocator-type=CloudAllocator", ...args],
  });
const binding = (name) =>
  live("ClusterRoleBinding", "b", {
    roleRef: { kind: "ClusterRole", name: "cluster-admin" },
    subjects: [{ kind: "ServiceAccount", namespace: "kube-system", name }],
  });
const disks = (parameters) => [storageClass("a", "pd.csi.storage.gke.io", { parameters })];

test("a sound cluster is recognised, and gets nothing", () => {
  const state = "running";
  const objects = [
    controller([FILE, "--controllers=*,-nodeipam"], { state }),
    config("multizone = true"),
    driver("compute-persistent-disk", { state }),
    driver("filestore", { state }),
  ];
  const { components, diagnostics } = diagnoseCluster({ objects });
  expect(diagnostics).toEqual([]);
  expect(components.map(({ name, release }) => `${name} ${release}`)).toEqual([
    "gce-cloud-controller-manager 1.32.2",
    "gce-pd-csi-driver 1.15.0",
    "gcp-filestore-csi-driver 1.15.0",
  ]);
});

testRules({
  "component-flags": [
    ["external", [controller(["--cloud-provider=external"])], ["error Deployment/ccm"]],
  ],
  "paths-in-config": [
    [
      "a driver's key",
      [
        driver("filestore", { env: KEY, mounts: { "/keys": "key" } }),
        secret("key", { "cloud-sa.json": "{}" }),
      ],
      ["error Secret/key"],
    ],
    [
      "the controller's key",
      [controller([FILE], { env: KEY }), config("token-url = nil")],
      ["error Deployment/ccm"],
    ],
    ["a key that is never opened", [controller([FILE], { env: KEY }), config()], []],
  ],
  "gce-allocator-off": [
    ["by default", [controller()], ["error Deployment/ccm"]],
    ["the loop is off", [controller(["--controllers=*,-node-ipam-controller"])], []],
    ["allowed", [controller(["--allocate-node-cidrs=true"])], []],
  ],
  "gce-cloud-allocator-misplaced": [
    ["allocating", [controller(), manager("--allocate-node-cidrs=true")], ["error Deployment/kcm"]],
    ["not allocating", [controller(), manager()], []],
  ],
  "gce-no-command": [
    ["down", [controller()], ["warning Deployment/ccm"]],
    [
      "the wrapper speaks",
      [controller()],
      ["error Deployment/ccm"],
      "flag provided but not defined: -cloud-provider",
    ],
    ["a command", [controller([], { command: ["/cloud-controller-manager"] })], []],
  ],
  "gce-api-server-on-loopback": [
    [
      "port 443",
      [controller([], { env: { KUBERNETES_SERVICE_HOST: "127.0.0.1" } })],
      ["warning Deployment/ccm"],
    ],
    [
      "it works",
      [controller([], { env: { KUBERNETES_SERVICE_HOST: "127.0.0.1" }, state: "running" })],
      [],
    ],
  ],
  "gce-key-ignored": [
    ["no config", [controller([], { env: KEY })], ["warning Deployment/ccm"]],
    ["nil", [controller([FILE], { env: KEY }), config("token-url = nil")], []],
  ],
  "gce-one-zone": [
    ["two zones", [controller(), ...TWO_ZONES], ["warning Deployment/ccm"]],
    ["and a Service waits", [...served(), ...TWO_ZONES], ["error Deployment/ccm"]],
    [
      "a Node waits",
      [controller(), instance("a"), node("b", undefined, { taints: [UNINITIALIZED] })],
      ["warning Deployment/ccm"],
    ],
    [
      "another local-zone",
      [controller([FILE]), config("local-zone = europe-west4-c"), instance("a")],
      ["warning Deployment/ccm"],
    ],
    ["one zone", [controller(), instance("a")], []],
    ["regional", [controller([FILE]), config("regional = true"), ...TWO_ZONES], []],
    ["a config that is not in the input", [controller([FILE]), ...TWO_ZONES], []],
  ],
  "gce-instance-not-where-config-says": [
    [
      "another project",
      [controller([FILE]), config("project-id = other-project"), instance("a")],
      ["error Node/a"],
    ],
    [
      "a project's number",
      [controller([FILE]), config("project-id = 123456789012"), instance("a")],
      [],
    ],
    [
      "several projects",
      [
        controller([FILE, "--enable-multi-project"]),
        config("project-id = other-project"),
        instance("a"),
      ],
      [],
    ],
    ["another name", [controller(), instance("a", undefined, "b")], ["warning Node/b"]],
    ["a domain", [controller(), instance("a", undefined, "a.c.demo.internal")], []],
  ],
  "service-annotations": [
    ["capitals", served({ [TYPE]: "INTERNAL" }), ["warning Service/a"]],
    [
      "a tier in lower case",
      served({ "cloud.google.com/network-tier": "standard" }),
      ["error Service/a"],
    ],
    [
      "GKE's own",
      served({
        "cloud.google.com/neg": "{}",
        "networking.gke.io/weighted-load-balancing": "pods-per-node",
      }),
      [],
    ],
  ],
  "class-parameters": [
    [
      "sound",
      disks({
        Type: "pd-ssd",
        "replication-type": "regional-pd",
        "csi.storage.k8s.io/fstype": "xfs",
      }),
      [],
    ],
    [
      "the built-in provisioner's zone",
      disks({ zone: "europe-west4-a" }),
      ["warning StorageClass/a"],
    ],
    ["no such replication", disks({ "replication-type": "regional" }), ["error StorageClass/a"]],
  ],
  "gce-protocols": [
    [
      "mixed",
      served({}, { ports: [{ port: 53 }, { port: 53, protocol: "UDP" }] }),
      ["error Service/a"],
    ],
    ["UDP", served({}, { ports: [{ port: 53, protocol: "UDP" }] }), []],
  ],
  "gce-needs-internal": [
    ["a private address", served({}, { loadBalancerIP: "10.0.0.9" }), ["error Service/a"]],
    [
      "a subnet",
      served({ "networking.gke.io/internal-load-balancer-subnet": "s" }),
      ["warning Service/a"],
    ],
    [
      "the older annotation",
      served({ "cloud.google.com/load-balancer-type": "internal" }, { loadBalancerIP: "10.0.0.9" }),
      [],
    ],
  ],
  "gce-pending-for-config": [
    ["no config", served(), ["warning Deployment/ccm"]],
    [
      "no subnetwork",
      [controller([FILE]), config(), service("a", { [TYPE]: "Internal" })],
      ["warning Deployment/ccm"],
    ],
    [
      "a subnetwork",
      [controller([FILE]), config("subnetwork-name = s"), service("a", { [TYPE]: "Internal" })],
      [],
    ],
  ],
  "gce-pending-for-cluster-id": [
    [
      "unbound",
      [controller(["--use-service-account-credentials"]), service("a"), binding("ccm")],
      ["warning Deployment/ccm"],
    ],
    [
      "bound",
      [controller(["--use-service-account-credentials"]), service("a"), binding("cloud-provider")],
      [],
    ],
  ],
  "load-balancer-class": [
    ["pending", served({ "cloud.google.com/l4-rbs": "enabled" }), ["warning Service/a"]],
  ],
});

const LINES = {
  "gce-instance-not-found": "Could not create route r 10.244.2.0/24 for node b: instance not found",
  "gce-allocator-not-enabled": "error starting controllers: the AllocateNodeCIDRs is not enabled",
  "gce-no-alias-range": "Node b has no ranges from which CIDRs can be allocated",
  "gce-network-loop-outside-gke": "Failed to watch *v1alpha1.GKENetworkParamSet: no such resource",
  "gce-no-node-tags": "web/a: no node tags supplied",
  "gce-no-cluster-id": "web/a: could not retrieve cluster id",
  "gce-no-subnetwork":
    "Error 400: must specify a subnet if the network resource is in custom subnet mode",
  "gce-instance-group-refused": "Error 400: INSTANCE_IN_MULTIPLE_LOAD_BALANCED_IGS",
  "gce-address-not-reserved": 'requested ip "203.0.113.9" is neither static nor assigned to the LB',
  "gce-address-of-other-tier":
    'requested IP "203.0.113.9" belongs to the Standard network tier; expected Premium',
  "gce-firewall-left-to-admin": "Firewall change required by security admin: `gcloud`",
  "gce-network-not-found": "Error 400: network 'shared' does not exist.",
  "gce-no-service-account": 'GCE metadata "instance/service-accounts/default/token" not defined',
  "gce-account-user-missing": "attach failed (SERVICE_ACCOUNT_ACCESS_DENIED)",
  "gce-disk-type-refused": "pd-standard disk type cannot be used by n4-standard-2 machine type",
};

test.each(Object.entries(SENTENCES))("the sentence %s is recognised", (name, { message }) => {
  const found = findingsOf(
    "known-sentence",
    [instance("a")],
    `E0304 09:14:11.552122 1 x.go:1] ${LINES[name]}`,
  );
  expect(found.map((each) => each.message)).toEqual([message]);
});
