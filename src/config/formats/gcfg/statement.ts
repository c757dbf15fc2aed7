/** What the scanner makes of a gcfg file. Offsets count UTF-16 code units from the file's start. */
import type { Span } from "../../../shared/text/edits.js";

/** A way in which a line breaks gcfg's grammar. */
export type FaultReason =
  | "nul"
  | "no-section"
  | "bad-start"
  | "bad-key"
  | "bad-section-name"
  | "bad-subsection"
  | "empty-subsection"
  | "unclosed-header"
  | "text-after-header"
  | "unclosed-quote"
  | "bad-escape"
  | "bare-backslash";

/** The first thing wrong with a statement, and where Go reports it. */
export interface SyntaxFault {
  readonly reason: FaultReason;
  readonly at: number;
}

interface Extent {
  /** The line on which the statement begins, counted from 1. */
  readonly line: number;
  readonly lineStart: number;
  /** The first character that is not a blank. */
  readonly start: number;
  /** The LF that ends the statement's last line, or the end of the text. A CR comes before it. */
  readonly end: number;
}

/** `[name]` or `[name "subsection"]`. */
export interface Header extends Extent {
  readonly kind: "header";
  /** As written; in a faulty header, as far as it is a name. */
  readonly name: string;
  /** Empty when there is none. */
  readonly subsection: string;
  readonly fault: SyntaxFault | undefined;
}

/** `key = value ; comment`, or a key alone. Backslashes may spread it over several lines. */
export interface Assignment extends Extent {
  readonly kind: "assignment";
  /** As written. It begins at `start`. */
  readonly key: string;
  /** Without quotes and escapes; `undefined` for a key with no `=`. Partial after a fault. */
  readonly value: string | undefined;
  /** The value as written, quotes included and outer blanks not. With no `=`, the key's end. */
  readonly valueStart: number;
  readonly valueEnd: number;
  /** The `#` or `;`, or `end` if there is no comment. */
  readonly commentStart: number;
  readonly fault: SyntaxFault | undefined;
}

/** A line that is neither a header nor an entry. Any of it may be a secret. */
export interface Unreadable extends Extent {
  readonly kind: "unreadable";
  readonly fault: SyntaxFault;
}

/** Blank lines and lines of comment are not statements. */
export type Statement = Header | Assignment | Unreadable;

export function getNameSpan({ start, key }: Assignment): Span {
  return { start, end: start + key.length };
}

/** The value as written, or the key where that is empty. */
export function getValueSpan(assignment: Assignment): Span {
  const { valueStart: start, valueEnd: end } = assignment;
  return start === end ? getNameSpan(assignment) : { start, end };
}
