import type { LookupFunction } from "node:net";
import type { checkServerIdentity, SecureContext } from "node:tls";
import type { Dispatcher } from "undici";
import * as z from "zod/mini";
import { type CloudConf, planKeystoneLogin, type Secret } from "../config/index.js";
import { type Diagnostic, failure, type Result, makeResult } from "../shared/result.js";
import { toFault } from "./fault.js";
import { readProxyRule, type ProxyRule } from "./http/proxy.js";
import { readIfFits } from "./http/reply.js";
import { readSecureContext } from "./http/tls.js";
import { toUrl } from "./http/url.js";
import { createIdentityCheck, type OnLeniency } from "./leniencies.js";
import { Secrets } from "./secrets.js";
import type { ConnectionOptions, RetryPolicy } from "./types.js";

const GO_TIMEOUT_MS = 60_000;
/** A day. Node's timers fire at once if set to more than some 24 days. */
const MAX_TIMEOUT_MS = 86_400_000;

const textOption = z.optional(z.string());
export const amountOption = z.optional(z.union([z.number(), z.literal(Infinity)], "a number"));
export const objectOption = z.optional(z.object({}));
export const callbackOption = z.optional(
  z.custom((value) => typeof value === "function", "a function"),
);

/** A value of the wrong type only earns a warning, because some work, such as a `Buffer` for `ca`. */
export const CONNECTION_OPTIONS = {
  name: textOption,
  ca: textOption,
  cert: textOption,
  key: textOption,
  proxy: z.optional(z.union([z.string(), z.literal(false)], "a URL, or false")),
  noProxy: textOption,
  env: objectOption,
  timeoutMs: amountOption,
  lookup: callbackOption,
  dispatcher: objectOption,
} satisfies Record<keyof ConnectionOptions, z.ZodMiniType>;

/** All that the config, the options and the environment say about reaching a cloud. */
export interface ClientSettings {
  readonly login: { readonly authUrl: URL; readonly body: Secret; readonly byTrust: boolean };
  /** Empty if the config names none. */
  readonly region: string;
  readonly endpointType: string;
  readonly timeoutMs: number;
  readonly retry: RetryPolicy;
  readonly chooseProxy: ProxyRule;
  readonly socketOptions: {
    readonly secureContext: SecureContext;
    readonly rejectUnauthorized: boolean;
    readonly checkServerIdentity: typeof checkServerIdentity;
    readonly lookup?: LookupFunction;
  };
  readonly dispatcher: Dispatcher | undefined;
  readonly secrets: Secrets;
  readonly onLeniency: OnLeniency;
}

/** What differs between the client, the probe and the preview. */
export interface Habits {
  /** For a config with no `request-timeout`. Default: the Go controller manager's. */
  readonly defaultTimeoutMs?: number;
  readonly retry?: RetryPolicy;
  readonly onLeniency?: OnLeniency;
}

const TOKEN = z.lazy(() => z.object({ id: z.string() }));

/** The passwords, secrets and token in the JSON of a login. */
function collectSecrets(body: Secret): Secrets {
  const secrets = new Secrets();
  JSON.parse(body.reveal(), (key, value: unknown) => {
    const secret = key === "token" ? readIfFits(TOKEN, value)?.id : value;
    if (["password", "secret", "token"].includes(key) && typeof secret === "string") {
      secrets.add(secret);
    }
    return value;
  });
  return secrets;
}

function checkProxy(chooseProxy: ProxyRule, authUrl: URL): Diagnostic[] {
  try {
    chooseProxy(authUrl);
    return [];
  } catch (error) {
    const { message, classification } = toFault(error);
    return [{ code: "invalid-proxy", severity: "error", message, hint: classification.hint }];
  }
}

function chooseTimeout(config: CloudConf, option: number | undefined, defaultMs: number): number {
  if (option !== undefined && !(option > 0)) throw new RangeError("timeoutMs must be above 0");
  const configured = config.metadata.requestTimeoutMs;
  return Math.min(option ?? (configured > 0 ? configured : defaultMs), MAX_TIMEOUT_MS);
}

const NO_AUTH_URL: Diagnostic = {
  code: "invalid-auth-url",
  severity: "error",
  message: "auth-url is not an HTTP or HTTPS URL.",
  hint: "Give Keystone's address, such as https://keystone.example.com:5000/v3, with no user or password in it.",
  path: "Global.auth-url",
};

/** Reads the TLS files and the environment once. Nothing is sent. */
export function readSettings(
  config: CloudConf,
  options: ConnectionOptions,
  { defaultTimeoutMs = GO_TIMEOUT_MS, retry = {}, onLeniency = () => undefined }: Habits,
): Result<ClientSettings> {
  const { name, dispatcher, lookup } = options;
  const login = planKeystoneLogin(config, { name });
  if (!login.ok) return login;
  const authUrl = toUrl(login.value.urlsWithPasswords?.authUrl?.reveal() ?? login.value.authUrl);
  if (!authUrl) return failure([NO_AUTH_URL]);

  const section = (name ? config.namedGlobals[name] : undefined) ?? config.global;
  const secrets = collectSecrets(login.value.body);
  const chooseProxy = readProxyRule(dispatcher ? { proxy: false } : options, secrets);
  const tls = dispatcher ? readSecureContext({}, {}) : readSecureContext(section, options);
  const diagnostics = [
    ...login.diagnostics,
    ...tls.diagnostics,
    ...checkProxy(chooseProxy, authUrl),
  ];
  if (!tls.ok) return failure(diagnostics);

  const settings = {
    login: { authUrl, body: login.value.body, byTrust: Boolean(section.trustId) },
    region: section.region ?? "",
    endpointType: section.osEndpointType ?? "public",
    timeoutMs: chooseTimeout(config, options.timeoutMs, defaultTimeoutMs),
    retry,
    chooseProxy,
    socketOptions: {
      secureContext: tls.value,
      rejectUnauthorized: !section.tlsInsecure,
      checkServerIdentity: createIdentityCheck((host) => {
        if (!section.tlsInsecure) onLeniency("certificate-without-san", secrets.quote(host));
      }),
      ...(lookup && { lookup }),
    },
    dispatcher,
    secrets,
    onLeniency,
  };
  return makeResult(settings, diagnostics);
}
