/** What the steps of writing share. */
import type { Diagnostic } from "../../../shared/result.js";
import { reportWrongType } from "../../engine/changes.js";
import type { Values } from "../../engine/table.js";
import { dropUndefined, isPlainObject } from "../../engine/value-types.js";
import type { VSphereTable } from "./keys.js";

export type Fields = Readonly<Record<string, unknown>>;

/** What a conversion reads, and where it puts its problems. */
export interface WriteContext {
  readonly table: VSphereTable;
  /** What the file sets now. Empty for a new file. */
  readonly values: Values;
  readonly problems: Diagnostic[];
}

/** A named list by name, less the names. It may be given as an object, in which `null` removes an item. */
export function indexByName(
  list: unknown,
  nameField: string,
  path: string,
  { problems }: WriteContext,
) {
  if (isPlainObject(list)) return new Map(Object.entries(dropUndefined(list)));
  const items = new Map<string, unknown>();
  for (const item of Array.isArray(list) ? (list as unknown[]) : [undefined]) {
    const { [nameField]: name, ...rest } = isPlainObject(item) ? item : {};
    if (typeof name === "string" && !items.has(name)) items.set(name, rest);
    else problems.push(reportWrongType(path, `a list of objects, each with its own ${nameField}`));
  }
  return items;
}
