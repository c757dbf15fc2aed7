/** Tables of the names that a program reads, and the kinds of value that they take. */
import { parseDuration } from "../../config/engine/numbers.js";
import { listChoices } from "../../shared/text/words.js";
import { parseCidr, parseIp } from "../../shared/ip.js";
import type { Since } from "../../shared/releases.js";
import { parseBoolean } from "../model/settings.js";

interface ValueKind {
  /** Ends the sentence "NAME must be". */
  readonly expected: string;
  readonly accepts: (text: string) => boolean;
}

export interface SettingRow {
  readonly kind?: ValueKind;
  /** The program takes a bad value for its default and goes on, so that is only a warning. */
  readonly isLenient?: boolean;
  /** The program's first release that reads it. */
  readonly since?: Since;
  /** The program's first release that does not. */
  readonly removed?: string;
  /** What to do about a bad value, or a name that was removed or is missing. */
  readonly hint?: string;
  /** The program does not start without it. */
  readonly isRequired?: boolean;
}

export interface SettingTable {
  /** Matches the names that can only be meant for this program. One that is not in `rows` is a slip. */
  readonly owns?: RegExp;
  /** The name of a setting's row, where several share one: `port_80_path` has that of `port_N_path`. */
  readonly findRowName?: (name: string) => string;
  /** The program refuses a name that it does not know. Most ignore it. */
  readonly refusesUnknown?: boolean;
  readonly rows: Readonly<Record<string, SettingRow>>;
}

/** The same rows, each with `prefix` before its name. */
export function prefixRows(prefix: string, rows: SettingTable["rows"]): SettingTable["rows"] {
  return Object.fromEntries(Object.entries(rows).map(([name, row]) => [prefix + name, row]));
}

export const TEXT: SettingRow = {};

/** As Go's `strconv.ParseBool`. */
export const BOOLEAN: SettingRow = {
  kind: { expected: "true or false", accepts: (text) => parseBoolean(text) !== undefined },
};

export const DURATION: SettingRow = {
  kind: {
    expected: "a duration with its unit, such as 15s",
    accepts: (text) => parseDuration(text) !== undefined,
  },
};

export const IP: SettingRow = {
  kind: { expected: "an IP address", accepts: (text) => parseIp(text) !== undefined },
};

export const CIDR: SettingRow = {
  kind: {
    expected: "a range such as 10.0.0.0/16",
    accepts: (text) => parseCidr(text) !== undefined,
  },
};

export const INTEGER: SettingRow = matching(/^[+-]?\d+$/, "a whole number");

export function matching(pattern: RegExp, expected: string): SettingRow {
  return { kind: { expected, accepts: (text) => pattern.test(text) } };
}

export function between(least: number, most: number): SettingRow {
  const accepts = (text: string) =>
    /^[+-]?\d+$/.test(text) && Number(text) >= least && Number(text) <= most;
  return { kind: { expected: `a whole number from ${least} to ${most}`, accepts } };
}

/** One of `choices`, in exactly that letter case. */
export function oneOf(...choices: string[]): SettingRow {
  return { kind: { expected: listChoices(choices), accepts: (text) => choices.includes(text) } };
}

export function oneOfAnyCase(...choices: string[]): SettingRow {
  const accepts = (text: string) =>
    choices.some((each) => each.toLowerCase() === text.toLowerCase());
  return { kind: { expected: listChoices(choices), accepts } };
}

/** Items between commas, each as `row` takes it. Blanks around an item do not count. */
export function listOf({ kind }: SettingRow): SettingRow {
  const accepts = (text: string) =>
    text.split(",").every((item) => kind?.accepts(item.trim()) ?? true);
  return {
    kind: { expected: `a list between commas, each ${kind?.expected ?? "a text"}`, accepts },
  };
}

/** The program treats an empty value as not set. */
export function orEmpty({ kind, ...row }: SettingRow): SettingRow {
  return kind
    ? { ...row, kind: { ...kind, accepts: (text) => text === "" || kind.accepts(text) } }
    : row;
}

export function lenient(row: SettingRow): SettingRow {
  return { ...row, isLenient: true };
}
