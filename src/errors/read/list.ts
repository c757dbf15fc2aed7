import type { PrintedReply } from "./replies.js";
import type { Scan } from "./scan.js";

/** Several errors printed as one, and the text around them. */
export interface PrintedList {
  readonly around: string;
  readonly members: readonly string[];
}

/** A list of single words is one of names, not of errors. */
const isSentence = (member: string) => member.includes(" ");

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
export function findList(
  { plain, masked }: Scan,
  replies: readonly PrintedReply[],
): PrintedList | undefined {
  const outline = withoutFormats(masked, replies);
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
    if (members.length > 1 && members.some(isSentence)) {
      return { around: plain.slice(0, opened) + plain.slice(index + 1), members };
    }
  }
  if (depth === 0 || members.length === 0) return undefined;
  return { around: plain.slice(0, opened), members: [...members, plain.slice(from), ""] };
}
