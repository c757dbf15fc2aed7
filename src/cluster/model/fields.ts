/** Reads fields of objects that nobody has checked. A field of the wrong type counts as left out. */
import { groupBy } from "../../shared/group-by.js";

export type Fields = Readonly<Record<string, unknown>>;

const NO_FIELDS: Fields = {};
const NO_ITEMS: readonly unknown[] = [];

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function readField(value: unknown, ...path: string[]): unknown {
  let found = value;
  for (const key of path) found = isFields(found) ? found[key] : undefined;
  return found;
}

/** A number or a boolean counts as its text, because YAML leaves the choice to the reader. */
export function readText(value: unknown, ...path: string[]): string | undefined {
  const found = readField(value, ...path);
  if (typeof found === "string") return found;
  return typeof found === "number" || typeof found === "boolean" ? String(found) : undefined;
}

export function readCount(value: unknown, ...path: string[]): number | undefined {
  const count = Number(readText(value, ...path));
  return Number.isNaN(count) ? undefined : count;
}

/** In epoch milliseconds. JSON has a time as text, and client-node as a `Date`. */
export function readTime(value: unknown, ...path: string[]): number | undefined {
  const found = readField(value, ...path);
  const time = found instanceof Date ? found.getTime() : Date.parse(readText(found) ?? "");
  return Number.isNaN(time) ? undefined : time;
}

export function readMap(value: unknown, ...path: string[]): Fields {
  const found = readField(value, ...path);
  return isFields(found) ? found : NO_FIELDS;
}

export function readList(value: unknown, ...path: string[]): readonly unknown[] {
  const found = readField(value, ...path);
  return Array.isArray(found) ? found : NO_ITEMS;
}

export function readTexts(value: unknown, ...path: string[]): string[] {
  return readList(value, ...path).flatMap((item) => readText(item) ?? []);
}

/** The item of a list whose field `key` is `wanted`. */
export function findItem(items: readonly unknown[], key: string, wanted: string | undefined) {
  return wanted === undefined ? undefined : items.find((item) => readText(item, key) === wanted);
}

/** The items whose key another item has too. An item with no key is not among them. */
export function listRepeated<Item>(
  items: Iterable<Item>,
  getKey: (item: Item) => string | undefined,
): Item[] {
  return [...groupBy(items, getKey)].flatMap(([key, group]) =>
    key !== undefined && group.length > 1 ? group : [],
  );
}
