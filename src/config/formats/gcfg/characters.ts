/** gcfg's classes of character. */

const NAME = /\p{L}[\p{L}\p{Nd}-]*/uy;

/** Only these three are blanks: a no-break space or a form feed is not. */
export function isBlank(character: string | undefined): boolean {
  return character === " " || character === "\t" || character === "\r";
}

/** Whether nothing but a comment can follow on this line. `undefined` is the end of the text. */
export function endsStatement(character: string | undefined): boolean {
  return character === "\n" || character === "#" || character === ";" || character === undefined;
}

export function skipBlanks(text: string, from: number): number {
  let offset = from;
  while (offset < text.length && isBlank(text[offset])) offset++;
  return offset;
}

/** The end of the name that begins at `from`; `from` itself if none does. */
export function skipName(text: string, from: number): number {
  NAME.lastIndex = from;
  return NAME.test(text) ? NAME.lastIndex : from;
}

/** The next LF, or the end of the text. */
export function findLineEnd(text: string, from: number): number {
  const offset = text.indexOf("\n", from);
  return offset < 0 ? text.length : offset;
}

/** The line ending that `text` uses first. */
export function detectLineEnding(text: string): string {
  return text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
}

/** A name as Go compares it with an ASCII one: by simple case folding, where `ſ` is an `s`. */
export function foldName(name: string): string {
  const lower = name.toLowerCase();
  return lower.includes("\u017f") ? lower.replaceAll("\u017f", "s") : lower;
}
