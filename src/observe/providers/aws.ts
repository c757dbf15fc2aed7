import * as z from "zod/mini";
import { AWS_ADAPTER, buildAwsOptionFields } from "../../addresses/providers/aws/adapter.js";
import type {
  AwsAddressOptions,
  AwsInstance,
  AwsReplies,
} from "../../addresses/providers/aws/types.js";
import { parse } from "../../providerid/parse.js";
import { isObject, maybeText } from "../../shared/replies.js";
import type { DoubtAbsence, MachineFacts, MachineIdentity, MachineNames } from "../cloud.js";
import { doubt, doubtField } from "../doubts.js";
import { isLabelValue } from "../label-value.js";
import { observeInListing } from "../listing.js";
import { cutAtFirstDot } from "../names.js";
import type { Instance, InstanceListing, InstanceOptions, Observation } from "../observation.js";
import { defineObserver, buildPolicyOption } from "../observer.js";

const ZONE_ID_LABEL = "topology.k8s.aws/zone-id";

// i-0123456789abcdef0
const EC2_ID = /^i-[\da-z]+$/;

/**
 * How an EC2 instance becomes an {@link Instance}. A parsed AWS config fits.
 * @group AWS
 */
export interface AwsInstanceOptions extends AwsAddressOptions, InstanceOptions {
  /** The controller's region. Default: the one that the instance's zone begins with. */
  readonly region?: string | undefined;
  /** The controller's own zone. As in Go, the region that it begins with beats `region`. */
  readonly zone?: string | undefined;
  /** With it, a Node's name matches only an instance that has the tag `kubernetes.io/cluster/ID`, or `KubernetesCluster` with this value. */
  readonly kubernetesClusterId?: string | undefined;
  /** The config's older name for the same. */
  readonly kubernetesClusterTag?: string | undefined;
}

const buildOptionsSchema = () =>
  z.object({
    ...buildAwsOptionFields(),
    ...buildPolicyOption(),
    region: maybeText,
    zone: maybeText,
    kubernetesClusterId: maybeText,
    kubernetesClusterTag: maybeText,
  });

/** @internal */
type Options = z.output<ReturnType<typeof buildOptionsSchema>>;

/** `us-west-2` of `us-west-2a`, and of the local zone `us-west-2-lax-1a`. */
function findRegion(zone: unknown): string | undefined {
  return typeof zone === "string" ? /^(?:[a-zA-Z]+-)+\d+/.exec(zone)?.[0] : undefined;
}

function describe(instance: AwsInstance, options: Options): MachineFacts | Observation<never> {
  const { InstanceId: instanceId, State, Placement } = instance;
  if (!instanceId || !EC2_ID.test(instanceId))
    return doubtField("instance.InstanceId", "an instance's ID");
  if (!State?.Name) return doubtField("instance.State.Name", "the name of a state");
  const zone = Placement?.AvailabilityZone;
  const providerId = zone && !zone.includes("/") ? `aws:///${zone}/${instanceId}` : undefined;
  if (State.Name === "terminated")
    return { state: "absent", final: true, about: providerId ?? instanceId };

  const zonePath = "instance.Placement.AvailabilityZone";
  if (!providerId) return doubtField(zonePath, "the name of a zone");
  const region = options.zone ? findRegion(options.zone) : options.region || findRegion(zone);
  if (!region && options.zone) return doubt("invalid-option", "zone must begin with a region.");
  if (!region)
    return doubtField(zonePath, "a zone that begins with its region, unless region is set");
  const zoneId = Placement?.AvailabilityZoneId ?? undefined;
  return {
    providerId,
    name: instance.PrivateDnsName,
    shutdown: State.Name === "stopped",
    deleting: State.Name === "shutting-down",
    instanceType: instance.InstanceType,
    zone,
    region,
    additionalLabels: isLabelValue(zoneId) ? { [ZONE_ID_LABEL]: zoneId } : undefined,
  };
}

/** A Fargate Node is no EC2 instance, so no listing proves anything about it. */
function identifyId(text: string): MachineIdentity | undefined {
  const id = parse(text, "aws");
  if (!id.ok || !EC2_ID.test(id.value.instanceId)) return undefined;
  return { key: id.value.instanceId, place: findRegion(id.value.zone) };
}

