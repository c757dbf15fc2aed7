// Reads a file as its author meant it: every block and key in order, whether or not Go knows it.
import { groupBy } from "../../../shared/group-by.js";
import type { Diagnostic } from "../../../shared/result.js";
import type { Span } from "../../../shared/text/edits.js";
import { error, finding, type Finding, type Problem, warning } from "../../engine/finding.js";
import type { Block, Entry, PartsContext, FilePart } from "../../engine/format.js";
import { formatPath } from "../../engine/model.js";
import { SecretTracker, type NamedSection, type NameEvidence } from "../../engine/secrecy.js";
import type { SourceFile } from "../../engine/source.js";
import { Speller } from "../../engine/spelling.js";
import {
  listAllSections,
  joinPath,
  type Key,
  needsName,
  type Section,
  formatSectionPath,
} from "../../engine/table.js";
import { listInstances, type Member, type SectionUse, listMembers, getSlot } from "./bind.js";
import { explainSection } from "./decode.js";
import type { Decoder } from "./decoders.js";
import { chooseSpan, readItems, type CheckedFile } from "./items.js";
import { isJson } from "../../../shared/yaml/json.js";
import { checkJson } from "./json-findings.js";
import { planRename } from "./move.js";
import { spanFirstCharacter, open } from "./reader.js";
import { planRemove, editScalar } from "./splice.js";
import {
  isNullNode,
  findSharedNodes,
  type YamlMap,
  type YamlNode,
  type YamlSpan,
} from "../../../shared/yaml/tree.js";

const GAP = { kind: "gap" } as const;

const CURLY_KEY: Problem = {
  code: "wrong-quotes",
  message:
    "The key is in curly quotes, which become a part of its name, so the controller ignores it.",
  hint: 'Type straight quotes (") in their place.',
};

function reportIgnoredText(file: SourceFile, start: number): Diagnostic {
  const [code, place] = ["ignored-text" as const, file.place({ start, end: start + 1 })];
  if (file.text.startsWith("---", start)) {
    const message = "The controller reads only the first YAML document.";
    return warning({ code, message, hint: "Remove the `---`." }, place);
  }
  const message = "The settings end before this, so the controller ignores the rest of the file.";
  const hint = "Look above for a brace too many, or a first key that is indented.";
  return error({ code, message, hint }, place);
}

const getStart = ({ entry }: Member) => entry.key.start;

/**
 * The problem with a key that Go sets again afterwards from a line above it, as it does with another
 * spelling that sorts later, or with a `<<` below. The engine reports the ordinary repeats.
 */
function explainOutranked({ name }: Key, winner: Member, file: SourceFile, map: YamlMap): Problem {
  const { line } = file.lines.locate(winner.entry.key);
  const code = "repeated-key";
  if (winner.holder !== map) {
    const message = `${name} is overridden by the \`<<\` below it, which brings in the value on line ${line}.`;
    return { code, message, hint: "Put the `<<` above the keys that should override it." };
  }
  const message = `${name} is also on line ${line} in another letter case. That one wins, and this is ignored.`;
  return { code, message, hint: "Keep only one of the two." };
}

class Walk {
  readonly #file: SourceFile;
  readonly #context: PartsContext;
  readonly #top: YamlMap;
  readonly #checked: CheckedFile;
  readonly #secrets: SecretTracker;

  constructor(file: SourceFile, context: PartsContext, decoder: Decoder, top: YamlMap) {
    const { text } = file;
    this.#file = file;
    this.#context = context;
    this.#top = top;
    this.#secrets = new SecretTracker(text, "yaml");
    this.#checked = { text, decoder, isJson: isJson(text), shared: findSharedNodes(top) };
  }

