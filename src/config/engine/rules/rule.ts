/** A config's rule is a named row. Its check says what it saw, and the row supplies the rest of the diagnostic. */
import type { ConfigCode } from "../../../shared/codes/config.js";
import type { Rule } from "../../../shared/rules.js";
import { error, escalate, finding, warning, type Finding, type ValueProblem } from "../finding.js";
import {
  formatPath,
  hasNoFinding,
  findLatest,
  reportSetting,
  type EntryInFile,
  type SectionView,
  type Setting,
} from "../model.js";
import { joinPath, findKeyCalled, type Key, type Section } from "../table.js";
import type { Value } from "../value-types.js";

/** One key or several, each by its name or, in a rule that serves several spellings, by its field. */
export type Keys = string | readonly string[];

/** One value, or one item of a list. Its text is never empty. */
export interface ValueSubject {
  readonly text: string;
  /** The key's name, for messages. */
  readonly name: string;
  readonly key: Key;
  readonly value: Value | undefined;
  readonly view: SectionView;
}

/** `keys` are those that the rule is about, if it is about particular ones. */
export type ConfigRule = { readonly keys: readonly string[] } & (
  | ({ readonly stage: "value" } & Rule<ValueSubject, ValueProblem>)
  | ({ readonly stage: "section" } & Rule<SectionView, Finding>)
);

/**
 * What every rule states. In `explanation` and `hint`, `{key}` stands for the key at fault, and a
 * field in braces for that key's name as the file spells it.
 */
export interface Row {
  readonly name: string;
  readonly code: ConfigCode;
  /** Default: a warning. */
  readonly severity?: "error" | "warning";
  /** It is the message too, unless the check gives one. */
  readonly explanation: string;
  readonly hint?: string;
  /** The program runs in spite of the error, so its repair is made only with the option `unsafe`. */
  readonly isUnsafe?: boolean;
  /** The rule applies only if this holds. */
  readonly when?: (view: SectionView) => boolean;
  /** While this holds, what would be an error is a warning. */
  readonly onlyWarnsIf?: (view: SectionView) => boolean;
}

/** The parts of a problem that differ from its row. */
export type Details = Partial<ValueProblem>;

/** What a rule about a section saw, and where. */
export interface Report extends Details {
  /**
   * A setting; or keys, and then it is shown at the last one written, unless one of them has a finding
   * already. With none written, it is shown at the section's header.
   */
  readonly at?: Keys | Setting | undefined;
  /** In place of `at`: a key that only another program reads. Its name is underlined. */
  readonly foreign?: EntryInFile;
  /** The section at fault, if that is not the one being checked. */
  readonly view?: SectionView;
  /** For an error: a key's earlier finding does not hide it, but becomes an error that says this too. */
  readonly escalates?: boolean;
  /** The key's name is underlined, and not its value. */
  readonly isAboutName?: boolean;
  /** For a report at no setting, in place of the path of its section or entry. */
  readonly path?: string;
}

export const toList = (keys: Keys): readonly string[] => (typeof keys === "string" ? [keys] : keys);

/** A row's text with the names in place of `{key}` and of each `{field}`. */
export function fillInNames(text: string, section: Section, keyName: string): string {
  return text.replace(/\{([\w-]+)\}/g, (braces, called: string) =>
    called === "key" ? keyName : (findKeyCalled(section, called)?.name ?? braces),
  );
}

function completeProblem(
  row: Row,
  details: Details,
  view: SectionView,
  keyName: string,
): ValueProblem {
  const isError = details.isError ?? row.severity === "error";
  return {
    isUnsafe: row.isUnsafe,
    ...details,
    code: details.code ?? row.code,
    message: details.message ?? fillInNames(row.explanation, view.section, keyName),
    hint: details.hint ?? fillInNames(row.hint ?? "", view.section, keyName),
    isError: isError && !row.onlyWarnsIf?.(view),
  };
}

function describeRow({ name, code, severity = "warning", explanation }: Row) {
  return { name, code, severity, explanation };
}

