// A config can lie deep in a file: in a YAML string, in base64, in a manifest inside a Secret.
// Each step is a passage that knows its place in the one around it. That lets a report point
// into the file on disk, and lets `fix` put a config back the way it came out.
import type { CloudConfFile } from "../../config/index.js";
import { applyEdits, type Edit } from "../../shared/text/edits.js";
import { Lines } from "../../shared/text/lines.js";
import type { Diagnostic } from "../../shared/result.js";

/** A whole file, or text that was taken out of one. */
export interface Passage extends CloudConfFile {
  readonly origin?: Origin;
}

export interface Origin {
  readonly parent: Passage;
  /** Where the value that holds the passage starts in the parent's text. */
  readonly start: number;
  /** Where a character of the passage stands in the parent's text. Encoded text has no such place. */
  readonly offsetOf?: (index: number) => number;
  /** The change to the parent that gives the passage a new text. */
  readonly edit: (text: string) => Edit;
}

/** A place in a file on disk. */
export interface Location {
  readonly file: string;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  readonly endColumn?: number | undefined;
}

/** The part of `parent` from `start` to `end`, as it is written there. */
export function sliceOf(parent: Passage, start: number, end: number): Passage {
  const offsetOf = (index: number) => start + index;
  const edit = (text: string) => ({ start, end, text });
  const origin = { parent, start, offsetOf, edit };
  return { name: parent.name, text: parent.text.slice(start, end), origin };
}

/** The file on disk that holds a passage. */
function fileOf(passage: Passage): Passage {
  return passage.origin ? fileOf(passage.origin.parent) : passage;
}

const linesByPassage = new WeakMap<Passage, Lines>();

export function linesOf(passage: Passage): Lines {
  const lines = linesByPassage.get(passage) ?? new Lines(passage.text);
  linesByPassage.set(passage, lines);
  return lines;
}

/** `offset` as an offset into the file. With none, or in encoded text, the start of the value. */
function offsetInFile({ origin }: Passage, offset: number | undefined): number {
  if (!origin) return offset ?? 0;
  const inParent = offset === undefined ? undefined : origin.offsetOf?.(offset);
  return offsetInFile(origin.parent, inParent ?? origin.start);
}

/** Where a diagnostic about `passage` points in the file on disk. */
export function locate(passage: Passage, { line, column, endColumn }: Diagnostic): Location {
  const file = fileOf(passage);
  if (passage === file) return { file: file.name, line, column, endColumn };

  const span = line === undefined ? undefined : linesOf(passage).spanOf(line);
  const offsetAt = (at: number) => offsetInFile(passage, span && span.start + at - 1);
  const start = offsetAt(column ?? 1);
  const end = (endColumn === undefined ? start : offsetAt(endColumn - 1)) + 1;
  return { file: file.name, ...linesOf(file).locate({ start, end }) };
}

/** The text of `file` with new text in some of its passages, and every other byte as it was. */
export function rewritten(file: Passage, changes: ReadonlyMap<Passage, string>): string {
  const changedChildren = new Map<Passage, Map<Passage, Origin>>();
  for (let passage of changes.keys()) {
    for (; passage.origin; passage = passage.origin.parent) {
      const { origin } = passage;
      const siblings = changedChildren.get(origin.parent) ?? new Map<Passage, Origin>();
      changedChildren.set(origin.parent, siblings.set(passage, origin));
    }
  }
  const textOf = (passage: Passage): string => {
    const children = [...(changedChildren.get(passage) ?? [])];
    const edits = children.map(([child, origin]) => origin.edit(textOf(child)));
    return changes.get(passage) ?? applyEdits(passage.text, edits);
  };
  return textOf(file);
}
