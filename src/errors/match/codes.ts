/** Services spell their codes in many ways, so codes are compared by the words in them. */

const MAX_CODE_LENGTH = 200;
/** `Quota`, `quota`, `QUOTA` or `2`, and a table's `*`. */
const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|\*/g;

/** `InvalidVolume.NotFound` gives ` invalid volume not found `, with a space around every word. */
export function splitCode(code: string): string {
  const words = code.slice(0, MAX_CODE_LENGTH).match(WORD) ?? [];
  return ` ${words.join(" ").toLowerCase()} `;
}

/** `*Quota*Exceeded` gives ` quota (?:.* )?exceeded $`. */
function translateCode(code: string): string {
  const start = code.startsWith("*") ? "" : "^";
  const end = code.endsWith("*") ? "" : "$";
  const words = splitCode(code).replace(/^ \*|\* $/g, "");
  return start + words.replaceAll("* ", "(?:.* )?") + end;
}

/** A pattern for what `splitCode` gives for any of a rule's codes. */
export function compileCodes(codes: readonly string[]): RegExp {
  return new RegExp(codes.map(translateCode).join("|"));
}
