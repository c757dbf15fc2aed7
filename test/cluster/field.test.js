// What public reports showed: faults beside the cloud's own programs, and inputs that say little.
import { expect, test } from "vitest";
import { diagnoseCluster } from "../../src/cluster/index.js";
import { COMMON_SENTENCES } from "../../src/cluster/rules/common-sentences.js";
import { controller, credentials, server } from "./hetzner-cluster.js";
import {
  configMap,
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

const PREFIX = "load-balancer.hetzner.cloud/";
const ROUTING = controller({
  env: { HCLOUD_NETWORK: "net" },
  args: ["--cluster-cidr=10.244.0.0/16"],
});

const ingress = (annotations, value) => [
  service("ingress-nginx-controller", annotations),
  live("ConfigMap", "ingress-nginx-controller", { data: { "use-proxy-protocol": value } }, "web"),
];
const ONE_SIDED = ["warning Service/ingress-nginx-controller"];

const driver = (more) => workload("csi", "hetznercloud/hcloud-csi-driver:v2.11.0", more);
const attaching = (tag, state) =>
  driver({ state, sidecars: [{ image: `quay.io/k8scsi/csi-attacher:${tag}` }] });
const plugin = driver({ kind: "DaemonSet", state: "running", pod: { tolerations: [] } });
const tainted = (key) => server(1, { taints: [{ key, effect: "NoSchedule" }] });
const claim = live(
  "PersistentVolumeClaim",
  "data",
  { spec: { storageClassName: "a" }, status: { phase: "Pending" } },
  "web",
);
const inRegion = (region, number) =>
  server(number, {
    labels: { "topology.kubernetes.io/region": region, "topology.kubernetes.io/zone": region },
  });
const SPREAD = [inRegion("fsn1", 1), inRegion("hel1", 2)];
const BY_PROVIDER = {
  allowedTopologies: [
    { matchLabelExpressions: [{ key: "instance.hetzner.cloud/provided-by", values: ["cloud"] }] },
  ],
};

const flexVolume = controller({
  pod: {
    volumes: [{ name: "flex", hostPath: { path: "/usr/libexec/a", type: "DirectoryOrCreate" } }],
  },
});
const runningOn = (osImage) => server(1, { info: { osImage } });

const openstack = (state) => [
  workload("occm", "registry.k8s.io/provider-os/openstack-cloud-controller-manager:v1.31.1", {
    args: ["--cloud-provider=openstack", "--cloud-config=/c/cloud.conf"],
    mounts: { "/c": "conf" },
    state,
  }),
  secret("conf", {
    "cloud.conf":
      "[Global]\nusername = a\npassword = b\ndomain-id = default\ntenant-name = c\nregion = d\n",
  }),
];
const azure = (range) =>
  workload("azure", "mcr.microsoft.com/oss/kubernetes/azure-cloud-controller-manager:v1.30.1", {
    args: [
      "--allocate-node-cidrs=true",
      "--configure-cloud-routes=false",
      `--cluster-cidr=${range}`,
    ],
  });
const RANGED = node("a", undefined, { spec: { podCIDR: "10.244.1.0/24" } });
const AWS = "service.beta.kubernetes.io/aws-load-balancer-";
const onAws = (annotations) => [
  node("a", "aws:///eu-west-1a/i-0a96d95e171c153fe"),
  service("a", annotations),
];

const proxy = (...args) => workload("proxy", "registry.k8s.io/kube-proxy:v1.31.4", { args });
const LOCAL = service("a", {}, { externalTrafficPolicy: "Local" });
const REPLACING = configMap("cilium-config", { "kube-proxy-replacement": "true" });
const listening = (name, kind, containerPort) =>
  workload(name, "hetznercloud/hcloud-csi-driver:v2.11.0", {
    kind,
    sidecars: [{ image: "livenessprobe", ports: [{ containerPort }] }],
  });

testRules({
  "proxy-protocol-on-one-side": [
    ["only the load balancer", ingress({ [`${PREFIX}uses-proxyprotocol`]: "true" }), ONE_SIDED],
    ["only the ingress", ingress({ [`${PREFIX}uses-proxyprotocol`]: "false" }, "true"), ONE_SIDED],
    ["neither", ingress({}, "false"), []],
    [
      "both, on OpenStack",
      ingress({ "loadbalancer.openstack.org/proxy-protocol": "v2" }, "true"),
      [],
    ],
    [
      "both, on AWS",
      ingress({ [`${AWS}target-group-attributes`]: "proxy_protocol_v2.enabled=true" }, "true"),
      [],
    ],
    [
      "both, by the controller's default",
      [
        controller({ env: { HCLOUD_LOAD_BALANCERS_USES_PROXYPROTOCOL: "true" } }),
        ...ingress({}, "true"),
      ],
      [],
    ],
  ],
  "other-address-than-asked": [
    [
      "another",
      [service("a", {}, { hasAddress: true, loadBalancerIP: "203.0.113.8" })],
      ["warning Service/a"],
    ],
    ["that one", [service("a", {}, { hasAddress: true, loadBalancerIP: "203.0.113.7" })], []],
  ],
  "kube-proxy-misses-its-node": [
    ["on AWS", [proxy(), onAws()[0], LOCAL], ["warning Deployment/proxy"]],
    ["with its Node's name", [proxy("--hostname-override=$(NODE_NAME)"), onAws()[0], LOCAL], []],
    ["where hosts name their Nodes", [proxy(), server(1), LOCAL], []],
  ],
  "one-host-port-for-two": [
    [
      "the same",
      [listening("a", "DaemonSet", 9808), listening("b", "Deployment", 9808), server(1)],
      ["warning Deployment/b"],
    ],
    [
      "another",
      [listening("a", "DaemonSet", 9808), listening("b", "Deployment", 9809), server(1)],
      [],
    ],
  ],
  "hetzner-ipvs-health-checks": [
    [
      "Cilium with private targets",
      [ROUTING, REPLACING, service("a", { [`${PREFIX}use-private-ip`]: "true" })],
      ["warning Service/a"],
    ],
    ["Cilium with public ones", [ROUTING, REPLACING, service("a")], []],
  ],
  "ipv6-comes-first": [
    [
      "Pods with IPv4",
      [server(1, { addresses: ["2001:db8::1", "10.0.1.1"], spec: { podCIDR: "10.244.0.0/24" } })],
      ["warning Node/n1"],
    ],
    [
      "Pods with IPv6",
      [server(1, { addresses: ["2001:db8::1"], spec: { podCIDR: "fd00::/64" } })],
      [],
    ],
  ],
  "pods-from-another-pool": [
    [
      "native routing",
      [ROUTING, configMap("cilium-config", { ipam: "cluster-pool", "routing-mode": "native" })],
      ["warning ConfigMap/cilium-config"],
    ],
    [
      "a tunnel",
      [ROUTING, configMap("cilium-config", { ipam: "cluster-pool", "routing-mode": "tunnel" })],
      [],
    ],
    [
      "the Nodes' ranges",
      [ROUTING, configMap("cilium-config", { ipam: "kubernetes", "routing-mode": "native" })],
      [],
    ],
  ],
  "pod-range-outside-cluster-cidr": [
    [
      "an allocator with another range",
      [azure("10.200.0.0/16"), RANGED],
      ["warning Deployment/azure"],
    ],
    ["an allocator with that range", [azure("10.244.0.0/16"), RANGED], []],
  ],
  "sidecar-too-old": [
    ["old", [attaching("v2.2.0"), server(1)], ["error Deployment/csi"]],
    [
      "old, while nothing is seen to fail",
      [attaching("v2.2.0", "running"), server(1)],
      ["warning Deployment/csi"],
    ],
    ["as old as the cluster", [attaching("v2.2.0"), server(1, { release: "v1.21.3" })], []],
    ["new", [attaching("v3.0.0"), server(1)], []],
  ],
  "driver-not-on-node": [
    ["a taint of the owner's, and no CSINode", [plugin, tainted("dedicated")], ["warning Node/n1"]],
    ["a taint that passes", [plugin, tainted("node.kubernetes.io/not-ready")], []],
    ["no taint", [plugin, server(1)], []],
  ],
  "misspelt-provisioner": [
    [
      "a driver's old name",
      [driver(), storageClass("a", "csi-oldplugin"), claim],
      ["warning StorageClass/a"],
    ],
    ["no claim waits", [driver(), storageClass("a", "csi-oldplugin")], []],
    ["no CSI driver's name", [driver(), storageClass("a", "rancher.io/local-path"), claim], []],
  ],
  "class-topology": [
    [
      "a driver's only class",
      [...SPREAD, storageClass("a", "csi.hetzner.cloud", { volumeBindingMode: "Immediate" })],
      ["warning StorageClass/a"],
    ],
  ],
  "hetzner-volume-location": [
    [
      "a class that allows only cloud servers",
      [
        driver({ sidecars: [{ image: "sig-storage/csi-provisioner:v5.0.0" }] }),
        ...SPREAD,
        storageClass("a", "csi.hetzner.cloud", BY_PROVIDER),
      ],
      ["warning Deployment/csi"],
    ],
  ],
  "hetzner-tls": [
    [
      "a redirect with TCP",
      [controller(), service("a", { [`${PREFIX}http-redirect-http`]: "true" })],
      ["warning Service/a"],
    ],
  ],
  "hetzner-private-without-network": [
    [
      "a Service that has its address",
      [controller(), service("a", { [`${PREFIX}use-private-ip`]: "true" }, { hasAddress: true })],
      ["warning Service/a"],
    ],
  ],
  "aws-ignored-annotation": [
    [
      "groups on a network load balancer",
      onAws({ [`${AWS}type`]: "nlb", [`${AWS}security-groups`]: "sg-1" }),
      ["warning Service/a"],
    ],
    ["groups on a classic one", onAws({ [`${AWS}security-groups`]: "sg-1" }), []],
    [
      "a target group on a classic one",
      onAws({ [`${AWS}target-group-attributes`]: "a=b" }),
      ["warning Service/a"],
    ],
  ],
  "host-path-read-only": [
    ["Flatcar", [flexVolume, runningOn("Flatcar Container Linux")], ["warning Deployment/hcloud"]],
    ["Ubuntu", [flexVolume, runningOn("Ubuntu 24.04")], []],
  ],
  "config-content": [
    [
      "a controller that is seen to work",
      [...openstack("running"), node("a", "openstack:///a")],
      ["warning Secret/conf"],
    ],
    [
      "one that a Node waits for",
      [...openstack("running"), node("a", undefined, { taints: [UNINITIALIZED] })],
      ["error Secret/conf"],
    ],
  ],
  "malformed-provider-id": [
    [
      "the owner's own ID, beside the cloud's",
      [server(1), node("rack", "rack-1")],
      ["warning Node/rack"],
    ],
  ],
});

test.each([[{ availableReplicas: 1 }], [{ observedGeneration: 1 }]])(
  "the status %o does not say that a controller is down",
  (status) => {
    const { diagnostics } = diagnoseCluster({
      objects: [{ ...controller(), status }, credentials],
    });
    expect(diagnostics).toEqual([]);
  },
);

test.each([
  ["pod-ranges-do-not-fit", "cidr 10.1.0.0/24 is out the range of cluster cidr 10.2.0.0/16"],
  ["invalid-cluster-cidr", 'failed to parse cidr value:""'],
  ["config-not-opened", "Failed to open OpenStack configuration file: permission denied"],
  [
    "kubelet-certificate-lacks-address",
    'Get "https://10.0.1.1:10250/a": x509: certificate is valid for 127.0.0.1, not 10.0.1.1',
  ],
  ["proxy-header-missing", 'broken header: "GET /" while reading PROXY protocol'],
  ["host-path-missing", "mkdir /usr/libexec/a: read-only file system"],
  ["old-storage-api", "Failed to list *v1beta1.CSINode: no such resource"],
  [
    "snapshot-kinds-missing",
    "Failed to watch *v1.VolumeSnapshotClass: the server could not find it",
  ],
  ["driver-socket-silent", "Still connecting to unix:///csi/csi.sock"],
  ["volume-held-by-node", 'Multi-Attach error for volume "a"'],
])("the sentence %s", (name, line) => {
  expect(
    findingsOf("known-sentence", [controller(), driver({ kind: "DaemonSet" })], line),
  ).toMatchObject([{ message: COMMON_SENTENCES[name].message }]);
});

test.each([
  ["no connection", "cannot log in: dial tcp: i/o timeout", "dnsPolicy"],
  ["a refused login", "request failed: 401 Unauthorized", "HCLOUD_TOKEN"],
  [
    "a line that names a setting",
    'bad text in "HCLOUD_METRICS_ADDRESS"',
    "names HCLOUD_METRICS_ADDRESS",
  ],
  [
    "a refused request",
    "failed to ensure load balancer web/a: bad field (invalid_input)",
    `${PREFIX}algorithm-type`,
  ],
])("%s with no sentence of its own leads to the settings", (_title, line, expected) => {
  const objects = [
    controller(),
    service("a", { [`${PREFIX}location`]: "fsn1", [`${PREFIX}algorithm-type`]: "round_robin" }),
  ];
  const [found] = findingsOf(
    "classified-failure",
    objects,
    `E0304 09:14:10.481203 1 a.go:1] ${line}`,
  );
  expect(found.hint).toContain(expected);
});
