/** Says why an error got its reason without quoting the error, which may hold a secret. */
import { compileCodes, splitCode } from "./match/codes.js";
import type { Match } from "./match/index.js";
import { findSaid } from "./match/rules.js";
import { blankNames } from "./read/names.js";

/** What matched, in the words of our own tables. */
export interface Evidence {
  readonly status?: number;
  /** As the table spells it, where `*` stands for any words. */
  readonly code?: string;
  /** In lower case, with `…` in the place of a name or other words. */
  readonly phrase?: string;
}

/** `\w`, `[a-z]` and the like, whose letters are no words. */
const PATTERN_SYNTAX = /\\[a-zA-Z]|\[[^\]]*\]|\{[\d,]+\}/g;
const LETTERS = /[a-z]+/g;

/** Of the text that a pattern matched, the words that the pattern itself spells out. */
function keepOwnWords(text: string, pattern: RegExp, firstWords: readonly string[] = []): string {
  const own = new Set(
    `${firstWords.join(" ")} ${pattern.source.replace(PATTERN_SYNTAX, " ")}`.match(LETTERS),
  );
  const isOwn = (word: string) =>
    !/\d/.test(word) && word.match(LETTERS)?.every((part) => own.has(part) || own.has(`${part}s`));
  const words = text
    .split(/[\s:,"()]+/)
    .map((word) => (isOwn(word) ? word.replace(/[^a-z/']+/g, " ").trim() : "…"));
  return words
    .join(" ")
    .replace(/…( …)+/g, "…")
    .replace(/^… ?| …$/g, "");
}

function findPhrase({ phrase, words = "", rule, layer }: Match): string | undefined {
  if (typeof phrase === "string") return phrase;
  if (phrase)
    return "clause" in phrase ? phrase.clause : keepOwnWords(words, phrase.pattern, phrase.from);
  const text = blankNames(layer.message).toLowerCase();
  const said = rule && findSaid(rule, text);
  return typeof said === "object" ? keepOwnWords(said.exec(text)?.[0] ?? "", said) : said;
}

function findCode({ rule, layer, code }: Match): string | undefined {
  const stated = [...(layer.codes ?? []), code ?? ""].map(splitCode);
  const isStated = (own: string) => stated.some((words) => compileCodes([own]).test(words));
  return layer.clientError?.code ?? rule?.codes?.find((own) => own !== "*" && isStated(own));
}

export function collectEvidence(match: Match): Evidence {
  const [{ status }, code, phrase] = [match.layer, findCode(match), findPhrase(match)];
  return { ...(status && { status }), ...(code && { code }), ...(phrase && { phrase }) };
}
