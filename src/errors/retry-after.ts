import type { Layer } from "./layer.js";
import { isObject, getText } from "./read/values.js";

const MAX_HEADERS = 256;
const IN_MILLISECONDS = [
  "retry-after-ms",
  "x-ms-retry-after-ms",
  "x-amz-retry-after",
  "grpc-retry-pushback-ms",
];
const RESET = ["ratelimit-reset", "x-ratelimit-reset"];
/** A reset time beyond this many seconds (2001) is a Unix time, not a wait. */
const UNIX_TIMES = 1e9;

/** `120` or `0.5` */
const NUMBER = /^\d{1,12}(\.\d{1,9})?$/;
/**
 * `Sun, 06 Nov 1994 08:49:37 GMT` or `1994-11-06T08:49:37Z`. The form is checked first because
 * Date.parse finds a date in almost anything, and reads one without a zone in local time.
 */
const ZONED_DATE =
  /^[a-z]{3,9}, \d\d[ -][a-z]{3}[ -]\d{2,4} [\d:]{8} GMT$|^[\d-]{10}T[\d:.]{8,18}Z$/i;
/** `Sun Nov  6 08:49:37 1994`, which HTTP defines to be in GMT. */
const ASCTIME = /^[a-z]{3} [a-z]{3} [ \d]\d [\d:]{8} \d{4}$/i;
/** `RetryAfter: 120s` or `try again after '17' seconds`. Azure prints `0s` for no wait at all. */
const STATED_WAIT =
  /(?:retry[ -]?after:?|(?:try again|retry) (?:after|in)) '?(?!0s)(\d{1,9})'? ?s(?:econds?)?\b/i;

function listHeaders(headers: object): Iterable<unknown> {
  // grpc-js keeps its metadata private.
  if ("getMap" in headers) return Object.entries((headers.getMap as () => object).call(headers));
  return Symbol.iterator in headers ? (headers as Iterable<unknown>) : Object.entries(headers);
}

/** The first value of each header, by its name in lower case. */
function readHeaders(headers: unknown): Map<string, string> {
  const values = new Map<string, string>();
  try {
    let count = 0;
    for (const pair of isObject(headers) ? listHeaders(headers) : []) {
      if (++count > MAX_HEADERS) break;
      const value = getText(pair, "1.0") ?? getText(pair, "1") ?? "";
      values.set(getText(pair, "0")?.toLowerCase() ?? "", value.trim());
    }
  } catch {
    // Headers that cannot be read state no wait.
  }
  return values;
}

// Each of these gives NaN for what it cannot read.
const parseAmount = (text = "") => (NUMBER.test(text) ? Number(text) : NaN);

function parseInstant(text = ""): number {
  if (ASCTIME.test(text)) return Date.parse(`${text} GMT`);
  return ZONED_DATE.test(text) ? Date.parse(text) : NaN;
}

function listWaits(layer: Layer, isThrottled: boolean, given: unknown): number[] {
  const headers = readHeaders(layer.headers);
  const now = typeof given === "number" ? given : parseInstant(headers.get("date"));
  const secondsOrDate = (text?: string) => [parseAmount(text) * 1000, parseInstant(text) - now];
  const untilReset = (name: string) => {
    const seconds = parseAmount(headers.get(name));
    return seconds * 1000 - (seconds > UNIX_TIMES ? now : 0);
  };
  return [
    ...IN_MILLISECONDS.map((name) => parseAmount(headers.get(name))),
    ...secondsOrDate(headers.get("retry-after")),
    ...secondsOrDate(layer.retryAfter?.replace(/s$/, "")),
    parseAmount(STATED_WAIT.exec(layer.message)?.[1]) * 1000,
    // These come with every reply, and matter only once the limit is reached.
    ...(isThrottled ? RESET.map(untilReset) : []),
  ];
}

/** The wait that the innermost layer to state one asks for. A date in the past is no wait at all. */
export function readRetryAfterMs(
  layers: readonly Layer[],
  isThrottled: boolean,
  now: unknown,
): number | undefined {
  for (const layer of layers.toReversed()) {
    if (!layer.headers && !layer.retryAfter && !STATED_WAIT.test(layer.message)) continue;
    const wait = listWaits(layer, isThrottled, now).find(Number.isFinite);
    if (wait !== undefined) return Math.max(0, Math.ceil(wait));
  }
  return undefined;
}
