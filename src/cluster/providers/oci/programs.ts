/** OCI's controller, and the two halves of its CSI driver. Each half serves both disks and file shares. */
import { permit } from "../../model/access.js";
import { openCloudConfig, openDefault, openNamed, readConfig } from "../../model/configs.js";
import { between, oneOf, oneOfAnyCase, TEXT } from "../../rules/tables.js";
import type { Program } from "../cloud.js";

const IMAGE = { image: /(?:cloud-provider-oci|oci-cloud-controller-manager)$/, sharesImage: true };

export const CONTROLLER: Program = {
  ...IMAGE,
  name: "oci-cloud-controller-manager",
  role: "cloud-controller",
  config: { provider: "oci", consumer: "cloud-controller-manager", open: openCloudConfig },
  flags: {
    rows: {
      "--cloud-provider": { ...oneOf("oci"), isRequired: true },
      "--cloud-config": { isRequired: true, hint: "Mount the config, and pass its path." },
    },
  },
  // It writes each Node's compartment and fault domain on it.
  listPermissions: ({ flags }) =>
    flags.isOn("--use-service-account-credentials") === false ? permit(["patch"], "nodes") : [],
  findOwnAccount: () => "cloud-controller-manager",
  explainNoLoadBalancers: (controller) =>
    readConfig(controller, "oci")?.value.loadBalancer?.disabled
      ? "the config's loadBalancer.disabled is true"
      : undefined,
};

const DISKS = {
  ...IMAGE,
  role: "csi-driver",
  driver: "blockvolume.csi.oraclecloud.com",
  makesDisks: true,
} as const;

export const DRIVER: Program = {
  ...DISKS,
  name: "oci-csi-controller-driver",
  config: {
    provider: "oci",
    open(driver) {
      const named = driver.environment.find("CONFIG_YAML_FILENAME");
      if (named) return [openNamed(driver, named)];
      return driver.environment.isComplete ? [openDefault(driver, "/etc/oci/config.yaml")] : [];
    },
  },
  listPermissions: () => permit(["get"], "nodes"),
  needsProviderId: () => true,
  parameters: {
    rows: {
      "attachment-type": oneOfAnyCase("iscsi", "paravirtualized"),
      vpusPerGB: between(0, 120),
      "kms-key-id": TEXT,
    },
  },
};

export const NODE_PLUGIN: Program = {
  ...DISKS,
  name: "oci-csi-node-driver",
  flags: {
    rows: {
      "--nodeid": { isRequired: true, hint: "Set it to the Node's name, from spec.nodeName." },
    },
  },
  listPermissions: () => permit(["get"], "nodes"),
};
