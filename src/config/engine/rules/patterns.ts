/** Forms of text that the rules of several clouds look for. */
import { attempt } from "../attempt.js";
import { contains, type Cidr } from "../../../shared/ip.js";

/** With or without its dashes. */
export const UUID = /^[\da-f]{8}-?(?:[\da-f]{4}-?){3}[\da-f]{12}$/i;

/** Longer patterns are not looked at, and pass. */
const MAX_PATTERN_LENGTH = 1000;

/** Go's regular expressions lack look-around and back-references, and have groups of their own. */
export function isGoRegExp(pattern: string): boolean {
  if (pattern.length > MAX_PATTERN_LENGTH) return true;
  // Text between \Q and \E is literal. Of other escapes, only the letter or digit matters here.
  const plain = pattern.replace(/\\Q[^]*?(?:\\E|$)|\\[^a-zA-Z\d]/g, "x");
  // (?=a), (?<!a), \1, and escapes such as \h and \Z that Go does not know
  if (/\(\?<?[=!]|\\[1-9](?![0-7])|\\[ceghijklmoquyE-ORT-VX-Z]/.test(plain)) return false;
  const repeats = Array.from(plain.matchAll(/(?<!\\x)\{(\d+)(?:,(\d*))?\}/g)); // a{2,5}
  if (repeats.some(([, least, most]) => Number(least) > 1000 || Number(most) > 1000)) return false;
  // (?i) sets flags, and (?P<name>a) and (?i:a) are groups. Go lets an anchor repeat, as in ^*.
  const common = plain
    .replace(/\(\?[imsU-]+\)/g, "")
    .replace(/\(\?(?:P?<\w+>|[imsU-]+:)/g, "(")
    .replace(/(?<!\[)\^(?=[*+?])|\$(?=[*+?])/g, "x");
  return attempt(() => new RegExp(common)) !== undefined;
}

/** Whether the whole range `inner` lies in one of `outers`. */
export const isCovered = (inner: Cidr, outers: readonly Cidr[]) =>
  outers.some((outer) => outer.prefixLength <= inner.prefixLength && contains(outer, inner.base));
