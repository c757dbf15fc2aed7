/** The step `resources`: each network, subnet and router that a config names must be in Neutron. */
import * as z from "zod/mini";
import type { CloudConf, LoadBalancerClassSettings } from "../../config/index.js";
import { type Diagnostic, escapeControls } from "../../shared/result.js";
import { describeReason } from "../fault.js";
import { isRefusal } from "../http/reply.js";
import { listFew } from "../instances/collection.js";
import type { Get } from "../instances/reader.js";
import type { Secrets } from "../secrets.js";
import type { StepOutcome } from "./types.js";

const MAX_CHOICES_SHOWN = 20;

type Kind = "network" | "subnet" | "router";

/** What a setting's value must be. */
interface Wanted {
  readonly kind: Kind;
  readonly by: "name" | "id";
  /** It must be an external network, or a subnet of one, because floating IPs come from it. */
  readonly isExternal?: boolean;
}

/** One setting that names a resource. */
export interface NamedResource extends Wanted {
  readonly path: string;
  readonly value: string;
}

/** A resource that the project can see. */
interface Known {
  readonly kind: Kind;
  readonly id: string;
  readonly name: string | undefined;
  readonly isExternal: boolean;
}

const LOAD_BALANCER_KEYS: readonly [keyof LoadBalancerClassSettings, string, Wanted][] = [
  ["floatingNetworkId", "floating-network-id", { kind: "network", by: "id", isExternal: true }],
  ["floatingSubnetId", "floating-subnet-id", { kind: "subnet", by: "id", isExternal: true }],
  ["floatingSubnet", "floating-subnet", { kind: "subnet", by: "name", isExternal: true }],
  ["networkId", "network-id", { kind: "network", by: "id" }],
  ["subnetId", "subnet-id", { kind: "subnet", by: "id" }],
  ["memberSubnetId", "member-subnet-id", { kind: "subnet", by: "id" }],
];

// floating-subnet may be a pattern, which names no one subnet: public-*, ~^public, !legacy
const SUBNET_PATTERN = /^[~!]|[*?]/;

function listNamedByLoadBalancer(section: string, settings: LoadBalancerClassSettings) {
  return LOAD_BALANCER_KEYS.flatMap(([field, key, wanted]): NamedResource[] => {
    const value = settings[field];
    if (!value || (wanted.by === "name" && SUBNET_PATTERN.test(value))) return [];
    return [{ ...wanted, path: `${section}.${key}`, value }];
  });
}

export function listNamedResources(config: CloudConf): NamedResource[] {
  const { networking, loadBalancer, loadBalancerClass, route } = config;
  const networks = (key: string, names: readonly string[]) =>
    names.map(
      (value) => ({ kind: "network", by: "name", path: `Networking.${key}`, value }) as const,
    );
  const router = { kind: "router", by: "id", path: "Route.router-id" } as const;
  return [
    ...networks("internal-network-name", networking.internalNetworkName),
    ...networks("public-network-name", networking.publicNetworkName),
    ...listNamedByLoadBalancer("LoadBalancer", loadBalancer),
    ...Object.entries(loadBalancerClass).flatMap(([name, settings]) =>
      listNamedByLoadBalancer(`LoadBalancerClass.${escapeControls(name)}`, settings),
    ),
    ...(route.routerId ? [{ ...router, value: route.routerId }] : []),
  ];
}

const RESOURCE = z.lazy(() =>
  z.object({
    id: z.string(),
    name: z.nullish(z.string()),
    "router:external": z.nullish(z.boolean()),
    subnets: z.nullish(z.array(z.string())),
  }),
);

/** A Neutron without routers answers 404. A kind that no setting names only helps to word a fault. */
async function list(get: Get, kind: Kind, isNamed: boolean) {
  const plural = `${kind}s`;
  try {
    return await listFew(get, { service: "network", path: plural, plural, shape: RESOURCE });
  } catch (error) {
    if (!isNamed || (kind === "router" && isRefusal(error, 404))) return [];
    throw error;
  }
}

