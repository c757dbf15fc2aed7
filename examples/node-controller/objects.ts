import {
  type KubernetesObject,
  type KubernetesObjectApi,
  type StorageV1Api,
  V1DeleteOptions,
} from "@kubernetes/client-node";
import {
  defaultStorageClass,
  type ObjectPlan,
  type Observation,
  observeError,
  planOwnedObject,
  planStorageClass,
} from "cloud-provider-core";

/** The options of a delete that fails if the object is no longer the one that was planned on. */
export function onlyIf(preconditions: { uid: string; resourceVersion?: string }): V1DeleteOptions {
  return Object.assign(new V1DeleteOptions(), { preconditions });
}

async function carryOut(
  api: KubernetesObjectApi,
  plan: ObjectPlan<KubernetesObject>,
  uid = "",
): Promise<void> {
  if (plan.action === "update") await api.replace(plan.object);
  if (plan.action === "recreate") {
    const none = undefined;
    await api.delete(plan.object, none, none, none, none, none, onlyIf({ uid }));
  }
  if (plan.action === "create" || plan.action === "recreate") await api.create(plan.object);
}

/** Brings `desired` back if someone deletes it, and mends its fields if someone changes them. */
export async function keepObject(
  api: KubernetesObjectApi,
  desired: KubernetesObject & { metadata: { name: string } },
): Promise<ObjectPlan> {
  const observed: Observation<KubernetesObject> = await api.read(desired).then(
    (value) => ({ state: "present", value }),
    (error: unknown) => observeError(error, { resource: desired.metadata.name }),
  );
  const plan = planOwnedObject({ desired, observed });
  await carryOut(api, plan);
  return plan;
}

/** The same for the platform's default StorageClass. Whether it is the default is up to the user. */
export async function keepStorageClass(
  api: KubernetesObjectApi,
  storage: StorageV1Api,
): Promise<ObjectPlan> {
  const desired = defaultStorageClass("OpenStack");
  const { items: classes } = await storage.listStorageClass();
  const plan = planStorageClass({ desired, classes });
  const existing = classes.find(({ metadata }) => metadata?.name === desired?.metadata?.name);
  await carryOut(api, plan, existing?.metadata?.uid);
  return plan;
}
