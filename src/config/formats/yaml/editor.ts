// Makes a change to a file one step at a time, and reads the file again after each step, so that
// every step sees what Go would: repeats, other spellings and merges included.
import { failure, type Result, resultOf } from "../../../shared/result.js";
import { applyEdits, type Edit } from "../../../shared/text/edits.js";
import { error, type Problem } from "../../engine/finding.js";
import type { SectionChange } from "../../engine/format.js";
import { SourceFile } from "../../engine/source.js";
import { childPath, type Key, needsName, type Section } from "../../engine/table.js";
import type { Decoded } from "../../engine/value-types.js";
import { type SectionUse, listInstances, type Member, listMembers, getSlot } from "./bind.js";
import { buildContents, toData, isEmptyChange, isSame, nextStep, replacesList } from "./changes.js";
import { documentSpans } from "../../../shared/yaml/stream.js";
import { decode, Mismatch, TEXT_SHAPE } from "./decode.js";
import type { Decoder } from "./decoders.js";
import { readAsGo } from "./document.js";
import { open } from "./reader.js";
import { YamlRefusal } from "../../../shared/yaml/refusals.js";
import {
  addEdits,
  type Holder,
  listItems,
  detectLayout,
  removeEdits,
  replaceEdits,
  type Slot,
} from "./splice.js";
import { isAliased, sharedNodes, type YamlMap, type YamlNode } from "../../../shared/yaml/tree.js";
import { Verbatim, writeDocument, type YamlData } from "./write.js";

/** The changes from the root's down to one section's. */
type Trail = readonly SectionChange[];

class EditRefusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

const SHARED: Problem = {
  code: "unwritable-value",
  message: "The setting is shared through a YAML anchor, so changing it would change others too.",
  hint: "Write the value out in each place, then try again.",
};

const UNUSUAL: Problem = {
  code: "unwritable-value",
  message: "The setting is written in a form of YAML that cannot be changed in place.",
  hint: "Write it as a plain `key: value`, then try again.",
};

class Editor {
  text: string;
  /** The path of what is being changed. */
  path = "";
  readonly #decoder: Decoder;
  #top: YamlMap | undefined;
  #shared: ReadonlySet<YamlNode> = new Set();

  constructor(text: string, decoder: Decoder) {
    this.text = text;
    this.#decoder = decoder;
    this.#make([]);
  }

