import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  editConfig,
  fixConfig,
  formatConfig,
  formatDiagnostics,
  parseConfig,
  Secret,
  validateConfig,
} from "../../../src/config/index.js";
import { AZURE_JSON } from "../../../src/config/providers/azure/keys.js";
import { readCases } from "../../support/cases.js";
import { renderSamples } from "../render-samples.js";
import { HARD_TEXTS } from "../yaml/model.js";

const azure = { provider: "azure" };
const GUID = "0d6f3c1e-88a2-4b57-a1c9-3e5f7b2d9c40";
const CLEAN = {
  tenantId: "3c9e7a10-52b4-4f6d-8a21-d7e0c4b9f835",
  subscriptionId: "5b1f0c52-7d3e-4a19-9c64-0e8a2b7d41f6",
  aadClientId: "a84d2e67-19c3-4b70-95fe-6c2b8d0e73a1",
  aadClientSecret: "fern~Gully.9",
  resourceGroup: "nodes",
  location: "westeurope",
  securityGroupName: "nsg",
  vnetName: "net",
  subnetName: "nodes",
};
const SEVERAL = "multipleStandardLoadBalancerConfigurations";
const POOL = "loadBalancerBackendPoolConfigurationType";
const NO_APP = { aadClientId: undefined, aadClientSecret: undefined };
const MANAGED = { ...NO_APP, useManagedIdentityExtension: true };
const WORKLOAD = { aadClientSecret: undefined, useFederatedWorkloadIdentityExtension: true };

const PROBE = "clusterServiceSharedLoadBalancerHealthProbe";
const SHARED = { clusterServiceLoadBalancerHealthProbeMode: "shared" };
const GATEWAY = { serviceGatewayEnabled: true, loadBalancerSku: "service", [POOL]: "podIP" };
const FILLED = "preConfiguredBackendPoolLoadBalancerTypes";

const json = (changes) => `${JSON.stringify({ ...CLEAN, ...changes }, null, 2)}\n`;
const YAML = Object.entries(CLEAN)
  .map(([name, value]) => `${name}: ${value}\n`)
  .join("");
const several = (...list) => ({ [POOL]: "nodeIP", [SEVERAL]: list });
const selecting = (expression) =>
  several({ name: "a", primaryVMSet: "a", nodeSelector: { matchExpressions: [expression] } });

function revealed(value) {
  if (value instanceof Secret) return value.reveal();
  if (Array.isArray(value)) return value.map(revealed);
  if (typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, revealed(each)]));
}

/** Each diagnostic as its severity, its code and the first word of its line. */
function found(text, options) {
  return validateConfig(text, { ...azure, ...options }).map(({ severity, code, line }) => {
    const [word] = /\w+/.exec(text.split("\n")[line - 1]) ?? ["{"];
    return `${severity} ${code} ${word}`;
  });
}

describe("reading", () => {
  test.each(readCases("conf-azure"))("$id: $about", ({ text, expect: go }) => {
    const result = parseConfig(text, azure);
    expect(result.ok).toBe(go.ok);
    if (!go.ok) {
      // Go ran with an empty environment. In a Pod, a webhook may supply what workload identity lacks.
      const [{ message }] = result.diagnostics;
      const wanted = message.startsWith("Workload identity has no")
        ? { message }
        : { severity: "error" };
      expect(validateConfig(text, azure)).toContainEqual(expect.objectContaining(wanted));
      return;
    }
    expect(revealed(result.value)).toEqual(go.values);
    for (const format of ["json", "yaml"]) {
      const written = formatConfig(result.value, { ...azure, format }).value;
      expect(revealed(parseConfig(written, azure).value)).toEqual(go.values);
    }
  });

  test("the table has Go's keys, and knows which take a bare number", () => {
    const go = JSON.parse(
      readFileSync(new URL("../../cases/conf-azure-keys.json", import.meta.url)),
    );
    const names = (rows) => rows.map(({ name }) => name).sort();
    expect(names([...AZURE_JSON.keys, ...AZURE_JSON.sections])).toEqual(names(go.keys));
    expect(names(AZURE_JSON.removedKeys)).toEqual(names(go.removed));
    for (const { name, takesBareNumbers } of go.keys.filter(({ type }) => type === "string")) {
      const { diagnostics } = parseConfig(`${name}: 7`, azure);
      expect(
        diagnostics.some(({ code }) => code === "wrong-type"),
        name,
      ).toBe(!takesBareNumbers);
    }
  });

  test("defaults are those of the release", () => {
    const { value } = parseConfig(json({ [POOL]: "podIP" }), { ...azure, version: "1.26" });
    expect(value).toMatchObject({
      vmType: "standard",
      loadBalancerSku: "basic",
      [POOL]: "nodeIPConfiguration",
    });
  });

  test.each([
    ["1.10", "1.1"],
    ["0x1F", "31"],
    ["no", "false"],
    ["12e07", "1.2e+08"],
    ["2031-04-05", "2031-04-05"],
  ])("the bare name %s becomes %s", (written, read) => {
    expect(parseConfig(`vnetName: ${written}`, azure).value.vnetName).toBe(read);
  });
});

