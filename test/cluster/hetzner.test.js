import { expect, test } from "vitest";
import { HETZNER } from "../../src/cluster/providers/hetzner/index.js";
import { controller, credentials, server, TOKEN } from "./hetzner-cluster.js";
import {
  configMap,
  findingsOf,
  node,
  secret,
  service,
  storageClass,
  testRules,
  UNINITIALIZED,
  workload,
} from "./support.js";

const CONTROLLER = "Deployment/hcloud";
const release = (tag) => ({ image: `hetznercloud/hcloud-cloud-controller-manager:${tag}` });
const withEnv = (env, more) => controller({ env, ...more });
const annotated = (annotations, more) =>
  service(
    "a",
    Object.fromEntries(
      Object.entries(annotations).map(([key, value]) => [
        `load-balancer.hetzner.cloud/${key}`,
        value,
      ]),
    ),
    more,
  );
const providing = (ip) =>
  node("a", undefined, {
    taints: [UNINITIALIZED],
    annotations: { "alpha.kubernetes.io/provided-node-ip": ip },
  });
const ROBOT = { ROBOT_ENABLED: "true", ROBOT_USER: "u", ROBOT_PASSWORD: "p" };
const NETWORK = { HCLOUD_NETWORK: "net" };
const IPVS = configMap("kube-proxy", { "config.conf": "kind: X\nmode: ipvs\n" });
const PROXIED = annotated({ "uses-proxyprotocol": "true" });
const HTTPS = { protocol: "https", "http-certificates": "a", "http-redirect-http": "true" };
const ROOT = { labels: { "instance.hetzner.cloud/is-root-server": "true" } };
const PANIC = "panic: runtime error: invalid memory address or nil pointer dereference";
const driver = (tag, more) => workload("csi", `hetznercloud/hcloud-csi-driver:${tag}`, more);
const provisioning = (tag, args) =>
  driver(tag, {
    env: { ENABLE_PROVIDED_BY_TOPOLOGY: "true" },
    sidecars: [{ image: "sig-storage/csi-provisioner:v5.0.0", args }],
  });
const SPREAD = ["fsn1", "hel1"].map((region, index) =>
  server(index + 1, { labels: { "topology.kubernetes.io/region": region } }),
);

