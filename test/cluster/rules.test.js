// The rules for all clouds. Each case is a cluster, and the verdicts of one rule on it.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { diagnoseCluster } from "../../src/cluster/index.js";
import { findObjects } from "../../src/manifests/index.js";
import {
  bind,
  controller,
  credentials,
  EVERYTHING,
  fromSecret,
  server,
} from "./hetzner-cluster.js";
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

const CONTROLLER = "Deployment/hcloud";
const waiting = (name, more) => node(name, undefined, { taints: [UNINITIALIZED], ...more });
const routed = (cidr = "10.244.0.0/16") =>
  controller({ args: [`--cluster-cidr=${cidr}`], env: { HCLOUD_NETWORK: "net" } });
const withRange = (number, podCIDR) => server(number, { spec: { podCIDR } });
const manager = (release, ...args) =>
  workload("kcm", `registry.k8s.io/kube-controller-manager:${release}`, {
    command: ["kube-controller-manager"],
    args,
  });

const kubeadm = (version, kubeletExtraArgs, apiServer) => ({
  kind: "KubeadmControlPlane",
  metadata: { name: "cp" },
  spec: {
    version,
    kubeadmConfigSpec: {
      clusterConfiguration: { apiServer: { extraArgs: apiServer } },
      joinConfiguration: { nodeRegistration: { kubeletExtraArgs } },
    },
  },
});
const EXTERNAL = { "cloud-provider": "external" };

