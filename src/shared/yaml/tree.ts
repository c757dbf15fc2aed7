// The tree that the package reads YAML into. Scalars stay text, since Go's readers let the field
// decide what a scalar means, and every node keeps its place, so that it can be edited.
import { CST, isAlias, isMap, isScalar, type ParsedNode, type Scalar } from "yaml";
import type { Span } from "../text/edits.js";
import { findReservedStart } from "./explain.js";
import { refuseSyntax, QUOTE_IT, refuseSize } from "./refusals.js";

const MAX_ALIASES = 100;
const MAX_EXPANDED_SIZE = 4 * 2 ** 20;
/** What a node weighs beside its text, so that aliases cannot multiply empty nodes freely. */
const NODE_SIZE = 64;
const STANDARD_TAG = "tag:yaml.org,2002:";

export type YamlSpan = Span;

export interface YamlScalar extends YamlSpan {
  readonly kind: "scalar";
  /** What a Go string field receives: `0123` and `yes` keep their text, and null is empty. */
  readonly text: string;
  readonly style: "plain" | "quoted" | "block";
  /** Nothing, `~` or `null`, without quotes. */
  readonly isNull: boolean;
  /** The tag before it, such as `!!str` or `!vault`. */
  readonly tag?: string;
}

/** The value of a key, or an item of a list. */
export interface YamlItem {
  readonly value: YamlNode;
  /** Where it is written. For an alias that is the `*name`, while `value` stands at the anchor. */
  readonly written: YamlSpan;
}

export interface YamlEntry extends YamlItem {
  readonly key: YamlScalar;
}

export interface YamlMap extends YamlSpan {
  readonly kind: "map";
  /** Whether it is written between braces. */
  readonly isFlow: boolean;
  /** As written, with repeats and merge keys (`<<`). */
  readonly pairs: readonly YamlEntry[];
  /** By name, with merge keys applied as the YAML standard asks. Of a repeated key, the last. */
  readonly entries: ReadonlyMap<string, YamlEntry>;
  /** The entries that a later one of the same name replaced. */
  readonly replaced: readonly YamlEntry[];
}

export interface YamlList extends YamlSpan {
  readonly kind: "list";
  /** Whether it is written between brackets. */
  readonly isFlow: boolean;
  readonly items: readonly YamlNode[];
  /** The same items, with where each is written. */
  readonly slots: readonly YamlItem[];
}

/** An alias is the very node that it names, so the tree has no cycles. */
export type YamlNode = YamlScalar | YamlMap | YamlList;

export const isNullNode = (node: YamlNode) => node.kind === "scalar" && node.isNull;

export const isMerge = ({ key }: YamlEntry) => key.text === "<<" && key.style === "plain";

export const isAliased = ({ value, written }: YamlItem) => value.start !== written.start;

/** The maps that a merge key brings in, of which the first counts most. */
export function listMergedMaps({ key, value }: YamlEntry): YamlMap[] {
  return (value.kind === "list" ? value.items : [value]).map((base) => {
    if (base.kind !== "map") throw refuseSyntax("`<<` takes only maps", "Name a map.", key.start);
    return base;
  });
}

function buildMap(pairs: readonly YamlEntry[], isFlow: boolean, span: YamlSpan): YamlMap {
  const entries = new Map<string, YamlEntry>();
  const replaced: YamlEntry[] = [];
  for (const entry of pairs.filter((pair) => !isMerge(pair))) {
    const earlier = entries.get(entry.key.text);
    if (earlier) replaced.push(earlier);
    entries.set(entry.key.text, entry);
  }
  for (const base of pairs.filter(isMerge).flatMap(listMergedMaps)) {
    for (const [name, entry] of base.entries) if (!entries.has(name)) entries.set(name, entry);
  }
  return { kind: "map", isFlow, pairs, entries, replaced, ...span };
}

function readStyle({ type, tag }: Scalar.Parsed): YamlScalar["style"] {
  if (type === "BLOCK_LITERAL" || type === "BLOCK_FOLDED") return "block";
  return type === "PLAIN" && tag !== `${STANDARD_TAG}str` ? "plain" : "quoted";
}

function readScalarText(parsed: Scalar.Parsed, written: string): string {
  if (parsed.type !== "QUOTE_DOUBLE") return parsed.source;
  // The package joins such a value from single characters, which takes 32 bytes for each.
  if (!/[\\\n]/.test(written)) return written.slice(1, -1);
  if (!written.includes("\\'")) return parsed.source;
  // Go takes `\'` for `'`, which the standard and the package do not.
  const source = written.replace(/\\[^]/g, (escape) => (escape === "\\'" ? "'" : escape));
  const token = { type: "double-quoted-scalar", offset: 0, indent: 0, source } as const;
  return CST.resolveAsScalar(token, true, () => undefined).value;
}

