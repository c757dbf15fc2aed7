// The parts of a report for a person.
import type { Diagnostic } from "../../shared/result.js";
import type { ReportStyle } from "../output.js";

/** The colours of a report that holds diagnostics. */
export const DIAGNOSTIC_STYLE: ReportStyle = {
  tones: {
    bad: /^error\[[\w-]+\]|\b[1-9]\d* errors?(?=,)/,
    doubtful: /^warning\[[\w-]+\]|(?<=, )[1-9]\d* warnings?/,
    good: /^fixed\[[\w-]+\]|(?<=[:;] )no problems/,
    faint: /^ *(?:\d* \||-->|:::|= help:)/,
    strong: /\^+$/,
  },
  // An excerpt, its carets, and a path that one may want to copy
  unwrapped: /^ *(?:\d* \||-->|:::)/,
};

export const formatCount = (count: number, noun: string) =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Such as "2 errors, 1 warning". */
export function tally(diagnostics: readonly Diagnostic[]): string {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  if (diagnostics.length === 0) return "no problems";
  return `${formatCount(errors, "error")}, ${formatCount(diagnostics.length - errors, "warning")}`;
}
