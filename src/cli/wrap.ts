/** A wrapped line goes on under a table's column only if this many columns are left for it. */
const MIN_COLUMN_WIDTH = 30;

// The last gap between the columns of a table: "check  say what is wrong"
const UP_TO_LAST_GAP = /^.*\S {2,}(?=\S)/;

/** Where the rest of a long line starts: under the table's last column, or two places in. */
function measureHangingIndent(line: string, width: number): number {
  const column = UP_TO_LAST_GAP.exec(line.slice(0, Math.max(0, width - MIN_COLUMN_WIDTH)));
  if (column) return column[0].length;
  return Math.min(line.length - line.trimStart().length + 2, Math.floor(width / 2));
}

/** `line` broken at spaces to fit `width`. A longer word, such as a URL, stays whole. */
export function wrap(
  line: string,
  width: number,
  hanging = measureHangingIndent(line, width),
): string {
  if (line.length <= width) return line;
  const indent = " ".repeat(hanging);
  const lines: string[] = [];
  let current = "";
  // Each word with the spaces before it: "  --json"
  for (const [word] of line.trimEnd().matchAll(/ *[^ ]+/g)) {
    if (current === "" || current.length + word.length <= width) {
      current += word;
    } else {
      lines.push(current);
      // A word that would fit but for the indent gives some of it up.
      const room = width - word.trimStart().length;
      current = (room < 0 ? indent : indent.slice(0, room)) + word.trimStart();
    }
  }
  return [...lines, current].join("\n");
}

// The break between two lines of one paragraph, which are those that are not indented
const BREAK_IN_PARAGRAPH = /(?<=^\S.*)\n(?=\S)/gm;

/** A help text fitted to `width`. Its paragraphs are filled anew, since they have breaks of their own. */
export function refill(text: string, width: number): string {
  const lines = text.replace(BREAK_IN_PARAGRAPH, " ").split("\n");
  return lines
    .map((line) => (line.startsWith(" ") ? wrap(line, width) : wrap(line, width, 0)))
    .join("\n");
}
