// The slips that people make in JSON. Go reads JSON as YAML, so it refuses some of them, lets some
// pass and misreads others. They are found without parsing, so that a broken file shows them too.
import type { Edit } from "../text/edits.js";
import { closesValue, opensValue, scanJson, type Token } from "./json-tokens.js";
import type { YamlSpan } from "./tree.js";

/** More than the reader takes. */
const MAX_TOKENS = 20_000;
const JSON_WORD = /^(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?)$/;

export interface JsonSlip extends YamlSpan {
  readonly kind:
    | "comment"
    | "hash-comment"
    | "trailing-comma"
    | "extra-comma"
    | "missing-comma"
    | "missing-colon"
    | "unclosed-string"
    | "inner-quote"
    | "curly-quotes"
    | "yaml-text";
  readonly repair: readonly Edit[];
}

const isComment = ({ kind }: Token) => kind === "comment" || kind === "hash";

/** Whether the text is meant as JSON: but for comments, it opens with a brace. */
export function isJson(text: string): boolean {
  for (const token of scanJson(text, { limit: MAX_TOKENS }))
    if (!isComment(token)) return token.text === "{";
  return false;
}

function makeSlip(kind: JsonSlip["kind"], { start, end }: YamlSpan, fixed?: string): JsonSlip {
  return { kind, start, end, repair: fixed === undefined ? [] : [{ start, end, text: fixed }] };
}

const isQuoted = (token?: Token) => token?.kind === "string";
const endsValue = (token: Token) => token.kind !== "mark" || closesValue(token);

/** What is wrong with `token`, given its neighbours. */
function findSlip(text: string, token: Token, [before, next, afterNext]: (Token | undefined)[]) {
  if (token.kind === "unclosed") return makeSlip("unclosed-string", token);
  if (token.kind === "curly") {
    const inside = /^.([^\\]*)[“”"]$/.exec(token.text)?.[1];
    return makeSlip("curly-quotes", token, inside === undefined ? undefined : `"${inside}"`);
  }
  if (token.text === ",") {
    if (before?.text === "," || opensValue(before)) return makeSlip("extra-comma", token, "");
    return closesValue(next) ? makeSlip("trailing-comma", token, "") : undefined;
  }
  if (token.kind === "single" || (token.kind === "word" && !JSON_WORD.test(token.text))) {
    return makeSlip("yaml-text", token);
  }
  if (!next || !endsValue(token) || (next.kind === "mark" && !opensValue(next))) return undefined;

  const gap = { start: token.end, end: token.end };
  const isOnNextLine = /[\r\n]/.test(text.slice(token.end, next.start));
  const isBeforeKey = isQuoted(next) && afterNext?.text === ":";
  if (isOnNextLine || (isBeforeKey && next.start > token.end)) {
    return makeSlip("missing-comma", gap, isOnNextLine && isBeforeKey ? "," : undefined);
  }
  if (!isQuoted(token)) return undefined;
  return makeSlip(before?.text === ":" ? "inner-quote" : "missing-colon", token);
}

/** The slips of a text that {@link isJson}, in the order of the file. */
export function listJsonSlips(text: string): JsonSlip[] {
  const all = [...scanJson(text, { limit: MAX_TOKENS })];
  const tokens = all.filter((token) => !isComment(token));
  const slips = tokens.flatMap(
    (token, index) =>
      findSlip(text, token, [tokens[index - 1], tokens[index + 1], tokens[index + 2]]) ?? [],
  );
  // After a stray quote or a word, what looks like a comment or a comma may be part of a value.
  const doubtFrom = slips.find(({ kind }) => kind === "inner-quote" || kind === "yaml-text")?.start;
  const comments = all.filter(isComment).map((token) => {
    if (token.kind === "hash") return makeSlip("hash-comment", token);
    const isClosed = token.text.startsWith("//") || token.text.endsWith("*/");
    const lineBreaks = token.text.replace(/[^\r\n]/g, "");
    // In "ab"//cd" the first quote may be a part of the value.
    const hasOddQuote = token.text.split('"').length % 2 === 0;
    return makeSlip("comment", token, isClosed && !hasOddQuote ? lineBreaks : undefined);
  });
  return [...slips, ...comments]
    .map((each) => (each.start >= (doubtFrom ?? Infinity) ? { ...each, repair: [] } : each))
    .sort((a, b) => a.start - b.start);
}
