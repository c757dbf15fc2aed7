import { expect, test } from "vitest";
import { renderAll } from "../openstack/render.js";
import { CONTROLLER, CSI, NSX, SHA1, YAML } from "./support.js";

const as = (consumer, texts) => texts.map((text) => [text, { consumer }]);
const after = (start, ...bodies) => bodies.map((body) => `${start}${body}\n`);
const inGlobal = (text, line) => text.replace("user", `${line}\nuser`);
const INTERNAL = "internal-network-subnet-cidr";

// prettier-ignore
const INPUTS = [
  ...as("cloud-controller-manager", [
    ...after(
      CONTROLLER,
      "server = https://vc1/sdk", "server = vc1:8443", "port = https", "port = 5480", `thumbprint = ${SHA1.toLowerCase()}`,
      "ca-file = /etc/certs/", "ca-file = ca.pem", "caFile = /ca.pem", `insecure-flag = true\nthumbprint = ${SHA1}`,
      ...['","', '"a;b"', "/north/vm/k8s", "dc1 dc2", "a,,b", "", "a\ndatacenters = b",
        "a\n[Workspace]\ndatacenter = b"].map((value) => `datacenters = ${value}`),
      ...['"CORP\\\\\\\\svc"', "CORP/svc", '"CORP\\\\svc@corp"', "svc"].map((value) => `user = ${value}`),
      ...["IPv6", "ipv4,ipv4", "ipv4,ipv6", "ipv5", ",ipv4"].map((value) => `ip-family = ${value}`), "ipFamily = ipv6",
      "secret-name = s", "secret-namespace = N\nsecret-name = a/b", "secret-namespace = n\nsecret-name = s\npassword = d",
      "secret-namespace = n\nsecret-name = kube-system", "cluster-id = blue", "folder = k8s",
      '[VirtualCenter "https://vc2"]', "[VirtualCenter]", "[Network]\npublic-network = lan",
    ),
    ...["server = vc1", "server = vc0", "api-disable = true", "secrets-directory = logins",
      "secrets-directory = /s\nsecret-name = s\nsecret-namespace = n"].map((line) => inGlobal(CONTROLLER, line)),
    `${inGlobal(CONTROLLER, "insecure-flag = true")}insecure-flag = false`,
    `${inGlobal(CONTROLLER, "datacenters = a")}datacenters = b`,
    `${inGlobal(CONTROLLER, `thumbprint = ${SHA1}`)}[VirtualCenter "vc2"]`,
    `${CONTROLLER.replace("vc1", "vc1.a.b")}[VirtualCenter "vc2.a.b"]\ndatacenters = south\nserver = vc1.a.b`,
    "[Global]\nuser = a@b", "[Workspace]\nserver = vc1",
    ...after('[VirtualCenter "vc1"]\n', "", "user = a@b\npasword = c", "secret-name = s", "[Global]\nsecret-name = s\nsecrets-directory = /s"),
    ...after(`${CONTROLLER}[Labels]\n`, "zone = a", "zone = a\nregion = a", "zone = k8s-region\nregion = k8s-zone",
      "region = r\nzone = a,b", "region = r\nzone = topology.kubernetes.io/zone"),
    ...after(
      `${CONTROLLER}[Nodes]\n`,
      ...["10.0.0.0/24, 10.1.0.0/24", "169.254.1.0/24", "10.0.0.5/32", "2001:db8::/64",
        `10.0.0.0/24\n${INTERNAL} = 10.1.0.0/24`].map((value) => `${INTERNAL} = ${value}`),
      ...["10.0.0.5", "10.0.0.5/24", "0.0.0.0/0"].map((value) => `internal-vm-network-name = lan\nexclude-${INTERNAL} = ${value}`),
      ...["10.0.0.0/24", "ens192", "/north/network/lan", "lan,wan"].map((value) => `internal-vm-network-name = ${value}`),
      `${INTERNAL} = 10.0.0.0/24\nexclude-${INTERNAL} = 10.0.0.0/16`, `exclude-${INTERNAL} = 10.0.0.5/32`, "external-vm-network-name = wan",
      `${INTERNAL} = 10.0.0.0/24\ninternal-vm-network-name = lan\nexternal-vm-network-name = wan`, "internalVmNetworkName = lan",
    ),
  ]),
  ...after(
    YAML,
    "  b:", "  b:\n    port: 443", "  b:\n    server: VC1", "  labels:\n    zone: a", "    ipFamily: [ipv4, '']", "    datacenters: ['', '']",
    "    ipFamily: [ipv4, ipv6]\nnodes:\n  internalNetworkSubnetCidr: 10.0.0.0/24\n  externalNetworkSubnetCidr: 2001:db8::/64",
    "route:\n  routerPath: t1",
  ),
  YAML.replace("vcenter", "  user: a@b\n  password: c\nvcenter"),
  "global:\n  server: vc1\n  user: a@b\n  password: c\nvcenter:\n",
  ...[
    [/ {2}host.*\n/, ""], ["password: d", "caFile: /certs/"], ["SMALL", "small"], ["/infra/tier-1s/t1", "t1"], ["udpAppProfileName",
      "udp-app-profile-name"],
    ["  ipPoolName: pool\n", ""], ["ipPoolName: pool", "ipPoolName: pool\n  ipPoolId: p1"],
  ].map(([old, typed]) => NSX.replace(old, typed)),
  ...as("csi", [
    ...after(
      CSI,
      "server = vc1", "server = vc2.example.com", "secret-name = s", "user = svc", "datacenters = north,,south", "migration-datastore-url = fast-01",
      "targetvSANFileShareClusters = a, b", "ip-family = ipv4", "targetvSANFileShareDatastoreURLs = ds:///a", '[VirtualCenter "vc2"]',
      `${[2, 3, 4, 5, 6].map((n) => `[VirtualCenter "vc${n}"]\n`).join("")}[Labels]\ntopology-categories = a`,
      "[Snapshot]\nglobal-max-snapshots-per-block-volume = 33", '[TopologyCategory "a"]\nlabel = example.com/a',
    ),
    ...after(`${CSI}[NetPermissions "a"]\n`, "", "ips = 10.0.0.0/24,10.1.0.0/24", "ips = *\npermissions = NO_ACCESS",
      "ips = *\npermissions = read_only", "cidr = 10.0.0.0/24"),
    ...after(`${CSI}[Labels]\n`, "zone = a", "zone = a\ntopology-categories = b", "topology-categories = a,a", "topology-categories = a,b,c,d,e,f"),
    ...["csi-auth-check-intervalinmin = -1", "cnsvolumeoperationrequest-cleanup-intervalinmin = -1", "query-limit = -1",
      "vcenterip = vc1"].map((line) => inGlobal(CSI, line)),
    CSI.replace("cluster-id = blue\n", ""), CSI.replace("blue", "b".repeat(65)), CSI.replace("password = c", "secret-name = s"), YAML,
  ]),
];

test("vSphere's diagnostics read as they did", async () => {
  await expect(renderAll("vsphere", INPUTS)).toMatchFileSnapshot("__snapshots__/diagnostics.txt");
});
