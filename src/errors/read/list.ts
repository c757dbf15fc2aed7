import type { PrintedReply } from "./replies.js";
import type { Scan } from "./scan.js";

/** Several errors printed as one, and the text around them. */
export interface PrintedList {
  readonly around: string;
  readonly members: readonly string[];
}

/** A list of single words is one of names, not of errors. */
const isSentence = (member: string) => member.includes(" ");

/** A list that was cut short, or has a stray bracket, holds a member that nobody can read. */
const unbalanced = (around: string): PrintedList => ({ around, members: [""] });

/** The masked text without the punctuation that belongs to a reply's own format. */
function withoutFormats(masked: string, replies: readonly PrintedReply[]): string {
  let text = "";
  for (const { start, end, messageSpan: [from, to] = [end, end] } of replies) {
    text += masked.slice(text.length, start) + "_".repeat(from - start);
    text += masked.slice(from, to) + "_".repeat(end - to);
  }
  return text + masked.slice(text.length);
}

/** Kubernetes prints an aggregate as `[first, second]`. */
export function findList(
  { plain, masked }: Scan,
  replies: readonly PrintedReply[],
): PrintedList | undefined {
  let members: string[] = [];
  let depth = 0;
  let opened = 0;
  let from = 0;
  let hasComma = false;
  for (const { 0: mark, index } of withoutFormats(masked, replies).matchAll(/[[\]]|, /g)) {
    if (depth === 1 && mark !== "[") {
      members.push(plain.slice(from, index));
      from = index + mark.length;
    }
    if (mark === ", ") {
      hasComma = true;
    } else if (mark === "[") {
      if (depth++ === 0) [members, opened, from] = [[], index, index + 1];
    } else if (depth === 0) {
      if (hasComma) return unbalanced(plain);
    } else if (--depth === 0 && members.length > 1 && members.some(isSentence)) {
      return { around: plain.slice(0, opened) + plain.slice(index + 1), members };
    }
  }
  return depth > 0 && hasComma ? unbalanced(plain) : undefined;
}
