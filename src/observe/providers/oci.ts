import * as z from "zod/mini";
import {
  type CheckedVnic,
  listVnicCandidates,
  buildVnicsSchema,
} from "../../addresses/providers/oci/adapter.js";
import { acceptCommandLineForm } from "../../addresses/providers/oci/command-line.js";
import type { OciVnics, Printed } from "../../addresses/providers/oci/types.js";
import { groupBy } from "../../shared/group-by.js";
import type { Maybe } from "../../shared/maybe.js";
import { buildQuickSchema } from "../../shared/quick-schema.js";
import { inside, looseText, maybeList, maybeText, readReplies } from "../../shared/replies.js";
import { type Result, makeResult } from "../../shared/result.js";
import { listOf, shortText } from "../../shared/schema.js";
import type { MachineFacts, MachineIdentity, MachineNames } from "../cloud.js";
import { doubtField } from "../doubts.js";
import { observeInListing } from "../listing.js";
import type {
  Instance,
  InstanceListing,
  InstanceOptions,
  MachineListing,
  Observation,
} from "../observation.js";
import { defineObserver, buildPolicyOption } from "../observer.js";

// ocid1.instance.oc1.iad.anuwcljt, whose region is iad
const INSTANCE_OCID = /^ocid1\.instance\.(?:[\w-]*\.([\w-]*)\.)?[\w.-]+$/;

/**
 * The fields that we read of an OCI instance. The SDK's `Instance` fits.
 * @group OCI
 */
export interface OciInstance {
  /** Its OCID. */
  readonly id: string;
  /** Such as `RUNNING`. */
  readonly lifecycleState: string;
  /** Its name. */
  readonly displayName?: Maybe<string>;
  /** Gives the instance type. */
  readonly shape?: Maybe<string>;
  /** Gives the zone. */
  readonly availabilityDomain?: Maybe<string>;
  /** Gives the region. */
  readonly region?: Maybe<string>;
  /** Never set. It keeps a VNIC from fitting this type. */
  readonly subnetId?: undefined;
}

/**
 * What OCI said of one instance, as its API, its SDK or the `oci` command gives it.
 * @group OCI
 */
export interface OciReplies {
  /** The instance, the SDK's reply to GetInstance, or what the `oci` command prints. */
  readonly instance:
    | OciInstance
    | Printed
    | Readonly<Record<"instance", OciInstance>>
    | Readonly<Record<"data", Printed>>;
  /** Its attached VNICs. Without them it has no addresses. */
  readonly vnics?: OciVnics | undefined;
}

/**
 * Every item of ListInstances for a compartment, with the VNICs of the one instance that is sought.
 * @group OCI
 */
export interface OciListing
  extends InstanceListing<OciInstance | Printed>, Omit<OciReplies, "instance"> {}

/**
 * Every item of ListInstances for the cluster's compartments.
 * @group OCI
 */
export interface OciNodeListing extends MachineListing<OciInstance | Printed> {
  /** The VNICs of all the instances, in the cluster's VCN. Without them none has addresses. */
  readonly vnics?: OciVnics | undefined;
  /** The items of ListVnicAttachments, which say whose each VNIC is. */
  readonly vnicAttachments?:
    | readonly (
        Printed | Readonly<Partial<Record<"instanceId" | "vnicId" | "lifecycleState", string>>>
      )[]
    | undefined;
}

function buildInstanceSchema() {
  const instance = acceptCommandLineForm(
    z.object({
      id: shortText,
      lifecycleState: shortText,
      displayName: looseText,
      shape: looseText,
      availabilityDomain: looseText,
      region: looseText,
    }),
  );
  return z.union(
    [instance, inside("instance", instance), inside("data", instance)],
    "one OCI instance",
  );
}

/** @internal */
interface Others {
  readonly vnics?: Maybe<readonly CheckedVnic[]>;
}

const buildOthersSchema = () => z.object({ vnics: z.nullish(buildVnicsSchema()) });

const sharedSchema = buildQuickSchema(() => {
  const attachment = z.object({
    instanceId: maybeText,
    vnicId: maybeText,
    lifecycleState: maybeText,
  });
  return z.extend(buildOthersSchema(), {
    instances: listOf(z.unknown()),
    vnicAttachments: maybeList(acceptCommandLineForm(attachment)),
  });
});

/** A VNIC does not name its instance, so without the attachments it is only known whose it is if there is just one. */
function shareOthers(listing: unknown): Result<(instance: OciInstance) => Others> {
  const read = readReplies(sharedSchema(), listing);
  if (!read.ok) return read;
  const { instances, vnics, vnicAttachments } = read.value;
  if (!vnics || !vnicAttachments)
    return makeResult(() => (instances.length === 1 ? { vnics } : {}));
  const attached = vnicAttachments.filter(({ lifecycleState }) => lifecycleState === "ATTACHED");
  const owners = new Map(attached.map(({ vnicId, instanceId }) => [vnicId, instanceId]));
  const byOwner = groupBy(vnics, ({ id }) => id && owners.get(id));
  return makeResult(({ id }) => ({ vnics: byOwner.get(id) ?? [] }));
}