// prettier-ignore
const VERDICTS = [
  [{}],
  [MANAGED],
  [{ ...WORKLOAD, aadFederatedTokenFile: "/run/token" }],
  [{ cloud: "AzureChinaCloud", location: "chinanorth3", tenantId: "example.onmicrosoft.com" }],
  [{ location: "newzealandnorth", vmType: "Standard", loadBalancerName: "" }],
  [selecting({ key: "tier", operator: "In", values: ["edge"] })],
  [{ location: "chinanorth3" }, "error conflicting-settings location"],
  [{ cloud: "AzureChinaCloud" }, "error conflicting-settings location", "error conflicting-settings cloud"],
  [{ cloud: "AzureStackCloud" }, "warning missing-key cloud"],
  [{ resourceManagerEndpoint: "management.example.com" }, "error invalid-url resourceManagerEndpoint"],
  [{ identitySystem: "adfs" }, "warning ineffective-setting identitySystem"],
  [{ location: "West Europe" }, "warning invalid-region location"],
  [{ location: "westeurope-1" }, "error invalid-region location"],
  [{ location: "europewest" }, "warning invalid-region location"],
  [{ location: "eu-west-1" }, "error invalid-region location"],
  [{ location: undefined }, "error missing-key {"],
  [{ subscriptionId: "Pay-As-You-Go" }, "error not-an-id subscriptionId"],
  [{ subscriptionId: CLEAN.subscriptionId.replaceAll("-", "") }, "warning not-an-id subscriptionId"],
  [{ subscriptionId: CLEAN.tenantId }, "error not-an-id subscriptionId"],
  [{ subscriptionId: "${SUBSCRIPTION}" }, "error placeholder subscriptionId"],
  [{ tenantId: undefined }, "error missing-key {"],
  [{ tenantId: "" }, "error missing-key tenantId"],
  [{ aadClientId: undefined }, "error missing-key {"],
  [{ aadClientId: "msi", aadClientSecret: "msi" }, "error not-an-id aadClientId"],
  [{ aadClientId: CLEAN.aadClientSecret, aadClientSecret: CLEAN.aadClientId }, "error not-an-id aadClientId"],
  [{ aadClientSecret: GUID }, "warning not-an-id aadClientSecret"],
  [{ aadClientSecret: "fern~Gully.9\n" }, "warning padded-value aadClientSecret"],
  [{ aadClientSecret: undefined }, "warning missing-credentials aadClientId"],
  [{ aadClientId: "", aadClientSecret: "" }, "warning missing-credentials aadClientSecret"],
  [{ aadClientId: "", aadClientSecret: "", aadClientCertPath: "", aadClientCertPassword: "" }, "warning missing-credentials aadClientSecret"],
  [NO_APP, "warning missing-credentials {"],
  [{ ...NO_APP, useInstanceMetadata: true }, "warning missing-credentials {"],
  [{ useManagedIdentityExtension: true }, "warning shadowed-credentials aadClientSecret", "warning shadowed-credentials useManagedIdentityExtension"],
  [{ aadClientCertPath: "/etc/app.pfx" }, "warning shadowed-credentials aadClientSecret", "warning shadowed-credentials aadClientCertPath"],
  [{ aadClientSecret: undefined, aadClientCertPath: "~/app.pfx" }, "warning invalid-path aadClientCertPath"],
  [{ aadClientSecret: undefined, useManagedIdentityExtension: true }, "warning ineffective-setting aadClientId"],
  [{ aadFederatedTokenFile: "/run/token" }, "warning ineffective-setting aadFederatedTokenFile"],
  [WORKLOAD, "warning missing-key useFederatedWorkloadIdentityExtension"],
  [{ ...MANAGED, userAssignedIdentityID: "my-identity" }, "error not-an-id userAssignedIdentityID"],
  [{ networkResourceTenantID: GUID }, "warning ineffective-setting networkResourceTenantID"],
  [{ auxiliaryTokenProvider: { vaultName: "a" } }, "warning ineffective-setting auxiliaryTokenProvider"],
  [{ resourceGroup: `/subscriptions/${GUID}/resourceGroups/nodes` }, "error id-for-name resourceGroup"],
  [{ subnetName: "a,b" }, "error list-in-one-value subnetName"],
  [{ extendedLocationName: "losangeles" }, "warning ineffective-setting extendedLocationName"],
  [{ vmType: "standard", primaryScaleSetName: "a" }, "warning risky-setting vmType"],
  [{ vmType: "vmssflex" }, "warning risky-setting vmType"],
  [{ primaryAvailabilitySetName: "a" }, "warning risky-setting primaryAvailabilitySetName"],
  [{ vmType: "VMSS", disableAvailabilitySetNodes: true }, "error conflicting-settings vmType", "error conflicting-settings disableAvailabilitySetNodes"],
  [{ vmType: "standard", enableVmssFlexNodes: true }, "warning ineffective-setting enableVmssFlexNodes"],
  [{ loadBalancerSku: "premium" }, "warning invalid-choice loadBalancerSku"],
  [{ loadBalancerSku: "basic", disableOutboundSNAT: true }, "warning risky-setting loadBalancerSku", "error conflicting-settings disableOutboundSNAT"],
  [{ clusterServiceSharedLoadBalancerHealthProbePort: 80 }, "warning ineffective-setting clusterServiceSharedLoadBalancerHealthProbePort"],
  [{ cloudProviderBackoffRetries: 6 }, "warning ineffective-setting cloudProviderBackoffRetries"],
  [{ vmCacheTTLInSeconds: 600_000 }, "warning out-of-range vmCacheTTLInSeconds"],
  [{ diskRateLimit: { cloudProviderRateLimit: true } }, "warning removed-key diskRateLimit"],
  [{ tags: "a:b;c:d" }, "warning list-in-one-value tags"],
  [{ tagsMap: { "example.com/team": "a" } }, "warning stray-text tagsMap"],
  [{ Location: "northeurope" }, "warning repeated-key Location"],
  [several({ name: "a", primaryVMSet: "a" }, { name: "A", primaryVMSet: "b" }), "error conflicting-settings name"],
  [selecting({ key: "tier", operator: "in", values: ["a"] }), "error invalid-choice operator"],
  [selecting({ key: "tier", operator: "In" }), "error conflicting-settings operator"],
  [{ cloud: "AzureUSGovCloud" }, "error invalid-choice cloud"],
  [{ vmType: "VMS" }, "error invalid-choice vmType"],
  [{ vmType: "Uniform" }, "error invalid-choice vmType"],
  [{ ...NO_APP, userAssignedIdentityID: GUID }, "error ineffective-setting userAssignedIdentityID"],
  [{ ...NO_APP, cloudConfigType: "file" }, "error missing-credentials cloudConfigType"],
  [{ cloudConfigType: "File" }, "warning invalid-choice cloudConfigType"],
  [{ cloudConfigType: "both" }, "error invalid-choice cloudConfigType"],
  [{ tenantId: "my tenant" }, "error not-an-id tenantId"],
  [{ securityGroupName: undefined, vnetName: "" }, "warning missing-key {", "warning missing-key vnetName"],
  [{ routeTableResourceGroup: "other" }, "warning ineffective-setting routeTableResourceGroup"],
  [{ disableAzureStackCloud: true }, "warning ineffective-setting disableAzureStackCloud"],
  [{ primaryAvailabilitySetName: "a", disableAvailabilitySetNodes: true }, "warning risky-setting disableAvailabilitySetNodes"],
  [{ disableAPICallCache: true }, "warning risky-setting disableAPICallCache"],
  [{ loadBalancerSku: "basic", excludeMasterFromStandardLB: true }, "warning risky-setting loadBalancerSku", "warning ineffective-setting excludeMasterFromStandardLB"],
  [{ enableMigrateToIPBasedBackendPoolAPI: true }, "warning ineffective-setting enableMigrateToIPBasedBackendPoolAPI"],
  [{ [POOL]: "podIP" }, `error conflicting-settings ${POOL}`],
  [{ cloudProviderRateLimit: true }, "warning ineffective-setting cloudProviderRateLimit"],
  [{ tags: "a=b", systemTags: "a=b" }, "warning deprecated-key tags", "warning list-in-one-value systemTags"],
  [{ ...MANAGED, networkResourceTenantID: GUID, networkResourceSubscriptionID: GUID }, "error conflicting-settings networkResourceTenantID"],
  [{ ...MANAGED, networkResourceTenantID: GUID, networkResourceSubscriptionID: GUID, auxiliaryTokenProvider: { subscriptionID: GUID, resourceGroup: "a", vaultName: "a" } }, "error missing-key auxiliaryTokenProvider"],
  [{ ...WORKLOAD, aadFederatedTokenFile: "/run/token", networkResourceTenantID: GUID }, "warning ineffective-setting networkResourceTenantID"],
  [several({ name: "a", primaryVMSet: "a", allowServicePlacement: false }), "warning risky-setting allowServicePlacement"],
  [several({ name: "a" }), "error missing-key {"],
  [several({ primaryVMSet: "a" }), "error missing-key {"],
  [{ [SEVERAL]: [{ name: "a", primaryVMSet: "a" }] }, `error conflicting-settings ${SEVERAL}`],
  [selecting({ operator: "Exists" }), "error missing-key {"],
  [GATEWAY],
  [{ resourceGroup: "${GROUP}" }, "error placeholder resourceGroup"],
  [{ ...several({ name: "a", primaryVMSet: "a" }), ...GATEWAY }, `error conflicting-settings ${SEVERAL}`],
  [{ [FILLED]: "all" }],
  [{ [FILLED]: "All" }, `error invalid-choice ${FILLED}`],
  [{ vmType: "VMSS", useInstanceMetadata: true }, "warning invalid-choice vmType"],
  [{ cloudProviderBackoff: true, cloudProviderBackoffRetries: -1 }, "error out-of-range cloudProviderBackoffRetries"],
  [{ ...SHARED, [`${PROBE}Port`]: 70_000 }, `warning out-of-range ${PROBE}Port`],
  [selecting({ key: "my tier", operator: "Exists" }), "error invalid-pattern key"],
  [{ loadBalancerSku: "basic", primaryScaleSetName: "a/b" }, "warning risky-setting loadBalancerSku", "error id-for-name primaryScaleSetName"],
  // What the controller never uses, or gets by without, is no error.
  [{ [FILLED]: "none" }, `warning invalid-choice ${FILLED}`],
  [{ extendedLocationName: "losangeles", extendedLocationType: "edge" }, "warning invalid-choice extendedLocationType"],
  [{ identitySystem: "AzureAD" }, "warning invalid-choice identitySystem"],
  [{ vmType: "classic", primaryAvailabilitySetName: "a" }, "warning invalid-choice vmType"],
  [{ vmType: "AvailabilitySet" }, "warning invalid-choice vmType"],
  [{ cloud: "AzurePublic" }, "warning invalid-choice cloud"],
  [{ cloud: "AzurePublic", location: "chinaeast" }, "error invalid-choice cloud"],
  [{ cloud: "AzureStackCloud", resourceManagerEndpoint: "https://arm.example.com", location: "lab-east-1" }],
  [{ ...MANAGED, tenantId: "unused" }, "warning not-an-id tenantId"],
  [{ ...MANAGED, tenantId: "${TENANT}" }, "warning placeholder tenantId"],
  [{ ...MANAGED, tenantId: CLEAN.subscriptionId }, "warning not-an-id subscriptionId"],
  [{ ...MANAGED, aadClientId: "<no value>" }, "warning placeholder aadClientId"],
  [{ ...MANAGED, aadFederatedTokenFile: "/run/" }, "warning invalid-path aadFederatedTokenFile"],
  [{ ...WORKLOAD, aadClientId: "msi" }, "warning not-an-id aadClientId", "warning missing-key useFederatedWorkloadIdentityExtension"],
  [{ ...WORKLOAD, aadClientId: "msi", aadFederatedTokenFile: "/run/token" }, "error not-an-id aadClientId"],
  [{ ...WORKLOAD, aadClientId: undefined, tenantId: undefined }, "warning missing-key useFederatedWorkloadIdentityExtension"],
  [{ userAssignedIdentityID: "none" }, "warning not-an-id userAssignedIdentityID"],
  [{ aadClientCertPath: "/etc/certs/" }, "warning shadowed-credentials aadClientSecret", "warning invalid-path aadClientCertPath"],
  [{ auxiliaryTokenProvider: { subscriptionID: "none" } }, "warning ineffective-setting auxiliaryTokenProvider", "warning not-an-id subscriptionID"],
  [{ primaryScaleSetName: "a/b" }, "warning id-for-name primaryScaleSetName"],
  [{ routeTableResourceGroup: "a/b" }, "warning id-for-name routeTableResourceGroup"],
  [{ subnetName: "Subnet 1" }, "warning stray-text subnetName"],
  [{ [`${PROBE}Port`]: 70_000 }, `warning out-of-range ${PROBE}Port`],
  [{ ...SHARED, [`${PROBE}Path`]: "healthz" }, `warning invalid-path ${PROBE}Path`],
  [{ loadBalancerSku: "basic", [POOL]: "nodeIP" }, "warning risky-setting loadBalancerSku", `warning conflicting-settings ${POOL}`],
  [{ ...selecting({ operator: "in" }), [POOL]: undefined, loadBalancerSku: "basic" }, "warning ineffective-setting {", "warning invalid-choice operator", "warning risky-setting loadBalancerSku"],
];

