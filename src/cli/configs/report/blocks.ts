// Diagnostics as a person reads them.
import { formatDiagnostics } from "../../../config/index.js";
import { escapeControls } from "../../../shared/result.js";
import type { LocatedDiagnostic } from "../../report/annotations.js";
import { locateAll, type Verdict } from "../validate.js";

/** Adds the line in the file on disk to the block of a diagnostic about a config inside a manifest. */
function addLocation(block: string, { source, location }: LocatedDiagnostic): string {
  if (location?.line === undefined || location.file === source) return block;
  const place = escapeControls(`${location.file}:${location.line}`);
  return block.replace(/^( *)--> .*/m, (line, gutter: string) => `${line}\n${gutter}::: ${place}`);
}

/** One block of text for each diagnostic: its message, place, masked excerpt and hint. */
export function formatBlocks(verdict: Verdict): string[] {
  if (verdict.diagnostics.length === 0) return [];
  const files = verdict.passages.map(({ name, text }) => ({ name, text }));
  const blocks = formatDiagnostics(verdict.diagnostics, files).split("\n\n");
  return locateAll(verdict).map((diagnostic, index) => {
    const { severity, code, source, line, message, hint } = diagnostic;
    const isOneLiner = !hint && line === undefined && source !== undefined;
    if (isOneLiner) return escapeControls(`${severity}[${code}]: ${source}: ${message}`);
    return addLocation(blocks[index] ?? "", diagnostic);
  });
}
