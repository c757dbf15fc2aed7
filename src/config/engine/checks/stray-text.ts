/** Values that are read as written, but hold something that came along by accident. */
import { decodeBase64Start } from "../sample.js";
import { INVISIBLE, replaceInvisible } from "../characters.js";
import type { ValueProblem } from "../finding.js";
import type { Key } from "../table.js";
import { isSameValue } from "../value-types.js";

/** Emoji and some scripts need a joiner between their characters, as in 👩‍💻. */
const JOINER = /(?<=\P{ASCII})(?:\u200c|\u200d)(?=\P{ASCII})/gu;

/** Its line breaks are meant. Whether the key takes one is for that key's rule to say. */
export const isPem = (text: string) => text.includes("-----BEGIN ");

function findInvisible(text: string, { name, type }: Key): ValueProblem | undefined {
  if (!INVISIBLE.test(text.replace(JOINER, ""))) return undefined;
  const visible = replaceInvisible(text, " ").trim();
  return {
    code: "invisible-character",
    message: `${name} holds an invisible character, such as a no-break or zero-width space.`,
    hint: "Type the value again: such characters come with text copied from a page or a document.",
    replacement: !type.isSecret && text.includes(visible) ? visible : undefined,
  };
}

function findPadding(text: string, { name, type }: Key): ValueProblem | undefined {
  if (text === text.trim() || isPem(text)) return undefined;
  return {
    code: "padded-value",
    message: `${name} begins or ends with white space, which the quotes keep.`,
    hint: "Remove the space inside the quotes.",
    replacement: type.isSecret ? undefined : text.trim(),
  };
}

interface Leftover {
  readonly what: string;
  /** Matches a value that has it. Its group is what was meant. */
  readonly pattern: RegExp;
  /** A secret may well hold it on purpose. */
  readonly isFineInSecrets?: boolean;
}

const QUOTED_TWICE = "is quoted twice, so one pair of quotes stays in it";

const LEFTOVERS: readonly Leftover[] = [
  // value <1>
  {
    what: "ends in a numbered call-out from a manual",
    pattern: /^([^]*) (?:<\d{1,2}>|\(\d{1,2}\))$/,
  },
  // value // why
  { what: "ends in a comment in another language's syntax", pattern: /^([^]*?) \/[/*] / },
  // "value"
  { what: QUOTED_TWICE, pattern: /^"([^]*)"$/ },
  // 'value', b'value'
  { what: QUOTED_TWICE, pattern: /^b?'([^]*)'$/ },
  // <https://example.com>
  {
    what: "is in angle brackets, as mail programs write a URL",
    pattern: /^<(https?:[^]*?)>?$/,
    isFineInSecrets: true,
  },
  // = value
  { what: "begins with a second equals sign", pattern: /^=+>?([^]*)/, isFineInSecrets: true },
  // value,
  { what: "ends in a comma", pattern: /^([^]*),$/, isFineInSecrets: true },
];

function findLeftover(text: string, key: Key): ValueProblem | undefined {
  const { isSecret, hasItems, read } = key.type;
  for (const { what, pattern, isFineInSecrets } of LEFTOVERS) {
    const meant = isSecret && isFineInSecrets ? undefined : pattern.exec(text)?.[1];
    // Go may make the same of both, as of a list that drops its empty items.
    if (meant === undefined || (hasItems && isSameValue(read(text), read(meant)))) continue;
    return {
      code: "stray-text",
      message: `${key.name} ${what}.`,
      hint: "Remove what is not part of the value.",
      // Under a third pair of quotes, there is no telling how many were meant.
      replacement: isSecret || /^["']/.test(meant) ? undefined : meant.trim(),
    };
  }
  return undefined;
}

function findBase64(text: string, { name }: Key): ValueProblem | undefined {
  // "aHR0c" is how "http" begins.
  const isShaped = text.length % 4 === 0 && (text.endsWith("=") || text.startsWith("aHR0c"));
  if (!isShaped || !/^[ -~]{4,}\n?$/.test(decodeBase64Start(text) ?? "")) return undefined;
  return {
    code: "encoded-value",
    message: `${name} looks like base64 of some text, and nothing will decode it.`,
    hint: "Write the plain value. Only the file as a whole is encoded in a Secret.",
  };
}

export function findStrayText(text: string, key: Key): ValueProblem | undefined {
  return (
    findInvisible(text, key) ??
    findPadding(text, key) ??
    findLeftover(text, key) ??
    findBase64(text, key)
  );
}