export interface ValueRow extends Row {
  readonly keys: Keys;
  /** The values that pass: those that match one of these patterns, or that this test takes. */
  readonly accepts?: readonly RegExp[] | ((subject: ValueSubject) => boolean);
  /** Looks at any other value, and gives nothing if it passes after all. Left out, each is reported. */
  readonly check?: (subject: ValueSubject) => Details | undefined;
}

/** A rule about one value at a time. A value that has a finding already gets no second. */
export function valueRule(row: ValueRow): ConfigRule {
  const { accepts = [], check = () => ({}) } = row;
  const isAccepted = (subject: ValueSubject) =>
    typeof accepts === "function"
      ? accepts(subject)
      : accepts.some((form) => form.test(subject.text));
  return {
    ...describeRow(row),
    stage: "value",
    keys: toList(row.keys),
    check(subject) {
      const { view, name } = subject;
      const details =
        isAccepted(subject) || row.when?.(view) === false ? undefined : check(subject);
      return details ? [completeProblem(row, details, view, name)] : [];
    },
  };
}

function placeReport(row: Row, report: Report, view: SectionView): Finding | undefined {
  const { at = [], foreign, escalates, isAboutName } = report;
  const isSetting = typeof at === "object" && "entry" in at;
  const settings = isSetting ? [at] : toList(at).flatMap((each) => view.lastSetting(each) ?? []);
  const [firstKey] = isSetting ? [at.key] : toList(at).map((each) => view.key(each));
  const problem = completeProblem(row, report, view, firstKey?.name ?? "");

  if (!isSetting && !settings.every(hasNoFinding)) {
    const earlier = settings.find(({ invalidatedBy }) => invalidatedBy)?.invalidatedBy;
    const isRead = settings.every(({ ignoredBy }) => !ignoredBy);
    return escalates && problem.isError && earlier && isRead
      ? escalate(earlier, problem.message)
      : undefined;
  }
  const setting = findLatest(settings);
  if (setting)
    return reportSetting(setting, problem, isAboutName ? setting.entry.nameSpan : undefined);
  const place = foreign ? foreign.file.place(foreign.entry.nameSpan) : view.locate(undefined);
  const path = foreign ? joinPath(formatPath(foreign.entry.block), foreign.entry.name) : view.path;
  return finding((problem.isError ? error : warning)(problem, place, report.path ?? path));
}

const isIterable = (seen: object): seen is Iterable<Report | Finding> => Symbol.iterator in seen;

export interface SectionRow extends Row, Pick<Report, "escalates" | "isAboutName"> {
  /** Where a report is shown, unless it says otherwise. */
  readonly at?: Keys;
  /** Left out, the row itself is reported whenever `when` holds. A finding is passed on as it is. */
  readonly check?: (view: SectionView) => Report | Iterable<Report | Finding> | undefined;
}

/** A rule about a section's keys together. On the root section, it is a rule about the whole file. */
export function rule(row: SectionRow): ConfigRule {
  const { at = [], escalates = false, isAboutName = false, check = (): Report => ({}) } = row;
  function* place(seen: Iterable<Report | Finding>, view: SectionView): Generator<Finding> {
    for (const each of seen) {
      const found =
        "kind" in each
          ? each
          : placeReport(row, { at, escalates, isAboutName, ...each }, each.view ?? view);
      if (found) yield found;
    }
  }
  return {
    ...describeRow(row),
    stage: "section",
    keys: toList(at),
    check(view) {
      // Most rules find nothing, and then no generator is started.
      const seen = row.when?.(view) === false ? undefined : check(view);
      return seen ? place(isIterable(seen) ? seen : [seen], view) : [];
    },
  };
}

/** What a ready-made rule takes beside its keys. Any part of its row can be replaced. */
export interface Wording extends Partial<Row> {
  /** A whole sentence on what the mistake causes. It is joined to the message with "so". */
  readonly consequence?: string;
}

/** `RoleARN`, "needs", `vnetName` as `role-arn-needs-vnet-name`. */
export function makeRuleName(...parts: readonly (Keys | undefined)[]): string {
  const words = parts.flatMap((part) => toList(part ?? []).slice(0, 1)).join("-");
  return words
    .replace(/([a-z\d])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, "$1$2-")
    .replaceAll("_", "-")
    .toLowerCase();
}
