/** Finds sections and keys in a table as gcfg does: in any letter case, but with their dashes. */
import { memoize } from "../../../shared/memoize.js";
import type { Key, Section } from "../../engine/table.js";
import { foldName } from "./characters.js";

const NONE: readonly Section[] = [];

export type Finder<T> = (name: string) => T | undefined;

export const makeFinder = /* @__PURE__ */ memoize(
  <T extends { readonly name: string }>(rows: readonly T[]): Finder<T> => {
    // Most files spell a name as its table does, and that look-up needs no folding.
    const index = new Map(
      rows.flatMap((row) => [row.name, foldName(row.name)].map((each) => [each, row])),
    );
    return (name) => index.get(name) ?? index.get(foldName(name));
  },
);

export function findSection(root: Section, name: string): Section | undefined {
  return makeFinder(root.sections ?? NONE)(name);
}

export function findKey(section: Section, name: string): Key | undefined {
  return makeFinder(section.keys)(name);
}

/** The first section that has a key of this name. */
export function findKeysSection(root: Section, name: string): Section | undefined {
  return root.sections?.find((section) => findKey(section, name));
}
