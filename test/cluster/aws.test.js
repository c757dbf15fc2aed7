import { expect, test } from "vitest";
import { diagnoseCluster } from "../../src/cluster/index.js";
import { AWS } from "../../src/cluster/providers/aws/index.js";
import {
  findingsOf,
  node,
  secret,
  service,
  storageClass,
  testRules,
  UNINITIALIZED,
  workload,
} from "./support.js";

const PREFIX = "service.beta.kubernetes.io/aws-load-balancer-";
const IMAGE = "registry.k8s.io/provider-aws/cloud-controller-manager:v1.31.1";
const ARGS = ["--cloud-provider=aws", "--configure-cloud-routes=false"];

const controller = workload("aws", IMAGE, { args: ARGS });
const configured = (text) => [
  workload("aws", IMAGE, {
    args: [...ARGS, "--cloud-config=/etc/aws/cloud.conf"],
    mounts: { "/etc/aws": "conf" },
  }),
  secret("conf", { "cloud.conf": `[Global]\n${text}\n` }),
];
const ebs = (more, tag = "v1.47.0") =>
  workload("ebs", `public.ecr.aws/ebs-csi-driver/aws-ebs-csi-driver:${tag}`, more);
const instance = node("a", "aws:///eu-west-1a/i-0123456789abcdef0", { labels: { pool: "edge" } });
const joining = (name, annotations) =>
  node(name, undefined, { taints: [UNINITIALIZED], annotations });
const dualStack = joining("i-0a", {
  "alpha.kubernetes.io/provided-node-ip": "10.0.0.1,2001:db8::1",
});
const disks = (parameters) => [instance, storageClass("a", "ebs.csi.aws.com", { parameters })];
const shares = (parameters) => [instance, storageClass("a", "efs.csi.aws.com", { parameters })];

/** As on EKS, with no controller in sight. */
const asking = (annotations, spec) => [
  instance,
  service(
    "a",
    Object.fromEntries(Object.entries(annotations).map(([key, value]) => [PREFIX + key, value])),
    spec,
  ),
];
const [TCP, UDP] = ["TCP", "UDP"].map((protocol) => ({ port: 53, protocol }));
const [ERROR, WARNING] = [["error Service/a"], ["warning Service/a"]];

test.each([
  [IMAGE, "aws-cloud-controller-manager"],
  [
    "rancher/mirrored-provider-aws-cloud-controller-manager:v1.27.1",
    "aws-cloud-controller-manager",
  ],
  [
    "602401143452.dkr.ecr.eu-west-1.amazonaws.com/eks/aws-ebs-csi-driver:v1.30.0",
    "aws-ebs-csi-driver",
  ],
  ["amazon/aws-efs-csi-driver:v1.7.0", "aws-efs-csi-driver"],
  ["quay.io/openshift/origin-aws-ebs-csi-driver-operator:4.15", undefined],
])("%s runs %s", (image, name) => {
  expect(diagnoseCluster({ objects: [workload("a", image)] }).components[0]?.name).toBe(name);
});

