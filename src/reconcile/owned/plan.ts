import type { Observation } from "../../observe/index.js";
import { type Diagnostic, quoteText } from "../../shared/result.js";
import { warnOfUnknownOptions } from "../../shared/unknown-options.js";
import { copyDeeply, isJsonObject, readField } from "../json.js";
import { isTerminating, type KubeObject } from "../kube-object.js";
import { isBuiltIn, isCustomResource } from "./built-in.js";
import {
  hasGivenUp,
  hasLastTryNote,
  listImmutableParts,
  noteCreation,
  noteTry,
  takesNotes,
  wasCreatedFrom,
  removeNotes,
} from "./notes.js";
import { type Difference, findDifferences, overlay, type OverlayRules } from "./overlay.js";
import {
  hasOtherController,
  isReplaced,
  pickOwnedParts,
  keepOthersFinalizers,
  keepOthersOwners,
} from "./ownership.js";
import { buildReplacement } from "./replacement.js";
import { restateAsStored } from "./restate.js";
import { buildServerRules } from "./server-rules.js";
import { keepOthersItems } from "./shared-lists.js";

/**
 * What is wanted of an object, and what was seen of it.
 *
 * @group Owned objects
 */
export interface OwnedObjectInput<T> {
  /** The fields that you own. A field set to `null` is removed; `status` is ignored. */
  readonly desired: T;
  /** The object of that name. */
  readonly observed: Observation<KubeObject>;
  /** Its owner, if it should not outlive one. */
  readonly owner?: Observation<KubeObject> | undefined;
  /** Dotted paths, such as `spec.driver`, that the API server will not let an update change. */
  readonly immutable?: readonly string[] | undefined;
  /**
   * Dotted paths of lists to which others add items, such as `imagePullSecrets` or
   * `spec.containers.env`. Their items are left alone. Kubernetes' own admission needs no entry.
   */
  readonly sharedLists?: readonly string[] | undefined;
}

const INPUT_NAMES = ["desired", "observed", "owner", "immutable", "sharedLists"];

const KINDS_WITH_DATA = [
  "CustomResourceDefinition",
  "Namespace",
  "PersistentVolume",
  "PersistentVolumeClaim",
];

/**
 * Why an object gets its action. A code never changes its meaning; new ones may come.
 *
 * - `keep`: `up-to-date`, `not-stored` (what is desired was sent, and did not stay), `unsupported-platform`.
 * - `create`: `object-absent`. `update`: `fields-differ`. `recreate`: `immutable-field-differs`.
 * - `wait`: `owner-unknown`, `object-unknown`, `object-terminating`, `controlled-by-another`.
 * - `stop`: `owner-absent`, `owner-terminating`, `owner-replaced` (its UID is not the one in `desired`).
 *
 * @group Owned objects
 */
export type ObjectPlanReason =
  | "owner-absent"
  | "owner-unknown"
  | "owner-terminating"
  | "owner-replaced"
  | "object-absent"
  | "object-unknown"
  | "object-terminating"
  | "controlled-by-another"
  | "fields-differ"
  | "immutable-field-differs"
  | "not-stored"
  | "up-to-date"
  | "unsupported-platform";

/**
 * What to do with an object.
 *
 * @group Owned objects
 */
export type ObjectPlan<T = KubeObject> = {
  /** Why, as a code. */
  readonly reason: ObjectPlanReason;
  /** Why, as a sentence for an event or a log. */
  readonly message: string;
  /** Warnings about the call itself, if there are any: an unknown option. */
  readonly diagnostics?: readonly Diagnostic[];
} & (
  | {
      /** Change nothing: all is well, or look again later, or the work is over. */
      readonly action: "keep" | "wait" | "stop";
      /** There is nothing to send. */
      readonly object?: undefined;
    }
  | {
      /** POST it, or PUT it, or delete the observed object (by its UID) and then POST it. */
      readonly action: "create" | "update" | "recreate";
      /** The whole object to send. For an update it has the observed `resourceVersion`. */
      readonly object: T;
    }
);

/**
 * Keeps an object as desired: creates it once it is proven absent, fixes the fields that `desired`
 * states, and leaves what others added. It waits while the object is unknown or terminating, and
 * stops if the owner is absent, terminating or replaced. It gives up on what the API server will not
 * store, which it learns from two annotations of its own under `cloud-provider-core/`.
 *
 * @group Owned objects
 * @example
 * ```ts
 * import { planOwnedObject } from "cloud-provider-core/reconcile";
 *
 * const desired = { metadata: { name: "driver" }, spec: { port: 9070 } };
 * const found = { metadata: { name: "driver", labels: { team: "storage" } }, spec: { port: 1 } };
 * const plan = planOwnedObject({ desired, observed: { state: "present", value: found } });
 * console.log(plan.action, JSON.stringify(plan.object));
 * ```
 * ```text
 * update {"metadata":{"name":"driver","labels":{"team":"storage"}},"spec":{"port":9070}}
 * ```
 */
export function planOwnedObject<T extends KubeObject>(input: OwnedObjectInput<T>): ObjectPlan<T> {
  return addOptionWarnings(planObject(input), input, INPUT_NAMES);
}

/** `plan`, with a warning for each field of `input` that is not among the `known`. */
export function addOptionWarnings<T>(
  plan: ObjectPlan<T>,
  input: object,
  known: readonly string[],
): ObjectPlan<T> {
  const diagnostics = warnOfUnknownOptions(Object.keys(input), known);
  return diagnostics.length > 0 ? { ...plan, diagnostics } : plan;
}

