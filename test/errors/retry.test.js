import { describe, expect, test } from "vitest";
import { classifyError, classifyResponse, retryDelayMs } from "../../src/errors/index.js";
import { unreadable } from "../support/values.js";
import { statusBody, wrapped } from "./support.js";

const NOW = Date.UTC(2030, 0, 2, 3, 4, 0);
const waitOf = (headers, options = { now: NOW }, status = 429) =>
  classifyResponse({ status, headers }, options).retryAfterMs;

describe("retryAfterMs", () => {
  test.each([
    ["Retry-After", "120", 120_000],
    ["retry-after", " 0 ", 0],
    ["retry-after", 3, 3000],
    ["retry-after", ["4", "9"], 4000],
    ["retry-after", "1.25", 1250],
    ["retry-after", "0.0001", 1],
    ["retry-after", "Wed, 02 Jan 2030 03:04:05 GMT", 5000],
    ["retry-after", "Wednesday, 02-Jan-30 03:04:05 GMT", 5000],
    ["retry-after", "Wed Jan  2 03:04:05 2030", 5000],
    ["retry-after", "2030-01-02T03:04:05Z", 5000],
    ["retry-after", "2030-01-02T03:04:05.500Z", 5500],
    ["retry-after", "Tue, 01 Jan 2030 00:00:00 GMT", 0],
    ["retry-after-ms", "15", 15],
    ["x-ms-retry-after-ms", "15", 15],
    ["x-amz-retry-after", "15", 15],
    ["grpc-retry-pushback-ms", "15", 15],
    ["RateLimit-Reset", String(NOW / 1000 + 7), 7000],
    ["X-RateLimit-Reset", "7", 7000],
  ])("%s: %j", (name, value, expected) => {
    expect(waitOf({ [name]: value })).toBe(expected);
  });

  test.each([
    "",
    "-1",
    "soon",
    "1e3",
    "0x10",
    "12 13",
    "9".repeat(400),
    "May 5",
    "2030-01-02T03:04:05",
    "x Wed, 02 Jan 2030 03:04:05 GMT",
    "Wed, 02 Jan 2030 03:04:05 GMT+1",
    "Wed, 02 Xyz 2030 03:04:05 GMT",
    "x Wed Jan  2 03:04:05 2030",
    undefined,
  ])("%j is no wait", (value) => {
    expect(waitOf({ "retry-after": value })).toBeUndefined();
  });

  test("a date counts from now, or else from the Date header", () => {
    const headers = { "retry-after": "Wed, 02 Jan 2030 03:04:05 GMT" };
    const dated = { ...headers, date: "Wed, 02 Jan 2030 03:04:03 GMT" };
    expect(waitOf(headers, {})).toBeUndefined();
    expect(waitOf(dated, {})).toBe(2000);
    expect(waitOf(dated, { now: "today" })).toBe(2000);
    expect(waitOf(dated)).toBe(5000);
  });

  test("the finer header wins, and a reset time counts only when throttled", () => {
    expect(waitOf({ "retry-after": "1", "retry-after-ms": "20" })).toBe(20);
    expect(waitOf({ "ratelimit-reset": "9", "retry-after": "1" })).toBe(1000);
    expect(waitOf({ "ratelimit-reset": "9" }, {}, 503)).toBeUndefined();
  });

  test("headers come in any container", () => {
    const pairs = [["Retry-After", "2"]];
    for (const headers of [
      new Headers(pairs),
      new Map(pairs),
      pairs,
      { getMap: () => Object.fromEntries(pairs) },
    ]) {
      expect(waitOf(headers)).toBe(2000);
    }
    const endless = { [Symbol.iterator]: () => ({ next: () => ({ value: ["a", "b"] }) }) };
    for (const headers of [unreadable(), "2", endless, [null]])
      expect(waitOf(headers)).toBeUndefined();
  });

  const headers = { "retry-after": "6" };
  test.each([
    { response: { status: 429, headers } },
    { $metadata: { httpStatusCode: 429 }, $response: { headers } },
    { message: "14 UNAVAILABLE: later", metadata: { "grpc-retry-pushback-ms": ["6000"] } },
    { status: 503, headers: { "retry-after": "1" }, cause: { status: 429, headers } },
    wrapped("failed", statusBody(429, "TooManyRequests", "No.", { retryAfterSeconds: 6 })),
    { overLimit: { code: 413, message: "No.", retryAfter: "6" } },
    { overLimit: { code: 413, message: "No.", retryAfter: "2030-01-02T03:04:06Z" } },
    { error: { code: 429, message: "No.", details: [{ retryDelay: "6s" }] } },
    "Retriable: true, RetryAfter: 6s, HTTPStatusCode: 429, RawError: no",
    "Please try again after '6' seconds.",
    "retry in 6 seconds",
    "Retry after 6s",
  ])("is read from %j", (error) => {
    expect(classifyError(error, { now: NOW }).retryAfterMs).toBe(6000);
  });

  test.each(["RetryAfter: 0s", "retry in 6 steps"])("%j asks for no wait", (text) => {
    expect(classifyError(text)).not.toHaveProperty("retryAfterMs");
  });
});

