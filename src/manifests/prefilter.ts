// Tells, without parsing, that a text cannot hold a config. Nearly all of a repository is such text.
import { CONFIG_SECTIONS, listKnownFiles } from "../config/index.js";
import { mayEncodeText, readBase64 } from "./encodings.js";
import { CERTAIN_NAME, rateName, USUAL_NAME } from "./names.js";

/** How many encodings deep a text is looked into, before it is left to the search. */
const MAX_DEPTH = 3;
/** How many keys are traced to their parents, before the text is left to the search. */
const MAX_KEYS_TRACED = 100;
/** No config is shorter in base64. */
const MIN_BASE64_LENGTH = 24;

// base64, which may go on over several lines, but not into the next key
const BASE64 =
  /[A-Za-z\d+/]+(?:(?:\s+|(?:\\[rn])+)[A-Za-z\d+/]+(?![A-Za-z\d+/]|[\w.+/-]{0,99}:))*={0,2}/y;
// data:,%5BGlobal%5D
const PERCENT_ENCODED = /data:[\w/;=+.-]*,[\w.~-]*%/;
// These are the largest objects, and their schemas and examples name every key.
const ONLY_SCHEMAS = /\n(?:kind: | {0,3}"kind": ")CustomResourceDefinition\b/;
const MAY_BE_ENCRYPTED = /ENC\[|encryptedData|\$ANSIBLE_VAULT|-----BEGIN (?:AGE|PGP)/;
const CHART_VALUES = [
  /\bcloudConfig\\*"?:/,
  /\b(?:global|networking|loadBalancer|blockStorage|search-order|request-timeout|router-id)\\*"?:/,
];
const FILE_CONTENT = /\b(?:contents?|inline)\\*"?:/;

/** `a+b` needs both of its names, so the longer one will do. Of `parent.key` that is the key, unless it is as short as `host`. */
function pickName(sign: string): string {
  const names = sign.split("+").map((part) => part.replace(/\.\w{1,4}$|^.*\.(?=.{5})/, ""));
  return names.reduce((longest, name) => (name.length > longest.length ? name : longest));
}

/** Each pattern starts at a mark and looks back from it, which is many times quicker than trying every name at every letter. */
function buildPatterns() {
  const kinds = listKnownFiles().filter(({ isCloudConfig }) => isCloudConfig);
  const listNames = (syntax: "ini" | "yaml") =>
    kinds.flatMap((kind) => kind[syntax]?.strong ?? []).map(pickName);
  const join = (names: readonly string[]) =>
    `(?:${[...new Set(names)].join("|").replaceAll("*", String.raw`[\w-]{0,40}`)})`;
  const ini = listNames("ini");
  const sections = ini
    .filter((name) => name.startsWith("["))
    .map((name) => name.replace(/[[\]]/g, ""));
  const iniKeys = ini.filter((name) => !name.startsWith("["));
  const afterKey = (key: string) => String.raw`:(?<=${key}\\{0,7}["']?[ \t]{0,40}:)`;
  const wordStart = String.raw`(?:\b|_|\\n)`;
  // UTF-16 in base64 starts with a slash too.
  const pathOrWord = String.raw`[ \t]*\\*["']?(?:[/.](?![\w+/]{24})|[\w.-]{0,19}\\*["']?[ \t]*(?:[,#}]|\\n|$))`;
  const cloudName = String.raw`(?<=provider["']?:)(?!.{0,200}(?:64|include|indent))`;
  const outright = [
    String.raw`\[[ \t]*${join([...CONFIG_SECTIONS, ...sections])}[ \t]*(?:\](?!\()|\\*["'{$])`, // [Global]
    String.raw`=(?<=${join([...iniKeys, CERTAIN_NAME])}"?[ \t]{0,40}=)`, // auth-url =
    afterKey(join([CERTAIN_NAME, "vcenter"])), // cloud.conf:, and the value of vSphere's chart
    `${afterKey(`${wordStart}${USUAL_NAME}`)}(?!${pathOrWord}|${cloudName})`, // cloud-config: |
  ];
  return {
    outright: new RegExp(outright.join("|"), "im"),
    // Names are matched forwards, from the start of the word. An `n` there may be that of `\n`.
    yamlKey: new RegExp(afterKey(String.raw`(?=n?${join(listNames("yaml"))}\b)\b\w{3,60}`), "gi"),
    path: new RegExp(String.raw`path\\*"?: ?.{0,200}${USUAL_NAME}(?![\w/-])`, "i"),
  };
}

let patterns: ReturnType<typeof buildPatterns> | undefined;

/** Whether the key that ends at `offset` may be one of a file's: in a string, or near the top level of the text. */
function mayBeKeyOfFile(text: string, offset: number): boolean {
  let start = text.lastIndexOf("\n", offset) + 1;
  const line = text.slice(start, offset);
  if (line.trimStart().startsWith("#")) return false;
  if (/["'{\\]/.test(line)) return true;
  let [indent, parents] = [line.search(/\S/), 0];
  while (indent > 0 && start > 1) {
    const end = start - 1;
    start = text.lastIndexOf("\n", end - 1) + 1;
    const above = text.slice(start, end);
    const depth = above.search(/\S/);
    if (depth < 0 || depth >= indent || /[#{%]/.test(above.charAt(depth))) continue;
    // A block of text, a here-document, or a string in quotes
    if (/(?:^|\s)[|>][-+\d]*\s*(?:#|$)|<<|: +["']/.test(above)) return true;
    [indent, parents] = [depth, parents + 1];
  }
  return parents <= 1;
}

const isBase64Unit = (unit: number) =>
  (unit >= 47 && unit <= 57) || ((unit | 32) >= 97 && (unit | 32) <= 122) || unit === 43;

/** The long runs of base64's characters. Only every 24th place is tried, which leaves most characters unread. */
function* findBase64(text: string): Generator<string> {
  for (let last = MIN_BASE64_LENGTH - 1; last < text.length;) {
    let start = last + 1;
    while (start > 0 && isBase64Unit(text.charCodeAt(start - 1))) start--;
    if (last - start + 1 < MIN_BASE64_LENGTH) {
      last = start + MIN_BASE64_LENGTH - 1;
      continue;
    }
    const isText = mayEncodeText(text.slice(start, last));
    const pattern = isText ? BASE64 : /[A-Za-z\d+/]+/y;
    pattern.lastIndex = start;
    const [run = ""] = pattern.exec(text) ?? [];
    if (isText) yield run.replace(/\s|\\[rn]/g, "");
    last = start + run.length + MIN_BASE64_LENGTH;
  }
}

function hintsAtConfig(text: string, depth: number): boolean {
  const { outright, yamlKey, path } = (patterns ??= buildPatterns());
  if (outright.test(text) || PERCENT_ENCODED.test(text)) return true;
  if (/cloud[._-]?(?:conf|provider)|\.conf|azure\.json/i.test(text)) {
    if (CHART_VALUES.every((pattern) => pattern.test(text))) return true;
    if (MAY_BE_ENCRYPTED.test(text) || (FILE_CONTENT.test(text) && path.test(text))) return true;
  }
  let traced = 0;
  for (const { index } of text.matchAll(yamlKey)) {
    if (++traced > MAX_KEYS_TRACED || mayBeKeyOfFile(text, index)) return true;
  }
  for (const base64 of findBase64(text)) {
    const decoded = readBase64(base64);
    if (decoded && (depth === MAX_DEPTH || hintsAtConfig(decoded, depth + 1))) return true;
  }
  return false;
}

/** False only if a search of this document, or stream of documents, would find nothing. */
export function mayDocumentsHoldConfig(text: string): boolean {
  const documents = text.includes("CustomResourceDefinition") ? text.split(/\n(?:---|\})/) : [text];
  return documents.some((document) => !ONLY_SCHEMAS.test(document) && hintsAtConfig(document, 0));
}

/** The same for a file, whose name may say that it is a config. Under a given `key`, anything may be one. */
export function mayHoldConfig(text: string, fileName: string, key?: string): boolean {
  return key !== undefined || rateName(fileName) !== undefined || mayDocumentsHoldConfig(text);
}
