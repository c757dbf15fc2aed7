/**
 * The planner keeps no state, so it notes in the object's annotations what it has sent. That tells a
 * value that the API server will not store from one that someone has changed. A note holds only hashes.
 */
import { hashText } from "../hash.js";
import { isJsonObject, readField } from "../json.js";
import type { KubeObject } from "../kube-object.js";
import { readBuiltInKind } from "./built-in.js";
import { readRecords } from "./managed-fields.js";
import { type Difference, overlay } from "./overlay.js";
import { restatePath } from "./restate.js";

/** The hash of each immutable part, as it was desired when the object was created. */
const CREATED_FROM = "cloud-provider-core/created-from";
/** The hash of the differences that the last update was to remove, and how many updates in a row were for those. */
const TRIED = "cloud-provider-core/tried";

/**
 * The first note outlives an update that worked, so the same differences may mean that someone has
 * made the same change again. The second note is removed once it has worked, so it leaves no doubt.
 */
const MAX_TRIES = 2;

/** A field that an update may not change. */
interface ImmutablePart {
  /** The caller's path, which leads to it or to its parent. */
  readonly given: string;
  readonly keys: readonly string[];
  readonly desired: unknown;
}

/** The hash of JSON whose keys are sorted. */
function hash(value: unknown): string {
  const json = JSON.stringify(value, (_, each: unknown) =>
    isJsonObject(each)
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each,
  );
  return hashText(json);
}

const hashPart = ({ keys, desired }: ImmutablePart) => hash([keys, desired]);
const readNote = (object: KubeObject, name: string) => object.metadata?.annotations?.[name] ?? "";

function addNote(object: KubeObject, name: string, text: string | null): KubeObject {
  // A hash would let someone who may read only the metadata test guesses at a password.
  if (readBuiltInKind(object) === "Secret") return object;
  return overlay(object, { metadata: { annotations: { [name]: text } } }) as KubeObject;
}

/** `desired` may be a copy of an object that has notes. */
export function removeNotes(desired: KubeObject): KubeObject {
  return addNote(addNote(desired, CREATED_FROM, null), TRIED, null);
}

/** Whether the object is whole, as the API server gave it. A trimmed copy may have lost its notes too. */
export function takesNotes(actual: KubeObject): boolean {
  return readRecords(actual).length > 0;
}

/** A map counts field by field, so that a change to one field says nothing of the others. */
export function listImmutableParts(
  desired: KubeObject,
  immutable: readonly string[],
  actual = desired,
): ImmutablePart[] {
  return immutable.flatMap((given) => {
    const keys = restatePath(given, actual).split(".");
    const value = keys.reduce(readField, desired);
    const fields = isJsonObject(value) ? Object.entries(value) : [];
    if (fields.length === 0) return [{ given, keys, desired: value }];
    return fields.map(([key, each]) => ({ given, keys: [...keys, key], desired: each }));
  });
}

export function noteCreation(
  object: KubeObject,
  desired: KubeObject,
  immutable: readonly string[],
): KubeObject {
  const hashes = listImmutableParts(desired, immutable).map(hashPart);
  return addNote(object, CREATED_FROM, hashes.join(" ") || null);
}

/** If so, and the part differs all the same, then it would differ in a new object too. */
export function wasCreatedFrom(actual: KubeObject, part: ImmutablePart): boolean {
  return readNote(actual, CREATED_FROM).split(" ").includes(hashPart(part));
}

function countTries(actual: KubeObject, differences: readonly Difference[]): number {
  const [noted, count] = readNote(actual, TRIED).split(" ");
  return noted === hash(differences) ? Number(count) || 0 : 0;
}

export function hasGivenUp(actual: KubeObject, differences: readonly Difference[]): boolean {
  return countTries(actual, differences) >= MAX_TRIES;
}

export function hasLastTryNote(actual: KubeObject): boolean {
  return readBuiltInKind(actual) !== "Secret" && readNote(actual, TRIED).endsWith(` ${MAX_TRIES}`);
}

/** `object`, which is to replace `actual`, with this try counted. With no differences, it loses the note. */
export function noteTry(
  object: KubeObject,
  actual: KubeObject,
  differences: readonly Difference[],
): KubeObject {
  const isCounted = differences.length > 0 && takesNotes(actual);
  return addNote(
    object,
    TRIED,
    isCounted ? `${hash(differences)} ${countTries(actual, differences) + 1}` : null,
  );
}
