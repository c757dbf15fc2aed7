/** Why no login can be sent. */
import type { ConfigCode } from "../../../../shared/codes/config.js";
import type { Problem } from "../../../engine/finding.js";
import { hasHttpScheme, parseHttpUrl } from "../../../engine/url.js";

/** Something is not set, keys exclude each other, or a value is wrong. */
type RefusalKind = "lack" | "conflict" | "invalid";

export class LoginRefusal {
  /** @param keys The keys of `[Global]` at fault, set or not, the likeliest first. */
  constructor(
    readonly kind: RefusalKind,
    readonly problem: Problem,
    readonly keys: readonly string[],
  ) {}
}

function makeRefusals(kind: RefusalKind) {
  return (code: ConfigCode, keys: string[], message: string, hint: string) =>
    new LoginRefusal(kind, { code, message, hint }, keys);
}

const lack = makeRefusals("lack");
const conflict = makeRefusals("conflict");
const invalid = makeRefusals("invalid");

const USER_DOMAIN_KEYS = ["domain-id", "domain-name", "user-domain-id", "user-domain-name"];
const URL_HINT = "Write Keystone's URL in full, such as https://keystone.example.com:5000/v3.";

export const REFUSALS = {
  noUrl: lack("missing-auth-url", ["auth-url"], "auth-url is not set.", URL_HINT),
  noScheme: invalid(
    "invalid-auth-url",
    ["auth-url"],
    "auth-url does not begin with a scheme, https:// or http://.",
    URL_HINT,
  ),
  badUrl: invalid(
    "invalid-auth-url",
    ["auth-url"],
    "auth-url is not a valid URL: its host or port is malformed, or it holds a space.",
    URL_HINT,
  ),
  identityV2: invalid(
    "identity-v2",
    ["auth-url"],
    "auth-url names Identity v2.0, which is retired and has no domains or application credentials.",
    "End the URL in /v3.",
  ),
  noCredentials: lack(
    "missing-credentials",
    ["password", "application-credential-id", "application-credential-secret"],
    "There are no credentials: no password, application credential or token is set.",
    "Set username and password, or application-credential-id and application-credential-secret.",
  ),
  noPassword: lack(
    "missing-password",
    ["password", "username", "user-id"],
    "A user is named, but password is empty or not set.",
    "Set password, in double quotes.",
  ),
  noTrustee: lack(
    "missing-password",
    ["trust-id"],
    "trust-id needs the login of the trustee, but no password is set.",
    "Set user-id and password, or trustee-id and trustee-password.",
  ),
  trustWithToken: conflict(
    "conflicting-credentials",
    ["trust-id", "token"],
    "With trust-id the token is never sent, and yet it displaces the user and password.",
    "Remove token, and log in with user-id and password.",
  ),
  trusteeWithoutTrust: lack(
    "missing-credentials",
    ["trustee-id"],
    "trustee-id and trustee-password do nothing without trust-id, so there are no credentials.",
    "Set trust-id, or write them as user-id and password.",
  ),
  noUser: lack(
    "missing-user",
    ["username", "password", "trustee-password"],
    "There is a password, but no user.",
    "Set username and its domain, or user-id.",
  ),
  passwordBesideCredential: lack(
    "missing-user",
    ["password"],
    "password displaces the application credential, and then there is no user.",
    "Remove password. The credential's own secret goes in application-credential-secret.",
  ),
  twoUsers: conflict(
    "conflicting-user",
    ["username", "user-id", "trustee-id"],
    "The user is given both by name and by ID, and a password login takes exactly one.",
    "Keep either username or the ID (user-id or trustee-id).",
  ),
  noUserDomain: lack(
    "missing-user-domain",
    ["username"],
    "username needs the user's domain, and none is set.",
    "Set user-domain-name or domain-name. On most clouds it is Default.",
  ),
  domainIsScope: lack(
    "missing-user-domain",
    ["domain-id", "domain-name"],
    "With no project set, domain-id or domain-name is the scope, and username is left with no domain.",
    "Set tenant-id or tenant-name; with trust-id, write the domain as user-domain-name.",
  ),
  twoUserDomains: conflict(
    "conflicting-domain",
    USER_DOMAIN_KEYS,
    "The user's domain is given both by ID and by name, and the login takes exactly one.",
    "Keep one of domain-id and domain-name. Each also fills the user-domain key of its kind.",
  ),
  userIdWithDomain: conflict(
    "conflicting-domain",
    USER_DOMAIN_KEYS,
    "A user given by user-id must have no domain, but one is set.",
    "Remove it, or use username. For the project's domain, write tenant-domain-name or -id.",
  ),
  noProjectDomain: lack(
    "missing-project-domain",
    ["tenant-name"],
    "tenant-name needs the project's domain, and none is set; the user-domain keys do not supply it.",
    "Set domain-name or tenant-domain-name, or give the project as tenant-id.",
  ),
  noSecret: lack(
    "incomplete-application-credential",
    ["application-credential-secret", "application-credential-id", "application-credential-name"],
    "The application credential has no secret.",
    "Set application-credential-secret.",
  ),
  secretAlone: lack(
    "incomplete-application-credential",
    ["application-credential-secret"],
    "application-credential-secret is set, but the credential has neither ID nor name.",
    "Set application-credential-id.",
  ),
  credentialWithoutUser: lack(
    "missing-user",
    ["application-credential-name"],
    "An application credential given by name also needs its user.",
    "Use application-credential-id, or set user-id, or username and its domain.",
  ),
  unscopedToken: invalid(
    "unscoped-token",
    ["token"],
    "A token needs a scope, and has none: no project is set, or an application credential removes it.",
    "Set tenant-id and remove the application-credential keys, or remove token.",
  ),
  noCloudsYaml: invalid(
    "clouds-yaml-missing",
    ["cloud"],
    "cloud is set, so the credentials come from clouds.yaml alone, and that file is not at hand.",
    "Remove cloud, or set use-clouds = true and supply clouds.yaml.",
  ),
} as const;

export function refuseAuthUrl(authUrl: string): LoginRefusal | undefined {
  if (authUrl === "") return REFUSALS.noUrl;
  const url = parseHttpUrl(authUrl);
  if (!url) return hasHttpScheme(authUrl) ? REFUSALS.badUrl : REFUSALS.noScheme;
  return /\/v2\.0\/?$/.test(url.path) ? REFUSALS.identityV2 : undefined;
}
