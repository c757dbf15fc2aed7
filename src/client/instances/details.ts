import type { Observation } from "../../observe/index.js";
import { findFlavors } from "./flavors.js";
import { answerUnknown } from "./look-up.js";
import { findNetworking, type ServerNetworking } from "./ports.js";
import type { Reader } from "./reader.js";
import type { NovaServer } from "./servers.js";

/** What a Node needs besides its server. */
export interface Details {
  readonly flavor: Observation<unknown>;
  readonly networking: Observation<ServerNetworking>;
}

/** Finds the details of servers for one call, a batch at a time, and keeps them. */
export class DetailsFinder {
  readonly #reader: Reader;
  /** By the server's ID. */
  readonly #found = new Map<string, Details>();

  constructor(reader: Reader) {
    this.#reader = reader;
  }

  /** Passes over the servers that an earlier batch held. */
  async find(servers: readonly NovaServer[]): Promise<void> {
    const wanted = servers.filter(({ id }) => !this.#found.has(id));
    const findFlavor = await findFlavors(this.#reader, wanted);
    const findNetworks = await findNetworking(this.#reader, wanted);
    for (const server of wanted) {
      this.#found.set(server.id, {
        flavor: findFlavor(server),
        networking: findNetworks(server.id),
      });
    }
  }

  /** `server` must have been in a batch. */
  get({ id }: NovaServer): Details {
    const unasked = answerUnknown("invalid-response");
    return this.#found.get(id) ?? { flavor: unasked, networking: unasked };
  }
}
