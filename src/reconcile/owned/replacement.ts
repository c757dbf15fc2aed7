import { copyDeeply, readField } from "../json.js";
import type { KubeObject } from "../kube-object.js";
import { readBuiltInKind, isCustomResource } from "./built-in.js";
import { overlay } from "./overlay.js";
import { pickOwnedParts, keepOthersOwners } from "./ownership.js";

/** How the labels and annotations start in which Kubernetes records what became of one object. */
const HISTORY_PREFIXES = [
  "batch.kubernetes.io/",
  "cloud-provider-core/created-from",
  "cloud-provider-core/tried",
  "controller-uid",
  "deployment.kubernetes.io/",
  "deprecated.daemonset.template.generation",
  "kubectl.kubernetes.io/last-applied-configuration",
  "kubernetes.io/legacy-token-",
  "kubernetes.io/limit-ranger",
  "kubernetes.io/service-account.uid",
  "pv.kubernetes.io/bind-completed",
  "pv.kubernetes.io/bound-by-controller",
  "volume.beta.kubernetes.io/storage-provisioner",
  "volume.kubernetes.io/",
];

/**
 * The object to create in place of `actual`. It keeps what others added, such as labels, but nothing
 * that the cluster assigned to the old object: the API server would refuse that in a new one.
 */
export function buildReplacement(actual: KubeObject, desired: KubeObject): KubeObject {
  const { labels, annotations } = actual.metadata ?? {};
  const holdsIssuedToken =
    readBuiltInKind(actual) === "Secret" &&
    readField(actual, "type") === "kubernetes.io/service-account-token";

  const inherited = overlay(pickOwnedParts(actual), {
    metadata: {
      labels: removeHistory(labels),
      annotations: removeHistory(annotations),
      // Whoever put a finalizer on the old object knows nothing of the new one.
      finalizers: null,
    },
    // In a built-in kind's spec there is no telling what the cluster assigned, such as a Service's
    // `clusterIPs`, a Job's `selector` or a Pod's `nodeName`.
    ...(!isCustomResource(actual) && { spec: null }),
    ...(holdsIssuedToken && { data: null }),
  });
  return copyDeeply(overlay(inherited, keepOthersOwners(desired, actual))) as KubeObject;
}

/** A patch that takes the old object's history out of its labels or annotations. */
function removeHistory(map: object | undefined): Record<string, null> {
  const isHistory = (key: string) => HISTORY_PREFIXES.some((prefix) => key.startsWith(prefix));
  const keys = Object.keys(map ?? {}).filter(isHistory);
  return Object.fromEntries(keys.map((key) => [key, null]));
}
