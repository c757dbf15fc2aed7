import * as z from "zod/mini";
import { type Maybe } from "../../shared/maybe.js";
import type { OpenStackReplies } from "../../addresses/providers/openstack/adapter.js";
import { joinInventory } from "../../addresses/providers/openstack/join.js";
import {
  buildInventory,
  type Inventory,
  buildInventoryFields,
  buildNovaMachineSchema,
} from "../../addresses/providers/openstack/read.js";
import type { AddressPolicy } from "../../addresses/types.js";
import { parse } from "../../providerid/parse.js";
import { UUID } from "../../providerid/uuid.js";
import { warning } from "../../shared/diagnostics.js";
import { groupBy } from "../../shared/group-by.js";
import { buildQuickSchema } from "../../shared/quick-schema.js";
import {
  collection,
  converted,
  isObject,
  looseText,
  maybeInside,
  maybeObject,
  maybeText,
  readReplies,
} from "../../shared/replies.js";
import { type Result, makeResult } from "../../shared/result.js";
import type {
  DoubtAbsence,
  Identities,
  MachineFacts,
  MachineIdentity,
  MachineNames,
} from "../cloud.js";
import { doubt, doubtField, sayAbout } from "../doubts.js";
import { isLabelValue } from "../label-value.js";
import { observeInListing } from "../listing.js";
import type {
  Instance,
  InstanceListing,
  InstanceOptions,
  MachineListing,
  Observation,
} from "../observation.js";
import { defineObserver, buildPolicyOption } from "../observer.js";

const FLAVOR_NOT_SUPPLIED = /* @__PURE__ */ warning(
  "flavor-not-supplied",
  "The server's record has no flavor name that a label can hold, so the Node gets no instance type.",
  { hint: "Pass Nova's reply for the flavor as `flavor`." },
);

/**
 * What Nova and Neutron said of one server, each reply with or without its envelope.
 * @group OpenStack
 */
export interface OpenStackInstanceReplies extends OpenStackReplies {
  /** The server's flavor. From microversion 2.47 the server itself names it. */
  readonly flavor?: unknown;
}

/**
 * How an OpenStack server becomes an {@link Instance}.
 * @group OpenStack
 */
export interface OpenStackInstanceOptions extends InstanceOptions {
  /** The configured region. Nova's replies do not name it. */
  readonly region?: string | undefined;
  /** Put the region in the provider ID, as the Go controller does with `OS_CCM_REGIONAL=true`. */
  readonly regionalProviderId?: boolean | undefined;
  /** Stands in for `region`, so that a parsed cloud.conf can be passed as the options. */
  readonly global?: Pick<OpenStackInstanceOptions, "region"> | undefined;
  /** Stands in for `addressPolicy`, likewise. */
  readonly networking?: AddressPolicy | undefined;
}

/**
 * A listing of Nova's servers, with the other replies about the one that is sought.
 * @group OpenStack
 */
export interface OpenStackListing
  extends InstanceListing<unknown>, Omit<OpenStackInstanceReplies, "server"> {}

/**
 * The servers of one project, from `GET /servers/detail`, with Neutron's replies about them all.
 * @group OpenStack
 */
export interface OpenStackNodeListing
  extends
    MachineListing<unknown>,
    Pick<OpenStackInstanceReplies, "subports" | "networks" | "flavor"> {
  /** Neutron's `GET /ports`. Each goes to the server that its `device_id` names. */
  readonly ports?: unknown;
  /** Nova's `GET /flavors`. From microversion 2.47 each server names its own. */
  readonly flavors?: unknown;
}

const buildOptionsSchema = () =>
  z.object({
    ...buildPolicyOption(),
    region: maybeText,
    // Any truthy value counts, because JavaScript callers pass the environment variable itself.
    regionalProviderId: z.optional(z.unknown()),
    global: maybeObject({ region: maybeText }),
    networking: buildPolicyOption().addressPolicy,
  });

