/** The one way to change a text while every other byte stays. */

/** Offsets into a text, in UTF-16 code units. The end is just past the last character. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Puts `text` in place of a span. With an empty span it inserts, and with empty text it removes. */
export interface Edit extends Span {
  readonly text: string;
  /** Insertions at one offset are sorted by group, and otherwise stay in the order given. */
  readonly group?: string;
}

export const makeInsertion = (at: number, text: string): Edit => ({ start: at, end: at, text });

export const overlap = (a: Span, b: Span) => a.start < b.end && b.start < a.end;

function compareByPlace(a: Edit, b: Edit): number {
  const [first = "", second = ""] = [a.group, b.group];
  return a.start - b.start || a.end - b.end || Number(first > second) - Number(first < second);
}

/** `text` with the edits made. An edit that begins inside an earlier one is left out. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = "";
  let offset = 0;
  for (const edit of edits.toSorted(compareByPlace)) {
    if (edit.start < offset) continue;
    result += text.slice(offset, edit.start) + edit.text;
    offset = edit.end;
  }
  return result + text.slice(offset);
}
