import * as z from "zod/mini";
import { GCE_ADAPTER } from "../../addresses/providers/gce/adapter.js";
import { takeLastSegment } from "../../addresses/providers/gce/read.js";
import type {
  GceAddressOptions,
  GceInstance,
  GceReplies,
} from "../../addresses/providers/gce/types.js";
import { parse } from "../../providerid/parse.js";
import type { Maybe } from "../../shared/maybe.js";
import { buildQuickSchema } from "../../shared/quick-schema.js";
import { maybeNumber, maybeText, readReplies } from "../../shared/replies.js";
import type { MachineEvent, MachineFacts, MachineIdentity } from "../cloud.js";
import { doubtField } from "../doubts.js";
import { cutAtFirstDot } from "../names.js";
import { observeInListing } from "../listing.js";
import type {
  Instance,
  InstanceListing,
  InstanceOptions,
  MachineListing,
  Observation,
} from "../observation.js";
import { defineObserver, buildPolicyOption } from "../observer.js";

// On Compute Engine, TERMINATED means stopped. A deleted instance has no record at all.
const SHUT_DOWN = ["TERMINATED", "STOPPED", "SUSPENDED"];

// https://www.googleapis.com/compute/v1/projects/demo/zones/europe-west4-a
const ZONE_URL = /(?:^|\/)projects\/([^/]+)\/zones\/([^/]+)/;

// https://www.googleapis.com/compute/v1/projects/demo/zones/europe-west4-a/instances/node-1
const INSTANCE_URL = /(?:^|\/)projects\/([^/]+)\/zones\/([^/]+)\/instances\/([^/]+)$/;

// node-1
const INSTANCE_NAME = /^[a-z][a-z\d-]*$/;

/**
 * How a Compute Engine instance becomes an {@link Instance}. A parsed GCE config fits.
 * @group GCE
 */
export interface GceInstanceOptions extends GceAddressOptions, InstanceOptions {}

/**
 * The fields that we read of a zone's operation. The SDK's `IOperation` fits.
 * @inline
 */
export interface GceOperation {
  /** Such as `delete` or `insert`. */
  readonly operationType?: Maybe<string>;
  /** The URL of what it acts on. */
  readonly targetLink?: Maybe<string>;
  /** `DONE` once it has ended, well or not. */
  readonly status?: Maybe<string | number>;
  /** Set if it failed. */
  readonly error?: unknown;
  /** Set if it failed. */
  readonly httpErrorStatusCode?: Maybe<number>;
  /** When it was asked for. */
  readonly insertTime?: Maybe<string>;
  /** When it ended. */
  readonly endTime?: Maybe<string>;
}

/**
 * The instances of the cluster's zones.
 * @group GCE
 */
export interface GceNodeListing extends MachineListing<GceInstance> {
  /** Those zones' operations. A `delete` that is `DONE` with no error makes an absence final. */
  readonly history?: readonly GceOperation[] | undefined;
}

function describeZone(project = "", zone = "") {
  const region = zone.slice(0, Math.max(0, zone.lastIndexOf("-")));
  return {
    zone,
    region,
    idPrefix: `gce://${project}/${zone}/`,
    place: `projects/${project}/zones/${zone}`,
  };
}

type Zone = ReturnType<typeof describeZone>;

// Thousands of instances share a few zones, and taking a zone's URL apart for each was a third of the work.
const MAX_KNOWN_ZONES = 256;
const knownZones = /* @__PURE__ */ new Map<string, Zone>();

function readZone(url: unknown): Zone | undefined {
  if (typeof url !== "string") return undefined;
  const known = knownZones.get(url);
  if (known) return known;
  const match = ZONE_URL.exec(url);
  if (!match) return undefined;
  const zone = describeZone(match[1], match[2]);
  if (knownZones.size >= MAX_KNOWN_ZONES) knownZones.clear();
  knownZones.set(url, zone);
  return zone;
}

/** The instance's own project and zone. Go takes the configured project, which may be another. */
const locate = ({ zone, selfLink }: { zone?: unknown; selfLink?: unknown }) =>
  readZone(zone) ?? readZone(selfLink);

function describe(instance: GceInstance): MachineFacts | Observation<never> {
  const { name, status, machineType } = instance;
  if (!name || name.includes("/")) return doubtField("instance.name", "the name of an instance");
  const located = locate(instance);
  if (!located?.region) return doubtField("instance.zone", "the URL of a project's zone");
  const { idPrefix, zone, region } = located;
  return {
    providerId: idPrefix + name,
    name,
    shutdown: SHUT_DOWN.includes(status ?? ""),
    instanceType: takeLastSegment(machineType),
    zone,
    region,
  };
}