  #make(edits: readonly Edit[]): void {
    const text = applyEdits(this.text, edits);
    const document = readAsGo(text);
    const isStuck = edits.length > 0 && text === this.text;
    if (document instanceof YamlRefusal && document.code === "yaml-too-large") {
      throw new EditRefusal(document);
    }
    if (document instanceof YamlRefusal || isStuck) throw new EditRefusal(UNUSUAL);
    this.text = text;
    this.#top = document.root.kind === "map" ? document.root : undefined;
    this.#shared = sharedNodes(document.root);
  }

  #demandOwn({ holder, item }: Slot): void {
    const isAnchored = this.#shared.has(item.value) && !isAliased(item);
    if (isAnchored || this.#shared.has(holder)) throw new EditRefusal(SHARED);
  }

  #replace(slot: Slot, data: YamlData): void {
    this.#demandOwn(slot);
    this.#make(replaceEdits(this.text, slot, data));
  }

  #add(holder: Holder, name: string | undefined, data: YamlData): void {
    if (this.#shared.has(holder)) throw new EditRefusal(SHARED);
    this.#make(addEdits(this.text, holder, name, data));
  }

  /** An indented map or list that lost its last member would be null, which Go tells from empty. */
  #remove(slot: Slot, outer: Slot | undefined): void {
    this.#demandOwn(slot);
    const { holder } = slot;
    const count = listItems(holder).length;
    const edits = removeEdits(this.text, slot);
    if (count > 1 || holder.isFlow) {
      this.#make(edits);
    } else if (outer) {
      this.#replace(outer, holder.kind === "map" ? new Map() : []);
    } else {
      // With nothing left of the first document, Go would read the text after it.
      const hasMore = /^[ \t]*[^\s#]/m.test(this.text.slice(edits.at(-1)?.end));
      const text = hasMore && holder === this.#top ? `{}${detectLayout(this.text).newline}` : "";
      this.#make(edits.map((edit) => ({ ...edit, text })));
    }
  }

  /** The maps that Go fills the last section of `trail` from, in its order, each with its slot. */
  #findMaps(trail: Trail): { map: YamlMap; slot: Slot | undefined }[] {
    if (trail.length === 1) return this.#top ? [{ map: this.#top, slot: undefined }] : [];
    const instances = this.#listInstances(trail);
    const section = trail.at(-1)?.section;
    // A null empties a section, and a named one replaces those before it.
    const from =
      section && needsName(section)
        ? -1
        : instances.findLastIndex(({ item }) => item.value.kind !== "map") + 1;
    return instances.slice(from).flatMap((slot) => {
      const { value } = slot.item;
      return value.kind === "map" ? { map: value, slot } : [];
    });
  }

  /** Where `row` is written in the last section of `trail`, with the slot of the map that has it. */
  #listMembers(
    trail: Trail,
    row: Key | Section,
  ): (Member & { outer: Slot | undefined; isMerged: boolean })[] {
    const section = trail.at(-1)?.section;
    return this.#findMaps(trail).flatMap(({ map, slot }) =>
      (section ? listMembers(map, section, this.#decoder) : [])
        .filter((member) => member.key === row || member.section === row)
        .map((member) => ({ ...member, outer: slot, isMerged: member.holder !== map })),
    );
  }

  #listInstances(trail: Trail): (SectionUse & { outer: Slot | undefined })[] {
    const change = trail.at(-1);
    if (!change) return [];
    const { section } = change;
    const members = this.#listMembers(trail.slice(0, -1), section).filter(
      (each) => !each.isDiscarded,
    );
    const lastNull = members.findLastIndex(({ entry }) => entry.value.kind === "scalar");
    return members.slice(section.listField ? -1 : Math.max(0, lastNull)).flatMap((member) =>
      (listInstances(member, section, this.#decoder) ?? [])
        .filter((instance) => this.#getName(instance, section) === change.name)
        .map((instance) => ({
          ...instance,
          outer: needsName(section) ? getSlot(member) : member.outer,
        })),
    );
  }

  #getName({ name, item: { value } }: SectionUse, section: Section): string {
    const key = section.keys.find(({ field }) => field === section.matchBy);
    if (!key || value.kind !== "map") return name;
    const member = listMembers(value, section, this.#decoder).findLast((each) => each.key === key);
    const decoded = member && decode(member.entry.value, TEXT_SHAPE, key, this.#decoder);
    return typeof decoded === "string" ? decoded : "";
  }

  /** Adds `name: data` to the last section of `trail`, which exists. */
  #append(trail: Trail, name: string, data: YamlData): void {
    const { map, slot } = this.#findMaps(trail).at(-1) ?? {};
    const only = new Map([[name, data]]);
    if (!map) {
      this.#make([startOfDocument(this.text, only)]);
    } else if (slot && isAliased(slot.item)) {
      // An alias becomes a map that merges it in, and so can have keys of its own.
      const { start, end } = slot.item.written;
      this.#replace(slot, new Verbatim(`{<<: ${this.text.slice(start, end)}}`));
      this.#append(trail, name, data);
    } else if (slot && map.pairs.length === 0) {
      this.#replace(slot, only);
    } else {
      this.#add(map, name, data);
    }
  }

  /** Removes the key wherever it is written. If a merge or an alias brings it in, it is set to null instead. */
  #removeAll(trail: Trail, row: Key | Section): void {
    for (;;) {
      const members = this.#listMembers(trail, row);
      const own = members.findLast(
        ({ isMerged, outer }) => !isMerged && !(outer && isAliased(outer.item)),
      );
      if (!own) {
        if (members.length > 0) this.#append(trail, row.name, null);
        return;
      }
      this.#remove(getSlot(own), own.outer);
    }
  }

  #setKey(trail: Trail, key: Key, value: Decoded): void {
    const members = this.#listMembers(trail, key);
    const last = members.at(-1);
    const old = last && decode(last.entry.value, key.type.shape, key, this.#decoder);
    const isSet = last?.entry.value.kind !== "scalar" || !last.entry.value.isNull;
    // Repeats of a map add up, so all but one must go.
    if (key.type.shape.kind === "map" && members.filter((each) => !each.isMerged).length > 1) {
      this.#removeAll(trail, key);
      this.#append(trail, key.name, toData(value));
    } else if (isSet && !(old instanceof Mismatch) && isSame(old, value)) {
      return;
    } else if (!last || last.isMerged || (last.outer && isAliased(last.outer.item))) {
      this.#append(trail, key.name, toData(value));
    } else if (old instanceof Mismatch || !this.#stepTowards(last.entry.value, old, value)) {
      this.#replace(getSlot(last), toData(value));
    } else {
      this.#setKey(trail, key, value);
    }
  }

  /** Odd syntax around a new line can swallow it, or run on into it. */
  #demandReadBack(trail: Trail, key: Key, value: Decoded): void {
    const last = this.#listMembers(trail, key).at(-1);
    const read = last && decode(last.entry.value, key.type.shape, key, this.#decoder);
    if (read instanceof Mismatch || !isSame(read, value)) throw new EditRefusal(UNUSUAL);
  }

  /** Changes one item of a list or a map that keeps others, so that their comments stay. */
  #stepTowards(node: YamlNode, old: Decoded | undefined, value: Decoded): boolean {
    const step =
      node.kind === "scalar" || this.#shared.has(node) ? undefined : nextStep(node, old, value);
    if (step?.kind === "remove") this.#remove(step.slot, undefined);
    if (step?.kind === "replace") this.#replace(step.slot, toData(step.value));
    if (step?.kind === "add") this.#add(step.holder, step.name, toData(step.value));
    return step !== undefined;
  }

  #create(trail: Trail, change: SectionChange): void {
    const { section, name } = change;
    const data = buildContents(change);
    const outerTrail = trail.slice(0, -1);
    const members = this.#listMembers(outerTrail, section);
    // This null cancels the repeats above it. They are removed first, or they would count again.
    const isEmptied = members.length > 1 && members.at(-1)?.entry.value.kind === "scalar";
    if (isEmptied) this.#removeAll(outerTrail, section);

    const instance = this.#listInstances(trail).at(-1);
    const member = this.#listMembers(outerTrail, section).at(-1);
    const group = member?.entry.value;
    const whole = section.listField ? [data] : new Map([[name, data]]);
    if (instance) this.#replace(instance, data);
    else if (!member) this.#append(outerTrail, section.name, needsName(section) ? whole : data);
    else if (group?.kind === "list" && section.listField && group.items.length > 0)
      this.#add(group, undefined, data);
    else if (group?.kind === "map" && section.namedField && group.pairs.length > 0)
      this.#add(group, name, data);
    else this.#replace(getSlot(member), whole);
  }

  #removeSection(trail: Trail, { section, removesAll }: SectionChange): void {
    if (removesAll || !needsName(section)) {
      this.#removeAll(trail.slice(0, -1), section);
      return;
    }
    for (let [found] = this.#listInstances(trail); found; [found] = this.#listInstances(trail)) {
      this.#remove(found, found.outer);
    }
  }

  apply(change: SectionChange, outerTrail: Trail): void {
    const trail = [...outerTrail, change];
    this.path = change.path;
    if (change.isRemoval) {
      this.#removeSection(trail, change);
      return;
    }
    if (outerTrail.length > 0 && this.#findMaps(trail).length === 0) {
      if (!isEmptyChange(change)) this.#create(trail, change);
      return;
    }
    for (const { key, value } of change.keys) {
      this.path = childPath(change.path, key.name);
      if (value === null) {
        this.#removeAll(trail, key);
        continue;
      }
      this.#setKey(trail, key, value);
      this.#demandReadBack(trail, key, value);
    }
    for (const inner of change.sections) {
      if (!replacesList(change, inner.section)) this.apply(inner, trail);
      else if (inner.isRemoval)
        this.#setList(trail, inner.section, buildContents(change).get(inner.section.name));
    }
  }

  #setList(trail: Trail, section: Section, items: YamlData | undefined): void {
    const last = this.#listMembers(trail, section).at(-1);
    if (items === undefined) this.#removeAll(trail, section);
    else if (last && !last.isMerged) this.#replace(getSlot(last), items);
    else this.#append(trail, section.name, items);
  }
}

