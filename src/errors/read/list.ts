/** Kubernetes prints an aggregate of errors as `[first, second]`. */
import type { MaskedText } from "./mask.js";
import type { PrintedReply } from "./printed-replies.js";

/** Several errors printed as one, and the text around them. */
export interface PrintedList {
  readonly around: string;
  readonly members: readonly string[];
}

const BRACKET_OR_COMMA = /[[\]]|, /g;

/** The masked text without the brackets and commas that belong to a reply's own format. */
function blankFormats(masked: string, replies: readonly PrintedReply[]): string {
  let text = "";
  for (const { start, end, messageSpan: [from, to] = [end, end] } of replies) {
    text += masked.slice(text.length, start) + "_".repeat(from - start);
    text += masked.slice(from, to) + "_".repeat(end - to);
  }
  return text + masked.slice(text.length);
}

/** The list between two brackets, unless it is one of names, as `[80, 443]` is. */
function cutList(plain: string, open: number, commas: readonly number[], close: number) {
  const starts = [open + "[".length, ...commas.map((comma) => comma + ", ".length)];
  const members = starts.map((start, index) => plain.slice(start, commas[index] ?? close));
  if (members.length < 2 || !members.some((member) => member.includes(" "))) return undefined;
  return { around: plain.slice(0, open) + plain.slice(close + 1), members };
}

/** A list with a bracket missing has lost a member. An empty one stands in, which is `unknown`. */
const readBrokenList = (plain: string): PrintedList => ({ around: plain, members: [""] });

/** The first list of errors in a text. */
export function findList(
  { plain, masked }: MaskedText,
  replies: readonly PrintedReply[],
): PrintedList | undefined {
  if (!masked.includes(", ")) return undefined;
  const text = blankFormats(masked, replies);
  const firstComma = text.indexOf(", ");
  if (firstComma < 0) return undefined;

  const openBrackets: { readonly index: number; readonly commas: number[] }[] = [];
  for (const { 0: mark, index } of text.matchAll(BRACKET_OR_COMMA)) {
    if (mark === "[") {
      openBrackets.push({ index, commas: [] });
    } else if (mark === ", ") {
      openBrackets.at(-1)?.commas.push(index);
    } else {
      const open = openBrackets.pop();
      // klog's header ends with a lone `]`, but it comes before any comma.
      if (!open && index > firstComma) return readBrokenList(plain);
      const isOutermost = open && openBrackets.length === 0;
      const list = isOutermost && cutList(plain, open.index, open.commas, index);
      if (list) return list;
    }
  }
  return openBrackets.length > 0 ? readBrokenList(plain) : undefined;
}
