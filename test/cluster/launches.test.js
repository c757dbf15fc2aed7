// The cloud's settings on Kubernetes' own programs, wherever a cluster records them.
import { expect, test } from "vitest";
import { controller, server } from "./hetzner-cluster.js";
import { findingsOf, live, node, service, testRules, workload } from "./support.js";

const program = (name, args, { tag = "v1.31.4", state } = {}) =>
  workload(name, `registry.k8s.io/${name}:${tag}`, { args, state });
const manager = (...args) => program("kube-controller-manager", ...args);
const kubelet = (version, kubeletExtraArgs) =>
  live("KubeadmControlPlane", "a", {
    spec: {
      version,
      kubeadmConfigSpec: { initConfiguration: { nodeRegistration: { kubeletExtraArgs } } },
    },
  });
const k3s = (number, ...args) =>
  server(number, { annotations: { "k3s.io/node-args": JSON.stringify(["server", ...args]) } });
const routing = (...args) => controller({ env: { HCLOUD_NETWORK: "net" }, args });
const VOLUME_PLUGIN = ["--cloud-provider=external", "--external-cloud-volume-plugin=aws"];
const callsAt = (types) =>
  program("kube-apiserver", [`--kubelet-preferred-address-types=${types}`]);
const PUBLIC = node("a", "hcloud://1", {
  addresses: [{ type: "ExternalIP", address: "203.0.113.4" }],
});
const azure = (...args) =>
  workload("ccm", "mcr.microsoft.com/oss/kubernetes/azure-cloud-controller-manager:v1.31.1", {
    args,
  });
const MANAGER = "Deployment/kube-controller-manager";

testRules({
  "flag-of-another-program": [
    [
      "on kubelet",
      [kubelet("v1.31.0", { "cluster-cidr": "10.0.0.0/16" })],
      ["error KubeadmControlPlane/a"],
    ],
    [
      "on a program that runs",
      [manager(["--node-ip=10.0.0.1"], { state: "running" })],
      [`warning ${MANAGER}`],
    ],
    [
      "on its owner",
      [manager(["--cluster-name=a"]), kubelet("v1.31.0", { "node-ip": "10.0.0.1" })],
      [],
    ],
    [
      "kube-proxy has its own",
      [program("kube-proxy", ["--hostname-override=a", "--cluster-cidr=10.0.0.0/16"])],
      [],
    ],
  ],
  "routes-left-behind": [
    [
      "off on the controller",
      [manager(["--configure-cloud-routes=true"]), routing("--configure-cloud-routes=false")],
      [`warning ${MANAGER}`],
    ],
    ["on in both", [manager(["--configure-cloud-routes=true"]), routing()], []],
    ["not asked for", [manager([]), routing("--configure-cloud-routes=false")], []],
  ],
  "azure-cluster-name-left-behind": [
    [
      "only on the manager",
      [manager(["--cluster-name=blue"]), azure(), service("a")],
      ["warning Deployment/ccm"],
    ],
    ["on both", [manager(["--cluster-name=blue"]), azure("--cluster-name=blue"), service("a")], []],
    ["kubeadm's default", [manager(["--cluster-name=kubernetes"]), azure(), service("a")], []],
  ],
  "removed-gate-or-plugin": [
    ["a gate", [manager(["--feature-gates=A=true,CSIMigrationAWS=true"])], [`error ${MANAGER}`]],
    [
      "in its last release",
      [manager(["--feature-gates=CSIMigrationAWS=true"], { tag: "v1.26.9" })],
      [],
    ],
    [
      "a plugin",
      [
        program("kube-apiserver", [
          "--enable-admission-plugins=NodeRestriction,PersistentVolumeLabel",
        ]),
      ],
      ["error Deployment/kube-apiserver"],
    ],
    ["an unknown release", [kubelet(undefined, { "feature-gates": "CSIMigration=true" })], []],
  ],
  "kubernetes-flags": [
    [
      "Azure's registry flag",
      [kubelet("v1.30.0", { "azure-container-registry-config": "/a" })],
      ["error KubeadmControlPlane/a"],
    ],
    ["before it went", [kubelet("v1.29.9", { "azure-container-registry-config": "/a" })], []],
  ],
  "built-in-provider": [
    ["for volumes", [manager(VOLUME_PLUGIN, { tag: "v1.27.1" })], [`error ${MANAGER}`]],
    ["for volumes, while it exists", [manager(VOLUME_PLUGIN, { tag: "v1.26.1" })], []],
    ["through k3s", [k3s(1, "--kubelet-arg", "cloud-provider=aws")], ["warning Node/n1"]],
    [
      "with dashes and =",
      [k3s(1, "--kube-controller-manager-arg=--cloud-provider=aws")],
      ["warning Node/n1"],
    ],
    [
      "on a later Node",
      [
        k3s(1, "--kubelet-arg", "cloud-provider=external"),
        k3s(2, "--kubelet-arg", "v=2", "--kubelet-arg", "--cloud-provider=aws"),
      ],
      ["warning Node/n2"],
    ],
  ],
  "kubelet-not-external": [
    ["k3s adds the flag itself", [controller(), k3s(1, "--kubelet-arg", "v=2")], []],
  ],
  "kubelet-address-type": [
    ["no such address", [callsAt("InternalIP"), PUBLIC], ["warning Deployment/kube-apiserver"]],
    ["a later type", [callsAt("InternalIP,ExternalIP"), PUBLIC], []],
  ],
});

test("a Node's name that DNS lacks is not taken for the cloud's", () => {
  const line =
    'Error from server: Get "https://n1:10250/containerLogs/a/b/c": dial tcp: lookup n1 on 192.0.2.53:53: no such host';
  const [{ object, hint }] = findingsOf("known-sentence", [controller(), server(1)], line);
  expect(object.name).toBe("n1");
  expect(hint).toContain("--kubelet-preferred-address-types");
});
