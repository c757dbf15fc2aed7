// What to do next to one reading of a file, so that it comes closer to a change. A setting that reads
// as wanted needs no step, so the steps run out when the change is made.
import { groupBy } from "../../../shared/group-by.js";
import type { Edit } from "../../../shared/text/edits.js";
import { findDocuments } from "../../../shared/yaml/stream.js";
import {
  isAliased,
  isNullNode,
  findSharedNodes,
  type YamlMap,
  type YamlNode,
} from "../../../shared/yaml/tree.js";
import type { Problem } from "../../engine/finding.js";
import type { SectionChange } from "../../engine/format.js";
import { holdsSecret } from "../../engine/secrecy.js";
import { joinPath, type Key, needsName, type Section } from "../../engine/table.js";
import { type Decoded, isSameValue } from "../../engine/value-types.js";
import { type SectionUse, listInstances, type Member, listMembers, getSlot } from "./bind.js";
import { buildContents, toData, isEmptyChange, planItemStep, replacesList } from "./changes.js";
import { decode, Mismatch, TEXT_SHAPE } from "./decode.js";
import type { Decoder } from "./decoders.js";
import {
  planAdd,
  type Holder,
  listItems,
  detectLayout,
  planRemove,
  planRemoveTail,
  planReplace,
  type Slot,
} from "./splice.js";
import { Verbatim, writeDocument, type YamlData } from "./write.js";

export class EditRefusal extends Error {
  constructor(
    readonly problem: Problem,
    readonly path: string,
  ) {
    super(problem.message);
  }
}

const SHARED: Problem = {
  code: "unwritable-value",
  message: "The setting is shared through a YAML anchor, so changing it would change others too.",
  hint: "Write the value out in each place, then try again.",
};

export interface Step {
  /** The setting that it is for. */
  readonly path: string;
  readonly edits: readonly Edit[];
  /** The map or list that gains a member, and that member's name. */
  readonly adds?: { readonly holder: Holder; readonly name: string | undefined };
  /** The map or list that loses one. */
  readonly shrinks?: Holder;
  /** What it completes: a section's change, or one key of that. It is never taken twice. */
  readonly completes?: object;
}

/** The changes from the root's down to one section's. */
type Trail = readonly SectionChange[];

/** `outer` is the slot of the map that has it. */
type Placed<T> = T & { readonly outer: Slot | undefined };
type PlacedMember = Placed<Member> & { readonly isMerged: boolean };

/** Whether it is written in its own section, and not brought in by a merge or an alias. */
const isOwn = ({ isMerged, outer }: PlacedMember) => !isMerged && !(outer && isAliased(outer.item));

export class Planner {
  /** The path of what is being planned. */
  #path = "";
  readonly #shared: ReadonlySet<YamlNode>;
  readonly #top: YamlMap | undefined;
  /** The uses of each section by name, under the change of the section that has them. */
  readonly #uses = new Map<
    SectionChange | undefined,
    Map<Section, Map<string, Placed<SectionUse>[]>>
  >();

  /** @param completed - what the steps of earlier readings have completed */
  constructor(
    private readonly text: string,
    root: YamlNode,
    private readonly decoder: Decoder,
    private readonly completed: ReadonlySet<object>,
  ) {
    this.#top = root.kind === "map" ? root : undefined;
    this.#shared = findSharedNodes(root);
  }

  #demandOwn({ holder, item }: Slot): void {
    const isAnchored = this.#shared.has(item.value) && !isAliased(item);
    if (isAnchored || this.#shared.has(holder)) throw new EditRefusal(SHARED, this.#path);
  }

  #replace(slot: Slot, data: YamlData): Step {
    this.#demandOwn(slot);
    return { path: this.#path, edits: planReplace(this.text, slot, data) };
  }

  #add(holder: Holder, name: string | undefined, data: YamlData): Step {
    if (this.#shared.has(holder)) throw new EditRefusal(SHARED, this.#path);
    return {
      path: this.#path,
      edits: planAdd(this.text, holder, name, data),
      adds: { holder, name },
    };
  }

