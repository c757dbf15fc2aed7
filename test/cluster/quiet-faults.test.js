// Faults that leave every Pod looking ready, or that only two objects together show.
import { expect, test } from "vitest";
import { bind, controller, EVERYTHING, server } from "./hetzner-cluster.js";
import {
  configMap,
  findingsOf,
  live,
  node,
  secret,
  service,
  testRules,
  UNINITIALIZED,
  workload,
} from "./support.js";

const state = "running";
const WAITING = node("a", "", { taints: [UNINITIALIZED] });
const [ROLE, BINDING] = bind("hcloud", EVERYTHING);
const OTHERS = bind("other", EVERYTHING);
const prefixKeys = (prefix, values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [prefix + key, value]));
const hetzner = (values, more) =>
  service("a", prefixKeys("load-balancer.hetzner.cloud/", values), more);
const aws = (values) => [
  node("a", "aws:///eu-west-1a/i-0a96d95e171c153fe"),
  service("a", prefixKeys("service.beta.kubernetes.io/aws-load-balancer-", values)),
];
const located = (number, place) =>
  server(number, {
    labels: { "topology.kubernetes.io/region": place, "topology.kubernetes.io/zone": place },
  });
const SPREAD = [located(1, "fsn1"), located(2, "ash")];
const PUBLIC = [{ type: "ExternalIP", address: "203.0.113.4" }];
const ROUTING = controller({
  env: { HCLOUD_NETWORK: "net" },
  args: ["--cluster-cidr=10.244.0.0/16"],
});
const flannel = (Network) =>
  configMap("kube-flannel-cfg", { "net-conf.json": JSON.stringify({ Network }) });
const driver = (tag, ...args) =>
  workload("csi", "hetznercloud/hcloud-csi-driver:v2.11.0", {
    sidecars: [{ image: `registry.k8s.io/sig-storage/csi-provisioner:${tag}`, args }],
  });
const openstack = (...args) =>
  workload("ccm", "registry.k8s.io/provider-os/openstack-cloud-controller-manager:v1.31.1", {
    args,
  });
const vsphere = (tag) => [
  workload("cpi", `registry.k8s.io/cloud-pv-vsphere/cloud-provider-vsphere:${tag}`, {
    args: ["--cloud-config=/c/vsphere.conf"],
    mounts: { "/c": "conf" },
    state,
  }),
  secret("conf", {
    "vsphere.conf":
      "global:\n  secretName: login\n  secretNamespace: kube-system\nvcenter:\n  a:\n    server: vc.example.org\n    datacenters: [north]\n",
  }),
];
const azure = (vmType, path = "virtualMachines/a") => [
  workload("ccm", "mcr.microsoft.com/oss/kubernetes/azure-cloud-controller-manager:v1.31.1", {
    args: ["--cloud-config=/c/azure.json"],
    mounts: { "/c": "conf" },
    state,
  }),
  secret("conf", {
    "azure.json": JSON.stringify({
      vmType,
      useManagedIdentityExtension: true,
      subscriptionId: "s",
      resourceGroup: "g",
      location: "westeurope",
    }),
  }),
  node("a", `azure:///subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/${path}`),
];
const SERVICE = ["warning Service/a"];

