/** What each key must hold, judged by itself. */
import { closest } from "../../../shared/suggest.js";
import type { ValueRule } from "../../engine/dialect.js";
import type { ValueProblem } from "../../engine/finding.js";
import { filePath, httpUrl, outOfRange, respelled } from "../../engine/rules.js";
import { anyOf } from "../../engine/words.js";
import { AZURE_JSON } from "./keys.js";
import { location } from "./regions.js";
import { isSame } from "./start-up.js";

const GUID_INSIDE = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

export const isGuid = (text: string) => text.length === 36 && GUID_INSIDE.test(text);

/** `command` prints the right value. */
function guid(effect: string, command: string): ValueRule {
  return (text, { name }) => {
    if (isGuid(text)) return undefined;
    // {ID}, /subscriptions/ID
    const inner = text.replace(/^\{(.*)\}$|^\/?subscriptions\/([^/]*)\/?$/i, "$1$2");
    return {
      code: "not-an-id",
      message: `${name} is not an ID of the form 8-4-4-4-12 hex digits, so ${effect}.`,
      hint: `A name or a path does not work. Copy the ID from \`${command}\`.`,
      isError: true,
      replacement: isGuid(inner) ? inner : undefined,
    };
  };
}

const subscription = guid("every call to Azure fails", "az account show --query id");
const tenantGuid = guid("the login fails", "az account show --query tenantId");

/** A domain such as `example.onmicrosoft.com` will do, and Azure Stack has `adfs`. */
const tenant: ValueRule = (text, key, value) =>
  /^(?:[a-z\d-]+\.)+[a-z]+$|^adfs$/i.test(text) ? undefined : tenantGuid(text, key, value);

const IDENTITY_PATH = /^\/subscriptions\/.*\/userAssignedIdentities\/[^/]+$/i;

const identity: ValueRule = (text, { name }) => {
  if (isGuid(text) || IDENTITY_PATH.test(text)) return undefined;
  const path = text.replace(/^(?:azure:\/\/)?\/?/, "/");
  return {
    code: "not-an-id",
    message: `${name} is neither a client ID nor the resource ID of an identity, so the login fails.`,
    hint: "Copy it from `az identity show --query clientId`.",
    isError: true,
    replacement: IDENTITY_PATH.test(path) ? path : undefined,
  };
};

/** The name of a resource or of a resource group. `effect` completes "…, so". */
function resourceName(effect: string): ValueRule {
  return (text, { name }) => {
    if (text.includes("/")) {
      const message = `${name} takes a name, not a resource ID or a path, so ${effect}.`;
      const hint = "Write only the last part of the ID. A resource's group has a key of its own.";
      return { code: "id-for-name", message, hint, isError: true };
    }
    // Full-width letters are letters too, but are typed by accident.
    const isName = /^[\p{L}\p{N}_.()-]+$/u.test(text) && text === text.normalize("NFKC");
    if (isName && !text.endsWith(".")) return undefined;
    const isList = /[,; ]/.test(text);
    return {
      code: isList ? "list-in-one-value" : "stray-text",
      message: `${name} ${isList ? "is not one name" : "has a character that Azure does not allow there"}, so ${effect}.`,
      hint: "Write one name, of letters, digits, dashes, underscores and inner dots.",
      isError: true,
    };
  };
}

/** One of `choices` in any letter case. `synonyms` are what Azure's other tools call them. */
function choice(
  choices: readonly string[],
  effect: string,
  synonyms: Readonly<Record<string, string>> = {},
): ValueRule {
  return (text, { name }) => {
    if (choices.some((each) => isSame(each, text))) return undefined;
    const synonym = Object.entries(synonyms).find(([each]) => isSame(each, text))?.[1];
    const replacement = respelled(text, choices);
    const meant = replacement ?? synonym ?? closest(text, choices);
    return {
      code: "invalid-choice",
      message: `${name} is not ${anyOf(choices)}, so ${effect}.`,
      hint: meant ? `Did you mean ${meant}?` : `Write ${anyOf(choices)}.`,
      isError: true,
      replacement,
    };
  };
}

const vmType = choice(
  ["vmss", "standard", "vmssflex"],
  "it counts as standard: the new Nodes of a scale set are not found, and are deleted",
  {
    VirtualMachineScaleSets: "vmss",
    Uniform: "vmss",
    Flexible: "vmssflex",
    AvailabilitySet: "standard",
    vmas: "standard",
  },
);

const knownSku = choice(
  ["standard", "basic", "service"],
  "load balancers are treated as basic ones",
);

const sku: ValueRule = (text, key, value) => {
  if (!isSame(text, "basic")) return knownSku(text, key, value);
  const message = "loadBalancerSku is basic, which Azure has retired.";
  return { code: "risky-setting", message, hint: "Move the cluster to a standard load balancer." };
};

const cloudConfigType: ValueRule = (text) => {
  if (text === "file" || !isSame(text, "file")) return undefined;
  const message =
    "cloudConfigType is not exactly file, so the controller skips its check for missing credentials.";
  return { code: "invalid-choice", message, hint: "Write file in lower case." };
};

