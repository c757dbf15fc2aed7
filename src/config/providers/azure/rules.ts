/** The keys that need, exclude or outrank each other, which the controller lets pass in silence. */
import { simplified } from "../../../shared/suggest.js";
import type { Rules } from "../../engine/dialect.js";
import type { Finding } from "../../engine/finding.js";
import type { Model, SectionScope } from "../../engine/model.js";
import { minorOf } from "../../engine/releases.js";
import { ineffective, oneOf, risky } from "../../engine/rules.js";
import { isPlainObject } from "../../engine/value-types.js";
import { LOAD_BALANCERS, AZURE_JSON, SELECTORS, TOKEN_PROVIDER } from "./keys.js";
import { actualLogin, checkLogin, mayBePartial } from "./login.js";
import { about, isSet, required } from "./settings.js";
import { isSame } from "./start-up.js";
import { LOAD_BALANCER_RULES, TOKEN_PROVIDER_RULES, VALUE_RULES } from "./value-rules.js";

const DELETED = "and may be deleted";

function* essentials(scope: SectionScope, model: Model): Generator<Finding> {
  const isWhole = !mayBePartial(scope);
  yield* required(scope, model, "subscriptionId", "every call to Azure fails", isWhole);
  yield* required(scope, model, "resourceGroup", "no machine is found", isWhole);
  yield* required(
    scope,
    model,
    "location",
    "no load balancer or public IP can be created",
    isWhole,
  );
  if (!isWhole) return;
  yield* required(scope, model, "securityGroupName", "no Service gets a load balancer", false);
  for (const name of ["vnetName", "subnetName"]) {
    yield* required(scope, model, name, "no Service gets an internal load balancer", false);
  }
  if (isSet(scope, "routeTableResourceGroup") && !isSet(scope, "routeTableName")) {
    const isDefault = isSame(scope.text("routeTableResourceGroup"), scope.text("resourceGroup"));
    if (!isDefault) yield* idle(scope, "routeTableResourceGroup", "without routeTableName");
  }
  if (!isSet(scope, "extendedLocationType"))
    yield* idle(scope, "extendedLocationName", "without extendedLocationType");
  if (!isSet(scope, "extendedLocationName"))
    yield* idle(scope, "extendedLocationType", "without extendedLocationName");
}

/** A finding if the key is set to anything but its default. `when` completes "… has no effect". */
function idle(scope: SectionScope, name: string, when: string): Finding[] {
  if (!isSet(scope, name) || scope.value(name) === scope.key(name).default) return [];
  return about(
    scope,
    name,
    ineffective(`${name} has no effect ${when}.`, "Remove it, or change the other setting."),
  );
}

function warnOfRisk(scope: SectionScope, name: string, message: string, hint: string): Finding[] {
  return about(scope, name, risky(message, hint));
}

function* machines(scope: SectionScope): Generator<Finding> {
  const vmType = scope.text("vmType").toLowerCase() || "vmss";
  const hasScaleSet = isSet(scope, "primaryScaleSetName");
  const hasAvailabilitySet = isSet(scope, "primaryAvailabilitySetName");
  if (vmType === "standard" && hasScaleSet) {
    const message = `vmType is standard although a scale set is named. A scale set's new Nodes are not found, ${DELETED}.`;
    yield* warnOfRisk(scope, "vmType", message, "Write vmss, or remove primaryScaleSetName.");
  }
  if (vmType === "vmssflex") {
    const message = `With vmssflex, a Node outside a flexible scale set is not found, ${DELETED}.`;
    const hint =
      "If there may be one, write vmss and set enableVmssFlexNodes, which finds every kind.";
    yield* warnOfRisk(scope, "vmType", message, hint);
  }
  if (vmType === "vmss" && hasAvailabilitySet && isSet(scope, "disableAvailabilitySetNodes")) {
    const message = `An availability set is named, but the controller looks in none. Its Nodes are not found, ${DELETED}.`;
    yield* warnOfRisk(scope, "disableAvailabilitySetNodes", message, "Remove one of the two keys.");
  } else if (!isSet(scope, "vmType") && hasAvailabilitySet && !hasScaleSet) {
    const message =
      "An availability set is named, but vmType is vmss by default, so the Node of a deleted machine stays.";
    yield* warnOfRisk(
      scope,
      "primaryAvailabilitySetName",
      message,
      "If the cluster has no scale set, set vmType to standard.",
    );
  }
  if (vmType !== "vmss") yield* idle(scope, "enableVmssFlexNodes", "unless vmType is vmss");
  if (isSet(scope, "disableAPICallCache")) {
    const message =
      "With no cache Azure soon throttles the controller. " +
      `The Nodes of a flexible scale set are then not found, ${DELETED}.`;
    yield* warnOfRisk(scope, "disableAPICallCache", message, "Remove it.");
  }
}

