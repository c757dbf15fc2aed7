import type { CloudConfConsumer } from "../../config/index.js";
import type { Classification } from "../../errors/index.js";
import type { ConnectionOptions } from "../types.js";

/** The steps of a probe, in order. */
export type ProbeStepName =
  "config" | "dns" | "connect" | "tls" | "login" | "catalog" | "compute" | "network" | "volume";

/** How one step of a probe ended. */
export interface ProbeStep {
  /** Which step it is. */
  readonly name: ProbeStepName;
  /** It passed, or was skipped. */
  readonly ok: boolean;
  /** It does not apply, such as `tls` for a plain HTTP URL. */
  readonly skipped?: boolean;
  /** What was found, or what failed. Never holds a secret or a control character. */
  readonly detail: string;
  /** For a step that failed, why, and what to check. */
  readonly classification?: Classification;
}

/** What a probe found. */
export interface ProbeReport {
  /** No step failed. */
  readonly ok: boolean;
  /** The steps that were reached. A failure ends the probe, except that of one of the services. */
  readonly steps: readonly ProbeStep[];
}

/** How to probe a cloud. */
export interface ProbeOptions extends ConnectionOptions {
  /**
   * The program whose services are needed: Nova, and Neutron or Cinder. Left out, all three are
   * probed, but Cinder may be missing from the catalog.
   */
  readonly consumer?: CloudConfConsumer | undefined;
  /** Called with each step as it ends. */
  readonly onStep?: ((step: ProbeStep) => void) | undefined;
  /** Fails the step in progress at once, and ends the probe. */
  readonly signal?: AbortSignal | undefined;
}

/** What a step that passed has to say. One that fails throws a `Fault`. */
export type Finding = Pick<ProbeStep, "detail" | "skipped">;

export type Check = readonly [ProbeStepName, () => Finding | Promise<Finding>];
