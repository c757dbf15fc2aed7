import * as z from "zod/mini";
import { buildReservationsSchema } from "../../addresses/providers/aws/read.js";
import type { AwsDescribeOutput } from "../../addresses/providers/aws/types.js";
import { buildQuickSchema } from "../../shared/quick-schema.js";
import { readReplies } from "../../shared/replies.js";
import { listOf, shortText } from "../../shared/schema.js";
import { doubt, doubtAbout, sayAbout } from "../doubts.js";
import { observeError } from "../error.js";
import { indexListing } from "../listing.js";
import type { Instance, Observation } from "../observation.js";
import { AWS, type AwsInstanceOptions } from "./aws.js";

/**
 * Several EC2 instances that were asked for at once, and the answer: `pages` or `error`.
 * @group AWS
 */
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

const questionSchema = buildQuickSchema(() =>
  z.object({ instanceIds: listOf(shortText), error: z.optional(z.unknown()) }),
);

const answerSchema = buildQuickSchema(() => {
  const page = z.object({
    Reservations: buildReservationsSchema(z.unknown()),
    NextToken: z.nullish(z.string()),
  });
  const pages = listOf(page).check(
    z.refine((all) => all.length > 0, "a list of at least one reply"),
  );
  return z.object({ pages, complete: z.optional(z.unknown()) });
});

type ObserveId = (instanceId: string) => Observation<Instance>;

function readInstances(
  instances: readonly unknown[],
  complete: boolean,
  options: unknown,
): ObserveId {
  const index = indexListing(AWS, { instances, complete }, options);
  return (instanceId) => (index.ok ? index.value.observeId(instanceId) : doubtAbout(index));
}

function readPages(batch: AwsBatch, options: unknown): ObserveId {
  const read = readReplies(answerSchema(), batch);
  if (!read.ok) return () => doubtAbout(read);
  const { pages, complete } = read.value;
  const instances = pages.flatMap(({ Reservations }) => Reservations);
  return readInstances(instances, complete === true && !pages.at(-1)?.NextToken, options);
}

/** EC2 fails a whole batch for one unknown ID, so its "not found" counts only for a batch of one. */
function readError(error: unknown, batchSize: number, options: unknown): ObserveId {
  return (instanceId) => {
    const seen = observeError(error, { resource: AWS.cloud.identifyId(instanceId)?.key ?? "" });
    if (seen.state === "unknown" && seen.cause.code !== "InvalidInstanceID.NotFound") return seen;
    if (batchSize > 1) return doubt("batch-not-found");
    // It then proves what an empty listing does.
    return seen.state === "absent" ? readInstances([], true, options)(instanceId) : seen;
  };
}

/**
 * One observation for each ID of a call to DescribeInstances, keyed as the IDs were given. Ask with
 * an `instance-id` filter: EC2 then leaves out an unknown ID, which makes that one `absent`. With
 * `InstanceIds` it fails the whole call instead, and all of the batch are `unknown`.
 *
 * @group AWS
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
    error == null ? readPages(batch, options) : readError(error, instanceIds.length, options);
  return new Map(instanceIds.map((id) => [id, sayAbout(id, observe(id))]));
}
