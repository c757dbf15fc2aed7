/** What the controller lets pass in silence: its machines, its calls and its tags. */
import { isAtLeast } from "../../../shared/releases.js";
import { findClosestName, simplifyName } from "../../../shared/suggest.js";
import type { Rules } from "../../engine/dialect.js";
import type { Model, SectionView } from "../../engine/model.js";
import {
  between,
  isSet,
  needs,
  oneOf,
  required,
  rule,
  valueRule,
} from "../../engine/rules/index.js";
import { isPlainObject } from "../../engine/value-types.js";
import { requireGuid, requireName } from "./forms.js";
import { AZURE_JSON, LOAD_BALANCERS, SELECTORS, TOKEN_PROVIDER } from "./keys.js";
import { EXPRESSION_RULES, LOAD_BALANCER_RULES, SERVICE_RULES } from "./load-balancers.js";
import { LOGIN_RULES, TOKEN_PROVIDER_RULES } from "./login.js";
import { findActualLogin, getMode, getTop, hasText, isUnused, mayBePartial } from "./modes.js";
import { CLOUD_RULES } from "./regions.js";

const HOUR = 3600;
const DELETED = "and may be deleted.";
const NO_MACHINE = "no machine is found, and Nodes that are not ready may be deleted";
const AS_STANDARD =
  "It counts as standard: the new Nodes of a scale set are not found, and are deleted.";

const isWhole = (view: SectionView) => !mayBePartial(view);

const ESSENTIALS = [
  requireGuid("subscriptionId", NO_MACHINE, "id"),
  requireGuid("networkResourceSubscriptionID", "every call to Azure fails", "id"),
  requireName("resourceGroup", NO_MACHINE),
  requireName(["routeTableName", "routeTableResourceGroup"], "Pods get no routes"),
  oneOf("extendedLocationType", { consequence: "It counts as EdgeZone." }),
  required("subscriptionId", {
    consequence: "Every call to Azure fails.",
    onlyWarnsIf: mayBePartial,
  }),
  required("resourceGroup", { consequence: "No machine is found.", onlyWarnsIf: mayBePartial }),
  required("location", {
    consequence: "No load balancer or public IP can be created.",
    onlyWarnsIf: mayBePartial,
  }),
  required("securityGroupName", {
    severity: "warning",
    consequence: "No Service gets a load balancer.",
    when: isWhole,
  }),
  required(["vnetName", "subnetName"], {
    severity: "warning",
    consequence: "No Service gets an internal load balancer.",
    when: isWhole,
  }),
  needs("routeTableResourceGroup", "routeTableName", {
    when: (view) =>
      isWhole(view) && !hasText(view, "routeTableResourceGroup", view.text("resourceGroup")),
  }),
  needs("extendedLocationName", "extendedLocationType", { when: isWhole }),
  needs("extendedLocationType", "extendedLocationName", { when: isWhole }),
  valueRule({
    name: "config-type-case",
    keys: "cloudConfigType",
    code: "invalid-choice",
    explanation:
      "cloudConfigType is not exactly file, so the controller skips its check for missing credentials.",
    hint: "Write file in lower case.",
    accepts: ({ text }) => text === "file" || text.toLowerCase() !== "file",
  }),
];

/** Whether an unknown `vmType` stands for single machines, which is what Go takes it for. */
function meansStandard(view: SectionView): boolean {
  const text = getMode(view, "vmType");
  if (isSet(view, "primaryAvailabilitySetName") && !isSet(view, "primaryScaleSetName")) return true;
  return (
    /avail|standard|single|^(?:vm|vmas|virtual.?machines?)$/.test(text) ||
    findClosestName(text, ["standard"]) !== undefined
  );
}

