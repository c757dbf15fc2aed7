/**
 * Finds known phrases and codes in free text. Phrases are filed under their first word, so the time
 * depends on the length of the text and not on the size of the tables.
 */
import { SOURCES } from "../sources.js";
import type { Phrase, ErrorSource, Rule, Wording } from "../rule-types.js";
import type { ClassifierReason } from "../reasons.js";
import { findRuleForLoneCode } from "./rules.js";
import { endsClause, endsWord, takeFirstWord, forEachWord, startsClause } from "./words.js";

/** What some words in a text mean. */
export interface Meaning {
  readonly reason: ClassifierReason;
  readonly hint?: string | undefined;
  /** It counts only if nothing else does. */
  readonly isWeak?: boolean | undefined;
  readonly provider?: ErrorSource | undefined;
  readonly code?: string | undefined;
  readonly yieldsTo?: Rule["yieldsTo"];
  /** The row that matched: a rule, a phrase, or a rule that a phrase refines. */
  readonly rule?: Rule | undefined;
  readonly phrase?: Phrase | undefined;
  /** The text that a phrase's pattern matched. */
  readonly words?: string | undefined;
}

type FiledPhrase = Meaning & { readonly phrase: Phrase };

/** `QuotaExceeded`, `Forbidden.RAM`, `QUOTA_EXCEEDED` or `quota_exceeded`: two words at least. */
const CODE_SHAPE = /^([A-Z][A-Za-z\d]*[a-z\d][A-Z.][A-Za-z\d.]+|[A-Z]+_[A-Z_]+|[a-z]+_[a-z_]+)$/;
const SHORTEST_CODE = 6;
/** The end of the text before a code that is marked as one: `code: `, `Reason=` or `(`. */
const CODE_LABEL = /((code|reason|fault|type)[:=] ?|\()$/i;
/** The packages before an exception's name: `vim.fault.`, `novaclient.exceptions.` or `java.net.`. */
const EXCEPTION_PACKAGE = /^([a-z]\w*\.)+((?<=fault\.|exceptions\.)|(?=[A-Z]\w*Exception$))/;
/** The rest of `IncorrectState: The volume is attached`. A Go wrapper's cause has no capital letter. */
const SENTENCE_AFTER_CODE = /: [A-Z][a-z]+ [^:\n\u2028]*/y;

function listWordings({ wordings = [], clientErrors = [] }: ErrorSource): Wording[] {
  const asLogged = clientErrors.map(({ reason, codes = [], messages = [] }) => ({
    reason,
    says: [...codes, ...messages].map((text) => text.toLowerCase()),
  }));
  return [...wordings, ...asLogged];
}

function listFirstWords(phrase: Phrase): readonly string[] {
  if (typeof phrase === "string") return [takeFirstWord(phrase)];
  return "clause" in phrase ? [takeFirstWord(phrase.clause)] : phrase.from;
}

function fileByFirstWord(): ReadonlyMap<string, readonly FiledPhrase[]> {
  const index = new Map<string, FiledPhrase[]>();
  for (const provider of SOURCES) {
    for (const { says = [], suggests = [], reason, hint, yieldsTo } of listWordings(provider)) {
      for (const phrase of [...says, ...suggests]) {
        const meaning = {
          reason,
          hint,
          isWeak: suggests.includes(phrase),
          yieldsTo,
          provider,
          phrase,
        };
        for (const word of listFirstWords(phrase))
          index.set(word, [...(index.get(word) ?? []), meaning]);
      }
    }
  }
  return index;
}

let phrasesByFirstWord: ReturnType<typeof fileByFirstWord> | undefined;

/** Where a phrase ends, if `text` has it at `start`. */
function findEndOfPhrase(phrase: Phrase, text: string, start: number): number | undefined {
  if (typeof phrase === "string") {
    const end = start + phrase.length;
    return text.startsWith(phrase, start) && endsWord(text, end) ? end : undefined;
  }
  if ("clause" in phrase) {
    const end = findEndOfPhrase(phrase.clause, text, start);
    return end && startsClause(text, start) && endsClause(text, end) ? end : undefined;
  }
  const { pattern } = phrase;
  pattern.lastIndex = start;
  return pattern.test(text) && endsWord(text, pattern.lastIndex) ? pattern.lastIndex : undefined;
}

/** The phrase that begins at `start`. Of several, one that is not weak wins, and then the longest. */
function findBestPhrase(candidates: readonly FiledPhrase[], text: string, start: number) {
  let best: { meaning: Meaning; end: number; rank: number } | undefined;
  for (const meaning of candidates) {
    const end = findEndOfPhrase(meaning.phrase, text, start);
    if (end === undefined) continue;
    const rank = meaning.isWeak ? end - text.length : end;
    if (!best || rank > best.rank)
      best = { meaning: { words: text.slice(start, end), ...meaning }, end, rank };
  }
  return best;
}

/** What a word means as a code. It must stand where codes do, since a type's name looks the same. */
function readLoneCode(text: string, start: number, end: number): Meaning | undefined {
  const word = text.slice(start, end);
  const code = word.includes(".") ? word.replace(EXCEPTION_PACKAGE, "") : word;
  if (!CODE_SHAPE.test(code)) return undefined;
  const isLabelled = code !== word || CODE_LABEL.test(text.substring(start - 8, start));
  const isLowerCase = code === code.toLowerCase();
  if (!isLabelled && (isLowerCase || !endsClause(text, end))) return undefined;
  const rule = findRuleForLoneCode(code);
  return (
    rule && {
      reason: rule.reason,
      hint: rule.hint,
      code,
      rule,
      isWeak: rule.yieldsTo && !rule.ignoresWeakPhrases,
    }
  );
}

function skipSentenceAfterCode(text: string, endOfCode: number): number {
  SENTENCE_AFTER_CODE.lastIndex = endOfCode;
  return SENTENCE_AFTER_CODE.test(text) ? SENTENCE_AFTER_CODE.lastIndex : endOfCode;
}

/** What the words of `text` mean, from left to right. Its names must have been blanked. */
export function findMeanings(text: string): Meaning[] {
  const index = (phrasesByFirstWord ??= fileByFirstWord());
  const lowerCase = text.toLowerCase();
  const meanings: Meaning[] = [];
  let readUpTo = 0;
  forEachWord(lowerCase, (word, start) => {
    // A run of `_` stands for a name.
    if (start < readUpTo || word.startsWith("_")) return;
    const candidates = index.get(word);
    const found = candidates && findBestPhrase(candidates, lowerCase, start);
    // A weak phrase may overlap a better one, which must still be found.
    if (found && !found.meaning.isWeak) readUpTo = found.end;
    const isPlainWord =
      word.length < SHORTEST_CODE || (text.startsWith(word, start) && !word.includes("_"));
    const meaning =
      found?.meaning ?? (!isPlainWord && readLoneCode(text, start, start + word.length));
    if (!meaning) return;
    meanings.push(meaning);
    // The sentence after a code only explains it, whatever everyday words it uses.
    if (meaning.code && !meaning.rule?.yieldsTo)
      readUpTo = skipSentenceAfterCode(text, start + word.length);
  });
  return meanings;
}
