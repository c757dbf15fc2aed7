import { expect, test } from "vitest";
import { editConfig, fixConfig, formatConfig, parseConfig } from "../../../src/config/index.js";
import { readCases } from "../../support/cases.js";
import { codesOf } from "../../support/values.js";
import { CONTROLLER, read, searchesNowhere, vsphere } from "./support.js";

const INI = `[Global] ; shared
user = svc@sso.example
password = old
insecure-flag = true

[VirtualCenter "vc1"]
datacenters = north

[VirtualCenter "vc2"]
`;

const edit = (text, changes) => editConfig(text, changes, vsphere);

test("every INI file of the controller becomes YAML that means the same", () => {
  const files = readCases("conf-vsphere").filter(
    ({ consumer, expect: { values } }) =>
      consumer !== "csi" &&
      values?.format === "ini" &&
      values.vcenters.every((each) => each.port && !searchesNowhere(each)),
  );
  expect(files.length).toBeGreaterThan(20);
  for (const { text, consumer, expect: go } of files) {
    const config = parseConfig(text, { ...vsphere, consumer }).value;
    const yaml = formatConfig(config, { ...vsphere, format: "yaml" }).value;
    expect(read(yaml)).toEqual({ ...go.values, format: "yaml" });
  }
});

test("NSX-T's sections come through from INI to YAML and back", () => {
  const ini = `${CONTROLLER}[NSXT]
host = nsx
user = admin
password = "a#b"
[Route]
router-path = /infra/tier-1s/t1
[LoadBalancer]
size = SMALL
lb-service-id = s1
ip-pool-id = p1
tcp-app-profile-name = tcp
udp-app-profile-name = udp
tags = {\\"owner\\": \\"web\\"}
[LoadBalancerClass "plain"]
[LoadBalancerClass "public"]
ip-pool-name = outside
`;
  const convert = (text, format) =>
    formatConfig(parseConfig(text, vsphere).value, { ...vsphere, format }).value;
  const yaml = convert(ini, "yaml");
  expect(read(yaml)).toMatchObject({
    nsxt: { host: "nsx", password: "a#b" },
    route: { routerPath: "/infra/tier-1s/t1" },
    loadBalancer: { size: "SMALL", tags: { owner: "web" } },
    loadBalancerClass: { plain: {}, public: { ipPoolName: "outside" } },
  });
  expect(read(convert(yaml, "ini"))).toEqual(read(ini));
});

test.each([[[]], [[""]], [[" ", ""]]])(
  "the datacenters %j, in which no VM is found, are never written",
  (datacenters) => {
    for (const options of [{ format: "yaml" }, { format: "ini" }, { consumer: "csi" }]) {
      for (const values of [
        { vcenters: [{ name: "vc1", datacenters }] },
        { global: { server: "vc1", datacenters } },
      ]) {
        expect(formatConfig(values, { ...vsphere, ...options })).toMatchObject({
          ok: false,
          diagnostics: [{ code: "risky-setting" }],
        });
      }
    }
  },
);

test("the other changes are made when the global section is removed", () => {
  const own = { user: "a@b", password: "c" };
  const { value } = edit(INI, { global: null, vcenters: { vc1: own, vc2: null } });
  expect(read(value).vcenters).toMatchObject([own]);
  expect(value).not.toContain("insecure");
});

test.each([{ format: "yaml" }, { format: "ini" }, { consumer: "csi" }])(
  "any password comes back exactly with %j",
  (options) => {
    for (const password of ['a"b\\c', "*x #y", " 007 ", "no", "a;b", "{x}: 'y'", "é\tz", "~"]) {
      const vcenters = [{ name: "vc1", user: "CORP\\tkg", password }];
      const { value } = formatConfig({ vcenters }, { ...vsphere, ...options });
      expect(read(value, options).vcenters).toMatchObject([{ ...vcenters[0], server: "vc1" }]);
    }
  },
);

test("a vCenter's change goes into its own section, and `global` changes all of them", () => {
  expect(edit(INI, { vcenters: [{ name: "vc1", password: "new" }] }).value).toBe(
    INI.replace("north\n", "north\npassword = new\n"),
  );
  expect(edit(INI, { global: { password: "new" } }).value).toBe(INI.replace("old", "new"));
});

