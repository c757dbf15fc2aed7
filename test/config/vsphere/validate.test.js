import { expect, test } from "vitest";
import { fixConfig, parseConfig, validateConfig } from "../../../src/config/index.js";
import { readCases } from "../../support/cases.js";
import { brief, errorsOf } from "../support.js";
import { CONTROLLER, CSI, NSX, SHA1, vsphere, YAML } from "./support.js";

/** Each diagnostic as its severity and code. All must be about the last line. */
function atLastLine(text, consumer) {
  const diagnostics = validateConfig(`${text}\n`, { ...vsphere, consumer });
  expect(diagnostics.map(({ line }) => line)).toEqual(
    diagnostics.map(() => text.split("\n").length),
  );
  return diagnostics.map(({ severity, code }) => `${severity} ${code}`).join(", ");
}

test.each([
  [`thumbprint = ${SHA1}`, ""],
  [`thumbprint = ${SHA1.toLowerCase()}`, "error invalid-certificate"],
  [`insecure-flag = true\nthumbprint = ${SHA1}`, "warning ineffective-setting"],
  ["ca-file = /etc/certs/", "error invalid-path"],
  ["caFile = /etc/ca.pem", "error unknown-key"],
  ["port = https", "error out-of-range"],
  ["port = 70000", "error out-of-range"],
  ["port = 5480", "warning risky-setting"],
  ["server = [2001:db8::40]", "error invalid-host"],
  ["server = 2001:db8::40", ""],
  ['datacenters = ","', "error stray-text"],
  ['datacenters = "north;south"', "warning list-in-one-value"],
  ["server = 192.0.2.400", "error invalid-host"],
  ['datacenters = "dc1 dc2"', "warning list-in-one-value"],
  ['datacenters = "Lab DC2"', ""],
  ["datacenters =", "warning ineffective-setting"],
  ["user = CORP/svc", "warning invalid-user"],
  ["user = svc%40vsphere.local", "warning invalid-user"],
  ['user = "CORP\\\\svc@corp.example"', "warning invalid-user"],
  ["[Labels]\nzone = k8s-region\nregion = k8s-zone", "warning risky-setting"],
  ["[Labels]\nregion = site\nzone = a,b", "warning list-in-one-value"],
  ["[Nodes]\ninternal-vm-network-name = ens192", "warning risky-setting"],
  ["[Nodes]\ninternal-network-subnet-cidr = 169.254.1.0/24", "warning ineffective-setting"],
  ["[Nodes]\ninternal-network-subnet-cidr = 10.0.0.5/32", "warning risky-setting"],
  [
    "ip-family = ipv6\n[Nodes]\ninternal-network-subnet-cidr = 10.0.0.0/24",
    "warning ineffective-setting",
  ],
  ["datacenters = /north/vm/k8s", "warning invalid-choice"],
  ["datacenters = north\ndatacenters = south", "warning repeated-key"],
  ["datacenters = north\n[Workspace]\ndatacenter = south", "warning risky-setting"],
  ["ip-family = IPv6", "error invalid-choice"],
  ["ip-family = ipv4,ipv4", "warning invalid-choice"],
  ["ip-family = ipv4,ipv6", "warning risky-setting"],
  ["user = administrator", "warning invalid-user"],
  ['user = "CORP\\\\\\\\svc"', "error invalid-user"],
  ["secret-name = s", "warning ineffective-setting"],
  ["secret-namespace = n\nsecret-name = kube-system/s", "error invalid-choice"],
  ["secret-namespace = n\nsecret-name = s\npassword = d", "warning shadowed-credentials"],
  ["[Network]\npublic-network = lan", "warning ineffective-setting"],
  ["[Network]\ninternal-vm-network-name = lan", "error misplaced-key"],
  ["[Disk]\nscsicontrollertype = pvscsi", ""],
  ["[Labels]\nzone = rack", "warning ineffective-setting"],
  ["[Labels]\nzone = rack\nregion = rack", "warning risky-setting"],
  ["[Nodes]\ninternal-network-subnet-cidr = 10.0.0.0/24, 10.1.0.0/24", "error invalid-cidr"],
  ["[Nodes]\ninternal-network-subnet-cidr = 2001:db8::/64", "warning ineffective-setting"],
  ["[Nodes]\ninternal-vm-network-name = /north/network/lan", "warning invalid-choice"],
  ["[Nodes]\ninternal-vm-network-name = lan,wan", "warning list-in-one-value"],
  ["[Nodes]\nexternal-vm-network-name = wan", "warning risky-setting"],
  ["[Nodes]\nexclude-external-network-subnet-cidr = 10.0.0.5/32", "warning risky-setting"],
  [
    "[Nodes]\ninternal-network-subnet-cidr = 10.0.0.0/24\nexclude-internal-network-subnet-cidr = 10.0.0.5/24",
    "error conflicting-settings",
  ],
])("the controller's INI with %j: %s", (lines, found) => {
  expect(atLastLine(CONTROLLER + lines, "cloud-controller-manager")).toBe(found);
});

