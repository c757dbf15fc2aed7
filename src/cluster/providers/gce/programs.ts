/** GCE's controller, and its CSI drivers for persistent disks and Filestore. */
import type { Component } from "../../model/component.js";
import { type NamedFile, openCloudConfig, openNamed, readConfig } from "../../model/configs.js";
import { ALLOCATOR } from "../../rules/common-flags.js";
import { oneOf, oneOfAnyCase, orEmpty, type SettingTable, TEXT } from "../../rules/tables.js";
import type { Program, ProgramConfig } from "../cloud.js";

export const KEY_VARIABLE = "GOOGLE_APPLICATION_CREDENTIALS";

function openKeyFile(component: Component): NamedFile[] {
  const variable = component.environment.find(KEY_VARIABLE);
  return variable && variable.value !== "" ? [openNamed(component, variable)] : [];
}

export const CONTROLLER: Program = {
  name: "gce-cloud-controller-manager",
  role: "cloud-controller",
  image:
    /(?:cloud-provider-gcp|k8scloudprovidergcp)[/-]cloud-controller-manager$|gcp-cloud-controller-manager$/,
  config: {
    provider: "gce",
    // Of a repeated --cloud-config, only the last counts.
    open: (controller) => openCloudConfig(controller).slice(-1),
    openNamedFiles: (controller) =>
      readConfig(controller, "gce")?.value.tokenUrl === "nil" ? openKeyFile(controller) : [],
  },
  flags: {
    rows: {
      "--cloud-provider": { ...oneOf("gce"), isRequired: true, hint: "Pass --cloud-provider=gce." },
      "--cidr-allocator-type": ALLOCATOR,
    },
  },
  routes: { because: "--configure-cloud-routes is on, as it is by default" },
  allocatesRanges: true,
};

/** A driver's --cloud-config has only a few of the controller's keys and some of its own, so it is not validated. */
const DRIVER_CONFIG: ProgramConfig = {
  provider: "gce",
  open: () => [],
  openNamedFiles: openKeyFile,
};

/** Both drivers take a parameter's name in any letter case, and refuse one that they do not know. */
function defineParameters(texts: string, rows: SettingTable["rows"]): SettingTable {
  return {
    owns: /^/,
    refusesUnknown: true,
    findRowName: (name) => name.toLowerCase(),
    rows: { ...Object.fromEntries(texts.split(/\s+/).map((name) => [name, TEXT])), ...rows },
  };
}

export const DISK_DRIVER: Program = {
  name: "gce-pd-csi-driver",
  role: "csi-driver",
  image: /gcp-compute-persistent-disk-csi-driver$|gcp-pd-csi-driver$/,
  config: DRIVER_CONFIG,
  driver: "pd.csi.storage.gke.io",
  replaces: { provisioner: "kubernetes.io/gce-pd", since: "1.23" },
  makesDisks: true,
  parameters: defineParameters(
    `type labels resource-tags disk-encryption-kms-key provisioned-iops-on-create provisioned-throughput-on-create
    availability-class enable-confidential-storage storage-pools data-cache-size data-cache-mode enable-multi-zone-provisioning
    access-mode use-allowed-disk-topology hyperdisk-type pd-type disk-type-preference`,
    { "replication-type": orEmpty(oneOfAnyCase("none", "regional-pd")) },
  ),
};

export const FILE_DRIVER: Program = {
  name: "gcp-filestore-csi-driver",
  role: "csi-driver",
  image: /gcp-filestore-csi-driver$/,
  config: DRIVER_CONFIG,
  driver: "filestore.csi.storage.gke.io",
  parameters: defineParameters(
    `tier location network reserved-ipv4-cidr reserved-ip-range multishare instance-storageclass-label max-volume-size labels
    resource-tags instance-encryption-kms-key nfs-export-options-on-create protocol mount-options share-pool`,
    { "connect-mode": oneOf("DIRECT_PEERING", "PRIVATE_SERVICE_ACCESS") },
  ),
};
