import * as z from "zod/mini";
import type { Observation } from "../../observe/index.js";
import { readIfFits, isRefusal, read } from "../http/reply.js";
import { getOne, listFew } from "./collection.js";
import { type ObservationsByKey, groupEach, answerPresent, answerUnknown } from "./look-up.js";
import type { Get, Reader } from "./reader.js";

/** From here on, an ordinary member can read the actions of a deleted server. */
const DELETED_ACTIONS_MICROVERSION = "2.21";

const SERVER = z.lazy(() => {
  const text = z.nullish(z.string());
  // A flavor that cannot be read costs the Node its instance type, and nothing more.
  const flavor = z.catch(z.optional(z.looseObject({ id: text, original_name: text })), {});
  return z.looseObject({ id: z.string(), name: text, created: z.catch(text, undefined), flavor });
});

export type NovaServer = z.infer<typeof SERVER>;

export const SERVERS = {
  service: "compute",
  path: "servers/detail",
  plural: "servers",
  shape: SERVER,
  // Nova matches names in any case, and a Node's name is always in lower case.
  readKey: ({ name }: NovaServer) => name?.toLowerCase() ?? "",
  isGone: ({ status }: NovaServer) => status === "DELETED",
} as const;

const ACTIONS = z.lazy(() =>
  z.array(z.object({ action: z.string(), message: z.nullish(z.string()) })),
);

const NOT_FOUND = z.lazy(() => z.object({ itemNotFound: z.object({ message: z.string() }) }));

/**
 * Whether Nova itself says that it has no such server: "Instance ID could not be found", or on an
 * old Nova the same with no ID. It also answers `itemNotFound` for a live server's missing volume.
 */
export function isServerNotFound(error: unknown, id: string): boolean {
  if (!isRefusal(error, 404) || !error.reply.from.pathname.endsWith(`/servers/${id}`)) return false;
  const message = readIfFits(NOT_FOUND, error.reply.body)?.itemNotFound.message ?? "";
  return new RegExp(`^(instance|server) (${id} )?(could not be|not) found`, "i").test(message);
}

/** Another project's server, or one whose record is archived, has no actions to show. */
async function isDeletionRecorded(get: Get, id: string): Promise<boolean> {
  try {
    const reply = await get({
      service: "compute",
      path: `servers/${id}/os-instance-actions`,
      microversion: DELETED_ACTIONS_MICROVERSION,
    });
    // The newest comes first. A soft delete can be undone, and one that failed has a message.
    const actions = read(reply, ACTIONS, "instanceActions");
    const last = actions.find(({ action }) => action === "delete" || action === "restore");
    return last?.action === "delete" && !last.message;
  } catch {
    return false;
  }
}

/** The only place in the client that can say `absent` of a server. `id` is a UUID. */
export async function askForServer(
  get: Get,
  id: string,
  { isRegionGuessed }: { readonly isRegionGuessed: boolean },
): Promise<Observation<NovaServer>> {
  try {
    const server = await getOne(get, SERVERS, id);
    return SERVERS.isGone(server) ? answerUnknown("being-deleted") : answerPresent(server);
  } catch (error) {
    if (!isServerNotFound(error, id)) throw error;
  }
  if (await isDeletionRecorded(get, id)) return { state: "absent", final: true };
  return isRegionGuessed ? answerUnknown("region-ambiguous") : { state: "absent" };
}

/** Nova's name filter is a regular expression. Nova escapes `|` itself, and would undo our escape. */
function buildExactFilter(name: string): string {
  return `^${name.replace(/[\\.+*?()[\]{}^$]/g, "\\$&").replaceAll("|", "[|]")}$`;
}

/** `names` are in lower case. None is ever absent: a list leaves out the servers of a down cell. */
export async function findServersByName(
  reader: Reader,
  names: readonly string[],
): Promise<ObservationsByKey<NovaServer>> {
  const findNamesakes = await groupEach(reader, SERVERS, names, async (name) => {
    const matches = await listFew(reader.get, {
      ...SERVERS,
      parameters: { name: buildExactFilter(name) },
    });
    return answerPresent(matches.filter((server) => SERVERS.readKey(server) === name));
  });
  return (name) => {
    const namesakes = findNamesakes(name);
    if (namesakes.state !== "present") return namesakes;
    const [server, twin] = namesakes.value;
    if (!server) return answerUnknown("name-not-found");
    return twin ? answerUnknown("name-shared") : answerPresent(server);
  };
}
