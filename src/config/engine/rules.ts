/** Rules and problems that any cloud can use. */
import type { ConfigCode } from "../../shared/codes/config.js";
import { attempt } from "./attempt.js";
import type { ValueRule } from "./dialect.js";
import type { Finding, ValueProblem } from "./finding.js";
import { hasNoFinding, type SectionScope } from "./model.js";
import { hasHttpScheme, parseHttpUrl, withScheme } from "./url.js";
import { anyOf } from "./words.js";

/** With or without its dashes. */
export const UUID = /^[\da-f]{8}-?(?:[\da-f]{4}-?){3}[\da-f]{12}$/i;

const bare = (text: string) => text.toLowerCase().replace(/url$|[^a-z\d]/g, "");

/** The choice that `text` spells in another case, with other separators, or without its plural s. */
export function respelled(text: string, choices: readonly string[]): string | undefined {
  return choices.find((choice) => [bare(text), `${bare(text)}s`].includes(bare(choice)));
}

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
      message: `${name} is not ${anyOf(choices)}, so ${effect}.`,
      hint: replacement
        ? `Write ${replacement}: the spelling and the case must be exact.`
        : `Write ${anyOf(choices)}.`,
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

/** Longer patterns are not looked at, and pass. */
const MAX_PATTERN_LENGTH = 1000;

/** Go's regular expressions lack look-around and back-references, and have groups of their own. */
export function isGoRegExp(pattern: string): boolean {
  if (pattern.length > MAX_PATTERN_LENGTH) return true;
  // Text between \Q and \E is literal. Of other escapes, only the letter or digit matters here.
  const plain = pattern.replace(/\\Q[^]*?(?:\\E|$)|\\[^a-zA-Z\d]/g, "x");
  // (?=a), (?<!a), \1, and escapes such as \h and \Z that Go does not know
  if (/\(\?<?[=!]|\\[1-9](?![0-7])|\\[ceghijklmoquyE-ORT-VX-Z]/.test(plain)) return false;
  const repeats = Array.from(plain.matchAll(/(?<!\\x)\{(\d+)(?:,(\d*))?\}/g)); // a{2,5}
  if (repeats.some(([, least, most]) => Number(least) > 1000 || Number(most) > 1000)) return false;
  // (?i) sets flags, and (?P<name>a) and (?i:a) are groups. Go lets an anchor repeat, as in ^*.
  const common = plain
    .replace(/\(\?[imsU-]+\)/g, "")
    .replace(/\(\?(?:P?<\w+>|[imsU-]+:)/g, "(")
    .replace(/(?<!\[)\^(?=[*+?])|\$(?=[*+?])/g, "x");
  return attempt(() => new RegExp(common)) !== undefined;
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
  scope: SectionScope,
  called: string,
  effect: string,
  { isError = false } = {},
): Generator<Finding> {
  const { name } = scope.key(called);
  const items = scope.items(called);
  for (const item of items.filter((each) => each.text === "" && hasNoFinding(each))) {
    const message = `${name} is empty, which does not unset it but adds an empty item, so ${effect}.`;
    yield scope.about(item, {
      code: "invalid-choice",
      message,
      hint: "Remove the line, or give it a value.",
      isError,
      isDead: true,
    });
  }
  yield* clearedList(scope, called);
}

/** A name with no value that leaves a list empty. In a later file, it is there to undo an earlier one. */
export function* clearedList(scope: SectionScope, called: string): Generator<Finding> {
  const all = scope.all(called);
  const last = all.at(-1);
  if (!last || last.entry.hasValue || !hasNoFinding(last) || all[0]?.file !== last.file) return;
  const { name } = last.key;
  yield scope.about(
    last,
    ineffective(
      `${name} has no equals sign, which empties the list.`,
      `Write ${name} = NAME, or remove the line.`,
    ),
  );
}

/** Keys that are written with no text, as an unset variable leaves them. `effect` completes "…, so". */
export function* emptyValues(
  scope: SectionScope,
  called: readonly string[],
  effect: string,
): Generator<Finding> {
  for (const each of called.filter((name) => scope.lastSetting(name)?.text === "")) {
    const message = `${scope.key(each).name} is empty, which counts as not set, so ${effect}.`;
    yield* scope.aboutAll([each], ineffective(message, "Give it a value, or remove the line."));
  }
}
