import { expect, test } from "vitest";
import { diagnoseCluster } from "../../src/cluster/index.js";
import { SENTENCES } from "../../src/cluster/providers/openstack/sentences.js";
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

const LOGIN = `[Global]
auth-url = https://keystone.example.org:5000/v3
region = north
application-credential-id = 0123456789abcdef0123456789abcdef
application-credential-secret = made-up-Zq9
`;
const USE_CLOUDS =
  "[Global]\nuse-clouds = true\nclouds-file = /etc/config/clouds.yaml\ncloud = main\n";
const CLOUDS = `clouds:
  main:
    region_name: north
    auth:
      auth_url: https://keystone.example.org:5000/v3
      application_credential_id: 0123456789abcdef0123456789abcdef
      application_credential_secret: made-up-Zq9
`;
const ID = "3f2b8c1e-7a45-4d09-9e6b-52c0d1a7f384";
const CONFIG_FLAG = "--cloud-config=/etc/config/cloud.conf";
const mounts = { "/etc/config": "conf" };
const conf = (more = "") => secret("conf", { "cloud.conf": LOGIN + more });
const balancing = (lines) => conf(`[LoadBalancer]\n${lines}`);

const controller = ({ tag = "v1.31.1", args = [], ...more } = {}) =>
  workload("occm", `registry.k8s.io/provider-os/openstack-cloud-controller-manager:${tag}`, {
    args: ["--cloud-provider=openstack", "--cluster-name=blue", CONFIG_FLAG, ...args],
    mounts,
    ...more,
  });
const cinder = (args = [CONFIG_FLAG], tag = "v1.32.0", more = {}) =>
  workload("cinder", `registry.k8s.io/provider-os/cinder-csi-plugin:${tag}`, {
    args: ["--endpoint=unix://csi/csi.sock", ...args],
    mounts,
    ...more,
  });
const manila = workload("manila", "registry.k8s.io/provider-os/manila-csi-plugin:v1.31.0", {
  args: [
    "--drivername=nfs.manila.csi.openstack.org",
    "--share-protocol-selector=NFS",
    "--fwdendpoint=unix:///var/lib/kubelet/plugins/csi-nfsplugin/csi.sock",
  ],
});
const server = (name, more) => node(name, `openstack:///${ID}`, more);
const inZone = (zone) => server(zone, { labels: { "topology.kubernetes.io/zone": zone } });
const annotated = (annotations, more, name = "a") =>
  service(
    name,
    Object.fromEntries(
      Object.entries(annotations).map(([key, value]) => [
        `loadbalancer.openstack.org/${key}`,
        value,
      ]),
    ),
    more,
  );
const sharing = (name, port, hasAddress) =>
  annotated({ "load-balancer-id": ID }, { hasAddress, ports: [{ port }] }, name);
const inCinderZone = (availability) =>
  storageClass("disk", "cinder.csi.openstack.org", { parameters: { availability } });
const NODE_ONLY = "--provide-controller-service=false";
const IGNORES_ZONE = conf("[BlockStorage]\nignore-volume-az = true");
const TWO_ADDRESSES = server("a", { addresses: ["10.0.0.5", "192.168.0.5"] });
const ONE_NETWORK = conf("[Networking]\ninternal-network-name = inner");
const OVN = "lb-provider = ovn\nlb-method = SOURCE_IP_PORT\n";
const LOCAL = { externalTrafficPolicy: "Local" };