async function fetchKnownResources(get: Get, named: readonly NamedResource[]): Promise<Known[]> {
  const names = (wanted: Kind) => named.some(({ kind }) => kind === wanted);
  const networks = await list(get, "network", names("network") || names("subnet"));
  const subnets = await list(get, "subnet", names("subnet"));
  const routers = await list(get, "router", names("router"));

  // A project often may not list an external network's subnets, but the network gives their IDs.
  const subnetNames = new Map(subnets.map(({ id, name }) => [id, name]));
  const subnetIds = new Set([...subnetNames.keys(), ...networks.flatMap((it) => it.subnets ?? [])]);
  const external = networks.filter((network) => network["router:external"]);
  const externalIds = new Set(external.flatMap(({ id, subnets }) => [id, ...(subnets ?? [])]));
  const known = (kind: Kind, id: string, name: string | null | undefined): Known => ({
    kind,
    id,
    // Neutron gives an empty name to what has none. An empty setting must not match that.
    name: name || undefined,
    isExternal: externalIds.has(id),
  });
  return [
    ...networks.map(({ id, name }) => known("network", id, name)),
    ...[...subnetIds].map((id) => known("subnet", id, subnetNames.get(id))),
    ...routers.map(({ id, name }) => known("router", id, name)),
  ];
}

const nameKind = ({ kind, isExternal }: Wanted) => (isExternal ? `external ${kind}` : kind);

/** What the setting's value really is, as the end of a sentence. */
function explainMistake(setting: NamedResource, known: readonly Known[], secrets: Secrets): string {
  const { kind, by, value } = setting;
  const matches = known.filter(({ id, name }) => id === value || name === value);
  const match = matches.find((it) => it.kind === kind) ?? matches[0];
  if (!match) return `but Neutron has no such ${kind}`;
  if (match.kind !== kind) return `which is a ${match.kind}, not a ${kind}`;
  if (match[by] === value) return `which is not an ${nameKind(setting)}`;
  if (by === "id") return `which is the name of a ${kind}, where its ID belongs`;
  return `which is the ID of the ${kind} ${secrets.quote(match.name ?? "")}, and Go matches only names`;
}

function listChoices(setting: NamedResource, choices: readonly Known[], secrets: Secrets): string {
  if (choices.length === 0) return `The project sees no ${nameKind(setting)}.`;
  const shown = choices.slice(0, MAX_CHOICES_SHOWN).map(({ id, name }) => {
    if (!name) return secrets.quote(id);
    return setting.by === "name"
      ? secrets.quote(name)
      : `${secrets.quote(id)} (${secrets.quote(name)})`;
  });
  const rest = choices.length > shown.length ? ` and ${choices.length - shown.length} more` : "";
  return `The ${nameKind(setting)}s are ${shown.join(", ")}${rest}.`;
}

export async function checkResources(
  named: readonly NamedResource[],
  get: Get,
  secrets: Secrets,
): Promise<StepOutcome> {
  const known = await fetchKnownResources(get, named);
  const diagnostics = named.flatMap((setting): Diagnostic[] => {
    const { kind, by, isExternal, path, value } = setting;
    const choices = known.filter((it) => it.kind === kind && (it.isExternal || !isExternal));
    if (choices.some((choice) => choice[by] === value)) return [];
    const message = `${path} is ${secrets.quote(value)}, ${explainMistake(setting, known, secrets)}.`;
    const hint = listChoices(setting, choices, secrets);
    return [{ code: "named-resource-not-found", severity: "error", path, message, hint }];
  });
  if (diagnostics.length === 0) {
    return { detail: "Neutron has each network, subnet and router that the config names." };
  }
  return {
    detail: diagnostics.map(({ message, hint = "" }) => `${message} ${hint}`).join(" "),
    classification: describeReason("config-names-missing-resource"),
    diagnostics,
  };
}
