import { type Instance, type Observation, openStackInstance } from "../../observe/index.js";
import type { KubeNode } from "../../reconcile/index.js";
import type { Cloud } from "../cloud.js";
import type { OpenStackClientOptions } from "../types.js";
import type { Get } from "./collection.js";
import { findFlavors, FlavorEmbedding } from "./flavors.js";
import { unknown, valuesOf } from "./look-up.js";
import { findWiring } from "./ports.js";
import { findServersById, findServersByName, type Server } from "./servers.js";
import { type Target, targetOf } from "./target.js";

type Policy = Pick<OpenStackClientOptions, "addressPolicy" | "regionalProviderId">;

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
      const flavor = flavorOf(server.value);
      if (flavor.state === "unknown") return flavor;
      const wiring = wiringOf(server.value.id);
      if (wiring.state !== "present") return wiring;
      const { addressPolicy, regionalProviderId = target.isRegional } = this.#policy;
      return openStackInstance(
        { server: server.value, flavor: valuesOf([flavor])[0], ...wiring.value },
        { region, addressPolicy, regionalProviderId },
      );
    });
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
