/** Changes a gcfg file in place. New keys and sections are laid out like their neighbours. */
import {
  failure,
  hasError,
  quoteText,
  makeResult,
  type Diagnostic,
  type Result,
} from "../../../shared/result.js";
import { applyEdits, makeInsertion, type Edit } from "../../../shared/text/edits.js";
import { addError, error } from "../../engine/finding.js";
import type { SectionChange } from "../../engine/format.js";
import { holdsSecret } from "../../engine/secrecy.js";
import type { SourceFile } from "../../engine/source.js";
import { joinPath, needsName, type Key } from "../../engine/table.js";
import { type Decoded, isSameValue } from "../../engine/value-types.js";
import { detectLineEnding } from "./characters.js";
import { readValue } from "./decode.js";
import { checkByteOrderMark, explainFault } from "./explain.js";
import { findKey } from "./names.js";
import { writeHeader, quoteSubsection, spell, findUnwritablePart } from "./quote.js";
import { groupSections, type WrittenSection } from "./read.js";
import { scanGcfg, scanInOrderOfFaults } from "./scan.js";
import {
  findNextLine,
  insertBefore,
  removeStatement,
  setValue,
  removeTail,
} from "./statement-edits.js";
import type { Assignment, Statement } from "./statement.js";

/** The text of each line that gives a key this value, before quoting. */
function toLines(value: Decoded | null): readonly string[] {
  if (typeof value !== "object") return [String(value)];
  return Array.isArray(value) ? (value as string[]) : [];
}

function* findUnwritable({ section, name, path, keys }: SectionChange): Generator<Diagnostic> {
  const code = "unwritable-value";
  if (name !== "" && quoteSubsection(name) === undefined) {
    const message = `A [${section.name}] header cannot hold the name ${quoteText(name)}.`;
    yield error({ code, message, hint: "A name is one line of text." }, undefined, section.name);
  }
  for (const { key, value } of keys) {
    const part = toLines(value).map(findUnwritablePart).find(Boolean);
    if (!part) continue;
    const message = `The value of ${key.name} holds ${part}, which a gcfg file cannot hold.`;
    const hint = "If it came with the end of a line, trim it. Otherwise choose another value.";
    yield error({ code, message, hint }, undefined, joinPath(path, key.name));
  }
}

type WriteLine = (key: Key, value: string) => string;

const hasValue = (statement: Statement): statement is Assignment =>
  statement.kind === "assignment" && statement.value !== undefined;

/** Writes new lines with the indentation and the spacing of `model`. */
function makeLineWriter(text: string, model: Assignment | undefined): WriteLine {
  const indent = model ? /^[ \t]*/.exec(text.slice(model.lineStart, model.start))?.[0] : "";
  const equals = model && text[model.start + model.key.length] !== "=" ? " = " : "=";
  return (key, value) => `${indent ?? ""}${key.name}${equals}${spell(value)}`;
}

/** The lines of a section that the file lacks; none if there is nothing to say in it. */
function writeSection(
  { section, name, keys, isRemoval }: SectionChange,
  write: WriteLine,
): string[] {
  const lines = keys.flatMap(({ key, value }) => toLines(value).map((line) => write(key, line)));
  const onlyRemoves = isRemoval || (keys.length > 0 && keys.every(({ value }) => value === null));
  // A named section needs its header even if it has no keys, since the name alone is a setting.
  const isWanted = lines.length > 0 || ((name !== "" || needsName(section)) && !onlyRemoves);
  return isWanted ? [writeHeader(section.name, name), ...lines] : [];
}

/** Keeps the lines of the items that stay, with their comments. Also gives the items left to append. */
function changeList(
  text: string,
  items: readonly Assignment[],
  wanted: readonly string[],
  write: (item: string) => string,
) {
  const lastWanted = new Map<string | undefined, number>(wanted.map((item, at) => [item, at]));
  const present = new Set(items.map(({ value }) => value));
  const edits: Edit[] = [];
  let next = 0;
  for (const old of items) {
    const item = wanted[next];
    if ((lastWanted.get(old.value) ?? -1) >= next) {
      const at = wanted.indexOf(old.value ?? "", next);
      for (const earlier of wanted.slice(next, at))
        edits.push(insertBefore(text, old, write(earlier)));
      next = at + 1;
    } else if (item === undefined || present.has(item)) {
      edits.push(removeStatement(text, old));
    } else {
      edits.push(setValue(text, old, item));
      next++;
    }
  }
  return { edits, toAppend: wanted.slice(next) };
}