const buildServerSchema = () =>
  buildNovaMachineSchema({
    name: looseText,
    status: maybeText,
    "OS-EXT-SRV-ATTR:hostname": looseText,
    "OS-EXT-STS:task_state": looseText,
    "OS-EXT-AZ:availability_zone": looseText,
    flavor: z.nullish(z.catch(z.object({ id: looseText, original_name: looseText }), {})),
  });

const buildFlavorSchema = () => z.object({ id: looseText, name: looseText });
const buildFlavorReplySchema = () =>
  z.nullish(z.catch(maybeInside("flavor", "a flavor", buildFlavorSchema()), {}));

/** @internal */
type Options = z.output<ReturnType<typeof buildOptionsSchema>>;
/** @internal */
type Server = z.output<ReturnType<typeof buildServerSchema>>;

/** @internal */
interface Others {
  readonly inventory: Inventory;
  readonly flavor: Maybe<z.output<ReturnType<typeof buildFlavorSchema>>>;
}

function buildOthersSchema(): z.ZodMiniType<Others> {
  const both = z.object({ ...buildInventoryFields(), flavor: buildFlavorReplySchema() });
  return converted(both, (replies) => ({
    inventory: buildInventory(replies),
    flavor: replies.flavor,
  }));
}

const sharedSchema = buildQuickSchema(() => {
  const flavors = z.nullish(collection("flavor", "a flavor", buildFlavorSchema()));
  return z.object({ ...buildInventoryFields(), flavors, flavor: buildFlavorReplySchema() });
});

function shareOthers(listing: unknown): Result<(server: Server) => Others> {
  const read = readReplies(sharedSchema(), listing);
  if (!read.ok) return read;
  const inventory = buildInventory(read.value);
  const ports = groupBy(inventory.ports, ({ serverId }) => serverId);
  const flavors = new Map(
    [read.value.flavor, ...(read.value.flavors ?? [])].map((flavor) => [flavor?.id, flavor]),
  );
  return makeResult(({ id, flavor }) => ({
    inventory: { ...inventory, ports: ports.get(id ?? "") ?? [] },
    flavor: flavor?.id ? flavors.get(flavor.id) : undefined,
  }));
}

const findRegion = ({ region, global }: Options) => region ?? global?.region;

function describe(
  server: Server,
  options: Options,
  { flavor }: Others,
): MachineFacts | Observation<never> {
  const { id, status } = server;
  const region = findRegion(options);
  const inId = options.regionalProviderId ? (region ?? "") : "";
  if (!id || `${id}${inId}`.includes("/")) return doubtField("server.id", "fit for a provider ID");
  if (!status) return doubtField("server.status", "the name of a state");
  const providerId = `openstack://${inId}/${id}`;
  if (status === "UNKNOWN") return sayAbout(providerId, doubt("cell-down"));
  if (status === "DELETED") return { state: "absent", final: true, about: providerId };

  // The flavor's name if a label can hold it, else its ID.
  const names = [server.flavor?.original_name ?? undefined, flavor?.name ?? undefined];
  const instanceType = names.find(isLabelValue) ?? flavor?.id;
  return {
    providerId,
    name: server.name?.toLowerCase(),
    // A paused, suspended or shelved server may come back with its volumes still in use.
    shutdown: status === "SHUTOFF",
    // Not `soft-deleting`: such a server can be restored.
    deleting: server["OS-EXT-STS:task_state"] === "deleting",
    instanceType,
    zone: server["OS-EXT-AZ:availability_zone"],
    region,
    warning: !instanceType && server.flavor !== undefined ? FLAVOR_NOT_SUPPLIED : undefined,
  };
}

const identifyUuid = (id: unknown) =>
  typeof id === "string" && UUID.test(id) ? { key: id.toLowerCase() } : undefined;

/** A server's name is no identity: it can change, and two servers can share it. */
function identifyId(text: string): MachineIdentity | undefined {
  const id = parse(text.includes("/") ? text : `/${text}`, "openstack");
  return id.ok ? identifyUuid(id.value.instanceId) : undefined;
}

