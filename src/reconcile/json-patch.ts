import { readField, isJsonObject, type JsonObject } from "./json.js";
import type { KubeNode, NodePatch } from "./node.js";

/**
 * One step of a JSON Patch (`application/json-patch+json`).
 *
 * @group Initialising Nodes
 */
export interface JsonPatchOperation {
  /** Sets the field, whether or not it exists. */
  op: "add";
  /** The field, as a JSON Pointer. */
  path: string;
  /** Its new value. */
  value: unknown;
}

/**
 * A planner's patch as JSON Patch, for a client that sends no merge patches, such as
 * kubernetes-fluent-client. It too fails with a conflict if the Node has changed since.
 *
 * @param node - the Node that the patch was planned for
 * @group Initialising Nodes
 *
 * @example
 * ```ts
 * import { toJsonPatch } from "cloud-provider-core/reconcile";
 *
 * const node = { metadata: { name: "worker-1", labels: { team: "storage" } } };
 * const patch = { metadata: { labels: { "topology.kubernetes.io/zone": "nova" } } };
 * console.log(JSON.stringify(toJsonPatch(node, patch)));
 * ```
 * ```text
 * [{"op":"add","path":"/metadata/labels/topology.kubernetes.io~1zone","value":"nova"}]
 * ```
 */
export function toJsonPatch(node: KubeNode, patch: NodePatch): JsonPatchOperation[] {
  return listOperations("", node, patch);
}

function listOperations(
  parent: string,
  actual: unknown,
  changes: JsonObject,
): JsonPatchOperation[] {
  return Object.entries(changes).flatMap(([key, value]): JsonPatchOperation[] => {
    if (value === undefined) return [];
    const path = `${parent}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
    const found = readField(actual, key);
    // A field cannot be added to a map that does not exist, so a missing map is added whole.
    if (isJsonObject(value) && isJsonObject(found)) return listOperations(path, found, value);
    return [{ op: "add", path, value }];
  });
}
