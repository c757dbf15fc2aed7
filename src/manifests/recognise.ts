// Which cloud a text is the config of, if any.
import {
  CONFIG_PROVIDERS,
  CONFIG_SECTIONS,
  type ConfigProvider,
  type FileKind,
  identifyFile,
  isAnotherKind,
  validateConfig,
} from "../config/index.js";
import { readYaml } from "../shared/yaml/read.js";
import { describeEncryption } from "./encryption.js";
import { isEmpty, readOpeningSection } from "./outline.js";

export interface Recognition {
  readonly provider: ConfigProvider | undefined;
  /** The text has a key that only this provider has. */
  readonly isSure: boolean;
  readonly isIni: boolean;
  /** What the text surely is, if it is no config that we read. */
  readonly otherKind: FileKind | undefined;
}

/** Whether some cloud's config has an INI section of this name. Other programs' files may have it too. */
export const isKnownSection = (name: string) => CONFIG_SECTIONS.includes(name.toLowerCase());

export function recognise(text: string): Recognition {
  const identity = identifyFile(text);
  const { kind, strongKinds, syntax } = identity;
  const provider = CONFIG_PROVIDERS.find((name) => name === kind?.name);
  return {
    provider,
    isSure: provider !== undefined && strongKinds.includes(provider),
    isIni: syntax === "gcfg",
    otherKind: !provider && isAnotherKind(identity, "openstack") ? kind : undefined,
  };
}

// What is left of a config whose syntax is too damaged to show its cloud
const TRACE = /\[\s*global|global\s*\]|auth-url|cluster-id|aadClient|vmType|useManagedIdentity/i;
// A line that a template fills in
const FILLED_LINE = /^[ \t]*(?:\{[{%#]|[%$][{(\w]|<(?:%|path:)|\(@).*/gm;
/** The files that people put where a config belongs. */
const MISTAKEN_KINDS = ["clouds.yaml", "openrc", "manifest"];

/** nginx, cloud-init, Telegraf and Packer have files named cloud.conf, vsphere.conf and azure.json too. */
export function showsNoCloud(text: string, { provider, otherKind } = recognise(text)): boolean {
  if (provider || TRACE.test(text) || isKnownSection(readOpeningSection(text) ?? "")) return false;
  const { isCloudConfig, isDamage, name = "" } = otherKind ?? {};
  if (isCloudConfig === true || isDamage === true || MISTAKEN_KINDS.includes(name)) return false;
  return !isEmpty(text.replace(FILLED_LINE, "")) && !describeEncryption(text);
}

/** How many settings INI has, or how many keys YAML has at its top level. */
function countKeys(text: string, isIni: boolean): number {
  if (isIni) return text.match(/^[ \t]*\w[^=\n]*=/gm)?.length ?? 0;
  const documents = readYaml(text);
  const [root] = documents.ok ? documents.value : [];
  return root?.kind === "map" ? root.entries.size : Infinity;
}

/** Variables and other programs' settings may share a key or two with a config, among many of their own. */
export function hasMostlyOtherKeys(
  text: string,
  { provider, isIni, isSure }: Recognition,
): boolean {
  if (!provider || (isIni && isSure)) return false;
  // With an underscore or a space, a key of INI is neither known nor unknown.
  const readable = isIni
    ? text.replace(/^[ \t]*\w[\w ]*\w/gm, (key) => key.trim().replace(/[_ ]/g, "-"))
    : text;
  const strange = validateConfig(readable, { provider }).filter(
    ({ code, fixable, path = "" }) =>
      /unknown-(?:key|section)/.test(code) && !fixable && (isIni || !/[.[]/.test(path)),
  );
  return strange.length > Math.max(1, countKeys(text, isIni) / 2);
}

// The keys of Azure's config that say where the cluster is or how it is run: "location", vmType
const AZURE_CLUSTER_KEY =
  /\b(?:location|vmType|vnet\w+|subnetName|securityGroup\w+|routeTable\w+|loadBalancer\w+|cloudProvider\w+|cloudConfigType)\b/i;

/** kubelet's registry login, external-dns and others borrow the name and the login keys of Azure's config. */
export const isOnlyAzureLogin = (text: string, { provider }: Recognition) =>
  provider === "azure" && !AZURE_CLUSTER_KEY.test(text);
