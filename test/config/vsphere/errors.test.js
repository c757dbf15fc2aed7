// An error means that the program's source proves harm. Each pair differs only in whether it does.
import { expect, test } from "vitest";
import { fixConfig, formatConfig, parseConfig, validateConfig } from "../../../src/config/index.js";
import { codes, errorsOf } from "../support.js";
import { CONTROLLER, CSI, SHA1, vsphere, YAML } from "./support.js";

const inGlobal = (text, lines) => text.replace("user", `${lines}\nuser`);
const SECRET = "secret-name = s\nsecret-namespace = n";

test.each([
  [`${CONTROLLER}thumbprint = 3a`, "insecure-flag = true"],
  [`${CSI}thumbprint = 3a`, "ca-file = /ca.pem"],
  [`${CSI}ca-file = /certs/`, "insecure-flag = true"],
  [`${CONTROLLER}caFile = /ca.pem`, `thumbprint = ${SHA1}`],
  [inGlobal(CONTROLLER, "port = https"), "port = 443"],
  [inGlobal(CONTROLLER, "ip-family = IPv4"), "ip-family = ipv4"],
  [inGlobal(CONTROLLER, 'datacenters = ","'), "datacenters = north"],
  [inGlobal(CONTROLLER, "ipFamily = ipv6"), "ip-family = ipv6"],
  [CONTROLLER.replace("= c", "= <no value>"), SECRET],
  [CONTROLLER.replace("= c", "= a#b"), "password = d"],
  [`${CONTROLLER}secret-name = S\nsecret-namespace = n`, "user = a@b\npassword = c"],
  [
    `${CONTROLLER}[Nodes]\ninternal-network-subnet-cidr = 10.0.0.0/24\nexclude-internal-network-subnet-cidr = 10.0.0.0/8`,
    "internal-vm-network-name = lan",
  ],
])("%j has an error, but not with %j", (text, cure) => {
  expect(errorsOf(validateConfig(text, vsphere))).toHaveLength(1);
  expect(errorsOf(validateConfig(`${text}\n${cure}`, vsphere))).toEqual([]);
});

test.each([
  `${CONTROLLER}datacenters = "north,"`,
  `${CONTROLLER}datacenters = " north , south "`,
  `${CONTROLLER}ip-family = "ipv4,"`,
  `${CONTROLLER}port = 0443`,
  `${CONTROLLER}server = svc@vc1`,
  `${CONTROLLER}user = "-----BEGIN CERTIFICATE-----\\nMIIB\\n-----END CERTIFICATE-----\\n"`,
  "[GC]\nendpoint = supervisor.default.svc\ntanzukubernetescluster-uid = 7c1e",
  `${CSI}port = +443`,
  `${CSI.replace("vc1", "192.0.2.7")}server = vc1.example.com`,
  `${CSI}[NetPermissions "a"]\nips = *\npermission = READ_WRITE`,
])("%j works, and has no error", (text) => {
  expect(errorsOf(validateConfig(text, vsphere))).toEqual([]);
});

test.each([
  [`${CONTROLLER}ca-file = /certs/\ninsecure-flag = true`, "invalid-path"],
  [`${CONTROLLER}port = +443`, "out-of-range"],
  [inGlobal(CSI, "cnsvolumeoperationrequest-cleanup-intervalinmin = -1"), "out-of-range"],
  [`${CONTROLLER}[LoadBalancer]\ntags = {"a": "b"}`, "wrong-type|dropped-quotes"],
  [`${YAML}loadBalancerClass:\n  web:`, "missing-key"],
])("%j does not work", (text, code) => {
  expect(codes(errorsOf(validateConfig(text, vsphere)))).toContainEqual(
    expect.stringMatching(code),
  );
});

const NODES = `${YAML}nodes:\n  internalNetworkSubnetCidr: 10.0.0.0/24`;