const MACHINES = [
  oneOf("vmType", {
    severity: "error",
    consequence: AS_STANDARD,
    synonyms: {
      VirtualMachineScaleSets: "vmss",
      Uniform: "vmss",
      Flexible: "vmssflex",
      AvailabilitySet: "standard",
      vmas: "standard",
    },
    onlyWarnsIf: meansStandard,
  }),
  valueRule({
    name: "flexible-sets-too-new",
    keys: "vmType",
    code: "invalid-choice",
    explanation: "Before release 1.26, vmssflex counts as standard.",
    hint: "Upgrade the controller, or write standard.",
    when: (view) =>
      getMode(view, "vmType") === "vmssflex" && !isAtLeast(view.model.options.version, "1.26"),
  }),
  valueRule({
    name: "vm-type-case",
    keys: "vmType",
    code: "invalid-choice",
    explanation:
      "vmType is not exactly vmss, so a machine of a scale set does not know itself, and useInstanceMetadata is of no use.",
    hint: "Write vmss in lower case.",
    when: (view) => getMode(view, "vmType") === "vmss" && isSet(view, "useInstanceMetadata"),
    check: ({ text }) => (text === "vmss" ? undefined : { replacement: "vmss" }),
  }),
  requireName(
    ["primaryAvailabilitySetName", "primaryScaleSetName"],
    "no machine joins the load balancer",
  ),
  between("nodeInstanceNotFoundGracePeriodInSeconds", [1, 24 * HOUR], {
    zeroIsUnset: true,
    consequence: "It is in seconds, and decides when a new Node may be deleted.",
  }),
  rule({
    name: "scale-set-under-standard",
    code: "risky-setting",
    explanation: `vmType is standard although a scale set is named. A scale set's new Nodes are not found, ${DELETED}`,
    hint: "Write vmss, or remove primaryScaleSetName.",
    when: (view) => getMode(view, "vmType") === "standard" && isSet(view, "primaryScaleSetName"),
    check: (view) => ({ at: isSet(view, "vmType") ? "vmType" : "primaryScaleSetName" }),
  }),
  rule({
    name: "only-flexible-sets",
    at: "vmType",
    code: "risky-setting",
    explanation: `With vmssflex, a Node outside a flexible scale set is not found, ${DELETED}`,
    hint: "If there may be one, write vmss and set enableVmssFlexNodes, which finds every kind.",
    when: (view) => getMode(view, "vmType") === "vmssflex",
  }),
  rule({
    name: "availability-set-disabled",
    at: "disableAvailabilitySetNodes",
    code: "risky-setting",
    explanation: `An availability set is named, but the controller looks in none. Its Nodes are not found, ${DELETED}`,
    hint: "Remove one of the two keys.",
    when: (view) =>
      getMode(view, "vmType") === "vmss" &&
      isSet(view, "primaryAvailabilitySetName") &&
      isSet(view, "disableAvailabilitySetNodes"),
  }),
  rule({
    name: "availability-set-under-default",
    at: "primaryAvailabilitySetName",
    code: "risky-setting",
    explanation:
      "An availability set is named, but vmType is vmss by default, so the Node of a deleted machine stays.",
    hint: "If the cluster has no scale set, set vmType to standard.",
    when: (view) =>
      getMode(view, "vmType") === "vmss" &&
      isSet(view, "primaryAvailabilitySetName") &&
      !isSet(view, ["vmType", "primaryScaleSetName", "disableAvailabilitySetNodes"]),
  }),
  needs("enableVmssFlexNodes", "vmType", { equals: "vmss" }),
  rule({
    name: "no-cache",
    at: "disableAPICallCache",
    code: "risky-setting",
    explanation: `With no cache Azure soon throttles the controller. The Nodes of a flexible scale set are then not found, ${DELETED}`,
    hint: "Remove it.",
    when: (view) => isSet(view, "disableAPICallCache"),
  }),
];

const listKeys = (pattern: RegExp) =>
  AZURE_JSON.keys.map(({ name }) => name).filter((name) => pattern.test(name));

const RATE_LIMITS = listKeys(/^cloudProviderRateLimit/);
const RETRIES = "cloudProviderBackoffRetries";
const IN_SECONDS = { zeroIsUnset: true, consequence: "It is in seconds." };

const ignoresRateLimits = ({ model }: SectionView) => isAtLeast(model.options.version, "1.32");

