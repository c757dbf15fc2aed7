/**
 * The annotation that records on a Node that the credentials have seen its machine, such as
 * `{"version":1,"machine":"hcloud://42","group":"3f2b8c1e-…"}`. It stays on users' Nodes across releases.
 * A field may be added, since older releases ignore it. Any other change needs a version and a migration.
 */
import { isJsonObject } from "../json.js";
import { isUninitialized, type KubeNode } from "../node.js";

const SIGHTING_ANNOTATION = "cloud-provider-core/seen";

export interface Sighting {
  /** A token that machines which were seen together share. It is only ever compared. */
  readonly group?: string | undefined;
  /** The UUID that kubelet reported when the machine was last seen. Another one means another machine. */
  readonly systemUuid?: string | undefined;
  /** When it was last seen, the cloud was deleting it. */
  readonly deleting?: true | undefined;
  /** When it was last seen, another machine already had the Node's name. */
  readonly hasNamesake?: true | undefined;
  /** Since it was last seen, the Node has sent heartbeats while the cloud showed only other machines. */
  readonly outOfSight?: true | undefined;
}

const FIELDS = ["group", "systemUuid", "deleting", "hasNamesake", "outOfSight"] as const;
const NO_RECORD: Sighting = {};

/** An annotation that is damaged, of a later version or copied from another machine's Node records nothing. */
export function readSighting(node: KubeNode): Sighting {
  const text = node.metadata?.annotations?.[SIGHTING_ANNOTATION];
  if (text === undefined) return NO_RECORD;
  const stored = parseJson(text);
  if (!isJsonObject(stored) || stored.version !== 1) return NO_RECORD;
  if (stored.machine !== (node.spec?.providerID ?? "")) return NO_RECORD;
  return {
    group: typeof stored.group === "string" ? stored.group : undefined,
    systemUuid: typeof stored.systemUuid === "string" ? stored.systemUuid : undefined,
    deleting: stored.deleting === true || undefined,
    hasNamesake: stored.hasNamesake === true || undefined,
    outOfSight: stored.outOfSight === true || undefined,
  };
}

/** A Node whose machine went before it could be initialised is not expected to have a record. */
export function isNeverSeen(node: KubeNode, { group, deleting }: Sighting): boolean {
  return group === undefined && !deleting && !isUninitialized(node);
}

export function readSystemUuid(node: KubeNode): string | undefined {
  return node.status?.nodeInfo?.systemUUID?.toLowerCase() || undefined;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The annotations that turn the Node's sighting from `stored` into `next`, if those differ. */
export function writeSighting(
  node: KubeNode,
  stored: Sighting,
  next: Sighting,
): Record<string, string> | undefined {
  if (FIELDS.every((field) => next[field] === stored[field])) return undefined;
  const machine = node.spec?.providerID ?? "";
  return { [SIGHTING_ANNOTATION]: JSON.stringify({ version: 1, machine, ...next }) };
}
