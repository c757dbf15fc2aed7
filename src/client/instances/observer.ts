import { type Instance, type Observation, openStackInstance } from "../../observe/index.js";
import type { KubeNode } from "../../reconcile/index.js";
import type { Diagnostic } from "../../result.js";
import type { Cloud } from "../cloud.js";
import type { OpenStackClientOptions } from "../types.js";
import type { Get } from "./collection.js";
import { findFlavors, FlavorEmbedding } from "./flavors.js";
import { unknown, valuesOf } from "./look-up.js";
import { findWiring, type Wiring } from "./ports.js";
import { findServersById, findServersByName, type Server } from "./servers.js";
import { type Target, targetOf } from "./target.js";

type Policy = Pick<OpenStackClientOptions, "addressPolicy" | "regionalProviderId">;

const NO_NEUTRON: Diagnostic = {
  code: "no-network-service",
  severity: "warning",
  message: "The catalog has no Neutron, so the addresses are only those that Nova lists.",
};

/** Gathers the replies about Nodes' servers, for `openStackInstance` to judge. */
export class Observer {
  readonly #cloud: Cloud;
  readonly #policy: Policy;
  readonly #embedding = new FlavorEmbedding();

  constructor(cloud: Cloud, policy: Policy) {
    this.#cloud = cloud;
    this.#policy = policy;
  }

  /** One observation for each Node. Throws a `Fault` if there is no way to Nova at all. */
  async observe(nodes: readonly KubeNode[], signal: AbortSignal): Promise<Observation<Instance>[]> {
    const { region } = this.#cloud.settings;
    const targets = nodes.map((node) => targetOf(node, region));
    const get: Get = (query) => this.#cloud.get(query, signal);
    const serverOf = await this.#findServers(get, targets, signal);
    const servers = valuesOf(targets.map(serverOf));
    const flavorOf = await findFlavors(get, servers);
    const wiringOf = await findWiring(get, servers);

    return targets.map((target) => {
      const server = serverOf(target);
      if (server.state !== "present") return server;
      const { value } = server;
      return this.#describe(target, value, flavorOf(value), wiringOf(value.id));
    });
  }

  /** What waiting would never bring is done without, and a warning says so. */
  #describe(
    { isRegional }: Target,
    server: Server,
    flavor: Observation<unknown>,
    wiring: Observation<Wiring>,
  ): Observation<Instance> {
    if (flavor.state === "unknown" && flavor.cause.kind === "retryable") return flavor;
    const lacksNeutron =
      wiring.state === "unknown" && wiring.cause.reason === "service-not-in-catalog";
    if (wiring.state !== "present" && !lacksNeutron) return wiring;
    const { addressPolicy, regionalProviderId = isRegional } = this.#policy;
    const seen = openStackInstance(
      { server, flavor: valuesOf([flavor])[0], ...valuesOf([wiring])[0] },
      { region: this.#cloud.settings.region, addressPolicy, regionalProviderId },
    );
    if (seen.state !== "present" || !lacksNeutron) return seen;
    return { ...seen, diagnostics: [NO_NEUTRON, ...(seen.diagnostics ?? [])] };
  }

  async #findServers(get: Get, targets: readonly Target[], signal: AbortSignal) {
    const ids = targets.flatMap(({ id }) => id ?? []);
    const names = targets.flatMap(({ name }) => name ?? []);
    const isRegionGuessed =
      ids.length + names.length > 0 && (await this.#cloud.endpoint("compute", signal)).isGuess;
    const getEmbedded = this.#embedding.around(get);
    const byId = await findServersById(getEmbedded, ids, { isRegionGuessed });
    const byName = await findServersByName(getEmbedded, names);
    return ({ id, name, refusal }: Target): Observation<Server> => {
      if (refusal) return unknown(refusal);
      return id === undefined ? byName(name) : byId(id);
    };
  }
}
