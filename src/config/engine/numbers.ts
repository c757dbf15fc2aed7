/** Integers and durations as Go reads them. */

const SIGNED = /^(?:[+-]?\d+|-?0x_?[\da-fA-F][\da-fA-F_]*)$/;
const MISPLACED_UNDERSCORE = /__|_$/;

/** The integer that `text` spells, in decimal or after `0x`. It is inexact beyond 2^53. */
export function parseInteger(text: string): number | undefined {
  if (!SIGNED.test(text) || MISPLACED_UNDERSCORE.test(text)) return undefined;
  const size = Number(text.replace(/^[+-]|_/g, ""));
  return text.startsWith("-") ? 0 - size : size;
}

const NANOSECONDS = new Map([
  ["ns", 1],
  ["us", 1e3],
  ["\u00b5s", 1e3],
  ["\u03bcs", 1e3],
  ["ms", 1e6],
  ["s", 1e9],
  ["m", 6e10],
  ["h", 3.6e12],
]);
const TERM = /(\d*)(?:\.(\d*))?([^\d.]*)/y;
const LIMIT = 2n ** 63n;

/** Go keeps the digits that fit in 63 bits, and scales them in floating point. */
function measureFraction(digits: string, unit: number): number {
  let kept = 0n;
  let scale = 1;
  for (const digit of digits) {
    const next = kept * 10n + BigInt(digit);
    if (next > LIMIT) break;
    kept = next;
    scale *= 10;
  }
  return Math.trunc(Number(kept) * (unit / scale));
}

function measureTerm([, whole = "", fraction = "", name = ""]: string[]): bigint | undefined {
  const unit = NANOSECONDS.get(name);
  if (unit === undefined || whole + fraction === "" || Number(whole) > 1e19) return undefined;
  const nanoseconds = BigInt(whole) * BigInt(unit);
  return fraction === "" ? nanoseconds : nanoseconds + BigInt(measureFraction(fraction, unit));
}

/** The milliseconds in a duration such as `1m30s`. */
export function parseDuration(text: string): number | undefined {
  // Whole seconds, as in 30s, are the usual form, and need no big numbers.
  if (/^\d{1,9}s$/.test(text)) return Number(text.slice(0, -1)) * 1000;

  const isNegative = text.startsWith("-");
  const terms = isNegative || text.startsWith("+") ? text.slice(1) : text;
  if (terms === "0") return 0;

  let total = 0n;
  TERM.lastIndex = 0;
  do {
    const nanoseconds = measureTerm(TERM.exec(terms) ?? []);
    if (nanoseconds === undefined) return undefined;
    total += nanoseconds;
  } while (TERM.lastIndex < terms.length);

  if (isNegative ? total > LIMIT : total >= LIMIT) return undefined;
  return Number(isNegative ? -total : total) / 1e6;
}