function planObject<T extends KubeObject>(input: OwnedObjectInput<T>): ObjectPlan<T> {
  const { desired, observed, owner } = input;
  const blocked = owner && checkOwner(owner, desired);
  if (blocked) return blocked;

  if (observed.state === "absent") {
    const message = "The object does not exist.";
    const ours = removeNotes(pickOwnedParts(desired));
    const fresh = overlay(undefined, ours) as KubeObject;
    const object = copyDeeply(
      noteCreation(fresh, restateAsStored(ours, ours), input.immutable ?? []),
    ) as T;
    return { action: "create", reason: "object-absent", message, object };
  }
  if (observed.state !== "present") {
    return planNoWrite("wait", "object-unknown", "It is not known whether the object exists.");
  }
  if (isTerminating(observed.value)) {
    return planNoWrite(
      "wait",
      "object-terminating",
      "The object is being deleted, and keeps its name until then.",
    );
  }
  if (hasOtherController(observed.value, desired)) {
    return planNoWrite(
      "wait",
      "controlled-by-another",
      "Another controller owns the object of this name.",
    );
  }
  return planChange(observed.value, input);
}

function planNoWrite(
  action: "keep" | "wait" | "stop",
  reason: ObjectPlanReason,
  message: string,
): ObjectPlan<never> {
  return { action, reason, message };
}

function checkOwner(
  owner: Observation<KubeObject>,
  desired: KubeObject,
): ObjectPlan<never> | undefined {
  if (owner.state === "absent") return planNoWrite("stop", "owner-absent", "The owner is gone.");
  if (owner.state !== "present") {
    return planNoWrite("wait", "owner-unknown", "It is not known whether the owner exists.");
  }
  if (isTerminating(owner.value)) {
    return planNoWrite("stop", "owner-terminating", "The owner is being deleted.");
  }
  if (!isReplaced(owner.value, desired)) return undefined;
  return planNoWrite("stop", "owner-replaced", "Another object has taken the owner's name.");
}

function planChange<T extends KubeObject>(
  observed: KubeObject,
  { desired, immutable = [], sharedLists = [] }: OwnedObjectInput<T>,
): ObjectPlan<T> {
  // A client's list leaves `apiVersion` and `kind` off its items, which is no difference.
  const { apiVersion = desired.apiVersion, kind = desired.kind } = observed;
  const actual = { ...observed, apiVersion, kind };
  const rules = buildServerRules(actual);
  const ours = restateAsStored(removeNotes(pickOwnedParts(desired)), actual);
  const withOthersMetadata = keepOthersOwners(keepOthersFinalizers(ours, actual), actual);
  const whole = keepOthersItems(withOthersMetadata, actual, sharedLists, rules);

  const differing = listImmutableParts(ours, immutable, actual).flatMap((part) => {
    const [found, wanted] = [actual, whole].map((object) => part.keys.reduce(readField, object));
    const differences = [...findDifferences(found, wanted, rules, part.keys)];
    return differences.length > 0
      ? { ...part, differences, isOverruled: wasCreatedFrom(actual, part) }
      : [];
  });
  const frozen = differing.find(
    ({ differences, isOverruled }) =>
      !isOverruled && differences.some((each) => provesChange(each, actual)),
  );
  if (frozen) {
    const replacement = buildReplacement(actual, ours);
    return {
      action: "recreate",
      reason: "immutable-field-differs",
      message: `${quoteText(frozen.given)} differs, and cannot be changed in place.`,
      object: (takesNotes(actual) ? noteCreation(replacement, ours, immutable) : replacement) as T,
    };
  }

  const overruled = differing.filter(({ isOverruled }) => isOverruled);
  const wanted = overruled.reduce(
    (object, { keys }) => leaveOut(object, keys) as KubeObject,
    whole,
  );
  return planUpdate(actual, wanted, rules, overruled[0]?.differences[0]) as ObjectPlan<T>;
}

/** @param overruled - a difference that the server made at creation, and that no update can undo */
function planUpdate(
  actual: KubeObject,
  wanted: KubeObject,
  rules: OverlayRules,
  overruled: Difference | undefined,
): ObjectPlan {
  const differences = [...findDifferences(actual, wanted, rules)];
  const [first] = differences;
  const update = (message: string): ObjectPlan => {
    const object = noteTry(overlay(actual, wanted, rules) as KubeObject, actual, differences);
    return { action: "update", reason: "fields-differ", message, object: copyDeeply(object) };
  };
  if (first && !hasGivenUp(actual, differences)) {
    return update(
      `The object differs from what is desired, at ${quoteText(first.path.join("."))}.`,
    );
  }
  if (!first && hasLastTryNote(actual))
    return update("The object is as desired, so the note of the last tries is removed.");

  const unstored = first ?? overruled;
  if (!unstored) return planNoWrite("keep", "up-to-date", "The object is as desired.");
  const causes =
    "The field may be misspelt or switched off, or a default, a webhook or another controller overwrites it.";
  return planNoWrite(
    "keep",
    "not-stored",
    `What is desired at ${quoteText(unstored.path.join("."))} was sent, and did not stay. ${causes}`,
  );
}

/** Whether a new object would differ from `actual` here. In doubt, an update lets the API server decide. */
function provesChange({ found, wanted }: Difference, actual: KubeObject): boolean {
  // The server may discard a field or fill one in, and deleting these kinds on a guess can lose data.
  if (isCustomResource(actual) || KINDS_WITH_DATA.includes(actual.kind ?? ""))
    return found != null && wanted !== null;
  // A kind that we do not know may drop any `false` or `0`.
  return isBuiltIn(actual) || found !== undefined || (wanted !== false && wanted !== 0);
}

/** `object`, saying nothing of the field that `keys` lead to. */
function leaveOut(object: unknown, [key, ...rest]: readonly string[]): unknown {
  if (key === undefined) return undefined;
  return isJsonObject(object)
    ? { ...object, [key]: leaveOut(readField(object, key), rest) }
    : object;
}