test.each([
  [`${NODES},10.1.0.0/24`, "invalid-cidr", ["1.21", "1.22.4"], ["1.22", "1.22.5", "1.23.0"]],
  [
    `${NODES}\n  excludeInternalNetworkSubnetCidr: 10.0.0.5/32`,
    "key-too-new",
    ["v1.22.4"],
    ["v1.22.5"],
  ],
  [inGlobal(CONTROLLER, "api-disable = true"), "ineffective-setting", ["1.23.1"], ["1.23.0"]],
  [
    `${CSI}user = svc`,
    "invalid-user",
    ["2.6.4", "3.1.2", "3.2", "1.31"],
    ["2.0", "2.6.3", "2.7", "v3.1.1"],
  ],
  [`${CSI}[Labels]\ntopology-categories = a`, "key-too-new", ["2.0", "2.3"], ["2.4", "1.31"]],
  [`${CSI}[Labels]\nzone = a\nregion = b`, "deprecated-key", ["2.4"], ["2.3"]],
  [`${CSI}ca-file = /ca.pem`, "key-too-new", ["3.2"], ["3.3"]],
  [
    `${CSI}targetvSANFileShareDatastoreURLs = ds:///vmfs/volumes/vsan:5/`,
    "removed-key",
    ["3.2"],
    ["2.0", "3.1.2"],
  ],
  [
    `${CSI}targetvSANFileShareDatastoreURLs = ds:///vmfs/volumes/vsan:5/, ds:///vmfs/volumes/6/`,
    "invalid-url",
    ["2.0", "3.1.2"],
    [],
  ],
  [
    `${CSI.replace(/user[^]*= c/, "")}vc-session-manager-url = https://s`,
    "missing-credentials",
    ["3.5.0", "3.7"],
    ["3.5.1", "3.6"],
  ],
])("%j gets %s in %j, and nothing in %j", (text, code, faulty, sound) => {
  for (const version of faulty)
    expect(codes(validateConfig(text, { ...vsphere, version }))).toContain(code);
  for (const version of sound)
    expect([version, validateConfig(text, { ...vsphere, version })]).toEqual([version, []]);
});

test("a thumbprint that the driver's release ignores only warns, since the system may trust the CA", () => {
  const found = validateConfig(`${CSI}thumbprint = ${SHA1}`, { ...vsphere, version: "2.2.1" });
  expect(found).toMatchObject([{ code: "key-too-new", severity: "warning" }]);
});

test("a release of the driver settles whose file it is", () => {
  expect(parseConfig(CONTROLLER, { ...vsphere, version: "2.0" }).value).toHaveProperty("csi");
  expect(parseConfig(CONTROLLER, { ...vsphere, version: "1.31" }).value).not.toHaveProperty("csi");
});

test.each([
  `${CONTROLLER}thumbprint = ${SHA1.toLowerCase()}\nca-file = /ca.pem`,
  `${CSI}targetvSANFileShareClusters = a, b`,
  `${CSI}datacenters = a,,b`,
])("fix leaves the working file %j alone", (text) => {
  expect(fixConfig(text, vsphere).text).toBe(text);
});

test.each([
  `${CONTROLLER}[VirtualCenter "https://bob:Zq9hunter2@vc2/sdk"]`,
  `${CONTROLLER}server = bob:Zq9hunter2@vc2`,
  `${CONTROLLER}[NSXT]\nhost = bob:Zq9hunter2@nsx\nvmc-auth-host = https://bob:Zq9hunter2@vmc`,
  `${CSI}migration-datastore-url = ds://bob:Zq9hunter2@a`,
  CSI.replace('[VirtualCenter "vc1"]', "vcenterip = bob:Zq9hunter2@vc2"),
  `${CSI}[VirtualCenter "bob:Zq9hunter2@vc2"]\n[Labels]\ntopology-categories = a`,
])("the password in a URL of %j is hidden, and is written again", (text) => {
  const parsed = parseConfig(text, vsphere);
  expect(JSON.stringify([parsed, validateConfig(text, vsphere)])).not.toContain("Zq9hunter2");
  const written = formatConfig(parsed.value, vsphere);
  expect(written.value).toContain("Zq9hunter2");
  expect(JSON.stringify(written.diagnostics)).not.toContain("Zq9hunter2");
});

test.each(["<IP or FQDN of vCenter>", "${VCENTER}", "{{ vcenter }}"])(
  "a vCenter named %s is a placeholder",
  (name) => {
    const text = `[VirtualCenter "${name}"]\nuser = a@b\npassword = c\n`;
    expect(validateConfig(text, { provider: "vsphere" })).toMatchObject([
      { code: "placeholder", severity: "error" },
    ]);
  },
);
