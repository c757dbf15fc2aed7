/** Some fields are written in one place and take effect in another, or in none. */
import { isJsonObject, type JsonObject } from "../json.js";
import type { KubeObject } from "../kube-object.js";
import { readBuiltInKind, isBuiltIn } from "./built-in.js";

const STRATEGY_FIELDS = ["strategy", "updateStrategy"];
const STRATEGIES_WITHOUT_ROLLING = ["OnDelete", "Recreate"];

/** `desired`, restated in the fields that the API server would store in `actual`. */
export function restateAsStored(desired: KubeObject, actual: KubeObject): KubeObject {
  const object = { ...dropIgnoredNamespace(desired, actual) };
  const kind = readBuiltInKind(actual);
  if (kind === "Secret") return moveStringDataToData(object);
  if (kind === "ClusterRole") return dropAggregatedRules(object);
  return isBuiltIn(actual) ? removeLeftovers(object, "") : object;
}

/** A path of `desired` as it is named in the {@link restated} object. */
export function restatePath(path: string, actual: KubeObject): string {
  // Matches "stringData" and "stringData.password".
  return readBuiltInKind(actual) === "Secret" ? path.replace(/^stringData(?=\.|$)/, "data") : path;
}

/** Tools such as Helm put a namespace on every object. The server drops it if the kind has none. */
function dropIgnoredNamespace(desired: KubeObject, { metadata }: KubeObject): KubeObject {
  const isClusterWide = metadata?.uid !== undefined && metadata.namespace === undefined;
  if (!isClusterWide) return desired;
  return { ...desired, metadata: { ...desired.metadata, namespace: undefined } };
}

function moveStringDataToData({ stringData, ...secret }: JsonObject): JsonObject {
  if (!isJsonObject(stringData)) return secret;
  const encoded = Object.entries(stringData)
    .filter(([, text]) => text !== undefined)
    .map(([key, text]) => [key, typeof text === "string" ? toBase64(text) : text] as const);
  const data = isJsonObject(secret.data) ? secret.data : {};
  return { ...secret, data: { ...data, ...Object.fromEntries(encoded) } };
}

function toBase64(text: string): string {
  const bytes = new TextEncoder().encode(text);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** Kubernetes overwrites the rules of a role that aggregates others. */
function dropAggregatedRules(role: JsonObject): JsonObject {
  return role.aggregationRule == null ? role : { ...role, rules: undefined };
}

/** With `null` for each field that the server filled in earlier, and that would undo a change. */
function removeLeftovers(map: JsonObject, name: string): JsonObject {
  const fields = Object.entries(map).map(
    ([key, value]) => [key, isJsonObject(value) ? removeLeftovers(value, key) : value] as const,
  );
  const stopsRolling =
    STRATEGY_FIELDS.includes(name) && STRATEGIES_WITHOUT_ROLLING.some((type) => type === map.type);
  const dropsAccount =
    name === "spec" && (map.serviceAccountName === "" || map.serviceAccountName === null);
  return {
    ...Object.fromEntries(fields),
    ...(stopsRolling && { rollingUpdate: map.rollingUpdate ?? null }),
    // The server copies this old name of the field back into an empty `serviceAccountName`.
    ...(dropsAccount && { serviceAccount: map.serviceAccount ?? null }),
  };
}
