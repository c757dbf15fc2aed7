/** The one way from an offset in a text to a line and a column. */
import type { Diagnostic } from "../result.js";
import type { Span } from "./edits.js";

/** Where a span is, as a diagnostic gives it. */
export type Position = Required<Pick<Diagnostic, "line" | "column" | "endColumn">>;

/** The lines of a text. They are counted at the first question, so an unused one costs nothing. */
export class Lines {
  readonly #text: string;
  #starts: number[] | undefined;

  constructor(text: string) {
    this.#text = text;
  }

  #lineStarts(): number[] {
    if (this.#starts) return this.#starts;
    const starts = [0];
    for (let at = this.#text.indexOf("\n"); at >= 0; at = this.#text.indexOf("\n", at + 1)) {
      starts.push(at + 1);
    }
    return (this.#starts = starts);
  }

  /** The line of that number, counted from 1, without its LF or CRLF. */
  findSpan(line: number): Span | undefined {
    const starts = this.#lineStarts();
    const start = starts[line - 1];
    if (start === undefined) return undefined;
    const end = (starts[line] ?? this.#text.length + 1) - 1;
    return { start, end: end > start && this.#text[end - 1] === "\r" ? end - 1 : end };
  }

  /** A span that covers several lines is cut off where its first line ends. */
  locate({ start, end }: Span): Position {
    const starts = this.#lineStarts();
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= start) low = middle;
      else high = middle;
    }
    const line = this.findSpan(low + 1) ?? { start, end };
    const stop = Math.max(start + 1, Math.min(end, line.end));
    return { line: low + 1, column: start - line.start + 1, endColumn: stop - line.start + 1 };
  }
}
