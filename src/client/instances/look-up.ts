/** Asks about many things in few requests: a list first, and then singly about what it missed. */
import type { Observation } from "../../observe/index.js";
import { because, type ClientReason, faultOf } from "../fault.js";
import { type Collection, type Get, listAll, type Resource } from "./collection.js";

/** The project may hold thousands more, so a list is given up after this many for each one wanted. */
const RECORDS_PER_KEY = 100;
const CONCURRENCY = 8;
/** After this many faults in a row the service is taken to be down, and the rest are not asked. */
const MAX_FAULTS_IN_A_ROW = 16;

/** What was found out about each of the keys that were asked for. */
export type Findings<T> = (key: string) => Observation<T>;

type Ask<T> = (key: string) => Promise<Observation<T>>;

export function present<T>(value: T): Observation<T> {
  return { state: "present", value };
}

export function unknown(reason: ClientReason): Observation<never> {
  return { state: "unknown", cause: because(reason) };
}

export function failed(error: unknown): Observation<never> {
  return { state: "unknown", cause: faultOf(error).classification };
}

/** The values of those that are present. */
export function valuesOf<T>(observations: readonly Observation<T>[]): T[] {
  return observations.flatMap((each) => (each.state === "present" ? [each.value] : []));
}

async function askAboutTheRest<T>(
  keys: ReadonlySet<string>,
  listed: ReadonlyMap<string, T>,
  ask: Ask<T>,
): Promise<Findings<T>> {
  const findings = new Map([...listed].map(([key, value]) => [key, present(value)]));
  const queue = [...keys].filter((key) => !listed.has(key)).values();
  let lastFault = unknown("invalid-response");
  let faultsInARow = 0;
  const work = async () => {
    for (const key of queue) {
      try {
        findings.set(key, await ask(key));
        faultsInARow = 0;
      } catch (error) {
        lastFault = failed(error);
        findings.set(key, lastFault);
        if (++faultsInARow >= MAX_FAULTS_IN_A_ROW) return;
      }
    }
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, work));
  return (key) => findings.get(key) ?? lastFault;
}

/** Finds resources by ID. The list stops as soon as it has shown them all. */
export async function findEach<T extends Resource>(
  get: Get,
  collection: Collection<T>,
  ids: readonly string[],
  ask: Ask<T>,
): Promise<Findings<T>> {
  const wanted = new Set(ids);
  const listed = new Map<string, T>();
  if (wanted.size > 1) {
    try {
      for await (const page of listAll(get, collection, wanted.size * RECORDS_PER_KEY)) {
        for (const resource of page) if (wanted.has(resource.id)) listed.set(resource.id, resource);
        if (listed.size === wanted.size) break;
      }
    } catch {
      // A list is only a short cut. If the fault is general, the single requests will report it.
    }
  }
  return askAboutTheRest(wanted, listed, ask);
}

/** Finds all the resources that share each key. Only a list that was read to its end can tell. */
export async function groupEach<T extends Resource>(
  get: Get,
  collection: Collection<T> & { readonly keyOf: (resource: T) => string },
  keys: readonly string[],
  ask: Ask<T[]>,
): Promise<Findings<T[]>> {
  const wanted = new Set(keys);
  if (wanted.size <= 1) return askAboutTheRest(wanted, new Map(), ask);
  const groups = new Map(keys.map((key): [string, T[]] => [key, []]));
  try {
    for await (const page of listAll(get, collection, wanted.size * RECORDS_PER_KEY)) {
      for (const resource of page) groups.get(collection.keyOf(resource))?.push(resource);
    }
  } catch {
    groups.clear();
  }
  return askAboutTheRest(wanted, groups, ask);
}
