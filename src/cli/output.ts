import { printable } from "../result.js";

/** Prints lines to standard output. No control character but the line break gets through. */
export function print(text: string): void {
  process.stdout.write(`${text.split("\n").map(printable).join("\n")}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, undefined, 2));
}

/** Prints one line to standard error. */
export function complain(message: string): void {
  process.stderr.write(`cloud-provider-core: ${printable(message)}\n`);
}

/** Rows as lines of left-aligned columns. */
export function table(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  }
  const pad = (cell: string, column: number) => cell.padEnd(widths[column] ?? 0);
  return cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
