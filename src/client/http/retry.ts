import { setTimeout as sleep } from "node:timers/promises";
import { retryDelayMs } from "../../errors/index.js";
import { Fault } from "../fault.js";
import type { RetryPolicy } from "../types.js";

const DEFAULT_POLICY = { maxAttempts: 3, baseMs: 250, maxMs: 30_000 };

/**
 * Repeats `attempt` while its `Fault` is retryable. A service that asks for a longer wait than
 * `maxMs` is not asked again: the wait reaches the caller as the fault's `retryAfterMs`.
 */
export async function runWithRetries<T>(
  policy: RetryPolicy,
  signal: AbortSignal,
  attempt: () => Promise<T>,
): Promise<T> {
  const maxAttempts = policy.maxAttempts ?? DEFAULT_POLICY.maxAttempts;
  const baseMs = policy.baseMs ?? DEFAULT_POLICY.baseMs;
  const maxMs = policy.maxMs ?? DEFAULT_POLICY.maxMs;
  for (let failures = 1; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const spacing = { maxAttempts, baseMs, maxMs, jitter: Math.random() };
      const delayMs = retryDelayMs(error.classification, failures, spacing);
      if (delayMs === undefined || delayMs > maxMs) throw error;
      await sleep(delayMs, undefined, { signal });
    }
  }
}
