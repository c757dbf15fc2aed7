/**
 * Turns observations into plans: how to initialise a Node, when it is safe to delete one, and how
 * to keep an owned object as desired. The caller carries the plans out.
 *
 * @module reconcile
 */
export type { Diagnostic, Result } from "../shared/result.js";
export type { KubeMetadata, KubeObject, OwnerReference } from "./kube-object.js";
export type { KubeNode, NodePatch, NodeTaint } from "./node.js";
export { type NodeUpdate, type NodeUpdateOptions, planNodeUpdate } from "./node-update.js";
export { type JsonPatchOperation, toJsonPatch } from "./json-patch.js";
export type { LifecycleEntry, NodePlan } from "./lifecycle/types.js";
export type { NodePlanReason } from "./lifecycle/reasons.js";
export type { LifecycleOptions, LifecyclePolicy } from "./lifecycle/options.js";
export { type LifecyclePlan, planNodeLifecycle } from "./lifecycle/plan.js";
export type { PlannerState } from "./state.js";
export {
  type ObjectPlan,
  type ObjectPlanReason,
  type OwnedObjectInput,
  planOwnedObject,
} from "./owned/plan.js";
export { planStorageClass, type StorageClass } from "./storage-class.js";
export { defaultStorageClass, type StorageClassOptions } from "./platforms.js";
export { compareZones, type ZoneComparison } from "./zones.js";
export {
  type DegradedCondition,
  type DegradedInput,
  type DegradedPlan,
  planDegraded,
} from "./degraded.js";
