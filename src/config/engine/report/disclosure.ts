// An excerpt shows the beginning of its line, as far as that is known to hold no secret.
import type { Diagnostic } from "../../../shared/result.js";
import type { Span } from "../../../shared/text/edits.js";
import { LEADING_NAME } from "../secrecy.js";
import type { Vocabulary } from "./vocabulary.js";

/** The offset up to which a line, given without its ending, may be shown beside `diagnostic`. */
export type Disclosure = (line: Span, diagnostic: Diagnostic) => number;

const MAX_EXAMINED = 1000;
const MAX_SECRETS = 100;
const MIN_SECRET_LENGTH = 4;

/** Of a line that does not parse, only a known name at its start, with the `=` or `:` after it. */
export function findNameEnd(
  text: string,
  { start, end }: Span,
  vocabulary: Vocabulary,
  diagnostic: Diagnostic,
): number {
  const head = text.slice(start, Math.min(end, start + MAX_EXAMINED));
  const [shown = "", , , name = ""] = LEADING_NAME.exec(head) ?? [];
  const isAssigned = /[=:]/.test(shown);
  const isShown = isAssigned ? vocabulary.isPrintable(name, diagnostic) : vocabulary.isKnown(name);
  return isShown ? start + shown.length : start;
}

/**
 * After any of these, a value may have run into a secret: another key that lost its line break, an
 * escape, a URL's query, a PEM block, or what looks like a token.
 */
const LAST_SAFE_PART =
  /[=?\\\p{Cc}\p{Zl}\p{Zp}]|pass(?:word|phrase)?|secret|token|-----|(?=[\w+/-]{40})(?<![\w+/.-])/iu;

/** The secrets of a file, which are hidden wherever else they turn up. */
export function pickLongSecrets(values: readonly string[]): string[] {
  const long = values.filter(({ length }) => length >= MIN_SECRET_LENGTH);
  return [...new Set(long)].slice(0, MAX_SECRETS);
}

/** In a URL, a colon after the scheme that starts no port number. */
const COLON_BEFORE_PASSWORD = /^\/\/[^/:[]*:(?!\d+(?:[/"']|$))/;

/** How far the value of a key that is no secret may be shown. Its statement stops at `statementEnd`. */
export function findPublicEnd(
  text: string,
  value: Span,
  statementEnd: number,
  secrets: readonly string[],
): number {
  const written = text.slice(value.start, Math.min(value.end, value.start + MAX_EXAMINED));
  const ends = [written.length, ...secrets.map((secret) => written.indexOf(secret))];
  const last = LAST_SAFE_PART.exec(written);
  if (last) ends.push(last.index + last[0].length);

  const afterScheme = written.indexOf(":") + 1;
  const address = written.slice(afterScheme);
  // A URL's password may hold a `#` or a line break, which leaves the `@` outside `value`.
  const hasUser = text.slice(value.start + afterScheme, statementEnd).includes("@");
  if (afterScheme > 0 && (hasUser || COLON_BEFORE_PASSWORD.test(address))) {
    ends.push(afterScheme + (address.startsWith("//") ? 2 : 0));
  }
  return value.start + Math.min(...ends.filter((end) => end >= 0));
}
