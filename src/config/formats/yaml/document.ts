// The document that a Go controller reads: the first one, by the rules of Go's YAML parser, which
// differs from today's standard in both directions.
import { CST } from "yaml";
import type { Edit } from "../../../shared/text/edits.js";
import { explainJson, TAB_INDENTS } from "../../../shared/yaml/explain.js";
import { makeGoLexer } from "../../../shared/yaml/lexer.js";
import { catchRefusal, parseTrees, normalise } from "../../../shared/yaml/read.js";
import { refuseSyntax, QUOTE_IT, YamlRefusal } from "../../../shared/yaml/refusals.js";
import { findDocuments } from "../../../shared/yaml/stream.js";
import type { YamlNode } from "../../../shared/yaml/tree.js";

export interface GoDocument {
  readonly root: YamlNode;
  /** Where more text starts that Go never reads, such as a second document. */
  readonly ignoredFrom: number | undefined;
}

/** Control characters but for tabs and line breaks, half a surrogate pair, U+FFFE and U+FFFF. */
const FORBIDDEN = /[^\P{Cc}\t\n\r\x85]|[\p{Cs}\ufffe\uffff]/u;

/** A line that is not blank, a comment, or a bare `---` or `...`. */
const MORE_TEXT = /^(?!(?:---|\.\.\.)[ \t]*(?:#.*)?$)[ \t]*[^\s#]/m;

/** Any escape. The group is one that JSON has and Go lacks: `\/`, or `\ud83d\ude00`. */
const ESCAPE = /(\\\/|(?:\\u[dD][89a-fA-F][\da-fA-F]{2}){1,2})|\\[^]/g;

interface Lexeme {
  readonly type: string | null;
  readonly source: string;
  readonly start: number;
  readonly column: number;
  readonly isInFlow: boolean;
}

/** The pieces of a text that has been read already, so that it is within the limits. */
function listLexemes(text: string): Lexeme[] {
  const lexemes: Lexeme[] = [];
  let [start, lineStart, depth, isScalarNext] = [0, 0, 0, false];
  for (const source of makeGoLexer().lex(text)) {
    const type: string | null = isScalarNext ? "plain" : CST.tokenType(source);
    isScalarNext = type === "scalar";
    if (type === "scalar" || type === "doc-mode" || type === "flow-error-end") continue;
    if (type === "flow-map-start" || type === "flow-seq-start") depth++;
    if (type === "flow-map-end" || type === "flow-seq-end") depth--;
    lexemes.push({ type, source, start, column: start - lineStart, isInFlow: depth > 0 });
    if (source.includes("\n")) lineStart = start + source.lastIndexOf("\n") + 1;

    start += source.length;
  }
  return lexemes;
}

const BETWEEN_WORDS = ["space", "newline", "comment"];

const listWords = (lexemes: readonly Lexeme[]) =>
  lexemes.filter(({ type }) => !BETWEEN_WORDS.includes(type ?? ""));

function findJsonOnlyEscapes(lexemes: readonly Lexeme[]): YamlRefusal | undefined {
  const edits = lexemes
    .filter(({ type }) => type === "double-quoted-scalar")
    .flatMap(({ source, start }) =>
      Array.from(source.matchAll(ESCAPE)).flatMap(({ 1: escape, index }): Edit[] => {
        if (escape === undefined) return [];
        const text = JSON.parse(`"${escape}"`) as string;
        return [{ start: start + index, end: start + index + escape.length, text }];
      }),
    );
  if (!edits[0]) return undefined;
  const message = "The controller's YAML reader lacks an escape that JSON has.";
  const hint = "Write / for \\/, and the character itself for a pair of \\u escapes.";
  const repair = edits.some(({ text }) => FORBIDDEN.test(text)) ? [] : edits;
  return new YamlRefusal("yaml-syntax", message, hint, edits[0].start, repair);
}

/** Go takes no tab where a key could start, even on a line that is blank or a comment. */
function hasMisplacedTab(lexemes: readonly Lexeme[], index: number): boolean {
  const { type, source = "", isInFlow } = lexemes[index] ?? {};
  if (type !== "space" || isInFlow === true || !source.includes("\t")) return false;
  const before = lexemes[index - 1]?.type ?? "newline";
  if (before !== "newline") return before === "seq-item-ind";
  // The blank lines after a plain value are read as a part of it, if they start with a space.
  let last = index;
  while (["space", "newline"].includes(lexemes[last]?.type ?? "")) last--;
  return !(lexemes[last]?.type === "plain" && source.startsWith(" "));
}

function findFault(
  lexemes: readonly Lexeme[],
  lexeme: Lexeme,
  index: number,
): YamlRefusal | undefined {
  const { type, source, start, isInFlow } = lexeme;
  if (hasMisplacedTab(lexemes, index)) return refuseSyntax(...TAB_INDENTS, start);
  if (type === "anchor" && !/^&[\w-]+$/.test(source)) {
    return refuseSyntax("a value starts with `&` but is no anchor", QUOTE_IT, start);
  }
  if (type === "tag" && !/^!(?:<.*>|(?:[\w;/?:@&=+$,.!~*'()[\]-]|%[\da-f]{2})*)$/i.test(source)) {
    return refuseSyntax("a value starts with `!` but is no tag", QUOTE_IT, start);
  }
  if (type === "plain" && isInFlow && /^:|\?/.test(source)) {
    return refuseSyntax("a value between brackets holds `?` or starts with `:`", QUOTE_IT, start);
  }
  return undefined;
}

/** Go wants a key on the same line as its colon, between braces too. */
function findBrokenKey(text: string, lexemes: readonly Lexeme[]): YamlRefusal | undefined {
  const words = listWords(lexemes);
  const key = words.find(({ start, isInFlow }, index) => {
    const next = words[index + 1];
    const isKey = isInFlow && next?.type === "map-value-ind";
    return isKey && text.slice(start, next.start).includes("\n");
  });
  if (!key) return undefined;
  const hint = "Write each key with its colon on one line.";
  return explainJson(text, key.start) ?? refuseSyntax("a key runs over two lines", hint, key.start);
}

function parseStrictly(text: string): YamlNode | undefined {
  const [root] = parseTrees(text);
  const lexemes = listLexemes(text);
  for (const [index, lexeme] of lexemes.entries()) {
    const fault = findFault(lexemes, lexeme, index);
    if (fault) throw fault;
  }
  const [first] = listWords(lexemes);
  if (first?.type === "doc-end")
    throw refuseSyntax("it starts with `...`", "Remove it.", first.start);
  const fault = findBrokenKey(text, lexemes) ?? findJsonOnlyEscapes(lexemes);
  if (fault) throw fault;
  return root;
}

/**
 * Go stops reading where the top-level value ends: at its closing brace, or at the first line that
 * is indented less than it. It looks only at the start of what follows.
 */
function findEarlyEnd(text: string): number | undefined {
  const words = listWords(listLexemes(text)).filter(({ type }) => type !== "doc-start");
  const [first] = words;
  if (!first) return undefined;
  const indent = first.isInFlow ? 0 : first.column;
  const index = first.isInFlow
    ? words.findIndex(({ isInFlow }) => !isInFlow) + 1
    : words.findIndex(({ column, isInFlow }) => column < indent && !isInFlow);
  const next = index > 0 ? words[index] : undefined;
  // Go refuses what cannot even start a word, and a quote that is never closed.
  const isSkipped = /^(?:[\w{}[\],/]|"[^]*"$|'[^]*'$)/.test(next?.source ?? "");
  return isSkipped ? next?.start : undefined;
}

function readFirstDocument(text: string): GoDocument {
  const [{ end: documentEnd } = { end: 0 }] = findDocuments(text);
  const first = text.slice(0, documentEnd);
  const forbidden = first.search(FORBIDDEN);
  if (forbidden >= 0) {
    const hint = "Remove it. If the whole file is UTF-16, save it as UTF-8.";
    throw refuseSyntax("it holds a control character", hint, forbidden);
  }

  let end = documentEnd;
  let root = catchRefusal(() => parseStrictly(first));
  if (root instanceof YamlRefusal && root.code === "yaml-syntax") {
    end = findEarlyEnd(first) ?? end;
    const shorter =
      end < documentEnd ? catchRefusal(() => parseStrictly(text.slice(0, end))) : root;
    if (!(shorter instanceof YamlRefusal)) root = shorter;
  }
  if (root instanceof YamlRefusal) throw root;
  if (!root) throw refuseSyntax("it cannot be read", QUOTE_IT, 0);

  const rest = text.slice(end);
  return { root, ignoredFrom: MORE_TEXT.test(rest) ? end + rest.search(/\S/) : undefined };
}

/** The document that Go reads from `text`, or why it refuses the text. */
export function readAsGo(text: string): GoDocument | YamlRefusal {
  // After a second byte-order mark, Go drops the first character of each line and says nothing.
  const [marks] = /^\ufeff{2,}/.exec(text) ?? [];
  if (marks) {
    const hint = "Save it as UTF-8 without a BOM.";
    return refuseSyntax("it starts with more than one byte-order mark", hint, 0, [
      { start: 0, end: marks.length, text: "" },
    ]);
  }
  // Go takes a byte-order mark on a later line for a part of the key, while the `yaml` package may
  // skip it. Another unseen character stands in for it, so that the key is unknown here too.
  const marked = text.replace(/(?<=[\r\n])\ufeff/g, "\u200b");
  return catchRefusal(() => readFirstDocument(normalise(marked)));
}
