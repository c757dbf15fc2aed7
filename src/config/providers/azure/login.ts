/** Whether the file says which cloud to call and as whom, and says it only once. */
import { escalated, type Finding, type ValueProblem } from "../../engine/finding.js";
import { hasNoFinding, type Model, type SectionScope } from "../../engine/model.js";
import { ineffective } from "../../engine/rules.js";
import { SAY_EXTERNAL } from "../../engine/words.js";
import { closest } from "../../../shared/suggest.js";
import { TOKEN_PROVIDER } from "./keys.js";
import { cloudCalled, cloudOfRegion, CLOUDS } from "./regions.js";
import { about, aboutEither, isSet, required } from "./settings.js";
import { hasSecondTenant, isSame, LOGINS } from "./start-up.js";
import { isGuid } from "./value-rules.js";

type Login = (typeof LOGINS)[number];

const meantLogin = (scope: SectionScope) => LOGINS.find((name) => isSet(scope, name));

/** The way in which Go logs in, which a misspelt key has no part in. */
export function actualLogin(scope: SectionScope): Login | undefined {
  return LOGINS.find((name) => isSet(scope, name) && !scope.lastSetting(name)?.ignoredBy);
}

/** AKS writes this word for the application's ID and secret when it means a managed identity. */
const isMsi = (scope: SectionScope, name: string) => isSame(scope.text(name), "msi");

/** Whether the file may rightly lack the controller's settings: a Secret has them, or it is a Node's. */
export function mayBePartial(scope: SectionScope): boolean {
  const isForNode =
    isSet(scope, "useInstanceMetadata") &&
    [...LOGINS, "aadClientId", "userAssignedIdentityID"].every((name) => !scope.lastSetting(name));
  return isForNode || isSame(scope.text("cloudConfigType"), "secret");
}

/** An installer prints every key of a login, blank, when an operator is to fill them in. */
const awaitsLogin = (scope: SectionScope) =>
  ["aadClientId", "aadClientSecret", "aadClientCertPath", "aadClientCertPassword"].every(
    (name) => scope.lastSetting(name)?.text === "",
  );

/** A key that is of use only to one login, and the key that turns that on. */
const PARTS = [
  ["userAssignedIdentityID", "useManagedIdentityExtension"],
  ["aadFederatedTokenFile", "useFederatedWorkloadIdentityExtension"],
  ["aadClientCertPassword", "aadClientCertPath"],
] as const;

function* missingLogin(scope: SectionScope, model: Model): Generator<Finding> {
  const hasLogin = actualLogin(scope) !== undefined || model.options.credentials === "external";
  const consequence = "So the controller has no credentials.";
  const idle = PARTS.filter(([part, login]) => isSet(scope, part) && !isSet(scope, login));
  for (const [part, login] of idle) {
    const message = `${part} does nothing without ${login}.${hasLogin ? "" : ` ${consequence}`}`;
    yield* about(scope, part, {
      ...ineffective(message, `Set ${login}, or remove ${part}.`),
      isError: !hasLogin,
    });
  }
  if (hasLogin || idle.length > 0) return;

  const meant = meantLogin(scope);
  const ignoredBy = meant && scope.lastSetting(meant)?.ignoredBy;
  if (ignoredBy) yield escalated(ignoredBy, consequence);
  const hasOwnFinding = LOGINS.some((name) => scope.all(name).some((each) => !hasNoFinding(each)));
  const isRefusedAtStartUp =
    scope.text("cloudConfigType") === "file" && !isSet(scope, "useInstanceMetadata");
  if (hasOwnFinding || isRefusedAtStartUp || model.contents.isIncomplete) return;
  const written = ["aadClientSecret", "useManagedIdentityExtension", "aadClientId"];
  yield scope.about(written.map((name) => scope.lastSetting(name)).find(Boolean), {
    code: "missing-credentials",
    message: "There are no credentials, so the controller cannot call Azure.",
    hint: `Set useManagedIdentityExtension, or aadClientId and aadClientSecret. If they come from the environment, ${SAY_EXTERNAL}.`,
    isError: !mayBePartial(scope) && !awaitsLogin(scope),
  });
}

function* shadowedLogins(scope: SectionScope): Generator<Finding> {
  const login = actualLogin(scope);
  for (const name of login ? LOGINS.slice(LOGINS.indexOf(login) + 1) : []) {
    if (!isSet(scope, name) || isMsi(scope, name)) continue;
    const message = `${name} is not used, because ${String(login)} outranks it.`;
    yield* aboutEither(scope, [String(login), name], {
      code: "shadowed-credentials",
      message,
      hint: "Keep only the login that you mean.",
    });
  }
  const namesIdentity = isGuid(scope.text("aadClientId")) && !isSet(scope, "aadClientSecret");
  if (
    login === "useManagedIdentityExtension" &&
    namesIdentity &&
    !isSet(scope, "userAssignedIdentityID")
  ) {
    const message = "aadClientId does not choose a managed identity, so the machine's own is used.";
    yield* about(
      scope,
      "aadClientId",
      ineffective(message, "Put the client ID in userAssignedIdentityID."),
    );
  }
}

const notAnId = (message: string, hint: string, isError = true): ValueProblem => ({
  code: "not-an-id",
  message,
  hint,
  isError,
});