function identifyItem({ InstanceId: key, State, Placement }: Readonly<Record<string, unknown>>) {
  // A volume's attachment has an InstanceId too, but its State is text.
  if (typeof key !== "string" || !EC2_ID.test(key) || !isObject(State)) return undefined;
  return { key, place: findRegion(isObject(Placement) && Placement.AvailabilityZone) };
}

/** An empty listing names no region, so the options are all that can show it to be the wrong one. */
function findDoubts(_items: unknown, { zone, region }: Options): DoubtAbsence {
  const listed = zone ? (findRegion(zone) ?? zone) : region;
  return (instanceId) => {
    const wanted = identifyId(instanceId)?.place;
    return listed && wanted && listed !== wanted ? doubt("incomplete-listing") : undefined;
  };
}

/** The adapter has not checked the tags, which it does not need. */
function hasClusterTag(tags: unknown, cluster: string): boolean {
  const key = `kubernetes.io/cluster/${cluster}`;
  const isOwn = (tag: unknown) =>
    isObject(tag) &&
    (tag.Key === key || (tag.Key === "KubernetesCluster" && tag.Value === cluster));
  return Array.isArray(tags) && tags.some(isOwn);
}

/** A private DNS name comes from an IP, so another VPC or a terminated instance can have the same one. */
function listNames(
  { InstanceId, PrivateDnsName: name, State, Tags }: AwsInstance,
  options: Options,
): MachineNames {
  if (State?.Name === "terminated") return { matched: [InstanceId] };
  const cluster = options.kubernetesClusterTag || options.kubernetesClusterId;
  if (cluster && !hasClusterTag(Tags, cluster)) return { matched: [InstanceId], unmatched: [name] };
  return { matched: [InstanceId, name], gap: name == null ? "has no PrivateDnsName" : undefined };
}

/** @internal */
export const AWS = /* @__PURE__ */ (() =>
  defineObserver({
    ...AWS_ADAPTER.parts,
    options: buildOptionsSchema,
    describe,
    identifyId,
    guessKey: (id) => (id.startsWith("aws:///") ? id.slice(id.lastIndexOf("/") + 1) : id),
    identifyItem,
    findDoubts,
    listNames,
    matchHint:
      "With the option kubernetesClusterId, only an instance that has that cluster's tag matches.",
    // i-0123456789abcdef0.eu-west-1.compute.internal
    shortenNodeName: (name) => (name.startsWith("i-") ? cutAtFirstDot(name) : name),
  }))();

/**
 * What EC2's record of an instance proves. `stopped` is shut down, `terminated` is a final absence,
 * and an instance in any other state exists. A reply that holds no instance is `unknown`.
 *
 * @group AWS
 * @example
 * ```ts
 * import { awsInstance } from "cloud-provider-core/observe";
 *
 * const instance = {
 *   InstanceId: "i-0123456789abcdef0",
 *   State: { Name: "stopped" },
 *   Placement: { AvailabilityZone: "eu-west-1a" },
 * };
 * const seen = awsInstance({ instance });
 * if (seen.state === "present") console.log(seen.value.providerId, seen.value.shutdown);
 * ```
 * ```text
 * aws:///eu-west-1a/i-0123456789abcdef0 true
 * ```
 */
export function awsInstance(
  replies: AwsReplies,
  options?: AwsInstanceOptions,
): Observation<Instance> {
  return AWS.observe(replies, options);
}

/**
 * What a whole listing of EC2 instances proves of one. If its provider ID has a zone, the listing
 * must not be from another region.
 *
 * @group AWS
 * @example
 * ```ts
 * import { awsInstanceFromList } from "cloud-provider-core/observe";
 *
 * const listing = { instanceId: "aws:///eu-west-1a/i-0123456789abcdef0", instances: [], complete: true };
 * console.log(awsInstanceFromList(listing, { region: "eu-west-1" }).state);
 * console.log(awsInstanceFromList(listing, { region: "us-east-2" }).state);
 * ```
 * ```text
 * absent
 * unknown
 * ```
 */
export function awsInstanceFromList(
  listing: InstanceListing<AwsInstance>,
  options?: AwsInstanceOptions,
): Observation<Instance> {
  return observeInListing(AWS, listing, options);
}
