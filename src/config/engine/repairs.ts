/**
 * Grades the repairs that `fix` may make. If a file worked, its fixed form must have the same values
 * in effect. So the repair of a warning is tried out, and is `unsafe` if the parsed config changes.
 */
import { groupBy } from "../../shared/group-by.js";
import { hasError } from "../../shared/result.js";
import { applyEdits, type Edit } from "../../shared/text/edits.js";
import type { Dialect } from "./dialect.js";
import type { Finding } from "./finding.js";
import type { Job } from "./job.js";
import { type Model } from "./model.js";
import { decode } from "./read.js";
import { makeRepairTest } from "./safety.js";
import type { Sniffer } from "./sniff.js";
import { SourceFile } from "./source.js";
import { makeTemplateTest } from "./templates.js";
import { isSameValue } from "./value-types.js";

/** Each trial reads the files again. Once this much text has been read, an untried repair counts as unsafe. */
const MAX_CHARACTERS_TRIED = 60_000;

export const listEdits = ({ repair }: Finding) => repair?.edits ?? [];

/** The edits of several repairs. Two may ask for the same one, such as a new section's header, and it is made once. */
export function mergeEdits(findings: readonly Finding[]): Edit[] {
  return [
    ...new Map(findings.flatMap(listEdits).map((edit) => [JSON.stringify(edit), edit])).values(),
  ];
}

/** What the programs that share the files make of them, to compare. */
export function readEffect(
  { dialect, options }: Job<Dialect>,
  files: readonly SourceFile[],
): unknown[] {
  return [...new Set([options.consumer, undefined])].map((consumer) => {
    const { values, diagnostics } = decode({ dialect, files, options: { consumer } });
    const config = dialect.finish(values, { ...options, consumer });
    return [diagnostics.length, config.ok ? config.value : values];
  });
}

/** Everything that the validator finds in the job's files. */
type Validator = (job: Job<Dialect>) => readonly Finding[];

/** Gives the two tests to which some repairs of one file can be put. */
function makeTrials(job: Job<Dialect>, validate: Validator) {
  let before: unknown[] | undefined;
  let charactersTried = 0;

  function applyRepairs(file: SourceFile, findings: readonly Finding[]) {
    if (charactersTried > MAX_CHARACTERS_TRIED) return undefined;
    const repaired = new SourceFile(applyEdits(file.text, mergeEdits(findings)), file.name);
    const files = job.files.map((each) => (each === file ? repaired : each));
    for (const { text } of files) charactersTried += text.length;
    return files;
  }

  function changesValues(file: SourceFile, findings: readonly Finding[]): boolean {
    const files = applyRepairs(file, findings);
    before ??= readEffect(job, job.files);
    return !files || !isSameValue(readEffect(job, files), before);
  }

  /** An error that has a repair of its own does not count, since a later round mends it. */
  function causesError(file: SourceFile, findings: readonly Finding[]): boolean {
    const files = applyRepairs(file, findings);
    const found = files ? validate({ ...job, files }) : [];
    return found.some(({ diagnostic, repair }) => diagnostic.severity === "error" && !repair);
  }

  return { changesValues, causesError };
}

/** Those of `findings` that fail a trial. Most pass, so they are tried together first. */
function listFailing(findings: readonly Finding[], fails: (some: readonly Finding[]) => boolean) {
  if (findings.length === 0 || !fails(findings)) return [];
  return findings.length === 1 ? findings : findings.filter((each) => fails([each]));
}

/** Whether a program runs with files that have a value of the wrong type, because it can do without that section. */
function startsAnyProgram({ provider, dialect, files, options }: Job<Dialect>): boolean {
  const sections = (dialect.root.sections ?? []).filter(({ isDecodedApart }) => !isDecodedApart);
  const vital = { format: dialect.format, root: { ...dialect.root, sections } };
  const consumers = options.consumer ? [options.consumer] : provider.consumers;
  return consumers.some(
    (consumer) => !hasError(decode({ dialect: vital, files, options: { consumer } }).diagnostics),
  );
}

export interface Grading {
  /** The same findings, with `fixable` in the diagnostics of those that can be repaired. */
  readonly findings: readonly Finding[];
  /** No program can decode the files and they are no templates, so no value is in effect that a repair could change. */
  readonly isBroken: boolean;
}

export function gradeRepairs(
  job: Job<Dialect>,
  model: Model,
  findings: readonly Finding[],
  sniff: Sniffer,
  validate: Validator,
): Grading {
  const grades = new Map<Finding, "safe" | "unsafe">();
  const bySource = groupBy(findings, ({ diagnostic }) => diagnostic.source);
  const { changesValues, causesError } = makeTrials(job, validate);
  const isWorking = !hasError(findings.map(({ diagnostic }) => diagnostic));
  let isBroken = !model.contents.isDecodable && !startsAnyProgram(job);

  for (const file of job.files) {
    const own = bySource.get(file.name) ?? [];
    if (!own.some(({ repair }) => repair)) continue;
    const placeholders = own.flatMap(({ diagnostic: { code, line = 0 } }) =>
      code === "placeholder" ? line : [],
    );
    const suitsTemplate = makeTemplateTest(file, placeholders);
    if (suitsTemplate) isBroken = false;

    const mayRepair = makeRepairTest(job, model, sniff(file.text));
    const allowed = own.filter(
      (each) => mayRepair(each) && (!suitsTemplate || listEdits(each).every(suitsTemplate)),
    );
    // An error shows that the file does not work, and a removal was asked for by its own option.
    const needsTrial = ({ diagnostic, repair }: Finding) =>
      !isBroken && diagnostic.severity === "warning" && repair?.kind !== "removal";
    for (const each of allowed)
      grades.set(each, each.repair?.isUnsafe && !isBroken ? "unsafe" : "safe");
    const tried = allowed.filter(needsTrial);
    for (const alike of groupBy(tried, ({ diagnostic }) => diagnostic.code).values()) {
      for (const each of listFailing(alike, (some) => changesValues(file, some)))
        grades.set(each, "unsafe");
    }
    // `fix` never gives an error to a file that had none, so such a repair is not offered.
    for (const each of isWorking ? listFailing(tried, (some) => causesError(file, some)) : [])
      grades.delete(each);
  }

  const withGrade = (found: Finding): Finding => {
    const fixable = grades.get(found);
    return fixable ? { ...found, diagnostic: { ...found.diagnostic, fixable } } : found;
  };
  return { findings: findings.map(withGrade), isBroken };
}