// prettier-ignore
const BY_RELEASE = [
  ["1.35.8", { [POOL]: "podIP" }, `warning ineffective-setting ${POOL}`],
  ["1.36.4", GATEWAY, "warning key-too-new serviceGatewayEnabled", "warning ineffective-setting loadBalancerSku", `warning ineffective-setting ${POOL}`],
  ["1.36.5", { [POOL]: "podIP" }, `error conflicting-settings ${POOL}`],
  ["1.35", { ...several({ name: "a", primaryVMSet: "a" }), [POOL]: "podIP" }, `warning ineffective-setting ${POOL}`, `error conflicting-settings ${SEVERAL}`],
  ["1.34.11", { nodeInstanceNotFoundGracePeriodInSeconds: 60 }, "warning key-too-new nodeInstanceNotFoundGracePeriodInSeconds"],
  ["1.33.15", { nodeInstanceNotFoundGracePeriodInSeconds: 60 }],
  ["1.28.4", { clusterServiceLoadBalancerHealthProbeMode: "both" }, "warning key-too-new clusterServiceLoadBalancerHealthProbeMode"],
  ["1.27", { primaryScaleSetName: "a" }, "warning risky-setting primaryScaleSetName"],
  ["1.27", { primaryAvailabilitySetName: "a" }],
  ["1.25", { vmType: "vmssflex" }, "warning invalid-choice vmType"],
  ["1.26", { disableOutboundSNAT: true }, "error conflicting-settings disableOutboundSNAT"],
  ["1.28.5", { cloudConfigType: "Merge" }, "error invalid-choice cloudConfigType"],
  ["1.28.6", { cloudConfigType: "Merge" }],
  ["1.31", { cloud: "AzurePublic" }, "error invalid-choice cloud"],
  ["1.31", { cloudProviderRateLimitQPS: 6 }, "warning ineffective-setting cloudProviderRateLimitQPS"],
];

