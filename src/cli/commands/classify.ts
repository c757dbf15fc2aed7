import { parseArgs } from "node:util";
import { printable } from "../../shared/result.js";
import { CommandError, EXIT, type ExitStatus } from "../command.js";
import {
  type Advice,
  type Deletions,
  type Group,
  summarize,
  type Summary,
} from "../log/summary.js";
import { printJson, printReport, type ReportStyle } from "../output.js";

export const usage = `Usage: cloud-provider-core classify [--json] LOG...

Sums up the failures in a controller's log by kind and reason, each with
a count, its first example and a hint. Lists the Nodes that it deleted.

Reads klog, JSON lines, logfmt and plain text of any size, from kubectl,
journalctl or a container's log file. Secrets in the examples are hidden.

  --json  print the summary as JSON

Use - for standard input.
Exit status: 0 no failure, 1 failures found, 2 wrong usage.`;

const MAX_NODES_SHOWN = 20;

const STYLE: ReportStyle = {
  tones: {
    bad: /^(auth|permanent) \S+(?=:)|^Nodes deleted(?=:)/,
    doubtful: /^(retryable|absent|unknown) \S+(?=:)|^journalctl left out/,
    good: /^No failures/,
    faint: /(?<=^ {2})hint:/,
  },
};

function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

function adviceLines({ hint, example: { file, line, text } }: Advice): string[] {
  return [`  ${printable(file)}:${line}: ${text}`, `  hint: ${hint}`];
}

function describeGroup(group: Group): string {
  const { kind, reason, count, otherHints = [] } = group;
  return [`${kind} ${reason}: ${count}`, ...[group, ...otherHints].flatMap(adviceLines)].join("\n");
}

function describeDeletions({ nodes, hint }: Deletions): string {
  const shown = nodes.slice(0, MAX_NODES_SHOWN);
  const rest = nodes.length - shown.length;
  return [
    `Nodes deleted: ${nodes.length}`,
    ...shown.map(({ name, file, line }) => `  ${printable(file)}:${line}: ${name}`),
    ...(rest > 0 ? [`  and ${rest} more, which --json lists`] : []),
    `  hint: ${hint}`,
  ].join("\n");
}

function report({ entries, failures, groups, deletions, unread }: Summary): string {
  const parts = groups.map(describeGroup);
  if (deletions) parts.unshift(describeDeletions(deletions));
  if (unread) {
    parts.push(`journalctl left out ${counted(unread, "long message")}: run it again with --all.`);
  }
  const found = failures === 0 ? "No failures" : counted(failures, "failure");
  const deleted = deletions
    ? ` ${counted(deletions.nodes.length, "Node was", "Nodes were")} deleted.`
    : "";
  parts.push(`${found} in ${counted(entries, "log entry", "log entries")}.${deleted}`);
  return parts.join("\n\n");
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
  else printReport(report(summary), STYLE);
  return summary.failures > 0 ? EXIT.problems : EXIT.fine;
}
