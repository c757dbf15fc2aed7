// Matches the keys of a map with the rows of a table. Reading, checking and editing all start here.
import { memoize } from "../../../shared/memoize.js";
import type { Span } from "../../../shared/text/edits.js";
import { isRead, type Key, needsName, type Section } from "../../engine/table.js";
import type { Decoder, Pair } from "./decoders.js";
import type { Slot } from "./splice.js";
import type { YamlMap } from "../../../shared/yaml/tree.js";

/** A key of the file, with the key or the section that Go takes it for. If neither, Go skips it. */
export interface Member extends Pair {
  readonly key: Key | undefined;
  readonly section: Section | undefined;
}

/** One use of a section. It should hold a map, but may be null or of a wrong type. */
export interface SectionUse extends Slot {
  /** The name of a named section, the index of a list's item, or empty. */
  readonly name: string;
  /** The key that opens it, or the start of a list's item. */
  readonly span: Span;
  /** A later one of the same name takes its place. */
  readonly isReplaced: boolean;
  readonly isDiscarded: boolean;
}

export const getSlot = ({ holder, entry }: Pair): Slot => ({ holder, item: entry });

const indexByName = <Row extends Key | Section>(rows: readonly Row[], decoder: Decoder) =>
  new Map(rows.map((row) => [decoder.fold(row.name), row]));

const getKeyIndexer = /* @__PURE__ */ memoize((decoder: Decoder) =>
  memoize((section: Section) => indexByName(section.keys, decoder)),
);

/** The members of a map that stands for `parent`, in the order in which Go applies them. */
export function listMembers(
  map: YamlMap,
  parent: Section,
  decoder: Decoder,
  consumer?: string,
): Member[] {
  const keys = getKeyIndexer(decoder)(parent);
  const sections = indexByName(
    (parent.sections ?? []).filter((each) => isRead(each, "", consumer)),
    decoder,
  );
  return decoder.listPairs(map).map((pair) => {
    const name = decoder.fold(pair.name);
    return { ...pair, key: keys.get(name), section: sections.get(name) };
  });
}

/** The uses of `section` in the value of `pair`; `undefined` if that is not the list or map it must be. */
export function listInstances(
  pair: Pair,
  section: Section,
  decoder: Decoder,
): SectionUse[] | undefined {
  const { key, value } = pair.entry;
  const single = { isReplaced: false, isDiscarded: false };
  if (!needsName(section)) return [{ ...getSlot(pair), ...single, name: "", span: key }];
  if (section.listField) {
    if (value.kind !== "list") return undefined;
    return value.slots.map((item, index) => {
      const span = { start: item.written.start, end: item.written.start + 1 };
      return { holder: value, item, ...single, name: String(index), span };
    });
  }
  if (value.kind !== "map") return undefined;
  const pairs = decoder.listPairs(value);
  const last = new Map(pairs.map((each) => [each.name, each]));
  return pairs.map((each) => {
    const { name, entry, isDiscarded } = each;
    return {
      ...getSlot(each),
      name,
      span: entry.key,
      isReplaced: last.get(name) !== each,
      isDiscarded,
    };
  });
}
