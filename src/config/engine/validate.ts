/**
 * The validator. Each stage reads what the stages before it gave, and gives findings:
 *
 * 1. `collectSettings` checks each entry by itself, and gives the settings that it was meant to be.
 * 2. `findRepeats` and `checkValues` check those settings one by one.
 * 3. The cloud's rules look at them together, and pass over those that have a finding by now.
 * 4. `blameRefusals` adds what Go itself refuses.
 *
 * A stage that learns that an earlier warning is fatal gives an escalated copy, which replaces it.
 */
import { capDiagnostics, hasError, type Diagnostic } from "../../shared/result.js";
import { findRepeats } from "./checks/repeats.js";
import { blameRefusals } from "./checks/start-up.js";
import { checkValues, listViewsInUse } from "./checks/values.js";
import type { Dialect, Provider, Rules, SectionRules } from "./dialect.js";
import { error, escalate, finding, type Finding } from "./finding.js";
import { prepareJob, type Job } from "./job.js";
import { Model, type SectionView } from "./model.js";
import { decode, type Decoding } from "./read.js";
import { applyOwnCode, makeRedactor } from "./redact.js";
import { gradeRepairs } from "./repairs.js";
import type { Sniffer } from "./sniff.js";
import type { SourceFile } from "./source.js";
import { MAX_FINDINGS, collectSettings } from "./collect.js";
import { cutToRelease, isRead } from "./table.js";

export interface Inspection {
  /** In file order, and with their diagnostics as the caller gets them. */
  readonly findings: readonly Finding[];
  /** Left out if the arguments were refused, or there were too many findings to look at everything. */
  readonly basis?: { readonly job: Job<Dialect>; readonly isBroken: boolean };
  /** The first 100, then one for the rest. */
  readonly diagnostics: Diagnostic[];
}

const GAVE_UP = {
  code: "too-many-problems",
  message: "There are so many more problems that the rest of the input was not checked.",
  hint: "Fix the problems above, then check again.",
} as const;

const OF_SKIPPED_NAMES = [
  "unknown-key",
  "unknown-section",
  "misplaced-key",
  "removed-key",
  "key-too-new",
];

/** Takes `items` until they and `findings` reach the limit. The generator is not run any further. */
function takeToLimit<T>(items: Iterable<T>, findings: readonly Finding[]): T[] {
  const taken: T[] = [];
  if (findings.length >= MAX_FINDINGS) return taken;
  for (const item of items) {
    taken.push(item);
    if (findings.length + taken.length >= MAX_FINDINGS) break;
  }
  return taken;
}

function* applyRules({ rules }: SectionRules, view: SectionView): Generator<Finding> {
  for (const rule of rules)
    if (rule.stage === "section") for (const found of rule.check(view)) yield found;
}

function* applyCloudRules(model: Model, rules: Rules): Generator<Finding> {
  const alwaysRuns = ({ section, alsoIfAbsent }: SectionRules) =>
    alsoIfAbsent === true || section === model.contents.root;
  for (const view of listViewsInUse(model, rules)) {
    for (const each of rules.sections)
      if (each.section === view.section && !alwaysRuns(each)) yield* applyRules(each, view);
  }
  for (const each of rules.sections.filter(alwaysRuns)) {
    const { section, isSwitchedOff } = each;
    if (isSwitchedOff?.(model) || !isRead(section, "", model.options.consumer)) continue;
    const written = model.listViews(section);
    for (const view of written.length > 0 ? written : [model.getView(section)])
      yield* applyRules(each, view);
  }
}

/** What the release in the options makes of the files. It skips the keys that it does not know yet. */
function decodeAsRelease(job: Job<Dialect>): Decoding {
  const { root, format } = job.dialect;
  const { version, consumer } = job.options;
  if (version === undefined) return decode(job);
  return decode({ ...job, dialect: { format, root: cutToRelease(root, version, consumer) } });
}

/** `found` as a warning, if it is an error about a value that Go accepts and then never uses. */
function softenIfUnused(
  found: Finding,
  model: Model,
  rules: Rules,
  refused: ReadonlySet<unknown>,
): Finding {
  const { setting, diagnostic } = found;
  if (setting?.value === undefined || diagnostic.severity !== "error") return found;
  if (refused.has(diagnostic.path) || !rules.isUnused?.(setting, model.findView(setting.address)))
    return found;
  return { ...found, diagnostic: { ...diagnostic, severity: "warning" } };
}

