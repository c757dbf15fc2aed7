/**
 * A table of keys: plain data that says what a file may hold. Reading, validating, did-you-mean,
 * masking, fixing, editing, writing and the docs' tables all follow from it.
 */
import { memoize } from "../../shared/memoize.js";
import type { Problem } from "./finding.js";
import { isAtLeast, type Since } from "../../shared/releases.js";
import { copyValue, type Decoded, type Value, type ValueType } from "./value-types.js";

/** One row of a table, less its field. */
export interface KeyFacts {
  /** As the file spells it. */
  readonly name: string;
  readonly type: ValueType;
  /** What holds if the key is not set. Rules see it, and a dialect's `finish` applies it. */
  readonly default?: Value;
  /** What other tools and people call it, for did-you-mean. Case and separators do not count. */
  readonly aliases?: readonly string[];
  /** The first release that reads it. Left out, the first of all. */
  readonly since?: Since;
  /** The same for the consumers where it is later. */
  readonly sinceFor?: Readonly<Record<string, Since>>;
  /** What it means, for the reference and the schemas. Left out, the doc comment of its field says so. */
  readonly description?: string;
  /** What the program uses if the key is not set, where a parsed config does not fill that in. */
  readonly impliedDefault?: Decoded;
  /** Every value that works, or for a list every item. The rule `oneOf` and the schemas read it. */
  readonly choices?: readonly string[];
  /** Go compares the value with its `choices` in any letter case. */
  readonly ignoresCase?: boolean;
  /** Values that an editor should offer, where others work too. */
  readonly examples?: readonly string[];
  /** No other kind of file has a key of this name, so a file that has it is this cloud's. */
  readonly identifiesCloud?: boolean;
  /** It decides who logs in, or to which project. `fix` never revives it beside a whole login. */
  readonly decidesLogin?: boolean;
  /** It must be exactly what the cloud holds, as a secret must, so a mangled value is an error. */
  readonly mustMatchCloud?: boolean;
  /** `fix` neither revives nor rewrites it, as for a key that turns off TLS verification. */
  readonly neverRepair?: boolean;
  /** A sentence on the harm that is done if a repeat of the key replaces its earlier value. */
  readonly ifReplaced?: string;
  /** It is no secret, yet people paste secrets into it, so an excerpt hides its value. */
  readonly isHidden?: boolean;
  /** Its text holds several items or `name=value` pairs, although its type does not split them. */
  readonly holdsItems?: boolean;
  /** Words such as `nil` that mean something here, and so are no template's leftovers. */
  readonly keywords?: readonly string[];
  /** YAML: Go refuses an unquoted number or boolean here, and does not turn it into text. */
  readonly refusesBareScalars?: boolean;
}

export interface Key extends KeyFacts {
  /** As {@link Values} spell it. */
  readonly field: string;
}

/** A key that is no longer read. */
export interface RemovedKey {
  readonly name: string;
  /** The first release that read it, if earlier ones did not. */
  readonly since?: Since;
  /** The last release that read it. Left out, only Kubernetes' built-in provider did. */
  readonly until?: string;
  readonly identifiesCloud?: boolean;
  /** The name of the key that took its place. */
  readonly renamedTo?: string;
  readonly hint?: string;
}

/**
 * A group of keys: a gcfg section or a YAML map. The file itself is the root section, with an empty
 * name. A section that has none of the three fields puts its keys straight into its parent's values.
 */
export interface Section {
  /** As the file spells it. */
  readonly name: string;
  /** The field of its parent's {@link Values} that holds it. */
  readonly field?: string;
  /** The field for those with a name, by name: `[Section "name"]`, or a YAML map of maps. */
  readonly namedField?: string;
  /** The field for a YAML list of maps. */
  readonly listField?: string;
  /** The field of the key by which a change finds its item in that list. Without one, it replaces the list. */
  readonly matchBy?: string;
  /** In the order in which they are best written. */
  readonly keys: readonly Key[];
  readonly sections?: readonly Section[];
  readonly aliases?: readonly string[];
  /** As for a key. */
  readonly since?: Since;
  readonly description?: string;
  readonly identifiesCloud?: boolean;
  /** The one consumer that reads it. Left out, all do. */
  readonly reader?: string;
  /** The one consumer that reads those with a name, where that differs. */
  readonly namedReader?: string;
  /** The program starts without it if it cannot decode it. */
  readonly isDecodedApart?: boolean;
  readonly removedKeys?: readonly RemovedKey[];
  /** Keys and sections that other programs read from the same file. They earn no warning. */
  readonly foreignNames?: readonly string[];
  /** Names that Go refuses wherever they are used. */
  readonly reservedKeys?: readonly (Problem & { readonly name: string })[];
}

/** What a file sets, by field, in the shape of its table. What is not set is absent. */
export interface Values {
  [field: string]: Value | Values | Values[] | undefined;
}

export interface KeyInSection {
  readonly section: Section;
  readonly key: Key;
}

