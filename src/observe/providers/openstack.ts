import * as z from "zod/mini";
import { compiled } from "../../addresses/compiled.js";
import { readAdapterOptions } from "../../addresses/options.js";
import {
  openStackAddresses,
  type OpenStackReplies,
} from "../../addresses/providers/openstack/adapter.js";
import {
  maybeInside,
  maybeObject,
  maybeText,
  readReplies,
  recognisedBy,
} from "../../addresses/replies.js";
import type { AddressPolicy } from "../../addresses/types.js";
import { parseProviderId } from "../../providerid/index.js";
import { warning } from "../../addresses/diagnostics.js";
import { doubt, doubtAbout } from "../doubts.js";
import { isLabelValue } from "../label-value.js";
import {
  identifying,
  type MachineIdentity,
  type InstanceListing,
  observeInListing,
  UUID,
} from "../listing.js";
import type { Instance, InstanceOptions, Observation } from "../observation.js";
import {
  labelText,
  onlyIfObject,
  policyOption,
  presentInstance,
  providerIdOf,
  requiredText,
} from "../present.js";

const FLAVOR_NOT_SUPPLIED = /* @__PURE__ */ warning(
  "flavor-not-supplied",
  "The server's record has no flavor name that a label can hold, so the Node gets no instance type.",
  { hint: "Pass Nova's reply for the flavor as `flavor`." },
);

/** Every parsed cloud.conf has these keys. */
const CONFIG_KEYS = ["global", "networking"];

/** What Nova and Neutron said of one server, each reply with or without its envelope. */
export interface OpenStackInstanceReplies extends OpenStackReplies {
  /** The server's flavor. From microversion 2.47 the server itself names it. */
  readonly flavor?: unknown;
}

/** How an OpenStack server becomes an {@link Instance}. */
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

const optionsSchema = compiled(() =>
  z.object({
    ...policyOption(),
    region: maybeText,
    // Any truthy value counts, because JavaScript callers pass the environment variable itself.
    regionalProviderId: z.optional(z.unknown()),
    global: maybeObject({ region: maybeText }),
    networking: policyOption().addressPolicy,
  }),
);

const repliesSchema = compiled(() => {
  const label = labelText();
  const flavor = maybeInside("flavor", "a flavor", z.object({ id: label, name: label }));
  const server = z.object({
    id: requiredText(),
    status: requiredText(),
    "OS-EXT-AZ:availability_zone": label,
    flavor: z.catch(maybeObject({ original_name: label }), null),
  });
  return z.object({
    server: maybeInside("server", "one Nova server", server),
    flavor: z.catch(z.nullish(flavor), undefined),
  });
});

/**
 * What Nova's record of a server proves. `SHUTOFF` is shut down, `DELETED` is a final absence,
 * `UNKNOWN` (a cell is down) is unknown, and a server in any other state exists.
 *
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
  options: OpenStackInstanceOptions = {},
): Observation<Instance> {
  const read = readReplies(repliesSchema(), replies);
  if (!read.ok) return doubtAbout(read);
  const { server, flavor } = read.value;
  if (server.status === "UNKNOWN") return doubt("cell-down");
  if (server.status === "DELETED") return { state: "absent", final: true };

  const settings = readAdapterOptions(optionsSchema(), onlyIfObject(options), CONFIG_KEYS);
  if (!settings.ok) return doubtAbout(settings);
  const { global, networking, regionalProviderId, addressPolicy = networking } = settings.value;
  const region = settings.value.region ?? global?.region;
  const id = {
    provider: "openstack" as const,
    instanceId: server.id,
    ...(regionalProviderId && region ? { region } : {}),
  };
  const providerId = providerIdOf(id, "server.id");
  if (!providerId.ok) return doubtAbout(providerId);
  // The flavor's name if a label can hold it, else its ID.
  const names = [server.flavor?.original_name ?? undefined, flavor?.name ?? undefined];
  const machine = {
    providerId: providerId.value,
    // A paused, suspended or shelved server may come back with its volumes still in use.
    shutdown: server.status === "SHUTOFF",
    instanceType: names.find(isLabelValue) ?? flavor?.id,
    zone: server["OS-EXT-AZ:availability_zone"],
    region,
  };
  const lacksFlavor = !machine.instanceType && server.flavor !== undefined;
  const diagnostics = [...(lacksFlavor ? [FLAVOR_NOT_SUPPLIED] : []), ...settings.diagnostics];
  return presentInstance(machine, openStackAddresses(replies), {
    value: { addressPolicy },
    diagnostics,
  });
}

/** A listing of Nova's servers, with the other replies about the one that is sought. */
export interface OpenStackListing
  extends InstanceListing<unknown>, Omit<OpenStackInstanceReplies, "server"> {}

/** A server's name is no identity: it can change, and two servers can share it. */
function identityOf(text: string): MachineIdentity | undefined {
  const id = parseProviderId(text.includes("/") ? text : `/${text}`, { provider: "openstack" });
  return id.ok && UUID.test(id.value.instanceId)
    ? { key: id.value.instanceId.toLowerCase() }
    : undefined;
}

// A port and a volume also have a UUID and a status, but no `addresses`.
const identify = identifying(
  () => recognisedBy(["addresses"], "a server", z.object({ id: requiredText() })),
  ({ id }) => identityOf(id),
);

const identifyInDownCell = identifying(
  () => z.object({ status: z.literal("UNKNOWN") }),
  () => ({ key: "" }),
);

/**
 * What Nova's `GET /servers/detail` proves of one server. Before microversion 2.69, and with paging
 * or filters, Nova by default leaves out the servers of a cell that is down. A listing is therefore
 * weaker evidence here than the 404 for the server itself.
 *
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
  options: OpenStackInstanceOptions = {},
): Observation<Instance> {
  return observeInListing(listing, {
    identityOf,
    identify,
    observe: (server) => openStackInstance({ ...listing, server }, options),
    objection(instanceId, servers) {
      if (servers.some(identifyInDownCell)) return doubt("cell-down");
      const settings = readAdapterOptions(optionsSchema(), options, CONFIG_KEYS);
      if (!settings.ok) return doubtAbout(settings);
      const listed = settings.value.region ?? settings.value.global?.region;
      const id = parseProviderId(instanceId, { provider: "openstack" });
      const isElsewhere = id.ok && id.value.region && id.value.region !== listed;
      return isElsewhere ? doubt("incomplete-listing") : undefined;
    },
  });
}
