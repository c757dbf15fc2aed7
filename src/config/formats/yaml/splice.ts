// The smallest edits that replace, add or remove one thing in a map or a list. Every other byte
// stays, and what is new copies the layout of its neighbours.
import { memoize } from "../../../shared/memoize.js";
import { type Edit, makeInsertion } from "../../../shared/text/edits.js";
import { isJson } from "../../../shared/yaml/json.js";
import { rewriteBlock } from "../../../shared/yaml/blocks.js";
import { resolvePlain } from "../../../shared/yaml/scalars.js";
import type {
  YamlEntry,
  YamlItem,
  YamlList,
  YamlMap,
  YamlScalar,
} from "../../../shared/yaml/tree.js";
import {
  doubleQuote,
  isFilled,
  type Layout,
  writeBracketed,
  writeInline,
  writeLines,
  writeText,
  type YamlData,
} from "./write.js";

export type Holder = YamlMap | YamlList;

/** Where a value is written. */
export interface Slot {
  readonly holder: Holder;
  readonly item: YamlItem;
}

export const listItems = (holder: Holder): readonly (YamlItem | YamlEntry)[] =>
  holder.kind === "map" ? holder.pairs : holder.slots;

const findIndex = ({ holder, item }: Slot) => listItems(holder).indexOf(item);

