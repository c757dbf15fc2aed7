/** The objects of the input by kind and name, and what their absence proves. */
import { groupBy } from "../../shared/group-by.js";
import type { ObjectName } from "../types.js";
import { type Fields, isFields, readList, readMap, readText } from "./fields.js";

export interface KubeItem {
  readonly ref: ObjectName;
  /** It was read from an API server. Otherwise it is a manifest, which may not be applied yet. */
  readonly isLive: boolean;
  readonly fields: Fields;
}

/** The items of a list, and client-node's models, have no `kind`. A model's class is `V1Node`. */
function findKind(fields: Fields, listKind: string | undefined): string | undefined {
  const className = typeof fields.constructor === "function" ? fields.constructor.name : "";
  const modelKind = /^(?:Core|Events)?V1([A-Z]\w+)$/.exec(className)?.[1];
  const nodeKind = isFields(readMap(fields, "status").nodeInfo) ? "Node" : undefined;
  return listKind ?? modelKind ?? nodeKind;
}

/** Nothing, for a value that has no kind. */
export function readObjectName(
  value: unknown,
  kind = readText(value, "kind"),
): ObjectName | undefined {
  if (!kind) return undefined;
  const name = readText(value, "metadata", "name") ?? "";
  const namespace = readText(value, "metadata", "namespace");
  return namespace ? { kind, namespace, name } : { kind, name };
}

/** A List of lists is as deep as anything that kubectl prints. */
const MAX_LIST_DEPTH = 3;

function collectItems(values: readonly unknown[], items: KubeItem[], listKind?: string, depth = 0) {
  for (const fields of values) {
    if (Array.isArray(fields) && depth < MAX_LIST_DEPTH) {
      collectItems(fields, items, listKind, depth + 1);
    }
    if (!isFields(fields)) continue;
    const kind = readText(fields.kind) ?? findKind(fields, listKind);
    const ref = readObjectName(fields, kind);
    if (Array.isArray(fields.items) && depth < MAX_LIST_DEPTH) {
      collectItems(readList(fields.items), items, /^(.+)List$/.exec(kind ?? "")?.[1], depth + 1);
    } else if (ref) {
      const metadata = readMap(fields.metadata);
      items.push({ ref, isLive: Boolean(metadata.uid ?? metadata.resourceVersion), fields });
    }
  }
}

/** A manifest may leave its namespace to whoever applies it, and then fits any. */
export function mayShareNamespace(a: string | undefined, b: string | undefined): boolean {
  return a === undefined || b === undefined || a === b;
}

export const formatKey = ({ kind, namespace = "", name }: ObjectName) =>
  `${kind}/${namespace}/${name}`;

export class Inventory {
  readonly #byKind: ReadonlyMap<string, readonly KubeItem[]>;
  readonly #byKey: ReadonlyMap<string, KubeItem>;
  readonly #byName = new Map<string, ReadonlyMap<string, readonly KubeItem[]>>();
  readonly #completeKinds: readonly string[] | undefined;
  /** What {@link find} was asked for in vain: the objects that a caller should add. */
  readonly wanted = new Map<string, ObjectName>();

  constructor(objects: readonly unknown[], completeKinds?: readonly string[]) {
    const items: KubeItem[] = [];
    collectItems(objects, items);
    // Of an object that is given twice, the later copy counts.
    this.#byKey = new Map(items.map((item) => [formatKey(item.ref), item]));
    this.#byKind = groupBy(this.#byKey.values(), ({ ref }) => ref.kind);
    this.#completeKinds = completeKinds;
  }

  list(...kinds: string[]): readonly KubeItem[] {
    return kinds.flatMap((kind) => this.#byKind.get(kind) ?? []);
  }

  /** The objects of this kind and name, in every namespace. */
  listNamed(kind: string, name: string): readonly KubeItem[] {
    const named = this.#byName.get(kind) ?? groupBy(this.list(kind), ({ ref }) => ref.name);
    this.#byName.set(kind, named);
    return named.get(name) ?? [];
  }

  /** The object of exactly this namespace and name. */
  get(ref: ObjectName): KubeItem | undefined {
    return this.#byKey.get(formatKey(ref));
  }

  find(ref: ObjectName): KubeItem | undefined {
    const found =
      this.get(ref) ??
      this.listNamed(ref.kind, ref.name).find((item) =>
        mayShareNamespace(item.ref.namespace, ref.namespace),
      );
    if (!found) this.wanted.set(formatKey(ref), ref);
    return found;
  }

  /** The caller says that no object of this kind was left out. */
  isComplete(kind: string): boolean {
    return this.#completeKinds?.includes(kind) ?? false;
  }

  has(kind: string): boolean {
    return this.#byKind.has(kind) || this.isComplete(kind);
  }

  /**
   * Whether the input would have held an object of this kind and namespace. Unless the caller has
   * said, it would if it holds others like it from a running cluster. Manifests prove nothing, since much is made by hand.
   */
  wouldHold(kind: string, namespace?: string): boolean {
    if (this.#completeKinds) return this.isComplete(kind);
    const isPeer = ({ isLive, ref }: KubeItem) =>
      isLive && mayShareNamespace(ref.namespace, namespace);
    return this.#byKind.get(kind)?.some(isPeer) ?? false;
  }
}

/** Names an object that `owner` refers to, which lies in the same namespace. */
export function nameBeside(owner: ObjectName, kind: string, name: string): ObjectName {
  return { ...owner, kind, name };
}
