import { styleText } from "node:util";
import { escapeControls } from "../shared/result.js";
import { refill, wrap } from "./wrap.js";

const MAX_HELP_WIDTH = 100;

const COLOURS = {
  bad: ["red", "bold"],
  doubtful: ["yellow"],
  good: ["green"],
  faint: ["dim"],
  strong: ["bold"],
} as const;

/** How a report looks on a terminal. */
export interface ReportStyle {
  /** For each tone, what to colour in a line: the first match. */
  readonly tones?: { readonly [Tone in keyof typeof COLOURS]?: RegExp };
  /** Lines that must not be wrapped, such as a file's excerpt with a caret under it. */
  readonly unwrapped?: RegExp;
  /** Default: standard output. */
  readonly stream?: NodeJS.WriteStream;
}

function writeLines(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(`${lines.join("\n")}\n`);
}

// The first character of what a CI system takes for a command in a job's output:
// `::error::` at the start of a line, and `##[error]` or `##vso[task.setvariable]` anywhere
const START_OF_CI_COMMAND = /:(?<=^\s*:)(?=:[^:].*::)|#(?=#\w*\[)/g;

/** A line that neither a terminal nor a CI system obeys. JSON stays JSON, with the same values. */
function makeInert(line: string): string {
  return escapeControls(line).replace(START_OF_CI_COMMAND, (start) =>
    start === "#" ? "\\u0023" : "\\u003a",
  );
}

/** Prints lines to standard output. No control character but the line break gets through. */
export function print(text: string): void {
  writeLines(text.split("\n").map(makeInert));
}

/** Prints one line that GitHub Actions is meant to obey. */
export function printWorkflowCommand(line: string): void {
  writeLines([escapeControls(line)]);
}

function addColour(line: string, { tones = {}, stream = process.stdout }: ReportStyle): string {
  // This follows NO_COLOR and TERM, which Node 20's `styleText` does not.
  if (!stream.hasColors()) return line;
  let result = line;
  for (const [tone, format] of Object.entries(COLOURS)) {
    const pattern = tones[tone as keyof typeof COLOURS];
    if (pattern)
      result = result.replace(pattern, (text) => styleText([...format], text, { stream }));
  }
  return result;
}

/** Prints text for a person. On a terminal it has colour and wraps; in a pipe it is as `print`. */
export function printReport(text: string, style: ReportStyle = {}): void {
  const { unwrapped, stream = process.stdout } = style;
  if (!stream.isTTY) {
    writeLines(text.split("\n").map(makeInert), stream);
    return;
  }
  const fit = (line: string) =>
    unwrapped?.test(line) ? line : wrap(line, stream.columns || Infinity);
  // Wrapping can bring a command to the start of a line.
  const layOut = (line: string) => fit(escapeControls(line)).split("\n").map(makeInert).join("\n");
  writeLines(
    text.split("\n").map((line) => addColour(layOut(line), style)),
    stream,
  );
}

/** Prints a command's own help, fitted to a terminal. */
export function printHelp(text: string): void {
  const { isTTY, columns } = process.stdout;
  writeLines([isTTY && columns ? refill(text, Math.min(columns, MAX_HELP_WIDTH)) : text]);
}

/** A pipe or a file gets every byte. A terminal gets no control character but tab and line break. */
export function printFile(text: string): void {
  process.stdout.write(
    process.stdout.isTTY ? text.replace(/[^\t\r\n]+|\r(?!\n)/g, escapeControls) : text,
  );
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, undefined, 2));
}

/** Prints one line to standard error. */
export function complain(message: string): void {
  process.stderr.write(`cloud-provider-core: ${makeInert(message)}\n`);
}

/** Shows how far a long job is, on one line of a terminal's standard error. `""` clears the line. */
export function showProgress(text: string): void {
  if (!process.stderr.isTTY) return;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(0);
  process.stderr.write(makeInert(text).slice(0, (process.stderr.columns || Infinity) - 1));
}

/** Rows as lines of left-aligned columns. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(escapeControls));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  }
  const pad = (cell: string, column: number) => cell.padEnd(widths[column] ?? 0);
  return cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
