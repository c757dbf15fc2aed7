/** The steps that need a login. They use the very code with which a client talks to the cloud. */
import * as z from "zod/mini";
import type { CloudConf, CloudConfConsumer } from "../../config/index.js";
import type { CloudReader } from "../cloud-reader.js";
import type { Diagnostic } from "../../shared/result.js";
import { Fault, toFault } from "../fault.js";
import { read } from "../http/reply.js";
import { formatPlainUrl } from "../http/url.js";
import { findEndpoint, offers, type Service, SERVICES } from "../identity/catalog.js";
import { checkResources, listNamedResources } from "./resources.js";
import type { Check, StepOutcome } from "./types.js";

/** What each service is asked for. Nova's detailed list fails with Neutron, which has its own step. */
const LISTS = {
  compute: { path: "servers", field: "servers" },
  network: { path: "ports", field: "ports" },
  volume: { path: "volumes", field: "volumes" },
  "load-balancer": { path: "lbaas/loadbalancers", field: "loadbalancers" },
} as const;

const UNUSED_BY: Partial<Record<CloudConfConsumer, readonly Service[]>> = {
  "cloud-controller-manager": ["volume"],
  "cinder-csi": ["network", "load-balancer"],
};

const NO_OCTAVIA_HINT = "If the cloud has no Octavia, set enabled=false in [LoadBalancer].";

/** A fault of Octavia, with what it means for the controller manager. */
export function loadBalancerFault(error: unknown): Fault {
  const { message, classification } = toFault(error);
  // service-not-in-catalog, region-not-in-catalog and interface-not-in-catalog
  const isUnlisted = classification.reason.endsWith("-not-in-catalog");
  if (!isUnlisted) return new Fault(`${message} Services get no load balancers.`, classification);
  return new Fault(
    `${message} Load balancers are enabled, so the controller manager exits at start-up.`,
    { ...classification, hint: NO_OCTAVIA_HINT },
  );
}

export function loadBalancerWarning({ message, classification }: Fault): Diagnostic {
  const { hint } = classification;
  return { code: "load-balancer-unavailable", severity: "warning", message, hint };
}

export class ServiceChecks {
  constructor(
    private readonly cloud: CloudReader,
    private readonly config: CloudConf,
    private readonly consumer: CloudConfConsumer | undefined,
    private readonly signal: AbortSignal,
  ) {}

  /** Each of these needs the one before. */
  get identity(): Check[] {
    return [
      ["login", () => this.#login()],
      ["catalog", () => this.#catalog()],
    ];
  }

  /** Each of these is taken even if another has failed. */
  get services(): Check[] {
    return [
      ["compute", () => this.#service("compute")],
      ["network", () => this.#unused("network") ?? this.#service("network")],
      ["volume", () => this.#unused("volume") ?? this.#volume()],
      ["load-balancer", () => this.#unused("load-balancer") ?? this.#loadBalancer()],
      ["resources", () => this.#unused("network") ?? this.#resources()],
    ];
  }

  async #login(): Promise<StepOutcome> {
    const { project } = await this.cloud.logIn(this.signal);
    const scope = project ? ` for the project ${this.cloud.settings.secrets.quote(project)}` : "";
    return { detail: `Keystone issued a token${scope}.` };
  }

  /** Both programs need Nova. Another service that is missing fails its own step. */
  async #catalog(): Promise<StepOutcome> {
    const { secrets, endpointType } = this.cloud.settings;
    const { catalog } = await this.cloud.logIn(this.signal);
    const { region, isGuess } = findEndpoint(catalog, "compute", this.cloud.settings);
    const caveat = isGuess ? ", the first of several: set region to be sure of it" : "";
    const found = `Nova has a ${secrets.quote(endpointType)} endpoint`;
    return { detail: `${found} in the region ${secrets.quote(region)}${caveat}.` };
  }

  /** The outcome of a step whose service the consumer does not use. */
  #unused(service: Service): StepOutcome | undefined {
    const { consumer } = this;
    if (!consumer || !UNUSED_BY[consumer]?.includes(service)) return undefined;
    return { skipped: true, detail: `${consumer} does not use ${SERVICES[service].title}.` };
  }

  async #volume(): Promise<StepOutcome> {
    const { catalog } = await this.cloud.logIn(this.signal);
    if (this.consumer || offers(catalog, "volume", this.cloud.settings))
      return this.#service("volume");
    return { skipped: true, detail: "The catalog has no Cinder here. Only cinder-csi needs it." };
  }

  async #loadBalancer(): Promise<StepOutcome> {
    if (!this.config.loadBalancer.enabled) {
      return { skipped: true, detail: "Load balancers are not enabled." };
    }
    try {
      return await this.#service("load-balancer");
    } catch (error) {
      const fault = loadBalancerFault(error);
      if (this.consumer || this.signal.aborted) throw fault;
      const diagnostics = [loadBalancerWarning(fault)];
      return { detail: "Only cloud-controller-manager needs Octavia.", diagnostics };
    }
  }

  async #resources(): Promise<StepOutcome> {
    const named = listNamedResources(this.config);
    if (named.length === 0) {
      return { skipped: true, detail: "The config names no network, subnet or router." };
    }
    const { cloud, signal } = this;
    return checkResources(named, (query) => cloud.get(query, signal), cloud.settings.secrets);
  }

  async #service(service: Service): Promise<StepOutcome> {
    const { cloud, signal } = this;
    const url = cloud.settings.secrets.quote(
      formatPlainUrl((await cloud.endpoint(service, signal)).url),
    );
    const isEmpty = (await this.#listOne(service)).length === 0;
    const remark = isEmpty ? `, and lists no ${LISTS[service].field}` : "";
    return { detail: `${SERVICES[service].title} answers at ${url}${remark}.` };
  }

  async #listOne(service: Service): Promise<unknown[]> {
    const { path, field } = LISTS[service];
    try {
      const reply = await this.cloud.get(
        { service, path, parameters: { limit: "1" } },
        this.signal,
      );
      return read(reply, z.array(z.unknown()), field);
    } catch (error) {
      const { message, classification } = toFault(error);
      throw new Fault(
        `${SERVICES[service].title} gave no list of ${field}. ${message}`,
        classification,
      );
    }
  }
}
