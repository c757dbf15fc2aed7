/**
 * Says why a cluster's cloud controller or CSI driver is not working, from the cluster's own objects.
 *
 * @module cluster
 */
export type { Diagnostic } from "../shared/result.js";
export { diagnoseCluster } from "./diagnose.js";
export type * from "./types.js";