testRules({
  "component-flags": [
    ["a removed flag", [controller({ args: ["--port=10253"] })], [`error ${CONTROLLER}`]],
    [
      "the same in a release that has it",
      [
        controller({
          image: "hetznercloud/hcloud-cloud-controller-manager:v1.12.1",
          args: ["--port=1"],
        }),
      ],
      [],
    ],
    [
      "the same in an unknown release",
      [
        controller({
          image: "hetznercloud/hcloud-cloud-controller-manager:latest",
          args: ["--port=1"],
        }),
      ],
      [],
    ],
    [
      "the same while it runs",
      [controller({ args: ["--port=10253"], state: "running" })],
      [`warning ${CONTROLLER}`],
    ],
    [
      "a value after a space",
      [controller({ args: ["--secure-port", "https"] })],
      [`error ${CONTROLLER}`],
    ],
    [
      "a value from a variable",
      [controller({ args: ["--leader-elect=$(ELECT)"], env: { ELECT: "yes" } })],
      [`error ${CONTROLLER}`],
    ],
    [
      "a value that the input does not show",
      [controller({ args: ["--leader-elect=$(ELECT)"], env: { ELECT: fromSecret("elect") } })],
      [],
    ],
    [
      "a required flag left out",
      [
        workload("hcloud", "hetznercloud/hcloud-cloud-controller-manager:v1.23.0", {
          args: ["--allow-untagged-cloud"],
        }),
      ],
      [`error ${CONTROLLER}`],
    ],
    [
      "flags in a script",
      [
        workload("hcloud", "hetznercloud/hcloud-cloud-controller-manager:v1.23.0", {
          command: ["/bin/sh", "-ec"],
          args: ["exec /bin/x \\\n --cloud-provider='hcloud' --allow-untagged-cloud 2>&1"],
        }),
      ],
      [],
    ],
    [
      "a script that may add flags",
      [
        workload("hcloud", "hetznercloud/hcloud-cloud-controller-manager:v1.23.0", {
          command: ["sh", "-c", "exec /bin/x $ARGS"],
        }),
      ],
      [],
    ],
  ],
  "old-lock-kind": [
    [
      "endpoints",
      [controller({ args: ["--leader-elect-resource-lock=endpointsleases"] })],
      [`error ${CONTROLLER}`],
    ],
    ["leases", [controller({ args: ["--leader-elect-resource-lock=leases"] })], []],
  ],
  "flag-of-another-program": [
    ["--node-ip", [controller({ args: ["--node-ip=10.0.0.1"] })], [`error ${CONTROLLER}`]],
  ],
  "kubernetes-flags": [
    [
      "kube-apiserver 1.33",
      [kubeadm("v1.33.1", EXTERNAL, [{ name: "cloud-provider", value: "external" }])],
      ["error KubeadmControlPlane/cp"],
    ],
    ["kube-apiserver 1.32", [kubeadm("v1.32.9", EXTERNAL, EXTERNAL)], []],
  ],
  "built-in-provider": [
    ["removed", [manager("v1.27.0", "--cloud-provider=aws")], ["error Deployment/kcm"]],
    ["still there", [manager("v1.26.0", "--cloud-provider=aws")], []],
    ["switched off", [manager("v1.29.0", "--cloud-provider=gce")], ["error Deployment/kcm"]],
    [
      "switched on again",
      [
        manager(
          "v1.29.0",
          "--cloud-provider=gce",
          "--feature-gates=A=true,DisableCloudProviders=false",
        ),
      ],
      [],
    ],
    [
      "never there, in kubelet's flags",
      [],
      ["error File/10-kubeadm.conf"],
      {
        name: "10-kubeadm.conf",
        text: '[Service]\r\nEnvironment="KUBELET_EXTRA_ARGS=--cloud-provider=hcloud"\r\n',
      },
    ],
    [
      "in a comment",
      [],
      [],
      { name: "kubelet", text: "# KUBELET_EXTRA_ARGS=--cloud-provider=hcloud\n" },
    ],
    [
      "in kubeadm's ConfigMap",
      [
        configMap("kubeadm-config", {
          ClusterConfiguration:
            "kubernetesVersion: v1.30.0\ncontrollerManager:\n  extraArgs: {cloud-provider: azure}\n",
        }),
      ],
      ["error ConfigMap/kubeadm-config"],
    ],
  ],
  "kubelet-not-external": [
    [
      "left out for joining Nodes",
      [kubeadm("v1.31.0", {}, EXTERNAL)],
      ["warning KubeadmControlPlane/cp"],
    ],
    ["in a cluster with no cloud", [kubeadm("v1.31.0", {}, {})], []],
  ],

  "routes-without-cluster-cidr": [
    ["not a range", [routed("10.244.0.0")], [`error ${CONTROLLER}`]],
    [
      "routes off",
      [controller({ args: ["--configure-cloud-routes=false"], env: { HCLOUD_NETWORK: "net" } })],
      [],
    ],
    [
      "their loop off",
      [
        controller({
          args: ["--controllers=*,-node-route-controller"],
          env: { HCLOUD_NETWORK: "net" },
        }),
      ],
      [],
    ],
  ],
  "pod-range-outside-cluster-cidr": [
    ["a Node's", [routed(), withRange(1, "10.42.0.0/24")], [`warning ${CONTROLLER}`]],
    [
      "kube-controller-manager's",
      [routed(), manager("v1.31.0", "--cluster-cidr=10.0.0.0/8")],
      [`warning ${CONTROLLER}`],
    ],
    [
      "inside, and of another family",
      [routed(), withRange(1, "10.244.3.0/24"), withRange(2, "fd00::/64")],
      [],
    ],
  ],
  "cluster-cidr-holds-nodes": [
    ["overlapping", [routed("10.0.0.0/16"), server(1)], [`warning ${CONTROLLER}`]],
    ["apart", [routed(), server(1)], []],
  ],
  "routes-without-pod-ranges": [["no podCIDR", [routed(), server(1)], [`warning ${CONTROLLER}`]]],
  "repeated-pod-range": [
    [
      "once for both",
      [withRange(1, "10.244.0.0/24"), withRange(2, "10.244.0.0/24")],
      ["error Node/n1"],
    ],
  ],

  "missing-secret-or-configmap": [
    [
      "beside other Secrets, while down",
      [controller(), secret("other", {})],
      ["error Secret/hcloud"],
    ],
    [
      "in another namespace",
      [controller(), secret("hcloud", {}, "default")],
      ["error Secret/hcloud"],
    ],
    [
      "as an Event says",
      [controller()],
      ["error Secret/hcloud"],
      'Warning  Failed  2m  kubelet  Error: secret "hcloud" not found',
    ],
    ["with no Secret given", [controller()], []],
    ["while it runs", [controller({ state: "running" }), secret("other", {})], []],
    ["in a chart", [controller({ state: "unknown" }), secret("other", {})], []],
    [
      "in a chart, misspelt",
      [controller({ state: "unknown" }), secret("hclod", {})],
      ["warning Secret/hcloud"],
    ],
    [
      "optional",
      [
        controller({
          env: { ROBOT_USER: { secretKeyRef: { name: "robot", key: "a", optional: true } } },
        }),
        credentials,
      ],
      [],
    ],
  ],
  "missing-service-account": [
    [
      "beside others",
      [controller(), live("ServiceAccount", "default", {}, "kube-system")],
      ["error ServiceAccount/hcloud"],
    ],
    ["with none given", [controller()], []],
  ],

  "account-permissions": [
    ["all", [controller(), ...bind("hcloud", EVERYTHING)], []],
    [
      "no Leases",
      [controller(), ...bind("hcloud", [{ ...EVERYTHING[0], apiGroups: [""] }])],
      [`error ${CONTROLLER}`],
    ],
    [
      "no Leases, and no election",
      [
        controller({ args: ["--leader-elect=false"] }),
        ...bind("hcloud", [{ ...EVERYTHING[0], apiGroups: [""] }]),
      ],
      [],
    ],
    [
      "Leases from a Role",
      [
        controller(),
        ...bind("hcloud", [{ ...EVERYTHING[0], apiGroups: [""] }]),
        ...bind("hcloud", EVERYTHING, { kind: "Role" }),
      ],
      [],
    ],
    [
      "Nodes from a Role",
      [controller(), ...bind("other", []), ...bind("hcloud", EVERYTHING, { kind: "Role" })],
      [`error ${CONTROLLER}`],
    ],
    [
      "bound in another namespace",
      [controller(), ...bind("hcloud", EVERYTHING, { namespace: "default" })],
      [`error ${CONTROLLER}`],
    ],
    ["a role that the input lacks", [controller(), bind("hcloud", [])[1]], []],
    ["a kubeconfig", [controller({ args: ["--kubeconfig=/k"] }), ...bind("other", [])], []],
  ],

  "no-node-fits": [
    ["a taint", [controller({ pod: { tolerations: [] } }), waiting("a")], [`error ${CONTROLLER}`]],
    [
      "a toleration of another value",
      [controller({ pod: { tolerations: [{ key: UNINITIALIZED.key }] } }), waiting("a")],
      [`error ${CONTROLLER}`],
    ],
    [
      "the right toleration",
      [controller({ pod: { tolerations: [UNINITIALIZED] } }), waiting("a")],
      [],
    ],
    [
      "an affinity",
      [
        controller({
          pod: {
            affinity: {
              nodeAffinity: {
                requiredDuringSchedulingIgnoredDuringExecution: {
                  nodeSelectorTerms: [{ matchExpressions: [{ key: "role", operator: "Exists" }] }],
                },
              },
            },
          },
        }),
        server(1),
      ],
      [`error ${CONTROLLER}`],
    ],
    [
      "it runs on a Node that was left out",
      [controller({ state: "running", pod: { nodeSelector: { a: "b" } } }), server(1)],
      [],
    ],
  ],
  "new-node-taint-not-tolerated": [
    [
      "on initialised Nodes",
      [controller({ pod: { tolerations: [] } }), server(1)],
      [`warning ${CONTROLLER}`],
    ],
  ],
  "waits-for-cluster-dns": [
    [
      "off the host's network",
      [
        controller({ pod: { hostNetwork: false } }),
        waiting("a"),
        workload("coredns", "coredns:1.11", { pod: { tolerations: [] } }),
      ],
      [`error ${CONTROLLER}`],
    ],
    [
      "CoreDNS tolerates the taint",
      [
        controller({ pod: { hostNetwork: false } }),
        waiting("a"),
        workload("coredns", "coredns:1.11"),
      ],
      [],
    ],
    ["on the host's network", [controller(), waiting("a")], []],
  ],
  "waits-for-pod-network": [
    [
      "no Node is Ready",
      [controller({ pod: { hostNetwork: false } }), waiting("a", { ready: "False" })],
      [`warning ${CONTROLLER}`],
    ],
  ],
  "no-controller": [
    [
      "cloud-node is off",
      [controller({ args: ["--controllers=*,-cloud-node"] }), waiting("a")],
      [`error ${CONTROLLER}`],
    ],
    [
      "another cloud's",
      [
        workload("do", "digitalocean/digitalocean-cloud-controller-manager:v0.1.56", {
          args: ["--cloud-provider=digitalocean"],
        }),
        waiting("a"),
      ],
      [],
    ],
    [
      "one that runs out of sight",
      [workload("proxy", "kube-proxy:v1.31.0"), waiting("a"), server(1)],
      [],
    ],
  ],
  "built-in-controller-too": ['["server"]', '["server","--disable-cloud-controller"]'].map(
    (args, index) => [
      args,
      [
        controller(),
        server(1, {
          labels: { "node-role.kubernetes.io/control-plane": "true" },
          annotations: { "k3s.io/node-args": args },
        }),
      ],
      index === 0 ? ["warning Node/n1"] : [],
    ],
  ),

  "no-provider-id-and-no-taint": [
    ["once for all", [controller(), node("a"), node("b")], ["error Node/a"]],
    [
      "where nothing deletes it",
      [controller({ args: ["--controllers=*,-cloud-node-lifecycle"] }), node("a"), server(1)],
      [],
    ],
    [
      "a virtual Node",
      [controller(), node("a", undefined, { labels: { type: "virtual-kubelet" } }), server(1)],
      [],
    ],
  ],
  "provider-id-of-another-scheme": [
    ["k3s's", [controller(), node("a", "k3s://a"), server(1)], ["error Node/a"]],
    ["one machine outside", [controller(), node("a", "metal://a"), server(1)], ["warning Node/a"]],
    ["a Robot server", [controller(), node("a", "hrobot://7")], []],
  ],
  "malformed-provider-id": [
    ["a name for a number", [node("a", "hcloud://worker-1")], ["error Node/a"]],
    ["no scheme", [controller(), node("a", "4711")], ["error Node/a"]],
  ],
  "repeated-provider-id": [
    ["twice", [server(1), node("a", "hcloud://1"), node("b"), node("c")], ["error Node/n1"]],
  ],
  "invalid-node-ip": [
    [
      "two of a family",
      [server(1, { annotations: { "alpha.kubernetes.io/provided-node-ip": "10.0.0.1,10.0.0.2" } })],
      ["error Node/n1"],
    ],
    [
      "one of each",
      [server(1, { annotations: { "alpha.kubernetes.io/provided-node-ip": "10.0.0.1,fd00::1" } })],
      [],
    ],
  ],
  "repeated-internal-ip": [
    [
      "a virtual IP",
      [server(1), server(2, { addresses: ["10.0.1.1", "10.0.1.2"] })],
      ["warning Node/n1"],
    ],
  ],
  "no-internal-ip": [
    ["one of two", [controller(), server(1), server(2, { addresses: [] })], ["warning Node/n2"]],
  ],

  "service-annotations": [
    [
      "a bad value",
      [service("a", { "load-balancer.hetzner.cloud/use-private-ip": "yes" })],
      ["error Service/a"],
    ],
    [
      "the same, with a load balancer",
      [service("a", { "load-balancer.hetzner.cloud/use-private-ip": "yes" }, { hasAddress: true })],
      ["warning Service/a"],
    ],
    [
      "a slip in the prefix",
      [service("a", { "load-balancer.hetzner.clod/name": "a" })],
      ["warning Service/a"],
    ],
    [
      "too new",
      [controller(), service("a", { "load-balancer.hetzner.cloud/http-timeout-idle": "30s" })],
      ["warning Service/a"],
    ],
    ["someone else's", [service("a", { "example.org/name": "", constructor: "" })], []],
  ],
  "no-eligible-node": ["v1.26.0", "v1.27.0"].map((release, index) => [
    `the label is false in ${release}`,
    [
      controller({ image: `hetznercloud/hcloud-cloud-controller-manager:${release}` }),
      service("a"),
      server(1, { labels: { "node.kubernetes.io/exclude-from-external-load-balancers": "false" } }),
    ],
    index === 0 ? ["error Service/a"] : [],
  ]),
  "load-balancers-off": [
    [
      "by a variable",
      [controller({ env: { HCLOUD_LOAD_BALANCERS_ENABLED: "false" } }), service("a")],
      ["error Service/a"],
    ],
    [
      "beside MetalLB",
      [
        controller({ args: ["--controllers=*,-service"] }),
        workload("speaker", "quay.io/metallb/speaker:v1"),
        service("a"),
      ],
      ["warning Service/a"],
    ],
  ],
  "load-balancer-class": [
    ["pending", [service("a", {}, { loadBalancerClass: "x/y" })], ["warning Service/a"]],
  ],
  "no-node-ports": [
    [
      "none",
      [
        controller(),
        service("a", {}, { allocateLoadBalancerNodePorts: false, ports: [{ port: 80 }] }),
      ],
      ["warning Service/a"],
    ],
  ],
  "other-balancer-too": [
    [
      "k3s",
      [controller(), workload("svclb-a", "rancher/klipper-lb:v1"), service("a")],
      ["warning Deployment/svclb-a"],
    ],
  ],
});

