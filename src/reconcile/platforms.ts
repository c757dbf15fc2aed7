import { resolveCloudName } from "../shared/cloud-names.js";
import { IS_DEFAULT, type StorageClass } from "./storage-class.js";

/**
 * What a cluster may add to its platform's default class.
 *
 * @group Storage
 */
export interface StorageClassOptions {
  /**
   * The customer's key: a KMS key on AWS and GCP, a disk encryption set on Azure. OpenStack and
   * vSphere have no such parameter and ignore it; they encrypt by volume type and storage policy.
   */
  readonly encryptionKey?: string | undefined;
  /** On vSphere, the name of the storage policy. */
  readonly storagePolicy?: string | undefined;
}

interface Platform {
  readonly name: string;
  readonly provisioner: string;
  /** An option that was not given leaves its parameter out. */
  readonly parameters: (options: StorageClassOptions) => Record<string, string | undefined>;
}

/** The classes that OpenShift's CSI driver operators create, by the name that `cloudNamed` gives. */
const PLATFORMS = new Map<string, Platform>(
  Object.entries({
    aws: {
      name: "gp3-csi",
      provisioner: "ebs.csi.aws.com",
      parameters: ({ encryptionKey }) => ({
        type: "gp3",
        encrypted: "true",
        kmsKeyId: encryptionKey,
      }),
    },
    gce: {
      name: "standard-csi",
      provisioner: "pd.csi.storage.gke.io",
      parameters: ({ encryptionKey }) => ({
        type: "pd-standard",
        "replication-type": "none",
        "disk-encryption-kms-key": encryptionKey,
      }),
    },
    azure: {
      name: "managed-csi",
      provisioner: "disk.csi.azure.com",
      parameters: ({ encryptionKey }) => ({
        skuname: "Premium_LRS",
        diskEncryptionSetID: encryptionKey,
      }),
    },
    openstack: {
      name: "standard-csi",
      provisioner: "cinder.csi.openstack.org",
      parameters: () => ({}),
    },
    vsphere: {
      name: "thin-csi",
      provisioner: "csi.vsphere.vmware.com",
      parameters: ({ storagePolicy }) => ({ StoragePolicyName: storagePolicy }),
    },
  } satisfies Record<string, Platform>),
);

/**
 * The default StorageClass for AWS, GCP (or GCE), Azure, OpenStack or vSphere, in any letter case.
 * The platform of OpenShift's Infrastructure object fits, and so does a provider ID's `provider`.
 * Any other platform has none.
 *
 * | Platform | Class | `encryptionKey` becomes |
 * |---|---|---|
 * | AWS | `gp3-csi` | `kmsKeyId` |
 * | GCP | `standard-csi` | `disk-encryption-kms-key` |
 * | Azure | `managed-csi` | `diskEncryptionSetID` |
 * | OpenStack | `standard-csi` | nothing |
 * | vSphere | `thin-csi` | nothing |
 *
 * @group Storage
 * @example
 * ```ts
 * import { defaultStorageClass } from "cloud-provider-core/reconcile";
 *
 * console.log(defaultStorageClass("AWS", { encryptionKey: "alias/volumes" })?.parameters);
 * console.log(defaultStorageClass("BareMetal"));
 * ```
 * ```text
 * { type: 'gp3', encrypted: 'true', kmsKeyId: 'alias/volumes' }
 * undefined
 * ```
 */
export function defaultStorageClass(
  platform: string | undefined,
  options: StorageClassOptions = {},
): StorageClass | undefined {
  const known = platform && PLATFORMS.get(resolveCloudName(platform));
  if (!known) return undefined;
  const parameters = Object.entries(known.parameters(options)).filter(
    (entry): entry is [string, string] => Boolean(entry[1]),
  );
  return {
    apiVersion: "storage.k8s.io/v1",
    kind: "StorageClass",
    metadata: { name: known.name, annotations: { [IS_DEFAULT]: "true" } },
    provisioner: known.provisioner,
    ...(parameters.length > 0 && { parameters: Object.fromEntries(parameters) }),
    reclaimPolicy: "Delete",
    volumeBindingMode: "WaitForFirstConsumer",
    allowVolumeExpansion: true,
  };
}
