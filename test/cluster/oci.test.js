import { expect, test } from "vitest";
import { diagnoseCluster } from "../../src/cluster/index.js";
import { OCI } from "../../src/cluster/providers/oci/index.js";
import { findingsOf, node, secret, service, storageClass, testRules, workload } from "./support.js";

const LB = "service.beta.kubernetes.io/oci-load-balancer-";
const NLB = "oci-network-load-balancer.oraclecloud.com/";
const NETWORK = { "oci.oraclecloud.com/load-balancer-type": "nlb" };
const SUBNET = "ocid1.subnet.oc1.phx.aaaa";
const CONFIG =
  "useInstancePrincipals: true\ncompartment: ocid1.compartment.oc1..aaaa\nvcn: ocid1.vcn.oc1.phx.aaaa\n";

const running = (name, more, tag = "v1.31.0") =>
  workload(name, `ghcr.io/oracle/cloud-provider-oci:${tag}`, {
    command: [`/usr/local/bin/${name}`],
    ...more,
  });
const mounts = { "/etc/oci": "conf" };
const controller = (loadBalancer = `subnet1: ${SUBNET}`) => [
  running("oci-cloud-controller-manager", {
    args: ["--cloud-provider=oci", "--cloud-config=/etc/oci/a.yaml"],
    mounts,
  }),
  secret("conf", { "a.yaml": `${CONFIG}loadBalancer:\n  ${loadBalancer}\n` }),
];
const driver = (key, env) => [
  running("oci-csi-controller-driver", { mounts, env }),
  secret("conf", { [key]: CONFIG }),
];
const plugin = (tag, state) =>
  running("oci-csi-node-driver", { kind: "DaemonSet", args: ["--nodeid=a"], state }, tag);
const instance = (labels) => node("a", "ocid1.instance.oc1.phx.aaaa", { labels });
const zoned = instance({ "topology.kubernetes.io/zone": "PHX-AD-1" });
const shares = (parameters) => [
  plugin(),
  storageClass("a", "fss.csi.oraclecloud.com", { parameters }),
];

/** As on OKE, where only the node plugin is in sight. */
const asking = (annotations, spec) => [plugin(), service("a", annotations, spec)];
const UDP = { ports: [{ port: 53, protocol: "UDP" }] };
const [ERROR, WARNING] = [["error Service/a"], ["warning Service/a"]];

test("the executable tells the programs of the one image apart", () => {
  const names = [
    "oci-cloud-controller-manager",
    "oci-csi-controller-driver",
    "oci-csi-node-driver",
  ];
  const objects = [...names, "oci-volume-provisioner"].map((name) => running(name));
  const { components } = diagnoseCluster({ objects });
  expect(components.map(({ name, release }) => [name, release])).toEqual(
    names.map((name) => [name, "1.31.0"]),
  );
});