// prettier-ignore
testRules({
  "component-flags": [
    ["external on the controller", [controller({ args: ["--cloud-provider=external"] })], ["error Deployment/occm"]],
    ["a flag before its backport", [cinder([CONFIG_FLAG, NODE_ONLY], "v1.29.0")], ["error Deployment/cinder"]],
    ["a flag after its backport", [cinder([CONFIG_FLAG, NODE_ONLY], "v1.28.3")], []],
  ],
  "config-path": [
    ["a node plugin may do without", [cinder([NODE_ONLY, "--cloud-config=/etc/none"])], []],
    ["an older one may not", [cinder([NODE_ONLY, "--cloud-config=/etc/none"], "v1.31.0")], ["error Deployment/cinder"]],
    ["the second of a list", [cinder([`${CONFIG_FLAG},/etc/config/more.conf`]), conf()], ["error Secret/conf"]],
  ],
  "config-content": [
    ["clouds.yaml beside it", [controller(), secret("conf", { "cloud.conf": USE_CLOUDS, "clouds.yaml": CLOUDS })], []],
    ["clouds.yaml under another key", [controller(), secret("conf", { "cloud.conf": USE_CLOUDS, "clouds.yml": CLOUDS })], ["error Secret/conf"]],
    ["a login in variables", [controller({ env: { OS_PASSWORD: "x" } }), secret("conf", { "cloud.conf": "[Global]\nregion = north" })], []],
    ["a node plugin with no login", [
      cinder([NODE_ONLY, CONFIG_FLAG]), secret("conf", { "cloud.conf": "[BlockStorage]\nrescan-on-resize = true" }),
    ], []],
  ],
  "paths-in-config": [
    ["a CA that is not mounted", [controller(), conf("ca-file = /etc/ca/ca.pem")], ["error Deployment/occm"]],
    ["a CA that may be in the image, while the controller is down", [controller(), conf("ca-file = /etc/ssl/certs/ca-certificates.crt")], ["warning Deployment/occm"]],
  ],
  "routes-without-cluster-cidr": [
    ["with a router", [controller(), conf(`[Route]\nrouter-id = ${ID}`)], ["error Deployment/occm"]],
    ["with none", [controller(), conf()], []],
  ],
  "load-balancers-off": [["switched off", [controller(), balancing("enabled = false"), service("a")], ["error Service/a"]]],
  "service-annotations": [
    ["True, which Go ignores", [controller(), annotated({ "keep-floatingip": "True" })], ["warning Service/a"]],
    ["a name for an ID", [controller(), annotated({ "floating-network-id": "public" })], ["warning Service/a"]],
    ["an unknown method", [controller({ tag: "v1.32.0" }), annotated({ "lb-method": "random" })], ["error Service/a"]],
  ],
  "openstack-required-flags": [
    ["no config", [cinder([])], ["error Deployment/cinder"]],
    ["no config on a Node", [cinder([NODE_ONLY])], []],
    ["no --nodeid in 1.21", [cinder(undefined, "v1.21.0")], ["error Deployment/cinder"]],
  ],
  "openstack-other-region": [
    ["in the ID", [controller(), conf(), node("a", `openstack://south/${ID}`)], ["error Node/a"]],
    ["in the label", [controller(), conf(), server("a", { labels: { "topology.kubernetes.io/region": "south" } })], ["warning Node/a"]],
    ["the same", [controller(), conf(), node("a", `openstack://north/${ID}`), server("b")], []],
  ],
  "openstack-several-networks": [
    ["with no choice made", [controller(), conf(), TWO_ADDRESSES], ["warning Node/a"]],
    ["with a network named", [controller(), ONE_NETWORK, TWO_ADDRESSES], []],
    ["one of each family", [controller(), conf(), server("a", { addresses: ["10.0.0.5", "fd00::5"] })], []],
  ],
  "openstack-node-ip-filtered": [
    ["a Node that waits", [
      controller({ state: "running" }),
      ONE_NETWORK, node("a", "", { taints: [UNINITIALIZED], annotations: { "alpha.kubernetes.io/provided-node-ip": "10.0.0.5" } }),
    ], ["warning Node/a"]],
  ],
  "openstack-cloud-name": [
    ["with no section", [cinder([CONFIG_FLAG, "--cloud-name=east"]), conf()], ["error Deployment/cinder"]],
    ["with one", [cinder([CONFIG_FLAG, "--cloud-name=east"]), conf(LOGIN.replace("]", ' "east"]'))], []],
  ],
  "openstack-volume-zone-ignored": [
    ["two zones", [cinder(), IGNORES_ZONE, inZone("a"), inZone("b")], ["warning Secret/conf"]],
    ["one zone", [cinder(), IGNORES_ZONE, inZone("a")], []],
  ],
  "openstack-volume-zone-without-node": [
    ["tied to the zone", [cinder(), conf(), inZone("a"), inCinderZone("nova")], ["warning StorageClass/disk"]],
    ["ignoring the zone", [cinder(), IGNORES_ZONE, inZone("a"), inCinderZone("nova")], []],
    ["with no topology", [cinder([CONFIG_FLAG, "--with-topology=false"]), conf(), inZone("a"), inCinderZone("nova")], []],
  ],
  "openstack-manila-without-mounter": [
    ["alone", [manila], ["warning Deployment/manila"]],
    ["beside one", [
      manila, workload("nfs", "nfsplugin", { pod: { volumes: [{ hostPath: { path: "/var/lib/kubelet/plugins/csi-nfsplugin" } }] } }),
    ], []],
  ],
  "openstack-manila-class-without-secret": [
    ["no parameters", [manila, storageClass("share", "nfs.manila.csi.openstack.org")], ["error StorageClass/share"]],
  ],
  "openstack-default-cluster-name": [
    ["with a Service", [controller({ args: ["--cluster-name=kubernetes"] }), service("a")], ["warning Deployment/occm"]],
    ["with a name", [controller(), service("a")], []],
  ],
  "openstack-local-without-monitor": [
    ["by default", [controller(), conf(), service("a", {}, LOCAL)], ["warning Service/a"]],
    ["with create-monitor", [controller(), balancing("create-monitor = true"), service("a", {}, LOCAL)], []],
    ["with the annotation", [controller(), conf(), annotated({ "enable-health-monitor": "true" }, LOCAL)], []],
  ],
  "openstack-proxy-protocol": [
    ["beside X-Forwarded-For", [controller(), annotated({ "proxy-protocol": "v2", "x-forwarded-for": "true" })], ["error Service/a"]],
    ["v2 too early", [controller({ tag: "v1.30.0" }), annotated({ "proxy-protocol": "v2" })], ["warning Service/a"]],
    ["before ipMode", [controller({ tag: "v1.29.0" }), conf(), annotated({ "proxy-protocol": "true" })], ["warning Service/a"]],
    ["with ipMode", [controller(), conf(), annotated({ "proxy-protocol": "true" })], []],
  ],
  "openstack-unknown-class": [
    ["unknown", [controller(), conf(), annotated({ class: "constructor" })], ["error Service/a"]],
    ["known", [controller(), conf(`[LoadBalancerClass "dmz"]\nsubnet-id = ${ID}`), annotated({ class: "dmz" })], []],
  ],
  "openstack-ovn-limits": [
    ["HTTP", [controller(), balancing(OVN), annotated({ "x-forwarded-for": "true" })], ["error Service/a"]],
    ["source ranges", [controller(), balancing(OVN), service("a", {}, { loadBalancerSourceRanges: ["10.0.0.0/8"] })], ["warning Service/a"]],
    ["HTTP on amphora", [controller(), conf(), annotated({ "x-forwarded-for": "true" })], []],
  ],
  "openstack-always-internal": [
    ["a floating network", [controller(), balancing("internal-lb = true"), annotated({ "floating-network-id": ID })], ["warning Service/a"]],
  ],
  "no-target-has-labels": [
    ["no match", [controller(), inZone("a"), annotated({ "node-selector": "edge" })], ["warning Service/a"]],
    ["a match", [controller(), inZone("a"), annotated({ "node-selector": "kubernetes.io/os, topology.kubernetes.io/zone=a" })], []],
  ],
  "openstack-sharing-refused": [
    ["one port", [controller(), conf(), sharing("a", 80, true), sharing("b", 80)], ["error Service/b"]],
    ["two ports", [controller(), conf(), sharing("a", 80, true), sharing("b", 443)], []],
    ["a third Service", [controller(), conf(), sharing("a", 80, true), sharing("b", 443, true), sharing("c", 53)], ["error Service/c"]],
    ["internal", [controller(), balancing("internal-lb = true"), sharing("a", 80, true), sharing("b", 443)], ["error Service/b"]],
  ],
});

