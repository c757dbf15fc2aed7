/**
 * Runs the planners against a cluster: a whole Node controller, given a function that asks the cloud.
 *
 * @module controller
 */
export { runNodeController } from "./run.js";
export type { ControllerEvent, KubeConnection, NodeControllerOptions } from "./types.js";
