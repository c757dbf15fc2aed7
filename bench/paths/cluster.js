import { diagnoseCluster } from "cloud-provider-core/cluster";

const metadata = (name, index, more) => ({
  name,
  uid: `00000000-0000-4000-8000-${String(index).padStart(12, "0")}`,
  resourceVersion: String(index),
  creationTimestamp: "2026-01-01T00:00:00Z",
  ...more,
});

/** A Node without its list of images and its managed fields, which would only slow `JSON.parse`. */
function makeNode(index) {
  const [high, low] = [index >> 8, index & 255];
  const name = `node-${index}`;
  const labels = {
    "kubernetes.io/arch": "amd64",
    "kubernetes.io/hostname": name,
    "kubernetes.io/os": "linux",
    "node.kubernetes.io/instance-type": "cx32",
    "topology.kubernetes.io/region": "fsn1",
    "topology.kubernetes.io/zone": "fsn1-dc14",
  };
  const annotations = { "alpha.kubernetes.io/provided-node-ip": `10.0.${high}.${low}` };
  const podCIDR = `10.${128 + (high >> 1)}.${low}.${(high & 1) * 128}/25`;
  const time = "2026-06-01T00:00:00Z";
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: metadata(name, index, { labels, annotations }),
    spec: { providerID: `hcloud://${index + 1}`, podCIDR, podCIDRs: [podCIDR] },
    status: {
      addresses: [
        { type: "InternalIP", address: `10.0.${high}.${low}` },
        { type: "Hostname", address: name },
        { type: "ExternalIP", address: `198.18.${high}.${low}` },
      ],
      capacity: { cpu: "4", memory: "8130356Ki", pods: "110" },
      conditions: ["MemoryPressure", "DiskPressure", "PIDPressure", "Ready"].map((type) => ({
        type,
        status: type === "Ready" ? "True" : "False",
        lastHeartbeatTime: time,
        lastTransitionTime: time,
      })),
      nodeInfo: { architecture: "amd64", kubeletVersion: "v1.31.4", operatingSystem: "linux" },
    },
  };
}

function makeService(index) {
  const annotations = {
    "load-balancer.hetzner.cloud/location": "fsn1",
    "load-balancer.hetzner.cloud/name": `lb-${index}`,
    "load-balancer.hetzner.cloud/use-private-ip": "true",
  };
  return {
    apiVersion: "v1",
    kind: "Service",
    metadata: metadata(`service-${index}`, index, { namespace: "web", annotations }),
    spec: {
      type: "LoadBalancer",
      ports: [80, 443].map((port) => ({ port, nodePort: 30_000 + port, protocol: "TCP" })),
      selector: { app: `app-${index}` },
    },
    status: { loadBalancer: { ingress: [{ ip: "203.0.113.7" }] } },
  };
}

const container = {
  image: "hetznercloud/hcloud-cloud-controller-manager:v1.23.0",
  args: ["--cloud-provider=hcloud", "--allow-untagged-cloud", "--cluster-cidr=10.128.0.0/9"],
  env: [
    { name: "HCLOUD_TOKEN", value: "t".repeat(64) },
    { name: "HCLOUD_NETWORK", value: "net" },
  ],
};

const controller = {
  kind: "Deployment",
  metadata: metadata("hcloud", 0, { namespace: "kube-system" }),
  spec: { template: { spec: { containers: [container], tolerations: [{ operator: "Exists" }] } } },
  status: { readyReplicas: 1 },
};

function compareAt(nodes, services) {
  const text = JSON.stringify([
    controller,
    ...Array.from({ length: nodes }, (_, index) => makeNode(index)),
    ...Array.from({ length: services }, (_, index) => makeService(index)),
  ]);
  const objects = JSON.parse(text);
  const [problem] = diagnoseCluster({ objects }).diagnostics;
  if (problem) throw new Error(`The cluster should be sound: ${problem.message}`);
  return {
    name: `diagnoseCluster, ${nodes} Nodes and ${services} Services`,
    run: () => diagnoseCluster({ objects }),
    peerName: "JSON.parse",
    peer: () => JSON.parse(text),
    atMost: 3,
  };
}

export const comparisons = [compareAt(5_000, 2_000), compareAt(50_000, 20_000)];