const DRIVER = "csi.hetzner.cloud";
const claim = (spec) =>
  live("PersistentVolumeClaim", "data", { spec, status: { phase: "Pending" } }, "web");
const csiNode = (name, ...drivers) =>
  live("CSINode", name, { spec: { drivers: drivers.map((each) => ({ name: each })) } });

function nodePlugin({ root = "/var/lib/kubelet", told = root, pod } = {}) {
  const registrar = {
    image: "registry.k8s.io/sig-storage/csi-node-driver-registrar:v2.9.0",
    args: [
      "--csi-address=/csi/socket",
      `--kubelet-registration-path=${told}/plugins/${DRIVER}/socket`,
    ],
    volumeMounts: [
      { name: "socket", mountPath: "/csi" },
      { name: "registry", mountPath: "/registration" },
    ],
  };
  const volumes = [
    { name: "socket", hostPath: { path: `${root}/plugins/${DRIVER}/` } },
    { name: "registry", hostPath: { path: `${root}/plugins_registry/` } },
  ];
  return workload("csi", "hetznercloud/hcloud-csi-driver:v2.9.0", {
    kind: "DaemonSet",
    sidecars: [registrar],
    pod: { volumes, ...pod },
    state: "running",
  });
}

const inZone = (number, zone) =>
  server(number, { labels: { "topology.kubernetes.io/zone": zone } });
