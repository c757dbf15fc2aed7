import * as z from "zod/mini";
import type { Observation } from "../../observe/index.js";
import { field, textField } from "../../observe/reply.js";
import { isRefusal, read } from "../http/reply.js";
import { type Get, getOne, listFew } from "./collection.js";
import { findEach, type Findings, groupEach, present, unknown } from "./look-up.js";

/** From here on, an ordinary member can read the actions of a deleted server. */
const DELETED_ACTIONS_MICROVERSION = "2.21";

const SERVER = z.lazy(() => z.looseObject({ id: z.string(), name: z.nullish(z.string()) }));

export type Server = z.infer<typeof SERVER>;

export const SERVERS = {
  service: "compute",
  path: "servers/detail",
  plural: "servers",
  shape: SERVER,
  // Nova matches names in any case, and a Node's name is always in lower case.
  keyOf: ({ name }: Server) => name?.toLowerCase() ?? "",
  isGone: ({ status }: Server) => status === "DELETED",
} as const;

const ACTIONS = z.lazy(() =>
  z.array(z.object({ action: z.string(), message: z.nullish(z.string()) })),
);

/** Nova also says `itemNotFound` of other things, some of a live server's. An old one gives no ID. */
function isServerNotFound(error: unknown, id: string): boolean {
  if (!isRefusal(error, 404) || !error.reply.from.pathname.endsWith(`/servers/${id}`)) return false;
  const message = textField(field(error.reply.body, "itemNotFound"), "message") ?? "";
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

/** The only place in the client that can say `absent` of a server. `ids` are UUIDs. */
export function findServersById(
  get: Get,
  ids: readonly string[],
  { isRegionGuessed }: { readonly isRegionGuessed: boolean },
): Promise<Findings<Server>> {
  return findEach(get, SERVERS, ids, async (id): Promise<Observation<Server>> => {
    try {
      const server = await getOne(get, SERVERS, id);
      return SERVERS.isGone(server) ? unknown("being-deleted") : present(server);
    } catch (error) {
      if (!isServerNotFound(error, id)) throw error;
    }
    if (await isDeletionRecorded(get, id)) return { state: "absent", final: true };
    return isRegionGuessed ? unknown("region-ambiguous") : { state: "absent" };
  });
}

/** Nova's name filter is a regular expression. Nova escapes `|` itself, and would undo our escape. */
function exactly(name: string): string {
  return `^${name.replace(/[\\.+*?()[\]{}^$]/g, "\\$&").replaceAll("|", "[|]")}$`;
}

/** `names` are in lower case. None is ever absent: a list leaves out the servers of a down cell. */
export async function findServersByName(
  get: Get,
  names: readonly string[],
): Promise<Findings<Server>> {
  const namesakesOf = await groupEach(get, SERVERS, names, async (name) => {
    const matches = await listFew(get, { ...SERVERS, parameters: { name: exactly(name) } });
    return present(matches.filter((server) => SERVERS.keyOf(server) === name));
  });
  return (name) => {
    const namesakes = namesakesOf(name);
    if (namesakes.state !== "present") return namesakes;
    const [server, twin] = namesakes.value;
    if (!server) return unknown("name-not-found");
    return twin ? unknown("name-shared") : present(server);
  };
}
