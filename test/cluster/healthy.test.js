// Healthy clusters of common makes, with the things in them that look like faults. None may get a diagnostic.
import { expect, test } from "vitest";
import { diagnoseCluster } from "../../src/cluster/index.js";
import { controller, credentials } from "./hetzner-cluster.js";
import { configMap, live, node, service, storageClass, workload } from "./support.js";

const running = (name, image, more) => workload(name, image, { state: "running", ...more });
const registrar = (path) => ({
  image: "registry.k8s.io/sig-storage/csi-node-driver-registrar:v2.12.0",
  args: [`--kubelet-registration-path=${path}`],
});
const plugin = (name, image, driver, more) =>
  running(name, image, {
    kind: "DaemonSet",
    sidecars: [registrar(`/var/lib/kubelet/plugins/${driver}/csi.sock`)],
    ...more,
  });
/** A DaemonSet for a kind of Node that the cluster does not have. */
const spare = (daemons) => ({ ...daemons, status: { desiredNumberScheduled: 0, numberReady: 0 } });
const WINDOWS = { pod: { nodeSelector: { "kubernetes.io/os": "windows" } } };
const READY = { phase: "Running", containerStatuses: [{ ready: true }] };
const pod = (
  name,
  container,
  { owner = { kind: "Node" }, status = READY, namespace = "kube-system" } = {},
) =>
  live(
    "Pod",
    name,
    {
      metadata: { ownerReferences: [owner] },
      spec: { nodeName: "n1", containers: [container] },
      status,
    },
    namespace,
  );
const event = (kind, reason, message) =>
  live(
    "Event",
    reason,
    { type: "Warning", reason, message, involvedObject: { kind, namespace: "web", name: "shop" } },
    "web",
  );
const moveTo = (namespace, object) => ({ ...object, metadata: { ...object.metadata, namespace } });
const served = (annotations) => service("front", annotations, { hasAddress: true });

const server = (number, more) =>
  node(`n${number}`, `hcloud://${number}`, {
    addresses: ["10.0.1.1", { type: "ExternalIP", address: "198.51.100.1" }],
    ...more,
  });
const HETZNER = [
  controller({ state: "running" }),
  credentials,
  served({ "load-balancer.hetzner.cloud/location": "fsn1" }),
];
const ON_AWS = node(
  "ip-10-0-1-7.eu-west-1.compute.internal",
  "aws:///eu-west-1a/i-06de2fe4425ab61cb",
  { addresses: ["10.0.1.7"] },
);
const ON_AZURE = node(
  "aks-pool-0",
  "azure:///subscriptions/3c1f7a52-9d04-4e6b-8a17-5b2e90c4d6f1/resourceGroups/mc/providers/Microsoft.Compute/virtualMachineScaleSets/aks-pool/virtualMachines/0",
  { addresses: ["10.224.0.4"] },
);
const EBS = "public.ecr.aws/ebs-csi-driver/aws-ebs-csi-driver:v1.47.0";
const OPENSHIFT = "quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:abc";
const script = (line) => ["/bin/bash", "-c", `set -o allexport\nexec /bin/${line}`];
const distribution = (name, ...args) =>
  server(1, {
    release: `v1.31.4+${name}1`,
    labels: { "node-role.kubernetes.io/control-plane": "true" },
    annotations: { [`${name}.io/node-args`]: JSON.stringify(["server", ...args]) },
  });

