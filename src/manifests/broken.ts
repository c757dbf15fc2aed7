// What to say of a document that is not valid YAML. Most are templates, which are no YAML until they are rendered.
import type { Diagnostic } from "../shared/result.js";
import type { BrokenDocument } from "./documents.js";
import { isHelmValuesName, rateName } from "./names.js";
import { isUserData } from "./outline.js";
import { getLines, type Passage } from "./passage.js";
import { TEMPLATE_NOT_CHECKED } from "./problems.js";
import { isKnownSection, isOnlyAzureLogin, recognise } from "./recognise.js";
import { hasExpression, hasLineExpression, type Stage } from "./template.js";

// name: {{ .Release.Name }}, - {% if a %}
const STARTS_VALUE = /[:-] +\{[{%]/;
// `cloud.conf: |`, or `[Global]`
const KEY_OR_HEADER = /^([ \t]*)(?:(?:- +)?["']?([\w.-]+)["']?:[ \t]*(.*)|\[(\w+)[\] ])/gm;
// An expression that gives a whole file, and not a name or a path: {{ include "conf" . | b64enc }}, ${CONF_B64}
const GIVES_FILE = /b(?:ase)?64|include|indent|\btpl\b|\.Files\b/i;
// A line of a block that is all template, and so may stand at any depth
const TEMPLATE_LINE = /^\s*(?:\{[{%#]|%\{|$)/;
/** As much of a block as its cloud is told by. */
const MAX_BLOCK_LENGTH = 4096;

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

/** Where a document seems to hold a config, by the shape of its lines. */
function findConfigOffset(text: string): number | undefined {
  const isFileHolder = /\bkind: *["']?(?:Secret|ConfigMap)\b/.test(text);
  for (const {
    0: line,
    1: indent = "",
    2: key = "",
    3: value = "",
    4: section,
    index,
  } of text.matchAll(KEY_OR_HEADER)) {
    if (section !== undefined) {
      if (isKnownSection(section) && showsConfig(readBlock(text, index, indent.length)))
        return index;
      continue;
    }
    const block = /^[|>]/.test(value)
      ? readBlock(text, index + line.length, indent.length + 1)
      : undefined;
    if (block !== undefined && !isHelmValuesName(key) && showsConfig(block)) return index;
    const rating = rateName(key);
    const content = block ?? value;
    if (
      rating === "certain" &&
      !/^["']*(?:\/|$)/.test(content.trim()) &&
      !isOnlyAzureLogin(content, recognise(content))
    )
      return index;
    if (
      rating === "likely" &&
      isFileHolder &&
      GIVES_FILE.test(value + content) &&
      !isUserData(content)
    )
      return index;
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
  const faultyLine = lines.spanOf(diagnostic.line ?? 0);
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
