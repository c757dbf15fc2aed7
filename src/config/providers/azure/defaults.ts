/** What the controller makes of its settings at start-up. */
import { isAtLeast } from "../../../shared/releases.js";
import { dropZeros } from "../../engine/read.js";
import { isSameName, type Section, type Values } from "../../engine/table.js";
import { isPlainObject } from "../../engine/value-types.js";
import { AZURE_JSON, FIRST_WITH_GATEWAY, POOL_TYPE } from "./keys.js";
import type { AzureConfig } from "./types.js";

/** The two defaults that have changed, as a release has them. */
export const getDefaults = (version: string | undefined) =>
  ({
    vmType: isAtLeast(version, "1.28") ? "vmss" : "standard",
    loadBalancerSku: isAtLeast(version, "1.27") ? "standard" : "basic",
  }) as const;

/** The keys whose `false` differs from unset. */
const UNSET_MEANS_TRUE = ["excludeMasterFromStandardLB", "allowServicePlacement"];

const isEmptyMap = (value: unknown) => isPlainObject(value) && Object.keys(value).length === 0;

/** With the table's defaults, and without what is empty. The items of a list all stay. */
function prune(section: Section, values: Values): Values {
  const kept = dropZeros(section, values);
  for (const name of UNSET_MEANS_TRUE) if (values[name] === false) kept[name] = false;
  for (const child of section.sections ?? []) {
    const own = kept[child.name] as Values | Values[] | undefined;
    if (!Array.isArray(own)) kept[child.name] = own && prune(child, own);
    else kept[child.name] = own.length > 0 ? own.map((item) => prune(child, item)) : undefined;
  }
  return Object.fromEntries(
    Object.entries(kept).filter(([, value]) => value !== undefined && !isEmptyMap(value)),
  );
}

function fillInBackoff(set: Partial<AzureConfig>): Partial<AzureConfig> {
  if (!set.cloudProviderBackoff)
    return { cloudProviderBackoffRetries: 1, cloudProviderBackoffDuration: 5 };
  return {
    cloudProviderBackoffRetries: set.cloudProviderBackoffRetries ?? 6,
    cloudProviderBackoffExponent: set.cloudProviderBackoffExponent ?? 1.5,
    cloudProviderBackoffJitter: set.cloudProviderBackoffJitter ?? 1,
  };
}

export function applyDefaults(values: Values, version: string | undefined): AzureConfig {
  const unset = Object.entries(getDefaults(version)).filter(([name]) => !values[name]);
  const set = {
    ...prune(AZURE_JSON, values),
    ...Object.fromEntries(unset),
  } as unknown as AzureConfig;
  const group = set.resourceGroup?.toLowerCase();
  const groups = group && {
    resourceGroup: group,
    securityGroupResourceGroup: set.securityGroupResourceGroup ?? group,
    routeTableResourceGroup: set.routeTableResourceGroup ?? group,
    privateLinkServiceResourceGroup: set.privateLinkServiceResourceGroup ?? group,
  };
  const isPodIpReplaced =
    isSameName(set[POOL_TYPE], "podIP") && !isAtLeast(version, FIRST_WITH_GATEWAY);
  return {
    ...(isSameName(set.loadBalancerSku, "standard") && { excludeMasterFromStandardLB: true }),
    ...set,
    ...groups,
    ...fillInBackoff(set),
    ...(set.routeUpdateWaitingInSeconds < 0 && { routeUpdateWaitingInSeconds: 30 }),
    ...(isPodIpReplaced && { [POOL_TYPE]: "nodeIPConfiguration" }),
  };
}