testRules({
  "account-permissions": [
    [
      "no binding, and Nodes wait",
      [controller({ state }), WAITING, ...OTHERS],
      ["warning Deployment/hcloud"],
    ],
    ["no binding, and all works", [controller({ state }), server(1), ...OTHERS], []],
    [
      "vSphere may not read its Secret",
      [
        ...vsphere("v1.31.0"),
        WAITING,
        ...bind("cpi", [{ ...EVERYTHING[0], resources: ["nodes", "nodes/status", "leases"] }]),
      ],
      ["warning Deployment/cpi"],
    ],
  ],
  "binding-without-role": [
    ["missing", [controller(), BINDING, ...OTHERS], ["warning ClusterRoleBinding/hcloud-role"]],
    ["there", [controller(), BINDING, ROLE], []],
    ["the input has no roles", [controller(), BINDING], []],
    ["all works", [controller({ state }), BINDING, ...OTHERS], []],
  ],
  "vsphere-credentials": [
    ["no Secret, and every Node waits", [...vsphere("v1.31.0"), WAITING], ["error Secret/login"]],
    [
      "no Secret, and a Node is initialised",
      [...vsphere("v1.31.0"), WAITING, node("b", "vsphere://4201abcd-1122-3344-8899-52c0d1a7f384")],
      [],
    ],
  ],
  "vsphere-yaml-too-new": [
    ["1.1", vsphere("v1.1.0"), ["warning Deployment/cpi"]],
    ["1.2", vsphere("v1.2.0"), []],
  ],
  "azure-no-scale-set": [
    ["by default", [...azure(), service("a")], ["warning Secret/conf"]],
    ["all works", azure(), []],
    ["standard", [...azure("standard"), service("a")], []],
    [
      "a scale set",
      [...azure("vmss", "virtualMachineScaleSets/a/virtualMachines/0"), service("a")],
      [],
    ],
  ],
  "sidecar-flag-removed": [
    ["from 2.0", [driver("v2.0.0", "--enable-leader-election")], ["error Deployment/csi"]],
    ["before", [driver("v1.6.0", "--enable-leader-election")], []],
  ],
  "provisioner-without-topology": [
    ["off by default", [driver("v4.0.0"), ...SPREAD], ["warning Deployment/csi"]],
    [
      "switched off",
      [driver("v5.0.1", "--feature-gates=Topology=false"), ...SPREAD],
      ["warning Deployment/csi"],
    ],
    ["switched on", [driver("v4.0.0", "--feature-gates=A=false,Topology=true"), ...SPREAD], []],
    ["on by default", [driver("v5.0.1"), ...SPREAD], []],
    ["one zone", [driver("v4.0.0"), SPREAD[0]], []],
  ],
  "routes-without-pod-ranges": [
    [
      "a controller that hands out none",
      [
        openstack("--allocate-node-cidrs=true", "--cluster-cidr=10.244.0.0/16"),
        server(1, { ready: "False" }),
      ],
      ["warning Deployment/ccm"],
    ],
    [
      "not asked to",
      [openstack("--cluster-cidr=10.244.0.0/16"), server(1, { ready: "False" })],
      [],
    ],
  ],
  "flannel-network-differs": [
    ["another range", [ROUTING, flannel("10.100.0.0/16")], ["warning ConfigMap/kube-flannel-cfg"]],
    ["the same", [ROUTING, flannel("10.244.0.0/16")], []],
  ],
  "no-internal-ip": [
    [
      "only public addresses on OpenStack",
      [openstack(), node("a", "openstack:///a", { addresses: PUBLIC })],
      ["warning Node/a"],
    ],
  ],
  "hetzner-other-network-zone": [
    ["some Nodes elsewhere", [controller(), ...SPREAD, hetzner({ location: "fsn1" })], SERVICE],
    [
      "and left out",
      [controller(), ...SPREAD, hetzner({ location: "fsn1", "node-selector": "a=b" })],
      [],
    ],
    [
      "a location and a zone",
      [controller(), SPREAD[0], hetzner({ location: "fsn1", "network-zone": "eu-central" })],
      SERVICE,
    ],
    [
      "which agree and work",
      [
        controller(),
        SPREAD[0],
        hetzner({ location: "fsn1", "network-zone": "eu-central" }, { hasAddress: true }),
      ],
      [],
    ],
    ["an unknown location", [controller(), SPREAD[0], hetzner({ location: "nbg" })], SERVICE],
    [
      "a new one that works",
      [controller(), SPREAD[0], hetzner({ location: "new1" }, { hasAddress: true })],
      [],
    ],
  ],
  "hetzner-public-targets-without-public-ip": [
    [
      "a private load balancer",
      [ROUTING, server(1, { addresses: PUBLIC }), hetzner({ "disable-public-network": "true" })],
      SERVICE,
    ],
    [
      "with private targets",
      [
        ROUTING,
        server(1, { addresses: PUBLIC }),
        hetzner({ "disable-public-network": "true", "use-private-ip": "true" }),
      ],
      [],
    ],
  ],
  "service-annotations": [
    ["Hetzner's type", [controller(), hetzner({ type: "LB-11" })], SERVICE],
    ["a good one", [controller(), hetzner({ type: "lb11" })], []],
  ],
  "aws-addresses-for-subnets": [
    ["too few", aws({ type: "nlb", "eip-allocations": "a", subnets: "a,b" }), ["error Service/a"]],
    ["one each", aws({ type: "nlb", "eip-allocations": "a,b", subnets: "a,b" }), []],
    ["subnets by their tags", aws({ type: "nlb", "eip-allocations": "a" }), []],
  ],
  "aws-ignored-annotation": [["ports with no certificate", aws({ "ssl-ports": "443" }), SERVICE]],
});

test("an annotation with words left out gets its whole name", () => {
  const objects = [openstack(), service("a", { "loadbalancer.openstack.org/internal": "true" })];
  expect(findingsOf("service-annotations", objects)[0].hint).toContain(
    "/openstack-internal-load-balancer",
  );
});

test("Nodes with a malformed ID share one diagnostic, which gives the form", () => {
  const nodes = ["a", "b"].map((name) =>
    live("Node", name, { spec: { providerID: `openstack://${name}` } }),
  );
  expect(findingsOf("malformed-provider-id", nodes).map(({ hint }) => hint)).toEqual([
    expect.stringContaining("openstack:///INSTANCE_ID"),
  ]);
});
