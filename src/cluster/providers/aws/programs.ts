/** AWS's controller, and its CSI drivers for disks (EBS) and file shares (EFS). */
import type { Component } from "../../model/component.js";
import { openCloudConfig } from "../../model/configs.js";
import {
  INTEGER,
  lenient,
  matching,
  oneOf,
  oneOfAnyCase,
  type SettingTable,
  TEXT,
} from "../../rules/tables.js";
import type { Program } from "../cloud.js";

export const CONTROLLER: Program = {
  name: "aws-cloud-controller-manager",
  role: "cloud-controller",
  image: /(?:provider-aws[/-]|aws-)cloud-controller-manager$|\/cloud-provider-aws$/,
  config: { provider: "aws", open: openCloudConfig },
  flags: {
    rows: { "--cloud-provider": { ...matching(/^aws(?:\/v2)?$/, "aws"), isRequired: true } },
  },
  routes: { because: "Routes for Pods are on by default on AWS" },
};

/** A driver that cannot ask the metadata service takes its instance from its Node, or stops. */
function lacksMetadata({ flags, workload }: Component): boolean {
  const sources = flags.get("--metadata-sources")?.toLowerCase() ?? "imds";
  return !sources.includes("imds") || (workload.state === "down" && workload.replicas > 0);
}

/** Any other text, even `True`, counts as false. */
const SWITCH = lenient(oneOf("true", "false"));

const EBS_PARAMETERS: SettingTable["rows"] = {
  type: lenient(oneOfAnyCase("gp3", "gp2", "io2", "io1", "st1", "sc1", "standard", "sbp1", "sbg1")),
  iops: INTEGER,
  iopsPerGB: INTEGER,
  throughput: INTEGER,
  volumeInitializationRate: INTEGER,
  encrypted: SWITCH,
  allowAutoIOPSPerGBIncrease: SWITCH,
  allowAutoIOPSIncreaseOnModify: SWITCH,
  blockAttachUntilInitialized: SWITCH,
  blockExpress: SWITCH,
  ext4BigAlloc: SWITCH,
  ext4EncryptionSupport: SWITCH,
  kmsKeyId: TEXT,
  fsType: TEXT,
  blockSize: TEXT,
  inodeSize: TEXT,
  bytesPerInode: TEXT,
  numberOfInodes: TEXT,
  ext4ClusterSize: TEXT,
  tagSpecification: { since: "1.6" },
};

export const EBS_DRIVER = "ebs.csi.aws.com";
export const EFS_DRIVER = "efs.csi.aws.com";

export const EBS: Program = {
  name: "aws-ebs-csi-driver",
  role: "csi-driver",
  image: /aws-ebs-csi-driver(?:-rhel\d+)?$/,
  flags: {
    refusesUnknown: true,
    rows: {
      "--volume-attach-limit": INTEGER,
      "--reserved-volume-attachments": { ...INTEGER, since: "1.28" },
      "--batching": { since: "1.25" },
      "--legacy-xfs": { since: "1.35" },
      "--metadata-sources": { since: "1.45" },
    },
  },
  driver: EBS_DRIVER,
  replaces: { provisioner: "kubernetes.io/aws-ebs", since: "1.23" },
  makesDisks: true,
  needsProviderId: lacksMetadata,
  parameters: {
    owns: /^/,
    refusesUnknown: true,
    // Letter case does not count, and each tag has a suffix of its own.
    findRowName: (name) =>
      Object.keys(EBS_PARAMETERS).find(
        (row) => row.toLowerCase() === name.replace(/^(tagSpecification).*/, "$1").toLowerCase(),
      ) ?? name,
    rows: EBS_PARAMETERS,
  },
};

export const EFS: Program = {
  name: "aws-efs-csi-driver",
  role: "csi-driver",
  image: /aws-efs-csi-driver(?:-container)?(?:-rhel\d+)?$/,
  driver: EFS_DRIVER,
  needsProviderId: lacksMetadata,
  parameters: {
    // A class that only groups volumes made by hand works whatever these say, so they only warn.
    rows: {
      provisioningMode: lenient(oneOf("efs-ap", "s3files-ap")),
      fileSystemId: lenient(matching(/^fs-[\da-f]+$/, "a file system's ID, such as fs-0123abcd")),
      directoryPerms: lenient(matching(/^[0-7]{3,4}$/, "an octal mode such as 700")),
      gidRangeStart: lenient(INTEGER),
      gidRangeEnd: lenient(INTEGER),
      basePath: TEXT,
      subPathPattern: TEXT,
    },
  },
};
