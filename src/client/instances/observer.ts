import { type Instance, type Observation, openStackInstance } from "../../observe/index.js";
import type { KubeNode } from "../../reconcile/index.js";
import { isReady, isSilent, readHeartbeat } from "../../reconcile/node.js";
import type { CloudReader } from "../cloud-reader.js";
import type { Diagnostic } from "../../shared/result.js";
import type { OpenStackClientOptions } from "../types.js";
import { type Details, DetailsFinder } from "./details.js";
import { FlavorEmbedding } from "./flavors.js";
import { getListedOrAsk, listWanted, answerUnknown, listPresent } from "./look-up.js";
import { getFrom } from "./reader.js";
import { findServersByName, type NovaServer, SERVERS } from "./servers.js";
import { chooseTarget } from "./target.js";
import { Turns } from "./turns.js";
import { UnlistedServers } from "./unlisted.js";

type Policy = Pick<OpenStackClientOptions, "addressPolicy" | "regionalProviderId">;

const NO_NEUTRON: Diagnostic = {
  code: "no-network-service",
  severity: "warning",
  message: "The catalog has no Neutron, so the addresses are only those that Nova lists.",
};

/** Whether `server` was there before the Node fell silent, as a clone is. Then its name is no sign that the Node's own was meant to go. */
function ranBeside({ created }: NovaServer, node: KubeNode): boolean {
  return isSilent(node) && Date.parse(created ?? "") < (readHeartbeat(node) ?? NaN);
}

/** Gathers the replies about Nodes' servers, for `openStackInstance` to read. */
export class Observer {
  readonly #cloud: CloudReader;
  readonly #policy: Policy;
  readonly #embedding = new FlavorEmbedding();
  readonly #turns = new Turns();
  readonly #unlisted = new UnlistedServers();

  constructor(cloud: CloudReader, policy: Policy) {
    this.#cloud = cloud;
    this.#policy = policy;
  }

  /** One observation for each Node. Throws a `Fault` if there is no way to Nova at all. */
  async observe(nodes: readonly KubeNode[], signal: AbortSignal): Promise<Observation<Instance>[]> {
    const { region } = this.#cloud.settings;
    const targets = nodes.map((node) => ({
      ...chooseTarget(node, region),
      isReady: isReady(node),
      nodeName: node.metadata?.name,
      node,
    }));
    const ids = targets.flatMap(({ id }) => id ?? []);
    const names = targets.flatMap(({ name }) => name ?? []);
    const isRegionGuessed =
      ids.length + names.length > 0 && (await this.#cloud.endpoint("compute", signal)).isGuess;
    const reader = { get: getFrom(this.#cloud, signal), turns: this.#turns };
    const nova = { ...reader, get: this.#embedding.around(reader.get) };

    // The listed servers are finished first, before single requests can use up a rate limit.
    const listed = await listWanted(nova.get, SERVERS, ids);
    const byName = await findServersByName(nova, names);
    const details = new DetailsFinder(reader);
    await details.find([...listed.values(), ...listPresent(names.map(byName))]);

    const asked = await this.#unlisted.find(nova, details, {
      ids: ids.filter((id) => !listed.has(id)),
      readyIds: new Set(targets.flatMap(({ id, isReady }) => (id && isReady ? id : []))),
      isRegionGuessed,
    });

    const byId = getListedOrAsk(listed, asked);
    const missing = targets.filter(({ id }) => id !== undefined && byId(id).state === "absent");
    const namesakes = await findServersByName(
      nova,
      missing.flatMap(({ nodeName }) => nodeName?.toLowerCase() ?? []),
    );
    const claimedIds = new Set(ids);

    return targets.map(({ id, name, refusal, isRegional, nodeName, node }) => {
      if (refusal) return answerUnknown(refusal);
      const seen = id === undefined ? byName(name) : byId(id);
      if (seen.state === "absent" && nodeName) {
        // A server that another Node names by its ID is that Node's, whatever it is called.
        // After a recorded deletion, an older namesake cannot hasten anything, and may have adopted the Node.
        const [heir] = listPresent([namesakes(nodeName.toLowerCase())]).filter(
          (server) => !claimedIds.has(server.id) && (seen.final || !ranBeside(server, node)),
        );
        return heir ? { ...seen, replacedBy: this.#formatId(heir, isRegional) } : seen;
      }
      if (seen.state !== "present") return seen;
      const described = this.#describe(seen.value, details.get(seen.value), isRegional);
      const isFoundByName = described.state === "present" && id === undefined;
      return isFoundByName ? { ...described, value: { ...described.value, nodeName } } : described;
    });
  }

  #formatId({ id }: NovaServer, isRegional: boolean | undefined): string {
    const region =
      (this.#policy.regionalProviderId ?? isRegional) ? this.#cloud.settings.region : "";
    return `openstack://${region}/${id}`;
  }

  /**
   * If the flavor look-up failed for good, or the catalog has no Neutron, the instance is still
   * returned, with a warning. A retryable flavor failure or any other Neutron failure gives `unknown`.
   */
  #describe(
    server: NovaServer,
    { flavor, networking }: Details,
    isRegional: boolean | undefined,
  ): Observation<Instance> {
    if (flavor.state === "unknown" && flavor.cause.kind === "retryable") return flavor;
    const lacksNeutron =
      networking.state === "unknown" && networking.cause.reason === "service-not-in-catalog";
    if (networking.state !== "present" && !lacksNeutron) return networking;
    const { addressPolicy, regionalProviderId = isRegional } = this.#policy;
    const seen = openStackInstance(
      { server, flavor: listPresent([flavor])[0], ...listPresent([networking])[0] },
      { region: this.#cloud.settings.region, addressPolicy, regionalProviderId },
    );
    if (seen.state !== "present" || !lacksNeutron) return seen;
    return { ...seen, diagnostics: [NO_NEUTRON, ...(seen.diagnostics ?? [])] };
  }
}
