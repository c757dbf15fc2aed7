import pLimit from "p-limit";
import { awaitUnlessAborted } from "./abort.js";

/** How many requests one client has in flight, over all its calls. */
export const MAX_IN_FLIGHT = 8;

/** Lets {@link MAX_IN_FLIGHT} jobs run at once. The others wait, and start in the order they came. */
export class Slots {
  readonly #limit = pLimit(MAX_IN_FLIGHT);

  /** A job whose signal aborts while it waits fails at once, and is never started. */
  run<T>(signal: AbortSignal, job: () => Promise<T>): Promise<T> {
    const result = this.#limit(() => {
      signal.throwIfAborted();
      return job();
    });
    return awaitUnlessAborted(result, signal);
  }
}
