/** Whether the file says as whom to call Azure, and says it only once. */
import { escalate } from "../../engine/finding.js";
import { hasNoFinding, type SectionView } from "../../engine/model.js";
import { filePath, isSet, required, rule, valueRule, needs } from "../../engine/rules/index.js";
import { isSameName } from "../../engine/table.js";
import { SAY_EXTERNAL } from "../../engine/words.js";
import { TOKEN_PROVIDER } from "./keys.js";
import {
  findActualLogin,
  findLogin,
  getTop,
  hasText,
  hasTwoTenants,
  LOGIN_PARTS,
  usesApplication,
  usesPassword,
  usesTokenProvider,
} from "./modes.js";
import { BY_SECRET, LOGINS, MANAGED, WORKLOAD } from "./start-up.js";
import { isGuid, requireGuid, requireName } from "./forms.js";

/** AKS writes this word for the application's ID and secret when it means a managed identity. */
const isMsi = (view: SectionView, name: string) => hasText(view, name, "msi");

const hasLogin = (view: SectionView) =>
  findActualLogin(view) !== undefined || view.model.options.credentials === "external";
const listIdleParts = (view: SectionView) =>
  LOGIN_PARTS.filter(([part, login]) => isSet(view, part) && !isSet(view, login));

const NO_CREDENTIALS = "So the controller has no credentials.";
const IDENTITY_PATH = /^\/subscriptions\/.*\/userAssignedIdentities\/[^/]+$/i;
const SECOND_TENANT = "networkResourceTenantID";

/** No two of these things share an ID. */
const IDS = ["tenantId", "subscriptionId", "aadClientId"];

