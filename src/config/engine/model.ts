/**
 * A config as its author meant it, for rules to read. A misspelt or misplaced key counts here as the
 * key that it stands for, so that one mistake gives one diagnostic and not all that follow from it.
 * Nothing in a model changes once it is built.
 */
import { groupBy } from "../../shared/group-by.js";
import type { Span } from "../../shared/text/edits.js";
import {
  error,
  finding,
  markUnsafe,
  warning,
  type Finding,
  type Place,
  type ValueProblem,
} from "./finding.js";
import type { Block, Entry, Item } from "./format.js";
import type { Options } from "./options.js";
import { START_OF_FILE, type SourceFile } from "./source.js";
import {
  listAllSections,
  assign,
  joinPath,
  isRead,
  findKeyCalled,
  needsName,
  formatSectionPath,
  type Key,
  type Section,
  type Values,
} from "./table.js";
import { toText, type Value, TEXT } from "./value-types.js";

/** One section of one name. Every block that opens it has the same address. */
export type SectionAddress = Pick<Block, "section" | "name"> & {
  readonly parent?: SectionAddress | undefined;
};

export function formatPath({ section, name, parent }: SectionAddress): string {
  return formatSectionPath(parent ? formatPath(parent) : "", section, name);
}

export function isAddressRead(address: SectionAddress, consumer: string | undefined): boolean {
  const { section, name, parent } = address;
  return isRead(section, name, consumer) && (!parent || isAddressRead(parent, consumer));
}

/** The `section` that is nearest to `from`; `undefined` if it needs a name that `from` does not give. */
export function findAddress(
  root: Section,
  section: Section,
  from?: SectionAddress,
): SectionAddress | undefined {
  for (let around = from; around; around = around.parent) {
    if (around.section === section) return around;
  }
  if (needsName(section)) return undefined;
  const above = listAllSections(root).find(({ sections }) => sections?.includes(section));
  if (!above || above === root) return { section, name: "" };
  const parent = findAddress(root, above, from);
  return parent && { section, name: "", parent };
}

/** A value that sets a key, or was meant to. A list has a setting for each item. */
export interface Setting extends Pick<Item, "text" | "value"> {
  readonly file: SourceFile;
  readonly entry: Entry;
  readonly item: Item;
  readonly key: Key;
  /** The section that it was meant for, which is not the entry's own if the key is misplaced. */
  readonly address: SectionAddress;
  /** Counts up through all the files. */
  readonly order: number;
  /** Why Go does not take the entry for this key. */
  readonly ignoredBy: Finding | undefined;
  /** Why the value cannot be relied on. */
  readonly invalidatedBy: Finding | undefined;
}

export interface BlockInFile {
  readonly file: SourceFile;
  readonly block: Block;
}

export interface EntryInFile {
  readonly file: SourceFile;
  readonly entry: Entry;
}

/** The value of a key that only another program reads. */
export const readForeignText = ({ entry }: EntryInFile) =>
  entry.items({ name: entry.name, field: "", type: TEXT })[0]?.text ?? "";

export const formatSettingPath = ({ address, key }: Setting) =>
  joinPath(formatPath(address), key.name);

export function hasNoFinding({ ignoredBy, invalidatedBy }: Setting): boolean {
  return !ignoredBy && !invalidatedBy;
}

export function findLatest(settings: readonly Setting[]): Setting | undefined {
  return settings.toSorted((a, b) => a.order - b.order).at(-1);
}

/** A finding about the value of `setting`, or about another span of its entry. */
export function reportSetting(
  setting: Setting,
  problem: ValueProblem,
  span: Span = setting.item.span,
): Finding {
  const { file, entry, item, key } = setting;
  const path = formatSettingPath(setting);
  const diagnostic = (problem.isError ? error : warning)(problem, file.place(span), path);
  const { edits, replacement, isDead, isUnsafe, hidesKeys } = problem;
  const rewrite = () => edits ?? (replacement === undefined ? [] : item.rewrite(replacement));
  const found = isDead
    ? finding(diagnostic, entry.remove(), "removal")
    : markUnsafe(finding(diagnostic, key.neverRepair ? [] : rewrite()), isUnsafe);
  return hidesKeys ? found : { ...found, setting };
}

/**
 * One section of one name, merged from all the places where it is written. Its methods take a key by
 * its name or, in a rule that serves several formats, by its field.
 */
export class SectionView {
  readonly section: Section;
  readonly name: string;
  readonly path: string;
  readonly #byKey: ReadonlyMap<Key, readonly Setting[]>;
  #effective: readonly Setting[] | undefined;

  constructor(
    readonly address: SectionAddress,
    readonly blocks: readonly BlockInFile[],
    readonly settings: readonly Setting[],
    readonly model: Model,
  ) {
    this.section = address.section;
    this.name = address.name;
    this.path = formatPath(address);
    this.#byKey = groupBy(settings, ({ key }) => key);
  }

