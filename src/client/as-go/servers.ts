/** Finds servers by ID with the answers that Go's request for each would get, in far fewer requests. */
import { encodePathSegment } from "../cloud-reader.js";
import { isRefusal, read } from "../http/reply.js";
import {
  askEach,
  listWanted,
  type ObservationsByKey,
  answerPresent,
} from "../instances/look-up.js";
import type { Get, Reader } from "../instances/reader.js";
import { isServerNotFound, type NovaServer, SERVERS } from "../instances/servers.js";
import { UUID } from "../../providerid/uuid.js";

/** With more Nodes than this, asking about each unlisted server could take thousands of requests. */
const MAX_NODES_ASKED_IN_FULL = 500;
export const SAMPLE_SIZE = 40;

/** Go takes any 404 for a deleted server. `evidence` is how much the 404 really proves. */
export interface MissingServer {
  readonly outcome: "not-found";
  readonly evidence: "nova" | "other-404" | "guessed-region";
}

/** Nova does not list the server, which proves nothing, and was not asked about it. */
export interface UnaskedServer {
  readonly outcome: "not-asked";
}

type Answer =
  { readonly outcome: "found"; readonly server: NovaServer } | MissingServer | UnaskedServer;

async function askNova(get: Get, id: string, isRegionGuessed: boolean): Promise<Answer> {
  try {
    const reply = await get({ service: "compute", path: `servers/${encodePathSegment(id)}` });
    return { outcome: "found", server: read(reply, SERVERS.shape, "server") };
  } catch (error) {
    if (!isRefusal(error, 404)) throw error;
    if (!UUID.test(id) || !isServerNotFound(error, id))
      return { outcome: "not-found", evidence: "other-404" };
    return { outcome: "not-found", evidence: isRegionGuessed ? "guessed-region" : "nova" };
  }
}

/** {@link SAMPLE_SIZE} of `ids`, evenly spread. */
function pickSample(ids: readonly string[]): Set<string> {
  const spread = (n: number) => Math.floor((n * ids.length) / SAMPLE_SIZE);
  return new Set(Array.from({ length: SAMPLE_SIZE }, (_, n) => ids[spread(n)] ?? []).flat());
}

/**
 * Lists the project's servers, and asks about each one that the list lacks. In a large cluster it
 * asks about a sample of those first, and if Nova finds none of the sample, it leaves the rest.
 */
export async function findServers(
  reader: Reader,
  ids: readonly string[],
  { askAll, isRegionGuessed }: { readonly askAll: boolean; readonly isRegionGuessed: boolean },
): Promise<ObservationsByKey<Answer>> {
  const ask = (keys: readonly string[]) =>
    askEach(reader, { kind: "servers", keys }, async (id) =>
      answerPresent(await askNova(reader.get, id, isRegionGuessed)),
    );
  const listed = await listWanted(reader.get, SERVERS, ids);
  const unlisted = [...new Set(ids)].filter((id) => !listed.has(id));
  const isSampled = !askAll && ids.length > MAX_NODES_ASKED_IN_FULL;
  const first = isSampled ? pickSample(unlisted) : new Set(unlisted);
  const firstAnswers = await ask([...first]);
  const isNoneFound = [...first]
    .map(firstAnswers)
    .every((answer) => answer.state === "present" && answer.value.outcome === "not-found");
  const laterAnswers: ObservationsByKey<Answer> = isNoneFound
    ? () => answerPresent({ outcome: "not-asked" })
    : await ask(unlisted.filter((id) => !first.has(id)));

  return (id) => {
    const server = listed.get(id);
    if (server) return answerPresent({ outcome: "found", server });
    return first.has(id) ? firstAnswers(id) : laterAnswers(id);
  };
}
