/**
 * The validator. Each stage reads what the stages before it gave, and gives findings:
 *
 * 1. `surveyFiles` judges each entry by itself, and gives the settings that it was meant to be.
 * 2. `repeats` and `breachesOfRules` judge those settings one by one.
 * 3. The cloud's checks judge them together, and pass over those that have a finding by now.
 * 4. `startUpFindings` adds what Go itself refuses.
 *
 * A stage that learns that an earlier warning is fatal gives an `escalated` copy, which replaces it.
 */
import { capped, hasError, type Diagnostic } from "../../shared/result.js";
import { repeats } from "./checks/repeats.js";
import { startUpFindings } from "./checks/start-up.js";
import { breachesOfRules, scopesInUse } from "./checks/values.js";
import type { CheckingDialect, Provider, Rules } from "./dialect.js";
import { error, finding, type Finding } from "./finding.js";
import { forCaller, inOwnCode, jobOf, type Job } from "./job.js";
import { Model } from "./model.js";
import { decode } from "./read.js";
import type { Sniffer } from "./sniff.js";
import type { SourceFile } from "./source.js";
import { MAX_FINDINGS, surveyFiles } from "./survey.js";

export interface Inspection {
  /** In file order. */
  readonly findings: readonly Finding[];
  /** Left out if the arguments were refused, or there were too many findings to look at everything. */
  readonly basis?: { readonly job: Job<CheckingDialect>; readonly model: Model };
  /** The first 100, then one for the rest. */
  readonly diagnostics: Diagnostic[];
}

const GAVE_UP = {
  code: "too-many-problems",
  message: "There are so many more problems that the rest of the input was not checked.",
  hint: "Fix the problems above, then check again.",
} as const;

/** Takes `items` until they and `findings` reach the limit. The generator is not run any further. */
function upToLimit<T>(items: Iterable<T>, findings: readonly Finding[]): T[] {
  const taken: T[] = [];
  if (findings.length >= MAX_FINDINGS) return taken;
  for (const item of items) if (findings.length + taken.push(item) >= MAX_FINDINGS) break;
  return taken;
}

function* checksOfCloud(model: Model, rules: Rules): Generator<Finding> {
  for (const scope of scopesInUse(model, rules)) {
    const { check } = rules.sections.find(({ section }) => section === scope.section) ?? {};
    if (check) yield* check(scope, model);
  }
  if (rules.check) yield* rules.check(model);
}

function judge(job: Job<CheckingDialect>, sniff: Sniffer): { findings: Finding[]; model: Model } {
  const { dialect, files, options } = job;
  const decoding = decode(job);
  const isDecodable = !hasError(decoding.diagnostics);
  const { findings, ...survey } = surveyFiles(job, sniff);
  const contents = { ...survey, root: dialect.root, files, options, isDecodable };

  const surveyed = new Model(contents);
  findings.push(...upToLimit(repeats(surveyed, dialect.format), findings));
  const breaches = new Map(upToLimit(breachesOfRules(surveyed, dialect.rules), findings));
  findings.push(...breaches.values());

  const settings = survey.settings.map((setting) => {
    const invalidatedBy = setting.invalidatedBy ?? breaches.get(setting);
    return invalidatedBy === setting.invalidatedBy ? setting : { ...setting, invalidatedBy };
  });
  const model = breaches.size === 0 ? surveyed : new Model({ ...contents, settings });
  findings.push(...upToLimit(checksOfCloud(model, dialect.rules), findings));

  if (isDecodable && !survey.isIncomplete && dialect.startUpErrors) {
    const errors = dialect.startUpErrors(decoding.values, options);
    findings.push(...upToLimit(startUpFindings(errors, model, decoding, findings), findings));
  }
  // What Go refuses must never pass, even if a format's survey has missed it.
  if (!isDecodable && !hasError(findings.map(({ diagnostic }) => diagnostic))) {
    findings.push(...upToLimit(decoding.diagnostics, findings).map((each) => finding(each)));
  }
  return { findings, model };
}

/** Puts the first escalated copy of a finding in its place. */
function withEscalations(findings: readonly Finding[]): Finding[] {
  const copies = new Map(findings.toReversed().map((each) => [each.replaces, each]));
  return findings.filter(({ replaces }) => !replaces).map((each) => copies.get(each) ?? each);
}

function inFileOrder(findings: readonly Finding[], files: readonly SourceFile[]): Finding[] {
  const ranks = new Map(files.map(({ name }, index) => [name, index]));
  const rank = ({ source, line }: Diagnostic) =>
    (line === undefined ? undefined : ranks.get(source)) ?? files.length;
  return findings.toSorted(
    ({ diagnostic: a }, { diagnostic: b }) => rank(a) - rank(b) || (a.line ?? 0) - (b.line ?? 0),
  );
}

/** Everything that is wrong with `input`, each with its repair if it has one. */
export function inspect(
  provider: Provider<CheckingDialect>,
  sniff: Sniffer,
  input: unknown,
  options: unknown,
): Inspection {
  const job = jobOf(provider, input, options);
  if (!job.ok)
    return { findings: [], diagnostics: job.diagnostics.map((each) => inOwnCode(provider, each)) };

  const { findings: found, model } = judge(job.value, sniff);
  const findings = inFileOrder(withEscalations(found), job.value.files);
  const all = forCaller(job.value, [
    ...findings.map(({ diagnostic }) => diagnostic),
    ...job.diagnostics,
  ]);
  if (found.length < MAX_FINDINGS) {
    return { findings, basis: { job: job.value, model }, diagnostics: capped(all) };
  }
  return { findings, diagnostics: capped(all).with(-1, error(GAVE_UP)) };
}
