/** Asks singly about the servers that Nova's list lacked. A rate limit may end that at any point. */
import type { Classification } from "../../errors/index.js";
import type { Observation } from "../../observe/index.js";
import { Fault } from "../fault.js";
import type { DetailsFinder } from "./details.js";
import { askEach, type ObservationsByKey, listPresent } from "./look-up.js";
import { isThrottle, type Reader } from "./reader.js";
import { askForServer, type NovaServer } from "./servers.js";

const KIND = "unlisted servers";

interface Wanted {
  readonly ids: readonly string[];
  /** The servers of Ready Nodes. If the cloud misses one, the planner stops trusting absences. */
  readonly readyIds: ReadonlySet<string>;
  readonly isRegionGuessed: boolean;
}

/** The cause of `seen`, if that is a service's wish for fewer requests. */
function findThrottle(seen: Observation<unknown>): Classification | undefined {
  return seen.state === "unknown" && isThrottle(seen.cause) ? seen.cause : undefined;
}

/**
 * If the list lacks live servers, a Ready Node that the cloud misses may wait for its turn behind
 * thousands that it finds. The planner would meanwhile trust an absence that this Node contradicts.
 * So until each Ready Node has had a turn, an absence that is not final gives way to the fault that
 * ended the asking.
 */
function doubtEarlyAbsences(
  { turns }: Reader,
  { ids, readyIds }: Wanted,
  asked: ObservationsByKey<NovaServer>,
): ObservationsByKey<NovaServer> {
  const ready = ids.filter((id) => readyIds.has(id));
  const lacksLiveServers = listPresent(ready.map(asked)).length > 0;
  const waiting = ready.find((id) => !turns.hasHadTurn(KIND, id));
  if (!lacksLiveServers || waiting === undefined) return asked;
  return (id) => {
    const seen = asked(id);
    const isEarly = seen.state === "absent" && !seen.final && !readyIds.has(id);
    return isEarly ? asked(waiting) : seen;
  };
}

export class UnlistedServers {
  /**
   * Lists of flavors and ports at the end are the cheapest way to the details. But the requests for
   * servers may use up a rate limit before then. The next call then finishes each server at once.
   */
  #finishesEachAtOnce = false;

  async find(
    nova: Reader,
    details: DetailsFinder,
    wanted: Wanted,
  ): Promise<ObservationsByKey<NovaServer>> {
    const { ids, readyIds, isRegionGuessed } = wanted;
    const findDetailsThrottle = (server: NovaServer) => {
      const { flavor, networking } = details.get(server);
      return findThrottle(flavor) ?? findThrottle(networking);
    };
    const asked = await askEach(nova, { kind: KIND, keys: ids, urgent: readyIds }, async (id) => {
      const seen = await askForServer(nova.get, id, { isRegionGuessed });
      if (seen.state !== "present" || !this.#finishesEachAtOnce) return seen;
      await details.find([seen.value]);
      // Throwing lets the Node keep its place in the queue.
      const throttle = findDetailsThrottle(seen.value);
      if (throttle) throw new Fault("The service asks for fewer requests.", throttle);
      return seen;
    });

    const servers = listPresent(ids.map(asked));
    await details.find(servers);
    if (servers.some(findDetailsThrottle)) this.#finishesEachAtOnce = true;
    else if (!ids.map(asked).some(findThrottle)) this.#finishesEachAtOnce = false;
    return doubtEarlyAbsences(nova, wanted, asked);
  }
}
