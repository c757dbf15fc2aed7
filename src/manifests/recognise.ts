// Which cloud a text is the config of, if any.
import {
  CONFIG_PROVIDERS,
  CONFIG_SECTIONS,
  type ConfigProvider,
  type FileKind,
  identifyFile,
  isAnotherKind,
} from "../config/index.js";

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

// The keys of Azure's config that say where the cluster is or how it is run: "location", vmType
const AZURE_CLUSTER_KEY =
  /\b(?:location|vmType|vnet\w+|subnetName|securityGroup\w+|routeTable\w+|loadBalancer\w+|cloudProvider\w+|cloudConfigType)\b/i;

/** kubelet's registry login, external-dns and others borrow the name and the login keys of Azure's config. */
export const isOnlyAzureLogin = (text: string, { provider }: Recognition) =>
  provider === "azure" && !AZURE_CLUSTER_KEY.test(text);