testRules({
  "component-flags": [
    [
      "external, on the controller",
      [workload("aws", IMAGE, { args: ["--cloud-provider=external"] })],
      ["error Deployment/aws"],
    ],
    [
      "a flag of a later driver",
      [ebs({ args: ["--legacy-xfs=true"] }, "v1.33.0")],
      ["error Deployment/ebs"],
    ],
  ],
  "routes-without-cluster-cidr": [
    [
      "the chart's defaults",
      [workload("aws", IMAGE, { args: ["--cloud-provider=aws"] })],
      ["error Deployment/aws"],
    ],
  ],
  "no-provider-id-and-no-taint": [
    ["a driver that is down", [ebs(), node("a")], ["error Node/a"]],
    ["a driver that has IMDS", [ebs({ state: "running" }), node("a")], []],
    [
      "a hybrid Node",
      [
        controller,
        instance,
        node("b", undefined, { labels: { "eks.amazonaws.com/compute-type": "hybrid" } }),
      ],
      [],
    ],
  ],
  "service-annotations": [
    ["NLB in capitals", asking({ type: "NLB" }), WARNING],
    ["False, which is true", asking({ internal: "False" }), WARNING],
    ["the old way to say internal", asking({ internal: "0.0.0.0/0" }), []],
    ["a duration for seconds", asking({ "healthcheck-interval": "10s" }), ERROR],
    [
      "the other controller's",
      asking({ scheme: "internet-facing", "listener-attributes.TCP-80": "a=b" }),
      [],
    ],
  ],
  "class-parameters": [
    [
      "any letter case, and tags",
      disks({ Type: "gp3", iopspergb: "50", tagSpecification_1: "a=b" }),
      [],
    ],
    ["the in-tree zone", disks({ zone: "eu-west-1a" }), ["warning StorageClass/a"]],
    ["True, which does not encrypt", disks({ encrypted: "True" }), ["warning StorageClass/a"]],
    ["a unit", disks({ throughput: "125MiB" }), ["error StorageClass/a"]],
  ],
  "aws-node-name": [
    ["a short name", [controller, joining("ip-10-0-1-7")], ["error Node/ip-10-0-1-7"]],
    [
      "names that are found",
      [
        controller,
        ...["ip-10-0-1-7.ec2.internal", "ip-10-0-1-8.eu-west-1.compute.internal", "i-0a"].map(
          (name) => joining(name),
        ),
      ],
      [],
    ],
    [
      "any name, with an ID",
      [controller, node("a", "aws:///i-0a", { taints: [UNINITIALIZED] })],
      [],
    ],
  ],
  "aws-other-region": [
    ["another zone of the region", [...configured("Zone=eu-west-1b"), instance], []],
    ["another region", [...configured("Zone=eu-west-2a"), instance], ["error Node/a"]],
    ["the driver's", [ebs({ env: { AWS_REGION: "us-east-1" } }), instance], ["error Node/a"]],
    [
      "an ID with no zone",
      [ebs({ env: { AWS_REGION: "us-east-1" } }), node("a", "aws:///i-0a")],
      [],
    ],
  ],
  "aws-ipv6-not-reported": [
    ["no config", [controller, dualStack], ["error Node/i-0a"]],
    ["both families", [...configured("NodeIPFamilies=ipv4\nNodeIPFamilies=ipv6"), dualStack], []],
    ["a config that is not shown", [configured("")[0], dualStack], []],
  ],
  "aws-two-attachment-limits": [
    [
      "both",
      [ebs({ args: ["--volume-attach-limit=9", "--reserved-volume-attachments=2"] })],
      ["error Deployment/ebs"],
    ],
    [
      "one at its default",
      [ebs({ args: ["--volume-attach-limit=-1", "--reserved-volume-attachments=2"] })],
      [],
    ],
  ],
  "aws-iops-twice": [["both", disks({ iops: "3000", iopsPerGB: "50" }), ["error StorageClass/a"]]],
  "aws-share-parameter-missing": [
    [
      "no mode",
      shares({ fileSystemId: "fs-01", directoryPerms: "700" }),
      ["warning StorageClass/a"],
    ],
    ["for volumes made by hand", shares({}), []],
  ],
  "aws-protocols": [
    ["UDP on a classic one", asking({}, { ports: [UDP] }), ERROR],
    ["the same beside the controller", [controller, ...asking({}, { ports: [UDP] })], ERROR],
    ["UDP on a network one", asking({ type: "nlb" }, { ports: [UDP] }), []],
    ["mixed", asking({ type: "nlb" }, { ports: [TCP, UDP] }), ERROR],
    ["mixed, for the other controller", asking({ type: "external" }, { ports: [TCP, UDP] }), []],
  ],
  "aws-refused-field": [
    ["affinity", asking({}, { sessionAffinity: "ClientIP" }), ERROR],
    [
      "an address, on one that exists",
      asking({}, { loadBalancerIP: "203.0.113.7", hasAddress: true }),
      WARNING,
    ],
    [
      "a class",
      asking({}, { sessionAffinity: "ClientIP", loadBalancerClass: "service.k8s.aws/nlb" }),
      [],
    ],
  ],
  "aws-ignored-annotation": [
    ["an internal scheme", asking({ scheme: "internal" }), WARNING],
    ["said both ways", asking({ scheme: "internal", internal: "true" }), []],
    ["PROXY on a network one", asking({ type: "nlb", "proxy-protocol": "*" }), WARNING],
    ["fixed addresses on a classic one", asking({ "eip-allocations": "eipalloc-1" }), WARNING],
    ["Pods as targets", asking({ type: "nlb", "nlb-target-type": "ip" }), WARNING],
    [
      "what happens anyway",
      asking({ scheme: "internet-facing", "nlb-target-type": "instance" }),
      [],
    ],
  ],
  "no-target-has-labels": [
    ["a label that is there", asking({ "target-node-labels": "pool=edge, kubernetes.io/os" }), []],
    ["another value", asking({ "target-node-labels": "pool=web" }), WARNING],
  ],
  "load-balancer-class": [
    ["missing", asking({ type: "external" }), WARNING],
    [
      "there",
      [
        ...asking({ type: "external" }),
        workload("lbc", "public.ecr.aws/eks/aws-load-balancer-controller:v2.7.0"),
      ],
      [],
    ],
  ],
});

const LINES = {
  "aws-no-registry-login":
    "cannot pull 1.dkr.ecr.eu-west-1.amazonaws.com/shop: no basic auth credentials",
  "aws-no-cluster-tag": "could not start: AWS cloud failed to find ClusterID",
  "aws-web-identity-refused": "no volume: WebIdentityErr: failed",
  "aws-no-credentials": "call failed: no EC2 IMDS role found, operation error ec2imds: GetMetadata",
  "aws-driver-finds-no-instance": "stopping: node providerID empty",
  "aws-no-metadata": "stopping: operation error ec2imds: GetRegion, canceled",
  "aws-volume-forbidden": "could not create volume: UnauthorizedOperation",
  "aws-volume-vanishes": "failed to get an available volume in EC2: InvalidVolume.NotFound",
  "aws-attachment-limit": "vol-1: expected device to be attached but was attaching",
  "aws-xfs-too-new": "mount -t xfs /dev/a /b: wrong fs type, bad option, bad superblock",
  "aws-share-unreachable": 'mount: Failed to resolve "fs-01.efs.eu-west-1.amazonaws.com"',
  "aws-share-denied": "failed: mount.nfs4: access denied by server",
  "aws-no-subnets": "web/a: could not find any suitable subnets",
  "aws-security-group-tags": "web/a: Multiple untagged security groups found",
  "aws-addresses-and-subnets": "web/a: Must have same number of EIP AllocationIDs",
  "aws-type-changed": "web/a: cannot update Load Balancer Type annotation",
  "aws-certificate-not-found": "web/a: CertificateNotFound",
  "aws-too-many-rules": "web/a: RulesPerSecurityGroupLimitExceeded",
  "aws-route-table": "no routes: unable to find route table for AWS cluster: a",
  "aws-route-to-stranger": 'error listing routes: node with instanceID "i-0b" not found',
};

test.each(Object.entries(AWS.sentences))("the sentence %s", (name, { message }) => {
  const found = findingsOf(
    "known-sentence",
    [controller, ebs(), ...asking({})],
    `E0304 09:14:10.481203 1 a.go:1] ${LINES[name]}`,
  );
  expect(found.map((each) => each.message)).toEqual([message]);
});
