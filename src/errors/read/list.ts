import type { PrintedReply } from "./replies.js";
import type { Scan } from "./scan.js";

/** Several errors printed as one, and the text around them. */
export interface PrintedList {
  readonly around: string;
  readonly members: readonly string[];
}

/** The masked text without the punctuation that belongs to a reply's own format. */
function withoutFormats(masked: string, replies: readonly PrintedReply[]): string {
  let text = "";
  for (const { start, end, messageSpan: [from, to] = [end, end] } of replies) {
    text += masked.slice(text.length, start) + "_".repeat(from - start);
    text += masked.slice(from, to) + "_".repeat(end - to);
  }
  return text + masked.slice(text.length);
}

/** Kubernetes prints an aggregate as `[first, second]`. One that is cut short ends with nothing. */
function bracketed(plain: string, outline: string): PrintedList | undefined {
  let members: string[] = [];
  let depth = 0;
  let opened = 0;
  let from = 0;
  for (const { 0: mark, index } of outline.matchAll(/[[\]]|, /g)) {
    if (mark === "[") {
      if (depth++ > 0) continue;
      members = [];
      opened = index;
    } else if (depth === 1) {
      members.push(plain.slice(from, index));
    }
    if (depth === 1) from = index + mark.length;
    if (mark !== "]" || depth === 0 || --depth > 0) continue;
    if (members.length > 1 && /(^|[:=\]] ?)$/.test(plain.slice(Math.max(0, opened - 2), opened))) {
      return { around: plain.slice(0, opened) + plain.slice(index + 1), members };
    }
  }
  if (depth === 0 || members.length === 0) return undefined;
  return { around: plain.slice(0, opened), members: [...members, plain.slice(from), ""] };
}

/** go-multierror prints `2 errors occurred:`, then a starred line for each. */
function starred(plain: string, outline: string): PrintedList | undefined {
  if (!/errors? occurred:\r?\n/.test(outline)) return undefined;
  const [around = "", ...members] = plain.split(/\n[\t ]*\* /);
  return members.length > 0 ? { around, members } : undefined;
}

export function findList(text: Scan, replies: readonly PrintedReply[]): PrintedList | undefined {
  const outline = withoutFormats(text.masked, replies);
  return starred(text.plain, outline) ?? bracketed(text.plain, outline);
}