test.each([
  ["    ip-family: [ipv6]", "error unknown-key"],
  ["    ipFamily: [ipv4, '']", "error invalid-choice"],
  ["    datacenters: ['', '']", "error invalid-choice"],
  ["    port: 0", ""],
  ["    tenantref: ''\n    secretref: ''", ""],
  ["    secretName: other", "warning ineffective-setting"],
  ["  b:\n    server: VC1", "warning risky-setting"],
  ["  b:\n    server: vc1\n    datacenters: [south]", ""],
  ["labels:\n  region: site\n  zone: topology.kubernetes.io/zone", "warning risky-setting"],
  ["    secretNamespace: vc-login\n    secretName: kube-system", "warning risky-setting"],
  ["  b:", "error missing-key"],
  ["nodes:\n  internalNetworkSubnetCIDR: 10.0.0.0/24", "error unknown-key"],
])("the controller's YAML with %j: %s", (lines, found) => {
  expect(atLastLine(YAML + lines)).toBe(found);
});

test.each([
  ["server = vc1", "warning unknown-key"],
  ["secret-name = s", "warning unknown-key"],
  ["datacenters = north,,south", "warning invalid-choice"],
  ["migration-datastore-url = fast-01", "warning invalid-url"],
  ["targetvSANFileShareClusters = a, b", "warning padded-value"],
  ['[NetPermissions "a"]', "warning risky-setting"],
  ['[NetPermissions "a"]\nips = 10.0.0.0/24,10.1.0.0/24', "warning invalid-cidr"],
  ['[NetPermissions "a"]\nips = *\npermissions = NO_ACCESS', "warning risky-setting"],
  ["[Snapshot]\nglobal-max-snapshots-per-block-volume = 33", "warning out-of-range"],
  ["[Labels]\ntopology-categories = topology.kubernetes.io/zone", "warning risky-setting"],
  ["[Labels]\ntopology-categories = a,a", "warning invalid-choice"],
])("the CSI driver's file with %j: %s", (lines, found) => {
  expect(atLastLine(CSI + lines, "csi")).toBe(found);
});

test.each([
  [`${CONTROLLER}datacenters = ","`, /deleted/],
  [`${CONTROLLER}datacenters = a\ndatacenters = b`, /deleted/],
  [
    '[Global]\nuser = a@b\npassword = c\ndatacenters = a\n[VirtualCenter "vc1"]\ndatacenters = b',
    /deleted/,
  ],
  [`${YAML}nodes:\n  internal-vm-network-name: lan`, /wrong address/],
])("says when a Node would be deleted or get the wrong address: %#", (text, words) => {
  expect(validateConfig(text, vsphere).map(({ message }) => message)).toEqual([
    expect.stringMatching(words),
  ]);
});

test("a misspelt key takes the blame for a missing login, unless credentials come from elsewhere", () => {
  const text = '[VirtualCenter "vc1"]\nuser = a@b\npasword = c';
  expect(atLastLine(text)).toBe("error unknown-key");
  expect(validateConfig('[VirtualCenter "vc1"]', { ...vsphere, credentials: "external" })).toEqual(
    [],
  );
});