/** The keys of a section. The type demands one row for each field of `Settings`, and no other. */
export function defineKeys<Settings>(
  rows: Record<Exclude<keyof Settings, "urlsWithPasswords">, KeyFacts>,
): Key[] {
  return Object.entries<KeyFacts>(rows).map(([field, facts]) => ({ field, ...facts }));
}

/** `root` and every section under it, parents first. */
export function listAllSections(root: Section): Section[] {
  return [root, ...(root.sections ?? []).flatMap(listAllSections)];
}

const indexKeys = /* @__PURE__ */ memoize(
  ({ keys }: Section) =>
    new Map([
      ...keys.map((key) => [key.field, key] as const),
      ...keys.map((key) => [key.name, key] as const),
    ]),
);

/** The key that a rule means by its name or, if the rule serves several formats, by its field. */
export function findKeyCalled(section: Section, called: string): Key | undefined {
  return indexKeys(section).get(called);
}

/** Whether `consumer`, or with none any consumer, reads the section of that `name`. */
export function isRead(section: Section, name: string, consumer: string | undefined): boolean {
  if (name !== "" && !(section.namedField ?? section.listField)) return false;
  const reader = (name === "" ? undefined : section.namedReader) ?? section.reader;
  return reader === undefined || consumer === undefined || reader === consumer;
}

/** The releases that `key` needs. With no consumer named, it must be old enough for each that reads its section. */
export function listNeededReleases(
  key: Key,
  section: Section,
  consumer: string | undefined,
): Since[] {
  const ofConsumers = Object.entries(key.sinceFor ?? {})
    .filter(([each]) => each === (consumer ?? each) && isRead(section, "", each))
    .map(([, since]) => since);
  return [...ofConsumers, key.since].filter((since) => since !== undefined);
}

/** The table without the keys and sections that `version` does not read yet. */
export function cutToRelease(
  section: Section,
  version: string,
  consumer: string | undefined,
): Section {
  const isReached = (since?: Since) => since === undefined || isAtLeast(version, since);
  return {
    ...section,
    keys: section.keys.filter((key) => listNeededReleases(key, section, consumer).every(isReached)),
    sections: (section.sections ?? [])
      .filter(({ since }) => isReached(since))
      .map((each) => cutToRelease(each, version, consumer)),
  };
}

export const isForeignName = ({ foreignNames = [] }: Section, name: string) =>
  foreignNames.some((each) => isSameName(each, name));

/** Whether the section lists `name`, in any letter case, as removed, reserved or another program's. */
export function isListedName(section: Section, name: string): boolean {
  return (
    section.removedKeys?.some((key) => isSameName(key.name, name)) === true ||
    isForeignName(section, name) ||
    findReservedKey(section, name) !== undefined
  );
}

export function findReservedKey({ reservedKeys }: Section, name: string) {
  return reservedKeys?.find((key) => isSameName(key.name, name));
}

/** Compares two names without regard to letter case. */
export function isSameName(a: string, b: string): boolean {
  return a.length === b.length && a.toUpperCase() === b.toUpperCase();
}

/** Whether `special` only overrides some keys of `general` for one name, as a class of load balancers does. */
export function specialises(special: Section, general: Section): boolean {
  return needsName(special) && special.keys.every(({ name }) => findKeyCalled(general, name));
}

/** Whether the section exists only with a name, or as the item of a list. */
export function needsName({ field, namedField, listField }: Section): boolean {
  return field === undefined && (namedField ?? listField) !== undefined;
}

/** A diagnostic's `path`, one step longer: `Global.password`. The root's path is empty. */
export function joinPath(parent: string, name: string): string {
  return parent === "" || name === "" ? parent + name : `${parent}.${name}`;
}

/** The path of the section that holds the key at `path`. */
export function getParentPath(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf(".")));
}

/** The path of a section: `Global`, `Class/web`, or `list/0` for the first item of a list. */
export function formatSectionPath(parent: string, section: Section, name: string): string {
  return joinPath(parent, name === "" ? section.name : `${section.name}/${name}`);
}

/** The values of a section within its parent's, which are added if they are not there yet. */
export function openSection(parent: Values, section: Section, name: string): Values {
  const { field, namedField, listField } = section;
  if (listField) return (((parent[listField] ??= []) as Values[])[Number(name)] ??= {});
  if (name === "" && field) return (parent[field] ??= {}) as Values;
  if (!namedField) return parent;
  // Without a prototype, so that a section may be called "__proto__" or "constructor".
  const byName = (parent[namedField] ??= Object.create(null) as Values) as Record<string, Values>;
  return (byName[name] ??= {});
}

/** Sets a key from one item. A list grows until an empty one clears it; any other value is replaced. */
export function assign(values: Values, key: Key, value: Value): void {
  const before = key.type.shape.kind === "list" ? values[key.field] : undefined;
  const grows = Array.isArray(before) && Array.isArray(value) && value.length > 0;
  if (grows) (before as unknown[]).push(...(value as string[]));
  else values[key.field] = copyValue(value);
}
