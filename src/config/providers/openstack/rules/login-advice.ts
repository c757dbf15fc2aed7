/** Logins that are sent, but not as their author thinks. */
import { placeholderIn } from "../../../engine/checks/placeholders.js";
import { insertion } from "../../../../shared/text/edits.js";
import type { Finding } from "../../../engine/finding.js";
import { hasNoFinding, type SectionScope } from "../../../engine/model.js";
import { ineffective } from "../../../engine/rules.js";
import { lineEndingOf } from "../../../formats/gcfg/characters.js";
import type { CloudsEntry } from "../clouds-yaml.js";
import { CLOUDS_YAML_PATHS, GLOBAL } from "../keys.js";
import type { Credentials } from "../login/credentials.js";
import { hasApplicationCredential, type LoginRequest } from "../login/request.js";

const APPLICATION_CREDENTIAL = [
  "application-credential-id",
  "application-credential-name",
  "application-credential-secret",
];
const SECRETS = ["password", "application-credential-secret", "token"];

const firstFilled = (scope: SectionScope, names: readonly string[]) =>
  names.find((name) => scope.nonEmptySetting(name));

function shadowed(
  scope: SectionScope,
  names: (string | undefined)[],
  message: string,
  hint: string,
): Finding[] {
  const written = names.filter((name) => name !== undefined);
  return scope.aboutAll(written, { code: "shadowed-credentials", message, hint });
}

/** `cloud` or `clouds-file` without `use-clouds`. It is an error if it explains why the login `isFailing`. */
export function cloudsSwitchedOff(scope: SectionScope, isFailing: boolean): Finding | undefined {
  const hasOwnSecret = firstFilled(scope, SECRETS) !== undefined;
  const [file, cloud] = [scope.nonEmptySetting("clouds-file"), scope.nonEmptySetting("cloud")];
  const setting = hasOwnSecret ? (cloud ?? file) : (file ?? cloud);
  if (!setting || !hasNoFinding(setting) || scope.value("use-clouds") !== false) return undefined;

  const { text } = setting.file;
  const startOfLine = text.lastIndexOf("\n", setting.entry.nameSpan.start) + 1;
  const isForgotten = !hasOwnSecret && !scope.lastSetting("use-clouds");
  return scope.about(setting, {
    code: "use-clouds-off",
    message:
      setting === cloud
        ? "cloud is set but use-clouds is not true. " +
          "The login then drops the credentials of this section, and needs a clouds.yaml in a default place."
        : "clouds-file is ignored unless use-clouds is true.",
    hint: "Set use-clouds = true, or remove cloud and clouds-file.",
    isError: isFailing && (!hasOwnSecret || cloud !== undefined),
    edits: isForgotten ? [insertion(startOfLine, `use-clouds = true${lineEndingOf(text)}`)] : [],
  });
}

/** Whether clouds.yaml names a trust, which only cloud.conf can. */
export function hasUncopiedTrust(scope: SectionScope, entry: CloudsEntry | undefined): boolean {
  return Boolean(entry?.text("auth.trust_id")) && !scope.nonEmptySetting("trust-id");
}

/** What other OpenStack clients take from clouds.yaml, and the Go programs do not copy. */
function* adviseOnUncopied(scope: SectionScope, entry: CloudsEntry): Generator<Finding> {
  if (/^(?:false|no|off)$/i.test(entry.text("verify")) && !scope.nonEmptySetting("tls-insecure")) {
    const message =
      "verify: false in clouds.yaml is ignored, so the server's certificate is checked.";
    yield* scope.aboutAll(
      ["use-clouds"],
      ineffective(message, "Set ca-file, or tls-insecure = true, in cloud.conf."),
    );
  }
  if (hasUncopiedTrust(scope, entry)) {
    const message =
      "trust_id in clouds.yaml is not copied, so the login is sent without the trust.";
    yield* scope.aboutAll(["use-clouds"], ineffective(message, "Set trust-id in cloud.conf."));
  }
  if (entry.hasRegions && entry.text("region_name") === "" && !scope.nonEmptySetting("region")) {
    yield* scope.aboutAll(["use-clouds"], {
      code: "missing-region",
      message:
        "regions in clouds.yaml is not copied, so region is empty, and any of them may be used.",
      hint: "Set region in cloud.conf, or region_name in clouds.yaml.",
    });
  }
}

