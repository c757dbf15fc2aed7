import { type Diagnostic, escapeControls } from "../../../shared/result.js";
import { MASK } from "../../secret.js";
import type { SourceFile } from "../source.js";
import type { Disclosure } from "./disclosure.js";

const WINDOW = 100;
const CONTEXT = 30;

/** A masked line and the carets under it. */
export interface Excerpt {
  readonly text: string;
  readonly carets: string;
  /** The diagnostic's column; or that of the mask, since a place in a secret tells its length. */
  readonly column: number | undefined;
}

/** Characters that take two cells of a terminal. */
const WIDE_RANGES = [
  String.raw`\p{Emoji_Presentation}`, // 🙂
  String.raw`\u1100-\u115f`, // Korean initial consonants: ᄀ
  String.raw`\u2e80-\ua4cf`, // Chinese and Japanese, with their punctuation: 雲, あ, 。
  String.raw`\uac00-\ud7a3`, // Korean syllables: 한
  String.raw`\uf900-\ufaff`, // variants of Chinese characters: 﨑
  String.raw`\ufe30-\ufe4f`, // punctuation for vertical text: ︵
  String.raw`\uff01-\uff60`, // full-width ASCII: Ａ
  String.raw`\uffe0-\uffe6`, // full-width signs: ￥
  String.raw`\u{20000}-\u{3fffd}`, // rare Chinese characters: 𠮷
];
const WIDE = new RegExp(`[${WIDE_RANGES.join("")}]`, "gu");

/** How many cells of a terminal printable text takes. */
function measureWidth(text: string): number {
  return text
    .replace(/[\p{Mn}\p{Me}]/gu, "")
    .replace(WIDE, "..")
    .replace(/./gu, ".").length;
}

/** Spaces other than the ordinary one are spelt out too: they are often the very fault. */
function makeVisible(text: string): string {
  return escapeControls(text.replaceAll("\t", "    ")).replace(
    /[^\P{Zs} ]/gu,
    (space) => `\\u${space.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** `line` with carets from `from` to `to`, cut down to a window around them. */
function underline(line: string, from: number, to: number): Omit<Excerpt, "column"> {
  const between = (start: number, end: number) => makeVisible(line.slice(start, end));
  const whole = (offset: number) =>
    /[\udc00-\udfff]/.test(line.charAt(offset)) ? offset + 1 : offset;
  const left = line.length <= WINDOW || from <= CONTEXT ? 0 : whole(from - CONTEXT);
  const right = whole(left + WINDOW);
  const stop = Math.min(whole(to), right);
  const before = `${left > 0 ? "…" : ""}${between(left, from)}`;
  const marked = between(from, stop);
  return {
    text: `${before}${marked}${between(stop, right)}${right < line.length ? "…" : ""}`,
    carets: " ".repeat(measureWidth(before)) + "^".repeat(Math.max(1, measureWidth(marked))),
  };
}

/** Prepares to make the excerpts of one file. A diagnostic that has no line in it gets none. */
export function prepareExcerpts(
  { text, lines }: SourceFile,
  disclosure: Disclosure,
): (diagnostic: Diagnostic) => Excerpt | undefined {
  return (diagnostic) => {
    const { column, endColumn } = diagnostic;
    const line = lines.findSpan(diagnostic.line ?? 0);
    if (!line) return undefined;
    const written = text.slice(line.start, line.end);
    const rest = written.slice(disclosure(line, diagnostic) - line.start);
    const hiddenLength = rest.search(/[^ \t]/) < 0 ? 0 : rest.length - rest.search(/[^ \t]/);
    const shown = written.slice(0, written.length - hiddenLength);
    const masked = hiddenLength > 0 ? shown + MASK : shown;

    const from = Math.min(Math.max((column ?? 1) - 1, 0), shown.length);
    const end = column === undefined ? Infinity : Math.max((endColumn ?? 0) - 1, from + 1);
    const to = end > shown.length ? masked.length : end;
    return { ...underline(masked, from, to), column: column === undefined ? undefined : from + 1 };
  };
}