  /** An indented map or list that lost its last member would be null, which Go tells from empty. */
  #remove(slot: Slot, outer: Slot | undefined): Step {
    this.#demandOwn(slot);
    const { holder } = slot;
    const edits = planRemove(this.text, slot);
    if (listItems(holder).length > 1 || holder.isFlow)
      return { path: this.#path, edits, shrinks: holder };
    if (outer) return this.#replace(outer, holder.kind === "map" ? new Map() : []);
    // With nothing left of the first document, Go would read the text after it.
    const hasMore = /^[ \t]*[^\s#]/m.test(this.text.slice(edits.at(-1)?.end));
    const text = hasMore && holder === this.#top ? `{}${detectLayout(this.text).newline}` : "";
    return { path: this.#path, edits: edits.map((edit) => ({ ...edit, text })) };
  }

  /** The maps that Go fills the last section of `trail` from, in its order, each with its slot. */
  #findMaps(trail: Trail): { map: YamlMap; slot: Slot | undefined }[] {
    if (trail.length === 1) return this.#top ? [{ map: this.#top, slot: undefined }] : [];
    const uses = this.#findUses(trail);
    const section = trail.at(-1)?.section;
    // A null empties a section, and a named one replaces those before it.
    const from =
      section && needsName(section)
        ? -1
        : uses.findLastIndex(({ item }) => item.value.kind !== "map") + 1;
    return uses.slice(from).flatMap((slot) => {
      const { value } = slot.item;
      return value.kind === "map" ? { map: value, slot } : [];
    });
  }

  /** Where `row` is written in the last section of `trail`, or in each of `maps`. */
  #findMembers(trail: Trail, row: Key | Section, maps = this.#findMaps(trail)): PlacedMember[] {
    const section = trail.at(-1)?.section;
    return maps.flatMap(({ map, slot }) =>
      (section ? listMembers(map, section, this.decoder) : [])
        .filter((member) => member.key === row || member.section === row)
        .map((member) => ({ ...member, outer: slot, isMerged: member.holder !== map })),
    );
  }

  #findUses(trail: Trail): Placed<SectionUse>[] {
    const [outer, change] = [trail.at(-2), trail.at(-1)];
    if (!change) return [];
    const { section, name } = change;
    const bySection =
      this.#uses.get(outer) ?? new Map<Section, Map<string, Placed<SectionUse>[]>>();
    const byName =
      bySection.get(section) ??
      groupBy(this.#listUses(trail.slice(0, -1), section), (use) => this.#getName(use, section));
    this.#uses.set(outer, bySection.set(section, byName));
    return byName.get(name) ?? [];
  }