function runStages(job: Job<Dialect>, sniff: Sniffer) {
  const { dialect, files, options } = job;
  const decoding = decodeAsRelease(job);
  const isDecodable = !hasError(decoding.diagnostics);
  const { findings, ...collected } = collectSettings(job, sniff);
  const contents = { ...collected, root: dialect.root, files, options, isDecodable };

  const checked = new Model(contents);
  findings.push(...takeToLimit(findRepeats(checked, dialect.format), findings));
  const breaches = new Map(takeToLimit(checkValues(checked, dialect.rules), findings));
  findings.push(...breaches.values());

  const settings = collected.settings.map((setting) => {
    const invalidatedBy = setting.invalidatedBy ?? breaches.get(setting);
    return invalidatedBy === setting.invalidatedBy ? setting : { ...setting, invalidatedBy };
  });
  const model = breaches.size === 0 ? checked : new Model({ ...contents, settings });
  findings.push(...takeToLimit(applyCloudRules(model, dialect.rules), findings));

  const canStart = isDecodable && !collected.isIncomplete;
  const refusals = canStart ? [...(dialect.startUp?.check(decoding.values, options) ?? [])] : [];
  if (refusals.length > 0)
    findings.push(...takeToLimit(blameRefusals(refusals, model, decoding, findings), findings));
  if (dialect.rules.refusesUnknownNames?.(options)) {
    const unknown = findings.filter(
      ({ diagnostic, replaces }) => !replaces && OF_SKIPPED_NAMES.includes(diagnostic.code),
    );
    findings.push(
      ...unknown.map((each) =>
        escalate(each, "This release does not start with a name that it does not know."),
      ),
    );
  }
  // What Go refuses must never pass, even if a format's checker has missed it.
  if (!isDecodable && !hasError(findings.map(({ diagnostic }) => diagnostic))) {
    findings.push(...takeToLimit(decoding.diagnostics, findings).map((each) => finding(each)));
  }
  const refused = new Set([
    ...refusals.flatMap(({ path, causes = [] }) => [path, ...causes]),
    ...decoding.diagnostics.map(({ path }) => path),
  ]);
  return {
    findings: applyEscalations(findings).map((each) =>
      softenIfUnused(each, model, dialect.rules, refused),
    ),
    model,
    isComplete: findings.length < MAX_FINDINGS,
  };
}

/** Puts the first escalated copy of a finding in its place. */
function applyEscalations(findings: readonly Finding[]): Finding[] {
  const copies = new Map(findings.toReversed().map((each) => [each.replaces, each]));
  return findings.filter(({ replaces }) => !replaces).map((each) => copies.get(each) ?? each);
}

function sortByPlace(findings: readonly Finding[], files: readonly SourceFile[]): Finding[] {
  const ranks = new Map(files.map(({ name }, index) => [name, index]));
  const rank = ({ source, line }: Diagnostic) =>
    (line === undefined ? undefined : ranks.get(source)) ?? files.length;
  return findings.toSorted(
    ({ diagnostic: a }, { diagnostic: b }) => rank(a) - rank(b) || (a.line ?? 0) - (b.line ?? 0),
  );
}

/** Everything that is wrong with `input`, each with its repair if it has one. */
export function inspect(
  provider: Provider,
  sniff: Sniffer,
  input: unknown,
  options: unknown,
): Inspection {
  const job = prepareJob(provider, input, options);
  if (!job.ok)
    return {
      findings: [],
      diagnostics: job.diagnostics.map((each) => applyOwnCode(provider, each)),
    };

  const { findings: found, model, isComplete } = runStages(job.value, sniff);
  const sorted = sortByPlace(found, job.value.files);
  const validate = (each: Job<Dialect>) => runStages(each, sniff).findings;
  const grading = isComplete ? gradeRepairs(job.value, model, sorted, sniff, validate) : undefined;
  const prepare = makeRedactor(job.value);
  const findings = (grading?.findings ?? sorted).map((each) => ({
    ...each,
    diagnostic: prepare(each.diagnostic),
  }));
  const diagnostics = capDiagnostics([
    ...findings.map(({ diagnostic }) => diagnostic),
    ...job.diagnostics.map(prepare),
  ]);
  if (!grading) return { findings, diagnostics: diagnostics.with(-1, error(GAVE_UP)) };
  return { findings, basis: { job: job.value, isBroken: grading.isBroken }, diagnostics };
}
