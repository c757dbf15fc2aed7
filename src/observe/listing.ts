/** When a machine that is missing from a listing counts as absent. The rules are the same on every cloud. */
import * as z from "zod/mini";
import { buildQuickSchema } from "../shared/quick-schema.js";
import { isObject, maybeList, maybeText, readReplies } from "../shared/replies.js";
import { quoteText, type Result, makeResult } from "../shared/result.js";
import { listOf, shortText } from "../shared/schema.js";
import type { DoubtAbsence, Identities, MachineIdentity, SoughtNode } from "./cloud.js";
import { doubt, doubtAbout, doubtField, sayAbout } from "./doubts.js";
import type { Instance, InstanceOptions, Observation } from "./observation.js";
import type { Observer, Settings } from "./observer.js";

const listingSchema = buildQuickSchema(() =>
  z.object({
    instances: listOf(z.unknown()),
    complete: z.optional(z.unknown()),
    places: maybeList(shortText),
  }),
);

const instanceIdSchema = buildQuickSchema(() => z.object({ instanceId: maybeText }));

/**
 * Several records can have one ID: pages overlap, and a vSphere replica keeps its original's UUID.
 * The one that leads to the least harm counts, so a stale record cannot taint or delete a Node.
 */
function rateHarm(seen: Observation<Instance>): number {
  if (seen.state === "present") return seen.value.shutdown ? 2 : 0;
  return seen.state === "unknown" ? 1 : 3;
}

/** A listing that has been read once, in which any number of machines can then be sought. */
export class ListingIndex<Machine, Others, Options extends InstanceOptions> {
  readonly identities: Identities;
  /** The last item with each key, and for each item the one before it that has its key. */
  private readonly lastByKey = new Map<string, number>();
  private readonly earlierTwins = new Map<number, number>();
  private readonly machines: (Machine | undefined)[];
  /** The places that were named, and those of the first `placesRead` items. */
  private readonly places: Set<string | undefined>;
  private placesRead = 0;
  private readonly unreadableAt: number;
  private doubtByCloud: DoubtAbsence | undefined;

  constructor(
    readonly observer: Observer<Machine, Others, Options>,
    private readonly listing: z.output<ReturnType<typeof listingSchema>>,
    readonly settings: Settings<Options>,
    readonly findOthers: (machine: Machine) => Others,
  ) {
    this.identities = Array.from(listing.instances, (item) => this.identify(item));
    this.identities.forEach((identity, index) => {
      if (!identity?.key) return;
      const twin = this.lastByKey.get(identity.key);
      if (twin !== undefined) this.earlierTwins.set(index, twin);
      this.lastByKey.set(identity.key, index);
    });
    this.machines = this.identities.map(() => undefined);
    this.places = new Set(listing.places?.map((place) => place.toLowerCase()));
    this.unreadableAt = this.identities.indexOf(undefined);
  }

  readMachine(index: number): Result<Machine> {
    const known = this.machines[index];
    if (known) return { ok: true, value: known, diagnostics: [] };
    const read = this.observer.readRecord(this.listing.instances[index]);
    if (read.ok) this.machines[index] = read.value;
    return read;
  }

  identifyId(instanceId: string): MachineIdentity | undefined {
    const { guessKey, identifyId } = this.observer.cloud;
    const key = guessKey?.(instanceId) ?? instanceId;
    return this.lastByKey.has(key) ? { key } : identifyId(instanceId);
  }

  /** What the records with this key prove. Nothing, if there is none. */
  observeKey(key: string, node?: SoughtNode): Observation<Instance> | undefined {
    const { cloud, observeMachine } = this.observer;
    const options = node && cloud.fitToNode?.(this.settings.options, node);
    const settings = options ? { ...this.settings, options } : this.settings;
    let safest: Observation<Instance> | undefined;
    for (
      let index = this.lastByKey.get(key);
      index !== undefined;
      index = this.earlierTwins.get(index)
    ) {
      const machine = this.readMachine(index);
      const seen = machine.ok
        ? observeMachine(machine.value, this.findOthers(machine.value), settings)
        : doubtAbout(machine);
      if (!safest || rateHarm(seen) <= rateHarm(safest)) safest = seen;
    }
    return safest;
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
      return doubtField(`instances[${this.unreadableAt}]`, "a machine with an ID");
    // Only `true` is the caller's word: JavaScript could pass a page token or the text "false".
    if (complete !== true) return doubt("incomplete-listing");
    if (place === undefined || this.covers(place)) return { state: "absent" };
    return doubt(
      "incomplete-listing",
      `No item is in ${quoteText(place)}. If it was listed and is empty, name it in places.`,
    );
  }

  observeId(instanceId: string): Observation<Instance> {
    const wanted = this.identifyId(instanceId);
    const seen =
      wanted && (this.observeKey(wanted.key) ?? this.observeMissing(instanceId, wanted.place));
    return sayAbout(instanceId, seen ?? doubt("resource-not-named"));
  }

  /** An empty listing that names no places is believed of any: that is how the last machine of a zone is proved absent. */
  private covers(place: string): boolean {
    while (!this.places.has(place) && this.placesRead < this.identities.length) {
      this.places.add(this.identities[this.placesRead++]?.place);
    }
    return this.places.size === 0 || this.places.has(place);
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
    return others.ok ? makeResult(() => others.value) : others;
  };
  const others = (forAll ? observer.cloud.shareOthers?.(given) : undefined) ?? readSameForAll();
  return others.ok
    ? makeResult(new ListingIndex(observer, listing.value, settings.value, others.value))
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
