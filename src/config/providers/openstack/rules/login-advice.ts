/** Logins that are sent, but not as their author thinks. */
import { isAtLeast } from "../../../../shared/releases.js";
import { findPlaceholder } from "../../../engine/checks/placeholders.js";
import type { SectionView } from "../../../engine/model.js";
import { excludes, isSet, needs, rule, type ConfigRule } from "../../../engine/rules/index.js";
import { CLOUDS_YAML_PATHS, GLOBAL } from "../keys.js";
import type { Credentials } from "../login/credentials.js";
import { hasApplicationCredential, type LoginRequest } from "../login/request.js";
import { examineLogin, fails, isLeftOutOfLogin } from "./login-facts.js";

const APPLICATION_CREDENTIAL = [
  "application-credential-id",
  "application-credential-name",
  "application-credential-secret",
];
const OWN_LOGIN = [
  "password",
  "application-credential-secret",
  "token",
  "tenant-id",
  "tenant-name",
  "username",
  "user-id",
];

/** The first of `keys` that is set, as a list of one or none. */
const pickFirst = (view: SectionView, keys: readonly string[]) =>
  keys.filter((key) => view.nonEmptySetting(key)).slice(0, 1);

/** A condition that holds if a login is sent and passes `test`. */
const isSent =
  (test: (request: LoginRequest, given: Credentials) => unknown = () => true) =>
  (view: SectionView) => {
    const { login } = examineLogin(view);
    return Boolean(
      login.request && login.credentials && !fails(login) && test(login.request, login.credentials),
    );
  };

/** The text at `path` in the section's entry of clouds.yaml, unless cloud.conf sets `key`. */
const readYaml = (view: SectionView, path: string, key: string) =>
  view.nonEmptySetting(key) ? "" : (examineLogin(view).entry?.text(path) ?? "");

/** Whether the section shows all that the login gets, so that a key that it lacks is really missing. */
const isWhole = (view: SectionView) =>
  !examineLogin(view).isOutOfSight && readYaml(view, "auth.trust_id", "trust-id") === "";

const isUnscoped = isSent(
  ({ scope }, given) => !scope.project && !given.trustId && !hasApplicationCredential(given),
);

