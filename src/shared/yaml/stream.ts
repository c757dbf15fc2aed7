// A stream of many documents, such as `helm template` prints, read one document at a time.
import { type Result, makeResult } from "../result.js";
import { Lines } from "../text/lines.js";
import { cutIntoPieces } from "./pieces.js";
import { type Limits, catchRefusal, reportRefusal, parseTrees } from "./read.js";
import { YamlRefusal } from "./refusals.js";
import type { YamlNode, YamlSpan } from "./tree.js";

export interface YamlDocument extends YamlSpan {
  /** The line on which it starts, counted from 1. */
  readonly line: number;
  /** An empty document is a null scalar. Offsets and lines are those of the whole stream. */
  readonly result: Result<YamlNode>;
}

/** `---` or `...` at the start of a line. No scalar can hold one, so no parsing is needed. */
const MARKER = /(?<=^\ufeff?|[\r\n])(?:---(?=[ \t\r\n]|$)|\.\.\.(?=[ \t\r\n]|$)[^\r\n]*)/g;

/** A line that is not blank, a comment or a directive such as `%YAML 1.1`. */
const CONTENT = /^(?!\ufeff?%)[ \t\ufeff]*[^\s#]/m;

/** Where each document stands: at least one. Comments before a `---` belong to what it opens. */
export function* findDocuments(text: string): Generator<YamlSpan> {
  let start = 0;
  for (const { 0: marker, index } of text.matchAll(MARKER)) {
    const end = marker === "---" ? index : index + marker.length;
    if (!CONTENT.test(text.slice(start, end))) continue;
    yield { start, end };
    start = end;
  }
  if (start === 0 || CONTENT.test(text.slice(start))) yield { start, end: text.length };
}

/** Enough for the largest object that Kubernetes stores, which is 1.5 MB. */
const MANIFEST_LIMITS: Limits = { tokens: 400_000, lines: 100_000, depth: 128 };

/** Objects in a row, then the `items` of one of them. */
const MAX_SPLITS = 2;

interface Stream {
  readonly text: string;
  readonly lines: Lines;
  readonly isWanted: (written: string) => boolean;
}

function* read(stream: Stream, span: YamlSpan, splits = 0): Generator<YamlDocument> {
  const { text, lines, isWanted } = stream;
  const { start, end } = span;
  const written = text.slice(start, end);
  if (!isWanted(written)) return;
  const { line } = lines.locate(span);
  const trees = catchRefusal(() => parseTrees(written, start, MANIFEST_LIMITS), start);
  if (!(trees instanceof YamlRefusal)) {
    // An item of an indented list is read with its dash, which makes it a list of one.
    const [tree] = trees;
    const node = splits > 0 && tree?.kind === "list" && !tree.isFlow ? tree.items[0] : tree;
    if (node) yield { start, end, line, result: makeResult(node) };
    return;
  }
  const pieces = splits < MAX_SPLITS ? cutIntoPieces(written, trees.code === "yaml-too-large") : [];
  if (pieces.length === 0) yield { start, end, line, result: reportRefusal(trees, lines) };
  for (const piece of pieces) {
    yield* read(stream, { start: start + piece.start, end: start + piece.end }, splits + 1);
  }
}

/**
 * The limits apply to each document, and one that is refused does not stop the next. JSON objects
 * in a row are a document each. So is each item of a list that is too large to read whole.
 *
 * @param isWanted - says by its text whether a document is worth parsing
 */
export function* readYamlDocuments(
  text: string,
  isWanted: Stream["isWanted"] = () => true,
): Generator<YamlDocument> {
  const stream = { text, lines: new Lines(text), isWanted };
  for (const span of findDocuments(text)) yield* read(stream, span);
}
