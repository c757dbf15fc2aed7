/** Syntax faults in words. No message repeats the line: a line that does not parse may be a secret. */
import type { Diagnostic } from "../../../shared/result.js";
import { BYTE_ORDER_MARK, INVISIBLE } from "../../engine/characters.js";
import { error, warning, type Problem } from "../../engine/finding.js";
import { START_OF_FILE, type SourceFile } from "../../engine/source.js";
import type { SyntaxFault, FaultReason, Statement } from "./statement.js";

export const QUOTING = 'Put the whole value in double quotes, and write \\" for " and \\\\ for \\.';

const PROBLEMS: Record<FaultReason, Problem> = {
  nul: {
    code: "illegal-character",
    message: "The line holds a NUL character, which is not allowed even in a comment.",
    hint: "Remove it, and save the file as UTF-8.",
  },
  "no-section": {
    code: "missing-section-header",
    message: "A key comes before any section header.",
    hint: "Put a header, such as [Global], above it. Each file starts outside any section.",
  },
  "bad-start": {
    code: "invalid-line",
    message: "The line is not a section header, a key with its value, or a comment.",
    hint: "A key starts with a letter, a comment starts with # or ;, and a value stays on one line.",
  },
  "bad-key": {
    code: "missing-equals",
    message: "The key is not followed by an equals sign.",
    hint: "Write key = value. A key holds only letters, digits and dashes.",
  },
  "bad-section-name": {
    code: "invalid-section-header",
    message: "A section's name must be a letter followed by letters, digits or dashes.",
    hint: 'Write [Section], or [Section "name"] for a subsection.',
  },
  "bad-subsection": {
    code: "invalid-section-header",
    message: "Only a subsection's name, in double quotes, may follow the name of a section.",
    hint: 'Write [Section "name"]. In the name, write \\" for " and \\\\ for \\.',
  },
  "empty-subsection": {
    code: "invalid-section-header",
    message: "The subsection's name is empty.",
    hint: "Put a name between the quotes, or remove them.",
  },
  "unclosed-header": {
    code: "invalid-section-header",
    message: "The section header has no closing bracket.",
    hint: "End it with ].",
  },
  "text-after-header": {
    code: "invalid-section-header",
    message: "Only a comment may follow a section header on its line.",
    hint: "Move the rest to a line of its own.",
  },
  "unclosed-quote": {
    code: "unclosed-quote",
    message: "A double quote in the value is not closed on its line.",
    hint: QUOTING,
  },
  "bad-escape": {
    code: "invalid-escape",
    message: 'Between double quotes, a backslash must be followed by \\, ", n or t.',
    hint: "Write \\\\ for a backslash. Nothing else but a double quote needs one.",
  },
  "bare-backslash": {
    code: "unquoted-backslash",
    message: "The value holds a backslash outside double quotes.",
    hint: QUOTING,
  },
};

const UNDERSCORE: Problem = {
  code: "invalid-key",
  message: "A key cannot hold an underscore.",
  hint: "Write dashes between the words of a key.",
};

const BRACKETS: Problem = {
  code: "invalid-key",
  message: "A key cannot end in [], which is how the ini package writes a list.",
  hint: "Remove the brackets: a list is the same key on several lines.",
};

const COLON: Problem = {
  code: "missing-equals",
  message: "The key is followed by a colon, as in YAML, and not by an equals sign.",
  hint: "Write key = value.",
};

const TYPOGRAPHIC_DASH: Problem = {
  code: "invalid-key",
  message: "The key holds a typographic dash, as word processors write them.",
  hint: "Type the key again, with plain dashes.",
};

function explainInvisible(character: string): Problem {
  const number = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  const kind = /\p{Z}/u.test(character) ? "a no-break or other special space" : "invisible";
  return {
    code: "illegal-character",
    message: `The line holds the character U+${number}, which is ${kind}.`,
    hint: "Type the line again: such characters come with text copied from a page or a document.",
  };
}

function describeFault(text: string, { reason, at }: SyntaxFault): Problem {
  const character = text.charAt(at);
  const isInValue = reason === "unclosed-quote" || reason === "bare-backslash";
  if (reason !== "nul" && !isInValue && INVISIBLE.test(character))
    return explainInvisible(character);
  if (reason === "bad-key") {
    if (character === "_") return UNDERSCORE;
    if (/[\u2010-\u2015]/.test(character)) return TYPOGRAPHIC_DASH;
    if (character === ":") return COLON;
    if (text.startsWith("[]", at)) return BRACKETS;
  }
  return PROBLEMS[reason];
}

export function explainFault(
  file: SourceFile,
  statement: Statement,
  fault: SyntaxFault,
): Diagnostic {
  const isOfWholeValue = statement.kind === "assignment" && fault.at === statement.valueStart;
  const end = isOfWholeValue ? statement.end : fault.at + 1;
  return error(describeFault(file.text, fault), file.place({ start: fault.at, end }));
}

/** A warning if the file begins with a byte-order mark. */
export function checkByteOrderMark(file: SourceFile): Diagnostic[] {
  if (!file.text.startsWith(BYTE_ORDER_MARK)) return [];
  const problem: Problem = {
    code: "byte-order-mark",
    message: "The file begins with a byte-order mark (BOM), which the Go programs refuse.",
    hint: "Save it as UTF-8 without a BOM.",
  };
  return [warning(problem, file.place(START_OF_FILE))];
}