  #listUses(outerTrail: Trail, section: Section): Placed<SectionUse>[] {
    const members = this.#findMembers(outerTrail, section).filter((each) => !each.isDiscarded);
    const lastNull = members.findLastIndex(({ entry }) => entry.value.kind === "scalar");
    return members.slice(section.listField ? -1 : Math.max(0, lastNull)).flatMap((member) =>
      (listInstances(member, section, this.decoder) ?? []).map((use) => ({
        ...use,
        outer: needsName(section) ? getSlot(member) : member.outer,
      })),
    );
  }

  #getName({ name, item: { value } }: SectionUse, section: Section): string {
    const key = section.keys.find(({ field }) => field === section.matchBy);
    if (!key || value.kind !== "map") return name;
    const member = listMembers(value, section, this.decoder).findLast((each) => each.key === key);
    const decoded = member && decode(member.entry.value, TEXT_SHAPE, key, this.decoder);
    return typeof decoded === "string" ? decoded : "";
  }

  /** Adds `name: data` to the last section of `trail`, which exists. */
  #append(trail: Trail, name: string, data: YamlData, completes: object): Step {
    const { map, slot } = this.#findMaps(trail).at(-1) ?? {};
    const only = new Map([[name, data]]);
    if (!map) return { path: this.#path, edits: [startDocument(this.text, only)], completes };
    if (slot && isAliased(slot.item)) {
      // An alias first becomes a map that merges it in, and so can have keys of its own.
      const { start, end } = slot.item.written;
      return this.#replace(slot, new Verbatim(`{<<: ${this.text.slice(start, end)}}`));
    }
    const step =
      slot && map.pairs.length === 0 ? this.#replace(slot, only) : this.#add(map, name, data);
    return { ...step, completes };
  }

  #removeEach(members: readonly PlacedMember[]): Step[] {
    return members.filter(isOwn).map((each) => this.#remove(getSlot(each), each.outer));
  }

  /** Removes the key wherever it is written. If a merge or an alias brings it in, it is set to null instead. */
  #removeAll(trail: Trail, row: Key | Section, change: object): Step[] {
    if (this.completed.has(change)) return [];
    const members = this.#findMembers(trail, row);
    if (members.some(isOwn)) return this.#removeEach(members);
    return members.length > 0 ? [this.#append(trail, row.name, null, change)] : [];
  }

  /** What is left of an old secret: the repeats that do not win, also in a replaced section, and a tail that a `#` cut off. */
  #removeOldSecrets(trail: Trail, key: Key): Step[] {
    const winner = this.#findMembers(trail, key).at(-1);
    const everywhere = this.#findUses(trail).flatMap((slot) =>
      slot.item.value.kind === "map" ? { map: slot.item.value, slot } : [],
    );
    const secrets = this.#findMembers(trail, key, trail.length > 1 ? everywhere : undefined).filter(
      ({ entry: { value }, holder }) =>
        holdsSecret(key, value.kind === "scalar" ? value.text : "") && !this.#shared.has(holder),
    );
    const losers = this.#removeEach(secrets.filter(({ entry }) => entry !== winner?.entry));
    const tails = secrets.filter(isOwn).flatMap(({ entry }) => planRemoveTail(this.text, entry));
    return losers.length > 0 || tails.length === 0 ? losers : [{ path: this.#path, edits: tails }];
  }

  #setKey(trail: Trail, key: Key, value: Decoded, change: object): Step[] {
    const members = this.#findMembers(trail, key);
    const last = members.at(-1);
    const old = last && decode(last.entry.value, key.type.shape, key, this.decoder);

    // Repeats of a map add up, so all but one must go.
    if (key.type.shape.kind === "map" && members.filter(isOwn).length > 1)
      return this.#removeEach(members.filter(isOwn).slice(0, -1));
    if (
      last &&
      !isNullNode(last.entry.value) &&
      !(old instanceof Mismatch) &&
      isSameValue(old, value)
    )
      return [];
    if (!last || !isOwn(last)) return [this.#append(trail, key.name, toData(value), change)];
    const small =
      old instanceof Mismatch ? undefined : this.#stepTowards(last.entry.value, old, value);
    return [small ?? { ...this.#replace(getSlot(last), toData(value)), completes: change }];
  }

  /** Changes one item of a list or a map that keeps others, so that their comments stay. */
  #stepTowards(node: YamlNode, old: Decoded | undefined, value: Decoded): Step | undefined {
    const step =
      node.kind === "scalar" || this.#shared.has(node) ? undefined : planItemStep(node, old, value);
    if (step?.kind === "remove") return this.#remove(step.slot, undefined);
    if (step?.kind === "replace") return this.#replace(step.slot, toData(step.value));
    return step && this.#add(step.holder, step.name, toData(step.value));
  }

  #create(trail: Trail, change: SectionChange): Step[] {
    const { section, name } = change;
    const data = buildContents(change);
    const outerTrail = trail.slice(0, -1);
    const members = this.#findMembers(outerTrail, section);
    const member = members.at(-1);
    const group = member?.entry.value;
    // This null cancels the repeats above it. They are removed first, or they would count again.
    const cancelled = group?.kind === "scalar" ? this.#removeEach(members.slice(0, -1)) : [];
    if (cancelled.length > 0) return cancelled;

    const use = this.#findUses(trail).at(-1);
    const whole = section.listField ? [data] : new Map([[name, data]]);
    const complete = (step: Step) => [{ ...step, completes: change }];
    if (use) return complete(this.#replace(use, data));
    if (!member)
      return [this.#append(outerTrail, section.name, needsName(section) ? whole : data, change)];
    if (group?.kind === "list" && section.listField && group.items.length > 0)
      return complete(this.#add(group, undefined, data));
    if (group?.kind === "map" && section.namedField && group.pairs.length > 0)
      return complete(this.#add(group, name, data));
    return complete(this.#replace(getSlot(member), whole));
  }

  #removeSection(trail: Trail, change: SectionChange): Step[] {
    const { section, removesAll } = change;
    if (removesAll || !needsName(section))
      return this.#removeAll(trail.slice(0, -1), section, change);
    return this.#findUses(trail).map((use) => this.#remove(use, use.outer));
  }

  #setList(trail: Trail, change: SectionChange, items: YamlData | undefined): Step[] {
    const { section } = change;
    if (items === undefined || this.completed.has(change))
      return this.#removeAll(trail, section, change);
    const last = this.#findMembers(trail, section).at(-1);
    if (!last || last.isMerged) return [this.#append(trail, section.name, items, change)];
    return [{ ...this.#replace(getSlot(last), items), completes: change }];
  }

  /** The next steps for each setting of `change` that does not read as wanted yet. */
  *plan(change: SectionChange, outerTrail: Trail = []): Generator<Step> {
    const trail = [...outerTrail, change];
    this.#path = change.path;
    if (this.completed.has(change)) return;
    if (change.isRemoval) {
      yield* this.#removeSection(trail, change);
      return;
    }
    if (outerTrail.length > 0 && this.#findMaps(trail).length === 0) {
      if (!isEmptyChange(change)) yield* this.#create(trail, change);
      return;
    }
    for (const each of change.keys) {
      const { key, value } = each;
      this.#path = joinPath(change.path, key.name);
      const cleaning = this.#removeOldSecrets(trail, key);
      if (cleaning.length > 0) yield* cleaning;
      else if (value === null) yield* this.#removeAll(trail, key, each);
      else yield* this.#setKey(trail, key, value, each);
    }
    for (const inner of change.sections) {
      this.#path = inner.path;
      if (!replacesList(change, inner.section)) yield* this.plan(inner, trail);
      else if (inner.isRemoval)
        yield* this.#setList(trail, inner, buildContents(change).get(inner.section.name));
    }
  }
}

/** The first key of a file that has only comments. */
function startDocument(text: string, data: ReadonlyMap<string, YamlData>): Edit {
  const { newline } = detectLayout(text);
  const [document] = findDocuments(text);
  const end = text.slice(0, document?.end).replace(/^\.\.\..*/m, "").length;
  const lines = writeDocument(data, false).replaceAll("\n", newline);
  const endsLine = /^\ufeff?$|[\r\n]$/.test(text.slice(Math.max(0, end - 2), end));
  return { start: end, end, text: endsLine ? lines : newline + lines };
}