/** What a template left in the values that the section takes from clouds.yaml. */
function* adviseOnPlaceholders(scope: SectionScope, entry: CloudsEntry): Generator<Finding> {
  for (const key of GLOBAL.keys) {
    const path = CLOUDS_YAML_PATHS[key.field];
    if (path === undefined || scope.nonEmptySetting(key.name)) continue;
    const problem = placeholderIn(entry.text(path), { ...key, name: `${path} in clouds.yaml` });
    if (problem) yield* scope.aboutAll(["use-clouds"], problem);
  }
}

/** `entry` is the one that `use-clouds` reads, if it is at hand. */
export function* adviseOnClouds(
  scope: SectionScope,
  entry: CloudsEntry | undefined,
): Generator<Finding> {
  if (scope.value("use-clouds") !== true) return;
  const own = firstFilled(scope, [...SECRETS, "tenant-id", "tenant-name", "username", "user-id"]);
  if (own && scope.nonEmptySetting("cloud")) {
    const message = `${own} is ignored at login: when cloud is set, the credentials come from clouds.yaml alone.`;
    yield* shadowed(scope, ["cloud", own], message, "Keep the credentials in one place.");
  }
  if (!entry) return;
  yield* adviseOnUncopied(scope, entry);
  yield* adviseOnPlaceholders(scope, entry);
}

function* adviseOnMethod(
  scope: SectionScope,
  given: Credentials,
  { method }: LoginRequest,
): Generator<Finding> {
  const credential = firstFilled(scope, APPLICATION_CREDENTIAL);
  if (method === "password" && hasApplicationCredential(given)) {
    const message =
      "The password is used and the application credential is not, yet it removes the project scope from the login.";
    yield* shadowed(
      scope,
      ["password", credential],
      message,
      "Remove either password or the application-credential keys.",
    );
  } else if (method === "token" && given.password) {
    const message =
      "The token is used and the password is not, so logins fail once the token expires.";
    yield* shadowed(scope, ["password", "token"], message, "Remove token.");
  } else if (method === "token") {
    yield* scope.aboutAll(["token"], {
      code: "expiring-token",
      message:
        "A token expires, usually within hours, and the program has nothing to renew it with.",
      hint: "Use an application credential, unless something else replaces the token in time.",
    });
  } else if (method === "application_credential" && given.trustId) {
    const message =
      "trust-id asks for a scope, which Keystone refuses to an application credential.";
    const names = credential ? ["trust-id", credential] : ["trust-id"];
    yield* scope.aboutAll(names, {
      code: "conflicting-credentials",
      message,
      hint: "Keep one of the two.",
      isError: true,
    });
  }
}

function* adviseOnTrust(scope: SectionScope, given: Credentials): Generator<Finding> {
  const trustee = firstFilled(scope, ["trustee-id", "trustee-password"]);
  const tenant = firstFilled(scope, ["tenant-id", "tenant-name"]);
  if (trustee && !given.trustId) {
    const problem = ineffective(
      `${trustee} is ignored without trust-id.`,
      "Set trust-id, or remove it.",
    );
    yield* scope.aboutAll([trustee], problem);
  } else if (tenant && given.trustId) {
    const problem = ineffective(
      `${tenant} is ignored: the trust decides the project.`,
      "Keep one of the two.",
    );
    yield* scope.aboutAll(["trust-id", tenant], problem);
  }
}

export function* adviseOnLogin(
  scope: SectionScope,
  given: Credentials,
  request: LoginRequest,
): Generator<Finding> {
  yield* adviseOnMethod(scope, given, request);
  yield* adviseOnTrust(scope, given);
}

/** Advice on keys that the login lacks. It is asked for only if no unread text or file could hold them. */
export function* adviseOnOmissions(
  scope: SectionScope,
  given: Credentials,
  request: LoginRequest,
): Generator<Finding> {
  if (!request.scope.project && !given.trustId && !hasApplicationCredential(given)) {
    const effect = request.scope.domain
      ? "is scoped to a domain, which owns no machines"
      : "works only if the user has a default project";
    const message = `No project is set, so the login ${effect}.`;
    const setting = scope.lastSetting("tenant-id") ?? scope.lastSetting("tenant-name");
    yield scope.about(setting, {
      code: "missing-project",
      message,
      hint: "Set tenant-id or tenant-name.",
    });
  }
  if (!scope.nonEmptySetting("region") && scope.value("use-clouds") !== true) {
    yield scope.about(scope.lastSetting("region"), {
      code: "missing-region",
      message: "region is not set, so on a cloud with several regions any of them may be used.",
      hint: "Set region to a name that `openstack region list` shows.",
    });
  }
}
