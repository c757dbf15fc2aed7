/** Each key of `[Global]` by itself, and the keys for TLS together. `login.ts` checks the credentials together. */
import type { SectionView, Setting } from "../../../engine/model.js";
import {
  excludes,
  filePath,
  isSet,
  needs,
  oneOf,
  valueRule,
  type ConfigRule,
} from "../../../engine/rules/index.js";
import { parseHttpUrl } from "../../../engine/url.js";
import { isDashedUuid, LABEL, takesKeystoneId, takesName } from "./shapes.js";

/** The usual ports and paths of Nova, Neutron, Cinder, Glance, Octavia and Horizon. */
const OTHER_PORT = /:(?:8774|9696|8776|9292|9876)$/;
const OTHER_PATH = /^\/(?:dashboard|horizon|auth\/login|project|compute|volume)(?:\/|$)/;
/** `/v3/auth/tokens`, `/v3/projects`, `/v2.1` */
const PAST_ROOT = /\/auth\/tokens|\/v(?:3|2\.0)\/.|\/v(?!3(?:\/|$)|2\.0\/?$)[\d.]+\/?$/i;
/** `localhost:5000`, `127.0.0.1` */
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])(?::|$)/i;

/** The things that Keystone knows by an ID or by a name, each as its two keys. */
const IDS_AND_NAMES = [
  ["user-id", "username"] as const,
  ...["application-credential", "tenant", "domain", "tenant-domain", "user-domain"].map(
    (thing) => [`${thing}-id`, `${thing}-name`] as const,
  ),
];

const ignoresCloudsYaml = (view: SectionView) => !isSet(view, "use-clouds");
const NO_CERTIFICATE = { consequence: "No client certificate is sent.", when: ignoresCloudsYaml };

export const GLOBAL_RULES: readonly ConfigRule[] = [
  valueRule({
    name: "auth-url-not-keystone",
    keys: "auth-url",
    code: "suspicious-auth-url",
    explanation: "auth-url looks like the address of the dashboard or of another service.",
    hint: "Use Keystone's URL: OS_AUTH_URL in the project's openrc file.",
    check({ text }) {
      const { hasUserinfo, host = "", path = "" } = parseHttpUrl(text) ?? {};
      if (hasUserinfo) {
        return {
          message: "auth-url holds a user or a password, which Keystone ignores and logs may show.",
          hint: "Move them to username and password.",
        };
      }
      if (OTHER_PORT.test(host) || OTHER_PATH.test(path)) return {};
      if (LOOPBACK.test(host)) {
        const message =
          "auth-url names the machine that reads it, which in a Pod is seldom Keystone's.";
        return { message, hint: "Write an address that the Nodes can reach." };
      }
      if (!PAST_ROOT.test(path) && !path.includes("/V3")) return undefined;
      return {
        message: "auth-url goes on past Keystone's root, or names a version that does not exist.",
        hint: "End it at /v3. The client adds /auth/tokens itself.",
        replacement: /^(.*\/v3)\/auth\/tokens\/?$/.exec(text)?.[1],
      };
    },
  }),
  valueRule({
    name: "tenant-id-dashes",
    keys: "tenant-id",
    code: "not-an-id",
    explanation:
      "tenant-id has dashes, like the ID of a network or a server. Keystone's have none.",
    hint: "Write the ID that `openstack project list` shows.",
    accepts: ({ text }) => !isDashedUuid(text),
  }),
  ...IDS_AND_NAMES.flatMap(([id, name]) => [
    takesKeystoneId(id, name),
    takesName(name, `Write the name, or give the ID as ${id}.`),
  ]),
  takesKeystoneId("trust-id"),
  takesKeystoneId("trustee-id"),
  valueRule({
    name: "region-not-a-label",
    keys: "region",
    code: "invalid-pattern",
    explanation:
      "region becomes a label of each Node, so it is one name, of letters, digits, -, _ and dots.",
    hint: "Write one of the names that `openstack region list` shows.",
    accepts: [new RegExp(`^${LABEL}$`)],
  }),
  oneOf("os-endpoint-type", { severity: "error", consequence: "No endpoint will be found." }),
  filePath("ca-file", { isDirectoryFatal: true }),
  filePath(["cert-file", "key-file"], { isDirectoryFatal: true }),
  filePath("clouds-file"),
  valueRule({
    name: "cafilecontents-not-pem",
    keys: "cafilecontents",
    code: "invalid-certificate",
    severity: "error",
    explanation: "cafilecontents holds no PEM certificate with its line breaks.",
    hint: "Use ca-file, or write the PEM text in double quotes with \\n for each line break.",
    accepts: [/-----BEGIN CERTIFICATE-----[ \t\r]*\n/],
  }),
  valueRule({
    name: "tls-insecure-choice",
    keys: "tls-insecure",
    code: "invalid-choice",
    explanation:
      "tls-insecure is text, not a boolean: only exactly true, in lower case, has any effect.",
    hint: "Write true to skip verification, or better, set ca-file.",
    accepts: [/^true$/, /^(?:false|no|off|0)$/i],
  }),
  needs("cert-file", "key-file", NO_CERTIFICATE),
  needs("key-file", "cert-file", NO_CERTIFICATE),
  excludes("ca-file", "cafilecontents"),
  excludes("tls-insecure", "ca-file", {
    explanation: "ca-file protects nothing: with tls-insecure, no certificate is checked.",
    hint: "Remove tls-insecure.",
  }),
];

/** Whether Go never opens or decodes the value, because of another key. */
export function isUnusedForTls({ key }: Setting, view: SectionView): boolean {
  const { caFile, certFile, keyFile, useClouds } = view.valuesAsGoReads();
  if (key.name === "cafilecontents") return Boolean(caFile);
  return ["cert-file", "key-file"].includes(key.name) && !useClouds && !(certFile && keyFile);
}