function findAssignments({ section, statements }: WrittenSection, key: Key): Assignment[] {
  return statements.filter(
    (each): each is Assignment => each.kind === "assignment" && findKey(section, each.key) === key,
  );
}

function changeKey(
  text: string,
  written: WrittenSection,
  key: Key,
  value: Decoded | null,
  write: WriteLine,
): Edit[] {
  const old = findAssignments(written, key);
  if (value === null) return old.map((each) => removeStatement(text, each));
  const winner = old.at(-1);
  const lines = toLines(value);

  if (winner && key.type.shape.kind !== "list") {
    const [line = ""] = lines;
    return old.flatMap((each) => {
      const isSecret = holdsSecret(key, text.slice(each.valueStart, each.end));
      if (isSecret && each !== winner) return removeStatement(text, each);
      // Go reads every earlier value too, and stops at a bad one.
      const isRead = each === winner || readValue(key, each.value) === undefined;
      const tail = isSecret ? removeTail(text, each) : [];
      // `yes` means the same as `true`, and `60s` as `1m`.
      const isKept = !isRead || isSameValue(readValue(key, each.value), readValue(key, line));
      return isKept ? tail : [setValue(text, each, line), ...tail];
    });
  }

  // A key without `=` empties the list, and may be there to undo an earlier file. It stays.
  const items = old.slice(old.findLastIndex((each) => each.value === undefined) + 1);
  const { edits, toAppend } = changeList(text, items, lines, (item) => write(key, item));
  const last = winner ?? written.statements.at(-1);
  const at = last ? findNextLine(text, last) : text.length;
  return [
    ...edits,
    ...toAppend.map((item) => makeInsertion(at, write(key, item) + detectLineEnding(text))),
  ];
}

/** `text`, which is empty or ends in a line break, with new sections after it. */
function appendSections(
  text: string,
  sections: readonly (readonly string[])[],
  newline: string,
): string {
  if (sections.length === 0) return text;
  const needsBlankLine = !/^\ufeff?$|(?:^\ufeff?|\n)\r?\n$/.test(text.slice(-4));
  const blocks = sections.map((lines) => lines.join(newline) + newline);
  return text + (needsBlankLine ? newline : "") + blocks.join(newline);
}

/** The line break to add before new lines: the file may lack one, or a final backslash may use it up. */
function chooseClosingBreak(text: string, last: Statement | undefined): string {
  const isOpen = last?.end === text.length || !/^\ufeff?$|\n$/.test(text.slice(-2));
  return isOpen ? detectLineEnding(text) : "";
}

function revise(file: SourceFile, root: SectionChange, closing: string): string {
  const text = file.text + closing;
  const statements = scanGcfg(text);
  const sections = groupSections(statements, root.section);
  const lastInFile = statements.findLast(hasValue);
  const removals = (written: WrittenSection) =>
    written.statements.map((each) => removeStatement(text, each));

  const edits: Edit[][] = [];
  const added: string[][] = [];
  for (const change of root.sections) {
    const written = sections.get(change.path);
    const write = makeLineWriter(text, written?.statements.findLast(hasValue) ?? lastInFile);
    if (change.removesAll) {
      const named = [...sections.values()].filter(
        ({ section, name }) => section === change.section && (name !== "" || needsName(section)),
      );
      edits.push(named.flatMap(removals));
    } else if (!written) {
      added.push(writeSection(change, write));
    } else if (change.isRemoval) {
      edits.push(removals(written));
    } else {
      edits.push(
        change.keys.flatMap(({ key, value }) => changeKey(text, written, key, value, write)),
      );
    }
  }

  const [allEdits, newSections] = [edits.flat(), added.filter(({ length }) => length > 0)];
  const revised = appendSections(applyEdits(text, allEdits), newSections, detectLineEnding(text));
  // If nothing was added at the end, a file without a final line break stays without one.
  const hasNewEnd = newSections.length > 0 || allEdits.some(({ end }) => end === text.length);
  return hasNewEnd ? revised : revised.slice(0, revised.length - closing.length);
}

export function edit(file: SourceFile, change: SectionChange): Result<string> {
  const statements = scanInOrderOfFaults(file.text);
  const errors: Diagnostic[] = [];
  for (const statement of statements) {
    const { fault } = statement;
    if (fault) addError(errors, () => explainFault(file, statement, fault));
  }
  const problems = errors.concat(
    checkByteOrderMark(file),
    change.sections.flatMap((each) => [...findUnwritable(each)]),
  );
  if (hasError(problems)) return failure(problems);

  return makeResult(
    revise(file, change, chooseClosingBreak(file.text, statements.at(-1))),
    problems,
  );
}
