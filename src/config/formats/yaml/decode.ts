// What a Go field receives of a node, and why it may refuse it.
import type { Problem } from "../../engine/finding.js";
import type { Key, Section } from "../../engine/table.js";
import type { Decoded, Shape } from "../../engine/value-types.js";
import type { Decoder } from "./decoders.js";
import { resolve } from "../../../shared/yaml/scalars.js";
import { isNullNode, type YamlNode, type YamlScalar } from "../../../shared/yaml/tree.js";

/** The node that does not fit. It may be deep inside the value, and then `shape` is that of its own place. */
export class Mismatch {
  constructor(
    readonly node: YamlNode,
    readonly shape: Shape,
    /** How many maps of the value enclose it. */
    readonly depth = 0,
  ) {}
}

export const TEXT_SHAPE: Shape = { kind: "text" };

/** What Go's field holds after a null. */
function getZero({ kind }: Shape): Decoded {
  return { text: "", boolean: false, integer: 0, float: 0, list: [], map: {} }[kind];
}

function decodeScalar(node: YamlScalar, shape: Shape, key: Key, decoder: Decoder) {
  const value = resolve(node);
  if (value === undefined) return undefined;
  if (value === null) return getZero(shape);
  if (typeof value === "string") return shape.kind === "text" ? value : undefined;
  if (shape.kind === "text") {
    return key.refusesBareScalars ? undefined : decoder.asText(value, node.text);
  }
  if (typeof value === "boolean") return shape.kind === "boolean" ? value : undefined;

  const number = Number(value);
  if (shape.kind === "float") return Number.isFinite(number) ? number : undefined;
  if (shape.kind !== "integer") return undefined;
  // Adding 0 turns -0 into 0.
  const whole = Math.trunc(number) + 0;
  const fits = whole >= shape.min && whole <= shape.max;
  return fits && (decoder.dropsFractions || whole === number) ? whole : undefined;
}

export function decode(
  node: YamlNode,
  shape: Shape,
  key: Key,
  decoder: Decoder,
): Decoded | Mismatch {
  if (node.kind === "scalar") {
    return decodeScalar(node, shape, key, decoder) ?? new Mismatch(node, shape);
  }
  if (node.kind === "list" && shape.kind === "list") {
    const items = node.items.map((item) => decode(item, TEXT_SHAPE, key, decoder));
    return items.find((item) => item instanceof Mismatch) ?? (items as string[]);
  }
  if (node.kind !== "map" || shape.kind !== "map") return new Mismatch(node, shape);

  // Without a prototype, so that a name may be "__proto__".
  const values = Object.create(null) as Record<string, Decoded>;
  for (const { name, entry, isDiscarded } of decoder.listPairs(node)) {
    if (isDiscarded) continue;
    const value = decode(entry.value, shape.of, key, decoder);
    if (value instanceof Mismatch) return new Mismatch(value.node, value.shape, value.depth + 1);
    values[name] = value;
  }
  return values;
}

const A_MAP = "a block of indented `key: value` lines";
const STOPS = "The controller stops at a value of the wrong type.";

function describeShape(shape: Shape, isJson: boolean): string {
  if (shape.kind === "map") return isJson ? "an object" : A_MAP;
  return {
    text: "text",
    boolean: "true or false, without quotes",
    float: "a number, without quotes",
    integer: "a whole number, without quotes",
    list: "a list",
  }[shape.kind];
}

function suggestCure({ node, shape }: Mismatch, key: Key): string {
  if (shape.kind === "list") return 'Write it as ["a", "b"], with an item for each value.';
  if (shape.kind === "integer" && node.kind === "scalar" && /^-?\d+$/.test(node.text)) {
    const isOutOfRange = node.style === "plain";
    if (isOutOfRange) return `It takes ${shape.min} to ${shape.max}.`;
  }
  if (shape.kind !== "text") return STOPS;
  if (node.kind === "scalar")
    return "Put it in quotes, so that it is not taken for a number or a boolean.";
  if (node.kind === "list" && (key.type.hasItems ?? key.holdsItems)) {
    return "Write the items as one text, with commas between them.";
  }
  if (node.kind === "map" && key.holdsItems) return "Write it as one text, such as a=b,c=d.";
  return "If the value holds brackets, braces or a colon, put it in quotes.";
}

/** `path` is that of the key. A name inside its value is never repeated, and shows as `*`. */
export function explainMismatch(mismatch: Mismatch, key: Key, path: string, isJson: boolean) {
  const fullPath = path + ".*".repeat(mismatch.depth);
  const isItem = key.type.shape.kind === "list" && mismatch.shape.kind === "text";
  const subject = isItem ? `Each item of ${path}` : fullPath;
  const message = `${subject} must be ${describeShape(mismatch.shape, isJson)}.`;
  const problem: Problem = { code: "wrong-type", message, hint: suggestCure(mismatch, key) };
  return { problem, path: fullPath };
}

/** Why Go refuses `node` for a section. `isWhole` is false for one item of a list or one name of many. */
export function explainSection(
  node: YamlNode,
  section: Section,
  path: string,
  isWhole: boolean,
  isJson: boolean,
): Problem {
  const aMap = isJson ? "an object" : A_MAP;
  let expected = aMap;
  if (isWhole && section.listField) expected = "a list";
  if (isWhole && section.namedField) expected = "a map with an entry for each name";
  let hint = STOPS;
  if (node.kind === "list" && !isJson) hint = "Write its keys without dashes.";
  if (node.kind === "scalar" && !isNullNode(node) && /^[\w-]+[:=]\S|^[\w-]+ +=/.test(node.text)) {
    hint = "Write each key as `key: value`, with a space after the colon.";
  }
  return { code: "wrong-type", message: `${path} must be ${expected}.`, hint };
}