function describe(instance: OciInstance): MachineFacts | Observation<never> {
  const { id, lifecycleState: state, availabilityDomain: domain } = instance;
  if (!id) return doubtField("instance.id", "an OCID");
  if (!state) return doubtField("instance.lifecycleState", "the name of a state");
  const providerId = `oci://${id}`;
  if (state === "TERMINATED") return { state: "absent", final: true, about: providerId };
  if (state === "TERMINATING") return { state: "absent", deleting: true, about: providerId };
  return {
    providerId,
    name: instance.displayName,
    shutdown: state === "STOPPING" || state === "STOPPED",
    instanceType: instance.shape,
    // What stands before the colon is the tenancy's own prefix.
    zone: domain?.slice(domain.indexOf(":") + 1),
    region: instance.region,
  };
}

/** Only an instance's OCID gives an identity. Virtual nodes are never listed. */
function identifyOcid(text: unknown): MachineIdentity | undefined {
  const [key, place = ""] =
    (typeof text === "string" && INSTANCE_OCID.exec(text.toLowerCase())) || [];
  return key === undefined ? undefined : { key, place };
}

/**
 * Go looks for the display name, and then for a VNIC that has the name as an IP or begins it with its
 * host name. Here that host name must be the whole of the name's first label, so `web-1` is not taken for `web-10`.
 */
function listNames(
  { displayName, lifecycleState: state }: OciInstance,
  _options: unknown,
  { vnics }: Others,
): MachineNames {
  if (state === "TERMINATED" || state === "TERMINATING") return { matched: [] };
  const fallback: Maybe<string>[] = [];
  for (const { publicIp, privateIp, ipv6Addresses, hostnameLabel } of vnics ?? []) {
    fallback.push(publicIp, privateIp, ipv6Addresses?.[0]?.replaceAll(":", "-"), hostnameLabel);
  }
  return {
    matched: [displayName],
    fallback,
    gap: vnics
      ? undefined
      : "may have the name on a VNIC, and vnics or vnicAttachments was not given",
  };
}

/** @internal */
export const OCI = /* @__PURE__ */ defineObserver({
  key: "instance",
  machine: (): z.ZodMiniType<OciInstance> => buildInstanceSchema(),
  others: (): z.ZodMiniType<Others> => buildOthersSchema(),
  options: () => z.object(buildPolicyOption()),
  listCandidates: (_instance, _options, { vnics }) => listVnicCandidates(vnics ?? []),
  describe,
  nameMissingReply: (_instance, { vnics }) => (vnics ? undefined : "vnics"),
  identifyId: (text) => identifyOcid(text.replace(/^oci:\/\//i, "")),
  identifyItem: ({ id }) => identifyOcid(id),
  listNames,
  shareOthers,
});

/**
 * What OCI's record of an instance proves. `STOPPING` and `STOPPED` are shut down, `TERMINATING`
 * is absent, `TERMINATED` is a final absence, and an instance in any other state exists.
 *
 * @group OCI
 * @example
 * ```ts
 * import { ociInstance } from "cloud-provider-core/observe";
 *
 * const instance = { id: "ocid1.instance.oc1.iad.abc", lifecycleState: "TERMINATED" };
 * console.log(ociInstance({ instance }).state);
 * ```
 * ```text
 * absent
 * ```
 */
export function ociInstance(replies: OciReplies, options?: InstanceOptions): Observation<Instance> {
  return OCI.observe(replies, options);
}

/**
 * What a listing proves of one instance. OCI's 404 cannot tell "gone" from "forbidden", but a whole
 * listing that succeeded can. The absence is not final: the instance may be in another compartment.
 *
 * @group OCI
 * @example
 * ```ts
 * import { ociInstanceFromList } from "cloud-provider-core/observe";
 *
 * const instanceId = "oci://ocid1.instance.oc1.iad.abc";
 * const instances = [{ id: "ocid1.instance.oc1.iad.xyz", lifecycleState: "RUNNING" }];
 * console.log(ociInstanceFromList({ instanceId, instances, complete: true }).state);
 * console.log(ociInstanceFromList({ instanceId, instances, complete: false }).state);
 * ```
 * ```text
 * absent
 * unknown
 * ```
 */
export function ociInstanceFromList(
  listing: OciListing,
  options?: InstanceOptions,
): Observation<Instance> {
  return observeInListing(OCI, listing, options);
}
