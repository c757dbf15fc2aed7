/**
 * Any Kubernetes object: the API's JSON, or a model of `@kubernetes/client-node`.
 *
 * @group Kubernetes objects
 */
export interface KubeObject {
  /** Its API group and version. */
  readonly apiVersion?: string | undefined;
  /** Its kind. */
  readonly kind?: string | undefined;
  /** Its metadata. */
  readonly metadata?: KubeMetadata | undefined;
}

/**
 * The parts of an object's metadata that the planners read.
 *
 * @group Kubernetes objects
 */
export interface KubeMetadata {
  /** The object's name. */
  readonly name?: string | undefined;
  /** Its namespace. */
  readonly namespace?: string | undefined;
  /** Tells this object from an earlier one of the same name. */
  readonly uid?: string | undefined;
  /** The version that was read. A write that carries it fails if the object has changed since. */
  readonly resourceVersion?: string | undefined;
  /** When it was created. */
  readonly creationTimestamp?: Date | string | null | undefined;
  /** Set once it is being deleted. */
  readonly deletionTimestamp?: Date | string | null | undefined;
  /** Its labels. */
  readonly labels?: Readonly<Record<string, string>> | undefined;
  /** Its annotations. */
  readonly annotations?: Readonly<Record<string, string>> | undefined;
  /** Who must let go before it can be deleted. */
  readonly finalizers?: readonly string[] | undefined;
  /** The objects that it belongs to. */
  readonly ownerReferences?: readonly OwnerReference[] | undefined;
}

/**
 * A pointer from an object to one of its owners.
 *
 * @group Kubernetes objects
 */
export interface OwnerReference {
  /** The owner's API group and version. */
  readonly apiVersion?: string | undefined;
  /** The owner's kind. */
  readonly kind: string;
  /** The owner's name. */
  readonly name: string;
  /** The owner's UID. */
  readonly uid: string;
  /** This owner manages the object. At most one does. */
  readonly controller?: boolean | undefined;
  /** The owner's foreground deletion waits for the object. */
  readonly blockOwnerDeletion?: boolean | undefined;
}

export function isTerminating(object: KubeObject): boolean {
  return Boolean(object.metadata?.deletionTimestamp);
}
