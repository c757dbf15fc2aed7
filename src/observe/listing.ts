/** When a machine that is missing from a listing counts as absent. The rules are the same on every cloud. */
import * as z from "zod/mini";
import { groupBy } from "../shared/group-by.js";
import { quickSchema } from "../shared/quick-schema.js";
import { isObject, maybeList, maybeText, readReplies } from "../shared/replies.js";
import { quoted, type Result, resultOf } from "../shared/result.js";
import { listOf, shortText } from "../shared/schema.js";
import type { DoubtAbsence, Identities, MachineIdentity, SoughtNode } from "./cloud.js";
import { doubt, doubtAbout, malformedField, sayAbout } from "./doubts.js";
import type { Instance, InstanceOptions, Observation } from "./observation.js";
import type { Observer, Settings } from "./observer.js";

export { UUID } from "../providerid/uuid.js";

const listingSchema = quickSchema(() =>
  z.object({
    instances: listOf(z.unknown()),
    complete: z.optional(z.unknown()),
    places: maybeList(shortText),
  }),
);

const instanceIdSchema = quickSchema(() => z.object({ instanceId: maybeText }));

/**
 * Several records can have one ID: pages overlap, and a vSphere replica keeps its original's UUID.
 * The one that leads to the least harm counts, so a stale record cannot taint or delete a Node.
 */
function chooseSafest(observations: readonly Observation<Instance>[]) {
  return (
    observations.find((seen) => seen.state === "present" && !seen.value.shutdown) ??
    observations.find(({ state }) => state === "unknown") ??
    observations.find(({ state }) => state === "present") ??
    observations[0]
  );
}

/** A listing that has been read once, in which any number of machines can then be sought. */
export class ListingIndex<Machine, Others, Options extends InstanceOptions> {
  readonly identities: Identities;
  private readonly indexesByKey: ReadonlyMap<string | undefined, readonly number[]>;
  private readonly machines: (Result<Machine> | undefined)[];
  private readonly places: ReadonlySet<string | undefined>;
  private readonly unreadableAt: number;
  private doubtByCloud: DoubtAbsence | undefined;

  constructor(
    readonly observer: Observer<Machine, Others, Options>,
    private readonly listing: z.output<ReturnType<typeof listingSchema>>,
    readonly settings: Settings<Options>,
    readonly findOthers: (machine: Machine) => Others,
  ) {
    const items = listing.instances;
    this.identities = Array.from(items, (item) => this.identify(item));
    this.indexesByKey = groupBy(items.keys(), (index) => this.identities[index]?.key);
    this.machines = this.identities.map(() => undefined);
    const named = listing.places?.map((place) => place.toLowerCase()) ?? [];
    this.places = new Set([...this.identities.map((identity) => identity?.place), ...named]);
    this.unreadableAt = this.identities.indexOf(undefined);
  }

  readMachine(index: number): Result<Machine> {
    const { cloud, readMachine } = this.observer;
    return (this.machines[index] ??= readMachine({ [cloud.key]: this.listing.instances[index] }));
  }

  /** What the records with this key prove. Nothing, if there is none. */
  observeKey(key: string, node?: SoughtNode): Observation<Instance> | undefined {
    const { cloud, observeMachine } = this.observer;
    const options = node && cloud.fitToNode?.(this.settings.options, node);
    const settings = options ? { ...this.settings, options } : this.settings;
    const observations = this.indexesByKey.get(key)?.map((index) => {
      const machine = this.readMachine(index);
      return machine.ok
        ? observeMachine(machine.value, this.findOthers(machine.value), settings)
        : doubtAbout(machine);
    });
    return observations && chooseSafest(observations);
  }

  /** What it proves that no item is the machine. That is never final: it may be another account's listing. */
  observeMissing(
    instanceId: string,
    place: string | undefined,
    nodeName?: string,
  ): Observation<never> {
    const { instances, complete } = this.listing;
    this.doubtByCloud ??= this.observer.cloud.findDoubts?.(
      instances,
      this.settings.options,
      this.identities,
    );
    const doubted = this.doubtByCloud?.(instanceId, nodeName);
    if (doubted) return doubted;
    // An item that cannot be read may be the very machine.
    if (this.unreadableAt >= 0)
      return malformedField(`instances[${this.unreadableAt}]`, "a machine with an ID");
    // Only `true` is the caller's word: JavaScript could pass a page token or the text "false".
    if (complete !== true) return doubt("incomplete-listing");
    if (place === undefined || this.places.size === 0 || this.places.has(place))
      return { state: "absent" };
    return doubt(
      "incomplete-listing",
      `No item is in ${quoted(place)}. If it was listed and is empty, name it in places.`,
    );
  }

  observeId(instanceId: string): Observation<Instance> {
    const wanted = this.observer.cloud.identifyId(instanceId);
    const seen =
      wanted && (this.observeKey(wanted.key) ?? this.observeMissing(instanceId, wanted.place));
    return sayAbout(instanceId, seen ?? doubt("resource-not-named"));
  }

  private identify(item: unknown): MachineIdentity | undefined {
    try {
      return isObject(item) ? this.observer.cloud.identifyItem(item) : undefined;
    } catch {
      return undefined;
    }
  }
}

/** Reads a listing, its other replies and the options. With `forAll`, those replies are about all its machines. */
export function indexListing<Machine, Others, Options extends InstanceOptions>(
  observer: Observer<Machine, Others, Options>,
  given: unknown,
  options: unknown,
  { forAll = false } = {},
): Result<ListingIndex<Machine, Others, Options>> {
  const listing = readReplies(listingSchema(), given);
  if (!listing.ok) return listing;
  const settings = observer.readSettings(options);
  if (!settings.ok) return settings;
  const readSameForAll = (): Result<() => Others> => {
    const others = observer.readOthers(given);
    return others.ok ? resultOf(() => others.value) : others;
  };
  const others = (forAll ? observer.cloud.shareOthers?.(given) : undefined) ?? readSameForAll();
  return others.ok
    ? resultOf(new ListingIndex(observer, listing.value, settings.value, others.value))
    : others;
}

/** What a listing proves of the one machine that its `instanceId` names. */
export function observeInListing<Machine, Others, Options extends InstanceOptions>(
  observer: Observer<Machine, Others, Options>,
  listing: unknown,
  options: unknown,
): Observation<Instance> {
  const read = readReplies(instanceIdSchema(), listing);
  if (!read.ok) return doubtAbout(read);
  const instanceId = read.value.instanceId ?? "";
  const index = indexListing(observer, listing, options);
  return index.ok ? index.value.observeId(instanceId) : sayAbout(instanceId, doubtAbout(index));
}
