// The rules about what stands around a component: other programs, its host, its volumes, and Kubernetes' own messages.
import { expect, test } from "vitest";
import { diagnoseCluster } from "../../src/cluster/index.js";
import { bind, controller, credentials, fromSecret, server } from "./hetzner-cluster.js";
import {
  findingsOf,
  live,
  node,
  secret,
  service,
  testRules,
  UNINITIALIZED,
  verdictsOf,
  workload,
} from "./support.js";

const WARNED = ["warning Deployment/hcloud"];
const RUNNING = controller({ state: "running" });
const WAITING = node("a", undefined, { taints: [UNINITIALIZED], ready: "False" });
const LOCATION = { "load-balancer.hetzner.cloud/location": "fsn1" };

const aws = workload("aws", "registry.k8s.io/provider-aws/cloud-controller-manager:v1.24.1");
const manager = (...args) =>
  workload("kcm", "registry.k8s.io/kube-controller-manager:v1.24.3", { args });
const withReplicas = (replicas, each) => ({ ...each, spec: { ...each.spec, replicas } });
const metalLb = (...args) => workload("metallb", "quay.io/metallb/controller:v0.14.8", { args });
const flannel = (pod) => workload("flannel", "flannel/flannel:v0.26.1", { kind: "DaemonSet", pod });
const shop = live("Deployment", "shop", { metadata: { annotations: LOCATION } }, "web");
const flatcar = server(1, { info: { osImage: "Flatcar Container Linux by Kinvolk 3139.2.2" } });
const fromHost = (...paths) =>
  controller({
    mounts: Object.fromEntries(paths.map((path) => [path, path])),
    pod: { volumes: paths.map((path) => ({ name: path, hostPath: { path } })) },
  });

const inZone = (zone) => ({
  required: {
    nodeSelectorTerms: [{ matchExpressions: [{ key: "zone", operator: "In", values: [zone] }] }],
  },
});
const disk = (spec, fsType) =>
  live("PersistentVolume", "v", {
    spec: { csi: { driver: "ebs.csi.aws.com", fsType }, ...spec },
    status: { phase: "Bound" },
  });
const driver = (fsGroupPolicy) => live("CSIDriver", "ebs.csi.aws.com", { spec: { fsGroupPolicy } });
const ZONED = ["a", "b"].map((zone, index) => server(index + 1, { labels: { zone } }));

const cinder = (release) =>
  ["Deployment", "DaemonSet"].map((kind) =>
    workload("cinder", `registry.k8s.io/provider-os/cinder-csi-plugin:${release}`, {
      kind,
      args: ["--with-topology=false"],
    }),
  );
const occm = (...args) => [
  workload("occm", "registry.k8s.io/provider-os/openstack-cloud-controller-manager:v1.27.1", {
    args: ["--use-service-account-credentials=true", ...args],
  }),
  ...bind("occm", []),
];
const NO_LEASES = bind("hcloud", [{ apiGroups: [""], resources: ["*"], verbs: ["*"] }]);
const failedSync = live(
  "Event",
  "e",
  {
    type: "Warning",
    reason: "SyncLoadBalancerFailed",
    message: "There are no available nodes for LoadBalancer",
    involvedObject: { kind: "Service", namespace: "web", name: "gone" },
  },
  "web",
);