  *readMap(map: YamlMap, block: Block, path: string): Generator<FilePart> {
    const members = listMembers(map, block.section, this.#checked.decoder, this.#context.consumer);
    const byRow = groupBy(members, ({ key, section }) => key ?? section);
    for (const member of members.toSorted((a, b) => getStart(a) - getStart(b))) {
      const { key, section } = member;
      const alike = byRow.get(key ?? section) ?? [];
      if (key) yield* this.#readKey(member, key, alike.at(-1) ?? member, map, block, path);
      else if (section) yield* this.#readKnownSection(member, section, alike, block, path);
      else yield* this.#readSkipped(member, block, path);
    }
  }

  /** `winner` is the member whose value the key ends up with. */
  *#readKey(
    member: Member,
    key: Key,
    winner: Member,
    map: YamlMap,
    block: Block,
    path: string,
  ): Generator<FilePart> {
    // Overriding a key that a merge (`<<`) brought in is normal, so it is not reported as a repeat.
    if (member !== winner && member.holder !== map) return;
    if (member === winner || (winner.holder === map && getStart(winner) > getStart(member))) {
      yield this.#makeEntry(member, block, path);
      return;
    }
    const problem = explainOutranked(key, winner, this.#file, map);
    yield finding(warning(problem, this.#file.place(member.entry.key), joinPath(path, key.name)));
  }

  *#readKnownSection(
    member: Member,
    section: Section,
    repeats: readonly Member[],
    block: Block,
    path: string,
  ): Generator<FilePart> {
    const lastNull = repeats.findLast(({ entry }) => isNullNode(entry.value));
    const isEmptied = lastNull !== undefined && getStart(member) < getStart(lastNull);
    yield* this.#readSection(
      isEmptied ? { ...member, isDiscarded: true } : member,
      section,
      block,
      path,
    );
  }

  *#readSkipped(member: Member, block: Block, path: string): Generator<FilePart> {
    const { key, value } = member.entry;
    const bareName = key.style === "plain" ? key.text : "";
    if (this.#checked.isJson && /^\/[/*]/.test(bareName)) {
      // A comment, which `checkJson` reports. It may have swallowed a key.
      yield GAP;
    } else if (/^[“”„‘’]/.test(bareName)) {
      yield* this.#readCurlyKey(member);
    } else if (value.kind === "scalar" || !this.#checked.shared.has(value)) {
      // A key that only holds an anchor for other keys to use is no mistake.
      yield* this.#readUnknown(member, block, path);
    }
  }