/** Turns the `yaml` package's nodes into ours, and counts what the aliases would expand to. */
export class TreeBuilder {
  readonly #anchors = new Map<string, { node: YamlNode; size: number }>();
  readonly #text: string;
  readonly #base: number;
  #aliases = 0;
  #size = 0;

  /** `text` is what the package parsed, and `base` is where that starts in the whole file. */
  constructor(text: string, base: number) {
    this.#text = text;
    this.#base = base;
  }

  /** A value that is left out is null, and stands at `offset`. */
  build(parsed: ParsedNode | null, offset = this.#base): YamlItem {
    if (!parsed) {
      const written = { start: offset, end: offset };
      const value = { kind: "scalar", text: "", style: "plain", isNull: true, ...written } as const;
      return { value, written };
    }
    const span = { start: this.#base + parsed.range[0], end: this.#base + parsed.range[1] };
    if (isAlias(parsed)) return { value: this.#resolve(parsed.source, span.start), written: span };

    const sizeBefore = this.#size;
    this.#size += NODE_SIZE;
    let node: YamlNode;
    if (isScalar(parsed)) {
      node = this.#buildScalar(parsed, span);
    } else if (isMap<ParsedNode, ParsedNode | null>(parsed)) {
      const pairs = parsed.items.map(({ key, value }) => this.#buildEntry(key, value));
      const isFlow = parsed.flow === true;
      node = buildMap(pairs, isFlow, isFlow ? span : extendToLastItem(pairs, span));
    } else {
      const slots = parsed.items.map((item) => this.build(item, span.start));
      const items = slots.map(({ value }) => value);
      const isFlow = parsed.flow === true;
      node = {
        kind: "list",
        isFlow,
        items,
        slots,
        ...(isFlow ? span : extendToLastItem(slots, span)),
      };
    }
    if (parsed.anchor) this.#anchors.set(parsed.anchor, { node, size: this.#size - sizeBefore });
    return { value: node, written: node };
  }

  #buildScalar(parsed: Scalar.Parsed, span: YamlSpan): YamlScalar {
    const text = readScalarText(parsed, this.#text.slice(parsed.range[0], parsed.range[1]));
    const style = readStyle(parsed);
    const isUntyped = style === "plain" && parsed.tag === undefined;
    const isNull =
      (isUntyped || parsed.tag === `${STANDARD_TAG}null`) && /^(|~|null|Null|NULL)$/.test(text);
    this.#size += text.length;
    const scalar = { kind: "scalar", text: isNull ? "" : text, style, isNull, ...span } as const;
    return parsed.tag ? { ...scalar, tag: parsed.tag.replace(STANDARD_TAG, "!!") } : scalar;
  }

  #buildEntry(parsedKey: ParsedNode, parsedValue: ParsedNode | null): YamlEntry {
    const { value: key, written } = this.build(parsedKey);
    if (key.kind !== "scalar") {
      const hint = `If this is a template such as {{ name }}, fill it in. ${QUOTE_IT}`;
      throw refuseSyntax("a key is itself a map or a list", hint, key.start);
    }
    const { start, end } = written;
    if (start === end && !key.tag)
      throw refuseSyntax("a colon has no key before it", QUOTE_IT, start);
    return { key: { ...key, start, end }, ...this.build(parsedValue, end) };
  }

  #resolve(name: string, offset: number): YamlNode {
    const anchor = this.#anchors.get(name);
    if (!anchor) {
      const explained = findReservedStart(this.#text, offset - this.#base)?.moveBy(this.#base);
      throw (
        explained ?? refuseSyntax("a value starts with `*` but names no anchor", QUOTE_IT, offset)
      );
    }
    this.#size += anchor.size;
    if (++this.#aliases > MAX_ALIASES) throw refuseSize(`more than ${MAX_ALIASES} aliases`);
    if (this.#size > MAX_EXPANDED_SIZE) throw refuseSize("aliases that expand too far");
    return anchor.node;
  }
}

/** The `yaml` package counts the comments after an indented block as part of it. We do not. */
function extendToLastItem(items: readonly YamlItem[], { start, end }: YamlSpan): YamlSpan {
  return { start, end: items.at(-1)?.written.end ?? end };
}

/** The nodes that an alias names, and every node inside them. */
export function findSharedNodes(root: YamlNode): Set<YamlNode> {
  const shared = new Set<YamlNode>();
  const visit = (node: YamlNode, isShared: boolean) => {
    if (isShared) shared.add(node);
    if (node.kind === "scalar") return;
    for (const item of node.kind === "map" ? node.pairs : node.slots) {
      if (!shared.has(item.value)) visit(item.value, isShared || isAliased(item));
    }
  };
  visit(root, false);
  return shared;
}
