// What to say of a document that is not valid YAML. Most are templates, which are no YAML until they are rendered.
import type { Diagnostic } from "../shared/result.js";
import type { BrokenDocument } from "./documents.js";
import { isBase64, readBase64 } from "./encodings.js";
import { isHelmValuesName, rateName, takeBaseName } from "./names.js";
import { getLines, type Passage } from "./passage.js";
import { TEMPLATE_NOT_CHECKED } from "./problems.js";
import { isKnownSection, isOnlyAzureLogin, recognise, showsNoCloud } from "./recognise.js";
import { givesNameOrPath, hasExpression, hasLineExpression, type Stage } from "./template.js";

// name: {{ .Release.Name }}, - {% if a %}
const STARTS_VALUE = /[:-] +\{[{%]/;
// `cloud.conf: |`, or `[Global]`
const KEY_OR_HEADER = /^([ \t]*)(?:(?:- +)?["']?([\w.-]+)["']?:[ \t]*(.*)|\[(\w+)[\] ])/gm;
// A line of a block that is all template, and so may stand at any depth
const TEMPLATE_LINE = /^\s*(?:\{[{%#]|[%$]\{|$)/;
/** As much of a block as its cloud is told by. */
const MAX_BLOCK_LENGTH = 4096;
/** Far more blocks than one object has. */
const MAX_BLOCKS = 500;
/** The keys under which the official charts have their settings, each with a setting that is not empty. */
const CHART_VALUES = /* @__PURE__ */ new Map([
  ["cloudConfig", /^ *(?:global|loadBalancer|networking):\s+[\w-]+: *\S/m],
  ["config", /^ *vcenter: *\S/m],
]);
// The header of a block, or base64
const MAY_START_FILE = /^[|>]|^[\w+/]{24,}=*$/;

/** The lines from `start` on that are indented by at least `depth`. */
function readBlock(text: string, start: number, depth: number): string {
  const lines = text.slice(start, start + MAX_BLOCK_LENGTH).split("\n");
  const end = lines.findIndex((line) => line.search(/\S/) < depth && !TEMPLATE_LINE.test(line));
  return lines.slice(0, end < 0 ? undefined : end).join("\n");
}

/** Whether some lines, apart from those that are all template, are a config. */
function showsConfig(block: string): boolean {
  const text = block
    .split("\n")
    .filter((line) => !TEMPLATE_LINE.test(line))
    .join("\n");
  const recognition = recognise(text);
  const isEvident = recognition.isSure || (recognition.provider !== undefined && recognition.isIni);
  return isEvident && !isOnlyAzureLogin(text, recognition);
}

/** Whether a key holds a config. `value` is the rest of its line, and `block` the lines under it. */
function holdsConfig(key: string, value: string, block: string, isInFileHolder: boolean): boolean {
  const content = /^[|>]/.test(value) ? block : value;
  if (!isHelmValuesName(key) && showsConfig(isBase64(value) ? (readBase64(value) ?? "") : content))
    return true;
  if (CHART_VALUES.get(key)?.test(block)) return true;

  const rating = rateName(key);
  if (!rating || /^["']*(?:\/|$)/.test(content.trim())) return false;
  if (content === block && showsNoCloud(block)) return false;
  const isNameOrPath = !content.includes("\n") && givesNameOrPath(key, content);
  if (rating === "certain")
    return (isInFileHolder || !isNameOrPath) && !isOnlyAzureLogin(content, recognise(content));
  const isAllExpression = content.split("\n").every((line) => /^\s*["']?(?:[{$%]|$)/.test(line));
  return isInFileHolder && isAllExpression && !/ignition/.test(content) && !isNameOrPath;
}

/** Where a document seems to hold a config, by the shape of its lines. */
function findConfigOffset(text: string): number | undefined {
  const isInFileHolder = /\bkind: *["']?(?:Secret|ConfigMap)\b/.test(text);
  let blocksRead = 0;
  function read(start: number, depth: number): string {
    blocksRead++;
    return readBlock(text, start, depth);
  }
  for (const {
    0: line,
    1: indent = "",
    2: key = "",
    3: value = "",
    4: section,
    index,
  } of text.matchAll(KEY_OR_HEADER)) {
    if (blocksRead > MAX_BLOCKS) break;
    const end = index + line.length;
    if (section !== undefined) {
      if (isKnownSection(section) && showsConfig(read(index, indent.length))) return index;
    } else if (key === "path") {
      // A file entry, whose other keys stand as deep as this one
      const isConfigPath = rateName(takeBaseName(value.replace(/["']/g, ""))) === "certain";
      if (isConfigPath && /^[ \t]*content: *["']?[^\s"']/m.test(read(end, line.indexOf(key))))
        return index;
    } else if (MAY_START_FILE.test(value) || CHART_VALUES.has(key) || rateName(key)) {
      if (holdsConfig(key, value, read(end, indent.length + 1), isInFileHolder)) return index;
    }
  }
  return undefined;
}

/** `reportsSyntax` makes a fault of YAML an error even in a document that seems to hold no config. */
export function explainBroken(
  passage: Passage,
  document: BrokenDocument,
  stage: Stage,
  reportsSyntax: boolean,
): Diagnostic[] {
  const { diagnostic, start, text } = document;
  const lines = getLines(passage);
  const faultyLine = lines.findSpan(diagnostic.line ?? 0);
  const isTemplate =
    STARTS_VALUE.test(text) ||
    hasLineExpression(text, stage) ||
    (faultyLine !== undefined &&
      hasExpression(passage.text.slice(faultyLine.start, faultyLine.end), stage));
  if (!isTemplate && reportsSyntax) return [diagnostic];

  const offset = findConfigOffset(text);
  if (offset === undefined) return [];
  if (!isTemplate) return [diagnostic];
  const { line } = lines.locate({ start: start + offset, end: start + offset });
  return [{ ...TEMPLATE_NOT_CHECKED, line }];
}
