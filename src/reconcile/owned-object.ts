import type { Observation } from "../observe/index.js";
import { quoted } from "../result.js";
import { isTerminating, type KubeObject } from "./kube-object.js";
import { copyOf, maySatisfy, overlay, satisfies, valueAt } from "./overlay.js";
import { hasOtherController, isReplaced, ownedParts, withSharedLists } from "./ownership.js";

/** What is wanted of an object, and what was seen of it. */
export interface OwnedObjectInput<T> {
  /** The fields that you own. A field set to `null` is removed; `status` is ignored. */
  readonly desired: T;
  /** The object of that name. */
  readonly observed: Observation<KubeObject>;
  /** Its owner, if it should not outlive one. */
  readonly owner?: Observation<KubeObject> | undefined;
  /** Dotted paths, such as `spec.driver`, that the API server will not let an update change. */
  readonly immutable?: readonly string[] | undefined;
}

/** What to do with an object. */
export type ObjectPlan<T = KubeObject> = {
  /** Why, as a kebab-case code. A code never changes its meaning; new ones may come. */
  readonly reason: string;
  /** Why, as a sentence for an event or a log. */
  readonly message: string;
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
 * Keeps an object in being: creates it once it is proven absent, mends the fields that `desired`
 * states, and leaves what others added. It waits while the object is unknown or terminating, and
 * stops if the owner is absent, terminating or replaced.
 *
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
  const { desired, observed, owner, immutable = [] } = input;
  const blocked = owner && checkOwner(owner, desired);
  if (blocked) return blocked;

  if (observed.state === "absent") {
    const message = "The object does not exist.";
    const object = copyOf(overlay(undefined, ownedParts(desired))) as T;
    return { action: "create", reason: "object-absent", message, object };
  }
  if (observed.state !== "present") {
    return idle("wait", "object-unknown", "It is not known whether the object exists.");
  }
  if (isTerminating(observed.value)) {
    return idle(
      "wait",
      "object-terminating",
      "The object is being deleted, and keeps its name until then.",
    );
  }
  if (hasOtherController(observed.value, desired)) {
    return idle(
      "wait",
      "controlled-by-another",
      "Another controller owns the object of this name.",
    );
  }
  return mend(observed.value, desired, immutable);
}

function idle(
  action: "keep" | "wait" | "stop",
  reason: string,
  message: string,
): ObjectPlan<never> {
  return { action, reason, message };
}

function checkOwner(
  owner: Observation<KubeObject>,
  desired: KubeObject,
): ObjectPlan<never> | undefined {
  if (owner.state === "absent") return idle("stop", "owner-absent", "The owner is gone.");
  if (owner.state !== "present") {
    return idle("wait", "owner-unknown", "It is not known whether the owner exists.");
  }
  if (isTerminating(owner.value)) {
    return idle("stop", "owner-terminating", "The owner is being deleted.");
  }
  if (!isReplaced(owner.value, desired)) return undefined;
  return idle("stop", "owner-replaced", "Another object has taken the owner's name.");
}

function mend<T extends KubeObject>(
  actual: KubeObject,
  desired: T,
  immutable: readonly string[],
): ObjectPlan<T> {
  // A client's list leaves `apiVersion` and `kind` off its items, which is no difference.
  const { apiVersion = desired.apiVersion, kind = desired.kind } = actual;
  const typed = { ...actual, apiVersion, kind };
  const wanted = withSharedLists(ownedParts(desired), actual);
  if (satisfies(typed, wanted)) return idle("keep", "up-to-date", "The object is as desired.");

  const object = copyOf(overlay(typed, wanted)) as T;
  const frozen = immutable.find(
    (path) => !maySatisfy(valueAt(actual, path), valueAt(wanted, path)),
  );
  if (frozen === undefined) {
    const message = "The object differs from what is desired.";
    return { action: "update", reason: "fields-differ", message, object };
  }
  // Whoever put a finalizer on the old object knows nothing of the new one.
  const finalizers = desired.metadata?.finalizers?.slice() ?? null;
  return {
    action: "recreate",
    reason: "immutable-field-differs",
    message: `${quoted(frozen)} differs, and cannot be changed in place.`,
    object: overlay(ownedParts(object), { metadata: { finalizers } }) as T,
  };
}
