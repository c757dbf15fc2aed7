/** The list of clouds, with what it takes to recognise a file and to hide its secrets. It loads no cloud's rules. */
import type { Clues, FileKind } from "../engine/sniff.js";
import type { Section } from "../engine/table.js";
import { AWS_CONF } from "./aws/keys.js";
import { AZURE_JSON } from "./azure/keys.js";
import { GCE_CONF } from "./gce/keys.js";
import { CLOUD_PROVIDER_YAML } from "./oci/keys.js";
import { CLOUD_CONF, makeCloudsYamlTable } from "./openstack/keys.js";
import { makeCsiTable } from "./vsphere/csi-keys.js";
import { makeControllerTable } from "./vsphere/keys.js";
import type { ConfigTypes } from "./index.js";
import { listOtherFiles } from "./other-files.js";

/** One cloud's files in one syntax. The clues are those beside the names that its tables mark `identifiesCloud`. */
interface FilesInSyntax extends Partial<Clues> {
  readonly listTables: () => Section[];
  /** A file that the sniffer cannot place is taken to follow these tables. */
  readonly isFallback?: boolean;
}

interface CloudFiles {
  readonly title: string;
  readonly ini?: FilesInSyntax;
  readonly yaml?: FilesInSyntax;
}

// A clue counts only as long as no other kind of file has it, so they stand side by side.
// prettier-ignore
const CLOUDS: Readonly<Record<keyof ConfigTypes, CloudFiles>> = {
  openstack: {
    title: "OpenStack",
    ini: {
      listTables: () => [CLOUD_CONF],
      isFallback: true,
      strong: [
        "application-credential-*", "tenant-domain-*", "user-domain-*", "trustee-*", "floating-*", "ignore-volume-*",
        "[metadata]+search-order", "[metadata]+request-timeout", "[route]+router-id",
      ],
      weak: [
        "username+password", "user-id", "domain-id", "project-name", "project-domain-*", "region-name", "os-auth-url",
        "subnet-id", "network-id", "router-id", "flavor-id", "kubeconfig-path", "[networking]", "[blockstorage]",
        "[network]+public-network-name", "[network]+internal-network-name", "[network]+address-sort-order",
        "[network]+ipv6-support-disabled", "[lb]+floating-*", "[lb]+lb-method", "[lb]+lb-provider",
      ],
    },
  },
  oci: {
    title: "OCI",
    yaml: {
      listTables: () => [CLOUD_PROVIDER_YAML],
      isFallback: true,
      weak: ["auth.region+auth.user", "auth.region+auth.key", "auth.region+useworkloadidentity", "regionkey"],
    },
  },
  vsphere: {
    title: "vSphere",
    ini: {
      listTables: () => [makeControllerTable("ini").root, makeCsiTable().root],
      strong: ["[workspace]+datacenter", "[workspace]+server", "[global]+thumbprint"],
      weak: ["user+server", "user+password+port", "secret-name+server", "ip-family", "cluster-id+user"],
    },
    yaml: {
      listTables: () => [makeControllerTable("yaml").root],
      strong: ["vcenter+global", "virtualcenter+global", "nsxt.host"],
      weak: ["vcenter", "global.server+global.user", "global.server+global.secretname"],
    },
  },
  aws: {
    title: "AWS",
    ini: {
      listTables: () => [AWS_CONF],
      strong: ["clusterservice*", "vpc+subnetid"],
      weak: ["zone", "vpc", "subnetid", "nodeipfamily"],
    },
  },
  gce: {
    title: "GCE",
    ini: {
      listTables: () => [GCE_CONF],
      strong: ["project-id+network-name", "project-id+regional", "project-id+token-url"],
      weak: ["project-id", "network-name", "regional", "token-url", "api-endpoint"],
    },
  },
  azure: {
    title: "Azure",
    yaml: {
      listTables: () => [AZURE_JSON],
      strong: ["aadclient*", "cloudproviderbackoff*", "cloudproviderratelimit*", "vmss*"],
      weak: ["subscriptionid+resourcegroup", "resourcegroup+location", "cloud+tenantid", "cloud+subscriptionid"],
    },
  },
};

export const CONFIG_PROVIDERS = /* @__PURE__ */ Object.keys(
  CLOUDS,
) as readonly (keyof ConfigTypes)[];

/** In these sections, and in any whose name begins so or is nearly the same, a weak or misspelt clue counts. */
export const CONFIG_SECTIONS = [
  "global",
  "networking",
  "loadbalancer",
  "blockstorage",
  "route",
  "gce",
];

/** The names that a table marks `identifiesCloud`, as the sniffer spells them. */
function listMarkedNames(root: Section, syntax: "ini" | "yaml"): string[] {
  const listMarked = (rows: readonly Pick<Section, "name" | "identifiesCloud">[]) =>
    rows.filter(({ identifiesCloud }) => identifiesCloud).map(({ name }) => name);
  const listKeys = ({ keys, removedKeys = [] }: Section) => [
    ...listMarked(keys),
    ...listMarked(removedKeys),
  ];
  const { sections = [] } = root;
  const names =
    syntax === "ini"
      ? [...listMarked(sections).map((name) => `[${name}]`), ...sections.flatMap(listKeys)]
      : [
          ...listMarked(sections),
          ...listKeys(root),
          ...sections.flatMap((each) =>
            each.field ? listKeys(each).map((name) => `${each.name}.${name}`) : [],
          ),
        ];
  return names.map((name) => name.toLowerCase());
}

function collectClues(cloud: CloudFiles, syntax: "ini" | "yaml"): Clues {
  const { listTables, strong = [], weak = [] } = cloud[syntax] ?? {};
  const marked = listTables?.().flatMap((root) => listMarkedNames(root, syntax)) ?? [];
  return { strong: [...new Set([...marked, ...strong])], weak };
}

let kinds: readonly FileKind[] | undefined;

/** Every kind of file that concerns clouds. They are worked out on first use. */
export function listKnownFiles(): readonly FileKind[] {
  return (kinds ??= [
    ...Object.entries(CLOUDS).map(([name, cloud]) => ({
      name,
      description: `the config of ${cloud.title}'s provider`,
      hint: `Check it with the provider ${name} (to the command, --provider ${name}).`,
      isCloudConfig: true,
      ini: collectClues(cloud, "ini"),
      yaml: collectClues(cloud, "yaml"),
    })),
    ...listOtherFiles(),
  ]);
}

export interface Table {
  /** The sniffer's name for the files that follow it. */
  readonly kind: string;
  readonly root: Section;
  /** It is for YAML and JSON, not for gcfg. */
  readonly isYaml: boolean;
  readonly isFallback?: boolean | undefined;
}

/** Every table of keys, so that an excerpt of any file hides what is secret. */
export function listAllTables(): Table[] {
  const ofClouds = Object.entries(CLOUDS).flatMap(([kind, { ini, yaml }]) =>
    [ini, yaml].flatMap(
      (files) =>
        files
          ?.listTables()
          .map((root) => ({ kind, root, isYaml: files === yaml, isFallback: files.isFallback })) ??
        [],
    ),
  );
  return [
    ...ofClouds,
    { kind: "clouds.yaml", root: makeCloudsYamlTable(), isYaml: true, isFallback: true },
  ];
}
