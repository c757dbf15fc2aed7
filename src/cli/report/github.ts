// GitHub Actions' workflow commands. The user's text is printed only inside annotations, and escaped there.
import { print, printWorkflowCommand } from "../output.js";
import { annotate, type Annotation, type LocatedDiagnostic } from "./annotations.js";

const escapeMessage = (text: string) => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string) => text.replace(/[%\r\n:,]/g, encodeURIComponent);

function writeCommand({ code, severity, text, location }: Annotation): string {
  const { file, line, column, endColumn } = location ?? {};
  // GitHub's last column is the last one at fault, where ours is the one after it.
  const properties = {
    file,
    line,
    col: column,
    endColumn: endColumn && endColumn - 1,
    title: code,
  };
  const written = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${escapeProperty(String(value))}`,
  );
  return `::${severity} ${written.join(",")}::${escapeMessage(text)}`;
}

/** One annotation for each diagnostic, and then the summary, if there is one. */
export function printGithub(diagnostics: readonly LocatedDiagnostic[], summary?: string): void {
  for (const diagnostic of diagnostics) printWorkflowCommand(writeCommand(annotate(diagnostic)));
  if (summary) print(summary);
}