const identify = ({ idPrefix, place }: Zone, name: string) => ({ key: idPrefix + name, place });

function identifyId(text: string): MachineIdentity | undefined {
  const id = parse(text, "gce");
  // A warning means that the ID looks damaged, so it would match nothing.
  if (!id.ok || id.diagnostics.length > 0) return undefined;
  // A look-up also finds a machine by its number or its DNS name, but no listed name equals those.
  const { project, zone, instanceId: name } = id.value;
  return INSTANCE_NAME.test(name) ? identify(describeZone(project, zone), name) : undefined;
}

function identifyItem(item: Readonly<Record<string, unknown>>): MachineIdentity | undefined {
  const { kind, name } = item;
  const place = (kind ?? "compute#instance") === "compute#instance" ? locate(item) : undefined;
  return place && name && typeof name === "string" ? identify(place, name) : undefined;
}

const operationSchema = buildQuickSchema(() =>
  z.object({
    operationType: maybeText,
    targetLink: maybeText,
    status: z.optional(z.unknown()),
    error: z.optional(z.unknown()),
    httpErrorStatusCode: maybeNumber,
    insertTime: maybeText,
    endTime: maybeText,
  }),
);

function readEvent(record: unknown): MachineEvent | undefined {
  const read = readReplies(operationSchema(), record);
  if (!read.ok) return undefined;
  const { operationType, targetLink, status, error, httpErrorStatusCode, insertTime, endTime } =
    read.value;
  const [, project, zone, name] = INSTANCE_URL.exec(targetLink ?? "") ?? [];
  if (!name) return undefined;
  const { key } = identify(describeZone(project, zone), name);
  if (operationType === "insert") return { key, kind: "creation", time: endTime || insertTime };
  const hasSucceeded = status === "DONE" && error == null && !httpErrorStatusCode;
  return operationType === "delete" && hasSucceeded
    ? { key, kind: "deletion", time: endTime }
    : undefined;
}

/** @internal */
export const GCE = /* @__PURE__ */ (() =>
  defineObserver({
    ...GCE_ADAPTER.parts,
    options: () => z.object({ stackType: maybeText, ...buildPolicyOption() }),
    describe,
    identifyId,
    identifyItem,
    listNames: ({ name, hostname }) => ({ matched: [name], unmatched: [hostname] }),
    shortenNodeName: cutAtFirstDot,
    readEvent,
  }))();

/**
 * What Compute Engine's record of an instance proves. `TERMINATED`, `STOPPED` and `SUSPENDED` are
 * shut down. A record is never `absent`, because a deleted instance has none.
 *
 * @group GCE
 * @example
 * ```ts
 * import { gceInstance } from "cloud-provider-core/observe";
 *
 * const instance = {
 *   name: "node-1",
 *   zone: "projects/demo/zones/europe-west4-a",
 *   status: "TERMINATED",
 *   networkInterfaces: [{ networkIP: "10.0.0.5" }],
 * };
 * const seen = gceInstance({ instance });
 * if (seen.state === "present") console.log(seen.value.providerId, seen.value.shutdown);
 * ```
 * ```text
 * gce://demo/europe-west4-a/node-1 true
 * ```
 */
export function gceInstance(
  replies: GceReplies,
  options?: GceInstanceOptions,
): Observation<Instance> {
  return GCE.observe(replies, options);
}

/**
 * What a whole listing of Compute Engine instances proves of one. `instanceId` must be its provider
 * ID. A listing that has items, but none in the ID's project and zone, proves nothing.
 *
 * @group GCE
 * @example
 * ```ts
 * import { gceInstanceFromList } from "cloud-provider-core/observe";
 *
 * const instances = [{ name: "node-1", zone: "projects/demo/zones/europe-west4-a" }];
 * for (const instanceId of ["gce://demo/europe-west4-a/node-2", "gce://demo/europe-west4-b/node-2"]) {
 *   console.log(gceInstanceFromList({ instanceId, instances, complete: true }).state);
 * }
 * ```
 * ```text
 * absent
 * unknown
 * ```
 */
export function gceInstanceFromList(
  listing: InstanceListing<GceInstance>,
  options?: GceInstanceOptions,
): Observation<Instance> {
  return observeInListing(GCE, listing, options);
}