testRules({
  "service-annotations": [
    [
      "a datacenter as the location",
      [controller(), annotated({ location: "fsn1-dc14" })],
      ["error Service/a"],
    ],
    [
      "a bad zone that is not read",
      [controller(), annotated({ location: "fsn1", "network-zone": "net" })],
      ["warning Service/a"],
    ],
  ],
  "component-variables": [
    [
      "a network with a line break",
      [withEnv({ HCLOUD_NETWORK: "net\n" })],
      [`error ${CONTROLLER}`],
    ],
    [
      "a family in capitals",
      [withEnv({ HCLOUD_INSTANCES_ADDRESS_FAMILY: "IPv6" })],
      [`error ${CONTROLLER}`],
    ],
    [
      "a misspelt name",
      [withEnv({ HCLOUD_LOAD_BALANCER_LOCATION: "fsn1" })],
      [`warning ${CONTROLLER}`],
    ],
  ],
  "hetzner-token": [
    ["sound", [controller(), credentials], []],
    [
      "with a line break",
      [controller(), secret("hcloud", { token: `${TOKEN}\n` })],
      [`error ${CONTROLLER}`],
    ],
    [
      "short, where that is refused",
      [controller(release("v1.21.0")), secret("hcloud", { token: "abc" })],
      [`error ${CONTROLLER}`],
    ],
    [
      "short, where that is allowed",
      [controller(), secret("hcloud", { token: "abc" })],
      [`warning ${CONTROLLER}`],
    ],
    ["from a file", [driver("v2.9.0", { env: { HCLOUD_TOKEN_FILE: "/token" } })], []],
    [
      "empty, beside a file",
      [withEnv({ HCLOUD_TOKEN: "", HCLOUD_TOKEN_FILE: "/token" })],
      [`error ${CONTROLLER}`],
    ],
    [
      "short, for an old driver",
      [driver("v2.9.0", { env: { HCLOUD_TOKEN: "abc" } })],
      ["error Deployment/csi"],
    ],
    ["empty", [withEnv({ HCLOUD_TOKEN: "" })], [`error ${CONTROLLER}`]],
  ],
  "hetzner-variables-together": [
    [
      "a location and a zone",
      [
        withEnv({
          HCLOUD_LOAD_BALANCERS_LOCATION: "fsn1",
          HCLOUD_LOAD_BALANCERS_NETWORK_ZONE: "eu-central",
        }),
      ],
      [`error ${CONTROLLER}`],
    ],
    ["Robot and routes", [withEnv({ ...ROBOT, ...NETWORK })], [`error ${CONTROLLER}`]],
    [
      "Robot and a network with no routes",
      [withEnv({ ...ROBOT, ...NETWORK, HCLOUD_NETWORK_ROUTES_ENABLED: "false" })],
      [],
    ],
    ["Robot with no login", [withEnv({ ROBOT_ENABLED: "true" })], [`error ${CONTROLLER}`]],
    [
      "the same where that is allowed",
      [withEnv({ ROBOT_ENABLED: "true" }, release("v1.31.0"))],
      [],
    ],
  ],
  "hetzner-robot-off": [
    ["off", [controller(), node("a", "hcloud://bm-7")], ["error Node/a"]],
    ["on", [withEnv(ROBOT), node("a", "hrobot://7")], []],
    ["known by its label", [controller(), node("a", undefined, ROOT)], ["error Node/a"]],
    ["meant to be left alone", [controller(), node("a", "metal://7", ROOT)], ["warning Node/a"]],
    [
      "Syself's fork",
      [
        controller({ image: "ghcr.io/syself/hetzner-cloud-controller-manager:v2.0.1" }),
        node("a", "hcloud://bm-7"),
      ],
      [],
    ],
  ],
  "hetzner-node-ip-unknown": [
    ["private, with no network", [controller(), providing("10.0.0.2")], ["error Node/a"]],
    ["private, with a network", [withEnv(NETWORK), providing("10.0.0.2")], []],
    [
      "a vSwitch, before 1.24",
      [withEnv({ ...ROBOT, ...NETWORK }), providing("10.0.0.2")],
      ["warning Node/a"],
    ],
    [
      "a vSwitch, since",
      [withEnv({ ...ROBOT, ...NETWORK }, release("v1.24.0")), providing("10.0.0.2")],
      [],
    ],
    ["IPv6", [controller(), providing("2001:db8::1")], ["error Node/a"]],
  ],
  "hetzner-no-location": [
    ["nowhere", [controller(), annotated({})], ["error Service/a"]],
    ["on the controller", [withEnv({ HCLOUD_LOAD_BALANCERS_LOCATION: "fsn1" }), annotated({})], []],
    ["it exists already", [controller(), annotated({}, { hasAddress: true })], []],
  ],
  "hetzner-private-without-network": [
    [
      "by default",
      [withEnv({ HCLOUD_LOAD_BALANCERS_USE_PRIVATE_IP: "true" }), annotated({})],
      ["error Service/a"],
    ],
    [
      "overridden",
      [
        withEnv({ HCLOUD_LOAD_BALANCERS_USE_PRIVATE_IP: "true" }),
        annotated({ "use-private-ip": "false" }),
      ],
      [],
    ],
  ],
  "hetzner-public-targets-without-public-ip": [
    ["private servers", [withEnv(NETWORK), server(1), annotated({})], ["warning Service/a"]],
  ],
  "hetzner-other-network-zone": ["ash", "hel1"].map((location, index) => [
    location,
    [
      controller(),
      server(1, { labels: { "topology.kubernetes.io/region": "fsn1" } }),
      annotated({ location }),
    ],
    index === 0 ? ["warning Service/a"] : [],
  ]),
  "hetzner-only-tcp": [
    [
      "UDP",
      [controller(), annotated({}, { ports: [{ port: 53, protocol: "UDP" }] })],
      ["warning Service/a"],
    ],
  ],
  "hetzner-tls": [
    [
      "managed, with no domains",
      [controller(), annotated({ "certificate-type": "managed" })],
      ["error Service/a"],
    ],
    [
      "a certificate over TCP",
      [controller(), annotated({ "http-certificates": "a" })],
      ["warning Service/a"],
    ],
    ["a redirect beside port 80", [controller(), annotated(HTTPS)], ["error Service/a"]],
    ["a redirect alone", [controller(), annotated(HTTPS, { ports: [{ port: 443 }] })], []],
  ],
  "hetzner-proxy-protocol-inside": [
    ["an old controller", [controller(release("v1.20.0")), PROXIED], ["warning Service/a"]],
    ["the first with ipMode", [controller(release("v1.21.0")), server(1), PROXIED], []],
    [
      "an old Kubernetes",
      [controller(), server(1, { release: "v1.29.3" }), PROXIED],
      ["warning Service/a"],
    ],
  ],
  "hetzner-ipvs-health-checks": [
    [
      "private targets",
      [withEnv(NETWORK), IPVS, annotated({ "use-private-ip": "true" })],
      ["warning Service/a"],
    ],
    ["public targets", [controller(), IPVS, annotated({})], ["warning Service/a"]],
    [
      "no private ingress",
      [
        withEnv(NETWORK),
        IPVS,
        annotated({ "use-private-ip": "true", "disable-private-ingress": "true" }),
      ],
      [],
    ],
  ],
  "hetzner-private-address-in-dns": [
    [
      "with external-dns",
      [withEnv(NETWORK), workload("external-dns", "a"), annotated({})],
      ["warning Service/a"],
    ],
    ["without", [withEnv(NETWORK), annotated({})], []],
  ],
  "no-target-has-labels": [
    [
      "a label that no Node has",
      [controller(), server(1), annotated({ "node-selector": "role=web" })],
      ["warning Service/a"],
    ],
    [
      "one that fits",
      [controller(), server(1), annotated({ "node-selector": "kubernetes.io/os == linux,!a" })],
      [],
    ],
    [
      "labels that no one Node has together",
      [
        controller(),
        server(1, { labels: { a: "" } }),
        server(2, { labels: { b: "" } }),
        annotated({ "node-selector": "a,b" }),
      ],
      ["warning Service/a"],
    ],
  ],
  "hetzner-no-healthy-target": [
    [
      "a check of the Service's port",
      [controller(), server(1), annotated({ "health-check-port": "80" })],
      ["warning Service/a"],
    ],
    [
      "a check of its node port",
      [controller(), server(1), annotated({ "health-check-port": "30080" })],
      [],
    ],
  ],
  "hetzner-ignored-field": [
    [
      "a range",
      [controller(), annotated({}, { loadBalancerSourceRanges: ["192.0.2.0/24"] })],
      ["warning Service/a"],
    ],
    ["everyone", [controller(), annotated({}, { loadBalancerSourceRanges: ["0.0.0.0/0"] })], []],
  ],
  "hetzner-pods-outside-network": [
    [
      "another block",
      [withEnv(NETWORK, { args: ["--cluster-cidr=192.168.0.0/16"] }), server(1)],
      [`warning ${CONTROLLER}`],
    ],
    ["the same", [withEnv(NETWORK, { args: ["--cluster-cidr=10.244.0.0/16"] }), server(1)], []],
  ],
  "image-without-release": [
    ["latest", [controller(release("latest"))], [`warning ${CONTROLLER}`]],
    ["a release", [controller()], []],
    [
      "none at all",
      [controller({ image: "", command: ["hcloud-cloud-controller-manager"] })],
      [`error ${CONTROLLER}`],
    ],
  ],
  "hetzner-outdated-image": [
    ["a panic, before the fix", [controller(release("v1.30.0"))], [`warning ${CONTROLLER}`], PANIC],
    ["a panic, with it", [controller(release("v1.30.1"))], [], PANIC],
  ],
  "hetzner-class-allows-robot": [
    [
      "any Node",
      [node("a", "hrobot://7"), storageClass("a", "csi.hetzner.cloud")],
      ["warning StorageClass/a"],
    ],
    [
      "only the cloud's",
      [
        node("a", "hrobot://7"),
        storageClass("a", "csi.hetzner.cloud", {
          allowedTopologies: [
            {
              matchLabelExpressions: [
                { key: "instance.hetzner.cloud/provided-by", values: ["cloud"] },
              ],
            },
          ],
        }),
      ],
      [],
    ],
  ],
  "hetzner-volume-location": [
    ["release 2.0", [provisioning("2.0.1")], ["warning Deployment/csi"]],
    ["not strict", [provisioning("v2.21.2"), ...SPREAD], ["warning Deployment/csi"]],
    ["strict", [provisioning("v2.21.2", ["--strict-topology"]), ...SPREAD], []],
  ],
  "hetzner-shared-name": [
    [
      "twice",
      [
        controller(),
        annotated({ name: "x" }),
        service("b", { "load-balancer.hetzner.cloud/name": "x" }),
      ],
      ["warning Service/a"],
    ],
  ],
  "hetzner-driver-on-robot": [
    ["its controller, down", [driver("v2.9.0"), node("a", "hrobot://7")], ["warning Node/a"]],
    [
      "its controller, with a location",
      [
        driver("v2.9.0", { env: { HCLOUD_VOLUME_DEFAULT_LOCATION: "fsn1" } }),
        node("a", "hrobot://7"),
      ],
      [],
    ],
    [
      "no affinity",
      [
        workload("csi", "hetznercloud/hcloud-csi-driver:v2.9.0", { kind: "DaemonSet" }),
        node("a", "hrobot://7"),
      ],
      ["warning Node/a"],
    ],
  ],
});

