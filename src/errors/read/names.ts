/** `"a \" b"`. A string that is never closed runs to the end of its line, which keeps scans linear. */
export const DOUBLE_QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"?`;
/** `'a b'`, but not the apostrophes of `can't` and `won't`. */
const SINGLE_QUOTED = String.raw`'(?<!\w')[^'\n]{0,512}'(?!\w)`;
/** The `://a.test/x` of `https://a.test/x: boom`. A pattern that begins with a plain character is far quicker to search for. */
const URL_AFTER_SCHEME = String.raw`://[^\s"\]]*[^\s"\]:,]`;

const NAME = new RegExp([DOUBLE_QUOTED, SINGLE_QUOTED, URL_AFTER_SCHEME].join("|"), "g");

/** The `err=` of `err=EOF`. After any other key, as in `wait=timeout`, the value is only a name. */
export const MESSAGE_FIELD = /^[\w.]*(err|error|msg|message|desc|code|reason)=|^=/i;

function blankName(name: string): string {
  const first = name.charAt(0);
  if (first === ":") return "://".padEnd(name.length, "_");
  return name.length > 1 ? first + "_".repeat(name.length - 2) + first : "_";
}

/** `text` with each quoted name and URL overwritten by `_`, so that no rule can match inside one. */
export function blankNames(text: string): string {
  const mayHaveName = text.includes('"') || text.includes("'") || text.includes("://");
  return mayHaveName ? text.replace(NAME, blankName) : text;
}
