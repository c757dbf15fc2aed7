// A key's value as the validator sees it: what Go makes of it, what went wrong, and how to change it.
import type { Edit } from "../../../shared/text/edits.js";
import type { Item } from "../../engine/format.js";
import type { Key } from "../../engine/table.js";
import { type Decoded, type Shape, toText } from "../../engine/value-types.js";
import { getSlot } from "./bind.js";
import { decode, explainMismatch, Mismatch, TEXT_SHAPE } from "./decode.js";
import type { Decoder, Pair } from "./decoders.js";
import { guessMeaning, findMistake } from "./mistakes.js";
import { explainRefusal } from "./reader.js";
import { resolvePlain } from "../../../shared/yaml/scalars.js";
import { planReplace, type Slot } from "./splice.js";
import {
  isNullNode,
  type YamlList,
  type YamlNode,
  type YamlSpan,
} from "../../../shared/yaml/tree.js";
import { Verbatim, type YamlData } from "./write.js";

/** The file that is being looked at. */
export interface CheckedFile {
  readonly text: string;
  readonly decoder: Decoder;
  readonly isJson: boolean;
  /** The nodes that an alias names, and all inside them. To change one would change several places. */
  readonly shared: ReadonlySet<YamlNode>;
}

function fitToShape(shape: Shape, replacement: string | readonly string[]): YamlData | undefined {
  if (shape.kind === "list") return [replacement].flat();
  if (typeof replacement !== "string")
    return shape.kind === "text" ? replacement.join(",") : undefined;
  if (shape.kind === "text") return replacement;
  const fits = shape.kind !== "map" && typeof resolvePlain(replacement) !== "string";
  return fits ? new Verbatim(replacement) : undefined;
}

function rewriteSlot(file: CheckedFile, slot: Slot, data: YamlData | undefined): Edit[] {
  if (data === undefined || file.shared.has(slot.item.value)) return [];
  return planReplace(file.text, slot, data);
}

function findScalarMistake(file: CheckedFile, node: YamlNode, key: Key, decoded: Decoded) {
  if (node.kind !== "scalar") return undefined;
  const { text, shared } = file;
  const before = text.slice(Math.max(0, node.start - 200), node.start);
  return findMistake({
    key,
    node,
    decoded,
    source: text.slice(node.start, node.end),
    idleAnchor: shared.has(node) ? undefined : /[:-] +(&[\w-]+) *$/.exec(before)?.[1],
    after: text.slice(node.end, node.end + 1000).split(/[\r\n]/, 1)[0] ?? "",
  });
}

/** Where a value of the wrong type is shown. A block of several lines is shown at its key. */
export function chooseSpan(node: YamlNode, written: YamlSpan, key: YamlSpan): YamlSpan {
  return node.kind === "scalar" || node.isFlow ? written : key;
}

/** `slot` is that of the whole value, or of one item of a list, whose `shape` is then text. */
function readItem(
  file: CheckedFile,
  pair: Pair,
  slot: Slot,
  key: Key,
  shape: Shape,
  path: string,
): Item {
  const { value: node, written } = slot.item;
  const decoded = decode(node, shape, key, file.decoder);
  const span = written.start < written.end ? written : pair.entry.key;
  const rewrite: Item["rewrite"] = (meant) => rewriteSlot(file, slot, fitToShape(shape, meant));

  if (decoded instanceof Mismatch) {
    const { problem } = explainMismatch(decoded, key, path, file.isJson);
    const replacement = decoded.node === node ? guessMeaning(decoded, key) : undefined;
    const whole = shape === key.type.shape ? chooseSpan(node, span, pair.entry.key) : span;
    return {
      text: node.kind === "scalar" ? node.text : undefined,
      span: decoded.node === node ? whole : decoded.node,
      value: undefined,
      refusal: { ...problem, isError: !pair.isDiscarded, replacement },
      rewrite,
    };
  }
  const isListItem = shape !== key.type.shape;
  const value = key.type.read(isListItem ? [toText(decoded)] : decoded);
  const scalarText = node.kind === "scalar" ? node.text : undefined;
  return {
    text: typeof decoded === "string" ? decoded : scalarText,
    span,
    value: isNullNode(node) && !isListItem ? (key.default ?? value) : value,
    refusal: value === undefined ? { ...explainRefusal(key, path), isError: true } : undefined,
    mistake: findScalarMistake(file, node, key, decoded),
    rewrite,
  };
}

/** The list with several items in place of the one at `index`, unless that would retype another. */
function spliceItems(
  list: YamlList,
  index: number,
  items: readonly string[],
): YamlData | undefined {
  const texts = list.items.flatMap((item) => (item.kind === "scalar" ? item.text : []));
  return texts.length === list.items.length ? texts.toSpliced(index, 1, ...items) : undefined;
}

export function readItems(file: CheckedFile, pair: Pair, key: Key, path: string): Item[] {
  const { shape } = key.type;
  const { value: list } = pair.entry;
  if (shape.kind !== "list" || list.kind !== "list" || list.items.length === 0) {
    return [readItem(file, pair, getSlot(pair), key, shape, path)];
  }
  return list.slots.map((item, index) => {
    const one = readItem(file, pair, { holder: list, item }, key, TEXT_SHAPE, path);
    const rewrite: Item["rewrite"] = (meant) =>
      typeof meant === "string" || meant.length === 1
        ? one.rewrite(meant)
        : rewriteSlot(file, getSlot(pair), spliceItems(list, index, meant));
    return { ...one, rewrite };
  });
}
