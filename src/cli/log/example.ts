const MASK = "***";
const SHOWN_AT_EACH_END = 150;

const SECRET_NAME =
  /pass(?:word|wd|phrase)|pwd|secret|token|api[_-]?key|(?:access|private|account)[_-]?key|signature|\bsig|assertion|credential|authorization|cookie/;
/** A value in quotes, escaped or not; one in brackets; or, since it may hold spaces, all that is left. */
const VALUE = /(?<quote>\\{0,8}["'])(?:.*?(?<!\\)\k<quote>(?![^\s,;}\]\\"])|.*)|\[[^\]]*\]?|[^\n]*/;

const SECRETS: readonly (readonly [RegExp, string])[] = [
  [/-----BEGIN [^]*?(-----END [\w ]*-----|$)/g, MASK],
  [/(:\/\/)[^\s/]*@/g, `$1${MASK}@`],
  // In a query or a form, the value has a sure end.
  [
    new RegExp(
      String.raw`([?&][\w-]{0,40}?(?:${SECRET_NAME.source}|key)[\w-]{0,20}=)[^\s&"]*`,
      "gi",
    ),
    `$1${MASK}`,
  ],
  // After a colon and a space comes prose ("cannot get token: EOF"), unless the name is a header's.
  [
    new RegExp(
      String.raw`((?<!/)(?:${SECRET_NAME.source})[\w-]{0,20}(?:\\{0,8}["'] ?[:=] ?| ?= ?(?!\*{3})|:(?! )|: (?=\\{0,8}["']))|(?:password|secret|-token|-key|authorization|cookie): |--(?:[\w-]{0,20}-)?(?:password|token|secret) )(?:${VALUE.source})`,
      "gi",
    ),
    `$1${MASK}`,
  ],
  [/\b(Bearer|Basic) [\w+/=.~-]{8,}/gi, `$1 ${MASK}`],
  [/\b(token:? )(?=[\w.-]{0,64}\d)[\w.-]{8,}/gi, `$1${MASK}`],
  // JSON web tokens, Keystone's tokens, AWS's key IDs, and any other long run of random characters.
  [
    /\beyJ[\w.-]{16,}|\bgAAAA[\w=-]+|\b(AKIA|ASIA)\w{16}|(?<![\w+])(?=[a-z_+]{0,64}\d|\w{0,64}[A-Z]\d)[\w+]{40,}=*/g,
    MASK,
  ],
];

/** An entry as one short line that is safe to pass on: what looks like a credential is masked. */
export function exampleOf(text: string): string {
  const masked = SECRETS.reduce((rest, [secret, mask]) => rest.replace(secret, mask), text);
  const line = masked.replace(/\s+/g, " ").trim();
  if (line.length <= 2 * SHOWN_AT_EACH_END) return line;
  return `${line.slice(0, SHOWN_AT_EACH_END)} … ${line.slice(-SHOWN_AT_EACH_END)}`;
}
