/** Checks a value: first by how it is written, then by its key's own rule. */
import { memoize } from "../../../shared/memoize.js";
import type { Rules } from "../dialect.js";
import { escalate, type Finding, type ValueProblem } from "../finding.js";
import type { Item } from "../format.js";
import { reportSetting, type Model, type SectionView, type Setting } from "../model.js";
import type { ValueSubject } from "../rules/rule.js";
import type { Key, Section } from "../table.js";
import { findPlaceholder } from "./placeholders.js";
import { findStrayText } from "./stray-text.js";

/** The first thing wrong with the way an item is written, or else why Go refuses it. */
export function checkItem(
  { text, value, mistake, refusal }: Item,
  key: Key,
): ValueProblem | undefined {
  const problem =
    mistake ?? (text ? (findPlaceholder(text, key) ?? findStrayText(text, key)) : undefined);
  if (!problem) return refusal && { ...refusal, isError: true };
  const mustMatch = key.type.isSecret === true || key.mustMatchCloud === true;
  const isFatal = value === undefined || (mustMatch && problem.changesValue === true);
  return isFatal ? { ...problem, isError: true } : problem;
}

/** `[a b]` or `["a", "b"]`: a list that a template printed as one value. */
export const isPrintedList = (text: string) => text.startsWith("[") && text.endsWith("]");

export const takesItems = (key: Key) => key.type.hasItems === true || key.holdsItems === true;

function explainPrintedList({ name, type }: Key): ValueProblem {
  const how =
    type.shape.kind === "list" ? "each item by itself" : "the items with only commas between them";
  return {
    code: "list-in-one-value",
    message: `${name} holds a list as a template prints it, and the brackets become part of the value.`,
    hint: `Write ${how}. In a template, loop over the list or join it.`,
  };
}

/** The rules on one value, by section and key, in their order. */
const indexValueRules = /* @__PURE__ */ memoize(({ sections }: Rules) =>
  memoize((section: Section) => {
    const rules = sections
      .flatMap((each) => (each.section === section ? each.rules : []))
      .filter((rule) => rule.stage === "value");
    return memoize(({ name, field }: Key) =>
      rules.filter(({ keys }) => keys.includes(name) || keys.includes(field)),
    );
  }),
);

function applyValueRules(subject: ValueSubject, rules: Rules): ValueProblem | undefined {
  for (const rule of indexValueRules(rules)(subject.view.section)(subject.key)) {
    const [problem] = rule.check(subject);
    if (problem) return problem;
  }
  return undefined;
}

function checkValue(
  { key, text, value }: Setting,
  rules: Rules,
  view: SectionView,
): ValueProblem | undefined {
  if (!text) return undefined;
  const problem = applyValueRules({ text, name: key.name, key, value, view }, rules);
  if (!isPrintedList(text)) return problem;
  // A key that takes one value may take brackets too, as a pattern does, so its own rule must object.
  if (!takesItems(key))
    return problem && text.includes(" ") ? { ...problem, isError: true } : problem;
  // No item of such a list can match anything. The key's own rule may know better words for that.
  const isError = key.mustMatchCloud === true || problem?.isError === true;
  return { ...(problem ?? explainPrintedList(key)), isError };
}

/** The views that their cloud's rules are to check. */
export function listViewsInUse(model: Model, rules: Rules) {
  const switchedOff = rules.sections.filter((each) => each.isSwitchedOff?.(model));
  return model.views.filter((view) => !switchedOff.some(({ section }) => section === view.section));
}

/** The findings about the values that take effect, by setting. One that has a finding gets no second. */
export function* checkValues(model: Model, rules: Rules): Generator<[Setting, Finding]> {
  for (const view of listViewsInUse(model, rules)) {
    for (const setting of view.effectiveSettings()) {
      const { ignoredBy, invalidatedBy } = setting;
      const problem = ignoredBy ? undefined : checkValue(setting, rules, view);
      if (!problem) continue;
      if (!invalidatedBy) yield [setting, reportSetting(setting, problem)];
      else if (problem.isError) yield [setting, escalate(invalidatedBy, problem.message)];
    }
  }
}
