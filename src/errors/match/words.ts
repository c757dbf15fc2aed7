/** Where words begin and end. `pvc-401-unauthorized`, `spec.timeout` and `a=timeout` are each one. */
import { MESSAGE_FIELD } from "../read/names.js";

const WORD = /[\w/@=-]+(?:\.[\w/@=-]+)*/g;
/** At a place in a text: the word before it goes on. */
const WORD_GOES_ON = /[\w/@=-]|\.\w/y;
/** At a place in a text: it is inside a word. */
const INSIDE_WORD = /(?<=[\w/@=-]|\w\.)/y;
/** At a place in a text: only punctuation, such as `: ` or `(`, or a line's start comes before it. */
const CLAUSE_START = /(?<=^\s{0,8}|[:=\](] ?)/my;
/** At a place in a text: only punctuation or a line's end comes after it. */
const CLAUSE_END = / ?($|[:;,.!()\]]|- )/my;

function matchesHere(pattern: RegExp, text: string, index: number): boolean {
  pattern.lastIndex = index;
  return pattern.test(text);
}

export const endsWord = (text: string, index: number) => !matchesHere(WORD_GOES_ON, text, index);
export const startsClause = (text: string, index: number) => matchesHere(CLAUSE_START, text, index);
export const endsClause = (text: string, index: number) => matchesHere(CLAUSE_END, text, index);

/** Calls `visit` with each word and its place. A word may follow a message's key, as in `err=EOF`. */
export function forEachWord(text: string, visit: (word: string, start: number) => void): void {
  const mayHaveKey = text.includes("=");
  let end = 0;
  for (const whole of text.match(WORD) ?? []) {
    end = text.indexOf(whole, end) + whole.length;
    const word = mayHaveKey && whole.includes("=") ? whole.replace(MESSAGE_FIELD, "") : whole;
    visit(word, end - word.length);
  }
}

export const takeFirstWord = (text: string) => text.match(WORD)?.[0] ?? "";

/** Whether `text` has `words`, and not merely as a part of longer ones. */
export function hasWords(text: string, words: string): boolean {
  for (let start = text.indexOf(words); start >= 0; start = text.indexOf(words, start + 1)) {
    if (!matchesHere(INSIDE_WORD, text, start) && endsWord(text, start + words.length)) return true;
  }
  return false;
}