const ofVSphere = (name) => readCases(name).filter(({ provider }) => provider === "vsphere");

test.each(ofVSphere("clouds-mistakes"))("$id is flagged at its line", (each) => {
  const { text, consumer, line, level } = each;
  expect(validateConfig(text, { ...vsphere, consumer })).toContainEqual(
    expect.objectContaining({ line, severity: level }),
  );
});

test.each(ofVSphere("clouds-clean"))("$id has no error, and is not changed", (each) => {
  const { text, consumer } = each;
  expect(errorsOf(validateConfig(text, { ...vsphere, consumer }))).toEqual([]);
  expect(fixConfig(text, vsphere)).toMatchObject({ text });
  expect(errorsOf(validateConfig(text, vsphere))).toEqual([]);
});

test.each(["vCenter", "vcenters", "VirtualCenter"])(
  "%s takes the blame for a file with no vCenter",
  (name) => {
    expect(validateConfig(YAML.replace("vcenter", name), vsphere)).toMatchObject([
      { code: "unknown-section", severity: "error", line: 4 },
    ]);
  },
);

test.each([
  ["vc1", "ineffective-setting"],
  ["VC1", "risky-setting"],
])("the global server %s beside the section vc1 gets %s", (server, code) => {
  const text = CONTROLLER.replace("user", `server = ${server}\nuser`);
  expect(validateConfig(text, vsphere)).toMatchObject([{ code, line: 2 }]);
});

test("a section that is indented under vcenter is told to move", () => {
  const [first] = validateConfig(`${YAML}  labels:\n    zone: a\n`, vsphere);
  expect(first).toMatchObject({
    line: 7,
    severity: "error",
    hint: expect.stringMatching(/top level/),
  });
});

test("the CSI driver's zone is deprecated, and an error beside topology-categories", () => {
  const found = (lines) =>
    validateConfig(`${CSI}[Labels]\n${lines}\n`, vsphere).map(
      ({ line, severity, code }) => `${line} ${severity} ${code}`,
    );
  expect(found("zone = a\nregion = b")).toEqual([
    "7 warning deprecated-key",
    "8 warning deprecated-key",
  ]);
  expect(found("zone = a\ntopology-categories = b")).toEqual([
    "7 error conflicting-settings",
    "8 error conflicting-settings",
  ]);
});

test("the name of an empty vCenter, which may be a piece of a password, is not shown", () => {
  const text = "vcenter:\n  a:\n    password: \n  qqq:\n";
  const said = [validateConfig(text, vsphere), parseConfig(text, vsphere).diagnostics];
  for (const each of said)
    expect(each).toContainEqual(expect.objectContaining({ line: 4, path: "vcenter/*" }));
  expect(JSON.stringify(said)).not.toContain("qqq");
});

test.each([
  [`${YAML}nodes:\n  internalNetworkSubnetCidr:\n    - 10.0.0.0/8\n`, 8],
  [`${YAML}labels:\n  - zone: a\n`, 7],
  ["vcenter:\n  - server: vc1\n", 1],
])("a block of the wrong type is shown at its key: %#", (text, line) => {
  expect(validateConfig(text, vsphere)).toMatchObject([{ code: "wrong-type", line }]);
});

test("the name of a vCenter that is not a block is not shown", () => {
  const text = "vcenter:\n  a:\n    server: vc1\n    password: x\n  qqq: zzz\n";
  const said = [validateConfig(text, vsphere), parseConfig(text, vsphere).diagnostics];
  for (const each of said) expect(each).toMatchObject([{ line: 5, path: "vcenter/*" }]);
  expect(JSON.stringify(said)).not.toMatch(/qqq|zzz/);
});

const briefly = (text) => brief(validateConfig(text, vsphere));

