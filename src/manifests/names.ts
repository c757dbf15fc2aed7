// What the name of a file, or of a key that holds one, says of its content.
import { CONFIG_PROVIDERS, type ConfigProvider } from "../config/index.js";

// cloud.conf, cloud-config, openstack_cloud_config, cloud-provider.yaml, cloudConfigContents
const CLOUD_NAME = String.raw`cloud[._-]?(?:conf|config(?:contents?)?|provider(?:-config)?)(?:\.(?:conf|ini|ya?ml))?`;
// csi-vsphere.conf, gce.conf, azure.json; but aws.json and its like hold credentials
const PROVIDER_NAME = String.raw`(?:${CONFIG_PROVIDERS.join("|")})\.conf|azure\.json`;
const TEMPLATE_ENDING = String.raw`j2|jinja2?|\w*tm?pl|template|erb|envsubst|in`;

/** The end of a config's usual name, as the source of a pattern that ignores case. */
export const USUAL_NAME = `(?:${CLOUD_NAME}|${PROVIDER_NAME})`;

/** The same, for the names that only a config has. */
export const CERTAIN_NAME = String.raw`(?:cloud[\w.-]{0,20}\.(?:conf|ini)|cloudconfigcontents?|${PROVIDER_NAME})`;

const endsWithName = (name: string) => new RegExp(`(?:^|[._-])(?:${name})$`, "i");
const IS_CLOUD_NAME = /* @__PURE__ */ endsWithName(CLOUD_NAME);
const IS_PROVIDER_NAME = /* @__PURE__ */ endsWithName(PROVIDER_NAME);
// cloud.conf.j2, cloud.conf.enc, cloud.sops.conf
const WRAPPER = /* @__PURE__ */ new RegExp(
  String.raw`\.(?:${TEMPLATE_ENDING}|enc|sops|age|gpg|asc)(?=\.|$)`,
  "gi",
);
// cloud.conf.j2, secret.tpl.yaml
const TEMPLATE_NAME = /* @__PURE__ */ new RegExp(
  String.raw`\.(?:${TEMPLATE_ENDING})(?:\.\w+)?$`,
  "i",
);
// chart/templates/secret.yaml, cluster-template.yaml
const TEMPLATE_PLACE = /(?:^|[\\/])templates[\\/]|template[^\\/]*$/i;
const SHELL_ENDING = /\.(?:(?:ba|k|z)?sh|rc)$/i;

// cloud.conf.prod, secret.yaml.golden
const SECOND_ENDING = /\.(?:conf|ini|ya?ml|json)\.\w+$/i;
// What nothing deploys, and what is no text
const COPY_ENDING =
  /\.(?:bak|backup|old|orig|rej|sw.|example|sample|dist|md|go|patch|diff|[gx]z)$/i;

const unwrap = (name: string) => name.replace(WRAPPER, "");

/**
 * How sure a name makes it that a file is a config. `cloud.conf` is certain to be one. `cloud-config`
 * is likely to be one, but also names cloud-init's file and a flag that takes a path.
 */
export function rateName(name: string): "certain" | "likely" | undefined {
  const bare = unwrap(name);
  if (IS_PROVIDER_NAME.test(bare)) return "certain";
  if (!IS_CLOUD_NAME.test(bare)) return undefined;
  return /\.(?:conf|ini)$/i.test(bare) ? "certain" : "likely";
}

/** The cloud in a name such as `aws.conf` or `csi-vsphere.conf`. */
export function findCloudInName(name: string): ConfigProvider | undefined {
  const [usual = ""] = IS_PROVIDER_NAME.exec(unwrap(name).toLowerCase()) ?? [];
  return CONFIG_PROVIDERS.find((provider) => usual.includes(provider));
}

/** No controller reads a file with such an ending, so even `__URL__` in it is filled in later. */
export const hasTemplateEnding = (path: string) => TEMPLATE_NAME.test(path);

export const isTemplatePath = (path: string) =>
  hasTemplateEnding(path) || TEMPLATE_PLACE.test(path);

/** A chart's values often have the keys of the config that the chart builds from them. */
export const isHelmValuesName = (name: string) => /values/i.test(name);

export const isYamlName = (name: string) => /\.(?:ya?ml|json)$/i.test(name);

export const isKustomizationName = (name: string) => /^kustomization(?:\.ya?ml)?$/i.test(name);

export const isTerraformName = (name: string) => /\.(?:tf|tofu|tfvars|hcl)$/i.test(unwrap(name));

/** A program in another language, which reads its strings before a shell gets them. */
export const isOtherProgramName = (name: string) =>
  /\.(?:ps1|bat|cmd|py|rb|go|[jt]s|mk)$|^Makefile/i.test(unwrap(name));

/** A program is never a config itself, though it may write one. */
export const isProgramName = (name: string) =>
  isTerraformName(name) ||
  isOtherProgramName(name) ||
  SHELL_ENDING.test(unwrap(name)) ||
  /^Dockerfile/i.test(name);

/** Whether a name is that of a config or a manifest, or of a template for one. */
export function hasConfigEnding(name: string): boolean {
  return (
    /\.(?:conf|config|cfg|ini|ya?ml|json|bu|ign)$/i.test(unwrap(name)) ||
    rateName(name) !== undefined
  );
}

/** Whether a file of this name is worth reading when it is met in a directory. */
export function mayNameConfig(name: string): boolean {
  const bare = unwrap(name);
  return (
    !bare.includes(".") ||
    (SECOND_ENDING.test(bare) && !COPY_ENDING.test(bare)) ||
    hasConfigEnding(name) ||
    isTerraformName(name) ||
    SHELL_ENDING.test(bare) ||
    /conf.*\.txt$/i.test(bare)
  );
}

/** The last part of a path. */
export const takeBaseName = (path: string) =>
  path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