const SAMPLES = [
  ...VERDICTS.map(([changes, ...expected]) => ({ changes, expected })),
  ...BY_RELEASE.map(([version, changes, ...expected]) => ({ changes, version, expected })),
].map(({ changes, version, expected }) => ({
  title: `${JSON.stringify(changes, (_name, value) => value ?? null)} ${version ?? ""}`.trim(),
  text: json(changes),
  options: { ...azure, version },
  expected,
}));

describe("validating", () => {
  const ofAzure = (name) => readCases(name).filter(({ provider }) => provider === "azure");

  test.each(ofAzure("clouds-mistakes"))("$id is flagged at its line", ({ text, line, level }) => {
    expect(validateConfig(text, azure)).toContainEqual(
      expect.objectContaining({ line, severity: level }),
    );
  });

  test.each(ofAzure("clouds-clean"))("$id has no error", ({ text, expect: go }) => {
    expect(validateConfig(text, azure).filter(({ severity }) => severity === "error")).toEqual([]);
    expect(revealed(parseConfig(text, azure).value)).toEqual(go.values);
  });

  test.each(SAMPLES)("$title", ({ text, options, expected }) => {
    expect(found(text, options)).toEqual(expected);
  });

  test("what a person reads", async () => {
    await expect(renderSamples(SAMPLES)).toMatchFileSnapshot("__snapshots__/diagnostics.txt");
  });

  test("credentials that come from the environment are not demanded", () => {
    expect(
      found(json({ ...WORKLOAD, aadClientId: undefined }), { credentials: "external" }),
    ).toEqual([]);
  });

  test("rate limits count in the releases that kept to them", () => {
    const text = json({ cloudProviderRateLimit: true, diskRateLimit: {} });
    expect(found(text, { version: "1.31" })).toEqual([]);
  });

  test.each([
    { vmType: "scaleset" },
    { resourceGroup: "a/b" },
    { vmType: "standard", primaryScaleSetName: "a" },
  ])("%j says that Nodes would be deleted", (changes) => {
    expect(validateConfig(json(changes), azure)[0].message).toContain("deleted");
  });

  test("a secret that is swapped with the application's ID stays out of the excerpt", () => {
    const text = json({ aadClientId: CLEAN.aadClientSecret, aadClientSecret: CLEAN.aadClientId });
    expect(formatDiagnostics(validateConfig(text, azure), text)).not.toContain("Gully");
  });
});