export const LOGIN_RULES = [
  // A domain such as example.onmicrosoft.com will do, and Azure Stack has adfs.
  requireGuid(
    ["tenantId", SECOND_TENANT],
    "the login fails",
    "tenantId",
    /^(?:[a-z\d-]+\.)+[a-z]+$|^adfs$/i,
  ),
  valueRule({
    name: "identity-id-form",
    keys: "userAssignedIdentityID",
    code: "not-an-id",
    severity: "error",
    explanation:
      "{key} is neither a client ID nor the resource ID of an identity, so the login fails.",
    hint: "Copy it from `az identity show --query clientId`.",
    accepts: ({ text }) => isGuid(text) || IDENTITY_PATH.test(text),
    check({ text }) {
      const path = text.replace(/^(?:azure:\/\/)?\/?/, "/");
      return { replacement: IDENTITY_PATH.test(path) ? path : undefined };
    },
  }),
  filePath(["aadClientCertPath", "aadFederatedTokenFile", "aadMSIDataPlaneIdentityPath"], {
    isDirectoryFatal: true,
  }),
  rule({
    name: "login-not-turned-on",
    code: "ineffective-setting",
    severity: "error",
    explanation: "A key of one login does nothing without the key that turns that login on.",
    escalates: true,
    onlyWarnsIf: hasLogin,
    check: (view) =>
      listIdleParts(view).map(([at, login]) => ({
        at,
        message: `${at} does nothing without ${login}.${hasLogin(view) ? "" : ` ${NO_CREDENTIALS}`}`,
        hint: `Set ${login}, or remove ${at}.`,
      })),
  }),
  rule({
    name: "no-login",
    code: "missing-credentials",
    explanation:
      "There are no credentials, so the controller can call Azure only if its environment has some.",
    hint: `Set useManagedIdentityExtension, or aadClientId and aadClientSecret. If they come from the environment, ${SAY_EXTERNAL}.`,
    when: (view) => !hasLogin(view) && listIdleParts(view).length === 0,
    *check(view) {
      const meant = findLogin(view);
      const misspelling = meant && view.lastSetting(meant)?.ignoredBy;
      if (misspelling) yield escalate(misspelling, NO_CREDENTIALS);
      const hasOwnFinding = LOGINS.some((name) => !view.all(name).every(hasNoFinding));
      const isRefusedAtStartUp =
        view.text("cloudConfigType") === "file" && !isSet(view, "useInstanceMetadata");
      if (hasOwnFinding || isRefusedAtStartUp || view.model.contents.isIncomplete) return;
      yield {
        at: [BY_SECRET, MANAGED, "aadClientId"].map((name) => view.lastSetting(name)).find(Boolean),
      };
    },
  }),
  rule({
    name: "login-outranked",
    code: "shadowed-credentials",
    explanation: "Two logins are set, and only the one of higher rank is used.",
    hint: "Keep only the login that you mean.",
    *check(view) {
      const login = findActualLogin(view);
      if (!login) return;
      for (const name of LOGINS.slice(LOGINS.indexOf(login) + 1).filter(
        (each) => isSet(view, each) && !isMsi(view, each),
      )) {
        // Either may be the wrong one.
        yield* [login, name].map((at) => ({
          at,
          message: `${name} is not used, because ${login} outranks it.`,
        }));
      }
    },
  }),
  rule({
    name: "client-id-beside-managed-identity",
    at: "aadClientId",
    code: "ineffective-setting",
    explanation: "aadClientId does not choose a managed identity, so the machine's own is used.",
    hint: "Put the client ID in userAssignedIdentityID.",
    when: (view) =>
      findActualLogin(view) === MANAGED &&
      isGuid(view.text("aadClientId")) &&
      !isSet(view, [BY_SECRET, "userAssignedIdentityID"]),
  }),
  // Start-up checks the same for workload identity.
  required("aadClientId", {
    consequence: "The login fails.",
    when: (view) => usesPassword(view) && usesApplication(view) && hasLogin(view),
  }),
  rule({
    name: "client-id-form",
    at: "aadClientId",
    code: "not-an-id",
    severity: "error",
    explanation: "aadClientId is not an application's ID, so the login fails.",
    escalates: true,
    when: (view) => hasLogin(view) && (usesPassword(view) || findLogin(view) === WORKLOAD),
    check(view) {
      const id = view.text("aadClientId");
      const at = (
        findLogin(view) === BY_SECRET ? ["aadClientId", BY_SECRET] : ["aadClientId"]
      ).find((name) => isMsi(view, name));
      if (at)
        return {
          at,
          message: `The word msi is sent as a real credential, as ${MANAGED} is off.`,
          hint: `Set ${MANAGED} to true.`,
        };
      // Older applications also go by a URI, such as http://name.
      if (id === "" || isGuid(id) || /^(?:https?|api):\/\//.test(id)) return undefined;
      return {
        hint: isGuid(view.text(BY_SECRET))
          ? "It may be swapped with aadClientSecret."
          : "Copy the application's appId.",
      };
    },
  }),
  rule({
    name: "secret-is-an-id",
    at: BY_SECRET,
    code: "not-an-id",
    severity: "error",
    explanation:
      "aadClientSecret looks like an ID, and may be the secret's ID in place of its value.",
    hint: "Copy the column Value, which the portal shows only once. Only old secrets have this form.",
    when: (view) =>
      findActualLogin(view) === BY_SECRET &&
      isGuid(view.text(BY_SECRET)) &&
      isGuid(view.text("aadClientId")),
    onlyWarnsIf: (view) => !hasText(view, BY_SECRET, view.text("aadClientId")),
  }),
  rule({
    name: "id-copied",
    code: "not-an-id",
    severity: "error",
    explanation:
      "Two of tenantId, subscriptionId and aadClientId are the same, so one of them is wrong.",
    hint: "Copy each ID again.",
    onlyWarnsIf: (view) => !usesApplication(view),
    check: (view) =>
      IDS.flatMap((name, index) => {
        const twin = IDS.slice(0, index).find(
          (other) => isGuid(view.text(name)) && isSameName(view.text(other), view.text(name)),
        );
        return twin
          ? {
              at: [name, twin],
              message: `${name} and ${twin} are the same, so one of them is wrong.`,
            }
          : [];
      }),
  }),
  rule({
    name: "second-tenant-with-workload-identity",
    at: SECOND_TENANT,
    code: "ineffective-setting",
    explanation: "{key} is ignored, as workload identity logs in to one tenant only.",
    hint: "Log in with a secret or a certificate.",
    when: (view) => hasTwoTenants(view) && findLogin(view) === WORKLOAD,
  }),
  needs(SECOND_TENANT, "networkResourceSubscriptionID", {
    explanation:
      "{key} names a second tenant, but the network is still sought in the cluster's subscription.",
    hint: "Set networkResourceSubscriptionID too.",
    when: (view) => hasTwoTenants(view) && findLogin(view) !== WORKLOAD,
  }),
];

const NO_TOKEN = "there is no token for the second tenant";

export const TOKEN_PROVIDER_RULES = [
  requireGuid("subscriptionID", NO_TOKEN, "id"),
  requireName(["resourceGroup", "vaultName", "secretName"], NO_TOKEN),
  required(
    TOKEN_PROVIDER.keys.map(({ name }) => name),
    { consequence: NO_TOKEN + ".", when: (view) => usesTokenProvider(getTop(view)) },
  ),
  rule({
    name: "token-provider-unused",
    code: "ineffective-setting",
    explanation: `${TOKEN_PROVIDER.name} is used only by a managed identity with a second tenant.`,
    hint: `Remove it, or set ${SECOND_TENANT}.`,
    when: (view) => view.settings.length > 0 && !usesTokenProvider(getTop(view)),
  }),
];