describe("retryDelayMs", () => {
  const delays = (classification, options, attempts = [1, 2, 3]) =>
    attempts.map((attempt) => retryDelayMs(classification, attempt, options));
  const retryable = { kind: "retryable" };
  const auth = { kind: "auth" };

  test("doubles up to a ceiling", () => {
    expect(delays(retryable, undefined, [1, 2, 3, 9, 10, 1e9])).toEqual([
      1000, 2000, 4000, 256_000, 300_000, 300_000,
    ]);
    expect(delays(retryable, { baseMs: 10, maxMs: 25 })).toEqual([10, 20, 25]);
    expect(delays(retryable, { baseMs: 0 }, [1, 1e9])).toEqual([0, 0]);
    expect(delays(retryable, {}, [0, -1, NaN])).toEqual([1000, 1000, 1000]);
  });

  test("gives up after maxAttempts", () => {
    expect(delays(retryable, { maxAttempts: 3 })).toEqual([1000, 2000, undefined]);
  });

  test.each(["auth", "absent", "permanent", "unknown"])(
    "gives up on %s, whatever wait is stated",
    (kind) => {
      expect(retryDelayMs({ kind, retryAfterMs: 5 }, 1)).toBeUndefined();
    },
  );

  test("each option retries its own kind only", () => {
    const retried = (options) =>
      ["auth", "absent", "permanent", "unknown"].filter((kind) =>
        retryDelayMs({ kind }, 1, options),
      );
    expect(retried({ retryAuth: true })).toEqual(["auth"]);
    expect(retried({ retryUnknown: true })).toEqual(["unknown"]);
    expect(retryDelayMs(retryable, 1, { retryAuth: true })).toBe(1000);
  });

  test("retries OCI's ambiguous 404 slowly and for ever", () => {
    const denied = classifyResponse({ status: 404, body: { code: "NotAuthorizedOrNotFound" } });
    expect(delays(denied, { retryAuth: true, maxAttempts: 2 }, [1, 2, 1e6])).toEqual([
      30_000, 60_000, 300_000,
    ]);
    expect(delays(auth, { retryAuth: true, maxMs: 5 })).toEqual([30_000, 30_000, 30_000]);
  });

  test("waits as long as the service asks, within what a timer can hold", () => {
    expect(delays({ ...retryable, retryAfterMs: 3000 }, { maxMs: 10, jitter: 1 })).toEqual([
      3000, 3000, 3000,
    ]);
    expect(delays({ ...retryable, retryAfterMs: 3000 })).toEqual([3000, 3000, 4000]);
    expect(retryDelayMs({ ...retryable, retryAfterMs: 1e15 }, 1)).toBe(2_147_483_647);
    expect(retryDelayMs(retryable, 99, { maxMs: Infinity })).toBe(2_147_483_647);
  });

  test.each([
    [0, 1000],
    [0.5, 750],
    [0.001, 1000],
    [1, 500],
    [7, 500],
    [-1, 1000],
    [NaN, 1000],
  ])("a jitter of %d gives %d", (jitter, expected) => {
    expect(retryDelayMs(retryable, 1, { jitter })).toBe(expected);
  });
});

test.each(["retry after 12s", "Retry-After: 12s", "try again in 12 second"])(
  "%j states a wait",
  (text) => {
    expect(classifyError(text).retryAfterMs).toBe(12_000);
  },
);
