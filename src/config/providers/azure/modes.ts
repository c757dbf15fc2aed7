/** The login and the modes that a file chooses, and so which of its keys the controller uses. */
import type { SectionView, Setting } from "../../engine/model.js";
import { isSet } from "../../engine/rules/index.js";
import { isSameName } from "../../engine/table.js";
import { getDefaults } from "./defaults.js";
import { AZURE_JSON, PROBE_MODE, PROBE_PORT, TOKEN_PROVIDER } from "./keys.js";
import {
  BY_CERTIFICATE,
  BY_SECRET,
  hasSecondTenant,
  LOGINS,
  MANAGED,
  WORKLOAD,
} from "./start-up.js";

export const getTop = ({ model }: SectionView) => model.getView(AZURE_JSON);

export const hasText = (view: SectionView, name: string, text: string) =>
  isSameName(view.text(name), text);

/** In lower case, with the default of the release. */
export function getMode(view: SectionView, name: "vmType" | "loadBalancerSku"): string {
  return isSet(view, name)
    ? view.text(name).toLowerCase()
    : getDefaults(view.model.options.version)[name];
}

/** The way in which Go logs in, which a misspelt key has no part in. */
export const findActualLogin = (view: SectionView) =>
  LOGINS.find((name) => isSet(view, name) && !view.lastSetting(name)?.ignoredBy);

/** The same or, if there is none, the one that a misspelt key stands for. */
export const findLogin = (view: SectionView) =>
  findActualLogin(view) ?? LOGINS.find((name) => isSet(view, name));

export const hasTwoTenants = (view: SectionView) =>
  hasSecondTenant(view.text("tenantId"), view.text("networkResourceTenantID"));

export const usesTokenProvider = (view: SectionView) =>
  findLogin(view) === MANAGED && hasTwoTenants(view);

export const usesPassword = (view: SectionView) =>
  findLogin(view) === BY_SECRET || findLogin(view) === BY_CERTIFICATE;

/** Whether the file's own tenant and client ID log in. A webhook that supplies the token file overrides both. */
export function usesApplication(view: SectionView): boolean {
  if (view.model.options.credentials === "external") return false;
  return (
    usesPassword(view) || (findLogin(view) === WORKLOAD && isSet(view, "aadFederatedTokenFile"))
  );
}

/** Whether the file may rightly lack the controller's settings: a Secret has them, or it is a Node's. */
export function mayBePartial(view: SectionView): boolean {
  const isForNode =
    isSet(view, "useInstanceMetadata") &&
    [...LOGINS, "aadClientId", "userAssignedIdentityID"].every((name) => !view.lastSetting(name));
  return isForNode || hasText(view, "cloudConfigType", "secret");
}

/** The keys that are of use to one login only, and the key that turns that on. */
export const LOGIN_PARTS = [
  ["userAssignedIdentityID", MANAGED],
  ["aadFederatedTokenFile", WORKLOAD],
  ["aadClientCertPassword", BY_CERTIFICATE],
] as const;

/** Whether the login and the modes that the file chooses never use this value. */
export function isUnused({ key }: Setting, own: SectionView): boolean {
  const view = getTop(own);
  const isStandard = getMode(view, "loadBalancerSku") === "standard";
  if (own.section === TOKEN_PROVIDER) return !usesTokenProvider(view);
  // A primaryVMSet that matches no set leaves the machines to be spread over the load balancers.
  if (own.section !== AZURE_JSON) return !isStandard || key.name === "primaryVMSet";

  const login = findLogin(view);
  const owner =
    LOGIN_PARTS.find(([part]) => part === key.name)?.[1] ??
    LOGINS.find((name) => name === key.name);
  if (owner) return login !== undefined && login !== owner;
  switch (key.name) {
    case "tenantId":
    case "aadClientId":
      return !usesApplication(view);
    case "networkResourceTenantID":
      return !usesPassword(view);
    // A standard load balancer takes the machines of every set.
    case "primaryScaleSetName":
      return isStandard || getMode(view, "vmType") === "standard";
    case "primaryAvailabilitySetName":
      return isStandard || getMode(view, "vmType") !== "standard";
    case "routeTableResourceGroup":
      return !isSet(view, "routeTableName");
    case PROBE_PORT:
      return !hasText(view, PROBE_MODE, "shared");
    default:
      return ["identitySystem", "extendedLocationType"].includes(key.name);
  }
}