const REQUESTS = [
  between(listKeys(/CacheTTLInSeconds$/), [1, 24 * HOUR], {
    name: "cache-time-range",
    zeroIsUnset: true,
    consequence: "It is in seconds, and until then the controller may miss a new machine.",
  }),
  between(RETRIES, [0, Infinity], {
    name: "retries-negative",
    severity: "error",
    consequence: "Otherwise the controller gives up on finding a machine before its first try.",
    when: (view) => isSet(view, "cloudProviderBackoff"),
  }),
  between(RETRIES, [1, 100], {
    zeroIsUnset: true,
    consequence: "Each retry waits longer than the last.",
  }),
  between("cloudProviderBackoffDuration", [1, 600], IN_SECONDS),
  between("cloudProviderBackoffExponent", [1, Infinity], {
    zeroIsUnset: true,
    consequence: "Otherwise each wait is shorter than the last.",
  }),
  between("cloudProviderBackoffJitter", [0, Infinity], {
    consequence: "It is a share of each wait.",
  }),
  between(listKeys(/(?:Waiting|Interval)InSeconds$/), [1, HOUR], IN_SECONDS),
  between("putVMSSVMBatchSize", [1, Infinity], {
    zeroIsUnset: true,
    consequence: "It counts machines.",
  }),
  // Without backoff a call is tried once, so 1 says what happens.
  needs(RETRIES, "cloudProviderBackoff", { when: (view) => view.value(RETRIES) !== 1 }),
  needs(listKeys(/Backoff(?:Duration|Exponent|Jitter)$/), "cloudProviderBackoff"),
  needs(RATE_LIMITS.slice(1), "cloudProviderRateLimit", {
    when: (view) => !ignoresRateLimits(view),
  }),
  rule({
    name: "rate-limits-unused",
    code: "ineffective-setting",
    explanation: "{key} and the other rate limits are read, but no longer limit any call.",
    hint: "Remove them, unless a storage driver shares the file.",
    when: (view) => ignoresRateLimits(view) && isSet(view, RATE_LIMITS),
    check: (view) => ({ at: RATE_LIMITS.find((name) => isSet(view, name)) }),
  }),
];

const USE_TAGS_MAP = "Put the tags in tagsMap, which takes any character.";

const TAGS = [
  valueRule({
    name: "tags-form",
    keys: "tags",
    code: "list-in-one-value",
    explanation:
      "tags is not of the form a=b,c=d, and the controller skips each part that does not fit.",
    hint: USE_TAGS_MAP,
    accepts: ({ text }) => text.split(",").every((pair) => /^[^=]*[^=\s]\s*=[^=]*$/.test(pair)),
  }),
  valueRule({
    name: "tags-deprecated",
    keys: "tags",
    code: "deprecated-key",
    explanation: "tags is deprecated.",
    hint: USE_TAGS_MAP,
  }),
  valueRule({
    name: "system-tags-form",
    keys: "systemTags",
    code: "list-in-one-value",
    explanation:
      "systemTags takes only names, with commas between them. A tag that it does not name may be removed.",
    hint: "Write it as name1,name2.",
    accepts: [/^[^=;]*$/],
  }),
  rule({
    name: "tag-name-form",
    at: "tagsMap",
    code: "stray-text",
    explanation:
      "A name in tagsMap holds one of < > % & \\ ? /, so Azure refuses the resources that get it.",
    hint: "Use an underscore in its place.",
    when(view) {
      const tags = view.value("tagsMap");
      return isPlainObject(tags) && Object.keys(tags).some((name) => /[<>%&\\?/]/.test(name));
    },
  }),
];

const isBlank = (model: Model) => model.getView(AZURE_JSON).settings.length === 0;

const NO_SETTINGS = rule({
  name: "no-settings",
  code: "missing-key",
  severity: "error",
  explanation:
    "The file has no settings. The controller accepts it, with no subscription and no credentials.",
  hint: "Check the step that should have written it.",
  when: ({ model }) => isBlank(model) && !model.contents.isIncomplete,
});

export const RULES: Rules = {
  sections: [
    {
      section: AZURE_JSON,
      rules: [
        ...ESSENTIALS,
        ...CLOUD_RULES,
        ...LOGIN_RULES,
        ...MACHINES,
        ...SERVICE_RULES,
        ...REQUESTS,
        ...TAGS,
      ],
      isSwitchedOff: isBlank,
    },
    { section: TOKEN_PROVIDER, rules: TOKEN_PROVIDER_RULES },
    { section: LOAD_BALANCERS, rules: LOAD_BALANCER_RULES },
    ...SELECTORS.flatMap(({ sections = [] }) => sections).map((section) => ({
      section,
      rules: EXPRESSION_RULES,
    })),
    { section: AZURE_JSON, rules: [NO_SETTINGS] },
  ],
  isUnused,
  hasLogin: (view) => findActualLogin(getTop(view)) !== undefined,
  spelling: {
    // AZURE_CLIENT_ID and ARM_CLIENT_ID are the names in the environment.
    essence: (name) => simplifyName(name.replace(/^(?:azure|arm)[-_]/i, "")),
    advice: [
      [
        /^(?:availability)?zones?$/,
        "The controller finds each machine's zone itself. Set location to the region.",
      ],
      [/^clustername$/, "The cluster's name is a flag of the controller: --cluster-name."],
      [/endpointurl$|graphresourceid$/, "The key cloud chooses every endpoint. Remove this one."],
    ],
  },
};
