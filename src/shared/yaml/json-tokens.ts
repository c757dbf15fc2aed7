// The one scanner of JSON. It takes broken JSON too, and parses nothing.
import type { Span } from "../text/edits.js";

const TOKEN_PATTERNS = {
  string: /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"/, // "a\"b"
  mark: /[{}[\],:]/,
  comment: /\/\/.*|\/\*[^]*?(?:\*\/|$)/, // // note, /* note */
  hash: /#.*/, // # note
  unclosed: /".*/, // "ab,
  single: /'[^'\r\n]*(?:''[^'\r\n]*)*'/, // 'it''s'
  curly: /[“”„][^“”„"\r\n]*[“”"]?/, // “ab”
  word: /(?:[^\s{}[\],:"]|:(?=\/\/))+/, // true, 1.5, https://example.com
};

type TokenKind = keyof typeof TOKEN_PATTERNS;
const KINDS = Object.keys(TOKEN_PATTERNS) as TokenKind[];
const TOKEN = new RegExp(KINDS.map((kind) => `(${TOKEN_PATTERNS[kind].source})`).join("|"), "g");

export interface Token extends Span {
  readonly kind: TokenKind;
  readonly text: string;
}

/** The tokens from the offset `from` on, and no more than `limit` of them. */
export function* scanJson(text: string, { from = 0, limit = Infinity } = {}): Generator<Token> {
  for (let [count, offset] = [0, from]; count < limit; count++) {
    TOKEN.lastIndex = offset;
    const match = TOKEN.exec(text);
    if (!match) return;
    offset = TOKEN.lastIndex;
    const kind = KINDS[match.indexOf(match[0], 1) - 1] ?? "word";
    yield { kind, text: match[0], start: match.index, end: offset };
  }
}

export const opensValue = (token?: Token) => token?.text === "{" || token?.text === "[";
export const closesValue = (token?: Token) => token?.text === "}" || token?.text === "]";
