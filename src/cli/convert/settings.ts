// Chooses the keys of [Global] that log in as the `openstack` command would with the same source.
// That command accepts an ID beside a name, and unused credentials. The Go programs refuse some of
// those and log in otherwise with others, so only what the chosen login uses is kept.
import type { GlobalSettings } from "../../config/index.js";
import type { Diagnostic } from "../../shared/result.js";
import type { SourceValue, Source } from "./source.js";

export type SourceValues = Partial<Record<keyof GlobalSettings, SourceValue>>;

/** The first of these settings that is set. */
type Read = (...names: string[]) => SourceValue;

type Method = "password" | "application credential" | "token";

// "v3password", "v3applicationcredential"
const METHODS: readonly (readonly [authType: RegExp, Method])[] = [
  [/^(v[23])?password$/i, "password"],
  [/^(v3)?application_?credential$/i, "application credential"],
  [/^(v[23])?token$/i, "token"],
];

/** The setting that holds each method's secret, in the order in which one is chosen. */
const SECRETS = new Map<Method, string>([
  ["password", "password"],
  ["application credential", "application_credential_secret"],
  ["token", "token"],
]);

const UNSUPPORTED: Diagnostic = {
  code: "unsupported-auth-type",
  severity: "error",
  message:
    "The auth type is one that the Go programs lack, such as single sign-on or a one-time code.",
  hint: "Run `openstack application credential create NAME`, and convert that credential's file.",
};

function reportLeftOut(unused: Method, used: Method): Diagnostic {
  return {
    code: "credentials-left-out",
    severity: "warning",
    message: `The ${unused} was left out, because the login uses the ${used}.`,
    hint: "To use it, change the auth type (OS_AUTH_TYPE or auth_type).",
  };
}

/** The domain of the user or the project: its own if it has one, and by ID rather than by name. */
function chooseDomain(
  owner: "user" | "project",
  read: Read,
): { id?: SourceValue; name?: SourceValue } {
  for (const prefix of [`${owner}_domain`, "domain", "default_domain"]) {
    if (read(`${prefix}_id`)) return { id: read(`${prefix}_id`) };
    if (read(`${prefix}_name`)) return { name: read(`${prefix}_name`) };
  }
  return { id: read("default_domain") };
}

function chooseUser(read: Read): SourceValues {
  if (read("user_id")) return { userId: read("user_id") };
  const { id = "", name = "" } = chooseDomain("user", read);
  return { username: read("username", "user_name"), userDomainId: id, userDomainName: name };
}

function chooseScope(read: Read): SourceValues {
  if (read("trust_id")) return { trustId: read("trust_id") };
  const tenantId = read("project_id", "tenant_id");
  const tenantName = read("project_name", "tenant_name");
  if (!tenantId && !tenantName) return {};
  const { id = "", name = "" } = chooseDomain("project", read);
  return { tenantId, tenantName, tenantDomainId: id, tenantDomainName: name };
}

function chooseLogin(method: Method, read: Read): SourceValues {
  if (method === "password")
    return { ...chooseUser(read), password: read("password"), ...chooseScope(read) };
  if (method === "token") return { token: read("token"), ...chooseScope(read) };
  // An application credential belongs to one project, and with an ID it needs no user.
  const id = read("application_credential_id");
  const applicationCredentialSecret = read("application_credential_secret");
  if (id) return { applicationCredentialId: id, applicationCredentialSecret };
  const applicationCredentialName = read("application_credential_name");
  return { ...chooseUser(read), applicationCredentialName, applicationCredentialSecret };
}

function chooseConnection(read: Read): SourceValues {
  const endpoint = read("interface", "endpoint_type");
  return {
    authUrl: read("auth_url"),
    region: read("region_name"),
    // Older files say "publicURL" for "public".
    osEndpointType: typeof endpoint === "string" ? endpoint.replace(/URL$/, "") : endpoint,
    caFile: read("cacert"),
    certFile: read("cert"),
    keyFile: read("key"),
    tlsInsecure: read("insecure"),
  };
}

export function chooseSettings(source: Source): {
  settings: SourceValues;
  diagnostics: Diagnostic[];
} {
  const read: Read = (...names) => names.map(source.setting).find(Boolean) ?? "";
  const present = [...SECRETS].filter(([, secret]) => read(secret)).map(([method]) => method);
  const namesCredential = read("application_credential_id", "application_credential_name");
  const likeliest = present[0] ?? (namesCredential ? "application credential" : "password");

  const authType = read("auth_type", "auth_plugin");
  const isNamed = typeof authType === "string" && authType !== "";
  const named = METHODS.find(([pattern]) => isNamed && pattern.test(authType))?.[1];
  const method = named ?? likeliest;

  const diagnostics = present
    .filter((each) => each !== method)
    .map((each) => reportLeftOut(each, method));
  if (typeof authType !== "string") diagnostics.push(authType);
  if (isNamed && !named) diagnostics.push(UNSUPPORTED);
  return { settings: { ...chooseConnection(read), ...chooseLogin(method, read) }, diagnostics };
}
