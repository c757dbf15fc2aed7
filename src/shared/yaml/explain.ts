// Turns a syntax error into its likely cause and the cure. Nothing of the text is repeated.
import type { YAMLError } from "yaml";
import { isJson, type JsonSlip, listJsonSlips } from "./json.js";
import { refuseSyntax, QUOTE_IT, YamlRefusal } from "./refusals.js";

type Explanation = readonly [reason: string, hint: string];

const ALIGN_IT = "Line up the keys of one level, and write each as `key: value`.";
const STRAIGHT_QUOTES: Explanation = [
  "it has the curly quotes of a word processor",
  'Type straight quotes (") in their place.',
];
const NO_COMMENT: Explanation = [
  "`//` and `/*` start no comment, in YAML or in JSON",
  "Remove the comment.",
];
export const TAB_INDENTS: Explanation = ["a tab is used to indent", "Indent with spaces."];
const BAD_ESCAPE: Explanation = [
  "a backslash starts no known escape",
  "Between double quotes, write \\\\ for each backslash.",
];

/** By the `yaml` package's code. */
const BY_CODE = new Map<string, Explanation>([
  ["TAB_AS_INDENT", TAB_INDENTS],
  ["BAD_INDENT", ["the indentation is wrong, or a bracket is not closed", ALIGN_IT]],
  ["BAD_DQ_ESCAPE", BAD_ESCAPE],
  ["BAD_SCALAR_START", ["a value starts with a reserved character", QUOTE_IT]],
  ["MISSING_CHAR", ["a colon, space, quote or bracket is missing", `${ALIGN_IT} ${QUOTE_IT}`]],
  ["MULTILINE_IMPLICIT_KEY", ["a line has no `: `, or is wrongly indented", ALIGN_IT]],
  ["BLOCK_AS_IMPLICIT_KEY", ["a value runs into another key", `${ALIGN_IT} ${QUOTE_IT}`]],
]);

/** What comes with pasted text. On a line that fails, it is the cause, whatever the parser says. */
const PASTED: readonly (readonly [pattern: RegExp, ...Explanation])[] = [
  [/^```/, "it is inside a Markdown code fence", "Remove the lines of backticks."],
  [/[^\P{Zs} ]/u, "the line has a no-break or other special space", "Type the line again."],
  [
    /^(?:<{7}|={7}|>{7})(?: |\r?$)/,
    "a merge conflict was left in it",
    "Keep one of the two sides.",
  ],
];

/** `"a": ${NAME}`, `a: {{ name }}`, `{% if a %}` */
const TEMPLATE = /^\s*(?:"?[\w-]+"?: *)?(?:\$\{|\{[{%])/;

/** The same for what is typed in YAML. */
const TYPED: readonly (readonly [pattern: RegExp, ...Explanation])[] = [
  [/^[ \t]*\/[/*]/, ...NO_COMMENT], // // note
  [/^ *\t/, ...TAB_INDENTS],
  [/^ *;/, "`;` starts no comment in YAML", "Start a comment with `#`."], // ; note
  // [Labels], [VirtualCenter "a"]
  [
    /^ *\[[\w-]+(?: +"[^"]*")?\]\s*$/,
    "this is an INI section",
    "Write it as `name:` with its keys indented below.",
  ],
  [/^ *[\w-]+ *=/, "the line has `=`, as in an INI file", "Write it as `key: value`."], // port = 443
  [/^ *[\w-]+:[^\s/]/, "there is no space after the colon", "Write it as `key: value`."], // port:443
  [/^ *-[^\s-]/, "there is no space after the dash", "Write each item as `- value`."], // -a
  [
    /^\s*"[\w-]+": *".*",\s*$/,
    "it is JSON without its opening brace",
    "Put { before the first key.",
  ], // "a": "b",
  [/^ *[\w-]+: +[“‘]/, ...STRAIGHT_QUOTES], // a: “b: c”
  // a: 'it's'
  [
    /^ *[\w-]+: +'[^']*'[^'\s]/,
    "a quote inside the value ends it",
    "Between single quotes, write '' for '.",
  ],
  // a: "b"c"
  [
    /^ *[\w-]+: +"[^"\\]*"[^\s]/,
    "text follows the closing quote",
    `Remove it, or write \\" for a quote inside.`,
  ],
];

const JSON_FAULTS = new Map<JsonSlip["kind"], Explanation>([
  ["comment", NO_COMMENT],
  ["missing-comma", ["a comma is missing after this value", "Add the comma."]],
  ["extra-comma", ["there is a comma too many", "Remove it."]],
  ["missing-colon", ["a colon or a comma is missing", 'Write each setting as "key": value.']],
  ["unclosed-string", ["a quote is not closed on its line", 'Close it. Inside, write \\" for ".']],
  ["inner-quote", ["a quote inside the value ends it", 'Write \\" for " and \\\\ for \\.']],
  ["curly-quotes", STRAIGHT_QUOTES],
]);

function findLine(text: string, offset: number): { start: number; line: string } {
  const start = offset > 0 ? text.lastIndexOf("\n", offset - 1) + 1 : 0;
  const end = text.indexOf("\n", start);
  return { start, line: text.slice(start, end < 0 ? text.length : end) };
}