function* loadBalancers(scope: SectionScope, model: Model): Generator<Finding> {
  const isBasic = isSame(scope.text("loadBalancerSku"), "basic");
  const poolType = "loadBalancerBackendPoolConfigurationType";
  const isByIp = isSame(scope.text(poolType), "nodeIP");
  const several = model.scopesOf(LOAD_BALANCERS);
  if (isBasic) yield* idle(scope, "excludeMasterFromStandardLB", "with the basic SKU");
  if (isBasic && isByIp) {
    const message = "A basic load balancer has no pools of IP addresses, so Azure refuses nodeIP.";
    yield* about(scope, poolType, {
      code: "conflicting-settings",
      message,
      hint: "Use the standard SKU.",
      isError: true,
    });
  }
  if (isSame(scope.text(poolType), "nodeIPConfiguration")) {
    yield* idle(scope, "enableMigrateToIPBasedBackendPoolAPI", `unless ${poolType} is nodeIP`);
  }
  if (!isSame(scope.text("clusterServiceLoadBalancerHealthProbeMode"), "shared")) {
    for (const part of ["Port", "Path"]) {
      yield* idle(
        scope,
        `clusterServiceSharedLoadBalancerHealthProbe${part}`,
        "unless the probe mode is shared",
      );
    }
  }

  const [first] = several;
  if (!first) return;
  if (!isSame(scope.text("loadBalancerSku") || "standard", "standard")) {
    const message = `${LOAD_BALANCERS.name} has no effect unless loadBalancerSku is standard.`;
    yield first.about(undefined, ineffective(message, "Use the standard SKU, or remove the list."));
  } else if (several.every((each) => each.lastSetting("allowServicePlacement")?.text === "false")) {
    yield* warnOfRisk(
      first,
      "allowServicePlacement",
      "No load balancer takes new Services.",
      "Allow them on one.",
    );
  }
}

const RATE_LIMITS = ["", "QPS", "Bucket", "QPSWrite", "BucketWrite"].map(
  (part) => `cloudProviderRateLimit${part}`,
);

/** The last release whose clients kept to the rate limits. */
const LAST_WITH_RATE_LIMITS = 31;

function* requests(scope: SectionScope, model: Model): Generator<Finding> {
  if (!isSet(scope, "cloudProviderBackoff")) {
    for (const part of ["Retries", "Duration", "Exponent", "Jitter"]) {
      yield* idle(scope, `cloudProviderBackoff${part}`, "without cloudProviderBackoff");
    }
  }
  const limit = RATE_LIMITS.find((name) => isSet(scope, name));
  if (limit && minorOf(model.options.version) > LAST_WITH_RATE_LIMITS) {
    const message = `${limit} and the other rate limits are read, but no longer limit any call.`;
    yield* about(
      scope,
      limit,
      ineffective(message, "Remove them, unless a storage driver shares the file."),
    );
  } else if (limit && limit !== "cloudProviderRateLimit") {
    yield* idle(scope, limit, "without cloudProviderRateLimit");
  }
}

/** Azure refuses these in the name of a tag. */
const NOT_IN_TAG_NAME = /[<>%&\\?/]/;

function* tagNames(scope: SectionScope): Generator<Finding> {
  const tags = scope.value("tagsMap");
  if (!isPlainObject(tags) || !Object.keys(tags).some((name) => NOT_IN_TAG_NAME.test(name))) return;
  const message =
    "A name in tagsMap holds one of < > % & \\ ? /, so Azure refuses the resources that get it.";
  yield* about(scope, "tagsMap", {
    code: "stray-text",
    message,
    hint: "Use an underscore in its place.",
  });
}

function* checkFile(model: Model): Generator<Finding> {
  const scope = model.scopeAt({ section: AZURE_JSON, name: "" });
  if (scope.settings.length === 0) {
    if (model.contents.isIncomplete) return;
    const message =
      "The file has no settings. The controller accepts it, with no subscription and no credentials.";
    const hint = "Check the step that should have written it.";
    yield scope.about(undefined, { code: "missing-key", message, hint, isError: true });
    return;
  }
  yield* essentials(scope, model);
  yield* checkLogin(scope, model);
  yield* machines(scope);
  yield* loadBalancers(scope, model);
  yield* requests(scope, model);
  yield* tagNames(scope);
}

const NEVER_MATCHES = "the selector cannot be used";

function* checkExpression(scope: SectionScope, model: Model): Generator<Finding> {
  yield* required(scope, model, "key", NEVER_MATCHES, true);
  yield* required(scope, model, "operator", NEVER_MATCHES, true);
  const operator = scope.text("operator");
  const hasValues = scope.all("values").some(({ text }) => text !== undefined);
  if ((hasValues ? ["Exists", "DoesNotExist"] : ["In", "NotIn"]).includes(operator)) {
    const message = `The operator ${operator} ${hasValues ? "takes no values" : "needs values"}, so ${NEVER_MATCHES}.`;
    const hint = "In and NotIn need values; Exists and DoesNotExist take none.";
    yield* about(scope, "operator", { code: "conflicting-settings", message, hint, isError: true });
  }
}

const operator = oneOf(["In", "NotIn", "Exists", "DoesNotExist"], NEVER_MATCHES, { isError: true });

export const RULES: Rules = {
  sections: [
    { section: AZURE_JSON, values: VALUE_RULES },
    { section: TOKEN_PROVIDER, values: TOKEN_PROVIDER_RULES },
    {
      section: LOAD_BALANCERS,
      values: LOAD_BALANCER_RULES,
      check: (scope, model) =>
        required(scope, model, "name", "the load balancer cannot be created", true),
    },
    ...SELECTORS.flatMap(({ sections = [] }) => sections).map((section) => ({
      section,
      values: { operator },
      check: checkExpression,
    })),
  ],
  check: checkFile,
  hasLogin: (_scope, model) =>
    actualLogin(model.scopeAt({ section: AZURE_JSON, name: "" })) !== undefined,
  spelling: {
    // AZURE_CLIENT_ID and ARM_CLIENT_ID are the names in the environment.
    essence: (name) => simplified(name.replace(/^(?:azure|arm)[-_]/i, "")),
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
