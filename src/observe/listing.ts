/** When a machine that is missing from a listing counts as absent. The rules are the same on every cloud. */
import * as z from "zod/mini";
import { compiled } from "../addresses/compiled.js";
import { maybeText, readReplies } from "../addresses/replies.js";
import { listOf } from "../shared/schema.js";
import { doubt, doubtAbout, malformedField } from "./doubts.js";
import type { Instance, Observation } from "./observation.js";

/** A listing in which to look for one machine. */
export interface InstanceListing<Item> {
  /** The Node's provider ID, or the cloud's own ID for the machine. */
  readonly instanceId: string;
  /** The items of every page. */
  readonly instances: readonly Item[];
  /** Your word that every call succeeded, that no page is missing and that no filter hid the machine. */
  readonly complete: boolean;
}

// 3f2b8c1e-7a45-4d09-9e6b-52c0d1a7f384
export const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Which machine an ID or a listed item stands for. */
export interface MachineIdentity {
  /** Equal for every spelling of one machine's ID. */
  readonly key: string;
  /** What one listing covers, such as a region or a resource group, where the ID tells. */
  readonly scope?: string | undefined;
}

/** What differs from cloud to cloud. */
export interface ListingRules<Item> {
  /** Nothing, unless `instanceId` names a machine that this cloud's listings would hold. */
  identityOf(instanceId: string): MachineIdentity | undefined;
  /** Nothing, unless the item is one of this cloud's machines. */
  identify(item: unknown): MachineIdentity | undefined;
  /** What the item proves, once it has been found. */
  observe(item: Item): Observation<Instance>;
  /** A reason of the cloud's own not to believe that a machine is absent. */
  objection?(instanceId: string, items: readonly Item[]): Observation<never> | undefined;
}

/**
 * An `identify` that reads the item by a schema.
 * @internal
 */
export function identifying<Fields>(
  build: () => z.ZodMiniType<Fields>,
  identityOf: (fields: Fields) => MachineIdentity | undefined,
): (item: unknown) => MachineIdentity | undefined {
  const schema = compiled(build);
  return (item) => {
    const read = readReplies(schema(), item);
    return read.ok ? identityOf(read.value) : undefined;
  };
}

const listingSchema = compiled(() =>
  z.object({
    instanceId: maybeText,
    instances: listOf(z.unknown()),
    complete: z.optional(z.unknown()),
  }),
);

function isRunning(seen: Observation<Instance>): boolean {
  return seen.state === "present" && !seen.value.shutdown;
}

/**
 * Several records can have one ID: pages overlap, and a vSphere replica keeps its original's UUID.
 * The one that leads to the least harm counts, so a stale record cannot taint or delete a Node.
 */
function safestOf(observations: readonly Observation<Instance>[]) {
  return (
    observations.find(isRunning) ??
    observations.find(({ state }) => state === "unknown") ??
    observations.find(({ state }) => state === "present") ??
    observations[0]
  );
}

/** Reads the items once, and gives a function that observes any ID among them. */
export function listingObserver<Item>(
  items: readonly Item[],
  complete: unknown,
  rules: ListingRules<Item>,
): (instanceId: string) => Observation<Instance> {
  const identities = items.map((item) => rules.identify(item));
  const itemsByKey = new Map<string | undefined, Item[]>();
  items.forEach((item, index) => {
    const key = identities[index]?.key;
    const earlier = itemsByKey.get(key);
    if (earlier) earlier.push(item);
    else itemsByKey.set(key, [item]);
  });
  const scopes = new Set(identities.map((identity) => identity?.scope));
  const unreadableAt = identities.indexOf(undefined);

  return (instanceId) => {
    const wanted = rules.identityOf(instanceId);
    if (!wanted) return doubt("resource-not-named");
    const matches = itemsByKey.get(wanted.key) ?? [];
    const seen = safestOf(matches.map((item) => rules.observe(item)));
    if (seen) return seen;

    const objection = rules.objection?.(instanceId, items);
    if (objection) return objection;
    // An item that cannot be read may be the very machine.
    if (unreadableAt >= 0)
      return malformedField(`instances[${unreadableAt}]`, "a machine with an ID");
    const isElsewhere = wanted.scope !== undefined && items.length > 0 && !scopes.has(wanted.scope);
    // Only `true` is the caller's word: JavaScript could pass a page token or the text "false".
    return complete === true && !isElsewhere ? { state: "absent" } : doubt("incomplete-listing");
  };
}

/** What a listing proves of one machine. An absence is never final: it may be another account's listing. */
export function observeInListing<Item>(
  listing: InstanceListing<Item>,
  rules: ListingRules<Item>,
): Observation<Instance> {
  const read = readReplies(listingSchema(), listing);
  if (!read.ok) return doubtAbout(read);
  const { instanceId, instances, complete } = read.value;
  return listingObserver(instances as Item[], complete, rules)(instanceId ?? "");
}