const tags: ValueRule = (text) => {
  const hint = "Put the tags in tagsMap, which takes any character.";
  if (text.split(",").every((pair) => /^[^=]*[^=\s]\s*=[^=]*$/.test(pair))) {
    return { code: "deprecated-key", message: "tags is deprecated.", hint };
  }
  const message =
    "tags is not of the form a=b,c=d, and the controller skips each part that does not fit.";
  return { code: "list-in-one-value", message, hint };
};

const systemTags: ValueRule = (text) => {
  if (!/[=;]/.test(text)) return undefined;
  const message =
    "systemTags takes only names, with commas between them. A tag that it does not name may be removed.";
  return { code: "list-in-one-value", message, hint: "Write it as name1,name2." };
};

const probePath: ValueRule = (text, { name }) => {
  if (text.startsWith("/")) return undefined;
  const message = `${name} does not begin with /, so Azure refuses the probe.`;
  return {
    code: "invalid-path",
    message,
    hint: "Write only the path, such as /healthz.",
    isError: true,
  };
};

/** 0 always passes, as it means unset. */
function between(least: number, most: number, effect: string, isError = false): ValueRule {
  return (_text, { name }, value): ValueProblem | undefined => {
    if (typeof value !== "number" || value === 0 || (value >= least && value <= most))
      return undefined;
    const range = most === Infinity ? `at least ${least}` : `from ${least} to ${most}`;
    return { ...outOfRange(name, range, effect), isError };
  };
}

const HOUR = 3600;
const cacheTime = between(
  1,
  24 * HOUR,
  "it is in seconds, and until then the controller may miss a new machine",
);
const waitTime = between(1, HOUR, "it is in seconds");
const inNetwork = resourceName("Services get no load balancer");
const vmSet = resourceName("no machine joins the load balancer");
const route = resourceName("Pods get no routes");

const cacheKeys = AZURE_JSON.keys.filter(({ name }) => name.endsWith("CacheTTLInSeconds"));

export const VALUE_RULES: Readonly<Record<string, ValueRule>> = {
  ...Object.fromEntries(cacheKeys.map(({ name }) => [name, cacheTime])),
  resourceManagerEndpoint: httpUrl("the controller does not start"),
  identitySystem: choice(["azure_ad", "adfs"], "it counts as azure_ad"),
  tenantId: tenant,
  networkResourceTenantID: tenant,
  subscriptionId: guid(
    "no machine is found, and Nodes that are not ready may be deleted",
    "az account show --query id",
  ),
  networkResourceSubscriptionID: subscription,
  userAssignedIdentityID: identity,
  aadClientCertPath: filePath({ isDirectoryFatal: true }),
  aadFederatedTokenFile: filePath({ isDirectoryFatal: true }),
  aadMSIDataPlaneIdentityPath: filePath({ isDirectoryFatal: true }),
  resourceGroup: resourceName("no machine is found, and Nodes that are not ready may be deleted"),
  location,
  extendedLocationType: choice(["EdgeZone"], "Azure refuses load balancers and public IPs"),
  vmType,
  primaryAvailabilitySetName: vmSet,
  primaryScaleSetName: vmSet,
  nodeInstanceNotFoundGracePeriodInSeconds: between(
    1,
    24 * HOUR,
    "it is in seconds, and decides when a new Node may be deleted",
  ),
  vnetName: inNetwork,
  vnetResourceGroup: inNetwork,
  subnetName: inNetwork,
  securityGroupName: inNetwork,
  securityGroupResourceGroup: inNetwork,
  loadBalancerName: inNetwork,
  loadBalancerResourceGroup: inNetwork,
  privateLinkServiceResourceGroup: inNetwork,
  routeTableName: route,
  routeTableResourceGroup: route,
  tags,
  systemTags,
  cloudConfigType,
  loadBalancerSku: sku,
  preConfiguredBackendPoolLoadBalancerTypes: choice(
    ["internal", "external", "all"],
    "the controller changes every pool",
  ),
  maximumLoadBalancerRuleCount: between(1, 1500, "Azure allows no more"),
  clusterServiceSharedLoadBalancerHealthProbePort: between(1, 65535, "it is a port", true),
  clusterServiceSharedLoadBalancerHealthProbePath: probePath,
  cloudProviderBackoffRetries: between(1, 100, "each retry waits longer than the last"),
  cloudProviderBackoffDuration: between(1, 600, "it is in seconds"),
  cloudProviderBackoffExponent: between(
    1,
    Infinity,
    "otherwise each wait is shorter than the last",
  ),
  cloudProviderBackoffJitter: between(0, Infinity, "it is a share of each wait"),
  routeUpdateWaitingInSeconds: waitTime,
  routeUpdateIntervalInSeconds: waitTime,
  loadBalancerBackendPoolUpdateIntervalInSeconds: waitTime,
  putVMSSVMBatchSize: between(1, Infinity, "it counts machines"),
};

export const TOKEN_PROVIDER_RULES = {
  subscriptionID: subscription,
  resourceGroup: inNetwork,
  vaultName: inNetwork,
  secretName: inNetwork,
};

export const LOAD_BALANCER_RULES = { name: inNetwork, primaryVMSet: vmSet };
