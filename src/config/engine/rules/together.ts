/** Ready-made rules about keys that must be there, need each other or exclude each other. */
import { listChoices } from "../../../shared/text/words.js";
import { escalate, markUnsafe, type Finding } from "../finding.js";
import { hasNoFinding, type SectionView } from "../model.js";
import { joinPath, isSameName } from "../table.js";
import { isZero, toText } from "../value-types.js";
import { joinSentences } from "../words.js";
import {
  fillInNames,
  makeRuleName,
  rule,
  toList,
  type ConfigRule,
  type Keys,
  type Report,
  type Wording,
} from "./rule.js";

/**
 * Whether the file means to give one of `keys` anything but empty text, `false`, 0 or an empty list.
 * A misspelt key counts, and so does a value that a mistake has emptied.
 */
export function isSet(view: SectionView, keys: Keys): boolean {
  return toList(keys).some((called) => {
    const { key, value, text } = view.nonEmptySetting(called) ?? {};
    if (!key) return false;
    return text === "" || value === undefined || !isZero(key.type.isSecret ? toText(value) : value);
  });
}

const inBraces = (keys: Keys) => listChoices(toList(keys).map((each) => `{${each}}`));

const reportEach = (keys: Keys, isAtFault: (called: string) => boolean): Report[] =>
  toList(keys)
    .filter(isAtFault)
    .map((at) => ({ at }));

/**
 * Each of `keys` is ignored unless one of `needed` is set or, with `equals`, has that value in any
 * letter case. A key that only repeats its default is not reported.
 */
export function needs(
  keys: Keys,
  needed: Keys,
  wording: Wording & { readonly equals?: string } = {},
): ConfigRule {
  const { equals, consequence } = wording;
  const isMet = (view: SectionView) =>
    equals === undefined
      ? isSet(view, needed)
      : toList(needed).some((each) =>
          isSameName(view.text(each) || toText(view.key(each).default), equals),
        );
  const isChanged = (view: SectionView, called: string) =>
    isSet(view, called) && view.value(called) !== view.key(called).default;
  const other = inBraces(needed);
  const [fault, hint] = equals
    ? [`{key} is ignored unless ${other} is ${equals}.`, `Set ${other} to ${equals}, or remove it.`]
    : [`{key} is ignored without ${other}.`, `Set ${other} too, or remove it.`];
  return rule({
    name: makeRuleName(keys, "needs", needed),
    code: "ineffective-setting",
    explanation: joinSentences(fault, consequence),
    hint,
    ...wording,
    at: keys,
    check: (view) => reportEach(keys, (each) => isChanged(view, each) && !isMet(view)),
  });
}

/** Each of `losers` is ignored while `winner` is set. The one that was written last is blamed. */
export function excludes(winner: string, losers: Keys, wording: Wording = {}): ConfigRule {
  return rule({
    name: makeRuleName(winner, "excludes", losers),
    code: "ineffective-setting",
    explanation: joinSentences(`{key} is ignored when {${winner}} is set.`, wording.consequence),
    hint: "Keep one of the two.",
    ...wording,
    at: losers,
    check: (view) =>
      toList(losers)
        .filter((each) => isSet(view, winner) && isSet(view, each))
        .map((each) => ({ at: [each, winner] })),
  });
}

/** A report unless Go gets a value for one of `keys`. A misspelt one becomes the cause, if its loss is an error. */
function demandOne(
  view: SectionView,
  keys: readonly string[],
  wording: Wording,
): (Report | Finding)[] {
  const { severity = "error", consequence, onlyWarnsIf } = wording;
  const meant = keys
    .filter((each) => isSet(view, each))
    .flatMap((each) => view.lastSetting(each) ?? []);
  if (meant.some(({ ignoredBy }) => !ignoredBy)) return [];

  const names = keys.map((each) => view.key(each).name);
  const subject = listChoices(names);
  const isEmpty = meant.length === 0 && keys.some((each) => view.lastSetting(each));
  const fault =
    keys.length > 1
      ? `${view.section.name || "The file"} has no ${subject}.`
      : `${subject} is ${isEmpty ? "empty" : "not set"}.`;
  const message = fillInNames(
    wording.explanation ?? joinSentences(fault, consequence),
    view.section,
    subject,
  );
  const misspelling = keys.map((each) => view.lastSetting(each)?.ignoredBy).find(Boolean);
  if (misspelling)
    return severity === "error" && !onlyWarnsIf?.(view) ? [escalate(misspelling, message)] : [];
  if (!isEmpty && view.model.contents.isIncomplete) return [];
  return [{ at: keys, message, escalates: true, path: joinPath(view.path, names[0] ?? "") }];
}

