// The two ways in which Go programs fill a struct from YAML. They share a parser, and differ in how
// they match names, what a repeat does, and which scalar fits which field.
import { compareUtf8 } from "../../../shared/text-order.js";
import { refuseSyntax, type YamlRefusal } from "../../../shared/yaml/refusals.js";
import { formatFloat, resolve, type Resolved } from "../../../shared/yaml/scalars.js";
import {
  isMerge,
  listMergedMaps,
  type YamlEntry,
  type YamlMap,
  type YamlNode,
} from "../../../shared/yaml/tree.js";

/** One key of a map, as a decoder comes upon it. */
export interface Pair {
  readonly name: string;
  readonly entry: YamlEntry;
  /** The map in which it is written. That is another one if a merge key (`<<`) brought it in. */
  readonly holder: YamlMap;
  /** A later key of the same name replaces it, so Go never checks its type. */
  readonly isDiscarded: boolean;
}

export interface Decoder {
  /** The keys of a map in the order in which they are applied. */
  listPairs(map: YamlMap): Pair[];
  /** Two names are the same if this makes the same of them. */
  fold(name: string): string;
  /** What a text field receives of a number or a boolean that is `written` without quotes. */
  asText(value: NonNullable<Resolved>, written: string): string;
  /** Whether an integer field takes 1.5 for 1. */
  readonly dropsFractions: boolean;
  /** Whether null clears a text, a number or a boolean that the file has already set. */
  readonly clearsWithNull: boolean;
  /** Why the document is refused, whichever struct it is meant for. */
  findRefusal(root: YamlNode): YamlRefusal | undefined;
}

/** In Go a merge (`<<`) overrides the keys above it. In the YAML standard, those keys would win. */
function listWithMerges(holder: YamlMap): Pair[] {
  return holder.pairs.flatMap((entry) =>
    isMerge(entry)
      ? listMergedMaps(entry).reverse().flatMap(listWithMerges)
      : { name: entry.key.text, entry, holder, isDiscarded: false },
  );
}

/** gopkg.in/yaml.v2, straight into the struct. Names are exact, and text stays as it is written. */
export const YAML_V2: Decoder = {
  listPairs: listWithMerges,
  fold: (name) => name,
  asText: (_value, written) => written,
  dropsFractions: true,
  clearsWithNull: true,
  findRefusal: () => undefined,
};

const spellResolved = (value: NonNullable<Resolved>) =>
  typeof value === "number" ? formatFloat(value) : String(value);

function listInJsonOrder(map: YamlMap): Pair[] {
  const pairs = listWithMerges(map).map((pair) => {
    const name = spellResolved(resolve(pair.entry.key) ?? "");
    return { ...pair, name };
  });
  const last = new Map(pairs.map((pair) => [pair.name, pair]));
  return pairs
    .map((pair) => ({ ...pair, isDiscarded: last.get(pair.name) !== pair }))
    .sort((a, b) => compareUtf8(a.name, b.name));
}

/** JSON has no null key. Nor has it an infinity, which is found where a field is filled. */
function findNullKey(node: YamlNode): YamlRefusal | undefined {
  if (node.kind === "scalar") return undefined;
  const entries = node.kind === "map" ? node.pairs : [];
  const nameless = entries.find(({ key }) => key.isNull);
  if (nameless) return refuseSyntax("a key is null", "Put the key in quotes.", nameless.key.start);
  for (const child of node.kind === "map" ? entries.map(({ value }) => value) : node.items) {
    const refusal = findNullKey(child);
    if (refusal) return refusal;
  }
  return undefined;
}

/**
 * sigs.k8s.io/yaml, which turns the YAML into JSON with sorted keys and decodes that. Names match in
 * any letter case, and a bare number or boolean is read first and then spelt anew.
 */
export const THROUGH_JSON: Decoder = {
  listPairs: listInJsonOrder,
  fold: (name) => name.replaceAll("ſ", "s").toLowerCase(),
  asText: spellResolved,
  dropsFractions: false,
  clearsWithNull: false,
  findRefusal: findNullKey,
};