  key(called: string): Key {
    const key = findKeyCalled(this.section, called);
    if (!key) throw new Error(`A rule asks for the key ${called}, which its table lacks.`);
    return key;
  }

  /** Every setting of the key, in order. */
  all(called: string): readonly Setting[] {
    return this.#byKey.get(this.key(called)) ?? [];
  }

  /** The setting that decides the key: the last that Go reads, or else the last that was meant. */
  lastSetting(called: string): Setting | undefined {
    const all = this.all(called);
    return all.findLast(({ ignoredBy }) => !ignoredBy) ?? all.at(-1);
  }

  /** The same, unless it leaves the key empty. */
  nonEmptySetting(called: string): Setting | undefined {
    const setting = this.lastSetting(called);
    return setting?.text === "" && !setting.invalidatedBy ? undefined : setting;
  }

  /** The same, if Go reads it and nothing is wrong with it. */
  soundSetting(called: string): Setting | undefined {
    const setting = this.nonEmptySetting(called);
    return setting && hasNoFinding(setting) ? setting : undefined;
  }

  /** The items that end up in a list. A name with no value clears those before it. */
  items(called: string): readonly Setting[] {
    const all = this.all(called);
    const last = this.lastSetting(called);
    if (!last?.entry.appends) {
      return all.filter(({ entry, text }) => entry === last?.entry && text !== undefined);
    }
    return all.slice(all.findLastIndex(({ text }) => text === undefined) + 1);
  }

  /** The text of a key as it was meant, or its default. */
  text(called: string): string {
    return this.lastSetting(called)?.text ?? toText(this.key(called).default);
  }

  /** The value that a key was meant to hold, or its default; `undefined` if Go refuses it. */
  value(called: string): Value | undefined {
    const { type, default: fallback } = this.key(called);
    const setting = this.lastSetting(called);
    if (!setting) return fallback ?? type.zero;
    if (type.shape.kind !== "list") return setting.value;
    return this.items(called).map(({ text }) => text ?? "");
  }

  /** The settings that decide each key. */
  effectiveSettings(): readonly Setting[] {
    return (this.#effective ??= [...this.#byKey.keys()].flatMap(({ name, type }) =>
      type.shape.kind === "list" ? this.items(name) : (this.lastSetting(name) ?? []),
    ));
  }

  /** What Go ends up with, before any defaults. */
  valuesAsGoReads(): Values {
    const values: Values = {};
    for (const { key, value, ignoredBy } of this.effectiveSettings()) {
      if (!ignoredBy && value !== undefined) assign(values, key, value);
    }
    return values;
  }

  /** Where the value of `setting` is. With none, the section's last header, or else the start of the file. */
  locate(setting: Setting | undefined): Place {
    if (setting) return setting.file.place(setting.item.span);
    const header = this.blocks.findLast(({ block }) => !block.ignoredBy) ?? this.blocks.at(-1);
    return (
      (header?.file ?? this.model.contents.files[0])?.place(header?.block.span ?? START_OF_FILE) ??
      {}
    );
  }
}

/** What a model is built from. */
export interface ModelContents {
  readonly root: Section;
  readonly files: readonly SourceFile[];
  readonly options: Options;
  /** Every block, also those that the consumer does not read. */
  readonly blocks: readonly BlockInFile[];
  readonly settings: readonly Setting[];
  /** The entries that a table lists among its `foreignNames`. */
  readonly foreignEntries: readonly EntryInFile[];
  /** Some text could not be understood at all, so a key that seems to be missing may be in it. */
  readonly isIncomplete: boolean;
  /** Go can decode the files, though it may not start with them. */
  readonly isDecodable: boolean;
}

export class Model {
  readonly options: Options;
  /** The sections that are written and that the consumer reads. */
  readonly views: readonly SectionView[];
  readonly #byPath = new Map<string, SectionView>();

  constructor(readonly contents: ModelContents) {
    const { options } = contents;
    const read = contents.blocks.filter(({ block }) => isAddressRead(block, options.consumer));
    const blocks = groupBy(read, ({ block }) => formatPath(block));
    const settings = groupBy(contents.settings, ({ address }) => formatPath(address));
    for (const path of new Set([...blocks.keys(), ...settings.keys()])) {
      const [opened = [], set = []] = [blocks.get(path), settings.get(path)];
      const address = opened[0]?.block ?? set[0]?.address;
      if (address) this.#byPath.set(path, new SectionView(address, opened, set, this));
    }
    this.options = options;
    this.views = [...this.#byPath.values()];
  }

  /** The view at an address, which is empty if it is not written. */
  findView(address: SectionAddress): SectionView {
    return this.#byPath.get(formatPath(address)) ?? new SectionView(address, [], [], this);
  }

  /** A section that is right under the root, or the root itself. It is empty if it is not written or not read. */
  getView(section: Section, name = ""): SectionView {
    return this.findView({ section, name });
  }

  /** The section under each name with which it is written. */
  listViews(section: Section): SectionView[] {
    return this.views.filter((view) => view.section === section);
  }
}
