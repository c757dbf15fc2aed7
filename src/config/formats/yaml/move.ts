// Renames a key, and moves it if it belongs in another section.
import { type Edit, overlap } from "../../../shared/text/edits.js";
import { listAllSections, type KeyInSection, needsName, type Section } from "../../engine/table.js";
import { listMembers, getSlot } from "./bind.js";
import type { Pair } from "./decoders.js";
import type { CheckedFile } from "./items.js";
import { planAdd, planRemove, planReplace, editScalar } from "./splice.js";
import { isAliased, isNullNode, type YamlItem, type YamlMap } from "../../../shared/yaml/tree.js";
import { Verbatim, type YamlData } from "./write.js";

/** The value as it can be written elsewhere; `undefined` if it has an alias or a tag. */
function copyForMove(text: string, item: YamlItem): YamlData | undefined {
  const { value } = item;
  if (isAliased(item) || value.kind === "map") return undefined;
  if (value.kind === "list") {
    const items = value.slots.map((each) => copyForMove(text, each));
    return items.every((each) => each !== undefined) ? items : undefined;
  }
  if (value.tag !== undefined || value.isNull) return undefined;
  const source = text.slice(value.start, value.end);
  // Between brackets, a comma or a colon would end a value that has no quotes.
  const staysAsItIs =
    value.style === "quoted" ? !source.includes("\n") : /^[\w./@+-]+$/.test(source);
  return staysAsItIs ? new Verbatim(source) : value.text;
}

/** The sections from below `root` down to `target`. */
function findTrail(root: Section, target: Section): Section[] {
  const child = root.sections?.find((each) => listAllSections(each).includes(target));
  return child ? [child, ...findTrail(child, target)] : [];
}

function nest(trail: readonly Section[], name: string, data: YamlData): [string, YamlData] {
  const [first, ...rest] = trail;
  return first ? [first.name, new Map([nest(rest, name, data)])] : [name, data];
}

/** Adds `name: data` at the end of `trail`, with the sections that are missing on the way. */
function planAddition(
  file: CheckedFile,
  [map, section]: [YamlMap, Section],
  trail: readonly Section[],
  [name, data]: [string, YamlData],
): Edit[] {
  const { text, decoder, shared } = file;
  const [next, ...rest] = trail;
  if (shared.has(map) || (next && needsName(next))) return [];
  const member =
    next && listMembers(map, section, decoder).findLast((each) => each.section === next);
  if (!member) {
    const edits = planAdd(text, map, ...nest(trail, name, data));
    // Two moves must not both add the section. Each takes in the character before it, so that they
    // overlap and the second waits for the next round.
    return edits.map((edit) =>
      next
        ? { ...edit, start: edit.start - 1, text: text.charAt(edit.start - 1) + edit.text }
        : edit,
    );
  }
  const { value } = member.entry;
  if (value.kind === "map") return planAddition(file, [value, next], rest, [name, data]);
  if (!isNullNode(value)) return [];
  return planReplace(text, getSlot(member), new Map([nest(rest, name, data)]));
}

export interface KeyOrigin {
  readonly top: YamlMap;
  readonly root: Section;
  /** The section in which the key stands now. */
  readonly section: Section;
}

export function planRename(
  file: CheckedFile,
  origin: KeyOrigin,
  pair: Pair,
  target: KeyInSection,
): Edit[] {
  const { text, shared } = file;
  const { entry, holder } = pair;
  if (shared.has(holder) || shared.has(entry.value)) return [];
  if (target.section === origin.section) return [editScalar(text, entry.key, target.key.name)];

  const data = copyForMove(text, entry);
  // A comment on the line may be the rest of the value, and would be lost.
  const hasComment = /^[ \t]*#/.test(text.slice(entry.written.end, entry.written.end + 200));
  if (data === undefined || hasComment) return [];
  const trail = findTrail(origin.root, target.section);
  const added = planAddition(file, [origin.top, origin.root], trail, [target.key.name, data]);
  const removed = planRemove(text, getSlot(pair));
  const [addition] = added;
  const clash = removed.find((edit) => added.some((other) => overlap(edit, other)));
  if (!addition || !clash) return addition ? [...removed, ...added] : [];

  // The key is the last line before its new place, so the new lines replace it.
  if (holder.isFlow) return [];
  const lines = addition.text.slice(addition.end - addition.start).replace(/^\r?\n/, "");
  const startsLine = clash.start === 0 || text.charAt(clash.start - 1) === "\n";
  return startsLine ? [{ start: clash.start, end: addition.end, text: lines }] : [];
}
