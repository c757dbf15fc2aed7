/** From one listing to an observation for each Node. */
import * as z from "zod/mini";
import { buildQuickSchema } from "../shared/quick-schema.js";
import { maybeList, maybeObject, maybeText, readReplies } from "../shared/replies.js";
import { shortText } from "../shared/schema.js";
import type { SoughtNode } from "./cloud.js";
import { doubt, doubtAbout } from "./doubts.js";
import { findDeletionTimes, toEpochMs } from "./history.js";
import { indexListing, type ListingIndex } from "./listing.js";
import { NameIndex } from "./names.js";
import type { Instance, InstanceOptions, Observation } from "./observation.js";
import type { Observer } from "./observer.js";

const historySchema = buildQuickSchema(() => z.object({ history: maybeList(z.unknown()) }));

const lifeSchema = buildQuickSchema(() => {
  const time = z.nullish(z.union([shortText, z.date()]));
  return z.object({
    metadata: z.object({ creationTimestamp: time }),
    status: maybeObject({ conditions: maybeList(z.object({ lastHeartbeatTime: time })) }),
  });
});

const addressesSchema = buildQuickSchema(() =>
  z.object({ status: maybeObject({ addresses: maybeList(z.object({ address: shortText })) }) }),
);

/** The parts of a Node that say which machine is its own. */
export const nodeSchema = buildQuickSchema(() =>
  z.object({
    metadata: maybeObject({
      name: maybeText,
      labels: z.nullish(z.custom<Readonly<Record<string, unknown>>>()),
    }),
    spec: maybeObject({ providerID: maybeText }),
  }),
);

/** A Node that fits {@link nodeSchema}. It is the caller's own object, so other schemas can read more of it. */
export type CheckedNode = z.output<ReturnType<typeof nodeSchema>>;

/** When the Node was made or last sent a heartbeat. NaN if it does not say when it was made. */
function findLastSignOfLife(node: unknown): number {
  const read = readReplies(lifeSchema(), node);
  if (!read.ok) return NaN;
  const { metadata, status } = read.value;
  const heartbeats =
    status?.conditions?.flatMap(({ lastHeartbeatTime }) => lastHeartbeatTime ?? []) ?? [];
  return heartbeats.reduce(
    (latest, time) => Math.max(latest, toEpochMs(time)),
    toEpochMs(metadata.creationTimestamp),
  );
}

function describeNode(node: CheckedNode): SoughtNode {
  return {
    name: node.metadata?.name ?? "",
    readAddresses() {
      const read = readReplies(addressesSchema(), node);
      return read.ok ? read.value.status?.addresses : undefined;
    },
  };
}

class NodeObserver<Machine, Others, Options extends InstanceOptions> {
  private readonly names: NameIndex<Machine, Others, Options>;
  private keysOfNodes: ReadonlySet<string | undefined> | undefined;

  constructor(
    private readonly listing: ListingIndex<Machine, Others, Options>,
    private readonly nodes: readonly (CheckedNode | undefined)[],
    private readonly deletionTimes: ReadonlyMap<string, number>,
  ) {
    this.names = new NameIndex(listing);
  }

  observe(node: CheckedNode): Observation<Instance> {
    const hasLabel = ([key, value]: readonly [string, string]) => {
      const given = node.metadata?.labels?.[key];
      return typeof given === "string" && given.toLowerCase() === value;
    };
    if (this.listing.observer.cloud.foreignLabels?.some(hasLabel)) return doubt("other-cloud");
    const sought = describeNode(node);
    const providerId = node.spec?.providerID;
    if (!providerId) return sought.name ? this.observeByName(sought) : doubt("resource-not-named");
    const wanted = this.listing.identifyId(providerId);
    if (!wanted) return doubt("other-cloud");

    const seen =
      this.listing.observeKey(wanted.key, sought) ??
      this.listing.observeMissing(providerId, wanted.place, sought.name);
    if (seen.state === "present" && (this.names.find(sought.name) ?? wanted.key) !== wanted.key)
      return { ...seen, value: { ...seen.value, hasNamesake: true } };
    if (seen.state !== "absent") return seen;
    // A deletion from before the Node's last sign of life was that of an earlier machine of its name.
    const deletedAt = this.deletionTimes.get(wanted.key);
    const isRecorded = deletedAt !== undefined && deletedAt >= findLastSignOfLife(node);
    const replacedBy = this.findReplacement(sought.name);
    return { ...seen, ...(isRecorded && { final: true }), ...(replacedBy && { replacedBy }) };
  }

  private observeByName(node: SoughtNode): Observation<Instance> {
    const found = this.names.find(node.name);
    const seen = typeof found === "string" ? this.listing.observeKey(found, node) : found;
    if (seen?.state === "present")
      return { ...seen, value: { ...seen.value, nodeName: node.name } };
    if (seen) return seen;
    const missing = this.listing.observeMissing("", undefined, node.name);
    return (missing.state === "absent" && this.names.doubtAbsence(node.name)) || missing;
  }

  /** The provider ID of the one machine that now has the name, unless it is another Node's. */
  private findReplacement(nodeName: string): string | undefined {
    const key = this.names.find(nodeName);
    if (typeof key !== "string") return undefined;
    this.keysOfNodes ??= new Set(
      this.nodes.map((node) => this.listing.identifyId(node?.spec?.providerID ?? "")?.key),
    );
    if (this.keysOfNodes.has(key)) return undefined;
    const seen = this.listing.observeKey(key);
    return seen?.state === "present" ? seen.value.providerId : undefined;
  }
}

/** Reads a listing once, and gives a function that observes any of `nodes`. */
export function prepareNodeObserver<Machine, Others, Options extends InstanceOptions>(
  observer: Observer<Machine, Others, Options>,
  nodes: readonly (CheckedNode | undefined)[],
  given: unknown,
  options: unknown,
): (node: CheckedNode) => Observation<Instance> {
  const listing = indexListing(observer, given, options, { forAll: true });
  if (!listing.ok) return () => doubtAbout(listing);
  const read = readReplies(historySchema(), given);
  if (!read.ok) return () => doubtAbout(read);
  const events = read.value.history?.map((record) => observer.cloud.readEvent?.(record));
  const nodeObserver = new NodeObserver(listing.value, nodes, findDeletionTimes(events ?? []));
  return (node) => nodeObserver.observe(node);
}
