import { type Diagnostic, escapeControls } from "../../../shared/result.js";
import { readFiles, type SourceFile } from "../source.js";
import type { Disclosure } from "./disclosure.js";
import { type Excerpt, prepareExcerpts } from "./excerpt.js";

function formatLocation({ source, line, column, path }: Diagnostic): string | undefined {
  if (line === undefined) return source ?? path;
  if (source !== undefined) return [source, line, column ?? []].flat().join(":");
  return column === undefined ? `line ${line}` : `line ${line}, column ${column}`;
}

function formatOne(diagnostic: Diagnostic, excerpt: Excerpt | undefined): string {
  const { severity, code, message, hint, line } = diagnostic;
  const gutter = " ".repeat(String(line ?? 0).length);
  const column = excerpt?.column;
  const place = formatLocation(column === undefined ? diagnostic : { ...diagnostic, column });
  const lines = [`${severity}[${code}]: ${message}`];
  if (place !== undefined) lines.push(`${gutter}--> ${place}`);
  if (excerpt) {
    lines.push(`${gutter} |`, `${line ?? 0} | ${excerpt.text}`, `${gutter} | ${excerpt.carets}`);
  }
  if (hint) lines.push(`${gutter} = help: ${hint}`);
  return lines.map((each) => escapeControls(each).trimEnd()).join("\n");
}

/** Lays diagnostics out, each with an excerpt of the file of `input` that it is about. */
export function layOut(
  diagnostics: readonly Diagnostic[],
  input: unknown,
  chooseDisclosure: (text: string) => Disclosure,
): string {
  const given = readFiles(input);
  const files = given.ok ? given.value : [];
  const byName = new Map(files.map((file) => [file.name, file]));
  if (files.length === 1 && files[0]) byName.set(undefined, files[0]);

  const excerpters = new Map<SourceFile, ReturnType<typeof prepareExcerpts>>();
  const format = (diagnostic: Diagnostic) => {
    const file = byName.get(diagnostic.source);
    if (!file || diagnostic.line === undefined) return formatOne(diagnostic, undefined);
    const makeExcerpt = excerpters.get(file) ?? prepareExcerpts(file, chooseDisclosure(file.text));
    excerpters.set(file, makeExcerpt);
    const named = file.name === undefined ? diagnostic : { ...diagnostic, source: file.name };
    return formatOne(named, makeExcerpt(diagnostic));
  };
  return diagnostics.map(format).join("\n\n");
}
