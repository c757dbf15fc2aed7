// The one way the package reads YAML. The `yaml` package finds the structure; this file bounds its
// work and keeps its messages, which quote the source, to itself.
import { Composer, type CST, Lexer, Parser, type YAMLError } from "yaml";
import { failure, type Result, makeResult } from "../result.js";
import { Lines } from "../text/lines.js";
import { explainSyntaxError } from "./explain.js";
import { makeGoLexer } from "./lexer.js";
import { refuseSyntax, QUOTE_IT, refuseSize, YamlRefusal } from "./refusals.js";
import { TreeBuilder, type YamlNode } from "./tree.js";

export type { YamlEntry, YamlList, YamlMap, YamlNode, YamlScalar, YamlSpan } from "./tree.js";

const MAX_LENGTH = 2 * 2 ** 20;

export interface Limits {
  readonly tokens: number;
  readonly lines: number;
  readonly depth: number;
}

const CONFIG_LIMITS: Limits = { tokens: 20_000, lines: 30_000, depth: 64 };

/** The `yaml` package builds a costly error for each bad escape, so these count as tokens. */
function countDoubtfulEscapes(token: string): number {
  if (!token.startsWith('"')) return 0;
  return token.replace(/\\(?:[nrt"\\/]|u[\da-f]{4})/g, "").split("\\").length - 1;
}

/** The `yaml` package's syntax tree, given up as soon as it passes a limit. */
function* parseWithinLimits(text: string, limits: Limits, lexer: Lexer): Generator<CST.Token> {
  if (text.length > MAX_LENGTH) throw refuseSize(`more than ${MAX_LENGTH} characters`);
  if (text.split("\n", limits.lines + 1).length > limits.lines) {
    throw refuseSize(`more than ${limits.lines} lines`);
  }
  const parser = new Parser();
  let count = 0;
  for (const token of lexer.lex(text)) {
    count += 1 + countDoubtfulEscapes(token);
    if (count > limits.tokens) throw refuseSize(`more than ${limits.tokens} tokens`);
    if (parser.stack.length > limits.depth) throw refuseSize(`more than ${limits.depth} levels`);
    yield* parser.next(token);
  }
  yield* parser.end();
}

/** Whether Go reads past what the `yaml` package objects to. */
function isAllowedInGo(text: string, { code, message, pos: [offset] }: YAMLError): boolean {
  if (code === "BAD_DQ_ESCAPE") return text.startsWith("\\'", offset);
  return message.startsWith("Comments must be separated"); // a: "b"# c
}

/**
 * The `yaml` package does not let a CR alone end a line, and loses the indentation after a byte-order
 * mark. A line feed stands in for each, so that no offset changes.
 */
export const normalise = (text: string) => text.replace(/^\ufeff|\r(?!\n)/g, "\n");

function compose(text: string, base: number, limits: Limits, lexer: Lexer): YamlNode[] {
  const builder = new TreeBuilder(text, base);
  const options = { schema: "failsafe", resolveKnownTags: false, uniqueKeys: false };
  const documents = new Composer(options).compose(parseWithinLimits(text, limits, lexer), true);
  return Array.from(documents, ({ errors, contents }) => {
    const error = errors.find((each) => !isAllowedInGo(text, each));
    if (error) throw explainSyntaxError(text, error).moveBy(base);
    return builder.build(contents).value;
  });
}

/** The documents of `text`, which starts at `base` in its file. Throws a {@link YamlRefusal}. */
export function parseTrees(written: string, base = 0, limits = CONFIG_LIMITS): YamlNode[] {
  const text = normalise(written);
  const trees = catchRefusal(() => compose(text, base, limits, new Lexer()), base);
  if (!(trees instanceof YamlRefusal)) return trees;
  // Go's way comes second, because the standard's finds the very line of a quote or a bracket that is never closed.
  const asGo =
    trees.code === "yaml-syntax"
      ? catchRefusal(() => compose(text, base, limits, makeGoLexer()))
      : trees;
  if (asGo instanceof YamlRefusal) throw trees;
  return asGo;
}

/** What `read` returns, or why it gave up. A fault of the `yaml` package is a refusal too. */
export function catchRefusal<T>(read: () => T, start = 0): T | YamlRefusal {
  try {
    return read();
  } catch (error) {
    return error instanceof YamlRefusal
      ? error
      : refuseSyntax("it cannot be read", QUOTE_IT, start);
  }
}

export function reportRefusal(
  { code, message, hint, offset }: YamlRefusal,
  lines: Lines,
): Result<never> {
  const place = offset === undefined ? {} : lines.locate({ start: offset, end: offset });
  return failure([{ code, severity: "error", message, hint, ...place }]);
}

/**
 * The documents of a YAML or JSON text: at least one, which is a null scalar if the text is empty.
 * A failure is one `yaml-syntax` or `yaml-too-large` error that quotes nothing.
 */
export function readYaml(text: string): Result<readonly YamlNode[]> {
  const trees = catchRefusal(() => parseTrees(text));
  return trees instanceof YamlRefusal ? reportRefusal(trees, new Lines(text)) : makeResult(trees);
}

/** The node under a path of keys, if there is one. */
export function findYamlNode(node: YamlNode | undefined, ...path: string[]): YamlNode | undefined {
  return path.reduce(
    (parent, key) => (parent?.kind === "map" ? parent.entries.get(key)?.value : undefined),
    node,
  );
}

/** What a Go string field at that path receives; `undefined` if it is absent or no scalar. */
export function readYamlText(node: YamlNode | undefined, ...path: string[]): string | undefined {
  const found = findYamlNode(node, ...path);
  return found?.kind === "scalar" ? found.text : undefined;
}

export { readYamlBoolean } from "./scalars.js";
