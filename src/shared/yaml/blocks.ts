// Changes the value of a `|` or `>` block in place, whatever its header says of indentation and line breaks.
import { applyEdits, type Edit } from "../text/edits.js";
import { findScalarOffset } from "./positions.js";
import { readYaml, readYamlText } from "./read.js";
import type { YamlScalar } from "./tree.js";

const isSpace = (character: string | undefined) => " \t\n".includes(character ?? "x");

/** A part of the old value, which starts at `at`, and what takes its place. */
interface Hunk {
  readonly at: number;
  readonly old: string;
  readonly wanted: string;
}

/** Line by line if no line comes or goes, or else the whole. */
function listHunks(old: string, wanted: string): Hunk[] {
  const [before, after] = [old.trimEnd().split("\n"), wanted.trimEnd().split("\n")];
  if (before.length !== after.length) return [{ at: 0, old, wanted }];
  let at = 0;
  return before.flatMap((line, index) => {
    const hunk = { at, old: line, wanted: after[index] ?? "" };
    at += line.length + 1;
    return hunk.old === hunk.wanted ? [] : hunk;
  });
}

/**
 * The edit of the file for what differs in a hunk. It starts and ends beside characters that are no
 * white space, since only those have one certain place in the file.
 */
function planEdit(hunk: Hunk, findOffset: (index: number) => number): Edit {
  const at = hunk.at + hunk.old.search(/[^ \t\n]|$/);
  const [old = "", wanted = ""] = [hunk.old, hunk.wanted].map((each) =>
    each.replace(/^[ \t\n]+/, "").trimEnd(),
  );
  const most = Math.min(old.length, wanted.length);
  let head = 0;
  while (head < most && old[head] === wanted[head]) head++;
  while (head > 0 && isSpace(old[head - 1])) head--;
  let tail = 0;
  while (tail < most - head && old.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
  while (tail > 0 && isSpace(old.at(-tail))) tail--;
  return {
    start: head > 0 ? findOffset(at + head - 1) + 1 : findOffset(at),
    end: tail > 0 ? findOffset(at + old.length - tail) : findOffset(at + old.length - 1) + 1,
    text: wanted.slice(head, wanted.length - tail),
  };
}

/** `source` with the header's `-` added or dropped, if the value loses or gains its last line break. */
function matchLastBreak(source: string, old: string, wanted: string): string {
  if (old.endsWith("\n") === wanted.endsWith("\n")) return source;
  return source.replace(/^([|>])[-+]?(\d?)[-+]?/, wanted.endsWith("\n") ? "$1$2" : "$1$2-");
}

/** The text of the block `scalar` with as few changes as make it read as `wanted`; `undefined` if it cannot hold that. */
export function rewriteBlock(text: string, scalar: YamlScalar, wanted: string): string | undefined {
  const source = text.slice(scalar.start, scalar.end);
  const findOffset = (index: number) => findScalarOffset(text, scalar, index) - scalar.start;
  const first = scalar.text.search(/[^ \t\n]/);
  const edits = listHunks(scalar.text, wanted).map((hunk) => planEdit(hunk, findOffset));
  if (first < 0 || edits.some((edit) => /[^\P{C}\t\n]|[\u2028\u2029]/u.test(edit.text)))
    return undefined;

  const measureColumn = (within: string, offset: number) =>
    offset - within.lastIndexOf("\n", offset) - 1;
  const indent = Math.max(
    0,
    measureColumn(source, findOffset(first)) - measureColumn(scalar.text, first),
  );
  const newline = /\r?\n/.exec(source)?.[0] ?? "\n";
  // A digit in the header gives the indentation, counted from that of the key.
  const keyIndent = Math.max(0, indent - Number(/^[|>][-+]?(\d)/.exec(source)?.[1] ?? indent));

  // In a `>` block, a line break of the value takes one more in the file, unless a line is indented.
  return [0, 1]
    .map((extraBreaks) => {
      const layOut = (breaks: string) =>
        newline.repeat(breaks.length + extraBreaks) + " ".repeat(indent);
      const laidOut = edits.map((edit) => ({ ...edit, text: edit.text.replace(/\n+/g, layOut) }));
      return matchLastBreak(applyEdits(source, laidOut), scalar.text, wanted);
    })
    .find((block) => {
      const read = readYaml(`${" ".repeat(keyIndent)}key: ${block}`);
      return read.ok && readYamlText(read.value[0], "key") === wanted;
    });
}
