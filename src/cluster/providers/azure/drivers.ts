/** Azure's CSI drivers for disks, file shares and blobs: their config, and their StorageClasses. */
import { quoteText } from "../../../shared/result.js";
import type { Component } from "../../model/component.js";
import { type NamedFile, openDefault, openNamed } from "../../model/configs.js";
import type { Settings } from "../../model/settings.js";
import { openKey } from "../../model/stored.js";
import { checkClasses, checkComponents, type Verdict } from "../../rules/checks.js";
import type { Cluster } from "../../model/cluster.js";
import type { ClusterRule } from "../../rules/rule.js";
import { BOOLEAN, INTEGER, oneOf, orEmpty, TEXT } from "../../rules/tables.js";
import type { Program } from "../cloud.js";
import { CONFIG, nameSecret, SECRET_NAME } from "./programs.js";

/** A driver tries its Secret, and then its file. */
function openSources(driver: Component) {
  const secret = nameSecret(driver, "azure-cloud-provider");
  const variable = driver.environment.find("AZURE_CREDENTIAL_FILE");
  return {
    secret,
    stored: secret && openKey(driver.inventory, secret, "cloud-config"),
    named:
      variable?.value === "" || !variable
        ? openDefault(driver, "/etc/kubernetes/azure.json")
        : openNamed(driver, variable),
  };
}

/** A source that has no config is not a fault by itself: `azure-driver-config` weighs the two together. */
function openDriverConfig(driver: Component): NamedFile[] {
  const { stored, named } = openSources(driver);
  if (stored?.state === "found") return [{ namedBy: SECRET_NAME, file: stored }];
  const isNeeded = named.file.state === "unknown" && !driver.isNodePlugin;
  return named.file.state === "found" || isNeeded ? [named] : [];
}

const COMMON = {
  role: "csi-driver",
  config: { ...CONFIG, hasOwnReleases: true, open: openDriverConfig },
} as const;

const DISKS = "disk.csi.azure.com";
const SHARES = "file.csi.azure.com";

const findRowName = (name: string) => name.toLowerCase();

const DISK_SKU = orEmpty(
  oneOf(
    "Standard_LRS",
    "StandardSSD_LRS",
    "StandardSSD_ZRS",
    "Premium_LRS",
    "Premium_ZRS",
    "PremiumV2_LRS",
    "UltraSSD_LRS",
  ),
);

const DISK_TEXTS =
  `location subscriptionid resourcegroup diskname diskencryptionsetid diskencryptiontype tags tagvaluedelimiter
  writeacceleratorenabled fstype kind perfprofile diskaccessid enablebursting useragent enableasyncattach zoned`.split(
    /\s+/,
  );

export const DISK_DRIVER: Program = {
  ...COMMON,
  name: "azurediskplugin",
  image: /azuredisk-csi(?:-driver)?$|azure-disk-csi-driver$/,
  driver: DISKS,
  replaces: { provisioner: "kubernetes.io/azure-disk", since: "1.23" },
  makesDisks: true,
  parameters: {
    owns: /^(?!device-setting\/)/i,
    refusesUnknown: true,
    findRowName,
    rows: {
      ...Object.fromEntries(DISK_TEXTS.map((name) => [name, TEXT])),
      skuname: DISK_SKU,
      storageaccounttype: DISK_SKU,
      cachingmode: orEmpty(oneOf("None", "ReadOnly", "ReadWrite")),
      networkaccesspolicy: orEmpty(oneOf("AllowAll", "AllowPrivate", "DenyAll")),
      publicnetworkaccess: orEmpty(oneOf("Enabled", "Disabled")),
      diskiopsreadwrite: INTEGER,
      diskmbpsreadwrite: INTEGER,
      logicalsectorsize: INTEGER,
      maxshares: INTEGER,
      attachdiskinitialdelay: INTEGER,
      enableperformanceplus: BOOLEAN,
    },
  },
};

const FILE_DRIVER: Program = {
  ...COMMON,
  name: "azurefileplugin",
  image: /azurefile-csi(?:-driver)?$|azure-file-csi-driver$/,
  driver: SHARES,
  replaces: { provisioner: "kubernetes.io/azure-file", since: "1.24" },
  parameters: { findRowName, rows: { skuname: TEXT, protocol: orEmpty(oneOf("smb", "nfs")) } },
};

