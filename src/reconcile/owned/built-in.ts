/** Tells the kinds that are built into Kubernetes, which the API server rewrites, from the others. */
import type { KubeObject } from "../kube-object.js";

/** A list, since custom resources use `k8s.io` too, as in `gateway.networking.k8s.io`. */
const DOTTED_GROUPS = [
  "admissionregistration.k8s.io",
  "apiextensions.k8s.io",
  "apiregistration.k8s.io",
  "certificates.k8s.io",
  "coordination.k8s.io",
  "discovery.k8s.io",
  "events.k8s.io",
  "flowcontrol.apiserver.k8s.io",
  "networking.k8s.io",
  "node.k8s.io",
  "rbac.authorization.k8s.io",
  "resource.k8s.io",
  "scheduling.k8s.io",
  "storage.k8s.io",
];

/** Whether the object states an API that is built in, such as `v1`, `apps/v1` or `node.k8s.io/v1`. */
export function isBuiltIn({ apiVersion }: KubeObject): boolean {
  const group = apiVersion?.split("/")[0];
  return group !== undefined && (!group.includes(".") || DOTTED_GROUPS.includes(group));
}

/** Whether the object states any other API. One that states none is neither. */
export function isCustomResource(object: KubeObject): boolean {
  return object.apiVersion !== undefined && !isBuiltIn(object);
}

/** The object's kind, unless it is a custom resource, which may bear a built-in kind's name. */
export function readBuiltInKind(object: KubeObject): string | undefined {
  return isCustomResource(object) ? undefined : object.kind;
}
