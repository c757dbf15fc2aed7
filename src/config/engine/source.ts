/** The files that a caller hands in. */
import { failure, makeResult, type Result } from "../../shared/result.js";
import type { Span } from "../../shared/text/edits.js";
import { error, type Place, type Problem } from "./finding.js";
import { Lines } from "../../shared/text/lines.js";

/** The most that a Kubernetes Secret holds. */
const MAX_FILE_BYTES = 1024 * 1024;

/** Where a problem with the file as a whole is shown. */
export const START_OF_FILE: Span = { start: 0, end: 1 };

export class SourceFile {
  readonly lines: Lines;

  constructor(
    readonly text: string,
    readonly name?: string,
  ) {
    this.lines = new Lines(text);
  }

  /** A span of this file as a diagnostic gives it; with no span, the file alone. */
  place(span?: Span): Place {
    const position = span && this.lines.locate(span);
    return this.name === undefined ? { ...position } : { source: this.name, ...position };
  }
}

const NOT_TEXT: Problem = {
  code: "invalid-input",
  message: "The input is not text.",
  hint: 'Pass the text of the file, as readFileSync(path, "utf8") gives it. To parse or validate layered files, pass a list of { name, text }.',
};

const TOO_LARGE: Problem = {
  code: "file-too-large",
  message: "The file is larger than 1 MiB, the most that a Kubernetes Secret holds.",
  hint: "Check that this is the right file.",
};

function toFile(item: unknown): SourceFile | undefined {
  if (typeof item !== "object" || item === null || !("text" in item)) return undefined;
  const { text } = item;
  const name = "name" in item ? item.name : undefined;
  if (typeof text !== "string") return undefined;
  return new SourceFile(text, typeof name === "string" ? name : undefined);
}

function toFiles(input: unknown): SourceFile[] | undefined {
  if (typeof input === "string") return [new SourceFile(input)];
  if (!Array.isArray(input)) return undefined;
  const files = Array.from(input, toFile);
  return files.every((file) => file !== undefined) ? files : undefined;
}

export const countBytes = (text: string) => new TextEncoder().encode(text).length;

/** Whether `text` takes more than {@link MAX_FILE_BYTES} as UTF-8. */
export function isTooLarge(text: string): boolean {
  if (text.length * 3 <= MAX_FILE_BYTES) return false;
  return text.length > MAX_FILE_BYTES || countBytes(text) > MAX_FILE_BYTES;
}

/** The files of `input`, whatever a caller passed. */
export function readFiles(input: unknown): Result<SourceFile[]> {
  const files = toFiles(input);
  if (!files) return failure([error(NOT_TEXT)]);
  const tooLarge = files.filter(({ text }) => isTooLarge(text));
  return makeResult(
    files,
    tooLarge.map((file) => error(TOO_LARGE, file.place())),
  );
}