describe("fixing", () => {
  const withLine = (line) => json().replace('  "vnetName"', `  ${line}\n  "vnetName"`);
  const flag = withLine('"useInstanceMetadata": true,');

  test.each([
    [withLine('"useInstanceMetadata": "true",'), flag],
    [withLine('"useInstanceMetadata": true'), flag],
    [withLine('"use_instance_metadata": true,'), flag],
    [withLine("“useInstanceMetadata”: true,"), flag],
    [withLine('/* a */"useInstanceMetadata": true,'), flag],
    [withLine('"useInstanceMetadata": true,// a'), flag],
    [json().replace(/\n}/, ",\n}"), json()],
    [json({ aadClientSecret: "a/b" }).replace("/", "\\/"), json({ aadClientSecret: "a/b" })],
    [json({ location: "West Europe" }), json()],
    [json({ subscriptionId: `/subscriptions/${CLEAN.subscriptionId}` }), json()],
    [`${YAML}routeTableName: 010\n`, `${YAML}routeTableName: "010"\n`],
    [YAML.replace("fern~Gully.9", "0123"), YAML.replace("fern~Gully.9", '"0123"')],
    [YAML.replace("fern~Gully.9", "@fern"), YAML.replace("fern~Gully.9", "'@fern'")],
    [`${YAML}tagsMap:\n\ta: b\n`, `${YAML}tagsMap:\n  a: b\n`],
  ])("%#", (text, fixed) => {
    expect(fixConfig(text, { ...azure, unsafe: true })).toMatchObject({
      text: fixed,
      remaining: [],
    });
  });

  test.each([
    ["a secret that may end at its #", YAML.replace("fern~Gully.9", "fern #9")],
    ["a secret with an escape", json({ aadClientSecret: "a\tb" })],
    [
      "a key that would change a login that works",
      json({ environment: "AzureChinaCloud", location: "chinaeast" }),
    ],
  ])("leaves %s to a person", (_name, text) => {
    const result = fixConfig(text, azure);
    expect(result.text).toBe(text);
    expect(result.remaining).toHaveLength(1);
  });
});

