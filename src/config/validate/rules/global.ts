/** The keys of `[Global]` that are not credentials. */
import { parseHttpUrl } from "../../login/auth-url.js";
import type { Scope } from "../model.js";
import { ineffective, LABEL, oneOf, type ValueRule } from "./shapes.js";

/** The usual ports and paths of Nova, Neutron, Cinder, Glance, Octavia and Horizon. */
const OTHER_PORT = /:(?:8774|9696|8776|9292|9876)$/;
const OTHER_PATH = /^\/(?:dashboard|horizon|auth\/login|project|compute|volume)(?:\/|$)/;
const PAST_ROOT = /\/auth\/tokens|\/v(?:3|2\.0)\/.|\/v(?!3(?:\/|$)|2\.0\/?$)[\d.]+\/?$/i;
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])(?::|$)/i;
const LABEL_VALUE = new RegExp(`^${LABEL}$`);

const authUrl: ValueRule = (text) => {
  const url = parseHttpUrl(text);
  if (!url) return undefined;
  const code = "suspicious-auth-url";
  if (url.hasUserinfo) {
    const message =
      "auth-url holds a user or a password, which Keystone ignores and logs may show.";
    return { code, message, hint: "Move them to username and password." };
  }
  if (OTHER_PORT.test(url.host) || OTHER_PATH.test(url.path)) {
    const message = "auth-url looks like the address of the dashboard or of another service.";
    return { code, message, hint: "Use Keystone's URL: OS_AUTH_URL in the project's openrc file." };
  }
  if (LOOPBACK.test(url.host)) {
    const message =
      "auth-url names the machine that reads it, which in a Pod is seldom Keystone's.";
    return { code, message, hint: "Write an address that the Nodes can reach." };
  }
  if (!PAST_ROOT.test(url.path) && !url.path.includes("/V3")) return undefined;
  return {
    code,
    message: "auth-url goes on past Keystone's root, or names a version that does not exist.",
    hint: "End it at /v3. The client adds /auth/tokens itself.",
    meant: /\/v3\/auth\/tokens\/?$/.test(text) ? text.replace(/\/auth\/tokens\/?$/, "") : undefined,
  };
};

const region: ValueRule = (text) => {
  if (LABEL_VALUE.test(text)) return undefined;
  return {
    code: "invalid-pattern",
    message:
      "region becomes a label of each Node, so it is one name, of letters, digits, -, _ and dots.",
    hint: "Write one of the names that `openstack region list` shows.",
  };
};

/** Never repaired: turning verification off is for a person to do. */
const tlsInsecure: ValueRule = (text) => {
  if (text === "true" || /^(?:false|no|off|0)$/i.test(text)) return undefined;
  return {
    code: "invalid-choice",
    message:
      "tls-insecure is text, not a boolean: only exactly true, in lower case, has any effect.",
    hint: "Write true to skip verification, or better, set ca-file.",
  };
};

const caFileContents: ValueRule = (text) => {
  if (/-----BEGIN CERTIFICATE-----\r?\n/.test(text)) return undefined;
  return {
    code: "invalid-certificate",
    message: "cafilecontents holds no PEM certificate with its line breaks.",
    hint: "Use ca-file, or write the PEM text in double quotes with \\n for each line break.",
    isError: true,
  };
};

export const GLOBAL_RULES = {
  "auth-url": authUrl,
  region,
  "os-endpoint-type": oneOf(["public", "internal", "admin"], "no endpoint will be found", true),
  "tls-insecure": tlsInsecure,
  cafilecontents: caFileContents,
};

export function checkGlobal(scope: Scope): void {
  for (const [one, other] of [
    ["cert-file", "key-file"],
    ["key-file", "cert-file"],
  ] as const) {
    if (!scope.filled(one) || scope.filled(other) || scope.value("use-clouds") === true) continue;
    const message = `${one} is ignored without ${other}, so no client certificate is sent.`;
    scope.reportTogether([one], ineffective(message, `Set ${other} too.`));
  }
  if (scope.filled("ca-file") && scope.value("tls-insecure") === true) {
    const message = "ca-file protects nothing: with tls-insecure, no certificate is checked.";
    scope.reportTogether(["ca-file", "tls-insecure"], ineffective(message, "Remove tls-insecure."));
  }
  if (scope.filled("ca-file") && scope.filled("cafilecontents")) {
    const verdict = ineffective(
      "cafilecontents is ignored when ca-file is set.",
      "Keep one of them.",
    );
    scope.reportTogether(["ca-file", "cafilecontents"], verdict);
  }
}
