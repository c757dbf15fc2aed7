// Writes values as YAML or JSON that every reader takes the same way: Go's two, and the standard's.
import { resolvePlain } from "../../../shared/yaml/scalars.js";

/** A value that is written as it stands, such as one that moves to another key. */
export class Verbatim {
  constructor(readonly text: string) {}
}

/** A map keeps its order, and takes any name. */
export type YamlData =
  string | number | boolean | null | Verbatim | readonly YamlData[] | ReadonlyMap<string, YamlData>;

/** How a file is laid out. What is added to it follows suit. */
export interface Layout {
  readonly isJson: boolean;
  readonly newline: string;
  /** One level of indentation. */
  readonly step: string;
}

/** Text that needs no quotes anywhere, such as `vc1.example.com` or `/etc/ca.pem`. */
const PLAIN = /^[A-Za-z/][\w./@-]*$/;

/** Whole lines of printable ASCII with no space at either end, such as a PEM file has. */
const LINES = /^(?:[!-~](?:[ -~]*[!-~])?\n+)+$/;

/** What JSON leaves as it is, but Go refuses or takes for a line break; and what cannot be seen. */
const NEEDS_ESCAPE = /[\x7f-\xa0\xad\u200b-\u200f\u2028-\u202f\u2060-\u206f\ufeff\ufffe\uffff]/g;

const isDataMap = (data: YamlData): data is ReadonlyMap<string, YamlData> => data instanceof Map;

const isDataList = (data: YamlData): data is readonly YamlData[] => Array.isArray(data);

/** Whether `data` takes lines of its own: a map or a list that holds something. */
export function isFilled(data: YamlData): boolean {
  return isDataMap(data) ? data.size > 0 : isDataList(data) && data.length > 0;
}

const escapeByNumber = (character: string) =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Valid in JSON and in YAML. An emoji stays as it is, since Go refuses its pair of escapes. */
export function doubleQuote(text: string): string {
  const json = JSON.stringify(text).replace(NEEDS_ESCAPE, escapeByNumber);
  if (text.includes("\n")) return json;
  // In a value of one line, `\t` earns a warning as a backslash that someone forgot to double.
  return json.replace(/\\./g, (escape) =>
    /[bfrt]/.test(escape) ? escapeByNumber(JSON.parse(`"${escape}"`) as string) : escape,
  );
}

export function writeText(text: string, { isJson }: Layout): string {
  return !isJson && PLAIN.test(text) && resolvePlain(text) === text ? text : doubleQuote(text);
}

/** `data` on one line. */
export function writeInline(data: YamlData, layout: Layout): string {
  if (typeof data === "string") return writeText(data, layout);
  if (data instanceof Verbatim) return data.text;
  if (isDataList(data)) return `[${data.map((item) => writeInline(item, layout)).join(", ")}]`;
  if (!isDataMap(data)) return String(data);
  const pairs = Array.from(
    data,
    ([name, value]) => `${writeText(name, layout)}: ${writeInline(value, layout)}`,
  );
  return `{${pairs.join(", ")}}`;
}

/** `data` between brackets, an item to a line. Its first line is already indented by `indent`. */
export function writeBracketed(data: YamlData, indent: string, layout: Layout): string {
  const inner = indent + layout.step;
  const write = (value: YamlData) => writeBracketed(value, inner, layout);
  const enclose = (open: string, items: string[], close: string) => {
    const body = items.map((item) => inner + item).join(`,${layout.newline}`);
    return [open, body, indent + close].join(layout.newline);
  };
  if (isDataList(data) && isFilled(data)) return enclose("[", data.map(write), "]");
  if (!isDataMap(data) || !isFilled(data)) return writeInline(data, layout);
  const pairs = Array.from(data, ([name, value]) => `${writeText(name, layout)}: ${write(value)}`);
  return enclose("{", pairs, "}");
}

/** The lines of a filled map or list in YAML's indented form, without their common indentation. */
export function writeLines(data: YamlData, layout: Layout): string[] {
  if (isDataList(data) && isFilled(data)) {
    return data.flatMap((item) =>
      writeLines(item, layout).map((line, index) => (index === 0 ? `- ${line}` : `  ${line}`)),
    );
  }
  if (!isDataMap(data) || !isFilled(data)) return [writeInline(data, layout)];
  return [...data].flatMap(([name, value]) => {
    const key = `${writeText(name, layout)}:`;
    if (!isFilled(value)) return `${key} ${writeInline(value, layout)}`;
    return [key, ...writeLines(value, layout).map((line) => layout.step + line)];
  });
}

/** In a new file, PEM text is a `|` block, so that people can read it. */
function usePemBlocks(data: YamlData, indent: string): YamlData {
  if (isDataMap(data)) {
    return new Map(Array.from(data, ([name, value]) => [name, usePemBlocks(value, `${indent}  `)]));
  }
  if (typeof data !== "string" || !data.startsWith("-----BEGIN")) return data;
  if (!LINES.test(data) || data.endsWith("\n\n")) return data;
  return new Verbatim(`|\n${data.trimEnd().replace(/^(?=.)/gm, indent)}`);
}

/** A whole file. */
export function writeDocument(data: ReadonlyMap<string, YamlData>, isJson: boolean): string {
  const layout = { isJson, newline: "\n", step: "  " };
  if (isJson) return `${writeBracketed(data, "", layout)}\n`;
  return `${writeLines(usePemBlocks(data, ""), layout).join("\n")}\n`;
}
