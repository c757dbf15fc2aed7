import type { KubeObject, OwnerReference } from "./kube-object.js";

const SERVER_METADATA = [
  "uid",
  "resourceVersion",
  "generation",
  "creationTimestamp",
  "deletionTimestamp",
  "deletionGracePeriodSeconds",
  "managedFields",
  "selfLink",
];

/** `object` without what the API server writes. */
export function ownedParts<T extends KubeObject>(object: T): T {
  const without = (fields: object, keys: readonly string[]) =>
    Object.fromEntries(Object.entries(fields).filter(([key]) => !keys.includes(key)));
  const metadata = without(object.metadata ?? {}, SERVER_METADATA);
  return { ...without(object, ["status"]), metadata } as T;
}

/** Finalizers and owner references have many writers, so ours join the others' and replace none. */
export function withSharedLists(desired: KubeObject, actual: KubeObject): KubeObject {
  const finalizers = [actual, desired].flatMap(({ metadata }) => metadata?.finalizers ?? []);
  const ownerReferences = joinOwners(
    actual.metadata?.ownerReferences ?? [],
    desired.metadata?.ownerReferences ?? [],
  );
  const metadata = {
    ...desired.metadata,
    ...(finalizers.length > 0 && { finalizers: [...new Set(finalizers)] }),
    ...(ownerReferences.length > 0 && { ownerReferences }),
  };
  return { ...desired, metadata };
}

/** One of ours displaces a reference to an earlier owner of its name, and any other controller. */
function joinOwners(
  existing: readonly OwnerReference[],
  ours: readonly OwnerReference[],
): OwnerReference[] {
  const displaces = (our: OwnerReference, other: OwnerReference) =>
    (our.kind === other.kind && our.name === other.name) || (our.controller && other.controller);
  const kept = existing.map((other) => ours.find((our) => displaces(our, other)) ?? other);
  return [...new Set([...kept, ...ours])];
}
