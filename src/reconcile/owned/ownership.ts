import type { KubeObject, OwnerReference } from "../kube-object.js";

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
export function pickOwnedParts<T extends KubeObject>(object: T): T {
  const without = (fields: object, keys: readonly string[]) =>
    Object.fromEntries(Object.entries(fields).filter(([key]) => !keys.includes(key)));
  const metadata = without(object.metadata ?? {}, SERVER_METADATA);
  return { ...without(object, ["status"]), metadata } as T;
}

/** `desired`, with the references to `actual`'s other owners. */
export function keepOthersOwners(desired: KubeObject, actual: KubeObject): KubeObject {
  const ownerReferences = joinOwners(listOwners(actual), listOwners(desired));
  if (ownerReferences.length === 0) return desired;
  return { ...desired, metadata: { ...desired.metadata, ownerReferences } };
}

/** `desired`, with the finalizers that others put on `actual`. */
export function keepOthersFinalizers(desired: KubeObject, actual: KubeObject): KubeObject {
  const all = [actual, desired].flatMap(({ metadata }) => metadata?.finalizers ?? []);
  if (all.length === 0) return desired;
  return { ...desired, metadata: { ...desired.metadata, finalizers: [...new Set(all)] } };
}

/** One of ours takes the place of a reference to an earlier owner of its name. */
function joinOwners(
  existing: readonly OwnerReference[],
  ours: readonly OwnerReference[],
): OwnerReference[] {
  const kept = existing.map((other) => ours.find((our) => areNamesakes(our, other)) ?? other);
  return [...new Set([...kept, ...ours])];
}

/** An object has at most one controller, and two that took it from each other would never rest. */
export function hasOtherController(actual: KubeObject, desired: KubeObject): boolean {
  const [theirs, ours] = [actual, desired].map((each) =>
    listOwners(each).find(({ controller }) => controller),
  );
  return theirs !== undefined && ours !== undefined && !areNamesakes(theirs, ours);
}

/** Whether `desired` refers to an owner of this name, but not to this one. */
export function isReplaced(owner: KubeObject, desired: KubeObject): boolean {
  const { name, uid } = owner.metadata ?? {};
  const namesakes = listOwners(desired).filter((reference) =>
    areNamesakes(reference, { kind: owner.kind ?? reference.kind, name: name ?? reference.name }),
  );
  return uid !== undefined && namesakes.length > 0 && namesakes.every((each) => each.uid !== uid);
}

function listOwners({ metadata }: KubeObject): readonly OwnerReference[] {
  return metadata?.ownerReferences ?? [];
}

function areNamesakes(a: OwnerReference, b: Pick<OwnerReference, "kind" | "name">): boolean {
  return a.kind === b.kind && a.name === b.name;
}
