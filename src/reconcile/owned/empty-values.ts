/**
 * What the API server makes of `""`, `0`, `false`, `[]`, `{}` and `null` in a built-in kind. By the
 * field's type in Go it drops the value, puts another in its place, or stores it.
 */
import { isJsonObject } from "../json.js";
import { assignsForNull, fillsEmptyWith, fillsNullWith } from "./defaults.js";
import { dropIndexes, type Path } from "./overlay.js";

/** Maps of text under keys that a user chooses. Each value is stored as it is, even an empty one. */
export const TEXT_MAPS = [
  "annotations",
  "binaryData",
  "data",
  "labels",
  "matchLabels",
  "nodeSelector",
  "options",
  "parameters",
  "selector",
  "volumeAttributes",
];

/** Fields in which `""` is stored, and means something else than no value does. */
const EMPTY_TEXT_IS_STORED = ["default", "storageClassName", "volumeAttributesClassName"];

/** Fields in which `{}` is stored, and means something else than no value does. */
const EMPTY_MAP_IS_STORED = [
  "downwardAPI",
  "emptyDir",
  "labelSelector",
  "namespaceSelector",
  "nodeTopology",
  "podSelector",
];

/**
 * Fields in which `false` or `0` is dropped. It is a list because most others keep it, and there it
 * matters: a missing `allowPrivilegeEscalation` or `runAsUser` is not `false` or `0`.
 */
const ZERO_IS_DROPPED = {
  pods: [
    "hostIPC",
    "hostNetwork",
    "hostPID",
    "hostPort",
    "initialDelaySeconds",
    "stdin",
    "stdinOnce",
    "tty",
  ],
  volumes: ["chapAuthDiscovery", "chapAuthSession", "partition", "readOnly", "sslEnabled"],
  workloads: ["minReadySeconds", "paused"],
  networking: ["healthCheckNodePort", "nodePort", "number", "publishNotReadyAddresses"],
  cluster: ["globalDefault", "insecureSkipTLSVerify", "unschedulable"],
  definitions: [
    "deprecated",
    "exclusiveMaximum",
    "exclusiveMinimum",
    "nullable",
    "preserveUnknownFields",
    "priority",
    "uniqueItems",
    "x-kubernetes-embedded-resource",
    "x-kubernetes-int-or-string",
  ],
};
const ZERO_DROPPERS = Object.values(ZERO_IS_DROPPED).flat();

const isEmptyList = (value: unknown) => Array.isArray(value) && value.length === 0;
const isEmptyMap = (value: unknown) => isJsonObject(value) && Object.keys(value).length === 0;

/**
 * Whether `found` is what the server makes of the empty value `wanted`, at `path` in an object of
 * this `kind`. It is `undefined` where nothing special happens.
 */
export function matchesEmptyValue(
  found: unknown,
  wanted: unknown,
  path: Path,
  kind: string | undefined,
): boolean | undefined {
  const key = path.at(-1);
  if (typeof key !== "string") return undefined;
  const keys = dropIndexes(path);
  const parent = keys.at(-2) ?? "";
  if (wanted === null && assignsForNull(keys, kind)) return true;
  const isText = typeof (wanted ?? found) === "string";
  if (isText && TEXT_MAPS.includes(parent)) return undefined;

  const isEmptyMapStored = storesEmptyMap(key, parent, kind);
  if (isEmptyMap(wanted)) return found == null && isEmptyMapStored ? false : undefined;
  // Some fields, such as a container's `resources`, are always written out.
  if (wanted === null && isEmptyMap(found) && !isEmptyMapStored) return true;

  const isZero = wanted === 0 || wanted === false;
  if (!isZero && wanted !== "" && wanted !== null && !isEmptyList(wanted)) return undefined;
  if (wanted === null)
    return (
      (found === "" && dropsEmptyText(key, kind)) || fillsNullWith(found, keys, kind) || undefined
    );
  if (found !== undefined) return fillsEmptyWith(found, keys, kind) || undefined;
  if (isZero) return ZERO_DROPPERS.includes(key);
  return wanted === "" ? dropsEmptyText(key, kind) : undefined;
}

function dropsEmptyText(key: string, kind: string | undefined): boolean {
  // A volume drops the empty class that a claim stores.
  return kind === "PersistentVolume" || !EMPTY_TEXT_IS_STORED.includes(key);
}

function storesEmptyMap(key: string, parent: string, kind: string | undefined): boolean {
  if (kind === "CustomResourceDefinition") return key === "default" || parent === "subresources";
  // By contrast, a Service's selector is a plain map, and is dropped.
  if (kind === "PodDisruptionBudget") return key === "selector";
  return EMPTY_MAP_IS_STORED.includes(key);
}
