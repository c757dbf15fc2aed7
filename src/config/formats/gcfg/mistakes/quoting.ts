/** Values that gcfg's syntax changes: comments, quotes and backslashes. No message repeats a value. */
import ini from "ini";
import { replaceInvisible } from "../../../engine/characters.js";
import { isPem } from "../../../engine/checks/stray-text.js";
import { isPrintedList, takesItems } from "../../../engine/checks/values.js";
import type { ValueProblem } from "../../../engine/finding.js";
import type { Key } from "../../../engine/table.js";
import { QUOTING } from "../explain.js";
import type { Assignment } from "../statement.js";

/** A value, as written and as read. */
export interface WrittenValue {
  readonly key: Key | undefined;
  /** The key, to name in messages. */
  readonly name: string;
  /** A value whose key is unknown is handled as a secret. */
  readonly isSecret: boolean;
  readonly value: string;
  /** The part of the line from which Go takes the value. */
  readonly raw: string;
  /** That part and the comment after it. */
  readonly rest: string;
  readonly start: number;
}

/** What a value was meant to be, and where it ends as it was meant, which is not where Go ends it. */
export interface MeantValue {
  readonly replacement?: string | undefined;
  readonly end?: number;
}

export type QuotingMistake = ValueProblem & MeantValue;

export function sliceValue(
  text: string,
  assignment: Assignment,
  key: Key | undefined,
): WrittenValue {
  const { valueStart: start, valueEnd, end, value = "" } = assignment;
  let restEnd = end;
  while (restEnd > valueEnd && " \t\r".includes(text.charAt(restEnd - 1))) restEnd--;
  const [raw, rest] = [text.slice(start, valueEnd), text.slice(start, restEnd)];
  const isSecret = !key || key.type.isSecret === true;
  return { key, name: key?.name ?? "The value", isSecret, value, raw, rest, start };
}

const ESCAPE = /\\[^]/g;

const isOneQuotedText = (raw: string) => /^"[^"]*"$/.test(raw.replace(ESCAPE, ""));

const FOREIGN_QUOTES = [
  ['"""', '"""', "triple quotes"],
  ['""', '""', "doubled quotes"],
  ["'", "'", "single quotes"],
  ["`", "`", "backticks"],
  ["“", "”", "typographic quotes"],
  ["”", "”", "typographic quotes"],
  ["„", "“", "typographic quotes"],
  ["‘", "’", "typographic quotes"],
  ["«", "»", "typographic quotes"],
] as const;