/** The first slip in JSON that can break it, if that is no later than the line of `offset`. */
export function explainJson(text: string, offset: number): YamlRefusal | undefined {
  if (!isJson(text)) return undefined;
  const { start, line } = findLine(text, offset);
  const slips = listJsonSlips(text);
  const first = slips.find(({ kind }) => JSON_FAULTS.has(kind));
  const [reason, hint] = (first && JSON_FAULTS.get(first.kind)) ?? [];
  if (!first || !reason || !hint || first.start > start + line.length) return undefined;
  const alike = first.repair.length > 0 ? slips.filter(({ kind }) => kind === first.kind) : [];
  const repair = alike.flatMap((each) => each.repair);
  const message = `This is not valid JSON: ${reason}.`;
  return new YamlRefusal("yaml-syntax", message, hint, first.start, repair);
}

/** An unclosed quote is noticed lines later. This is where it opens: `key: "value` */
function findUnclosedQuote(text: string, offset: number): YamlRefusal | undefined {
  const { start, line } = findLine(text, offset);
  const opening = /^ *(?:- +|[\w-]+: +)(?="[^"\n]*$|'[^'\n]*$)/m.exec(
    text.slice(0, start + line.length),
  );
  const hint = "Close it, or put the whole value in the other kind of quotes.";
  return opening
    ? refuseSyntax("a quote is not closed", hint, opening.index + opening[0].length)
    : undefined;
}

/** `a: 1` above an indented `b: 2` is reported at the 1, but the second line is the one to move. */
function findOverIndented(text: string, offset: number): YamlRefusal | undefined {
  const { start, line } = findLine(text, offset);
  const next = findLine(text, start + line.length + 1);
  const indent = next.line.search(/\S/);
  const isOneValue = /^[ -]*[\w-]+: +(?!.*: )\S/.test(line);
  if (!isOneValue || indent <= line.search(/[^ -]/)) return undefined;
  if (next.line.slice(0, indent).includes("\t")) return refuseSyntax(...TAB_INDENTS, next.start);
  return refuseSyntax(
    "the line is indented further than the key above it",
    ALIGN_IT,
    next.start + indent,
  );
}

/** If no line is indented with spaces, each tab is one level, and so the fix is certain. */
function findTabIndents(text: string, line: string, offset: number): YamlRefusal | undefined {
  // A `|` block may hold tabs of its own.
  if (!line.startsWith("\t") || /^\t* +\S|: +[|>]/m.test(text)) return undefined;
  const repair = Array.from(text.matchAll(/^\t+/gm), ({ 0: tabs, index }) => ({
    start: index,
    end: index + tabs.length,
    text: "  ".repeat(tabs.length),
  }));
  return refuseSyntax(...TAB_INDENTS, offset, repair);
}

/** `password: @x7`, `password: *!x7`. One word can mean only itself, unless it may be an alias. */
export function findReservedStart(text: string, offset: number): YamlRefusal | undefined {
  const { start, line } = findLine(text, offset);
  const [, before, value] = /^( *[\w-]+: +)([@%`*&!>|,\]}]\S*(?=\s*$))/.exec(line) ?? [];
  if (before === undefined || value === undefined) return undefined;
  const from = start + before.length;
  const edit = { start: from, end: from + value.length, text: `'${value.replaceAll("'", "''")}'` };
  const isDoubtful = /^(?:[*&!][\w-]*|[|>][-+\d]*)$/.test(value);
  const reason = "a value starts with a character that has a meaning in YAML";
  return refuseSyntax(reason, "Put the value in single quotes.", from, isDoubtful ? [] : [edit]);
}

function findCause(text: string, { code, pos: [offset] }: YAMLError): YamlRefusal {
  const { line } = findLine(text, offset);
  const isMeantAsJson = isJson(text);
  const repairable = isMeantAsJson
    ? undefined
    : (findTabIndents(text, line, offset) ?? findReservedStart(text, offset));
  if (repairable) return repairable;
  if (TEMPLATE.test(line))
    return refuseSyntax("a template was not filled in", "Render it first.", offset);
  const patterns = isMeantAsJson ? PASTED : [...PASTED, ...TYPED];
  const [, ...seen] = patterns.find(([pattern]) => pattern.test(line)) ?? [];
  if (seen.length === 2) return refuseSyntax(...seen, offset);

  if (isMeantAsJson) {
    const isAtEnd = text.slice(offset).trim() === "";
    const explained = explainJson(text, offset);
    if (explained) return explained;
    const last = Math.max(0, text.trimEnd().length - 1);
    if (isAtEnd) return refuseSyntax("a brace or a bracket is not closed", "Close it.", last);
  } else if (code === "BLOCK_AS_IMPLICIT_KEY") {
    const explained = findOverIndented(text, offset);
    if (explained) return explained;
  } else if (code === "MISSING_CHAR") {
    const explained = findUnclosedQuote(text, offset);
    if (explained) return explained;
  } else if (code === "BAD_INDENT") {
    const above = findLine(text, Math.max(0, findLine(text, offset).start - 1));
    const bracket = /^ *[\w-]+: +[[{][^\]}]+$/.test(above.line); // a: [b, c
    if (bracket)
      return refuseSyntax("a bracket is not closed", `Close it. ${QUOTE_IT}`, above.start);
  }
  return refuseSyntax(...(BY_CODE.get(code) ?? ["something is misplaced", QUOTE_IT]), offset);
}

export function explainSyntaxError(text: string, error: YAMLError): YamlRefusal {
  const { code, message, hint, offset, repair } = findCause(text, error);
  const inOwnSyntax = isJson(text) ? message.replace("valid YAML", "valid JSON") : message;
  return new YamlRefusal(code, inOwnSyntax, hint, offset, repair);
}
