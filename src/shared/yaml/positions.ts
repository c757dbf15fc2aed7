// Where the characters of a scalar stand in the file, past indentation, quotes and escapes.
import { memoize } from "../memoize.js";
import type { YamlScalar } from "./tree.js";

/** Such as `\n`, `\x41`, `\u00e9`, or a backslash that joins two lines. */
const ESCAPE = /\\(?:x.{2}|u.{4}|U.{8}|[\r\n]\n?[ \t]*|[^])/y;

const isSpace = (character: string) => /[ \t\r\n]/.test(character);

function findBodyStart(text: string, { style, start, end }: YamlScalar): number {
  if (style !== "block") return /["']/.test(text.charAt(start)) ? start + 1 : start;
  const headerEnd = text.slice(start, end).search(/\n|\r(?!\n)/);
  return headerEnd < 0 ? end : start + headerEnd + 1;
}

/** How many UTF-16 units of the value an escape stands for. */
function measureWidth(escape: string): number {
  if (/[\r\n]/.test(escape)) return 0;
  return escape.startsWith("\\U") && parseInt(escape.slice(2), 16) > 0xffff ? 2 : 1;
}

/** Walks the value and its source side by side. They differ only in white space and escapes. */
function measureOffsets(scalar: YamlScalar, text: string): number[] {
  const quote = scalar.style === "quoted" ? text.charAt(scalar.start) : "";
  const offsets: number[] = [];
  let offset = findBodyStart(text, scalar);
  while (offsets.length < scalar.text.length && offset < scalar.end) {
    const [wanted, found] = [scalar.text.charAt(offsets.length), text.charAt(offset)];
    if (quote === '"' && found === "\\") {
      ESCAPE.lastIndex = offset;
      const escape = ESCAPE.exec(text)?.[0] ?? found;
      offsets.push(...Array<number>(measureWidth(escape)).fill(offset));
      offset += escape.length;
    } else if (wanted === found || (wanted === " " && found === "\n")) {
      offsets.push(offset);
      offset += quote === "'" && found === "'" ? 2 : 1;
    } else if (isSpace(found)) {
      offset++;
    } else {
      offsets.push(offset);
    }
  }
  return offsets;
}

const getOffsets = /* @__PURE__ */ memoize(measureOffsets);

/**
 * The offset in `text` of the character at `index` in `scalar.text`; past the last one, the
 * scalar's end. A space is placed on the right line, but not always in the right column.
 */
export function findScalarOffset(text: string, scalar: YamlScalar, index: number): number {
  return getOffsets(scalar, text)[index] ?? scalar.end;
}
