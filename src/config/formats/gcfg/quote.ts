/** Text that gcfg reads as it stands, and that no other INI reader or person is likely to mistake. */
const NEEDS_NO_QUOTES = /^(?!\s)[^"'`\\#;\p{Cc}]*(?<!\s)$/u;

/** `a region=b`, which without quotes looks like two lines that were joined */
const LIKE_SECOND_KEY = /[ ,][a-z][a-z\d-]{3,60} ?=/i;

const ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\t": "\\t" };

function quote(text: string, special: RegExp): string {
  return `"${text.replace(special, (character) => ESCAPES[character] ?? `\\${character}`)}"`;
}

/** What in `value` no gcfg file can hold, in words that give none of it away. */
export function findUnwritablePart(value: string): string | undefined {
  if (value.includes("\0")) return "a NUL character";
  if (value.includes("\r")) return "a carriage return";
  return /\p{Cs}/u.test(value) ? "half of a surrogate pair" : undefined;
}

/**
 * What to write after `key=` so that gcfg reads exactly `value`: bare where that is safe, otherwise
 * in double quotes. The value must have no {@link findUnwritablePart}.
 */
export function spell(value: string, alwaysQuote = false): string {
  const isBare =
    !alwaysQuote && value !== "" && NEEDS_NO_QUOTES.test(value) && !LIKE_SECOND_KEY.test(value);
  return isBare ? value : quote(value, /["\\\n\t]/g);
}

/** The quoted name in `[Section "name"]`, or `undefined` if a header cannot hold it. */
export function quoteSubsection(name: string): string | undefined {
  return /^[^\0\n\p{Cs}]+$/u.test(name) ? quote(name, /["\\]/g) : undefined;
}

/** `[Section]` or `[Section "name"]`, for a name that a header can hold. */
export function writeHeader(section: string, name: string): string {
  return name === "" ? `[${section}]` : `[${section} ${quoteSubsection(name) ?? ""}]`;
}
