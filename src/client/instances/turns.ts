/**
 * A call may end before it has asked about everything, because the service throttles it or seems
 * to be down. This file chooses whom to ask about first, so that nobody is left out every time.
 */

/** Four times the Nodes of the largest cluster. The turns of longest ago are forgotten first. */
const MAX_REMEMBERED = 20_000;

interface Turn {
  /** Counts up with each turn that is taken. */
  readonly number: number;
  readonly hasFailed: boolean;
}

/** The first of each list, then the second of each, and so on. */
function interleave(lists: readonly (readonly string[])[]): string[] {
  const longest = Math.max(...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, place) =>
    lists.flatMap((list) => list[place] ?? []),
  ).flat();
}

/** When each resource was last asked about. `kind` tells apart the look-ups that share a key. */
export class Turns {
  readonly #turns = new Map<string, Turn>();
  #count = 0;

  /**
   * `keys` in the order to ask. Three queues take turns: the `urgent` keys, the other keys, and
   * those that failed last time, so that none of the three can starve another. In each queue the
   * longest wait goes first. Keys that were never asked about are shuffled, so that a program
   * that makes a new client for each round does not start with the same ones either.
   */
  order(kind: string, keys: readonly string[], urgent: ReadonlySet<string>): string[] {
    const waiting = keys
      .map((key) => ({ key, ...(this.#turns.get(`${kind}/${key}`) ?? makeFirstTurn()) }))
      .sort((a, b) => a.number - b.number);
    const queues = { urgent: [] as string[], others: [] as string[], failed: [] as string[] };
    for (const { key, hasFailed } of waiting) {
      if (hasFailed) queues.failed.push(key);
      else queues[urgent.has(key) ? "urgent" : "others"].push(key);
    }
    return interleave([queues.urgent, queues.others, queues.failed]);
  }

  hasHadTurn(kind: string, key: string): boolean {
    return this.#turns.has(`${kind}/${key}`);
  }

  record(kind: string, key: string, hasFailed: boolean): void {
    const name = `${kind}/${key}`;
    // A Map keeps its keys in the order they were added, so the first is the oldest turn.
    this.#turns.delete(name);
    this.#turns.set(name, { number: ++this.#count, hasFailed });
    const [oldest = ""] = this.#turns.keys();
    if (this.#turns.size > MAX_REMEMBERED) this.#turns.delete(oldest);
  }
}

function makeFirstTurn(): Turn {
  return { number: -Math.random(), hasFailed: false };
}