test.each([
  { vm_type: "standard" },
  { location: "West Europe" },
  { loadBalancerSku: "Standard_" },
  { vmType: "VMSS", useInstanceMetadata: true },
  { [FILLED]: "All" },
])("fix leaves %j alone, as the cluster runs with it", (changes) => {
  expect(fixConfig(json(changes), azure).text).toBe(json(changes));
});

describe("writing", () => {
  test("a new file is JSON, and any secret comes back from it", () => {
    for (const aadClientSecret of HARD_TEXTS.filter(Boolean)) {
      const { value } = formatConfig({ ...CLEAN, aadClientSecret }, azure);
      expect(JSON.parse(value)).toEqual({ ...CLEAN, aadClientSecret });
      expect(parseConfig(value, azure).value.aadClientSecret.reveal()).toBe(aadClientSecret);
    }
  });

  test("load balancers are matched by name, and a list without names is replaced", () => {
    const [a, b] = ["a", "b"].map((name) => ({ name, primaryVMSet: name }));
    const nodeSelector = (key) => ({ matchExpressions: [{ key, operator: "Exists" }] });
    const text = json(several(a, { ...b, nodeSelector: nodeSelector("old") }));
    const edit = (list) => editConfig(text, { [SEVERAL]: list }, azure).value;
    expect(edit([{ name: "b", nodeSelector: nodeSelector("new") }])).toBe(
      text.replace("old", "new"),
    );
    expect(edit({ b: null })).toBe(json(several(a)));
    expect(edit(null)).toBe(json({ [POOL]: "nodeIP" }));
  });
});
