/** Holds named values against the table of the program that reads them. */
import { quoteText } from "../../shared/result.js";
import { findClosestName, findNearest, simplifyName } from "../../shared/suggest.js";
import { isAtLeast, listReleases } from "../../shared/releases.js";
import { listChoices } from "../../shared/text/words.js";
import type { Setting, Settings } from "../model/settings.js";
import type { Finding } from "./rule.js";
import type { SettingRow, SettingTable } from "./tables.js";

interface TableReader {
  readonly table: SettingTable;
  /** Such as "The controller". */
  readonly program: string;
  readonly release: string | undefined;
  /** What a refusal leads to: "it does not start". */
  readonly consequence: string;
}

type Problem = Omit<Finding, "object">;

function guessName({ rows, owns }: SettingTable, name: string): string | undefined {
  const known = Object.keys(rows).filter((each) => rows[each]?.removed === undefined);
  if (owns?.test(name)) {
    // People leave out words: `…/internal` for `…/openstack-internal-load-balancer`.
    const part = name.slice(name.lastIndexOf("/") + 1);
    const holders = known.filter((each) => `-${each.replaceAll("/", "-")}-`.includes(`-${part}-`));
    return findClosestName(name, known) ?? (holders.length === 1 ? holders[0] : undefined);
  }
  // The name may be another program's, so only a single slip counts.
  const guess = findNearest(
    simplifyName(name),
    known.map((match) => ({ text: simplifyName(match), match })),
  );
  return guess?.isClear ? guess.match : undefined;
}

function checkUnknownName(
  { table, program, consequence }: TableReader,
  name: string,
): Problem | undefined {
  const meant = guessName(table, name);
  if (!meant && !table.owns?.test(name)) return undefined;
  const effect = table.refusesUnknown ? `If it is a slip, ${consequence}` : "It has no effect";
  return {
    code: "unknown-setting-name",
    severity: "warning",
    message: `${program} reads nothing named ${quoteText(name)}, as far as its known releases go. ${effect}.`,
    hint: meant
      ? `Did you mean ${meant}?`
      : "Check the name in the program's documentation, or remove it.",
  };
}

function checkRelease(reader: TableReader, name: string, row: SettingRow): Problem | undefined {
  const { table, program, release, consequence } = reader;
  if (release === undefined) return undefined;
  const isRefused = table.refusesUnknown === true;
  const problem = {
    code: "setting-not-in-release",
    severity: isRefused && !row.isLenient ? "error" : "warning",
  } as const;
  const effect = isRefused ? consequence : "it has no effect";
  if (row.removed !== undefined && isAtLeast(release, row.removed)) {
    const message = `${name} has been removed, so ${effect}. ${program} had it only before ${row.removed}.`;
    return { ...problem, message, hint: row.hint ?? "Remove it." };
  }
  if (row.since === undefined || isAtLeast(release, row.since)) return undefined;
  const message = `${name} is too new for this release, so ${effect}. ${program} has it from ${listChoices(listReleases(row.since))}.`;
  return { ...problem, message, hint: "Upgrade the program, or remove the setting." };
}

function checkValue(
  reader: TableReader,
  { name, value }: Setting,
  row: SettingRow,
): Problem | undefined {
  if (value === undefined || !row.kind || row.kind.accepts(value)) return undefined;
  if (value === "" && row.isRequired) return undefined;
  const hasBlanks = row.kind.accepts(value.trim());
  return {
    code: "bad-setting-value",
    severity: row.isLenient ? "warning" : "error",
    message: `${name} is not ${row.kind.expected}, so ${row.isLenient ? "it does not do what was meant" : reader.consequence}.`,
    hint: hasBlanks
      ? "Remove the blank or the line break at its edge. `echo` adds one before base64, and `echo -n` does not."
      : (row.hint ?? `Set it to ${row.kind.expected}.`),
  };
}

/** Makes a checker that may be used on many objects: a name that is not known is looked into once. */
export function makeTableCheck(reader: TableReader): (settings: Settings) => Problem[] {
  const { table, program, consequence } = reader;
  const unknown = new Map<string, Problem | undefined>();
  const required = Object.entries(table.rows).filter(([, row]) => row.isRequired);

  const checkSetting = (setting: Setting): Problem | undefined => {
    const { name } = setting;
    const rowName = table.findRowName?.(name) ?? name;
    const row = Object.hasOwn(table.rows, rowName) ? table.rows[rowName] : undefined;
    if (!row) {
      if (!unknown.has(name)) unknown.set(name, checkUnknownName(reader, name));
      return unknown.get(name);
    }
    const problem = checkRelease(reader, name, row) ?? checkValue(reader, setting, row);
    return problem && { ...problem, path: name };
  };

  return (settings) => [
    ...settings.entries.flatMap((setting) => checkSetting(setting) ?? []),
    ...required
      .filter(([name]) => settings.isUnset(name))
      .map(([name, { hint, kind }]): Problem => ({
        code: "required-setting-missing",
        severity: "error",
        path: name,
        message: `${program} needs ${name}, which is not set, so ${consequence}.`,
        hint: hint ?? `Set it to ${kind?.expected ?? "a value"}.`,
      })),
  ];
}
