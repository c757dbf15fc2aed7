import * as z from "zod/mini";
import { classifyResponse } from "../../errors/index.js";
import type { Observation } from "../../observe/index.js";
import { encodePathSegment, type Query } from "../cloud-reader.js";
import { makeFault } from "../fault.js";
import { isRefusal, describeMalformed, read, type Reply } from "../http/reply.js";
import type { Get } from "./reader.js";

/** Nova's default `max_limit`. A service that allows fewer sends fewer. */
const PAGE_SIZE = 1000;
const MAX_PAGES = 500;
/** Each try in a row goes back twice as far, so the last of this many goes back 2,048 records. */
const MAX_RESUMES_IN_A_ROW = 12;

export interface Resource {
  readonly id: string;
}

/** The resources of one kind, such as `servers`, which is also their field in a reply. */
export interface Collection<T extends Resource> extends Query {
  readonly plural: string;
  readonly shape: z.ZodMiniType<T>;
  /** Whether a record stands for a deleted resource. `listAll` leaves it out. */
  readonly isGone?: (resource: T) => boolean;
}

const LINKS = z.lazy(() => z.nullish(z.array(z.object({ rel: z.string(), href: z.string() }))));

/**
 * The query of the next page, if there is one. The rest of its link is not used: behind a TLS
 * proxy it often names another origin, which must not get the token.
 */
function findNextQuery(reply: Reply, plural: string): string | undefined {
  const next = read(reply, LINKS, `${plural}_links`)?.find(({ rel }) => rel === "next");
  return next && (next.href.split("?")[1] ?? "");
}

/**
 * A page starts after its marker, which is the ID of the record before it. If that record is gone,
 * Nova answers 400 and Neutron 404.
 */
function isMarkerGone(error: unknown, query: string): boolean {
  return (
    new URLSearchParams(query).has("marker") && (isRefusal(error, 400) || isRefusal(error, 404))
  );
}

/** The query for the page that starts `steps` records before the end of those that were `seen`. */
function buildQueryBack(seen: ReadonlySet<string>, steps: number): string {
  const marker = [...seen].at(-1 - steps);
  return marker === undefined ? "" : new URLSearchParams({ marker }).toString();
}

/**
 * Every resource of a collection, each once. If a page's marker was deleted meanwhile, the list
 * goes on from an earlier record. Throws if it cannot reach the end within `maxRecords`.
 */
export async function* listAll<T extends Resource>(
  get: Get,
  collection: Collection<T>,
  maxRecords: number,
): AsyncGenerator<T[]> {
  const { plural, shape, isGone } = collection;
  const own = { ...collection.parameters, limit: String(Math.min(PAGE_SIZE, maxRecords)) };
  const seen = new Set<string>();
  const asked = new Set<string>();
  let query: string | undefined = "";
  let resumes = 0;
  for (let pages = 0; pages < MAX_PAGES && seen.size < maxRecords && !asked.has(query); pages++) {
    asked.add(query);
    const parameters = { ...Object.fromEntries(new URLSearchParams(query)), ...own };
    let reply: Reply;
    try {
      reply = await get({ ...collection, parameters });
    } catch (error) {
      if (!isMarkerGone(error, query) || resumes === MAX_RESUMES_IN_A_ROW) throw error;
      query = buildQueryBack(seen, 2 ** resumes++);
      asked.clear();
      continue;
    }
    const page = read(reply, z.array(shape), plural);
    const fresh = page.filter(({ id }) => !seen.has(id));
    yield fresh.filter((resource) => !isGone?.(resource));
    for (const { id } of fresh) seen.add(id);
    if (fresh.length > 0) resumes = 0;
    query = page.length > 0 ? findNextQuery(reply, plural) : undefined;
    if (query === undefined) return;
  }
  throw makeFault("endless-listing", `The list of ${plural} does not end.`);
}

/** The resources that a narrow filter matches. */
export async function listFew<T extends Resource>(
  get: Get,
  collection: Collection<T>,
): Promise<T[]> {
  const pages = [];
  for await (const page of listAll(get, collection, 10 * PAGE_SIZE)) pages.push(page);
  return pages.flat();
}

/** One resource of a collection. A reply about any other is malformed. */
export async function getOne<T extends Resource>(
  get: Get,
  { service, plural, shape }: Collection<T>,
  id: string,
): Promise<T> {
  const reply = await get({ service, path: `${plural}/${encodePathSegment(id)}` });
  const resource = read(reply, shape, plural.slice(0, -1));
  if (resource.id !== id) throw describeMalformed(reply);
  return resource;
}

/** A flavor, subport or network may be deleted while a server still refers to it. */
export async function getUnlessGone<T extends Resource>(
  get: Get,
  collection: Collection<T>,
  id: string,
): Promise<Observation<T>> {
  try {
    return { state: "present", value: await getOne(get, collection, id) };
  } catch (error) {
    if (!isRefusal(error, 404)) throw error;
    if (classifyResponse(error.reply, { resource: id }).kind === "absent")
      return { state: "absent" };
    throw error;
  }
}
