/**
 * Reads `metadata.managedFields`, the API server's record of which client sent which field. The
 * server makes it before admission runs, so what admission adds is in no client's record.
 *
 * A record is a tree like the object's own: `{ "f:spec": { "f:volumes": { 'k:{"name":"a"}': {} } } }`.
 */
import { readField, isJsonObject, type JsonObject, readPath } from "../json.js";
import { satisfies } from "./overlay.js";

/** Every client's record of one place in an object. */
export type Records = readonly JsonObject[];

export function readRecords(object: unknown): Records {
  const entries = readPath(object, "metadata.managedFields");
  if (!Array.isArray(entries)) return [];
  return entries.map((entry) => readField(entry, "fieldsV1")).filter(isJsonObject);
}

export function readFieldRecords(ofMap: Records, key: string): Records {
  return ofMap.map((record) => readField(record, `f:${key}`)).filter(isJsonObject);
}

/**
 * A look-up of each item's records. There is none for a list that is recorded only as a whole, as
 * `tolerations` is, or not at all.
 */
export function indexRecordsByItem(ofList: Records): ((item: unknown) => Records) | undefined {
  const items = ofList
    .flatMap((record) => Object.entries(record))
    .filter(([name]) => name.startsWith("k:"))
    .map(([name, record]) => ({
      identity: JSON.parse(name.slice("k:".length)) as unknown,
      record,
    }));
  if (items.length === 0) return undefined;
  return (item) =>
    items
      .filter(({ identity }) => satisfies(item, identity))
      .map(({ record }) => record)
      .filter(isJsonObject);
}
