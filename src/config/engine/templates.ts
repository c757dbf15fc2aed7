/** Text that something else expands before the program reads it. `fix` cannot know what it becomes. */
import type { Edit, Span } from "../../shared/text/edits.js";
import type { SourceFile } from "./source.js";

const EXPRESSIONS = [
  /\{\{[^{]*?\}\}/, // {{ .Values.password | quote }}
  /\{%[^%]*%\}/, // {% if tls %}
  /<%[^%]*%>/, // <%= name %>
  /[$%]\{[^{}\n]*\}/, // ${NAME}, %{ if tls }
  /\$\([^$()\n]*\)/, // $(command)
  /(?<![\w$])\$[A-Z][A-Z\d_]{2,}\b/, // $NAME
];

/**
 * If the file is a template, the test of whether an edit leaves alone what is expanded, and means the same afterwards.
 * @param placeholderLines - the lines on which the validator has found a value that was never filled in
 */
export function makeTemplateTest(
  { text, lines }: SourceFile,
  placeholderLines: readonly number[],
): ((edit: Edit) => boolean) | undefined {
  const expanded = new Set(placeholderLines);
  const findLine = (start: number) => lines.locate({ start, end: start }).line;
  const listLines = ({ start, end }: Span) => {
    const first = findLine(start);
    return Array.from(
      { length: findLine(Math.max(start, end - 1)) - first + 1 },
      (_, index) => first + index,
    );
  };

  for (const pattern of EXPRESSIONS) {
    for (const { 0: expression, index: start } of text.matchAll(new RegExp(pattern, "g"))) {
      // An expression that begins its line may add or drop whole lines, so no line's meaning is known.
      if (/(?:^|\n)[ \t]*$/.test(text.slice(Math.max(0, start - 200), start))) return () => false;
      for (const line of listLines({ start, end: start + expression.length })) expanded.add(line);
    }
  }
  if (expanded.size === 0) return undefined;
  // A shell takes these three characters for its own, anywhere in a here-document.
  return (edit) =>
    !/[\\$`]/.test(edit.text + text.slice(edit.start, edit.end)) &&
    !listLines(edit).some((line) => expanded.has(line));
}
