import { parseArgs } from "node:util";
import type { Evidence } from "../../errors/index.js";
import { escapeControls } from "../../shared/result.js";
import { CommandError, EXIT, type ExitStatus } from "../command.js";
import {
  type Advice,
  type Deletions,
  type Group,
  type Place,
  summarize,
  type Summary,
} from "../log/summary.js";
import { complain, printJson, printReport, type ReportStyle } from "../output.js";

export const usage = `Usage: cloud-provider-core classify [--json] [--show-lines] LOG...

Sums up the failures in a controller's log by kind and reason, in the order
in which they began. Each has a count, its first place, what matched and a
hint. Counts the Nodes that the controller deleted.

Reads klog, JSON lines, logfmt, events and plain text of any size, from
kubectl, journalctl or a container's log file. Prints no text from the log.

  --json        print the summary as JSON
  --show-lines  also print the lines as they are, with any secret in them

Use - for standard input.
Exit status: 0 no failure, 1 failures found, 2 wrong usage.`;

const MAX_NODES_SHOWN = 20;
const LINES_NOTICE = "The lines are shown as they are in the log, and may hold secrets.";

const STYLE: ReportStyle = {
  tones: {
    bad: /^(auth|permanent) \S+(?=:)|^Nodes deleted(?=:)/,
    doubtful: /^(retryable|absent|unknown) \S+(?=:)|^journalctl left out/,
    good: /^No failures/,
    faint: /(?<=^ {2})hint:/,
  },
  unwrapped: /^ {2}\| /,
};

function formatCount(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

function describeEvidence({ status, code, phrase }: Evidence): string {
  const parts = [
    status && `status ${status}`,
    code && `code ${code}`,
    phrase && `"${phrase}"`,
  ].filter(Boolean);
  return parts.length > 0 ? `matched ${parts.join(", ")}` : "";
}

/** The bar keeps a line of the log from passing for a line of the report. */
function describePlace({ file, line, text }: Place, remark = ""): string[] {
  const lines = text?.replaceAll("\t", "    ").split("\n") ?? [];
  return [
    `  ${escapeControls(file)}:${line}${remark && `: ${remark}`}`,
    ...lines.map((each) => `  | ${each}`),
  ];
}

function describeAdvice({ hint, matched, example }: Advice): string[] {
  return [...describePlace(example, describeEvidence(matched)), `  hint: ${hint}`];
}

function describeGroup(group: Group): string {
  const { kind, reason, count, otherHints = [] } = group;
  return [`${kind} ${reason}: ${count}`, ...[group, ...otherHints].flatMap(describeAdvice)].join(
    "\n",
  );
}

function describeDeletions({ nodes, failed, hint }: Deletions): string {
  const shown = nodes.slice(0, MAX_NODES_SHOWN);
  const rest = nodes.length - shown.length;
  return [
    `Nodes deleted: ${nodes.length}`,
    ...shown.flatMap((node) => describePlace(node, node.name)),
    ...(rest > 0 ? [`  and ${rest} more, which --json lists`] : []),
    ...(failed > 0
      ? [
          `  Not counted: ${formatCount(failed, "Node")} that the controller tried to delete, and could not.`,
        ]
      : []),
    `  hint: ${hint}`,
  ].join("\n");
}

function describeSummary({ entries, failures, groups, deletions, unread }: Summary): string {
  const parts = groups.map(describeGroup);
  if (deletions) parts.push(describeDeletions(deletions));
  if (unread)
    parts.push(
      `journalctl left out ${formatCount(unread, "long message")}: run it again with --all.`,
    );
  const found = failures === 0 ? "No failures" : formatCount(failures, "failure");
  const deleted = deletions
    ? ` ${formatCount(deletions.nodes.length, "Node was", "Nodes were")} deleted.`
    : "";
  parts.push(`${found} in ${formatCount(entries, "log entry", "log entries")}.${deleted}`);
  return parts.join("\n\n");
}

export async function run(args: string[]): Promise<ExitStatus> {
  const { values, positionals } = parseArgs({
    args,
    options: { json: { type: "boolean" }, "show-lines": { type: "boolean" } },
    allowPositionals: true,
  });
  if (positionals.length === 0) throw new CommandError("name a log file, or - for standard input");
  const showsLines = values["show-lines"] ?? false;
  const summary = await summarize(positionals, { showsLines });
  if (values.json) {
    if (showsLines) complain(LINES_NOTICE);
    printJson(summary);
  } else {
    printReport(
      [...(showsLines ? [LINES_NOTICE] : []), describeSummary(summary)].join("\n\n"),
      STYLE,
    );
  }
  return summary.failures > 0 ? EXIT.problems : EXIT.fine;
}