testRules({
  "built-in-provider-too": [
    ["beside the controller", [aws, manager("--cloud-provider=aws")], ["warning Deployment/kcm"]],
    [
      "while they take turns",
      [aws, manager("--cloud-provider=aws", "--enable-leader-migration")],
      [],
    ],
    ["alone", [manager("--cloud-provider=aws")], []],
  ],
  "proxy-without-exceptions": [
    ["no exceptions", [controller({ env: { https_proxy: "http://proxy" } })], WARNED],
    ["some", [controller({ env: { https_proxy: "http://proxy", NO_PROXY: "10.96.0.0/12" } })], []],
  ],
  "replicas-without-election": [
    ["two Pods", [withReplicas(2, controller({ args: ["--leader-elect=false"] }))], WARNED],
    ["one Pod", [controller({ args: ["--leader-elect=false"] })], []],
    ["an election", [withReplicas(2, controller())], []],
  ],
  "network-plugin-waits": [
    ["no toleration", [WAITING, flannel({ tolerations: [] })], ["warning DaemonSet/flannel"]],
    ["a toleration", [WAITING, flannel()], []],
    ["an initialised Node", [server(1), flannel({ tolerations: [] })], []],
  ],
  "other-balancer-too": [
    ["no class", [RUNNING, service("a"), metalLb()], ["warning Deployment/metallb"]],
    ["a class", [RUNNING, service("a"), metalLb("--lb-class=metallb")], []],
  ],
  "annotation-misplaced": [
    ["on a workload", [RUNNING, service("a"), shop], ["warning Deployment/shop"]],
    ["as a label", [RUNNING, service("a", {}, { labels: LOCATION })], ["warning Service/a"]],
    ["on the Service too", [RUNNING, service("a", LOCATION), shop], []],
  ],
  "host-certificates-are-links": [
    ["on Flatcar", [flatcar, fromHost("/etc/ssl/certs")], WARNED],
    ["with their targets", [flatcar, fromHost("/etc/ssl/certs", "/usr/share/ca-certificates")], []],
    ["on another system", [server(1), fromHost("/etc/ssl/certs")], []],
  ],
  "volume-fits-no-node": [
    [
      "an empty zone",
      [...ZONED, disk({ nodeAffinity: inZone("c") })],
      ["warning PersistentVolume/v"],
    ],
    ["a Node's zone", [...ZONED, disk({ nodeAffinity: inZone("b") })], []],
  ],
  "volume-without-fs-type": [
    ["no type", [disk(), driver("ReadWriteOnceWithFSType")], ["warning PersistentVolume/v"]],
    ["a type", [disk({}, "ext4"), driver("ReadWriteOnceWithFSType")], []],
    ["a policy that needs none", [disk(), driver("File")], []],
  ],
  "openstack-topology-half-off": [
    ["a release that still asks for one", cinder("v1.32.0"), ["warning DaemonSet/cinder"]],
    ["a later release", cinder("v1.32.1"), []],
  ],
  "unbound-second-account": [
    ["with load balancers", occm(), ["error Deployment/occm"]],
    ["without", occm("--controllers=cloud-node-lifecycle"), []],
  ],
  "account-permissions": [
    ["no Lease, and a Node waits", [RUNNING, WAITING, ...NO_LEASES], WARNED],
    ["no Lease in sight, and nothing waits", [RUNNING, server(1), ...NO_LEASES], []],
  ],
  "claim-without-class": [
    [
      "a default by the older annotation",
      [
        live("StorageClass", "s", {
          metadata: { annotations: { "storageclass.beta.kubernetes.io/is-default-class": "true" } },
        }),
        live("PersistentVolumeClaim", "c", { status: { phase: "Pending" } }, "web"),
      ],
      [],
    ],
  ],
  "known-sentence": [
    [
      "an Event about a Service that is gone",
      [RUNNING, service("a"), failedSync],
      ["warning Service/gone"],
    ],
    [
      "what may be about another Pod",
      [RUNNING],
      [],
      'Warning Failed 2m kubelet Failed to pull image "shop:1"',
    ],
    [
      "a short wait",
      [RUNNING],
      [],
      "Waited for 1.2s due to client-side throttling, request: PATCH:https://a",
    ],
  ],
});

test.each([
  ['Failed to pull image "a:1": not found', "registry.k8s.io"],
  ["hostPath type check failed: /etc/a is not a file", "kubeletDir"],
  ['pods "a" is forbidden: violates PodSecurity "baseline:latest"', "enforce=privileged"],
  ['"a" is not in the list of known controllers', "--controllers"],
  ["leaderelection lost", "--leader-elect-renew-deadline"],
  ["Waited for 12.5s due to client-side throttling, request: PATCH:https://a", "--kube-api-qps"],
  ["no preferred addresses found; known addresses: []", "--node-ip"],
  ["the storageclass that provisions the pvc must support resize", "allowVolumeExpansion"],
  ["dial tcp: lookup keystone on 10.0.0.2:53: no such host", "hostAliases"],
])("%s", (line, cure) => {
  expect(findingsOf("known-sentence", [controller(), credentials], line)).toMatchObject([
    { hint: expect.stringContaining(cure) },
  ]);
});

test("a refused --node-ip comes with the cloud's own setting for addresses", () => {
  const vsphere = workload(
    "cpi",
    "registry.k8s.io/cloud-pv-vsphere/cloud-provider-vsphere:v1.31.0",
  );
  const line =
    "error syncing 'a': failed to get node address from cloud provider that matches ip: 10.0.1.10";
  expect(findingsOf("known-sentence", [vsphere, WAITING], line)[0].hint).toContain(
    "excludeInternalNetworkSubnetCidr",
  );
});

test("a log may tell apart two causes that look alike", () => {
  const line =
    "Could not create route for node metal: hcloud/CreateRoute: hcops/AllServersCache.ByName: not found";
  expect(verdictsOf("known-sentence", [RUNNING, server(1), node("metal")], line)).toEqual([
    "warning Node/metal",
  ]);
});

test("a driver's name is not shown if it comes from a Secret", () => {
  const plugin = workload("ebs", "aws-ebs-csi-driver:v1.47.0", {
    kind: "DaemonSet",
    state: "running",
    args: ["--drivername=$(NAME)"],
    env: { NAME: fromSecret("name", "s") },
  });
  const { diagnostics } = diagnoseCluster({
    objects: [plugin, secret("s", { name: "hunter2" }), server(1), live("CSINode", "n1")],
  });
  expect(diagnostics.map(({ rule }) => rule)).toContain("driver-not-on-node");
  expect(JSON.stringify(diagnostics)).not.toContain("hunter2");
});
