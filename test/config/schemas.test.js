import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { detectConfig, validateConfig } from "../../src/config/index.js";
import { readCases } from "../support/cases.js";
import { CLEAN as OCI } from "./oci/samples.js";

const read = (cloud) =>
  JSON.parse(readFileSync(new URL(`../../schemas/${cloud}.json`, import.meta.url), "utf8"));
const schemas = Object.fromEntries(
  ["azure", "vsphere", "oci"].map((cloud) => [
    cloud,
    new Ajv({ strict: true }).compile(read(cloud)),
  ]),
);

const files = [{ id: "oci", provider: "oci", text: OCI }, ...readCases("clouds-clean")];

test.each(
  files.filter(({ provider, text }) => schemas[provider] && detectConfig(text)?.format !== "gcfg"),
)("$id passes its schema", ({ provider, text }) => {
  expect(schemas[provider](parse(text)), JSON.stringify(schemas[provider].errors)).toBe(true);
});

test.each([
  ["azure", { vmType: "VMSS", UseInstanceMetadata: true, location: null, unheardOf: 1 }, true],
  ["azure", { vmType: "VMS" }, false],
  ["azure", { VMType: "VMS" }, false],
  ["azure", { useInstanceMetadata: "true" }, false],
  ["azure", { tenantId: 5 }, false],
  ["vsphere", { vcenter: { a: { datacenters: "north" } } }, false],
  ["vsphere", parse("global:\n  insecureFlag: yes\n"), true],
  ["oci", { useInstancePrincipals: "true" }, false],
  ["vsphere", { global: { ipFamily: ["IPv6"] } }, false],
  ["oci", { loadBalancer: { securityListManagementMode: "frontend" } }, false],
])("the schema of %s takes %j: %s", (cloud, file, isValid) => {
  expect(schemas[cloud](file)).toBe(isValid);
});

describe.each(Object.keys(schemas))("the schema of %s", (cloud) => {
  const listUndescribed = ({ properties = {}, items, additionalProperties }) => [
    ...Object.entries(properties).flatMap(([name, each]) => [
      ...(each.description ? [] : [name]),
      ...listUndescribed(each),
    ]),
    ...[items, additionalProperties].filter(Boolean).flatMap(listUndescribed),
  ];

  test("describes every key", () => {
    expect(listUndescribed(read(cloud))).toEqual([]);
  });
});

test("a schema has the defaults, and the key that names it earns no warning", () => {
  expect(read("azure").properties.vmType.default).toBe("vmss");
  const found = validateConfig('{ "$schema": "./azure.json", "vmType": "vmss" }', {
    provider: "azure",
  });
  expect(found.filter(({ code }) => code === "unknown-key")).toEqual([]);
});
