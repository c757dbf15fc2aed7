import type { Classification, RetryOptions } from "./types.js";

const FIRST_AUTH_PAUSE_MS = 30_000;
/** A timer that is set for longer than this fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** `value` within its bounds. What is no number counts as the least. */
const clamp = (value: number, least: number, most: number) =>
  value > least ? Math.min(value, most) : least;

/**
 * How many milliseconds to wait before the next attempt, or `undefined` to give up.
 *
 * The pause doubles from `baseMs` up to `maxMs`, and is never shorter than the classification's
 * `retryAfterMs`. With `retryAuth`, an `auth` failure starts from 30 seconds and never gives up.
 *
 * @param attempt - How many attempts have failed so far: 1 after the first.
 * @group Retrying
 * @example
 * ```ts
 * import { classifyResponse, retryDelayMs } from "cloud-provider-core/errors";
 *
 * const throttled = classifyResponse({ status: 429, headers: { "Retry-After": "3" } });
 * console.log([1, 2, 3, 4].map((attempt) => retryDelayMs(throttled, attempt)));
 * ```
 * ```text
 * [ 3000, 3000, 4000, 8000 ]
 * ```
 */
export function retryDelayMs(
  classification: Pick<Classification, "kind" | "retryAfterMs">,
  attempt: number,
  options: RetryOptions = {},
): number | undefined {
  const { kind, retryAfterMs = 0 } = classification;
  const { baseMs = 1000, maxMs = 300_000, maxAttempts = Infinity, jitter = 0 } = options;
  const awaitsPerson = kind === "auth" && options.retryAuth;
  const mayPass = kind === "retryable" || (kind === "unknown" && options.retryUnknown);
  if (!awaitsPerson && (!mayPass || attempt >= maxAttempts)) return undefined;

  // Quick retries of a wrong password get the account locked.
  const least = awaitsPerson ? FIRST_AUTH_PAUSE_MS : 0;
  const doubled = Math.max(baseMs, least) * 2 ** clamp(attempt - 1, 0, 64);
  const pause = Math.min(doubled, Math.max(maxMs, least)) * (1 - clamp(jitter, 0, 1) / 2);
  return Math.ceil(clamp(pause, clamp(retryAfterMs, 0, LONGEST_TIMER_MS), LONGEST_TIMER_MS));
}
