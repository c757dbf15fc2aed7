import * as z from "zod/mini";
import {
  HETZNER_ADAPTER,
  buildHetznerOptionsSchema,
} from "../../addresses/providers/hetzner/adapter.js";
import { SERVER_KEYS } from "../../addresses/providers/hetzner/read.js";
import type {
  HetznerAddressOptions,
  HetznerReplies,
  HetznerServer,
} from "../../addresses/providers/hetzner/types.js";
import type { Maybe } from "../../shared/maybe.js";
import { buildQuickSchema } from "../../shared/quick-schema.js";
import { maybeList, maybeText, readReplies } from "../../shared/replies.js";
import type { MachineEvent, MachineFacts, MachineIdentity } from "../cloud.js";
import { observeInListing } from "../listing.js";
import type {
  Instance,
  InstanceListing,
  InstanceOptions,
  MachineListing,
  Observation,
} from "../observation.js";
import { defineObserver, buildPolicyOption } from "../observer.js";

const PROVIDED_BY_LABEL = "instance.hetzner.cloud/provided-by";

/** The names that the data centres once had, which Go keeps as zones. A newer location is its own zone. */
const ZONES = new Map([
  ["fsn1", "fsn1-dc14"],
  ["nbg1", "nbg1-dc3"],
  ["hel1", "hel1-dc2"],
  ["ash", "ash-dc1"],
  ["hil", "hil-dc1"],
  ["sin", "sin-dc1"],
]);

/**
 * How a Hetzner Cloud server becomes an {@link Instance}.
 * @group Hetzner
 */
export interface HetznerInstanceOptions extends HetznerAddressOptions, InstanceOptions {}

/**
 * The fields that we read of a Hetzner Cloud action.
 * @inline
 */
export interface HetznerAction {
  /** Such as `delete_server`. */
  readonly command?: Maybe<string>;
  /** `running`, `success` or `error`. */
  readonly status?: Maybe<string>;
  /** When it ended. */
  readonly finished?: Maybe<string>;
  /** What it acts on. */
  readonly resources?: Maybe<readonly Readonly<Record<"id", number> & Record<"type", string>>[]>;
}

/**
 * The servers of one project.
 * @group Hetzner
 */
export interface HetznerNodeListing extends MachineListing<HetznerServer> {
  /** Actions, as `GET /servers/actions` lists them. A `delete_server` whose status is `success` makes an absence final. */
  readonly history?: readonly HetznerAction[] | undefined;
}

function describe(server: HetznerServer): MachineFacts {
  const region = server.location?.name ?? "";
  return {
    providerId: `hcloud://${server.id}`,
    name: server.name,
    shutdown: server.status === "off",
    deleting: server.status === "deleting",
    instanceType: server.server_type?.name,
    zone: ZONES.get(region) ?? region,
    region,
    additionalLabels: { [PROVIDED_BY_LABEL]: "cloud" },
  };
}

/** `42` or `hcloud://42`. A Robot server, `hrobot://42` or `hcloud://bm-42`, is in no Cloud listing. */
function identifyId(text: string): MachineIdentity | undefined {
  const key = /^(?:hcloud:\/\/)?0*([1-9]\d*)$/.exec(text)?.[1];
  return key === undefined ? undefined : { key };
}

function identifyItem(item: Readonly<Record<string, unknown>>): MachineIdentity | undefined {
  const isServer = Number.isSafeInteger(item.id) && SERVER_KEYS.some((key) => item[key] != null);
  return isServer ? { key: String(item.id) } : undefined;
}

const actionSchema = buildQuickSchema(() =>
  z.object({
    command: z.enum(["delete_server"]),
    status: z.enum(["success"]),
    finished: maybeText,
    resources: maybeList(z.object({ id: z.number(), type: maybeText })),
  }),
);

function readEvent(record: unknown): MachineEvent | undefined {
  const read = readReplies(actionSchema(), record);
  if (!read.ok) return undefined;
  const server = read.value.resources?.find(({ type }) => type === "server");
  return server && { key: String(server.id), kind: "deletion", time: read.value.finished };
}

/** @internal */
export const HETZNER = /* @__PURE__ */ (() =>
  defineObserver({
    ...HETZNER_ADAPTER.parts,
    options: () => z.extend(buildHetznerOptionsSchema(), buildPolicyOption()),
    describe,
    identifyId,
    identifyItem,
    listNames: ({ name }) => ({ matched: [name], gap: name ? undefined : "has no name" }),
    // Hetzner's CSI driver asks for one of these on Robot servers' Nodes.
    foreignLabels: [
      [PROVIDED_BY_LABEL, "robot"],
      ["instance.hetzner.cloud/is-root-server", "true"],
    ],
    readEvent,
  }))();

/**
 * What Hetzner Cloud's record of a server proves. `off` is shut down. A record is never `absent`,
 * even while its status is `deleting`.
 *
 * @group Hetzner
 * @example
 * ```ts
 * import { hetznerInstance } from "cloud-provider-core/observe";
 *
 * const server = {
 *   id: 42,
 *   status: "running",
 *   location: { name: "fsn1" },
 *   private_net: [{ network: 4711, ip: "10.0.0.5" }],
 * };
 * const seen = hetznerInstance({ server }, { networkId: 4711 });
 * if (seen.state === "present") console.log(seen.value.zone, seen.value.addresses);
 * ```
 * ```text
 * fsn1-dc14 [ { type: 'InternalIP', address: '10.0.0.5' } ]
 * ```
 */
export function hetznerInstance(
  replies: HetznerReplies,
  options?: HetznerInstanceOptions,
): Observation<Instance> {
  return HETZNER.observe(replies, options);
}

/**
 * What a whole listing of a Hetzner Cloud project's servers proves of one. A listing does not name
 * its project, so another project's token makes every server absent.
 *
 * @group Hetzner
 * @example
 * ```ts
 * import { hetznerInstanceFromList } from "cloud-provider-core/observe";
 *
 * for (const instanceId of ["hcloud://42", "hrobot://42"]) {
 *   console.log(hetznerInstanceFromList({ instanceId, instances: [], complete: true }).state);
 * }
 * ```
 * ```text
 * absent
 * unknown
 * ```
 */
export function hetznerInstanceFromList(
  listing: InstanceListing<HetznerServer>,
  options?: HetznerInstanceOptions,
): Observation<Instance> {
  return observeInListing(HETZNER, listing, options);
}
