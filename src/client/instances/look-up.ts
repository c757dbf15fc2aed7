/** Asks about many things in few requests: a list first, and then singly about what it missed. */
import type { Observation } from "../../observe/index.js";
import { describeReason, type ClientReason, toFault } from "../fault.js";
import { MAX_IN_FLIGHT } from "../http/slots.js";
import { type Collection, listAll, type Resource } from "./collection.js";
import { asksToSlowDown, type Get, type Reader } from "./reader.js";

/** The project may hold thousands more, so a list is given up after this many for each one wanted. */
const RECORDS_PER_KEY = 100;
/** After this many faults in a row the service is taken to be down, and the rest are not asked. */
const MAX_FAULTS_IN_A_ROW = 16;

/** What was found out about each of the keys that were asked for. */
export type ObservationsByKey<T> = (key: string) => Observation<T>;

type Ask<T> = (key: string) => Promise<Observation<T>>;

export function answerPresent<T>(value: T): Observation<T> {
  return { state: "present", value };
}

export function answerUnknown(reason: ClientReason): Observation<never> {
  return { state: "unknown", cause: describeReason(reason) };
}

export function answerFailure(error: unknown): Observation<never> {
  return { state: "unknown", cause: toFault(error).classification };
}

/** The values of those that are present. */
export function listPresent<T>(observations: readonly Observation<T>[]): T[] {
  return observations.flatMap((each) => (each.state === "present" ? [each.value] : []));
}

/** Keys to ask about, one request each. */
interface Questions {
  /** What the keys stand for, such as `servers`. */
  readonly kind: string;
  readonly keys: readonly string[];
  /** The keys whose answers matter most. One of them is asked about first. */
  readonly urgent?: ReadonlySet<string>;
}

/**
 * Asks about each key, until the service throttles or seems to be down. The keys that were not
 * reached then get the cause that stopped the asking, and go first in the next call.
 */
export async function askEach<T>(
  { turns }: Reader,
  { kind, keys, urgent = new Set() }: Questions,
  ask: Ask<T>,
): Promise<ObservationsByKey<T>> {
  const answers = new Map<string, Observation<T>>();
  const queue = turns.order(kind, [...new Set(keys)], urgent).values();
  const throttled: string[] = [];
  let stop: Observation<never> | undefined;
  let faultsInARow = 0;

  const askOne = async (key: string) => {
    try {
      answers.set(key, await ask(key));
      turns.record(kind, key, false);
      faultsInARow = 0;
    } catch (error) {
      if (asksToSlowDown(error)) {
        throttled.push(key);
        stop = answerFailure(error);
        return;
      }
      answers.set(key, answerFailure(error));
      turns.record(kind, key, true);
      if (++faultsInARow >= MAX_FAULTS_IN_A_ROW) stop ??= answerFailure(error);
    }
  };
  const work = async () => {
    for (const key of queue) if (!stop) await askOne(key);
  };
  await Promise.all(Array.from({ length: MAX_IN_FLIGHT }, work));

  // A throttled key keeps its place, unless no key got through: then it may be the cause itself.
  if (answers.size === 0) for (const key of throttled) turns.record(kind, key, false);
  return (key) => answers.get(key) ?? stop ?? answerUnknown("invalid-response");
}

/**
 * The resources among `ids` that a list shows. The list stops as soon as it has shown them all. It
 * is only a short cut, so its failure is not reported: single requests will meet a general fault.
 */
export async function listWanted<T extends Resource>(
  get: Get,
  collection: Collection<T>,
  ids: readonly string[],
): Promise<Map<string, T>> {
  const wanted = new Set(ids);
  const listed = new Map<string, T>();
  if (wanted.size <= 1) return listed;
  try {
    for await (const page of listAll(get, collection, wanted.size * RECORDS_PER_KEY)) {
      for (const resource of page) if (wanted.has(resource.id)) listed.set(resource.id, resource);
      if (listed.size === wanted.size) break;
    }
  } catch {
    // What was listed before the failure still counts.
  }
  return listed;
}

/** What a list showed of a key or, if it showed nothing, what `asked` says. */
export function getListedOrAsk<T>(
  listed: ReadonlyMap<string, T>,
  asked: ObservationsByKey<T>,
): ObservationsByKey<T> {
  return (key) => {
    const value = listed.get(key);
    return value === undefined ? asked(key) : answerPresent(value);
  };
}

/** Finds resources by ID. */
export async function findEach<T extends Resource>(
  reader: Reader,
  collection: Collection<T>,
  ids: readonly string[],
  ask: Ask<T>,
): Promise<ObservationsByKey<T>> {
  const listed = await listWanted(reader.get, collection, ids);
  const keys = ids.filter((id) => !listed.has(id));
  return getListedOrAsk(
    listed,
    await askEach(reader, { kind: `one of ${collection.plural}`, keys }, ask),
  );
}

/** Finds all the resources that share each key. Only a list that was read to its end can tell. */
export async function groupEach<T extends Resource>(
  reader: Reader,
  collection: Collection<T> & { readonly readKey: (resource: T) => string },
  keys: readonly string[],
  ask: Ask<T[]>,
): Promise<ObservationsByKey<T[]>> {
  const askSingly = () => askEach(reader, { kind: `group of ${collection.plural}`, keys }, ask);
  const groups = new Map(keys.map((key): [string, T[]] => [key, []]));
  if (groups.size <= 1) return askSingly();
  try {
    for await (const page of listAll(reader.get, collection, groups.size * RECORDS_PER_KEY)) {
      for (const resource of page) groups.get(collection.readKey(resource))?.push(resource);
    }
  } catch {
    return askSingly();
  }
  return (key) => answerPresent(groups.get(key) ?? []);
}
