import { parseArgs } from "node:util";
import { CODES, describeCode } from "../../shared/codes/index.js";
import { quoteText } from "../../shared/result.js";
import { findClosestName } from "../../shared/suggest.js";
import { CommandError, EXIT, type ExitStatus } from "../command.js";
import { printJson, printReport } from "../output.js";

export const usage = `Usage: cloud-provider-core explain [--json] CODE

Says what a diagnostic's code means, and what to do about it. A report shows each code in
brackets, as in warning[unknown-key].

  --json                  print { code, severity, summary, explanation }

Example: cloud-provider-core explain unknown-key`;

export function run(args: string[]): ExitStatus {
  const options = { json: { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [given, extra] = positionals;
  if (given === undefined || extra !== undefined) throw new CommandError("explain takes one code");
  // As it is copied from a report: warning[unknown-key]
  const code = /\[(.*)\]/.exec(given)?.[1] ?? given;
  const description = describeCode(code);
  if (!description) {
    const meant = findClosestName(code, Object.keys(CODES));
    throw new CommandError(
      `no diagnostic has the code ${quoteText(code)}${meant ? `; did you mean ${meant}?` : ""}`,
    );
  }
  const { severity, summary, explanation } = description;
  const usually = severity === "error" ? "an error" : "a warning";
  if (values.json) printJson(description);
  else printReport(`${code}: ${summary}\n\n${explanation}\n\nIt is usually ${usually}.`);
  return EXIT.fine;
}
