/** Values that run on past their line: a wrapped secret, or a pasted certificate. */
import type { Problem } from "../../../engine/finding.js";
import type { SourceFile } from "../../../engine/source.js";
import type { Assignment, Statement } from "../statement.js";
import { sliceLine } from "./broken-lines.js";

export const WRAPPED: Problem = {
  code: "wrapped-value",
  message: "The line looks like the rest of the secret above it, which is then cut short.",
  hint: "Write the whole value on one line, in double quotes.",
};

export const PASTED_PEM: Problem = {
  code: "pasted-certificate",
  message: "A PEM certificate or key is pasted into the file, and a value cannot span lines.",
  hint: "Mount it as a file of its own, and give its path to the key that takes one.",
};

/** Whether an unknown key is shaped like a piece of a value: a bare word, or the end of some base64. */
export function looksLikeTail({ key, value }: Assignment): boolean {
  if (value === undefined) return key !== "EOF";
  return value === "" ? !/^[a-z-]+$/i.test(key) : /^=+$/.test(value);
}

const MAX_WRAPPED_LINES = 20;

/** A secret that does not end in a quote, so the lines right below it may be its rest. */
export interface OpenSecret {
  readonly firstLine: number;
  readonly lastLine: number;
  /** It has a finding already, so a further piece needs none. */
  readonly isReported: boolean;
}

export function openSecret({ text }: SourceFile, secret: Assignment): OpenSecret | undefined {
  const { fault, line, valueEnd } = secret;
  const isClosed = !fault && text[valueEnd - 1] === '"';
  return isClosed
    ? undefined
    : { firstLine: line, lastLine: line, isReported: fault !== undefined };
}

export function isRightBelow({ firstLine, lastLine }: OpenSecret, { line }: Statement): boolean {
  return line === lastLine + 1 && line <= firstLine + MAX_WRAPPED_LINES;
}

/** `-----BEGIN CERTIFICATE-----` at the end of a line */
const BEGIN = /-----BEGIN [A-Z ]{1,40}-----\s*$/;
/** A line of base64, or the first or the last line of a PEM block */
const BODY = /^(?:[\w+/]+=*|-----(?:BEGIN|END) [A-Z ]+-----"?)\s*$/;

/** How many statements from `index` on are one pasted certificate with its key; 0 if none is. */
export function countPemLines(
  file: SourceFile,
  statements: readonly Statement[],
  index: number,
): number {
  const line = (at: number) => {
    const statement = statements[at];
    return statement ? sliceLine(file, statement) : "";
  };
  const isIntroduced =
    line(index + 1).startsWith("-----BEGIN") && /[=|"]$/.test(line(index).trimEnd());
  if (!isIntroduced && !BEGIN.test(line(index))) return 0;

  let end = index + 1;
  while (BODY.test(line(end))) {
    if (line(end++).startsWith("-----END") && !BEGIN.test(line(end))) break;
  }
  return end - index;
}