const MAKES = {
  kubeadm: [
    ...HETZNER,
    server(1),
    pod("kube-controller-manager-n1", {
      image: "registry.k8s.io/kube-controller-manager:v1.31.4",
      command: ["kube-controller-manager", "--cloud-provider=external"],
    }),
    configMap("kubeadm-config", {
      ClusterConfiguration: "kubernetesVersion: v1.31.4\nnetworking: { podSubnet: 10.244.0.0/16 }",
    }),
    event(
      "GitRepository",
      "GitOperationFailed",
      "dial tcp: lookup git.example.org on 10.96.0.10:53: no such host",
    ),
    event(
      "HelmRelease",
      "InstallFailed",
      'User "system:serviceaccount:web:shop" cannot list resource "secrets" in API group ""',
    ),
    event("Pod", "Failed", 'Failed to pull image "shop:1": not found'),
  ],
  k3s: [...HETZNER, distribution("k3s", "--disable-cloud-controller", "--disable", "servicelb")],
  RKE2: [...HETZNER, distribution("rke2", "--cloud-provider-name", "external")],
  Talos: [
    ...HETZNER,
    server(1),
    running("talos", "ghcr.io/siderolabs/talos-cloud-controller-manager:v1.9.0", {
      args: ["--cloud-provider=talos", "--controllers=node-csr-approval"],
    }),
  ],
  kops: [
    ON_AWS,
    served(),
    running("aws", "registry.k8s.io/provider-aws/cloud-controller-manager:v1.31.0", {
      args: [
        "--cloud-provider=aws",
        "--allocate-node-cidrs=true",
        "--cluster-cidr=100.64.0.0/10",
        "--configure-cloud-routes=false",
      ],
    }),
  ],
  "a host of other clusters' control planes": [
    ...HETZNER,
    server(1),
    ...[
      running("kube-apiserver", "registry.k8s.io/kube-apiserver:v1.31.4"),
      workload("ccm", "registry.k8s.io/provider-aws/cloud-controller-manager:v1.31.0"),
    ].map((each) => moveTo("guest", each)),
    pod(
      "kube-apiserver-7d-x",
      {},
      { owner: { kind: "ReplicaSet", name: "kube-apiserver-7d" }, namespace: "guest" },
    ),
  ],
  EKS: [
    ON_AWS,
    node("fargate-ip-10-0-2-9", "aws:///eu-west-1a/0a1b/fargate-ip-10-0-2-9", {
      labels: { "eks.amazonaws.com/compute-type": "fargate" },
    }),
    served({
      "service.beta.kubernetes.io/aws-load-balancer-type": "external",
      "service.beta.kubernetes.io/aws-load-balancer-nlb-target-type": "ip",
    }),
    plugin("ebs-csi-node", EBS, "ebs.csi.aws.com"),
    spare(plugin("ebs-csi-node-windows", EBS, "ebs.csi.aws.com", WINDOWS)),
    storageClass("gp2", "kubernetes.io/aws-ebs"),
    pod(
      "hook-x",
      { image: EBS },
      { owner: { kind: "Job", name: "hook" }, status: { phase: "Succeeded" } },
    ),
  ],
  AKS: [
    ON_AZURE,
    served(),
    running(
      "cloud-node-manager",
      "mcr.microsoft.com/oss/kubernetes/azure-cloud-node-manager:v1.31.1",
      { kind: "DaemonSet", command: ["cloud-node-manager", "--node-name=aks-pool-0"] },
    ),
    plugin("smb", "registry.k8s.io/sig-storage/smbplugin:v1.16.0", "smb.csi.k8s.io"),
    spare(
      plugin("smb-win", "registry.k8s.io/sig-storage/smbplugin:v1.16.0", "", {
        ...WINDOWS,
        sidecars: [registrar(String.raw`C:\\var\\lib\\kubelet\\plugins\\smb.csi.k8s.io\\csi.sock`)],
      }),
    ),
  ],
  GKE: [
    node("gke-pool-1", "gce://demo-project/europe-west4-a/gke-pool-1", {
      addresses: ["10.164.0.2"],
      release: "v1.31.4-gke.1256000",
    }),
    served({ "cloud.google.com/neg": '{"ingress":true}' }),
    plugin(
      "pdcsi-node",
      "gke.gcr.io/gcp-compute-persistent-disk-csi-driver:v1.15.1-gke.1",
      "pd.csi.storage.gke.io",
    ),
    spare(
      plugin(
        "gcsfusecsi-node",
        "gke.gcr.io/gcs-fuse-csi-driver:v1.8.3-gke.2",
        "gcsfuse.csi.storage.gke.io",
        { pod: { nodeSelector: { fuse: "true" } } },
      ),
    ),
    storageClass("standard", "kubernetes.io/gce-pd"),
  ],
  OpenShift: [
    ON_AZURE,
    served(),
    running("azure", OPENSHIFT, {
      command: script(
        "azure-cloud-controller-manager --cloud-provider=azure --cloud-config=/etc/cloud/cloud.conf --controllers=*,-cloud-node --configure-cloud-routes=false --concurrent-service-syncs=10",
      ),
      mounts: { "/etc/cloud": "merged" },
      pod: { volumes: [{ name: "merged", emptyDir: {} }] },
    }),
    running("azure-nodes", OPENSHIFT, {
      kind: "DaemonSet",
      command: script("azure-cloud-node-manager --node-name=aks-pool-0"),
    }),
  ],
  "OKD, whose tags are its own releases": [
    ON_AWS,
    workload("aws", "quay.io/openshift/origin-aws-cloud-controller-manager:4.10.0", {
      state: "unknown",
      args: ["--cloud-provider=aws", "--configure-cloud-routes=false", "--port=0"],
    }),
  ],
};

test.each(Object.entries(MAKES))("%s", (_, objects) => {
  expect(diagnoseCluster({ objects }).diagnostics).toEqual([]);
});

test("OpenShift's programs are found inside their scripts", () => {
  expect(diagnoseCluster({ objects: MAKES.OpenShift }).components.map(({ role }) => role)).toEqual([
    "cloud-controller",
    "node-manager",
  ]);
});
