/** The steps that need a login. They use the very code with which a client talks to the cloud. */
import * as z from "zod/mini";
import type { CloudConfConsumer } from "../../config/index.js";
import type { Cloud } from "../cloud.js";
import { Fault, faultOf } from "../fault.js";
import { read } from "../http/reply.js";
import { plainUrl } from "../http/url.js";
import { findEndpoint, offers, type Service, SERVICES } from "../identity/catalog.js";
import type { Check, Finding } from "./types.js";

/** The plain list of servers, because the detailed one fails with Neutron, which has its own step. */
const LISTS = { compute: "servers", network: "ports", volume: "volumes" } as const;
const ALL_SERVICES = ["compute", "network", "volume"] as const;
const UNUSED_BY = { "cloud-controller-manager": "volume", "cinder-csi": "network" } as const;

export class ServiceChecks {
  constructor(
    private readonly cloud: Cloud,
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

  /** These stand or fall alone. */
  get services(): Check[] {
    return ALL_SERVICES.map((service) => [service, () => this.#service(service)]);
  }

  async #login(): Promise<Finding> {
    const { project } = await this.cloud.logIn(this.signal);
    const scope = project ? ` for the project ${this.cloud.settings.secrets.quote(project)}` : "";
    return { detail: `Keystone issued a token${scope}.` };
  }

  /** Both programs need Nova. Another service that is missing fails its own step. */
  async #catalog(): Promise<Finding> {
    const { secrets, endpointType } = this.cloud.settings;
    const { catalog } = await this.cloud.logIn(this.signal);
    const { region, isGuess } = findEndpoint(catalog, "compute", this.cloud.settings);
    const caveat = isGuess ? ", the first of several: set region to be sure of it" : "";
    const found = `Nova has a ${secrets.quote(endpointType)} endpoint`;
    return { detail: `${found} in the region ${secrets.quote(region)}${caveat}.` };
  }

  async #service(service: Service): Promise<Finding> {
    const { cloud, consumer, signal } = this;
    const { title } = SERVICES[service];
    if (consumer && UNUSED_BY[consumer] === service) {
      return { skipped: true, detail: `${consumer} does not use ${title}.` };
    }
    const { catalog } = await cloud.logIn(signal);
    if (!consumer && service === "volume" && !offers(catalog, service, cloud.settings)) {
      return { skipped: true, detail: "The catalog has no Cinder here. Only cinder-csi needs it." };
    }
    const url = cloud.settings.secrets.quote(plainUrl((await cloud.endpoint(service, signal)).url));
    const remark =
      (await this.#listOne(service)).length > 0 ? "" : `, and lists no ${LISTS[service]}`;
    return { detail: `${title} answers at ${url}${remark}.` };
  }

  async #listOne(service: Service): Promise<unknown[]> {
    const path = LISTS[service];
    try {
      const reply = await this.cloud.get(
        { service, path, parameters: { limit: "1" } },
        this.signal,
      );
      return read(reply, z.array(z.unknown()), path);
    } catch (error) {
      const { message, classification } = faultOf(error);
      throw new Fault(
        `${SERVICES[service].title} gave no list of ${path}. ${message}`,
        classification,
      );
    }
  }
}
