import { overlay } from "./owned/overlay.js";
import { type ObjectPlan, planOwnedObject, addOptionWarnings } from "./owned/plan.js";

/**
 * A StorageClass. It fits `V1StorageClass`, and that fits it.
 *
 * @group Storage
 */
export interface StorageClass {
  /** `storage.k8s.io/v1`. */
  apiVersion?: string;
  /** `StorageClass`. */
  kind?: string;
  /** Its metadata. */
  metadata?: {
    /** Its name. */
    name?: string;
    /** Its UID. */
    uid?: string;
    /** The version that was read. */
    resourceVersion?: string;
    /** Its labels. */
    labels?: Record<string, string>;
    /** Its annotations, which say whether it is the default. */
    annotations?: Record<string, string>;
  };
  /** The CSI driver. Immutable. */
  provisioner: string;
  /** The driver's settings. Immutable. */
  parameters?: Record<string, string>;
  /** `Delete` or `Retain`. Immutable. */
  reclaimPolicy?: string;
  /** `WaitForFirstConsumer` or `Immediate`. Immutable. */
  volumeBindingMode?: string;
  /** Whether its volumes may grow. */
  allowVolumeExpansion?: boolean;
  /** How its volumes are mounted. */
  mountOptions?: string[];
}

type DesiredStorageClass = Parameters<typeof planStorageClass>[0]["desired"] & object;

export const IS_DEFAULT = "storageclass.kubernetes.io/is-default-class";
// Kubernetes still honours the beta annotation.
const DEFAULT_MARKS = [IS_DEFAULT, "storageclass.beta.kubernetes.io/is-default-class"];
const IMMUTABLE = ["provisioner", "parameters", "reclaimPolicy", "volumeBindingMode"];
// kmsKeyId, diskEncryptionSetID, StoragePolicyName, and Cinder's volume type
const PROTECTS_VOLUMES = /kms|encrypt|storagepolicy|^type$/i;

/**
 * Keeps an operator's StorageClass as desired, and never edits another. Whether an existing class is
 * the default is the user's choice, and stays. A new one is not made the default beside another.
 * A parameter that `desired` does not state, such as an encryption key, stays too.
 *
 * @group Storage
 * @example
 * ```ts
 * import { defaultStorageClass, planStorageClass } from "cloud-provider-core/reconcile";
 *
 * const annotations = { "storageclass.kubernetes.io/is-default-class": "true" };
 * const nfs = { metadata: { name: "nfs", annotations }, provisioner: "nfs.csi.k8s.io" };
 * const plan = planStorageClass({ desired: defaultStorageClass("OpenStack"), classes: [nfs] });
 * console.log(plan.action, plan.object?.metadata?.annotations);
 * ```
 * ```text
 * create { 'storageclass.kubernetes.io/is-default-class': 'false' }
 * ```
 */
export function planStorageClass(input: {
  /** The class to keep, or `undefined` on a platform that has none. */
  readonly desired:
    | (Omit<StorageClass, "parameters"> & {
        /** An existing class keeps the parameters that are not stated here. `null` removes one. */
        parameters?: Record<string, string | null>;
      })
    | undefined;
  /** Every class in the cluster, from a list call that succeeded. */
  readonly classes: readonly StorageClass[];
}): ObjectPlan<StorageClass> {
  const plan = planClass(input.desired, input.classes);
  return addOptionWarnings(plan, input, ["desired", "classes"]);
}

function planClass(
  desired: DesiredStorageClass | undefined,
  classes: readonly StorageClass[],
): ObjectPlan<StorageClass> {
  if (!desired) {
    const message = "This platform has no default StorageClass, so there is nothing to do.";
    return { action: "keep", reason: "unsupported-platform", message };
  }
  const existing = classes.find(({ metadata }) => metadata?.name === desired.metadata?.name);
  const plan = planOwnedObject({
    desired: existing ? restateAsChangeTo(existing, desired) : desired,
    observed: existing ? { state: "present", value: existing } : { state: "absent" },
    immutable: existing && IMMUTABLE,
  }) as ObjectPlan<StorageClass>;

  // Kubernetes uses the newest of several defaults, so a new class would displace the user's choice.
  const isNew = plan.action === "create" || plan.action === "recreate";
  const hasRival = classes.some(
    (other) => other !== existing && listDefaultMarks(other).length > 0,
  );
  if (!isNew || !hasRival) return plan;
  const annotations = Object.fromEntries(
    listDefaultMarks(plan.object).map((mark) => [mark, "false"]),
  );
  return { ...plan, object: overlay(plan.object, { metadata: { annotations } }) as StorageClass };
}

/** The annotations that make `storageClass` the default. */
function listDefaultMarks(storageClass: StorageClass): string[] {
  return DEFAULT_MARKS.filter((mark) => storageClass.metadata?.annotations?.[mark] === "true");
}

/**
 * `desired` without its default marks. A parameter that it does not state stays, since that may be
 * what encrypts the volumes. Only those that would trouble the driver are set to `null`.
 */
function restateAsChangeTo(
  existing: StorageClass,
  desired: DesiredStorageClass,
): DesiredStorageClass {
  const nulls = (keys: string[]) => Object.fromEntries(keys.map((key) => [key, null]));
  const silent = overlay(desired, { metadata: { annotations: nulls(DEFAULT_MARKS) } });
  // Most drivers read a parameter's name in any letter case.
  const stated = Object.keys(desired.parameters ?? {}).map((key) => key.toLowerCase());
  const isOtherDriver = existing.provisioner !== desired.provisioner;
  const stale = Object.keys(existing.parameters ?? {}).filter(
    (key) => stated.includes(key.toLowerCase()) || (isOtherDriver && !PROTECTS_VOLUMES.test(key)),
  );
  return { ...(silent as StorageClass), parameters: { ...nulls(stale), ...desired.parameters } };
}
