import * as z from "zod/mini";
import type { Observation } from "../../observe/index.js";
import { isLabelValue } from "../../observe/label-value.js";
import { isRefusal } from "../http/reply.js";
import { getOne, getUnlessGone } from "./collection.js";
import { findEach, answerPresent } from "./look-up.js";
import type { Get, Reader } from "./reader.js";
import { type NovaServer, SERVERS } from "./servers.js";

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

const readFlavorId = (server: NovaServer) => server.flavor?.id || undefined;

/** If no label can hold the flavor's name, the instance type is its ID, which only older microversions show. */
function hasUnusableName(server: NovaServer): boolean {
  const name = server.flavor?.original_name;
  return Boolean(name) && !isLabelValue(name ?? undefined);
}

/** For each server, what `openStackInstance` needs to know of its flavor: usually nothing more. */
export async function findFlavors(
  reader: Reader,
  servers: readonly NovaServer[],
): Promise<(server: NovaServer) => Observation<unknown>> {
  const { get } = reader;
  const flavorIds = servers.flatMap((server) => readFlavorId(server) ?? []);
  const flavors = await findEach(reader, FLAVORS, flavorIds, (id) =>
    getUnlessGone(get, FLAVORS, id),
  );
  const serverIds = servers.filter(hasUnusableName).map(({ id }) => id);
  const olderViews = await findEach(reader, SERVERS, serverIds, async (id) =>
    answerPresent(await getOne(get, SERVERS, id)),
  );
  return (server) => {
    const id = readFlavorId(server);
    if (id !== undefined) return flavors(id);
    if (!hasUnusableName(server)) return answerPresent(undefined);
    const view = olderViews(server.id);
    return view.state === "present" ? answerPresent(view.value.flavor) : view;
  };
}
