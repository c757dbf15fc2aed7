/** Edits of single statements, which both `edit` and `fix` are made of. */
import { BYTE_ORDER_MARK } from "../../engine/characters.js";
import { makeInsertion, type Edit } from "../../../shared/text/edits.js";
import { detectLineEnding } from "./characters.js";
import { spell, findUnwritablePart } from "./quote.js";
import type { Assignment, Statement } from "./statement.js";

/** Where the statement's first line begins, past any byte-order mark. */
function findLineStart(text: string, { lineStart }: Statement): number {
  return lineStart === 0 && text.startsWith(BYTE_ORDER_MARK) ? 1 : lineStart;
}

/** Just past the line break that ends the statement, or the end of the text. */
export function findNextLine(text: string, { end }: Statement): number {
  return Math.min(end + 1, text.length);
}

/** Removes a statement's lines, with the comment at their end. */
export function removeStatement(text: string, statement: Statement): Edit {
  return { start: findLineStart(text, statement), end: findNextLine(text, statement), text: "" };
}

export function insertBefore(text: string, statement: Statement, line: string): Edit {
  return makeInsertion(findLineStart(text, statement), line + detectLineEnding(text));
}

/** Whether a comment begins right where the value ends, as in `password=ab#cd`. */
function touchesComment({ commentStart, valueEnd, end }: Assignment): boolean {
  return commentStart === valueEnd && commentStart < end;
}

/** Removes a comment that may be the rest of the unquoted value before it, as in `password=ab#cd` or `password=ab #cd`. */
export function removeTail(text: string, assignment: Assignment): Edit[] {
  const { valueStart, valueEnd, commentStart, end } = assignment;
  const comment = text.slice(commentStart, end).replace(/\r$/, "");
  const written = text.slice(valueStart, valueEnd);
  // password = 'ab # cd'
  const isInOtherQuotes = /^['`]/.test(written) && comment.trimEnd().endsWith(written.charAt(0));
  const isTail =
    (touchesComment(assignment) && written !== "") || /^[#;]\S/.test(comment) || isInOtherQuotes;
  const isClosed = /^"[^]*"$/.test(written);
  return isTail && !isClosed
    ? [{ start: valueEnd, end: commentStart + comment.length, text: "" }]
    : [];
}

/** Replaces the value alone. It gets quotes if it had them, or if a comment touches it. */
export function setValue(text: string, assignment: Assignment, value: string): Edit {
  const { valueStart, valueEnd } = assignment;
  // The scanner takes the CR of `key=` CRLF for a blank, and puts the empty value after it.
  const shift = valueStart === valueEnd && text[valueStart - 1] === "\r" ? 1 : 0;
  const equals = assignment.value === undefined ? "=" : "";
  const spelt = spell(value, text[valueStart] === '"' || touchesComment(assignment));
  return { start: valueStart - shift, end: valueEnd - shift, text: equals + spelt };
}

/**
 * Puts the plainest spelling of each of `values` in place of the text from the value's start to `end`.
 * Each value after the first gets a line of its own, laid out like the first.
 */
export function rewriteValue(
  text: string,
  assignment: Assignment,
  values: readonly string[],
  end = assignment.valueEnd,
): Edit[] {
  if (values.length === 0 || values.some(findUnwritablePart)) return [];
  const start = assignment.valueStart;
  const nextLine = detectLineEnding(text) + text.slice(findLineStart(text, assignment), start);
  return [{ start, end, text: values.map((each) => spell(each)).join(nextLine) }];
}

/** Moves an assignment under `header`, with a new name. With no header, `newHeader` is added at the end. */
export function moveAssignment(
  text: string,
  assignment: Assignment,
  name: string,
  header: Statement | undefined,
  newHeader: string,
): Edit[] {
  const rest = text
    .slice(assignment.start + assignment.key.length, assignment.end)
    .replace(/\r$/, "");
  const isContinued = rest.includes("\n");
  if (isContinued) return [];

  const ending = detectLineEnding(text);
  const at = header ? findNextLine(text, header) : text.length;
  const isLastLineOpen = at === text.length && !text.endsWith("\n") && assignment.end < at;
  // The group keeps each new header together with the keys that move under it.
  const lines = header ? [name + rest] : [ending + newHeader, name + rest];
  const group = header ? "" : newHeader;
  return [
    removeStatement(text, assignment),
    ...(isLastLineOpen ? [makeInsertion(at, ending)] : []),
    ...lines.map((line) => ({ ...makeInsertion(at, line + ending), group })),
  ];
}
