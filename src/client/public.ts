/**
 * The opt-in edge that talks to OpenStack: a client that observes Nodes' machines, and a probe that
 * finds the step at which talking fails. Both only read. Unlike the core, they need Node.
 *
 * @module client
 */
export type { Diagnostic, Result } from "../shared/result.js";
export { createOpenStackClient } from "./client.js";
export { probeOpenStack } from "./probe/probe.js";
export type { ProbeOptions, ProbeReport, ProbeStep, ProbeStepName } from "./probe/types.js";
export type {
  ConnectionOptions,
  ObserveOptions,
  OpenStackClient,
  OpenStackClientOptions,
  RetryPolicy,
} from "./types.js";