const DEFAULT_CLASS = {
  metadata: { annotations: { "storageclass.kubernetes.io/is-default-class": "true" } },
};

testRules({
  "class-without-driver": [
    ["unused", [controller(), storageClass("fast", DRIVER)], ["warning StorageClass/fast"]],
    [
      "with a claim",
      [controller(), storageClass("fast", DRIVER), claim({ storageClassName: "fast" })],
      ["error StorageClass/fast"],
    ],
    ["with no workload given", [storageClass("fast", DRIVER)], []],
    [
      "registered on a Node",
      [controller(), storageClass("fast", DRIVER), csiNode("n1", DRIVER)],
      [],
    ],
  ],
  "misspelt-provisioner": [
    [
      "in another order",
      [nodePlugin(), storageClass("fast", "hetzner.csi.cloud")],
      ["warning StorageClass/fast"],
    ],
  ],
  "class-topology": [
    [
      "a zone with no Node",
      [
        inZone(1, "a"),
        storageClass("fast", DRIVER, {
          allowedTopologies: [
            { matchLabelExpressions: [{ key: "topology.kubernetes.io/zone", values: ["b"] }] },
          ],
        }),
      ],
      ["warning StorageClass/fast"],
    ],
    [
      "Immediate across zones",
      [
        inZone(1, "a"),
        inZone(2, "b"),
        storageClass("fast", DRIVER, { volumeBindingMode: "Immediate", ...DEFAULT_CLASS }),
      ],
      ["warning StorageClass/fast"],
    ],
    [
      "Immediate in one zone",
      [
        inZone(1, "a"),
        storageClass("fast", DRIVER, { volumeBindingMode: "Immediate", ...DEFAULT_CLASS }),
      ],
      [],
    ],
  ],
  "claim-without-class": [
    [
      "no default",
      [storageClass("fast", DRIVER), claim({})],
      ["warning PersistentVolumeClaim/data"],
    ],
    ["a default", [storageClass("fast", DRIVER, DEFAULT_CLASS), claim({})], []],
  ],
  "shared-claim-on-disk": [
    [
      "ReadWriteMany",
      [
        storageClass("fast", DRIVER),
        claim({ storageClassName: "fast", accessModes: ["ReadWriteMany"] }),
      ],
      ["warning PersistentVolumeClaim/data"],
    ],
  ],
  "kubelet-root-directory": [
    [
      "from ps",
      [nodePlugin()],
      ["error DaemonSet/csi"],
      "root 812 /usr/bin/kubelet --v=2 --root-dir /data/kubelet\n",
    ],
    [
      "the same directory",
      [nodePlugin({ root: "/data/kubelet" })],
      [],
      "KUBELET_EXTRA_ARGS=--root-dir=/data/kubelet/",
    ],
    ["k0s", [nodePlugin(), server(1, { release: "v1.31.1+k0s" })], ["warning DaemonSet/csi"]],
    [
      "k0s, and registered all the same",
      [nodePlugin(), server(1, { release: "v1.31.1+k0s" }), csiNode("n1", DRIVER)],
      [],
    ],
  ],
  "registration-path": [
    ["half changed", [nodePlugin({ told: "/data/kubelet" })], ["warning DaemonSet/csi"]],
    ["in agreement", [nodePlugin()], []],
  ],
  "driver-not-on-node": [
    [
      "a taint",
      [
        nodePlugin({ pod: { tolerations: [] } }),
        server(1, { taints: [{ key: "gpu", effect: "NoSchedule" }] }),
        csiNode("n1"),
      ],
      ["warning Node/n1"],
    ],
    ["registered", [nodePlugin(), server(1), csiNode("n1", DRIVER)], []],
  ],
});