export function detectLayout(text: string): Layout {
  const json = isJson(text);
  const [, step = "  "] = (json ? /[\r\n]([ \t]{1,8})"/ : /:\r?\n( {2,8})\w/).exec(text) ?? [];
  return { isJson: json, newline: /\r\n?|\n/.exec(text)?.[0] ?? "\n", step };
}

const cut = (start: number, end: number): Edit => ({ start, end, text: "" });

/** The offset after what the sticky `pattern` matches at `offset`. */
function skip(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : offset;
}

/** The next character that is neither white space nor a comment. */
const skipToMark = (text: string, offset: number) =>
  skip(/(?:[ \t\r\n]|#[^\r\n]*)*/y, text, offset);
const findLineEnd = (text: string, offset: number) => skip(/[^\r\n]*/y, text, offset);
const findNextLine = (text: string, offset: number) => skip(/[^\r\n]*(?:\r\n?|\n)?/y, text, offset);

function findLineStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && !"\r\n".includes(text.charAt(start - 1))) start--;
  return start === 0 && text.startsWith("\ufeff") ? 1 : start;
}

const sliceLineStart = (text: string, offset: number) =>
  text.slice(findLineStart(text, offset), offset);
const startsLine = (text: string, offset: number) => /^[ \t]*$/.test(sliceLineStart(text, offset));
const endsLine = (text: string, offset: number) =>
  /^[ \t]*(?:#|$)/.test(text.slice(offset, findLineEnd(text, offset)));

/** A `|` block, or a key without a value, ends after white space. This is before it. */
function trimEnd(text: string, offset: number): number {
  let end = offset;
  while (end > 0 && " \t\r\n".includes(text.charAt(end - 1))) end--;
  return end;
}

/** Where a member of a map or a list stands. */
interface Extent {
  /** Its key, its dash, or in brackets its value. */
  readonly start: number;
  /** Just after its colon or its dash. */
  readonly valueFrom: number;
  readonly end: number;
}

/** Cached, because every finding in a large map asks for the same places. */
const getExtents = /* @__PURE__ */ memoize(measure);

function measure(holder: Holder, text: string): Extent[] {
  let offset = holder.isFlow ? holder.start + 1 : holder.start;
  return listItems(holder).map((item) => {
    const mark = skipToMark(text, offset);
    const start = holder.isFlow && text[mark] === "," ? skipToMark(text, mark + 1) : mark;
    const end = Math.max(start, trimEnd(text, item.written.end));
    offset = end;
    if ("key" in item) return { start, valueFrom: skipToMark(text, item.key.end) + 1, end };
    return { start, valueFrom: holder.isFlow ? start : start + 1, end };
  });
}

/** Gives a scalar the value `wanted`, in the style that it has if that can hold the value. */
export function editScalar(text: string, scalar: YamlScalar, wanted: string): Edit {
  const { start, end, style } = scalar;
  const old = text.slice(start, end);
  const inQuotes = doubleQuote(wanted);
  if (style === "block") {
    const block = rewriteBlock(text, scalar, wanted);
    return block ? { start, end, text: block } : { start, end: trimEnd(text, end), text: inQuotes };
  }
  if (old.startsWith("'") && /^[ -~]*$/.test(wanted)) {
    return { start, end, text: `'${wanted.replaceAll("'", "''")}'` };
  }
  // Such as a host's name, an ID or base64.
  const staysPlain = /^[\w/][\w./@+=-]*$/.test(wanted) && resolvePlain(wanted) === wanted;
  return {
    start,
    end,
    text: style === "plain" && !scalar.isNull && staysPlain ? wanted : inQuotes,
  };
}

/** The indentation of the members of an indented map or list. A dash before it counts as a space. */
function measureIndent(text: string, holder: Holder): string {
  // An anchor or a tag before the first key is no indentation.
  return " ".repeat(sliceLineStart(text, holder.start).replace(/[&!].*/, "").length);
}

const readIndent = (text: string, offset: number) =>
  /^[ \t]*/.exec(sliceLineStart(text, offset))?.[0] ?? "";

const putOnNewLines = (lines: readonly string[], indent: string, { newline }: Layout) =>
  lines.map((line) => newline + indent + line).join("");

/** A value in brackets takes lines of its own only if its member does. */
function writeInBrackets(text: string, { start }: Extent, data: YamlData, layout: Layout): string {
  if (!startsLine(text, start)) return writeInline(data, layout);
  return writeBracketed(data, readIndent(text, start), layout);
}

/** Writes a new value in a slot. */
export function planReplace(text: string, slot: Slot, data: YamlData): Edit[] {
  const layout = detectLayout(text);
  const { holder, item } = slot;
  const member = getExtents(holder, text)[findIndex(slot)];
  if (!member) return [];
  const { value: old } = item;
  const { valueFrom, end } = member;
  const start = skipToMark(text, valueFrom);

  // `{key}` has no colon.
  if (valueFrom > end) return [makeInsertion(end, `: ${writeInline(data, layout)}`)];
  const isBare = start === old.start && start < end;
  if (typeof data === "string" && old.kind === "scalar" && isBare && !layout.isJson) {
    return [editScalar(text, old, data)];
  }
  const isOldFlow = old.kind !== "scalar" && old.isFlow && listItems(old).length > 0 && isBare;
  if (holder.isFlow || isOldFlow) {
    const written = holder.isFlow
      ? writeInBrackets(text, member, data, layout)
      : writeInline(data, layout);
    return [start < end ? { start, end, text: written } : makeInsertion(valueFrom, ` ${written}`)];
  }

  // A comment after the key stays, so the old value is cut from the end of that line if it can be.
  const removal = cut(
    start > findLineEnd(text, valueFrom) && start < end ? findLineEnd(text, valueFrom) : valueFrom,
    end,
  );
  if (!isFilled(data)) return [makeInsertion(valueFrom, ` ${writeInline(data, layout)}`), removal];
  const isSameKind = old.kind === (Array.isArray(data) ? "list" : "map") && isBare && !old.isFlow;
  const indent = isSameKind ? measureIndent(text, old) : measureIndent(text, holder) + layout.step;
  return [
    removal,
    makeInsertion(findLineEnd(text, end), putOnNewLines(writeLines(data, layout), indent, layout)),
  ];
}

function addInBrackets(text: string, holder: Holder, name: string | undefined, data: YamlData) {
  const layout = detectLayout(text);
  const key = name === undefined ? "" : `${writeText(name, layout)}: `;
  const last = getExtents(holder, text).at(-1);
  if (!last) {
    const inside = text.slice(holder.start + 1, holder.end - 1);
    if (!layout.isJson) return [makeInsertion(holder.start + 1, key + writeInline(data, layout))];
    const outer = readIndent(text, holder.start);
    const member = key + writeBracketed(data, outer + layout.step, layout);
    const closing = /[\r\n]/.test(inside) ? "" : layout.newline + outer;
    return [
      makeInsertion(
        holder.start + 1,
        putOnNewLines([member], outer + layout.step, layout) + closing,
      ),
    ];
  }
  const member = key + writeInBrackets(text, last, data, layout);
  // `{key:}` needs a space before the comma.
  const comma = text[last.end - 1] === ":" ? " ," : ",";
  if (!startsLine(text, last.start)) return [makeInsertion(last.end, `${comma} ${member}`)];

  const line = putOnNewLines([member], readIndent(text, last.start), layout);
  const hasComma = text[last.end] === ",";
  if (hasComma && endsLine(text, last.end + 1))
    return [makeInsertion(findLineEnd(text, last.end), `${line},`)];
  const commentEnd = endsLine(text, last.end) ? findLineEnd(text, last.end) : last.end;
  if (commentEnd === last.end) return [makeInsertion(last.end, comma + line)];
  return [makeInsertion(last.end, comma), makeInsertion(commentEnd, line)];
}

/** Adds a member after the last: `name: data` to a map, or with no name `data` to a list. */
export function planAdd(
  text: string,
  holder: Holder,
  name: string | undefined,
  data: YamlData,
): Edit[] {
  if (holder.isFlow) return addInBrackets(text, holder, name, data);
  const layout = detectLayout(text);
  const lines = writeLines(name === undefined ? [data] : new Map([[name, data]]), layout);
  // The blank lines that end a `|+` block are a part of its value.
  const end =
    holder.end - (/\r?\n$|\r$/.exec(text.slice(holder.end - 2, holder.end))?.[0].length ?? 0);
  return [
    makeInsertion(
      findLineEnd(text, end),
      putOnNewLines(lines, measureIndent(text, holder), layout),
    ),
  ];
}

/** Cuts from `start` to `end`, and the whole lines with their comment if nothing else is on them. */
function cutLines(text: string, start: number, end: number): Edit {
  if (!startsLine(text, start) || !endsLine(text, end)) return cut(start, end);
  return cut(findLineStart(text, start), findNextLine(text, end));
}

/** Removes a comment that may be the rest of the plain value before it, as in `password: ab #cd`. */
export function planRemoveTail(text: string, { value }: YamlItem): Edit[] {
  const end = findLineEnd(text, value.end);
  const isTail =
    value.kind === "scalar" &&
    value.style === "plain" &&
    /^[ \t]*#\S/.test(text.slice(value.end, end));
  return isTail ? [cut(trimEnd(text, value.end), end)] : [];
}

/** Removes a key with its value, or an item. An indented map or list that loses its only one becomes null. */
export function planRemove(text: string, slot: Slot): Edit[] {
  const { holder } = slot;
  const index = findIndex(slot);
  const members = getExtents(holder, text);
  const [previous, member, next] = [members[index - 1], members[index], members[index + 1]];
  if (!member) return [];
  const { start, end } = member;
  if (!holder.isFlow) {
    // The first key of a list's item shares its line with the dash, so the next key moves up.
    const movesUp = next && !startsLine(text, start) && text.slice(end, next.start).trim() === "";
    return [movesUp ? cut(start, next.start) : cutLines(text, start, end)];
  }
  const mark = skipToMark(text, end);
  if (text[mark] === ",") return [cutLines(text, start, skip(/, */y, text, mark))];
  if (!previous) return [cutLines(text, start, end)];
  const comma = skipToMark(text, previous.end);
  if (text.slice(comma + 1, start).trim() === "" && !endsLine(text, end)) return [cut(comma, end)];
  return [cut(comma, comma + 1), cutLines(text, start, end)];
}
