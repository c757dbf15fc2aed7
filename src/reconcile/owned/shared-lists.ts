/** Lists that have several writers. Our items join the others' there, and remove none of theirs. */
import { readField, isJsonObject } from "../json.js";
import type { KubeObject } from "../kube-object.js";
import { readBuiltInKind } from "./built-in.js";
import {
  type Records,
  indexRecordsByItem,
  readRecords,
  readFieldRecords,
} from "./managed-fields.js";
import { type OverlayRules, satisfies } from "./overlay.js";

/** The lists to which Kubernetes' own admission adds, by kind. */
const FILLED_BY_ADMISSION = new Map([
  ["Namespace", ["spec.finalizers"]],
  ["Node", ["spec.taints"]],
  [
    "Pod",
    [
      "spec.tolerations",
      "spec.volumes",
      "spec.imagePullSecrets",
      "spec.containers.volumeMounts",
      "spec.initContainers.volumeMounts",
    ],
  ],
]);

/** The fields that tell a list's items apart, where it is not their `name`. */
const IDENTIFYING_FIELDS = new Map([
  ["taints", ["key", "effect"]],
  ["tolerations", ["key", "effect", "operator", "value"]],
  ["volumeMounts", ["mountPath"]],
]);

/** What holds for a whole object. The paths are dotted, and skip list indexes. */
interface Sharing {
  readonly sharedLists: readonly string[];
  readonly filledByAdmission: readonly string[];
  readonly rules: OverlayRules;
}

/** One place in the object: the keys that lead to it, and the records of who wrote it. */
interface Place {
  readonly keys: readonly string[];
  readonly records: Records;
}

/**
 * `desired`, with the items of `actual`'s lists that are not ours to remove: those that admission
 * added, and all in the lists at the dotted paths `sharedLists`.
 */
export function keepOthersItems(
  desired: KubeObject,
  actual: KubeObject,
  sharedLists: readonly string[],
  rules: OverlayRules,
): KubeObject {
  const filledByAdmission = FILLED_BY_ADMISSION.get(readBuiltInKind(actual) ?? "") ?? [];
  const root = { keys: [], records: readRecords(actual) };
  return join(desired, actual, root, { sharedLists, filledByAdmission, rules }) as KubeObject;
}

function join(ours: unknown, theirs: unknown, place: Place, sharing: Sharing): unknown {
  if (Array.isArray(theirs)) {
    if (Array.isArray(ours)) return joinItems(ours, theirs, place, sharing);
    const path = place.keys.join(".");
    const isFilled = sharing.filledByAdmission.includes(path);
    if (ours === null && isFilled) return joinItems([], theirs, place, sharing);
    // A list that we do not state is carried along, in case its parent is replaced whole.
    return ours === undefined && sharing.sharedLists.includes(path) ? theirs : ours;
  }
  if (!isJsonObject(ours) || !isJsonObject(theirs)) return ours;
  const fields = Object.entries(theirs).flatMap(([key, their]) => {
    const field = { keys: [...place.keys, key], records: readFieldRecords(place.records, key) };
    const joined = join(readField(ours, key), their, field, sharing);
    return joined === undefined ? [] : [[key, joined] as const];
  });
  return { ...ours, ...Object.fromEntries(fields) };
}

function joinItems(
  ours: readonly unknown[],
  theirs: readonly unknown[],
  { keys, records }: Place,
  sharing: Sharing,
): unknown[] {
  const findRecords = indexRecordsByItem(records);
  const isShared = sharing.sharedLists.includes(keys.join("."));
  // Without a record of each item, any item of a list that admission fills may be admission's.
  const isFromAdmission = (their: unknown) =>
    findRecords
      ? findRecords(their).length === 0
      : sharing.filledByAdmission.includes(keys.join("."));

  // Each of their items has a slot, which the same item of ours takes.
  const slots = theirs.map((their): { their: unknown; our?: unknown } => ({ their }));
  const added: unknown[] = [];
  const inOurOrder = ours.map((our) => {
    const slot = slots.find(
      (each) => each.our === undefined && isSameItem(each.their, our, keys, sharing.rules),
    );
    if (!slot) {
      added.push(our);
      return our;
    }
    slot.our = join(our, slot.their, { keys, records: findRecords?.(slot.their) ?? [] }, sharing);
    return slot.our;
  });

  const kept = slots.filter(
    ({ their, our }) => our !== undefined || isShared || isFromAdmission(their),
  );
  const isOursAlone = !isShared && kept.every(({ our }) => our !== undefined);
  if (isOursAlone) return inOurOrder;
  const inTheirOrder = kept.map(({ their, our }) =>
    satisfies(their, our, sharing.rules, [...keys, 0]) ? their : our,
  );
  return [...inTheirOrder, ...added];
}

function isSameItem(
  their: unknown,
  our: unknown,
  keys: readonly string[],
  rules: OverlayRules,
): boolean {
  const named = readField(our, "name") ? ["name"] : undefined;
  const fields = IDENTIFYING_FIELDS.get(keys.at(-1) ?? "") ?? named;
  // An item without a name is known by all that it says.
  if (!fields || !isJsonObject(our)) return satisfies(their, our, rules, [...keys, 0]);
  return fields.every((field) => (readField(their, field) ?? "") === (readField(our, field) ?? ""));
}