const printing = (text) => `E0304 09:14:10.481203       1 main.go:12] ${text}`;

// prettier-ignore
const LINES = {
  "volume-in-other-zone": "2 node(s) had volume node affinity conflict",
  "ca-not-read": "stopping: failed to read and parse /etc/ca.pem certificate",
  "no-auth-url": "no login: unsupported protocol scheme \"\"",
  "no-load-balancer-api": "error getting loadbalancer for Service web/a: Resource not found",
  "no-address-pairs": "no route: Unrecognized attribute(s) 'allowed_address_pairs'",
  "no-server-of-that-name": "error syncing 'a': failed to get instance metadata for node a: failed to find object",
  "servers-share-name": "cannot set up node a: multiple results where only one expected",
  "provider-id-refused": `ProviderID "" didn't match expected format "openstack:///InstanceID"`,
  "no-octavia": "Failed to create an OpenStack LoadBalancer client: No suitable endpoint could be found",
  "no-endpoint": "Failed to GetOpenStackProvider : No suitable endpoint could be found in the service catalog.",
  "unknown-authority": 'Post "https://id.example.org/v3/auth/tokens": x509: certificate signed by unknown authority',
  "provider-not-enabled": "got 400: Provider 'amphora' is not enabled.",
  "provider-lacks-option": "got 501: Provider 'ovn' does not support a requested option",
  "no-subnet": "failed to get subnet to create load balancer for service web/a: failed to find object",
  "no-floating-network": "Floating network configuration not provided for Service web/a",
  "floating-ip-taken": "floating IP 203.0.113.9 is not available",
  "wrong-floating-network": "External network 1 is not reachable from subnet 2",
  "subnet-not-found": `error creating loadbalancer: Subnet ${ID} not found.`,
  "load-balancer-gone": `failed to get load balancer ${ID}: failed to find object`,
  "load-balancer-failed": `loadbalancer ${ID} has gone into ERROR state`,
  "sharing-failed": "the listener port 80 already exists",
  "tls-container": 'failed to get tls container "x"',
  "only-tcp": "only TCP LoadBalancer is supported for openstack load balancers",
  "port-security-off": "failed to update security group: Port security must be enabled",
  "volume-zone-invalid": "CreateVolume failed: Availability zone 'a' is invalid.",
  "attach-across-zones": "Instance 1 and volume 2 are not in the same availability_zone.",
  "volume-type-not-found": "Volume type with name fast could not be found.",
  "old-cinder": "Version 3.34 is not supported by the API.",
  "too-many-volumes": "attach failed: No more available PCI slots",
  "no-metadata": "[NodeGetInfo] unable to retrieve instance id of node",
  "no-device": "Unable to find Device path for volume",
  "cloud-not-named": "[CreateVolume] specified cloud undefined",
  "manila-no-mounter": "still connecting to unix:///plugins/csi-nfsplugin/csi.sock",
  "manila-secret": "invalid OpenStack secrets: missing required parameter 'os-authURL'",
};

test.each(Object.entries(SENTENCES))("the sentence %s", (name, { message }) => {
  const line = printing(LINES[name.replace("openstack-", "")]);
  expect(findingsOf("known-sentence", [controller(), cinder()], line)).toMatchObject([{ message }]);
});

test("a healthy cluster with its usual log gets nothing", () => {
  const text = [
    "Error initialising Routes support: router-id not set in cloud provider config",
    "Failed to create an OpenStack Secret client: No suitable endpoint could be found in the service catalog.",
  ]
    .map(printing)
    .join("\n");
  const objects = [
    controller({ state: "running" }),
    conf(),
    server("a", { addresses: ["10.0.0.5"] }),
    service("a", {}, { hasAddress: true }),
  ];
  expect(diagnoseCluster({ objects, logs: [{ name: "occm.log", text }] }).diagnostics).toEqual([]);
});
