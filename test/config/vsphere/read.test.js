import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  editConfig,
  formatConfig,
  parseConfig,
  validateConfig,
} from "../../../src/config/index.js";
import { makeCsiTable } from "../../../src/config/providers/vsphere/csi-keys.js";
import { makeControllerTable } from "../../../src/config/providers/vsphere/keys.js";
import { readCases } from "../../support/cases.js";
import { CONTROLLER, read, revealed, searchesNowhere, vsphere, YAML } from "./support.js";

test.each(readCases("conf-vsphere"))("$id: $about", ({ text, consumer, expect: go }) => {
  const options = { ...vsphere, consumer };
  const result = parseConfig(text, options);
  expect(result.ok).toBe(go.ok);
  if (!go.ok) {
    if (go.line) expect(result.diagnostics[0].line).toBe(go.line);
    expect(validateConfig(text, options).map(({ severity }) => severity)).toContain("error");
    return;
  }
  expect(revealed(result.value)).toEqual(go.values);
  const written = formatConfig(result.value, vsphere);
  if (go.values.vcenters.some(searchesNowhere)) expect(written.ok).toBe(false);
  else expect(read(written.value, options)).toEqual(go.values);
  expect(editConfig(text, { vcenters: result.value.vcenters }, options).value).toBe(text);
});

test("the tables have the keys that Go has", () => {
  const go = JSON.parse(
    readFileSync(new URL("../../cases/conf-vsphere-keys.json", import.meta.url)),
  );
  const ours = ({ root }) =>
    root.sections.flatMap(({ name, keys }) => keys.map((key) => `${name}.${key.name}`)).sort();
  const theirs = (reader, path) =>
    go.keys
      .filter((key) => key.reader === reader)
      .map(path)
      .sort();
  const iniPath = ({ section, ini }) => `${section}.${ini}`;
  expect(ours(makeCsiTable())).toEqual(theirs("csi", iniPath));
  expect(ours(makeControllerTable("ini"))).toEqual(theirs("cloud-controller-manager", iniPath));
  expect(ours(makeControllerTable("yaml"))).toEqual(
    theirs("cloud-controller-manager", ({ yaml }) => yaml.replace(".*", "")),
  );
});

test.each([
  ["cluster-id = blue", true],
  ["[Snapshot]", true],
  ["[Labels]\ntopology-categories = site", true],
  ["ip-family = ipv4", false],
  ["", false],
])("with no consumer, a file with %j is the CSI driver's: %s", (line, isCsi) => {
  const text = `[VirtualCenter "vc1"]\n[Global]\nuser = a@b\npassword = c\n${line}\n`;
  expect("csi" in read(text)).toBe(isCsi);
});

test("a faulty YAML file is blamed on its own fault, not on INI", () => {
  const { diagnostics } = parseConfig(
    "vcenter:\n  a:\n    server: vc1\n    port: '443'\n",
    vsphere,
  );
  expect(diagnostics).toMatchObject([{ code: "wrong-type", line: 4 }]);
});

test.each([
  ["[NSXT]\nremote-auth = junk", [], ["NSXT", "Route"]],
  ["[NSXT]\nhost = n\n[LoadBalancer]\ntags = {a}", ["nsxt", "route"], ["LoadBalancer"]],
])("a parsed config leaves out what the controller drops for %j", (lines, kept, dropped) => {
  const { value, diagnostics } = parseConfig(
    `${CONTROLLER}[Route]\nrouter-path = /t1\n${lines}`,
    vsphere,
  );
  expect(Object.keys(value)).toEqual(["format", "vcenters", ...kept]);
  expect(diagnostics).toMatchObject(dropped.map((path) => ({ code: "section-left-out", path })));
});

test("a faulty section for NSX-T is an error only if routes or load balancers need it", () => {
  const text = `${CONTROLLER}[NSXT]\nhost = n\nuser = a\npassword = b\nremote-auth = junk\n`;
  expect(validateConfig(text, vsphere)).toEqual([]);
  expect(validateConfig(`${text}[Route]\nrouter-path = /t1`, vsphere)).toMatchObject([
    { severity: "error", line: 9 },
  ]);
});

test("a YAML list of one empty name inherits no datacenters", () => {
  const text = `${YAML.replace("vcenter", "  datacenters: [north]\nvcenter")}    datacenters: ['']`;
  expect(read(text).vcenters[0]).not.toHaveProperty("datacenters");
});