function* application(scope: SectionScope, model: Model): Generator<Finding> {
  const login = actualLogin(scope);
  if (!login || login === "useManagedIdentityExtension" || login === "aadMSIDataPlaneIdentityPath")
    return;
  const [id, secret] = [scope.text("aadClientId"), scope.text("aadClientSecret")];
  if (isMsi(scope, "aadClientId") || (login === "aadClientSecret" && isMsi(scope, login))) {
    const message =
      "The word msi is sent as a real credential, as useManagedIdentityExtension is off.";
    const name = isMsi(scope, "aadClientId") ? "aadClientId" : "aadClientSecret";
    yield* about(scope, name, notAnId(message, "Set useManagedIdentityExtension to true."));
    return;
  }
  // Workload identity without it is refused at start-up.
  if (
    model.options.credentials !== "external" &&
    login !== "useFederatedWorkloadIdentityExtension"
  ) {
    yield* required(scope, model, "aadClientId", "the login fails", true);
  }
  // Older applications also go by a URI, such as http://name.
  if (id !== "" && !isGuid(id) && !/^(?:https?|api):\/\//.test(id)) {
    const hint = isGuid(secret)
      ? "It may be swapped with aadClientSecret."
      : "Copy the application's appId.";
    yield* about(
      scope,
      "aadClientId",
      notAnId("aadClientId is not an application's ID, so the login fails.", hint),
    );
  } else if (login === "aadClientSecret" && isGuid(secret)) {
    const message =
      "aadClientSecret looks like an ID, and may be the secret's ID in place of its value.";
    const hint =
      "Copy the column Value, which the portal shows only once. Only old secrets have this form.";
    yield* about(scope, login, notAnId(message, hint, isSame(secret, id)));
  }
}

/** No two of these things share an ID. */
const IDS = ["tenantId", "subscriptionId", "aadClientId"];

function* copiedIds(scope: SectionScope): Generator<Finding> {
  for (const [index, name] of IDS.entries()) {
    const text = scope.text(name);
    const twin = IDS.slice(0, index).find(
      (other) => isGuid(text) && isSame(scope.text(other), text),
    );
    if (!twin) continue;
    const message = `${name} and ${twin} are the same, so one of them is wrong.`;
    yield* scope.aboutAll([name, twin], notAnId(message, "Copy each ID again."));
  }
}

function* secondTenant(scope: SectionScope, model: Model): Generator<Finding> {
  const name = "networkResourceTenantID";
  const login = meantLogin(scope);
  const isTwoTenants = hasSecondTenant(scope.text("tenantId"), scope.text(name));
  if (isTwoTenants && login === "useFederatedWorkloadIdentityExtension") {
    const message = `${name} is ignored, as workload identity logs in to one tenant only.`;
    yield* about(scope, name, ineffective(message, "Log in with a secret or a certificate."));
  } else if (isTwoTenants && !isSet(scope, "networkResourceSubscriptionID")) {
    const message = `${name} names a second tenant, but the network is still sought in the cluster's subscription.`;
    yield* about(scope, name, ineffective(message, "Set networkResourceSubscriptionID too."));
  }

  const [provider] = model.scopesOf(TOKEN_PROVIDER).filter(({ settings }) => settings.length > 0);
  if (provider && isTwoTenants && login === "useManagedIdentityExtension") {
    for (const key of TOKEN_PROVIDER.keys) {
      yield* required(provider, model, key.name, "there is no token for the second tenant", true);
    }
  } else if (provider) {
    const message = `${TOKEN_PROVIDER.name} is used only by a managed identity with a second tenant.`;
    yield provider.about(undefined, ineffective(message, `Remove it, or set ${name}.`));
  }
}

function* choiceOfCloud(scope: SectionScope): Generator<Finding> {
  const cloud = cloudCalled(scope.text("cloud"));
  const hasEndpoint = isSet(scope, "resourceManagerEndpoint");
  const home = cloudOfRegion(scope.text("location"));
  if (cloud === undefined && !hasEndpoint) {
    const names = Object.values(CLOUDS).map(([name]) => name);
    const meant = closest(scope.text("cloud"), names) ?? (home && CLOUDS[home][0]);
    const message = "cloud is not a name that the controller knows, so it calls the public cloud.";
    const hint = meant ? `Did you mean ${meant}?` : `The names are ${names.join(", ")}.`;
    yield* about(scope, "cloud", { code: "invalid-choice", message, hint, isError: true });
  } else if (cloud === "stack" && !hasEndpoint) {
    const message =
      "cloud is AzureStackCloud, but nothing here says where that is, so the public cloud may be called.";
    const hint =
      "Set resourceManagerEndpoint, unless AZURE_ENVIRONMENT_FILEPATH names a file with the endpoints.";
    yield* about(scope, "cloud", { code: "missing-key", message, hint });
  } else if (home && cloud !== home && !hasEndpoint) {
    const message = "location is a region of another cloud than the one that the controller calls.";
    const hint = `Set cloud to ${CLOUDS[home][0]}, or correct the location.`;
    yield* aboutEither(scope, ["cloud", "location"], {
      code: "conflicting-settings",
      message,
      hint,
      isError: true,
    });
  }
  if (cloud === "stack" || cloud === undefined) return;
  const stackOnly = (name: string) =>
    about(
      scope,
      name,
      ineffective(`${name} is meant for AzureStackCloud only.`, "Remove it, or set cloud."),
    );
  if (isSet(scope, "disableAzureStackCloud")) yield* stackOnly("disableAzureStackCloud");
  if (isSame(scope.text("identitySystem"), "adfs")) yield* stackOnly("identitySystem");
}

export function* checkLogin(scope: SectionScope, model: Model): Generator<Finding> {
  yield* choiceOfCloud(scope);
  yield* missingLogin(scope, model);
  yield* shadowedLogins(scope);
  yield* application(scope, model);
  yield* copiedIds(scope);
  yield* secondTenant(scope, model);
}
