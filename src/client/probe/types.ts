import type { CloudConfConsumer } from "../../config/public.js";
import type { Classification } from "../../errors/index.js";
import type { Diagnostic } from "../../shared/result.js";
import type { ConnectionOptions } from "../types.js";

/**
 * The steps of a probe, in order.
 *
 * - `config`: a login can be planned, and the TLS files and the proxy are usable.
 * - `dns`, `connect`, `tls`: Keystone can be reached, through the proxy if there is one, and is trusted.
 * - `login`, `catalog`: Keystone issues a token, and Nova has an endpoint in the region.
 * - `compute`, `network`, `volume`, `load-balancer`: Nova, Neutron, Cinder and Octavia each answer a list.
 * - `resources`: the networks, subnets and router in `[Networking]`, `[LoadBalancer]`, its classes and `[Route]` exist.
 *   A network that the project cannot list counts as missing, even if an administrator has attached servers to it.
 *
 * @group Probing a cloud
 */
export type ProbeStepName =
  | "config"
  | "dns"
  | "connect"
  | "tls"
  | "login"
  | "catalog"
  | "compute"
  | "network"
  | "volume"
  | "load-balancer"
  | "resources";

/**
 * How one step of a probe ended.
 *
 * @group Probing a cloud
 */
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
  /**
   * Warnings, such as a fault that this client works around and the Go controllers do not. A failed
   * `resources` step has an error here for each setting at fault.
   */
  readonly diagnostics?: readonly Diagnostic[];
}

/**
 * What a probe found.
 *
 * @group Probing a cloud
 */
export interface ProbeReport {
  /** No step failed. */
  readonly ok: boolean;
  /** The steps that were reached. A failure ends the probe if it comes before `compute`. */
  readonly steps: readonly ProbeStep[];
}

/**
 * How to probe a cloud.
 *
 * @group Probing a cloud
 */
export interface ProbeOptions extends ConnectionOptions {
  /**
   * The program whose services are needed: Nova, Neutron and Octavia, or Nova and Cinder. Left out,
   * all are probed, but Cinder may be missing from the catalog, and a fault of Octavia only warns.
   */
  readonly consumer?: CloudConfConsumer | undefined;
  /** Called with each step as it ends. */
  readonly onStep?: ((step: ProbeStep) => void) | undefined;
  /** Fails the step in progress at once, and ends the probe. */
  readonly signal?: AbortSignal | undefined;
}

/** How a step ended. It fails if it has a classification, or if it throws a `Fault` instead. */
export type StepOutcome = Omit<ProbeStep, "name" | "ok">;

export type Check = readonly [ProbeStepName, () => StepOutcome | Promise<StepOutcome>];
