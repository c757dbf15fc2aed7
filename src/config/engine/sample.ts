/** The start of a text, as the sniffer looks at it: its lines, its syntax, and the names that it uses. */
import { simplifyName } from "../../shared/suggest.js";
import { closesValue, opensValue, scanJson } from "../../shared/yaml/json-tokens.js";
import type { FormatName } from "./format.js";
import { attempt } from "./attempt.js";

/** Enough to recognise a file by, even after a long comment. */
const SAMPLE_LENGTH = 65_536;
const MAX_LINES = 400;

export interface Sample {
  readonly text: string;
  /** Its lines without the blank ones and the comments. A bare CR ends a line too. */
  readonly indentedLines: readonly string[];
  /** The same, trimmed. */
  readonly lines: readonly string[];
  readonly first: string;
}

export function takeSample(whole: string): Sample {
  const text = whole.slice(0, SAMPLE_LENGTH);
  const indentedLines: string[] = [];
  for (const [line] of text.matchAll(/[^\r\n\ufeff]+/g)) {
    if (/^\s*[^\s#;]/.test(line)) indentedLines.push(line);
    if (indentedLines.length === MAX_LINES) break;
  }
  const lines = indentedLines.map((line) => line.trim());
  return { text, indentedLines, lines, first: lines[0] ?? "" };
}

/** `[Global]`, `[Class "a"]` */
const HEADER = /^\[\s*([a-z][\w.-]*)/i;
/** `key = value`, `key[]=value` */
const ASSIGNMENT = /^[\w.-]+(?:\[\])?\s*=/;
/** `key:`, `"key": value` */
const YAML_KEY = /^["']?([\w.-]+)["']?[ \t]*:(?:\s|$)/;

export const hasHeader = ({ lines }: Sample) => lines.some((line) => HEADER.test(line));

export function detectSyntax({ lines }: Sample): FormatName | undefined {
  // What comes before the content of pasted JSON or YAML: a // comment, a code fence, %YAML or ---
  const first = lines.find((line) => !/^(?:\/\/|```|%YAML|---$)/.test(line)) ?? "";
  if (/^(?:\{\s*(?:["'}]|$|[\w-]+: )|\[\s*\{)/.test(first)) return "json";
  if (HEADER.test(first)) return "gcfg";
  // `name: |` starts a block of text, which may well be in another syntax.
  if (/^[\w.-]+: *[|>]-?$/.test(first)) return "yaml";

  const colons = lines.filter((line) => YAML_KEY.test(line)).length;
  const others = lines.filter((line) => ASSIGNMENT.test(line) || HEADER.test(line)).length;
  if (colons > others && (YAML_KEY.test(first) || others === 0)) return "yaml";
  return others > 0 ? "gcfg" : undefined;
}

export interface NameInSample {
  /** In lower case. A section is `[name]`, and a key below YAML's top level is `parent.key`. */
  readonly name: string;
  /** The gcfg section in which it stands, {@link simplifyName}. */
  readonly section: string;
}

/** The name before the `=`, even if it is typed as `auth url` or `auth.url`; or else the first word. */
function readLeadingKey(line: string): string | undefined {
  const [name] = /^\w+(?:[ .\p{Pd}]\w+){1,4}(?= *=)|^[\w-]+/u.exec(line.slice(0, 100)) ?? [];
  // As underscores, the wrong separators make it a misspelt clue, and not an exact one.
  return name?.toLowerCase().replace(/[^\w-]/g, "_");
}

function listGcfgNames({ lines }: Sample): NameInSample[] {
  const names: NameInSample[] = [];
  let section = "";
  // A file whose line breaks were written as \n still shows its names.
  for (const line of lines.flatMap((each) => each.split("\\n", MAX_LINES))) {
    const header = HEADER.exec(line)?.[1]?.toLowerCase();
    const key = readLeadingKey(line);
    if (header) section = simplifyName(header);
    const name = header ? `[${header}]` : key;
    if (name) names.push({ name, section });
  }
  return names;
}

/** The keys of a YAML or JSON text, each with a number that grows with its depth. */
function* listKeysByDepth(
  sample: Sample,
  syntax: FormatName,
): Generator<[name: string, depth: number]> {
  if (syntax === "yaml") {
    for (const line of sample.indentedLines) {
      const name = YAML_KEY.exec(line.trimStart())?.[1];
      if (name) yield [name, line.length - line.trimStart().length];
    }
    return;
  }
  let depth = 0;
  let previous = "";
  for (const token of scanJson(sample.lines.join("\n"))) {
    if (opensValue(token)) depth++;
    else if (closesValue(token)) depth--;
    else if (token.text === ":") yield [previous.replace(/^["'“”„]|["'“”]$/g, ""), depth];
    previous = token.text;
  }
}

function listYamlNames(sample: Sample, syntax: FormatName): NameInSample[] {
  const names: NameInSample[] = [];
  let top = { name: "", depth: Infinity, depthBelow: Infinity };
  for (const [written, depth] of listKeysByDepth(sample, syntax)) {
    const name = written.toLowerCase();
    if (depth <= top.depth) {
      top = { name, depth, depthBelow: Infinity };
      names.push({ name, section: "" });
    } else if (depth <= top.depthBelow) {
      top = { ...top, depthBelow: depth };
      names.push({ name: `${top.name}.${name}`, section: "" });
    }
    if (names.length === MAX_LINES) break;
  }
  return names;
}

export function listNames(sample: Sample, syntax: FormatName): NameInSample[] {
  return syntax === "gcfg" ? listGcfgNames(sample) : listYamlNames(sample, syntax);
}

const BASE64_SAMPLE_LENGTH = 4096;

/** The first few thousand bytes that `text` encodes, a character for each, if it is base64. */
export function decodeBase64Start(text: string): string | undefined {
  const sample = text.slice(0, BASE64_SAMPLE_LENGTH);
  return /^[A-Za-z\d+/]+={0,2}$/.test(sample) ? attempt(() => atob(sample)) : undefined;
}
