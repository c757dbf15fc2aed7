import * as z from "zod/mini";
import { compiled } from "../../addresses/compiled.js";
import { reservationsOf } from "../../addresses/providers/aws/read.js";
import type { AwsDescribeOutput, AwsInstance } from "../../addresses/providers/aws/types.js";
import { maybeObject, maybeText, readReplies } from "../../addresses/replies.js";
import { parseProviderId } from "../../providerid/index.js";
import { listOf, shortText } from "../../shared/schema.js";
import { doubt, doubtAbout } from "../doubts.js";
import { observeError } from "../error.js";
import {
  identifying,
  type MachineIdentity,
  type InstanceListing,
  listingObserver,
  type ListingRules,
  observeInListing,
} from "../listing.js";
import type { Instance, Observation } from "../observation.js";
import { awsInstance, type AwsInstanceOptions, EC2_ID, regionOf } from "./aws.js";

/** Several EC2 instances that were asked for at once, and the answer: `pages` or `error`. */
export type AwsBatch = {
  /** The instance IDs, or the provider IDs, of all that the call asked for and of no others. */
  readonly instanceIds: readonly string[];
} & (
  | {
      /** Every reply to DescribeInstances, in order. */
      readonly pages: readonly AwsDescribeOutput[];
      /** Your word that every call succeeded, and that no filter but the IDs could hide an instance. */
      readonly complete: boolean;
    }
  | {
      /** What the call threw. */
      readonly error: unknown;
    }
);

/** A Fargate Node is no EC2 instance, so no listing proves anything about it. */
function identityOf(text: string): MachineIdentity | undefined {
  const id = parseProviderId(text, { provider: "aws" });
  if (!id.ok || !EC2_ID.test(id.value.instanceId)) return undefined;
  return { key: id.value.instanceId, scope: regionOf(id.value.zone ?? "") };
}

// A volume's attachment has an InstanceId too, but its State is text.
const identify = identifying(
  () =>
    z.object({
      InstanceId: z.string().check(z.regex(EC2_ID)),
      State: z.object({}),
      Placement: maybeObject({ AvailabilityZone: maybeText }),
    }),
  ({ InstanceId, Placement }) => ({
    key: InstanceId,
    scope: regionOf(Placement?.AvailabilityZone ?? ""),
  }),
);

const regionSchema = compiled(() => z.object({ region: maybeText, zone: maybeText }));

function rulesWith(options: AwsInstanceOptions | undefined): ListingRules<AwsInstance> {
  return {
    identityOf,
    identify,
    observe: (instance) => awsInstance({ instance }, options),
    // An empty listing names no region, so the options are all that can show it to be the wrong one.
    objection(instanceId) {
      const own = readReplies(regionSchema(), options ?? {});
      if (!own.ok) return doubt("invalid-option");
      const { zone, region } = own.value;
      const listed = zone ? (regionOf(zone) ?? zone) : region;
      const wanted = identityOf(instanceId)?.scope;
      return listed && wanted && listed !== wanted ? doubt("incomplete-listing") : undefined;
    },
  };
}

/**
 * What a whole listing of EC2 instances proves of one. If its provider ID has a zone, the listing
 * must not be from another region.
 *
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
  return observeInListing(listing, rulesWith(options));
}

const questionSchema = compiled(() =>
  z.object({ instanceIds: listOf(shortText), error: z.optional(z.unknown()) }),
);

const answerSchema = compiled(() => {
  const page = z.object({
    Reservations: reservationsOf(z.custom<AwsInstance>()),
    NextToken: z.nullish(z.string()),
  });
  const pages = listOf(page).check(
    z.refine((all) => all.length > 0, "a list of at least one reply"),
  );
  return z.object({ pages, complete: z.optional(z.unknown()) });
});

function pagesObserver(batch: AwsBatch, options: AwsInstanceOptions | undefined) {
  const read = readReplies(answerSchema(), batch);
  if (!read.ok) return () => doubtAbout(read);
  const { pages, complete } = read.value;
  const hasMorePages = Boolean(pages.at(-1)?.NextToken);
  const instances = pages.flatMap(({ Reservations }) => Reservations);
  return listingObserver(instances, complete === true && !hasMorePages, rulesWith(options));
}

/** EC2 fails a whole batch for one unknown ID, so its "not found" counts only for a batch of one. */
function errorObserver(error: unknown, batchSize: number, options: AwsInstanceOptions | undefined) {
  return (instanceId: string): Observation<never> => {
    const seen = observeError(error, { resource: identityOf(instanceId)?.key ?? "" });
    if (seen.state === "unknown" && seen.cause.code !== "InvalidInstanceID.NotFound") return seen;
    if (batchSize > 1) return doubt("batch-not-found");
    return rulesWith(options).objection?.(instanceId, []) ?? seen;
  };
}

/**
 * One observation for each ID of a call to DescribeInstances, keyed as the IDs were given. Ask with
 * an `instance-id` filter: EC2 then leaves out an unknown ID, which makes that one `absent`. With
 * `InstanceIds` it fails the whole call instead, and all of the batch are `unknown`.
 *
 * @example
 * ```ts
 * import { awsInstancesFromBatch } from "cloud-provider-core/observe";
 *
 * const running = { InstanceId: "i-0a", State: { Name: "running" }, Placement: { AvailabilityZone: "eu-west-1a" } };
 * const pages = [{ Reservations: [{ Instances: [running] }] }];
 * const seen = awsInstancesFromBatch({ instanceIds: ["i-0a", "i-0b"], pages, complete: true });
 * for (const [id, { state }] of seen) console.log(id, state);
 * ```
 * ```text
 * i-0a present
 * i-0b absent
 * ```
 */
export function awsInstancesFromBatch(
  batch: AwsBatch,
  options?: AwsInstanceOptions,
): Map<string, Observation<Instance>> {
  const read = readReplies(questionSchema(), batch);
  if (!read.ok) return new Map();
  const { instanceIds, error } = read.value;
  const observe =
    error == null
      ? pagesObserver(batch, options)
      : errorObserver(error, instanceIds.length, options);
  return new Map(instanceIds.map((instanceId) => [instanceId, observe(instanceId)]));
}