function demandEach(
  groups: readonly (readonly string[])[],
  subject: string,
  wording: Wording,
): ConfigRule {
  return rule({
    name: makeRuleName(groups[0], "required"),
    code: "missing-key",
    severity: "error",
    explanation: joinSentences(`${subject} is not set.`, wording.consequence),
    hint: `Set ${subject}.`,
    ...wording,
    at: groups.flat(),
    check: (view) => groups.flatMap((group) => demandOne(view, group, wording)),
  });
}

/** Each of `keys` must have a value, or by default it is an error. */
export function required(keys: Keys, wording: Wording = {}): ConfigRule {
  return demandEach(
    toList(keys).map((each) => [each]),
    "{key}",
    wording,
  );
}

/** One of `keys` must have a value, or by default it is an error. */
export function requiredOneOf(keys: readonly string[], wording: Wording = {}): ConfigRule {
  return demandEach([keys], inBraces(keys), wording);
}

/**
 * It is an error if Go skips one of `keys`, as it does a misspelt one. The `consequence` follows that finding's message.
 * The program runs all the same, so the repair is unsafe.
 */
export function mustBeRead(
  keys: Keys,
  wording: Wording & { readonly consequence: string },
): ConfigRule {
  return rule({
    name: makeRuleName(keys, "skipped"),
    code: "unknown-key",
    severity: "error",
    explanation: `{key} is misspelt or misplaced, and is skipped. ${wording.consequence}`,
    ...wording,
    at: keys,
    check: (view) =>
      toList(keys)
        .flatMap((each) => view.nonEmptySetting(each)?.ignoredBy ?? [])
        .map((cause) => markUnsafe(escalate(cause, wording.consequence), true)),
  });
}

/** Keys that are written with no text, as an unset variable leaves them. */
export function notEmpty(keys: Keys, wording: Wording): ConfigRule {
  return rule({
    name: makeRuleName(keys, "empty"),
    code: "ineffective-setting",
    explanation: joinSentences("{key} is empty, which counts as not set.", wording.consequence),
    hint: "Give it a value, or remove the line.",
    ...wording,
    at: keys,
    check: (view) => reportEach(keys, (each) => view.lastSetting(each)?.text === ""),
  });
}

/** The empty items of lists. The option `removeDeadKeys` removes them. */
export function noEmptyItems(keys: Keys, wording: Wording): ConfigRule {
  const fault = "{key} is empty, which does not unset it but adds an empty item.";
  return rule({
    name: makeRuleName(keys, "empty-item"),
    code: "invalid-choice",
    explanation: joinSentences(fault, wording.consequence),
    hint: "Remove the line, or give it a value.",
    ...wording,
    at: keys,
    check: (view) =>
      toList(keys)
        .flatMap((each) => view.items(each))
        .filter((item) => item.text === "" && hasNoFinding(item))
        .map((at) => ({ at, isDead: true })),
  });
}

/** A list's name with no value, which leaves it empty. In a later file, it is there to undo an earlier one. */
export function notCleared(keys: Keys): ConfigRule {
  return rule({
    name: makeRuleName(keys, "cleared"),
    code: "ineffective-setting",
    explanation: "{key} has no equals sign, which empties the list.",
    hint: "Write {key} = NAME, or remove the line.",
    at: keys,
    check: (view) =>
      toList(keys).flatMap((each) => {
        const all = view.all(each);
        const at = all.at(-1);
        return at && !at.entry.hasValue && hasNoFinding(at) && all[0]?.file === at.file
          ? { at }
          : [];
      }),
  });
}