  *#readCurlyKey({ entry: { key } }: Member): Generator<FilePart> {
    const [, name] = /^.([\w-]+)[“”‘’"']$/.exec(key.text) ?? [];
    const edits = name ? [{ start: key.start, end: key.end, text: `"${name}"` }] : [];
    yield finding(error(CURLY_KEY, this.#file.place(spanFirstCharacter(key))), edits);
    yield GAP;
  }

  #makeEntry(member: Member, block: Block, path: string): Entry {
    const checked = this.#checked;
    const { text, shared } = checked;
    const { name, key, entry, holder } = member;
    const written = { start: entry.key.start, end: entry.written.end };
    const followsSecret = this.#secrets.followsSecret(written);
    // A whole PEM text has its end, so nothing of it follows.
    if (entry.value.kind === "scalar" && entry.value.text.includes("-----END"))
      this.#secrets.noteWhole(written);
    else this.#secrets.noteEntry(written, key);
    const { root, speller } = this.#context;
    const origin = { top: this.#top, root, section: block.section };
    return {
      kind: "entry",
      block,
      name,
      nameSpan: entry.key,
      key,
      hasValue: !isNullNode(entry.value) || speller.guessKey(name, block.section) !== undefined,
      followsSecret,
      items: (wanted) => readItems(checked, member, wanted, joinPath(path, wanted.name)),
      rename: (target) => planRename(checked, origin, member, target),
      remove: () =>
        shared.has(holder) || shared.has(entry.value) ? [] : planRemove(text, getSlot(member)),
    };
  }

  /** A misspelt section, a section in the wrong place, or else a key that the engine will check. */
  *#readUnknown(member: Member, block: Block, path: string): Generator<FilePart> {
    const { speller, root } = this.#context;
    const { name, entry, holder } = member;
    const mayBeSection =
      (entry.value.kind !== "scalar" || entry.value.isNull) &&
      !block.section.foreignNames?.includes(name);
    const near = mayBeSection ? speller.guessSection(name, block.section) : undefined;
    const far =
      mayBeSection && !near && !speller.guessKey(name, block.section)
        ? speller.guessSection(name, root)
        : undefined;
    const guess = near ?? far;
    if (!guess || !listInstances(member, guess.match, this.#checked.decoder)) {
      yield this.#makeEntry(member, block, path);
      return;
    }
    const section = guess.match;
    const shownPath = joinPath(path, name);
    const problem: Problem = {
      code: "unknown-section",
      message: `The controller does not know ${shownPath}, and ignores it.`,
      hint: near
        ? `Did you mean ${section.name}?`
        : "It belongs at the top level: check its indentation.",
    };
    const isTaken = holder.entries.has(section.name) || this.#checked.shared.has(holder);
    const edits =
      near?.isClear && !isTaken ? [editScalar(this.#file.text, entry.key, section.name)] : [];
    const ignoredBy = finding(
      warning(problem, this.#file.place(entry.key), shownPath),
      edits,
      "rename",
    );
    yield ignoredBy;
    yield* this.#readSection(
      member,
      section,
      near ? block : undefined,
      near ? path : "",
      ignoredBy,
    );
  }

  /** A secret that wraps on to a line with less indentation reads as the name of the next section. */
  #weighName({ name, span, item: { value } }: SectionUse, section: Section): NameEvidence {
    const members = value.kind === "map" ? listMembers(value, section, this.#checked.decoder) : [];
    const isPublicValue = members.some(
      ({ key, entry }) =>
        key && !key.type.isSecret && entry.value.kind === "scalar" && entry.value.text === name,
    );
    const isOurs = listAllSections(this.#context.root).some(
      (each) => each.name === name || each.keys.some((key) => key.name === name),
    );
    const followsSecret = this.#secrets.followsSecret(span);
    if (!followsSecret) this.#secrets.notePublic(span);
    return { isRecognised: isPublicValue || isOurs, followsSecret };
  }

  #reportWrongType(
    node: YamlNode,
    key: YamlSpan,
    section: Section,
    path: string,
    isWhole: boolean,
  ): Finding {
    const problem = explainSection(node, section, path, isWhole, this.#checked.isJson);
    return finding(error(problem, this.#file.place(chooseSpan(node, node, key)), path));
  }

  *#readSection(
    member: Member,
    section: Section,
    outer: Block | undefined,
    parentPath: string,
    ignoredBy = outer?.ignoredBy,
  ): Generator<FilePart> {
    const { value: whole } = member.entry;
    this.#secrets.notePublic(member.entry.key);
    if (isNullNode(whole) && needsName(section)) return;
    const parent = outer?.section === this.#context.root ? undefined : outer;
    const instances = listInstances(member, section, this.#checked.decoder);
    if (!instances && !member.isDiscarded) {
      yield this.#reportWrongType(
        whole,
        member.entry.key,
        section,
        formatSectionPath(parentPath, section, ""),
        true,
      );
      yield GAP;
    }
    for (const instance of instances ?? []) {
      const { item, name, span } = instance;
      const { value } = item;
      const path = formatSectionPath(parentPath, section, name);
      const isReplaced = instance.isReplaced || member.isDiscarded;
      const nameEvidence = section.namedField ? this.#weighName(instance, section) : undefined;
      const isWrong = value.kind !== "map" && !isNullNode(value) && !isReplaced && !ignoredBy;
      const refusedBy = isWrong
        ? this.#reportWrongType(value, span, section, path, !needsName(section))
        : undefined;
      const block: Block = {
        kind: "block",
        section,
        name,
        nameEvidence,
        parent,
        span,
        ignoredBy,
        refusedBy,
        isReplaced,
      };
      if (refusedBy) yield* [refusedBy, GAP];
      yield block;
      if (!isReplaced && value.kind === "map") yield* this.readMap(value, block, path);
    }
  }
}

export function* listParts(
  decoder: Decoder,
  file: SourceFile,
  context: PartsContext,
): Generator<FilePart> {
  const opened = open(file, decoder);
  if (opened.kind === "finding") {
    yield* [opened, GAP];
    return;
  }
  const { top, ignoredFrom } = opened;
  const span: Span = { start: 0, end: 0 };
  const block: Block = { kind: "block", section: context.root, name: "", span };
  if (top) {
    yield block;
    if (isJson(file.text)) yield* checkJson(file, top);
    yield* new Walk(file, context, decoder, top).readMap(top, block, "");
  }
  if (ignoredFrom !== undefined) yield finding(reportIgnoredText(file, ignoredFrom));
}

export function listNamedSections(
  decoder: Decoder,
  file: SourceFile,
  root: Section,
): NamedSection[] {
  if (!listAllSections(root).some(({ namedField }) => namedField)) return [];
  const context = { root, consumer: undefined, speller: new Speller(root) };
  return Array.from(listParts(decoder, file, context)).flatMap((part) =>
    part.kind === "block" && part.nameEvidence
      ? { ...part.nameEvidence, name: part.name, path: formatPath(part) }
      : [],
  );
}
