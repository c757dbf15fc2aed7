import type { Diagnostic } from "../../../shared/result.js";
import type { Span } from "../../../shared/text/edits.js";
import {
  findNameEnd,
  findPublicEnd,
  pickLongSecrets,
  type Disclosure,
} from "../../engine/report/disclosure.js";
import type { Vocabulary } from "../../engine/report/vocabulary.js";
import { scanGcfg } from "./scan.js";
import type { Assignment, Header } from "./statement.js";

/** What may be shown of a gcfg file, or of any text that is not YAML. */
export function discloseGcfg(text: string, vocabulary: Vocabulary): Disclosure {
  const statements = scanGcfg(text);
  const byLine = new Map(statements.map((statement) => [statement.lineStart, statement]));
  const secrets = pickLongSecrets(
    statements.flatMap((each) =>
      each.kind === "assignment" && each.value && vocabulary.isSecret(each.key) ? each.value : [],
    ),
  );

  function findHeaderEnd(
    { name, start, fault }: Header,
    line: Span,
    diagnostic: Diagnostic,
  ): number {
    if (!vocabulary.isPrintable(name, diagnostic)) return line.start;
    const close = text.slice(start, line.end).search(/\]|[#;]/);
    const end = Math.min(fault?.at ?? line.end, close < 0 ? line.end : start + close + 1);
    return findPublicEnd(text, { start, end }, line.end, secrets);
  }

  function isPublic({ key, fault }: Assignment): boolean {
    return vocabulary.isPublic(key) && (!fault || fault.reason === "no-section");
  }

  return (line, diagnostic) => {
    const statement = byLine.get(line.start);
    // Comments, and the lines that a backslash joins to a value.
    if (!statement) return line.start;
    if (statement.kind === "header") return findHeaderEnd(statement, line, diagnostic);
    if (statement.kind === "unreadable" || !isPublic(statement))
      return findNameEnd(text, line, vocabulary, diagnostic);
    const value = { start: statement.valueStart, end: Math.min(statement.valueEnd, line.end) };
    return findPublicEnd(text, value, statement.end, secrets);
  };
}
