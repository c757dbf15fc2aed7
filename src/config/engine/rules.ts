/** Rules and problems that any cloud can use. */
import type { ConfigCode } from "../../shared/codes/config.js";
import { respell as respelled } from "./rules/values.js";
import type { ValueRule } from "./dialect.js";
import type { Finding, ValueProblem } from "./finding.js";
import { hasNoFinding, type SectionView } from "./model.js";
import { hasHttpScheme, parseHttpUrl, withScheme } from "./url.js";
import { listChoices } from "./words.js";

// OLD: remove once the clouds have moved
export { isGoRegExp, UUID } from "./rules/patterns.js";
export { respelled };

/** The value must be exactly one of `choices`. `effect` completes "… is not a, b or c, so". */
export function oneOf(
  choices: readonly string[],
  effect: string,
  { isError = false } = {},
): ValueRule {
  return (text, { name }) => {
    if (choices.includes(text)) return undefined;
    const replacement = respelled(text, choices);
    return {
      code: "invalid-choice",
      message: `${name} is not ${listChoices(choices)}, so ${effect}.`,
      hint: replacement
        ? `Write ${replacement}: the spelling and the case must be exact.`
        : `Write ${listChoices(choices)}.`,
      isError,
      replacement,
    };
  };
}

/** The value is the path of a file inside the controller's container. */
export function filePath({ isDirectoryFatal = false } = {}): ValueRule {
  return (text, { name }) => {
    const code = "invalid-path";
    // PEM text, the same in base64 ("LS0t"), a certificate's bare base64 ("MII"), or a URL
    if (/-----BEGIN|^LS0t|^MII[\w+/]{40}|^https?:\/\//.test(text)) {
      const message = `${name} takes the path of a file, not its content or a URL.`;
      return {
        code,
        message,
        hint: "Mount the file in the Pod, and write its path.",
        isError: true,
      };
    }
    if (text.endsWith("/")) {
      const message = `${name} takes the path of a file, not of a directory.`;
      return { code, message, hint: "Add the name of the file.", isError: isDirectoryFatal };
    }
    if (text.startsWith("/")) return undefined;
    return {
      code,
      message: `${name} is not an absolute path. It is opened inside the container, and ~ is not expanded.`,
      hint: "Write the path at which the file is mounted in the Pod.",
    };
  };
}

/** The value is an HTTP URL, or it is an error. `effect` completes "… is not a valid URL, so". */
export function httpUrl(effect: string): ValueRule {
  return (text, { name }) => {
    if (parseHttpUrl(text)) return undefined;
    const fault = hasHttpScheme(text)
      ? "is not a valid URL"
      : "does not begin with https:// or http://";
    return {
      code: "invalid-url",
      message: `${name} ${fault}, so ${effect}.`,
      hint: "Write the URL in full, with its scheme and with no spaces.",
      isError: true,
      replacement: withScheme(text),
    };
  };
}

/** The first problem that one of `rules` has. */
export function firstOf(...rules: readonly ValueRule[]): ValueRule {
  return (text, key, value) => {
    for (const rule of rules) {
      const problem = rule(text, key, value);
      if (problem) return problem;
    }
    return undefined;
  };
}

/** An item of a list must be one thing: `a,b` and `a b` are not split. `effect` completes "…, so". */
export function oneItem(effect: string, { isError = true } = {}): ValueRule {
  return (text, { name }) => {
    // Brackets, commas and white space, as in [a b] and a, b
    const items = text.split(/[\s,[\]]+/).filter(Boolean);
    if (items[0] === text) return undefined;
    const isPlain = items.length > 0 && items.every((item) => /^[\w.-]+$/.test(item));
    return {
      code: "list-in-one-value",
      message: `${name} holds a list, but the whole value is read as one item, so ${effect}.`,
      hint: `Give ${name} each item by itself, with no commas or brackets in the value.`,
      isError,
      replacement: isPlain ? items : undefined,
    };
  };
}

/** `range` completes "… must be", and `effect` says why. */
export function outOfRange(name: string, range: string, effect: string): ValueProblem {
  return {
    code: "out-of-range",
    message: `${name} must be ${range}; ${effect}.`,
    hint: `Write a value that is ${range}.`,
  };
}

/** A setting that another one, or the lack of one, makes pointless. */
export function ineffective(message: string, hint: string): ValueProblem {
  return { code: "ineffective-setting", message, hint };
}

export function invalidPattern(message: string, hint: string): ValueProblem {
  return { code: "invalid-pattern", message, hint };
}

/** A setting that works as documented, and can do harm. */
export function risky(message: string, hint: string): ValueProblem {
  return { code: "risky-setting", message, hint };
}

/** The value must match one of `forms`, or it is an error. `predicate` follows the key's name in the message. */
export function shaped(
  forms: readonly RegExp[],
  code: ConfigCode,
  predicate: string,
  hint: string,
): ValueRule {
  return (text, { name }) =>
    forms.some((form) => form.test(text))
      ? undefined
      : { code, message: `${name} ${predicate}.`, hint, isError: true };
}

/** The empty items of a list, and a name with no value that leaves it empty. `effect` completes "…, so". */
export function* emptyItems(
  view: SectionView,
  called: string,
  effect: string,
  { isError = false } = {},
): Generator<Finding> {
  const { name } = view.key(called);
  const items = view.items(called);
  for (const item of items.filter((each) => each.text === "" && hasNoFinding(each))) {
    const message = `${name} is empty, which does not unset it but adds an empty item, so ${effect}.`;
    yield view.about(item, {
      code: "invalid-choice",
      message,
      hint: "Remove the line, or give it a value.",
      isError,
      isDead: true,
    });
  }
  yield* clearedList(view, called);
}

/** A name with no value that leaves a list empty. In a later file, it is there to undo an earlier one. */
export function* clearedList(view: SectionView, called: string): Generator<Finding> {
  const all = view.all(called);
  const last = all.at(-1);
  if (!last || last.entry.hasValue || !hasNoFinding(last) || all[0]?.file !== last.file) return;
  const { name } = last.key;
  yield view.about(
    last,
    ineffective(
      `${name} has no equals sign, which empties the list.`,
      `Write ${name} = NAME, or remove the line.`,
    ),
  );
}

/** Keys that are written with no text, as an unset variable leaves them. `effect` completes "…, so". */
export function* emptyValues(
  view: SectionView,
  called: readonly string[],
  effect: string,
): Generator<Finding> {
  for (const each of called.filter((name) => view.lastSetting(name)?.text === "")) {
    const message = `${view.key(each).name} is empty, which counts as not set, so ${effect}.`;
    yield* view.aboutAll([each], ineffective(message, "Give it a value, or remove the line."));
  }
}