/** A port and a volume also have a UUID and a status, but no `addresses`. Nor has a server in a cell that is down. */
function identifyItem({
  id,
  addresses,
  status,
}: Readonly<Record<string, unknown>>): MachineIdentity | undefined {
  if (status === "UNKNOWN") return identifyUuid(id) ?? { key: "" };
  return addresses == null ? undefined : identifyUuid(id);
}

function findDoubts(
  items: readonly unknown[],
  options: Options,
  identities: Identities,
): DoubtAbsence {
  const isCellDown = items.some(
    (item, index) => identities[index] && isObject(item) && item.status === "UNKNOWN",
  );
  return (instanceId) => {
    if (isCellDown) return doubt("cell-down");
    const id = parse(instanceId, "openstack");
    const isElsewhere = id.ok && id.value.region && id.value.region !== findRegion(options);
    return isElsewhere ? doubt("incomplete-listing") : undefined;
  };
}

/** Go asks Nova for the whole name. Nova's usual database ignores letter case, and leaves out deleted servers. */
function listNames(server: Server): MachineNames {
  const { name, status } = server;
  if (status === "DELETED") return { matched: [] };
  if (status === "SOFT_DELETED") return { matched: [], unmatched: [name] };
  const unmatched = [server["OS-EXT-SRV-ATTR:hostname"], server.metadata?.hostname];
  return { matched: [name?.toLowerCase()], unmatched, gap: name ? undefined : "has no name" };
}

/** @internal */
export const OPENSTACK = /* @__PURE__ */ defineObserver({
  key: "server",
  machine: buildServerSchema,
  others: buildOthersSchema,
  options: buildOptionsSchema,
  isConfig: (options) => "global" in options || "networking" in options,
  listCandidates: (server, _options, { inventory }) => joinInventory(server, inventory),
  describe,
  choosePolicy: ({ networking, addressPolicy = networking }) => makeResult(addressPolicy),
  identifyId,
  identifyItem,
  findDoubts,
  listNames,
  shareOthers,
});

/**
 * What Nova's record of a server proves. `SHUTOFF` is shut down, `DELETED` is a final absence,
 * `UNKNOWN` (a cell is down) is unknown, and a server in any other state exists.
 *
 * @group OpenStack
 * @example
 * ```ts
 * import { openStackInstance } from "cloud-provider-core/observe";
 *
 * const server = {
 *   id: "3f2b8c1e-7a45-4d09-9e6b-52c0d1a7f384",
 *   status: "SHUTOFF",
 *   "OS-EXT-AZ:availability_zone": "Hall 2 (east)",
 *   addresses: { nodes: [{ addr: "192.0.2.10", "OS-EXT-IPS:type": "fixed" }] },
 * };
 * const seen = openStackInstance({ server }, { region: "RegionOne" });
 * if (seen.state === "present") console.log(seen.value.zone, seen.value.shutdown);
 * ```
 * ```text
 * Hall-2-east true
 * ```
 */
export function openStackInstance(
  replies: OpenStackInstanceReplies,
  options?: OpenStackInstanceOptions,
): Observation<Instance> {
  return OPENSTACK.observe(replies, options);
}

/**
 * What Nova's `GET /servers/detail` proves of one server. Before microversion 2.69, and with paging
 * or filters, Nova by default leaves out the servers of a cell that is down. A listing is therefore
 * weaker evidence here than the 404 for the server itself. It is `complete` only with `changes-since`,
 * without which Nova hides `SOFT_DELETED` servers.
 *
 * @group OpenStack
 * @example
 * ```ts
 * import { openStackInstanceFromList } from "cloud-provider-core/observe";
 *
 * const instanceId = "openstack:///3f2b8c1e-7a45-4d09-9e6b-52c0d1a7f384";
 * console.log(openStackInstanceFromList({ instanceId, instances: [], complete: true }).state);
 * ```
 * ```text
 * absent
 * ```
 */
export function openStackInstanceFromList(
  listing: OpenStackListing,
  options?: OpenStackInstanceOptions,
): Observation<Instance> {
  return observeInListing(OPENSTACK, listing, options);
}