/** The text between another language's quotes, if they enclose the whole value. */
function stripForeignQuotes({ rest }: WrittenValue) {
  for (const [open, close, kind] of FOREIGN_QUOTES) {
    if (!rest.startsWith(open)) continue;
    const at = rest.endsWith(close) ? rest.length - close.length : rest.indexOf(close, open.length);
    const length = at + close.length;
    if (at < open.length || !/^\s*(?:[#;]|$)/.test(rest.slice(length))) continue;
    return { inner: rest.slice(open.length, at), kind, length };
  }
  return undefined;
}

/** go-ini uses backticks only around `#` or `;`, and triple quotes only around a backtick. */
function isByGoIni(kind: string, inner: string): boolean {
  if (kind === "backticks") return /[#;]/.test(inner) && !inner.includes("`");
  return kind === "triple quotes" && inner.includes("`");
}

export function findForeignQuotes(written: WrittenValue): QuotingMistake | undefined {
  const { inner, kind = "", length = 0 } = stripForeignQuotes(written) ?? {};
  if (inner === undefined || inner === written.value) return undefined;
  const isMangled = written.value !== written.rest.slice(0, length);
  const effect = isMangled ? "do not protect a #, ;, quote or backslash" : "stay in the value";
  const isClear = written.isSecret ? isByGoIni(kind, inner) : !/^"|\n|\\[\\'"]|''/.test(inner);
  return {
    code: "wrong-quotes",
    message: `${written.name} is in ${kind}, which are not quoting in gcfg and ${effect}.`,
    hint: QUOTING,
    changesValue: isMangled,
    replacement: isClear ? inner : undefined,
    end: written.start + length,
  };
}

/** Whether the value has its quotes in order, though Go refuses a backslash or misses a quote. */
function stripLooseQuotes({ rest, isSecret }: WrittenValue): string | undefined {
  if (isSecret || /\\[\\"]|\\$/.test(rest)) return undefined;
  return (/^"([^"]*)"$/.exec(rest) ?? /^"?([^"#;]+)"?$/.exec(rest))?.[1];
}

/** What a value that Go refuses was meant to be, if there is only one thing that it can be. */
export function guessRefusedValue(written: WrittenValue): MeantValue {
  const { rest, start } = written;
  const end = start + rest.length;
  if (/[\n\r]/.test(rest)) return {};
  // A quote at either end may be half of a pair, unless the escapes show that `ini` wrote the line.
  const mayBeQuoted = /^["'`]|["\\]$|\\"/.test(rest) && !/\\[#;]/.test(rest);
  const readBack = ini.unsafe(rest) as unknown;
  if (!mayBeQuoted && typeof readBack === "string" && ini.safe(readBack) === rest) {
    return { replacement: readBack, end };
  }
  return { replacement: stripLooseQuotes(written), end };
}

export function findSwallowedLine({
  name,
  raw,
  isSecret,
}: WrittenValue): QuotingMistake | undefined {
  if (!raw.includes("\n")) return undefined;
  const code = "joined-lines";
  if (/\n[ \t]*(?:[\w-]+[ \t]*=(?!=)|\[\w)/.test(raw) || (isSecret && raw.endsWith("\n"))) {
    return {
      code,
      message: `${name} ends in a backslash, which vanishes and joins the next line onto the value.`,
      hint: "Remove the backslash, or if it belongs to the value, quote that and write \\\\.",
      isError: true,
      hidesKeys: true,
    };
  }
  if (!isSecret || !/ \\\r?\n|\n[ \t]/.test(raw)) return undefined;
  return {
    code,
    message: `${name} is continued with a backslash, and the blanks around the break stay in it.`,
    hint: "Write the value on one line.",
    hidesKeys: true,
  };
}

export function findHtmlEntity({ name, raw, rest }: WrittenValue): QuotingMistake | undefined {
  const entity = /&(?:amp|lt|gt|quot|apos|#\d{2,3}|#x[\da-f]{2});/i;
  if (!entity.test(raw + rest.slice(raw.length, raw.length + 6))) return undefined;
  return {
    code: "encoded-value",
    message: `${name} holds an HTML entity: a template has escaped it.`,
    hint: "Turn off the template's HTML escaping, and write the value in double quotes.",
    changesValue: !entity.test(raw),
  };
}

const isOneWord = (comment: string) => /^[#;]\S+$/.test(comment);

function mayBePartOfValue({ isSecret, raw }: WrittenValue, comment: string, touchesValue: boolean) {
  if (isSecret) return raw !== "" || isOneWord(comment); // password = ab #cd, password = #cd
  if (touchesValue) return comment.length > 1; // name = net#2
  return /^#\d+$/.test(comment); // name = net #2
}

export function findCuttingComment(written: WrittenValue): QuotingMistake | undefined {
  const { name, isSecret, raw, rest, start } = written;
  const tail = rest.slice(raw.length);
  const comment = tail.trimStart();
  if (comment === "") return undefined;

  const touchesValue = raw !== "" && comment === tail;
  if (isOneQuotedText(raw) || !mayBePartOfValue(written, comment, touchesValue)) return undefined;

  const isCertain = touchesValue || (isSecret && isOneWord(comment));
  const cut = isCertain ? "is cut short" : "may be cut short";
  // After any value but a secret, the rest is as likely to be a comment without its space.
  const isClear = isSecret && touchesValue && isOneWord(comment) && !/["'`\\\s]/.test(rest);
  return {
    code: "value-cut-by-comment",
    message: `${name} ${raw === "" ? "is empty" : cut}: an unquoted # or ; starts a comment.`,
    hint: "Put the whole value in double quotes, and any comment after them.",
    changesValue: isCertain,
    replacement: isClear ? rest : undefined,
    end: start + rest.length,
  };
}

export function findDroppedQuotes({
  key,
  name,
  raw,
  value,
}: WrittenValue): QuotingMistake | undefined {
  if (!raw.includes('"')) return undefined;
  const parts = raw.replace(ESCAPE, "\\").split('"');
  const isOneString = parts.length === 3 && parts[0] === "" && parts[2] === "";
  const isPadding =
    raw.startsWith('""') && raw.replaceAll('"', "") === value && !/[^"]"+[^"]/.test(raw);
  if (parts.length === 1 || isOneString || isPadding || raw.includes("\n")) return undefined;
  // Go takes no invisible character for a blank, so one beside the quotes is in the value, and is the cause.
  if (/^"[^"]*"$/.test(replaceInvisible(raw.replace(ESCAPE, "\\"), "").trim())) {
    return {
      code: "invisible-character",
      message: `${name} has an invisible character beside its quotes, such as a no-break space, which becomes part of the value.`,
      hint: "Type the line again: such characters come with text copied from a page or a document.",
      changesValue: true,
    };
  }
  // There is better advice for a list that a template printed.
  if (key && takesItems(key) && isPrintedList(raw)) return undefined;
  const mayBeOnPurpose = parts.every((part, index) => index % 2 === 0 || /^[#;\\ ]+$/.test(part));
  return {
    code: "dropped-quotes",
    message: `${name} holds double quotes that do not enclose the whole value, and they vanish from it.`,
    hint: QUOTING,
    changesValue: !mayBeOnPurpose,
  };
}

/** Legal, but it is also what a writer that escapes nothing makes of a secret with `\"` in it. */
export function findDroppedBackslash({
  name,
  raw,
  isSecret,
}: WrittenValue): QuotingMistake | undefined {
  if (!isSecret || raw.startsWith('"') || !raw.includes('\\"')) return undefined;
  return {
    code: "escape-in-value",
    message: `${name} is not in quotes, and yet a backslash in it is read as an escape and vanishes.`,
    hint: QUOTING,
  };
}

export function findControlCharacter({
  key,
  name,
  value,
  raw,
}: WrittenValue): QuotingMistake | undefined {
  if (!/[\n\t]/.test(value) || !/\\[nt]/.test(raw) || isPem(value)) return undefined;
  // A list that is split at white space keeps neither.
  const items = key?.type.hasItems ? key.type.read(value) : undefined;
  if (Array.isArray(items) && !/[\n\t]/.test(items.join())) return undefined;
  return {
    code: "escape-in-value",
    message: `${name} holds a newline or a tab: between double quotes, \\n and \\t are escapes.`,
    hint: "Write \\\\ for a backslash. If the value came from a file, strip its final newline.",
    changesValue: true,
  };
}

/** @param isKey - whether a word is the name of a key in the table */
export function findSecondKey(
  { key, name, value, raw }: WrittenValue,
  isKey: (word: string) => boolean,
): QuotingMistake | undefined {
  if (key?.holdsItems || !value.includes("=") || isOneQuotedText(raw)) return undefined;
  // a region=b
  const words = Array.from(
    value.matchAll(/[ \t,]([a-z][a-z\d-]{3,60}) ?=/gi),
    ([, word = ""]) => word,
  );
  if (!words.some(isKey)) return undefined;
  return {
    code: "joined-lines",
    message: `Another key follows ${name} on the same line, and becomes part of its value.`,
    hint: "Put each key on a line of its own.",
    isError: true,
    hidesKeys: true,
  };
}
