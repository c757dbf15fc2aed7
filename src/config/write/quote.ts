/** Text that gcfg reads as it stands, and that no other INI reader or person is likely to mistake. */
const NEEDS_NO_QUOTES = /^(?!\s)[^"'`\\#;\p{Cc}]*(?<!\s)$/u;

const ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\t": "\\t" };

function inQuotes(text: string, special: RegExp): string {
  return `"${text.replace(special, (character) => ESCAPES[character] ?? `\\${character}`)}"`;
}

/** What in `value` no gcfg file can hold, in words that give none of it away. */
export function unwritablePart(value: string): string | undefined {
  if (value.includes("\0")) return "a NUL character";
  if (value.includes("\r")) return "a carriage return";
  return /\p{Cs}/u.test(value) ? "half of a surrogate pair" : undefined;
}

/**
 * What to write after `key=` so that gcfg reads exactly `value`: bare where that is safe, otherwise
 * in double quotes. `undefined` if there is an {@link unwritablePart}.
 */
export function quoteValue(value: string): string | undefined {
  if (unwritablePart(value) !== undefined) return undefined;
  return value !== "" && NEEDS_NO_QUOTES.test(value) ? value : inQuotes(value, /["\\\n\t]/g);
}

/** The quoted name in `[Section "name"]`, or `undefined` if a header cannot hold it. */
export function quoteSubsection(name: string): string | undefined {
  const fits = name !== "" && !name.includes("\n") && unwritablePart(name) === undefined;
  return fits ? inQuotes(name, /["\\]/g) : undefined;
}
