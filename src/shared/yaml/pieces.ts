// Cuts a document that cannot be read whole into pieces that can, without parsing it.
import { closesValue, opensValue, scanJson } from "./json-tokens.js";
import type { YamlSpan } from "./tree.js";

/** The objects and lists directly inside the list that opens before `from`, or in a row from 0. */
function listValues(text: string, from: number): YamlSpan[] {
  const values: YamlSpan[] = [];
  let [depth, start] = [0, 0];
  for (const token of scanJson(text, { from })) {
    if (opensValue(token)) {
      if (depth === 0) start = token.start;
      depth++;
    } else if (closesValue(token)) {
      depth--;
      if (depth < 0) return values;
      if (depth === 0) values.push({ start, end: token.end });
    }
  }
  // A value that is cut off is a piece too, so that its fault is reported.
  return depth > 0 ? [...values, { start, end: text.length }] : values;
}

function listJsonItems(text: string, { start }: YamlSpan): YamlSpan[] {
  if (text[start] === "[") return listValues(text, start + 1);
  const list = listValues(text, start + 1).find((value) =>
    /"items"\s*:\s*\[$/.test(text.slice(Math.max(0, value.start - 40), value.start + 1)),
  );
  return list ? listValues(text, list.start + 1) : [];
}

function listIndentedItems(text: string): YamlSpan[] {
  const from = Math.max(0, text.search(/(?<=^items:)[ \t]*$/m));
  const [, indent] = /^(?!---)( *)[^\s#]/m.exec(text.slice(from)) ?? [];
  if (indent === undefined || indent.length > 16) return [];
  const outerLine = new RegExp(`^(?!---) {0,${indent.length}}(?:(-\\s)|[^\\s#])`, "gm");
  const starts: number[] = [];
  let end = text.length;
  for (const { 1: dash, index } of text.slice(from).matchAll(outerLine)) {
    if (dash === undefined) {
      end = from + index;
      break;
    }
    starts.push(from + index);
  }
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? end }));
}

/**
 * JSON values in a row, as `jq` prints them. If the text `isTooLarge`, also the items of the list
 * that it is, or that it has under `items`, as `kubectl get` prints them. None if it is neither.
 */
export function cutIntoPieces(text: string, isTooLarge: boolean): YamlSpan[] {
  if (!/^\s*[{[]/.test(text)) return isTooLarge ? listIndentedItems(text) : [];
  const values = listValues(text, 0);
  const isRow = values.every(
    ({ end }, index) => text.slice(end, values[index + 1]?.start).trim() === "",
  );
  if (!isRow || !values[0]) return [];
  if (values.length > 1) return values;
  return isTooLarge ? listJsonItems(text, values[0]) : [];
}
