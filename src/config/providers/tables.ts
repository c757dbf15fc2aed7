/** Every table of keys, without any rules, so that an excerpt of any file hides what is secret. */
import type { Section } from "../engine/table.js";

import { AWS_CONF } from "./aws/keys.js";
import { AZURE_JSON } from "./azure/keys.js";
import { GCE_CONF } from "./gce/keys.js";
import { CLOUD_PROVIDER_YAML } from "./oci/keys.js";
import { CLOUD_CONF, makeCloudsYamlTable } from "./openstack/keys.js";
import { makeCsiTable } from "./vsphere/csi-keys.js";
import { makeControllerTable } from "./vsphere/keys.js";

export interface Table {
  /** The sniffer's name for the files that follow it. */
  readonly kind: string;
  readonly root: Section;
  /** It is for YAML and JSON, not for gcfg. */
  readonly isYaml: boolean;
  /** A file that the sniffer cannot place is taken to follow it. */
  readonly isFallback?: boolean;
}

export function allTables(): Table[] {
  return [
    { kind: "openstack", root: CLOUD_CONF, isYaml: false, isFallback: true },
    { kind: "clouds.yaml", root: makeCloudsYamlTable(), isYaml: true, isFallback: true },
    { kind: "oci", root: CLOUD_PROVIDER_YAML, isYaml: true, isFallback: true },
    { kind: "vsphere", root: makeControllerTable("yaml").root, isYaml: true },
    { kind: "vsphere", root: makeControllerTable("ini").root, isYaml: false },
    { kind: "vsphere", root: makeCsiTable().root, isYaml: false },
    { kind: "aws", root: AWS_CONF, isYaml: false },
    { kind: "gce", root: GCE_CONF, isYaml: false },
    { kind: "azure", root: AZURE_JSON, isYaml: true },
  ];
}
