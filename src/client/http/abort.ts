/** Settles as `work` does, or rejects as soon as `signal` aborts. The work itself goes on. */
export async function awaitUnlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  let giveUp = (): void => undefined;
  const aborted = new Promise<never>((_, reject) => {
    giveUp = () => {
      reject(signal.reason as Error);
    };
  });
  if (signal.aborted) giveUp();
  signal.addEventListener("abort", giveUp);
  try {
    return await Promise.race([aborted, work]);
  } finally {
    signal.removeEventListener("abort", giveUp);
  }
}

/**
 * Runs `work` with a signal that aborts when `signal` does or the time is up. It does not wait for
 * work that overlooks the signal, as undici does until it has a connection.
 */
export async function runWithDeadline<T>(
  timeoutMs: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const deadline = new AbortController();
  const timer = setTimeout(() => {
    deadline.abort(new DOMException("The operation was aborted due to timeout", "TimeoutError"));
  }, timeoutMs);
  try {
    return await awaitUnlessAborted(
      awaitUnlessAborted(work(deadline.signal), deadline.signal),
      signal,
    );
  } finally {
    clearTimeout(timer);
    if (signal.aborted) deadline.abort();
  }
}

/** Whether `reason` is that of a deadline: ours, or `AbortSignal.timeout`'s. */
export function isTimeout(reason: unknown): boolean {
  return reason instanceof Error && reason.name === "TimeoutError";
}
