import { parseArgs } from "node:util";
import type { Classification, ErrorKind } from "../../errors/index.js";
import { CommandError, EXIT, type ExitStatus } from "../command.js";
import { displayName } from "../input.js";
import { readEntries } from "../log/entries.js";
import { exampleOf } from "../log/example.js";
import { failureIn } from "../log/failures.js";
import { print, printJson } from "../output.js";
import { printable } from "../../result.js";

export const usage = `Usage: cloud-provider-core classify [--json] LOG...

Sums up the failures in a controller's log by class and reason, each with a count, its first
example and a hint. Reads klog, JSON lines, logfmt and plain text of any size.

  --json  print the summary as JSON

Use - for standard input. Exit status: 0 no failure, 1 failures found, 2 wrong usage.`;

/** The failures that have one reason. */
interface Group extends Pick<Classification, "kind" | "reason" | "hint"> {
  count: number;
  readonly example: { readonly file: string; readonly line: number; readonly text: string };
}

interface Summary {
  readonly entries: number;
  readonly failures: number;
  readonly groups: readonly Group[];
}

/** What needs a person comes first. */
const KINDS: readonly ErrorKind[] = ["auth", "permanent", "retryable", "absent", "unknown"];

async function summarize(files: readonly string[]): Promise<Summary> {
  const byReason = new Map<string, Group>();
  let entries = 0;
  let failures = 0;
  for (const file of files) {
    for await (const { line, text } of readEntries(file)) {
      entries++;
      const failure = failureIn(text);
      if (!failure) continue;
      failures++;
      const { kind, reason, hint } = failure;
      const group = byReason.get(reason);
      if (group) {
        group.count++;
      } else {
        const example = { file: displayName(file), line, text: exampleOf(text) };
        byReason.set(reason, { kind, reason, count: 1, hint, example });
      }
    }
  }
  const groups = [...byReason.values()].sort(
    (a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || b.count - a.count,
  );
  return { entries, failures, groups };
}

function describe({ kind, reason, count, hint, example: { file, line, text } }: Group): string {
  return `${kind} ${reason}: ${count}\n  ${printable(file)}:${line}: ${text}\n  hint: ${hint}\n\n`;
}

function report({ entries, failures, groups }: Summary): string {
  const found = failures === 1 ? "1 failure" : `${failures || "No"} failures`;
  return `${groups.map(describe).join("")}${found} in ${entries} log ${entries === 1 ? "entry" : "entries"}.`;
}

export async function run(args: string[]): Promise<ExitStatus> {
  const { values, positionals } = parseArgs({
    args,
    options: { json: { type: "boolean" } },
    allowPositionals: true,
  });
  if (positionals.length === 0) throw new CommandError("name a log file, or - for standard input");
  const summary = await summarize(positionals);
  if (values.json) printJson(summary);
  else print(report(summary));
  return summary.failures > 0 ? EXIT.problems : EXIT.fine;
}
