import { setMaxListeners } from "node:events";
import { setTimeout } from "node:timers/promises";

/** Waits for `ms`, or until `signal` aborts. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await setTimeout(Math.max(0, ms), undefined, { signal }).catch(() => undefined);
}

/**
 * Runs `work` with a controller that aborts when `parent` does, and when the work ends.
 * `AbortSignal.any` would do, but on Node 20 it keeps a reference from `parent` for every call.
 */
export async function runAbortable<T>(
  parent: AbortSignal,
  work: (child: AbortController) => Promise<T>,
): Promise<T> {
  const child = new AbortController();
  setMaxListeners(Infinity, child.signal);
  const abort = () => {
    child.abort();
  };
  if (parent.aborted) abort();
  parent.addEventListener("abort", abort);
  try {
    return await work(child);
  } finally {
    parent.removeEventListener("abort", abort);
    abort();
  }
}

export class Timeout extends Error {}

/** Rejects when `parent` aborts, or with a {@link Timeout} after `ms`, even if `work` ignores its signal. */
export function runWithDeadline<T>(
  parent: AbortSignal,
  ms: number,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  return runAbortable(parent, async ({ signal }) => {
    signal.throwIfAborted();
    const deadline = setTimeout(ms, undefined, { signal }).then(() =>
      Promise.reject(new Timeout()),
    );
    return Promise.race([deadline, Promise.resolve(signal).then(work)]);
  });
}
