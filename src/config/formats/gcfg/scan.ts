import { memoize } from "../../../shared/memoize.js";
import { BYTE_ORDER_MARK } from "../../engine/characters.js";
import type { SourceFile } from "../../engine/source.js";
import { findLineEnd, endsStatement, skipBlanks, skipName } from "./characters.js";
import type {
  Assignment,
  SyntaxFault,
  FaultReason,
  Header,
  Statement,
  Unreadable,
} from "./statement.js";
import { scanValue } from "./value.js";

type LineStart = Pick<Statement, "line" | "lineStart" | "start">;

/**
 * The statements of a gcfg file, in order. A faulty one ends with its line and the scan goes on, so
 * that every fault is found. A byte-order mark is read past.
 */
export function scanGcfg(text: string): Statement[] {
  const statements: Statement[] = [];
  let nul = text.indexOf("\0");
  let needsHeader = true;
  let line = 1;
  let lineStart = 0;
  let from = text.startsWith(BYTE_ORDER_MARK) ? 1 : 0;

  while (from < text.length) {
    const here = { line, lineStart, start: skipBlanks(text, from) };
    let statement = scanStatement(text, here);
    const end = statement?.end ?? findLineEnd(text, from);

    if (needsHeader && statement && statement.kind !== "unreadable") {
      // A missing header is reported once, and not for each key below it.
      if (statement.kind === "assignment")
        statement = addFault(statement, "no-section", here.start);
      needsHeader = false;
    }
    if (nul >= 0 && nul < end) {
      statement = addFault(statement ?? makeUnreadable(text, here, "nul", nul), "nul", nul);
      nul = text.indexOf("\0", end);
    }
    if (statement) statements.push(statement);

    do {
      from = lineStart = findLineEnd(text, from) + 1;
      line++;
    } while (from <= end);
  }
  return statements;
}

/** A shorter file is scanned so quickly that keeping its statements would slow the usual parse. */
const MIN_LENGTH_TO_KEEP = 10_000;
const scanOnce = /* @__PURE__ */ memoize((file: SourceFile) => scanGcfg(file.text));

/** One call may read a file several times: to choose a dialect, as Go does, and as it was meant. */
export function getStatements(file: SourceFile): readonly Statement[] {
  return file.text.length < MIN_LENGTH_TO_KEEP ? scanGcfg(file.text) : scanOnce(file);
}

/**
 * The statements in the order in which Go would find fault with them. It reads one character ahead,
 * so a NUL that begins a line is found before whatever shows only at the end of the line above.
 */
export function scanInOrderOfFaults(
  text: string,
  statements: readonly Statement[] = scanGcfg(text),
): readonly Statement[] {
  if (!text.includes("\n\0")) return statements;
  // A key with no header above it is refused before the rest of its line is read.
  const headless = statements[0]?.fault?.reason === "bad-key" ? statements[0] : undefined;
  const rank = (statement: Statement) =>
    text[statement.end + 1] === "\0" && statement !== headless && isFoundAtLineEnd(text, statement)
      ? statement.end + 2
      : statement.start;
  return statements.toSorted((a, b) => rank(a) - rank(b) || b.start - a.start);
}

function isFoundAtLineEnd(text: string, { fault, end }: Statement): boolean {
  if (!fault || fault.reason === "unclosed-quote") return true;
  const { reason, at } = fault;
  if (reason === "bare-backslash") return false;
  if (text[at] === '"') return findClosingQuote(text, at) === end;
  const escapesLineEnd = text[at] === "\\" && at + 1 === end;
  if (escapesLineEnd) return reason === "bad-escape" || reason === "bad-subsection";
  return endsStatement(text[at]);
}

/** Keeps the fault that Go would report first. Go notices an unfinished value only after any other fault. */
function addFault(statement: Statement, reason: FaultReason, at: number): Statement {
  const { fault } = statement;
  const isFoundLast = fault?.reason === "unclosed-quote" || fault?.reason === "bare-backslash";
  const stands = fault && fault.at < at && !isFoundLast;
  return stands ? statement : { ...statement, fault: { reason, at } };
}

function scanStatement(text: string, here: LineStart): Statement | undefined {
  const first = text[here.start];
  if (endsStatement(first)) return undefined;
  return first === "[" ? scanHeader(text, here) : scanAssignment(text, here);
}

function makeUnreadable(
  text: string,
  here: LineStart,
  reason: FaultReason,
  at: number,
): Unreadable {
  const { line, lineStart, start } = here;
  const end = findLineEnd(text, at);
  return { kind: "unreadable", line, lineStart, start, end, fault: { reason, at } };
}

function scanAssignment(text: string, here: LineStart): Assignment | Unreadable {
  const { line, lineStart, start } = here;
  const keyEnd = skipName(text, start);
  if (keyEnd === start) return makeUnreadable(text, here, "bad-start", start);

  const next = skipBlanks(text, keyEnd);
  const hasValue = text[next] === "=";
  if (!hasValue && !endsStatement(text[next])) return makeUnreadable(text, here, "bad-key", next);

  const valueStart = hasValue ? skipBlanks(text, next + 1) : keyEnd;
  const scanned = hasValue ? scanValue(text, valueStart) : undefined;
  const stop = scanned?.stop ?? next;
  const end = text[stop] === "\n" ? stop : findLineEnd(text, stop);
  return {
    kind: "assignment",
    line,
    lineStart,
    start,
    end,
    key: text.slice(start, keyEnd),
    value: scanned?.value,
    valueStart,
    valueEnd: scanned?.end ?? keyEnd,
    commentStart: scanned?.fault ? end : stop,
    fault: scanned?.fault,
  };
}

function scanHeader(text: string, { line, lineStart, start }: LineStart): Header {
  const nameStart = skipBlanks(text, start + 1);
  const nameEnd = skipName(text, nameStart);
  const name = text.slice(nameStart, nameEnd);
  const end = findLineEnd(text, nameEnd);
  const header = (subsection: string, fault?: SyntaxFault): Header => {
    return { kind: "header", line, lineStart, start, end, name, subsection, fault };
  };
  if (name === "") return header("", { reason: "bad-section-name", at: nameStart });

  const next = skipBlanks(text, nameEnd);
  if (text[next] !== '"') {
    const stray = next === nameEnd ? "bad-section-name" : "bad-subsection";
    return header("", checkHeaderEnd(text, next, stray));
  }

  const close = findClosingQuote(text, next);
  if (text[close] !== '"') return header("", { reason: "bad-subsection", at: close });
  const subsection = text.slice(next + 1, close).replace(/\\(["\\])/g, "$1");
  if (subsection === "") return header("", { reason: "empty-subsection", at: next });
  return header(subsection, checkHeaderEnd(text, skipBlanks(text, close + 1), "bad-subsection"));
}

/** The quote that closes a subsection's name, or the place where it stops being one. */
function findClosingQuote(text: string, open: number): number {
  let offset = open + 1;
  while (offset < text.length && text[offset] !== '"' && text[offset] !== "\n") {
    if (text[offset] === "\\") {
      if (text[offset + 1] !== '"' && text[offset + 1] !== "\\") break;
      offset++;
    }
    offset++;
  }
  return offset;
}

/** What is wrong, unless a `]` stands at `at` with no more than a comment after it. */
function checkHeaderEnd(text: string, at: number, stray: FaultReason): SyntaxFault | undefined {
  if (text[at] !== "]") return { reason: endsStatement(text[at]) ? "unclosed-header" : stray, at };
  const after = skipBlanks(text, at + 1);
  return endsStatement(text[after]) ? undefined : { reason: "text-after-header", at: after };
}
