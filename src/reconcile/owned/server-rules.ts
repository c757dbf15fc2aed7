/** The API server seldom stores an object as it was sent. These rules see through its changes. */
import { readField } from "../json.js";
import type { KubeObject } from "../kube-object.js";
import { readBuiltInKind, isBuiltIn } from "./built-in.js";
import { matchesEmptyValue, TEXT_MAPS } from "./empty-values.js";
import { dropIndexes, type Path, type OverlayRules, satisfies } from "./overlay.js";
import { isSameQuantity } from "./quantity.js";

/** Maps in which every value is a quantity. `_default` is `default` in `@kubernetes/client-node`. */
const QUANTITY_MAPS = [
  "_default",
  "capacity",
  "default",
  "defaultRequest",
  "hard",
  "limits",
  "max",
  "maxLimitRequestRatio",
  "min",
  "overhead",
  "podFixed",
  "requests",
];
const QUANTITY_FIELDS = [
  "averageValue",
  "capacity",
  "divisor",
  "maximumVolumeSize",
  "sizeLimit",
  "tolerance",
];
const TIME_FIELDS = ["acquireTime", "creationTimestamp", "renewTime", "timeAdded"];
/** A dual-stack Service gets the second item of these from the server. */
const DUAL_STACK_LISTS = ["clusterIPs", "ipFamilies"];
const POD_CONTAINERS = ["spec.containers", "spec.initContainers"];

/** The rules for objects of `actual`'s kind. */
export function buildServerRules(actual: KubeObject): OverlayRules {
  const kind = readBuiltInKind(actual);
  const hasBuiltInFields = isBuiltIn(actual);
  return {
    matches(found, wanted, path) {
      if (isEmptyVariableOverridden(found, wanted, path)) return false;
      if (!hasBuiltInFields && !isOfBuiltInType(path)) return undefined;
      return isRespelt(found, wanted, path, kind) || matchesEmptyValue(found, wanted, path, kind);
    },
    // Admission fills in a Pod's containers only once, and an update that lacks a part is refused.
    mergesItems: (path) => kind === "Pod" && POD_CONTAINERS.includes(path.join(".")),
    removesDefault: (path) => path.at(-1) === "rollingUpdate",
  };
}

/**
 * A custom resource is stored as it is sent, but for its metadata. Many embed parts of a Pod, which
 * their own controllers write back as the API server would.
 */
function isOfBuiltInType(path: Path): boolean {
  const keys = dropIndexes(path);
  const endsWith = (tail: string) => `.${keys.join(".")}`.endsWith(`.${tail}`);
  if (keys[0] === "metadata" || endsWith("env.value") || endsWith("tolerations.value")) return true;
  return keys.at(-3) === "resources" && QUANTITY_MAPS.includes(keys.at(-2) ?? "");
}

/** `value: ""` is dropped, but a variable that has gained a `valueFrom` is no longer empty. */
function isEmptyVariableOverridden(found: unknown, wanted: unknown, path: Path): boolean {
  if (path.at(-2) !== "env" || readField(wanted, "value") !== "") return false;
  return readField(found, "valueFrom") != null && readField(wanted, "valueFrom") === undefined;
}

/** Whether `found` is `wanted` in the form that the server gives it. */
function isRespelt(found: unknown, wanted: unknown, path: Path, kind: string | undefined): boolean {
  const [key = "", parent = ""] = dropIndexes(path).reverse();
  if (kind === "Secret" && parent === "data") return isSameBase64(found, wanted);
  if (parent === "binaryData") return isSameBase64(found, wanted);
  if (TEXT_MAPS.includes(parent)) return false;

  if (key === "caBundle") return isSameBase64(found, wanted);
  if (TIME_FIELDS.includes(key)) return toSeconds(found) === toSeconds(wanted);
  if (DUAL_STACK_LISTS.includes(key) && Array.isArray(found) && Array.isArray(wanted)) {
    return satisfies(found.slice(0, wanted.length), wanted);
  }
  const isQuantity =
    QUANTITY_MAPS.includes(parent) ||
    QUANTITY_FIELDS.includes(key) ||
    (parent === "target" && key === "value");
  return isQuantity && isSameQuantity(found, wanted);
}

/** The `base64` command breaks its output into lines, and the server joins them. */
function isSameBase64(found: unknown, wanted: unknown): boolean {
  return typeof wanted === "string" && found === wanted.replace(/[\r\n]/g, "");
}

/** NaN, which equals nothing, for what is no time. */
function toSeconds(time: unknown): number {
  if (typeof time !== "string" && !(time instanceof Date)) return NaN;
  return Math.floor(new Date(time).getTime() / 1000);
}
