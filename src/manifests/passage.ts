// A config can lie deep in a file: in a YAML string, in base64, in a manifest inside a Secret.
// Each step is a passage that knows its place in the one around it. That lets a report point
// into the file on disk, and lets `fix` put a config back the way it came out.
import type { Diagnostic } from "../shared/result.js";
import { applyEdits, type Edit, type Span } from "../shared/text/edits.js";
import { Lines } from "../shared/text/lines.js";

/** A whole file, or text that was taken out of one. */
export interface Passage {
  readonly name: string;
  readonly text: string;
  readonly origin?: Origin;
  /** Where a hash of this text is written, as in Ignition's `sha512-9b71…`. */
  readonly checksum?: Passage;
}

/** What putting a text back takes, and the language itself lacks. */
export interface Encoders {
  readonly gzipToBase64: (text: string) => string;
  readonly toBase64: (text: string) => string;
  /** In hexadecimal. */
  readonly hash: (algorithm: "sha256" | "sha512", text: string) => string;
}

export interface Origin {
  readonly parent: Passage;
  /** Where the value that holds the passage starts in the parent's text. */
  readonly start: number;
  /** Where a character of the passage stands in the parent's text. Encoded text has no such place. */
  readonly findOffset?: (index: number) => number;
  /** The change to the parent that gives the passage a new text. Absent if no change is sure to do that. */
  readonly edit?: ((text: string, encoders: Encoders) => Edit) | undefined;
}

/** A piece of a passage's text, and the offset in the parent at which it starts. */
export interface Piece {
  readonly text: string;
  readonly start: number;
  /** It is not written so in the parent, so all of it stands at `start`. */
  readonly isGenerated?: boolean;
}

/** The passage that some pieces of `parent` make, one after the other. */
export function joinPieces(
  parent: Passage,
  name: string,
  pieces: readonly Piece[],
  edit?: Origin["edit"],
): Passage {
  const start = pieces[0]?.start ?? 0;
  function findOffset(index: number): number {
    let rest = index;
    for (const piece of pieces) {
      if (rest < piece.text.length || piece === pieces.at(-1))
        return piece.start + (piece.isGenerated ? 0 : rest);
      rest -= piece.text.length;
    }
    return start;
  }
  return {
    name,
    text: pieces.map(({ text }) => text).join(""),
    origin: { parent, start, findOffset, edit },
  };
}

/** A part of `parent`, as it is written there. */
export function slicePassage(parent: Passage, { start, end }: Span): Passage {
  const piece = { text: parent.text.slice(start, end), start };
  return joinPieces(parent, parent.name, [piece], (text) => ({ start, end, text }));
}

/** The file on disk that holds a passage. */
export function findFile(passage: Passage): Passage {
  return passage.origin ? findFile(passage.origin.parent) : passage;
}

/** Whether a new text for the passage can be put into the file on disk. */
export function isEditable({ origin }: Passage): boolean {
  return !origin || (origin.edit !== undefined && isEditable(origin.parent));
}

const linesByPassage = /* @__PURE__ */ new WeakMap<Passage, Lines>();

export function getLines(passage: Passage): Lines {
  const lines = linesByPassage.get(passage) ?? new Lines(passage.text);
  linesByPassage.set(passage, lines);
  return lines;
}

/** `offset` as an offset into the parent. With none, or in encoded text, the start of the value. */
export function findOffsetInParent(origin: Origin, offset: number | undefined): number {
  return (offset === undefined ? undefined : origin.findOffset?.(offset)) ?? origin.start;
}

function findOffsetInFile({ origin }: Passage, offset: number | undefined): number {
  return origin
    ? findOffsetInFile(origin.parent, findOffsetInParent(origin, offset))
    : (offset ?? 0);
}

/** Where a diagnostic about `passage` points in the file on disk. */
export function locate(
  passage: Passage,
  { line, column, endColumn }: Pick<Diagnostic, "line" | "column" | "endColumn">,
) {
  const file = findFile(passage);
  if (passage === file) return { file: file.name, line, column, endColumn };

  const span = line === undefined ? undefined : getLines(passage).findSpan(line);
  const findColumn = (at: number) => findOffsetInFile(passage, span && span.start + at - 1);
  const start = findColumn(column ?? 1);
  const end = (endColumn === undefined ? start : findColumn(endColumn - 1)) + 1;
  return { file: file.name, ...getLines(file).locate({ start, end }) };
}

/** The text of `file` with new text in some of its editable passages, and every other byte as it was. */
export function rewrite(
  file: Passage,
  changes: ReadonlyMap<Passage, string>,
  encoders: Encoders,
): string {
  const changedChildren = new Map<Passage, Set<Passage>>();
  const checksums = new Map<Passage, () => string>();

  function markChanged(passage: Passage): void {
    const { origin, checksum } = passage;
    const algorithm = checksum?.text.startsWith("sha256") ? "sha256" : "sha512";
    const hash = (text: string) => `${algorithm}-${encoders.hash(algorithm, text)}`;
    // A hash that was wrong before may be there to reject the text.
    if (checksum && hash(passage.text) === checksum.text.toLowerCase()) {
      checksums.set(checksum, () => hash(write(passage)));
      markChanged(checksum);
    }
    if (!origin) return;
    changedChildren.set(
      origin.parent,
      (changedChildren.get(origin.parent) ?? new Set<Passage>()).add(passage),
    );
    markChanged(origin.parent);
  }

  function write(passage: Passage): string {
    const children = [...(changedChildren.get(passage) ?? [])];
    const edits = children.flatMap((child) => child.origin?.edit?.(write(child), encoders) ?? []);
    return changes.get(passage) ?? checksums.get(passage)?.() ?? applyEdits(passage.text, edits);
  }

  for (const passage of changes.keys()) markChanged(passage);
  return write(file);
}
