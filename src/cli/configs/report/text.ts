// The report for a person.
import { type Diagnostic, printable } from "../../../shared/result.js";
import { printReport, type ReportStyle } from "../../output.js";
import type { Outcome } from "../gate.js";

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

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Such as "2 errors, 1 warning". */
export function tally(diagnostics: readonly Diagnostic[]): string {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  if (diagnostics.length === 0) return "no problems";
  return `${counted(errors, "error")}, ${counted(diagnostics.length - errors, "warning")}`;
}

/** Such as "Checked 2 configs in 14 files: 1 error, 0 warnings." It holds none of the user's text. */
export function totalOf({ inputs, verdicts, checked, ignored }: Outcome): string {
  const scope = `${counted(checked, "config")} in ${counted(inputs.length, "file")}`;
  const problems = tally(verdicts.flatMap(({ diagnostics }) => diagnostics));
  return `Checked ${scope}: ${problems}${ignored > 0 ? `, ${ignored} ignored` : ""}.`;
}

function summaryOf(outcome: Outcome): string[] {
  const { inputs, verdicts, ignored } = outcome;
  const checked = verdicts.flatMap(({ subject, cloud, diagnostics }) =>
    cloud ? `${subject}: ${tally(diagnostics)} (${cloud.title})` : [],
  );
  const passedOver = inputs
    .filter(({ request, discoveries }) => request === "listed" && discoveries.length === 0)
    .map(({ name }) => `${name}: holds no config`);
  // When one plain file is all there is, its own line says everything.
  const isPlain = ({ request, discoveries }: Outcome["inputs"][number]) =>
    request !== "walked" && discoveries.length === 1 && !discoveries[0]?.passage.origin;
  const isObvious =
    verdicts.length <= 1 &&
    ignored === 0 &&
    inputs.every(isPlain) &&
    (inputs.length > 0 || outcome.unread.length > 0);
  return [...checked, ...passedOver, ...(isObvious ? [] : [totalOf(outcome)])].map(printable);
}

export async function printText(outcome: Outcome, isQuiet: boolean): Promise<void> {
  const faulty = outcome.verdicts.filter(({ diagnostics }) => diagnostics.length > 0);
  const blocks = faulty.length > 0 ? faulty.flatMap((await import("./blocks.js")).blocksOf) : [];
  const summary = isQuiet ? "" : summaryOf(outcome).join("\n");
  const text = [...blocks, summary].filter(Boolean).join("\n\n");
  if (text) printReport(text, DIAGNOSTIC_STYLE);
}