export const LOGIN_ADVICE: readonly ConfigRule[] = [
  rule({
    name: "cloud-shadows-credentials",
    code: "shadowed-credentials",
    explanation:
      "{key} is ignored at login: when cloud is set, the credentials come from clouds.yaml alone.",
    hint: "Keep the credentials in one place.",
    when: (view) => view.value("use-clouds") === true && isSet(view, "cloud"),
    check: (view) => pickFirst(view, OWN_LOGIN).map((key) => ({ at: [key, "cloud"] })),
  }),
  // Other OpenStack clients take these three from clouds.yaml, and the Go programs do not copy them.
  rule({
    name: "clouds-yaml-verify",
    at: "use-clouds",
    code: "ineffective-setting",
    explanation: "verify: false in clouds.yaml is ignored, so the server's certificate is checked.",
    hint: "Set ca-file, or tls-insecure = true, in cloud.conf.",
    when: (view) => /^(?:false|no|off)$/i.test(readYaml(view, "verify", "tls-insecure")),
  }),
  rule({
    name: "clouds-yaml-trust",
    at: "use-clouds",
    code: "ineffective-setting",
    explanation: "trust_id in clouds.yaml is not copied, so the login is sent without the trust.",
    hint: "Set trust-id in cloud.conf.",
    when: (view) => readYaml(view, "auth.trust_id", "trust-id") !== "",
  }),
  rule({
    name: "clouds-yaml-regions",
    at: "use-clouds",
    code: "missing-region",
    explanation:
      "regions in clouds.yaml is not copied, so region is empty, and any of them may be used.",
    hint: "Set region in cloud.conf, or region_name in clouds.yaml.",
    when: (view) =>
      examineLogin(view).entry?.hasRegions === true &&
      !isSet(view, "region") &&
      readYaml(view, "region_name", "region") === "",
  }),
  rule({
    name: "clouds-yaml-interface",
    at: "use-clouds",
    code: "invalid-choice",
    severity: "error",
    explanation:
      "interface or endpoint_type in clouds.yaml is not exactly public, internal or admin, so no endpoint will be found.",
    hint: "Write one of the three, without URL at its end, or set os-endpoint-type in cloud.conf.",
    when(view) {
      const { name, choices = [], since = "" } = view.key("os-endpoint-type");
      return (
        !["", ...choices].includes(readYaml(view, "endpoint_type", name)) &&
        isAtLeast(view.model.options.version, since)
      );
    },
  }),
  rule({
    name: "clouds-yaml-placeholder",
    at: "use-clouds",
    code: "placeholder",
    explanation: "A value that the section takes from clouds.yaml holds what a template left.",
    *check(view) {
      for (const key of examineLogin(view).entry ? GLOBAL.keys : []) {
        const path = CLOUDS_YAML_PATHS[key.field];
        const text = path ? readYaml(view, path, key.name) : "";
        const problem =
          text && findPlaceholder(text, { ...key, name: `${path ?? ""} in clouds.yaml` });
        if (problem)
          yield { ...problem, isError: problem.isError && !isLeftOutOfLogin(key, text, view) };
      }
    },
  }),
  rule({
    name: "password-shadows-application-credential",
    code: "shadowed-credentials",
    explanation:
      "The password is used and the application credential is not, yet it removes the project scope from the login.",
    hint: "Remove either password or the application-credential keys.",
    when: isSent(({ method }, given) => method === "password" && hasApplicationCredential(given)),
    check: (view) => ({ at: ["password", ...pickFirst(view, APPLICATION_CREDENTIAL)] }),
  }),
  rule({
    name: "token-shadows-password",
    at: ["password", "token"],
    code: "shadowed-credentials",
    explanation:
      "The token is used and the password is not, so logins fail once the token expires.",
    hint: "Remove token.",
    when: isSent(({ method }, given) => method === "token" && given.password),
  }),
  rule({
    name: "token-expires",
    at: "token",
    code: "expiring-token",
    explanation:
      "A token expires, usually within hours, and the program has nothing to renew it with.",
    hint: "Use an application credential, unless something else replaces the token in time.",
    when: isSent(({ method }, given) => method === "token" && !given.password),
  }),
  rule({
    name: "trust-beside-application-credential",
    code: "conflicting-credentials",
    severity: "error",
    explanation: "trust-id asks for a scope, which Keystone refuses to an application credential.",
    hint: "Keep one of the two.",
    when: isSent(({ method }, given) => method === "application_credential" && given.trustId),
    check: (view) => ({ at: ["trust-id", ...pickFirst(view, APPLICATION_CREDENTIAL)] }),
  }),
  needs(["trustee-id", "trustee-password"], "trust-id", { when: isSent() }),
  excludes("trust-id", ["tenant-id", "tenant-name"], {
    when: isSent(),
    explanation: "{key} is ignored: the trust decides the project.",
  }),
  rule({
    name: "no-project",
    code: "missing-project",
    explanation: "No project is set, so the login works only if the user has a default project.",
    hint: "Set tenant-id or tenant-name.",
    when: (view) => isUnscoped(view) && isWhole(view),
    check: (view) => ({
      at: view.lastSetting("tenant-id") ?? view.lastSetting("tenant-name"),
      ...(examineLogin(view).login.request?.scope.domain && {
        message: "No project is set, so the login is scoped to a domain, which owns no machines.",
      }),
    }),
  }),
  rule({
    name: "no-region",
    code: "missing-region",
    explanation: "region is not set, so on a cloud with several regions any of them may be used.",
    hint: "Set region to a name that `openstack region list` shows.",
    when: (view) => !isSet(view, ["region", "use-clouds"]) && isSent()(view) && isWhole(view),
    check: (view) => ({ at: view.lastSetting("region") }),
  }),
];
