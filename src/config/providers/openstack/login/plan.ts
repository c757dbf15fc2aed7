import {
  failure,
  quoteText,
  makeResult,
  type Diagnostic,
  type Result,
} from "../../../../shared/result.js";
import { error, warning } from "../../../engine/finding.js";
import { readConfigOptions } from "../../../engine/options.js";
import { joinPath, formatSectionPath } from "../../../engine/table.js";
import { isPlainObject } from "../../../engine/value-types.js";
import { explainLostSecret, isLostSecret, Secret } from "../../../secret.js";
import { hideUrlPasswords, revealUrlPasswords, type HoldsUrls } from "../../../url-passwords.js";
import { createCloudsLookup, NOT_SUPPLIED, type CloudsLookup } from "../clouds-yaml.js";
import { GLOBAL } from "../keys.js";
import { OPENSTACK_FACTS, type KeystoneLoginOptions, type OpenStackOptions } from "../options.js";
import type { CloudConf } from "../types.js";
import { unpackCloudsFiles } from "../use-clouds.js";
import { refuseAuthUrl, LoginRefusal, REFUSALS } from "./refusals.js";
import { readCredentials, type Credentials } from "./credentials.js";
import { formatBody, buildLoginRequest, type LoginRequest } from "./request.js";

/**
 * A login to Keystone, ready to send.
 *
 * @group OpenStack
 */
export interface KeystoneLogin extends HoldsUrls {
  /** `auth-url` as it is set. Unless it ends in `/v3`, the Go client discovers the version first. */
  readonly authUrl: string;
  /** The JSON to post to `/v3/auth/tokens`. */
  readonly body: Secret;
}

/**
 * How far a login gets. With no `credentials`, the `notes` say why.
 * @internal
 */
export interface LoginAttempt {
  /** About clouds.yaml. */
  readonly notes: readonly Diagnostic[];
  readonly credentials?: Credentials;
  readonly refusals: readonly LoginRefusal[];
  readonly request?: LoginRequest | undefined;
}

type GlobalValues = Readonly<Record<string, unknown>>;

/** The credentials that the login of a `[Global]` section uses: its own, or its cloud's. */
function resolveCredentials(
  section: GlobalValues,
  lookup: CloudsLookup | undefined,
): Result<Credentials> {
  const read = (field: string) => section[field];
  const own = readCredentials(read);
  if (own.cloud === "") return makeResult(own);
  if (!lookup) {
    if (section.useClouds === true) return makeResult(own, [warning(NOT_SUPPLIED)]);
    return failure([error(REFUSALS.noCloudsYaml.problem)]);
  }
  const entry = lookup(own.cloud);
  return entry.ok ? makeResult(readCredentials(read, entry.value), entry.diagnostics) : entry;
}

/**
 * What the Go client makes of a `[Global]` section to which `use-clouds` has been applied.
 * @internal
 */
export function attemptLogin(
  section: GlobalValues,
  lookup: CloudsLookup | undefined,
): LoginAttempt {
  const resolved = resolveCredentials(section, lookup);
  const notes = resolved.diagnostics;
  if (!resolved.ok) return { notes, refusals: [] };

  const credentials = resolved.value;
  const request = buildLoginRequest(credentials);
  const refusals = [refuseAuthUrl(credentials.authUrl), request].filter(
    (each) => each instanceof LoginRefusal,
  );
  return {
    notes,
    credentials,
    refusals,
    request: request instanceof LoginRefusal ? undefined : request,
  };
}

const formatGlobalPath = (name: string, key = "") =>
  joinPath(formatSectionPath("", GLOBAL, name), key);

function reportNoSection(name: string): Diagnostic {
  return error({
    code: "invalid-input",
    message: `The config has no section [Global${name === "" ? "" : ` ${quoteText(name)}`}].`,
    hint: "Pass the value that parseCloudConf gave, and a name from its namedGlobals.",
  });
}

function reportLostSecrets(section: GlobalValues, name: string): Diagnostic[] {
  const secrets = [
    ...GLOBAL.keys.filter(({ type }) => type.isSecret),
    { field: "cloudsFiles", name: "cloudsFiles" },
  ];
  return secrets
    .filter(({ field }) => isLostSecret(section[field]))
    .map((key) =>
      error(
        { code: "invalid-input", ...explainLostSecret(key.name) },
        {},
        formatGlobalPath(name, key.name),
      ),
    );
}

function getGlobal(config: unknown, name: string): unknown {
  const { global, namedGlobals } = isPlainObject(config) ? config : {};
  if (name === "") return global;
  return isPlainObject(namedGlobals) && Object.hasOwn(namedGlobals, name)
    ? namedGlobals[name]
    : undefined;
}

/**
 * The request with which the Go programs would log in to Keystone, or why they would refuse to.
 * Identity v2.0 is refused. Nothing is sent.
 *
 * When `cloud` is set, the credentials come from that entry of clouds.yaml alone. Unless the options
 * give another, it is the clouds.yaml with which that section was parsed, which it holds in `cloudsFiles`.
 *
 * @group OpenStack
 * @example
 * ```ts
 * import { parseCloudConf, planKeystoneLogin } from "cloud-provider-core/config";
 *
 * const config = parseCloudConf(`
 * [Global]
 * auth-url = https://keystone.example.com/v3
 * user-id = 0a1b
 * password = hunter2
 * `);
 * const login = config.ok ? planKeystoneLogin(config.value) : config;
 * if (login.ok) console.log(login.value.body.reveal());
 * ```
 * ```text
 * {"auth":{"identity":{"methods":["password"],"password":{"user":{"id":"0a1b","password":"hunter2"}}}}}
 * ```
 */
export function planKeystoneLogin(
  config: CloudConf,
  options?: KeystoneLoginOptions,
): Result<KeystoneLogin> {
  const checked: Result<OpenStackOptions> = readConfigOptions(OPENSTACK_FACTS, options);
  if (!checked.ok) return checked;
  const { name = "" } = checked.value;

  const section = getGlobal(config, name);
  if (!isPlainObject(section)) return failure([reportNoSection(name)]);
  const lookup = createCloudsLookup(checked.value);
  // A clouds.yaml in the options wins, so it does not matter then if a JSON copy has lost the section's own.
  const values = revealUrlPasswords(lookup ? { ...section, cloudsFiles: undefined } : section);
  const lost = reportLostSecrets(values, name);
  if (lost.length > 0) return failure(lost);

  const { credentials, request, refusals, notes } = attemptLogin(
    values,
    lookup ?? unpackCloudsFiles(values.cloudsFiles),
  );
  const diagnostics = [
    ...refusals.map(({ problem, keys }) => error(problem, {}, formatGlobalPath(name, keys[0]))),
    ...notes.map((note) => ({ path: formatGlobalPath(name, "cloud"), ...note })),
    ...checked.diagnostics,
  ];
  if (!credentials || !request) return failure(diagnostics);
  const planned = { authUrl: credentials.authUrl, body: new Secret(formatBody(request)) };
  return makeResult(
    hideUrlPasswords(planned, () => "url"),
    diagnostics,
  );
}