test.each([
  ["10.0.0.10/24", "8 warning risky-setting"],
  ["2001:db8:1::5/32", "8 warning risky-setting"],
  ["10.0.0.8/29"],
  ["10.0.0.10/32,2001:db8:1::5/128"],
])("the exclusion %s is judged by the bits beyond its length", (range, ...found) => {
  const nodes = `  excludeInternalNetworkSubnetCidr: ${range}\n  internalVmNetworkName: lan\n`;
  expect(briefly(`${YAML}nodes:\n${nodes}`)).toEqual(found);
});

test("a family that has only an external range gets no InternalIP", () => {
  const text = `${YAML}    ipFamily: [ipv4, ipv6]
nodes:
  internalNetworkSubnetCidr: 10.0.0.0/24
  externalNetworkSubnetCidr: 2001:db8::/64
`;
  expect(validateConfig(text, vsphere).at(-1)).toMatchObject({
    line: 9,
    message: expect.stringMatching(/ipv6.*no InternalIP/),
  });
});

test.each([["vc2.example.com", "7 warning risky-setting"], ["tenant-b"]])(
  "the vCenter %s with another's server",
  (name, ...found) => {
    const text = CONTROLLER.replace("vc1", "vc1.example.com");
    const copy = `[VirtualCenter "${name}"]\ndatacenters = south\nserver = vc1.example.com\n`;
    expect(briefly(text + copy)).toEqual(found);
  },
);

test("a global thumbprint serves only one host", () => {
  const text = `${CONTROLLER.replace("user", `thumbprint = ${SHA1}\nuser`)}[VirtualCenter "vc2"]\n`;
  expect(briefly(text)).toEqual(["2 warning risky-setting"]);
  expect(briefly(`${text}thumbprint = ${SHA1.replace("3A", "4B")}\n`)).toEqual([]);
});

test("beside a Secret, the global user and password are each ignored", () => {
  expect(briefly(YAML.replace("vcenter", "  user: a@b\n  password: c\nvcenter"))).toEqual([
    "4 warning shadowed-credentials",
    "5 warning shadowed-credentials",
  ]);
});

test("a negative interval between checks of the login crashes the CSI driver", () => {
  const text = CSI.replace("user", "csi-auth-check-intervalinmin = -1\nuser");
  expect(briefly(text)).toEqual(["3 error out-of-range"]);
});

test.each([
  ["size: SMALL", "size: DLB"],
  ["  ipPoolName", "loadBalancerClass:\n  default:\n    ipPoolName", "11 error missing-key"],
  [/ {2}host[^]*/, "  insecureFlag: true\n"],
  [/ {2}host.*\n/, "", "7 error missing-key"],
  ["password: d", "remoteAuth: true", "7 error missing-key"],
  [/user.*\n.*/, "secretName: s", "7 error missing-key"],
  [/ {2}user.*\n.*\n/, "", "7 error missing-key"],
  ["password: d", "password: d\n  vmcAuthHost: vmc.example.com"],
  ["password: d", "password: d\n  clientAuthCertFile: /c.pem", "7 error missing-key"],
  ["password: d", "password: d\n  clientAuthKeyFile: /keys/", "11 warning invalid-path"],
  ["nsx.example.com", "https://nsx.example.com", "8 error invalid-host"],
  [/nsx.example.com([^]*)loadBalancer[^]*/, "https://nsx.example.com$1", "8 warning invalid-host"],
  ["SMALL", "small", "12 error invalid-choice"],
  ["/infra/tier-1s/t1", "t1", "13 warning invalid-path"],
  ["udpAppProfileName", "udp-app-profile-name", "15 error unknown-key"],
  ["  ipPoolName: pool\n", "", "11 error missing-key"],
  ["ipPoolName: pool", "ipPoolName: pool\n  ipPoolId: p1", "17 error conflicting-settings"],
])("NSX-T's sections with %s as %j, which the controller starts with", (old, typed, ...found) => {
  const text = NSX.replace(old, typed);
  expect(briefly(text)).toEqual(found);
  expect(parseConfig(text, vsphere).ok).toBe(true);
});