const klog = (text) => `E0304 09:14:10.481203       1 main.go:1] ${text}\n`;
const event = (reason, message, involvedObject) =>
  live("Event", "e", { type: "Warning", reason, message, involvedObject }, "web");
const [guard] = findObjects(
  readFileSync(new URL("../../policies/node-guard.yaml", import.meta.url), "utf8"),
).objects;
const joinedAt = (creationTimestamp) => {
  const late = waiting("a");
  late.metadata.creationTimestamp = creationTimestamp;
  late.status.conditions[0].lastHeartbeatTime = new Date("2030-01-01T10:00:00Z");
  return late;
};

testRules({
  "flag-refused": [
    [
      "its own flag",
      [controller({ args: ["--colour"] })],
      [`error ${CONTROLLER}`],
      "Error: unknown flag: --colour",
    ],
  ],
  "known-sentence": [
    [
      "about a Node",
      [controller(), waiting("a")],
      ["error Node/a"],
      klog(
        `error syncing 'a': failed to get node address from cloud provider that matches ip: 10.0.0.1`,
      ),
    ],
    [
      "about a Node that has recovered",
      [controller(), server(1)],
      ["warning Node/n1"],
      klog(`error syncing 'n1': no matching server found for node 'n1'`),
    ],
    [
      "in an Event",
      [
        controller(),
        service("a", { "load-balancer.hetzner.cloud/location": "fsn1" }),
        event("SyncLoadBalancerFailed", "name is already used (uniqueness_error)", {
          kind: "Service",
          namespace: "web",
          name: "a",
        }),
      ],
      ["error Service/a"],
    ],
    [
      "in the log of another Pod",
      [controller(), live("Pod", "etcd-a", {}, "kube-system")],
      [],
      { name: "kube-system/etcd-a/logs.txt", text: "panic: runtime error: x" },
    ],
    [
      "in an Event of another Pod",
      [
        controller(),
        event("Failed", "exec format error", { kind: "Pod", namespace: "web", name: "shop-1" }),
      ],
      [],
    ],
  ],
  "request-forbidden": [
    [
      "in a log",
      [controller()],
      [`error ${CONTROLLER}`],
      klog(
        'nodes is forbidden: User "system:serviceaccount:kube-system:hcloud" cannot list resource "nodes" in API group ""',
      ),
    ],
  ],
  "classified-failure": [
    [
      "one that lasts",
      [controller()],
      [`error ${CONTROLLER}`],
      klog("x509: certificate signed by unknown authority"),
    ],
    [
      "one that passes, while it runs",
      [controller({ state: "running" })],
      [],
      klog("read tcp: connection reset by peer"),
    ],
  ],
  "nodes-deleted": [
    [
      "deleted",
      [controller()],
      [`warning ${CONTROLLER}`],
      "I0304 09:14:10.4 1 a.go:1] deleting node since it is no longer present in cloud provider: a",
    ],
    [
      "refused",
      [controller()],
      [],
      `I0304 09:14:10.4 1 a.go:1] deleting node since it is no longer present in cloud provider: a\n${klog('unable to delete node "a": denied')}`,
    ],
  ],
  "component-down": [
    ["unexplained", [controller()], [`error ${CONTROLLER}`]],
    ["explained", [controller({ args: ["--port=1"] })], []],
  ],
  "node-still-tainted": [
    ["for long", [joinedAt("2030-01-01T09:00:00Z")], ["error Node/a"]],
    ["for a moment", [joinedAt("2030-01-01T09:59:30Z")], ["warning Node/a"]],
  ],
  "node-without-route": [
    [
      "no route",
      [
        live("Node", "a", {
          status: {
            conditions: [{ type: "NetworkUnavailable", status: "True", reason: "NoRouteCreated" }],
          },
        }),
      ],
      ["error Node/a"],
    ],
  ],
  "service-pending": [
    [
      "unexplained",
      [controller(), service("a", { "load-balancer.hetzner.cloud/location": "fsn1" })],
      ["warning Service/a"],
    ],
  ],
  "guard-misses-controller": [
    ["another name", [guard.value, controller()], ["warning ValidatingAdmissionPolicy/node-guard"]],
    [
      "the usual name",
      [guard.value, controller({ pod: { serviceAccountName: "hcloud-cloud-controller-manager" } })],
      [],
    ],
    [
      "the second account",
      [guard.value, controller({ args: ["--use-service-account-credentials"] })],
      [],
    ],
  ],
});

test("a misspelt annotation gets the nearest name", () => {
  const [{ hint }] = findingsOf("service-annotations", [
    service("a", { "load-balancer.hetzner.cloud/uses-proxy-protocol": "true" }),
  ]);
  expect(hint).toBe("Did you mean load-balancer.hetzner.cloud/uses-proxyprotocol?");
});

test("a Secret is missing only if its kind is said to be complete, once any kind is", () => {
  const codesWith = (completeKinds) =>
    diagnoseCluster(
      { objects: [controller(), secret("other", {})] },
      { completeKinds },
    ).diagnostics.map(({ code }) => code);
  expect(codesWith(["Secret"])).toContain("missing-object");
  expect(codesWith(["Node"])).not.toContain("missing-object");
});