/** The first key of a file that has only comments. */
function startOfDocument(text: string, data: ReadonlyMap<string, YamlData>): Edit {
  const { newline } = detectLayout(text);
  const [document] = documentSpans(text);
  const end = text.slice(0, document?.end).replace(/^\.\.\..*/m, "").length;
  const lines = writeDocument(data, false).replaceAll("\n", newline);
  const endsLine = /^\ufeff?$|[\r\n]$/.test(text.slice(Math.max(0, end - 2), end));
  return { start: end, end, text: endsLine ? lines : newline + lines };
}

/** A text that is past the reader's limits could not be read back, so it is refused. */
function newFile(text: string, decoder: Decoder): Result<string> {
  const opened = open(new SourceFile(text), decoder);
  return opened.kind === "finding" ? failure([opened.diagnostic]) : resultOf(text);
}

/** A file that is empty becomes JSON if `prefersJson`. Any other keeps its syntax. */
export function editFile(
  decoder: Decoder,
  prefersJson: boolean,
  file: SourceFile,
  change: SectionChange,
): Result<string> {
  if (file.text.trim() === "")
    return newFile(writeDocument(buildContents(change), prefersJson), decoder);
  const opened = open(file, decoder);
  if (opened.kind === "finding") return failure([opened.diagnostic]);
  const editor = new Editor(file.text, decoder);
  try {
    editor.apply(change, []);
    return resultOf(editor.text);
  } catch (refusal) {
    if (refusal instanceof EditRefusal) return failure([error(refusal.problem, {}, editor.path)]);
    throw refusal;
  }
}
