import type { Diagnostic } from "../../result.js";

/** Puts `text` in place of the text from `start` to `end`. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** Insertions at one offset are kept together by group. */
  readonly group?: string;
}

/** A diagnostic, with its repair if the mistake has one clear meaning. Later checks may amend both. */
export interface Finding {
  diagnostic: Diagnostic;
  repair: readonly Edit[];
}

/** Far more than are shown. Judging a mistake costs much more than reading a line. */
const MAX_FINDINGS = 1000;

export class Findings {
  readonly all: Finding[] = [];

  get isFull(): boolean {
    return this.all.length >= MAX_FINDINGS;
  }

  add(diagnostic: Diagnostic, repair: readonly Edit[] = []): Finding {
    const finding = { diagnostic, repair };
    this.all.push(finding);
    return finding;
  }
}

/** Makes an error of a warning, now that it has turned out to have this `consequence`. */
export function escalate(finding: Finding | undefined, consequence: string): void {
  if (!finding || finding.diagnostic.severity === "error") return;
  const message = `${finding.diagnostic.message} ${consequence}`;
  finding.diagnostic = { ...finding.diagnostic, severity: "error", message };
}
