// What sort of text this is, by its outline and its name. Which cloud it is for is `detectConfig`'s job.
import type { Diagnostic } from "../../shared/result.js";
import { PROVIDERS } from "./clouds.js";
import { encrypted } from "./problems.js";

/** A line that is no comment and no YAML document marker, from its first character on. */
const CONTENT = /^[ \t\ufeff]*(?!(?:---|\.\.\.)[ \t]*(?:#|$))([^\s#;].{0,200})/m;

export function firstLineOf(text: string): string {
  return CONTENT.exec(text)?.[1] ?? "";
}

export const isEmpty = (text: string) => !CONTENT.test(text);

/** The name in the INI header that opens the text: `Global` for `[Global "a"]`. */
export function openingSection(text: string): string | undefined {
  return /^\[[ \t]*([A-Za-z][\w-]*)/.exec(firstLineOf(text))?.[1];
}

// cloud.conf, cloud-config, openstack_cloud_config, cloud-provider.yaml, cloudConfigContents
const CLOUD_NAME =
  /(?:^|[._-])cloud[._-]?(?:conf|config(?:contents?)?|provider(?:-config)?)(?:\.(?:conf|ini|ya?ml))?$/i;
// csi-vsphere.conf, gce.conf, azure.json; but aws.json and its like hold credentials
const PROVIDER_NAME = new RegExp(
  `(?:^|[._-])(?:(?:${PROVIDERS.join("|")})\\.conf|azure\\.json)$`,
  "i",
);
// cloud.conf.j2, cloud.conf.enc, cloud.sops.conf
const WRAPPER =
  /\.(?:j2|jinja2?|tpl|tmpl|gotmpl|tftpl|template|erb|enc|sops|age|gpg|asc)(?=\.|$)/gi;

/**
 * What a file's name or a key says of its content. `cloud.conf` is certain to be a config.
 * `cloud-config` is likely to be one, but also names cloud-init's file and a flag that takes a path.
 */
export function nameSign(name: string): "certain" | "likely" | undefined {
  const bare = name.replace(WRAPPER, "");
  if (PROVIDER_NAME.test(bare)) return "certain";
  if (!CLOUD_NAME.test(bare)) return undefined;
  return /\.(?:conf|ini)$/i.test(bare) ? "certain" : "likely";
}

// chart/templates/secret.yaml, cluster-template.yaml, cloud.conf.j2
const TEMPLATE_PATH =
  /(?:^|[\\/])templates[\\/]|(?:template|\.(?:j2|jinja2?|\w*tm?pl|erb)\b)[^\\/]*$/i;

export const isTemplatePath = (path: string) => TEMPLATE_PATH.test(path);

/** A chart's values often have the keys of the config that the chart builds from them. */
export const isHelmValuesName = (name: string) => /values/i.test(name);

export const isYamlName = (name: string) => /\.(?:ya?ml|json)$/i.test(name);

const SOPS_VALUE = "ENC[AES256_GCM,";
// What SOPS adds to a file: `[sops]` in INI, `sops:` in YAML, `"sops":` in JSON, `sops_mac=` in dotenv
const SOPS_METADATA = /^(?:\[sops\]|sops:|sops_mac=)|"sops" ?:/m;

/** Whether the text is one value that SOPS has encrypted, or a whole file of such values. */
function isSops(text: string): boolean {
  if (!text.includes(SOPS_VALUE)) return false;
  return text.trimStart().startsWith(SOPS_VALUE) || SOPS_METADATA.test(text);
}

const ENCRYPTIONS = [
  {
    matches: isSops,
    problem: encrypted("SOPS", "Decrypt it first, and pipe it in: sops --decrypt FILE."),
  },
  {
    // $ANSIBLE_VAULT;1.1;AES256
    matches: (text: string) => /^\s*\$ANSIBLE_VAULT;/.test(text),
    problem: encrypted(
      "Ansible Vault",
      "Decrypt it first, and pipe it in: ansible-vault view FILE.",
    ),
  },
  {
    matches: (text: string) => /^\s*-----BEGIN (?:AGE ENCRYPTED FILE|PGP MESSAGE)-----/.test(text),
    problem: encrypted("age or PGP", "Decrypt it first, and pipe it in."),
  },
];

/** What to say about a config with this text, if it is encrypted. */
export function encryptionOf(text: string): Diagnostic | undefined {
  return ENCRYPTIONS.find(({ matches }) => matches(text))?.problem;
}