test("switching off an inherited value leaves the other vCenters as they were", () => {
  const [first, second] = read(
    edit(INI, { vcenters: [{ name: "vc1", insecure: false }] }).value,
  ).vcenters;
  expect([first.insecure, second.insecure]).toEqual([undefined, true]);
});

test("a vCenter that drops the global Secret's name leaves the others their whole Secret", () => {
  const text = INI.replace("user", "secret-name = s\nsecret-namespace = n\nuser");
  const edited = edit(text, { vcenters: [{ name: "vc1", secretName: null }] }).value;
  const [first, second] = read(edited).vcenters;
  expect([first.secretName, second]).toEqual([undefined, read(text).vcenters[1]]);
});

test("null removes a vCenter, also the one that the global server adds", () => {
  const names = (text) => read(text).vcenters.map(({ name }) => name);
  expect(names(edit(INI, { vcenters: { vc1: null } }).value)).toEqual(["vc2"]);
  const withServer = INI.replace("user", "server = vc0\nuser");
  expect(edit(withServer, { vcenters: { vc0: null } }).value).toBe(INI);
});

test("the global server's vCenter keeps its login when it gets a section", () => {
  const text =
    "global:\n  server: vc1\n  user: a@b\n  password: c\n  secretName: s\n  secretNamespace: n\n";
  const [before] = read(text).vcenters;
  const edited = edit(text, { vcenters: [{ name: "vc1", port: 8443 }] }).value;
  expect(read(edited).vcenters).toEqual([{ ...before, port: 8443 }]);
});

test("a new Secret name is written with its namespace, which is not inherited", () => {
  const text = "global:\n  secretName: s\n  secretNamespace: n\nvcenter:\n  a:\n    server: vc1\n";
  const edited = edit(text, { vcenters: [{ name: "a", secretName: "other" }] }).value;
  expect(read(edited).vcenters).toMatchObject([{ secretName: "other", secretNamespace: "n" }]);
});

test.each([
  [{ vcenters: [{ name: "vc1", datacenters: [] }] }, "risky-setting"],
  [{ vcenters: [{ name: "vc1", datacenters: ["a,b"] }] }, "invalid-setting"],
  [{ vcenters: [{ server: "vc1" }] }, "invalid-setting"],
  [{ vcenters: [{ name: "vc1", pasword: "x" }] }, "unknown-setting"],
  [{ csi: { intervalMinutes: { user: "x" } } }, "unknown-setting"],
  [{ csi: { clusterID: "x" } }, "unknown-setting"],
  [{ csi: {}, vcenters: [{ name: "vc1", server: "vc3" }] }, "unwritable-value"],
])("refuses %j", (changes, code) => {
  const result = edit(INI, changes);
  expect([result.ok, codesOf(result)]).toEqual([false, expect.arrayContaining([code])]);
});

test("the CSI driver's file cannot be YAML", () => {
  expect(codesOf(formatConfig({ csi: {} }, { ...vsphere, format: "yaml" }))).toEqual([
    "invalid-option",
  ]);
});

test.each([
  ['ip-family = "ipv4, IPv6"', "ip-family = ipv4,ipv6"],
  [
    "[Nodes]\nexclude-internal-network-subnet-cidr = 10.0.0.5",
    "[Nodes]\nexclude-internal-network-subnet-cidr = 10.0.0.5/32",
  ],
  // Each of these would change where a working file looks, who logs in, or what it trusts.
  ["datacenter = north", "datacenter = north"],
  ["username = other@sso.example", "username = other@sso.example"],
  ["ip-families = ipv4,ipv6", "ip-families = ipv4,ipv6"],
  ["insecure = true", "insecure = true"],
  ["caFile = /etc/ca.pem", "caFile = /etc/ca.pem"],
])("fix makes %j %j", (before, after) => {
  const file = (line) => `[Global]\nuser = a@b\npassword = c\n[VirtualCenter "vc1"]\n${line}\n`;
  expect(fixConfig(file(before), vsphere).text).toBe(file(after));
});

test("YAML that would be too large to read back is not written", () => {
  const vcenters = Array.from({ length: 2000 }, (_, index) => ({ name: `vc${index}`, port: 1 }));
  expect(codesOf(formatConfig({ vcenters }, vsphere))).toEqual(["yaml-too-large"]);
});