const LINES = {
  "hetzner-target-in-other-zone":
    "ReconcileHCLBTargets: target n2: cross network zone is not supported (unsupported_error)",
  "hetzner-target-gone": "ReconcileHCLBTargets: target: server with ID 7 not found (invalid_input)",
  "hetzner-unknown-type": "web/a: load balancer type not found: lb1",
  "hetzner-no-device": "mkfs: The file /dev/disk/by-id/scsi-7 does not exist",
  "hetzner-volume-elsewhere": "not attached: server and volume must be in the same location",
  "hetzner-no-server-of-that-name": "n1: hcloud/instances.InstanceID: instance not found",
  "hetzner-robot-name-differs": "n1 differs from Robot name b",
  "hetzner-name-in-both": "found both a cloud & robot server for n1",
  "hetzner-robot-not-set-up": "n1: no robot client configured",
  "hetzner-robot-login-refused": "failed to get robot server n1: Unauthorized",
  "hetzner-node-name-variable": 'stopping: environment variable "NODE_NAME" is required',
  "hetzner-network-not-found": "stopping: Network net not found",
  "hetzner-controller-outside-network": "stopping: This node is not attached to Network net",
  "hetzner-server-outside-network": "n1: network 7 not attached to this server",
  "hetzner-route-without-server": "n1: hcloud/CreateRoute: cache.ByName: not found",
  "hetzner-route-for-ipv6": "n1: private networks do not support IPv6",
  "hetzner-route-refused": "hcloud/CreateRoute: invalid gateway",
  "hetzner-provider-id-prefix": "web/a: missing prefix hcloud://",
  "hetzner-neither-location-nor-zone":
    "web/a: neither load-balancer.hetzner.cloud/location nor a zone",
  "hetzner-private-ip-without-network": "web/a: use private ip: missing network id",
  "hetzner-target-without-public-ip": "web/a: refused (missing_ipv4)",
  "hetzner-robot-target-refused": "web/a: refused (ip_not_owned)",
  "hetzner-no-room-in-network": "web/a: refused (no_subnet_available)",
  "hetzner-port-taken": "web/a: refused (source_port_already_used)",
  "hetzner-certificate-not-found": "web/a: GetCertificateByNameOrID: not found",
  "hetzner-name-taken": "web/a: load balancer refused (uniqueness_error)",
  "hetzner-too-many-targets": "web/a: max number of targets reached",
  "hetzner-token-refused": "stopping: entered token is invalid",
  "hetzner-token-read-only": "refused (token_readonly)",
  "hetzner-rate-limit": "refused (rate_limit_exceeded)",
  "hetzner-attached-before-upgrade": "no mount: missing device path",
  "hetzner-attachment-limit": "no attachment: max number of attachments per server",
  "hetzner-no-topology": "no volume: no topology key found on CSINode n1",
  "hetzner-no-metadata": "failed to fetch server ID from metadata service",
};

test.each(Object.entries(HETZNER.sentences))("the sentence %s", (name, { message }) => {
  const objects = [controller(), credentials, server(1), annotated({ location: "fsn1" })];
  const found = findingsOf(
    "known-sentence",
    objects,
    `E0304 09:14:10.481203 1 a.go:1] ${LINES[name]}`,
  );
  expect(found.map((each) => each.message)).toEqual([message]);
});

test("the driver's ordinary use of the metadata service is no failure", () => {
  const line = 'level=debug msg="getting location from metadata service"';
  expect(findingsOf("known-sentence", [controller()], line)).toEqual([]);
});
