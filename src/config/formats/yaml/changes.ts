// What a change asks for, as data to write or as steps to take.
import type { SectionChange } from "../../engine/format.js";
import { needsName, type Section } from "../../engine/table.js";
import { type Decoded, isPlainObject, isSameValue } from "../../engine/value-types.js";
import type { Holder, Slot } from "./splice.js";
import { isMerge, type YamlList, type YamlMap } from "../../../shared/yaml/tree.js";
import type { YamlData } from "./write.js";

type DecodedMap = Readonly<Record<string, Decoded>>;

const isList = (value: unknown): value is readonly string[] => Array.isArray(value);
const isMap = (value: unknown): value is DecodedMap => isPlainObject(value);

export function toData(value: Decoded): YamlData {
  if (!isMap(value)) return value;
  return new Map(Object.entries(value).map(([name, each]) => [name, toData(each)]));
}

/** Whether the change only removes, so that a section that is missing need not be added for it. */
export function isEmptyChange({ isRemoval, keys, sections }: SectionChange): boolean {
  if (isRemoval) return true;
  const asksNothing = keys.length === 0 && sections.length === 0;
  return !asksNothing && keys.every(({ value }) => value === null) && sections.every(isEmptyChange);
}

/** Whether the change replaces the whole list of `section`, so that its items have numbers for names. */
export function replacesList({ sections }: SectionChange, section: Section): boolean {
  const isRemoved = sections.some((each) => each.section === section && each.removesAll);
  return isRemoved && section.listField !== undefined;
}

/** A new section with all that the change sets in it. An item that `isNamed` gets its name as a key. */
export function buildContents(change: SectionChange, isNamed = true): Map<string, YamlData> {
  const { section, name, keys, sections } = change;
  const contents = new Map<string, YamlData>();
  const nameKey = section.keys.find(({ field }) => field === section.matchBy);
  if (nameKey && isNamed) contents.set(nameKey.name, name);
  for (const { key, value } of keys) if (value !== null) contents.set(key.name, toData(value));

  const wanted = sections.filter((each) => !isEmptyChange(each));
  for (const inner of new Set(wanted.map((each) => each.section))) {
    const uses = wanted.filter((each) => each.section === inner);
    const areNamed = !replacesList(change, inner);
    const byName = new Map(uses.map((each) => [each.name, buildContents(each, areNamed)]));
    if (inner.listField) contents.set(inner.name, [...byName.values()]);
    else contents.set(inner.name, needsName(inner) ? byName : (byName.get("") ?? null));
  }
  return contents;
}

type ItemStep =
  | { readonly kind: "remove"; readonly slot: Slot }
  | { readonly kind: "replace"; readonly slot: Slot; readonly value: Decoded }
  | {
      readonly kind: "add";
      readonly holder: Holder;
      readonly name?: string;
      readonly value: Decoded;
    };

/** Each step reads the file again, so a long list or a large map is written anew. */
const MAX_STEPS = 20;

function planListStep(
  holder: YamlList,
  old: readonly string[],
  wanted: readonly string[],
): ItemStep | undefined {
  if (old.length + wanted.length > MAX_STEPS || !old.some((item) => wanted.includes(item)))
    return undefined;
  const unwanted = holder.slots[old.findIndex((item) => !wanted.includes(item))];
  if (unwanted) return { kind: "remove", slot: { holder, item: unwanted } };
  const next = wanted[old.length];
  const isPrefix = old.every((item, index) => item === wanted[index]);
  return isPrefix && next !== undefined ? { kind: "add", holder, value: next } : undefined;
}

function planMapStep(holder: YamlMap, old: DecodedMap, wanted: DecodedMap): ItemStep | undefined {
  const isOrdinary =
    !holder.pairs.some(isMerge) &&
    holder.pairs.length === Object.keys(old).length &&
    holder.pairs.every(({ key }) => Object.hasOwn(old, key.text));
  const names = [...new Set([...Object.keys(old), ...Object.keys(wanted)])];
  const lookUp = (map: DecodedMap, name: string) =>
    Object.hasOwn(map, name) ? map[name] : undefined;
  const changed = names.filter((name) => !isSameValue(lookUp(old, name), lookUp(wanted, name)));
  const keepsSome = Object.keys(old).some((name) => Object.hasOwn(wanted, name));
  const [name] = changed;
  if (name === undefined || changed.length > MAX_STEPS || !isOrdinary || !keepsSome)
    return undefined;

  const [item, value] = [holder.entries.get(name), lookUp(wanted, name)];
  if (!item) return value === undefined ? undefined : { kind: "add", holder, name, value };
  const slot = { holder, item };
  return value === undefined ? { kind: "remove", slot } : { kind: "replace", slot, value };
}

/** The next small step from the `old` value of a list or a map; none if it is best written anew. */
export function planItemStep(
  node: Holder,
  old: Decoded | undefined,
  wanted: Decoded,
): ItemStep | undefined {
  if (node.kind === "list")
    return isList(old) && isList(wanted) ? planListStep(node, old, wanted) : undefined;
  return isMap(old) && isMap(wanted) ? planMapStep(node, old, wanted) : undefined;
}
