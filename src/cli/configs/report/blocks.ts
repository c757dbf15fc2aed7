// Diagnostics as a person reads them. It loads every cloud's keys, to know which values to hide.
import { formatDiagnostics } from "../../../config/format-diagnostics.js";
import { printable } from "../../../shared/result.js";
import { located, type LocatedDiagnostic } from "../gate.js";
import type { Verdict } from "../judge.js";

/** Adds the line in the file on disk to the block of a diagnostic about a config inside a manifest. */
function withLocation(block: string, { source, location }: LocatedDiagnostic): string {
  if (location?.line === undefined || location.file === source) return block;
  const place = printable(`${location.file}:${location.line}`);
  return block.replace(/^( *)--> .*/m, (line, gutter: string) => `${line}\n${gutter}::: ${place}`);
}

/** One block of text for each diagnostic: its message, place, masked excerpt and hint. */
export function blocksOf(verdict: Verdict): string[] {
  const blocks = formatDiagnostics(verdict.diagnostics, verdict.passages).split("\n\n");
  return located(verdict).map((diagnostic, index) => {
    const { severity, code, source, line, message, hint } = diagnostic;
    const isOneLiner = !hint && line === undefined && source !== undefined;
    if (isOneLiner) return printable(`${severity}[${code}]: ${source}: ${message}`);
    return withLocation(blocks[index] ?? "", diagnostic);
  });
}