testRules({
  "config-path": [
    ["the driver, with the controller's key", driver("cloud-provider.yaml"), ["error Secret/conf"]],
    ["named by its variable", driver("b.yaml", { CONFIG_YAML_FILENAME: "/etc/oci/b.yaml" }), []],
  ],
  "config-content": [
    ["no loadBalancer, for the driver", driver("config.yaml"), ["warning Secret/conf"]],
    [
      "the same for the controller",
      [controller()[0], secret("conf", { "a.yaml": CONFIG })],
      ["error Secret/conf"],
    ],
  ],
  "load-balancers-off": [["in the config", [...controller("disabled: true"), service("a")], ERROR]],
  "no-provider-id-and-no-taint": [
    ["the driver alone", [...driver("config.yaml"), node("a")], ["error Node/a"]],
  ],
  "misspelt-provisioner": [["the driver of file shares", shares({}), []]],
  "class-parameters": [
    [
      "an attachment that does not exist",
      [
        storageClass("a", "blockvolume.csi.oraclecloud.com", {
          parameters: { "attachment-type": "nvme" },
        }),
      ],
      ["error StorageClass/a"],
    ],
  ],
  "service-annotations": [
    ["seconds for milliseconds", asking({ [`${LB}health-check-interval`]: "10" }), ERROR],
    [
      "a mode in lower case, which is All",
      asking({ [`${LB}security-list-management-mode`]: "none" }),
      WARNING,
    ],
    ["one that only OKE has", asking({ "oci.oraclecloud.com/compartment-id": "a" }), []],
  ],
  "oci-zone-label": [
    ["a release that reads only the old label", [plugin("v1.28.0"), zoned], ["error Node/a"]],
    ["an older branch with the fix", [plugin("v1.27.3"), zoned], []],
    ["no label", [plugin(), instance()], ["error Node/a"]],
    ["no label, while it runs", [plugin(undefined, "running"), instance()], ["warning Node/a"]],
  ],
  "oci-udp": [
    ["by default", asking({}, UDP), ERROR],
    ["a network one", asking(NETWORK, UDP), []],
    [
      "with security lists",
      asking({ ...NETWORK, [`${NLB}security-list-management-mode`]: "All" }, UDP),
      ERROR,
    ],
  ],
  "oci-refused-together": [
    ["affinity", asking({}, { sessionAffinity: "ClientIP" }), ERROR],
    [
      "reserved and internal",
      asking({ [`${LB}internal`]: "true" }, { loadBalancerIP: "10.0.0.9" }),
      ERROR,
    ],
    ["reserved and public", asking({}, { loadBalancerIP: "203.0.113.7" }), []],
    [
      "the source, with Cluster",
      asking({ ...NETWORK, [`${NLB}is-preserve-source`]: "false" }),
      ERROR,
    ],
    [
      "the source, with Local",
      asking(
        { ...NETWORK, [`${NLB}is-preserve-source`]: "true" },
        { externalTrafficPolicy: "Local" },
      ),
      [],
    ],
  ],
  "oci-annotation-needs-another": [
    ["one bandwidth", asking({ [`${LB}shape`]: "flexible", [`${LB}shape-flex-min`]: "10" }), ERROR],
    [
      "one that exists keeps its own",
      asking({ [`${LB}shape`]: "flexible" }, { hasAddress: true }),
      [],
    ],
    ["a certificate with no ports", asking({ [`${LB}tls-secret`]: "a" }), WARNING],
  ],
  "oci-annotation-of-other-kind": [
    ["internal, on a network one", asking({ ...NETWORK, [`${LB}internal`]: "true" }), WARNING],
    ["the type left out", asking({ [`${NLB}subnet`]: SUBNET }), WARNING],
    ["said both ways", asking({ [`${LB}internal`]: "true", [`${NLB}internal`]: "true" }), []],
  ],
  "oci-no-subnet": [
    ["nowhere", [...controller("securityListManagementMode: None"), service("a")], ERROR],
    [
      "on the Service",
      [
        ...controller("securityListManagementMode: None"),
        service("a", { [`${LB}subnet1`]: SUBNET }),
      ],
      [],
    ],
    ["in the config", [...controller(), service("a")], []],
  ],
  "oci-share-parameter-missing": [
    ["no mount target", shares({ availabilityDomain: "PHX-AD-1" }), ["warning StorageClass/a"]],
    ["sound", shares({ availabilityDomain: "PHX-AD-1", mountTargetSubnetOcid: SUBNET }), []],
  ],
});

const LINES = {
  "oci-provider-id-empty": "no attachment: missing provider id for node a",
  "oci-compartment-unknown": "node a: compartmentID annotation missing",
  "oci-name-ambiguous": "too many instances returned for node name a",
  "oci-fixed-shape-limit": "web/a: over the limit lb-100mbps-count",
  "oci-private-subnet": "web/a: Private subnet with id a is not allowed in a public loadbalancer",
  "oci-reserved-address": "web/a: The IP address provided is not available for use",
  "oci-subnet-not-found": "stopping: get subnet for loadBalancer.subnet1",
  "oci-balancer-forbidden": "web/a: failed to ensure load balancer: NotAuthorizedOrNotFound",
  "oci-no-availability-domain": "not registered: Failed to get availability domain of node",
  "oci-wrong-availability-domain": "no volume: invalid available domain",
  "oci-encryption-needs-paravirtualized":
    "a has in transit encryption enabled, but attachment type is not paravirtualized",
  "oci-iscsi-fails": "no mount: iscsi: error adding node record",
  "oci-old-provisioner": "no volume: selfLink was empty",
};

test.each(Object.entries(OCI.sentences))("the sentence %s", (name, { message }) => {
  const found = findingsOf(
    "known-sentence",
    [...controller(), ...asking({}), zoned],
    `E0304 09:14:10.481203 1 a.go:1] ${LINES[name]}`,
  );
  expect(found.map((each) => each.message)).toEqual([message]);
});