const BLOB_DRIVER: Program = {
  ...COMMON,
  name: "blobplugin",
  image: /[/-]blob-csi$/,
  driver: "blob.csi.azure.com",
  parameters: {
    findRowName,
    rows: { skuname: TEXT, protocol: orEmpty(oneOf("fuse", "fuse2", "nfs", "nfsv3", "aznfs")) },
  },
};

export const DRIVERS = [DISK_DRIVER, FILE_DRIVER, BLOB_DRIVER];

function checkConfigSources(driver: Component, { inventory }: Cluster): Verdict {
  const { secret, stored, named } = openSources(driver);
  if (stored?.state === "found" || named.file.state === "found" || driver.workload.replicas === 0)
    return undefined;
  // The Secret is there, and its value is withheld.
  if (stored?.state === "unknown" && !stored.holder) return undefined;
  const isRequired = driver.flags.isOn("--allow-empty-cloud-config", true) === false;
  // Mounting needs no config, and nor do shares and blobs whose class names a Secret with the account's key.
  const isNeeded = isRequired || (driver.program === DISK_DRIVER && !driver.isNodePlugin);
  const [namesake] = secret ? inventory.listNamed("Secret", secret.name) : [];
  const lacksFile = named.file.state !== "unknown";
  const lacksSecret =
    !secret || namesake !== undefined || inventory.wouldHold("Secret", secret.namespace);
  if (!lacksSecret || !(lacksFile || namesake)) return undefined;
  if (!isNeeded && driver.workload.state !== "down" && (driver.isNodePlugin || !namesake))
    return undefined;

  let inSecret = secret
    ? `There is no Secret ${quoteText(`${secret.namespace}/${secret.name}`)}`
    : `${SECRET_NAME} is empty`;
  if (stored?.state === "no-such-key")
    inSecret = `The Secret ${quoteText(stored.holder.name)} has no key cloud-config`;
  else if (namesake)
    inSecret += ", though another namespace has one (--cloud-config-secret-namespace)";
  const inFile = `${lacksFile ? "no" : "the input shows no"} file at ${named.path ?? "AZURE_CREDENTIAL_FILE"}`;
  const effect = isRequired
    ? "stops"
    : "starts (--allow-empty-cloud-config), but cannot call Azure, and some releases crash";
  return {
    ...(isNeeded && lacksFile ? { stops: driver } : { severity: "warning" }),
    related: namesake ? [namesake.ref] : [],
    message: `${inSecret}, and ${inFile}. Without a config the driver ${effect}.`,
    hint: `Put azure.json under the key cloud-config of the Secret that ${SECRET_NAME} names, or mount it and set AZURE_CREDENTIAL_FILE.`,
  };
}

/** The drivers take a parameter's name in any letter case. The value comes in lower case too. */
function readParameter({ entries }: Settings, ...names: string[]): string | undefined {
  return entries.find(({ name }) => names.includes(name.toLowerCase()))?.value?.toLowerCase();
}

export const DRIVER_RULES: readonly ClusterRule[] = [
  {
    name: "azure-driver-config",
    code: "missing-object",
    severity: "error",
    explanation: "A driver finds a config neither in its Secret nor in its file.",
    needs: ["Workload"],
    check: checkComponents(DRIVERS, checkConfigSources),
  },
  {
    name: "azure-disk-caching",
    code: "settings-conflict",
    severity: "error",
    explanation: "A class asks for host caching on Premium SSD v2, which has none.",
    needs: ["StorageClass"],
    check: checkClasses(
      DISKS,
      (parameters) =>
        readParameter(parameters, "skuname", "storageaccounttype") === "premiumv2_lrs" &&
        readParameter(parameters, "cachingmode")?.startsWith("read") && {
          message:
            "A disk whose skuName is PremiumV2_LRS has no host cache, so this cachingMode is refused.",
          hint: "Make the class again with cachingMode: None.",
        },
    ),
  },
  {
    name: "azure-nfs-needs-premium",
    code: "settings-conflict",
    severity: "error",
    explanation: "A class asks for an NFS share on a standard storage account.",
    needs: ["StorageClass"],
    check: checkClasses(
      SHARES,
      (parameters) =>
        readParameter(parameters, "protocol") === "nfs" &&
        readParameter(parameters, "skuname")?.startsWith("standard") && {
          message:
            "The protocol is nfs, which a standard skuName does not offer, so no share is made.",
          hint: "Make the class again with skuName: Premium_LRS or Premium_ZRS.",
        },
    ),
  },
];
