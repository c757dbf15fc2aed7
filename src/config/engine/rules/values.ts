/** Ready-made rules about one value. */
import { listChoices } from "../../../shared/text/words.js";
import { findClosestName } from "../../../shared/suggest.js";
import { isSameName } from "../table.js";
import { hasHttpScheme, parseHttpUrl, addScheme } from "../url.js";
import { joinSentences } from "../words.js";
import { makeRuleName, valueRule, type ConfigRule, type Keys, type Wording } from "./rule.js";

const strip = (text: string) => text.toLowerCase().replace(/url$|[^a-z\d]/g, "");

/** The choice that `text` spells in another case, with other separators, or without its plural s. */
export function respell(text: string, choices: readonly string[]): string | undefined {
  return choices.find((choice) => [strip(text), `${strip(text)}s`].includes(strip(choice)));
}

interface ChoiceWording extends Wording {
  /** What other tools call the choices. These are suggested, and never repaired. */
  readonly synonyms?: Readonly<Record<string, string>>;
}

/** The value must be one of the `choices` of its key's row, or with none of those one of its `examples`. */
export function oneOf(keys: Keys, wording: ChoiceWording): ConfigRule {
  const { consequence, synonyms = {} } = wording;
  return valueRule({
    name: makeRuleName(keys, "choice"),
    code: "invalid-choice",
    explanation: joinSentences("{key} is not one of its choices.", consequence),
    ...wording,
    keys,
    check({ text, key: { name, examples = [], choices = examples, ignoresCase } }) {
      if (choices.some((each) => (ignoresCase ? isSameName(each, text) : each === text)))
        return undefined;
      const message = joinSentences(`${name} is not ${listChoices(choices)}.`, consequence);
      const replacement = respell(text, choices);
      const synonym = Object.entries(synonyms).find(([each]) => isSameName(each, text))?.[1];
      const meant =
        replacement ?? synonym ?? (ignoresCase ? findClosestName(text, choices) : undefined);
      let hint = meant ? `Did you mean ${meant}?` : `Write ${listChoices(choices)}.`;
      if (replacement && !ignoresCase)
        hint = `Write ${replacement}: the spelling and the case must be exact.`;
      return { message, hint: wording.hint ?? hint, replacement };
    },
  });
}

interface RangeWording extends Wording {
  /** 0 passes too, as the program takes it for not set. */
  readonly zeroIsUnset?: boolean;
}

/** The value must be a number from `least` to `most`, or text that is all the digits of one. */
export function between(
  keys: Keys,
  [least, most]: readonly [number, number],
  wording: RangeWording,
): ConfigRule {
  const range = most === Infinity ? `at least ${least}` : `from ${least} to ${most}`;
  return valueRule({
    name: makeRuleName(keys, "range"),
    code: "out-of-range",
    explanation: joinSentences(`{key} must be ${range}.`, wording.consequence, "; "),
    hint: `Write a value that is ${range}.`,
    ...wording,
    keys,
    accepts({ text, value }) {
      // What Go cannot decode has a finding already.
      if (value === undefined || (value === 0 && wording.zeroIsUnset)) return true;
      const number = typeof value === "number" || /^\d+$/.test(text) ? Number(value) : NaN;
      return number >= least && number <= most;
    },
  });
}

/** PEM text, the same in base64 ("LS0t"), a certificate's bare base64 ("MII"), or a URL */
const NO_PATH = /-----BEGIN|^LS0t|^MII[\w+/]{40}|^https?:\/\//;

/** The value is the path of a file inside the controller's container. */
export function filePath(
  keys: Keys,
  wording: Wording & { readonly isDirectoryFatal?: boolean } = {},
): ConfigRule {
  return valueRule({
    name: makeRuleName(keys, "path"),
    code: "invalid-path",
    explanation:
      "{key} is not an absolute path. It is opened inside the container, and ~ is not expanded.",
    hint: "Write the path at which the file is mounted in the Pod.",
    ...wording,
    keys,
    check({ text, name }) {
      if (NO_PATH.test(text)) {
        const message = `${name} takes the path of a file, not its content or a URL.`;
        return { message, hint: "Mount the file in the Pod, and write its path.", isError: true };
      }
      if (text.endsWith("/")) {
        const message = `${name} takes the path of a file, not of a directory.`;
        return { message, hint: "Add the name of the file.", isError: wording.isDirectoryFatal };
      }
      return text.startsWith("/") ? undefined : {};
    },
  });
}

/** The value is an HTTP URL or the word `also`, or by default it is an error. */
export function httpUrl(keys: Keys, wording: Wording & { readonly also?: string }): ConfigRule {
  return valueRule({
    name: makeRuleName(keys, "url"),
    code: "invalid-url",
    severity: "error",
    explanation: joinSentences("{key} is not a valid URL.", wording.consequence),
    hint: "Write the URL in full, with its scheme and with no spaces.",
    ...wording,
    keys,
    accepts: ({ text }) => text === wording.also || parseHttpUrl(text) !== undefined,
    check({ text, name }) {
      if (hasHttpScheme(text)) return {};
      const fault = `${name} does not begin with https:// or http://.`;
      return { message: joinSentences(fault, wording.consequence), replacement: addScheme(text) };
    },
  });
}

/** An item of a list must be one thing, since `a,b` and `a b` are not split. By default that is an error. */
export function oneItem(keys: Keys, wording: Wording): ConfigRule {
  const fault = "{key} holds a list, but the whole value is read as one item.";
  return valueRule({
    name: makeRuleName(keys, "one-item"),
    code: "list-in-one-value",
    severity: "error",
    explanation: joinSentences(fault, wording.consequence),
    hint: "Give {key} each item by itself, with no commas or brackets in the value.",
    ...wording,
    keys,
    check({ text }) {
      // Brackets, commas and white space, as in [a b] and a, b
      const items = text.split(/[\s,[\]]+/).filter(Boolean);
      if (items[0] === text) return undefined;
      const isPlain = items.length > 0 && items.every((item) => /^[\w.-]+$/.test(item));
      return { replacement: isPlain ? items : undefined };
    },
  });
}
