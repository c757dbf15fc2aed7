import * as z from "zod/mini";
import type { Observation } from "../../observe/index.js";
import { isLabelValue } from "../../observe/label-value.js";
import { textField } from "../../observe/reply.js";
import { isRefusal } from "../http/reply.js";
import { type Get, getOne, getUnlessGone } from "./collection.js";
import { findEach, present } from "./look-up.js";
import { type Server, SERVERS } from "./servers.js";

/** From here on a server holds its flavor's name, even a deleted flavor's, but no longer its ID. */
const EMBEDDED_FLAVOR_MICROVERSION = "2.47";

const FLAVORS = {
  service: "compute",
  path: "flavors/detail",
  plural: "flavors",
  shape: z.lazy(() => z.object({ id: z.string(), name: z.string() })),
} as const;

/** Asks for servers with their flavors embedded, until Nova says that it is too old for that. */
export class FlavorEmbedding {
  #isOffered = true;

  around(get: Get): Get {
    return async (query) => {
      if (query.microversion || !this.#isOffered) return get(query);
      try {
        return await get({ ...query, microversion: EMBEDDED_FLAVOR_MICROVERSION });
      } catch (error) {
        if (!isRefusal(error, 406)) throw error;
        this.#isOffered = false;
        return get(query);
      }
    };
  }
}

const flavorIdOf = (server: Server) => textField(server.flavor, "id");

/** The instance type is then the flavor's ID, which only an older microversion shows. */
function hasUnusableName(server: Server): boolean {
  const name = textField(server.flavor, "original_name");
  return name !== undefined && !isLabelValue(name);
}

/** For each server, what `openStackInstance` needs to know of its flavor: usually nothing more. */
export async function findFlavors(
  get: Get,
  servers: readonly Server[],
): Promise<(server: Server) => Observation<unknown>> {
  const flavorIds = servers.flatMap((server) => flavorIdOf(server) ?? []);
  const flavors = await findEach(get, FLAVORS, flavorIds, (id) => getUnlessGone(get, FLAVORS, id));
  const serverIds = servers.filter(hasUnusableName).map(({ id }) => id);
  const olderViews = await findEach(get, SERVERS, serverIds, async (id) =>
    present(await getOne(get, SERVERS, id)),
  );
  return (server) => {
    const id = flavorIdOf(server);
    if (id !== undefined) return flavors(id);
    if (!hasUnusableName(server)) return present(undefined);
    const view = olderViews(server.id);
    return view.state === "present" ? present(view.value.flavor) : view;
  };
}
