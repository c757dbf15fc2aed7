// Finds provider IDs in what kubectl and jq print: Nodes, columns, or IDs alone.
import { readObjects, toNodes } from "./node-list.js";

export interface ListedId {
  /** The name of the Node that has it, if the input says. */
  readonly node?: string;
  /** Empty for a Node that has no ID. */
  readonly text: string;
}

// `{"kind": "List"`, `[`, and in YAML `apiVersion: v1` or `- metadata:`
const OBJECTS = /^ *[{[]|^(- )?(apiVersion|kind|items|metadata):(\s|$)/m;
// `aws:///i-1`, and the mistyped `aws:/i-1`
const HAS_SCHEME = /^[\w+.-]+:\//;
// `worker-1.example.com`
const NODE_NAME = /^[a-z\d][a-z\d.-]*$/;
// `NAME   PROVIDER-ID`, `PROVIDERID`
const HEADING = /^(NAME|NODE|PROVIDER|ID\b)[A-Z_. \t-]*$/;
/** What parts a row's columns. A single space may not, since a region's name can hold one. */
const COLUMN_GAP = new RegExp(
  [
    / +(?:->|=>|[|=:-])(?: +|$)/, // `a -> b`, `a | b`
    /\s{2,}|\t/, // `a   b`
    /(?<=^[\w.-]{1,253})(?:[,;=]|:$|:(?=\w+:\/))/, // `a,b`, `a=b`, `a:`, `a:aws:///i-1`
    /(?<=^[\w.-]{1,253}):? (?=.*:\/|<no|null$)/, // after the name in `a Ready aws:///i-1`
    / (?=[\w+.-]+:\/)/, // before the ID in that row
  ]
    .map(({ source }) => source)
    .join("|"),
);
// Each name and ID in `aws:///i-1 aws:///i-2` and `a=aws:///i-1,b=aws:///i-2`
const WORD = /[^\s,;=]+/g;
// What grep finds in `kubectl describe nodes`, or in YAML or JSON: `providerID: aws:///i-1,`
const LABELLED_ID = /^providerID: *(.*?),?$/i;
// `node/` in `node/worker-1`, as `kubectl get -o name` prints it
const KIND_PREFIX = /^node\//;
// No ID holds a double quote, and a single one only wraps a line: `"aws:///i-1"`, `'a b'`
const QUOTES = /"|^'|'$/g;
/** What custom columns, Go templates and jq print for a field that is not set. */
const UNSET = ["<none>", "<no value>", "null"];

const hasScheme = (text: string) => HAS_SCHEME.test(text);
const orEmpty = (text: string) => (UNSET.includes(text) ? "" : text);

/** What jsonpath prints when it is given no line break: IDs alone, or each after its Node's name. */
function pairWords(words: readonly string[]): ListedId[] {
  const isNameAt = (index: number) => NODE_NAME.test(words[index] ?? "");
  const arePairs = words.every((word, at) => (hasScheme(word) ? isNameAt(at - 1) : isNameAt(at)));
  if (!arePairs) return words.map((text) => ({ text }));
  return words.flatMap((node, at) => {
    const next = words[at + 1] ?? "";
    return isNameAt(at) ? { node, text: hasScheme(next) ? next : "" } : [];
  });
}

function readIdLine(line: string): ListedId[] {
  const labelled = LABELLED_ID.exec(line)?.[1];
  if (labelled !== undefined) return [{ text: orEmpty(labelled) }];
  const words = line.match(WORD) ?? [];
  if (words.filter(hasScheme).length > 1) return pairWords(words);

  const columns = line.split(COLUMN_GAP).map((column) => column.trim());
  const node = columns.find((column) => NODE_NAME.test(column) && !UNSET.includes(column));
  if (columns.length === 1 || node === undefined) return [{ text: orEmpty(line) }];
  const text = columns.find(hasScheme) ?? columns.find((column) => column !== node) ?? "";
  return [{ node, text: orEmpty(text) }];
}

function readIdLines(text: string): ListedId[] {
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => line.trim().replace(QUOTES, "").replace(KIND_PREFIX, ""));
  const ids = lines.filter((line) => line !== "" && !HEADING.test(line)).flatMap(readIdLine);
  if (ids.every(({ node }) => node === undefined)) return ids;
  // Among rows of a name and an ID, a name alone is a Node that has no ID.
  return ids.map((id) => (!id.node && NODE_NAME.test(id.text) ? { node: id.text, text: "" } : id));
}

/** An ID as jq gives it: text, null, or an object such as `{ name, providerID }`. */
function readIdValue(value: unknown): ListedId | undefined {
  if (value === null || typeof value === "string") return { text: value ?? "" };
  if (typeof value !== "object" || !("providerID" in value)) return undefined;
  const text = value.providerID ?? "";
  if (typeof text !== "string") return undefined;
  return "name" in value && typeof value.name === "string" ? { node: value.name, text } : { text };
}

/** The IDs in the text of `file`, in order. */
export function findIds(text: string, file: string): ListedId[] {
  if (!OBJECTS.test(text.replace(/^\uFEFF/, ""))) return readIdLines(text);
  const objects = readObjects(text, file);
  const ids = objects.map(readIdValue);
  if (ids.every((id) => id !== undefined)) return ids;
  return toNodes(objects, file).map(({ name, providerId }) => ({ node: name, text: providerId }));
}
