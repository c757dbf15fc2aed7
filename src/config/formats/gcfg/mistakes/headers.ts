/** Checks section headers, and finds the section that each was meant to open. */
import { quoteText } from "../../../../shared/result.js";
import { error, finding, warning, type Finding, type Problem } from "../../../engine/finding.js";
import type { PartsContext } from "../../../engine/format.js";
import { isSafeToPrintName } from "../../../engine/secrecy.js";
import type { SourceFile } from "../../../engine/source.js";
import { isListedName, type Section, specialises } from "../../../engine/table.js";
import { explainFault } from "../explain.js";
import { findSection, findKeysSection } from "../names.js";
import { writeHeader } from "../quote.js";
import { insertBefore } from "../statement-edits.js";
import type { Assignment, Header, Statement, SyntaxFault, Unreadable } from "../statement.js";
import { sliceLine, removeInvisible } from "./broken-lines.js";

export interface Opening {
  /** Left out if there is no telling, and then the keys below are not checked. */
  readonly section?: Section | undefined;
  readonly name: string;
  /** Why Go skips the keys below. */
  readonly ignoredBy?: Finding;
  /** Why Go stops here. */
  readonly refusedBy?: Finding;
}

const MAX_HEADER_LENGTH = 200;
/** `[[Load Balancer]`: what is inside the brackets, and the closing ones */
const LOOSE_HEADER = /^\[+([^\]#;]*)(\]*)/;
/** `Class web`, `Class.web`, `Class 'web'`: a section, and its name, which may be a host's */
const LOOSE_NAME = /^([\w-]+)[ .:=/]*\\?["'“”]?([^"'“”\\]*)\\?["'“”]?$/;

interface HeaderGuess {
  readonly section: Section;
  readonly name: string;
  readonly isClear: boolean;
  /** The section's own name is spelt as its table spells it. */
  readonly isExact: boolean;
}

function guessLoosely(inner: string, { root, speller }: PartsContext): HeaderGuess | undefined {
  const [, written = "", name = ""] = LOOSE_NAME.exec(inner) ?? [];
  const exact = findSection(root, written);
  if (exact?.namedField) {
    return {
      section: exact,
      name: name.trim(),
      isClear: name !== "" || inner === written,
      isExact: true,
    };
  }
  const whole = speller.guessSection(inner.replace(/["']/g, ""));
  return (
    whole && {
      section: whole.match,
      name: "",
      isClear: whole.isClear,
      isExact: !!exact && name === "",
    }
  );
}

/** A header that breaks the grammar, such as `[Load Balancer]` or `[Class web]`. */
export function openFaulty(
  file: SourceFile,
  header: Header,
  fault: SyntaxFault,
  context: PartsContext,
): Opening {
  const diagnostic = explainFault(file, header, fault);
  const line = sliceLine(file, header).slice(0, MAX_HEADER_LENGTH);
  const [written = "", inner = "", brackets = ""] = LOOSE_HEADER.exec(line) ?? [];
  const { section, name = "", isClear, isExact } = guessLoosely(inner.trim(), context) ?? {};
  const isAlone = /^\s*(?:[#;]|$)/.test(line.slice(written.length));
  const isWhole = isAlone && (brackets !== "" || name === "");
  const cleaning = removeInvisible(file.text, fault);
  if (!section || !isClear || !isWhole || fault.reason === "nul" || cleaning.length > 0) {
    return { section, name, refusedBy: finding(diagnostic, cleaning) };
  }

  const { start } = header;
  const edit = {
    start,
    end: start + written.trimEnd().length,
    text: writeHeader(section.name, name),
  };
  const hint = `Write ${writeHeader(section.name, name && "name")}.`;
  return {
    section,
    name,
    refusedBy: finding({ ...diagnostic, hint }, [edit], isExact ? "rewrite" : "rename"),
  };
}

/** What is around a header. */
export interface Surroundings {
  readonly next: Statement | undefined;
  readonly followsSecret: boolean;
}

function openUnknown(
  file: SourceFile,
  header: Header,
  around: Surroundings,
  context: PartsContext,
): Opening {
  const { root, speller } = context;
  const { name: written, subsection: name } = header;
  if (isListedName(root, written)) return { name };

  const { next, followsSecret } = around;
  const guess = speller.guessSection(written);
  const section =
    guess?.match ?? (next?.kind === "assignment" ? findKeysSection(root, next.key) : undefined);
  const isPrintable = isSafeToPrintName(written, {
    isRecognised: guess !== undefined,
    followsSecret,
  });
  const known = (root.sections ?? []).map((each) => each.name);
  const problem: Problem = {
    code: "unknown-section",
    message: `${isPrintable ? `The section ${quoteText(written)}` : "This section"} is unknown, so it is ignored with all its keys.`,
    hint: section ? `Did you mean [${section.name}]?` : `The sections are ${known.join(", ")}.`,
  };
  const start = file.text.indexOf(written, header.start);
  const edits = guess?.isClear
    ? [{ start, end: start + written.length, text: guess.match.name }]
    : [];
  const diagnostic = warning(problem, file.place(header), isPrintable ? written : "");
  return { section, name, ignoredBy: finding(diagnostic, edits, "rename") };
}

export function openHeader(
  file: SourceFile,
  header: Header,
  around: Surroundings,
  context: PartsContext,
): Opening {
  const name = header.subsection;
  const section = findSection(context.root, header.name);
  if (!section) return openUnknown(file, header, around, context);
  if (name === "" || section.namedField) return { section, name };

  const special = context.root.sections?.find((each) => specialises(each, section));
  const problem: Problem = {
    code: "unexpected-subsection",
    message: `[${section.name}] takes no name, so this section is ignored with all its keys.`,
    hint: special
      ? `Remove the name, or write ${writeHeader(special.name, "name")}.`
      : "Remove the name.",
  };
  return { name, ignoredBy: finding(warning(problem, file.place(header))) };
}

/** A line that is a section's name without its opening bracket, or without both. */
export function openBareName(
  file: SourceFile,
  statement: Assignment | Unreadable,
  root: Section,
): Opening | undefined {
  if (statement.kind === "assignment" && statement.value !== undefined) return undefined;
  // Global, Global] or Global:
  const [written = "", name = ""] =
    /^([a-z]+)[\]:]?(?=\s*$)/i.exec(sliceLine(file, statement)) ?? [];
  const section = findSection(root, name);
  if (!section) return undefined;

  const problem: Problem = {
    code: "invalid-section-header",
    message: `${section.name} is not in brackets, so it opens no section.`,
    hint: `Write [${section.name}].`,
  };
  const { start, fault } = statement;
  const edits = [{ start, end: start + written.length, text: `[${section.name}]` }];
  const place = file.place(statement);
  if (fault) return { section, name: "", refusedBy: finding(error(problem, place), edits) };
  return { section, name: "", ignoredBy: finding(warning(problem, place), edits, "rename") };
}

/** Keys before any header are taken to be those of the section that the first belongs to. */
export function openMissing(file: SourceFile, first: Assignment, root: Section): Opening {
  const diagnostic = explainFault(file, first, { reason: "no-section", at: first.start });
  const section = findKeysSection(root, first.key);
  const edits = section && [insertBefore(file.text, first, `[${section.name}]`)];
  return { section, name: "", refusedBy: finding(diagnostic, edits) };
}
