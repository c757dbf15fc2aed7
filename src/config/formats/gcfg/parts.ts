/** Goes through a gcfg file line by line, and gives what each line was meant to be. */
import type { Edit } from "../../../shared/text/edits.js";
import { error, finding, type Finding } from "../../engine/finding.js";
import type { Block, Entry, FormatChecker, PartsContext, FilePart } from "../../engine/format.js";
import { SecretTracker } from "../../engine/secrecy.js";
import type { SourceFile } from "../../engine/source.js";
import {
  isForeignName,
  isListedName,
  formatSectionPath,
  type Key,
  type KeyInSection,
} from "../../engine/table.js";
import { readValue } from "./decode.js";
import { explainBrokenLine, type BrokenLine } from "./mistakes/broken-lines.js";
import { checkEncoding, checkWholeFile } from "./mistakes/damage.js";
import {
  openBareName,
  openFaulty,
  openHeader,
  openMissing,
  type Opening,
} from "./mistakes/headers.js";
import {
  isRightBelow,
  looksLikeTail,
  openSecret,
  PASTED_PEM,
  countPemLines,
  WRAPPED,
  type OpenSecret,
} from "./mistakes/run-on.js";
import { readItem, explainFaultyValue } from "./mistakes/values.js";
import { findKey } from "./names.js";
import { groupSections, type WrittenSection } from "./read.js";
import { getStatements } from "./scan.js";
import { moveAssignment, removeStatement } from "./statement-edits.js";
import { getNameSpan, type Assignment, type Statement, type Unreadable } from "./statement.js";

interface KnownOfLine extends Pick<Entry, "key" | "refusedBy"> {
  /** The key that Go takes the line for, or else the one that it was meant to set. */
  readonly meant: Key | undefined;
}

const GAP = { kind: "gap" } as const;

/** Goes through one file from top to bottom. Its fields remember what the earlier lines mean for the next one. */
class Walk {
  #hasHeader = false;
  /** Left out under a header that cannot be made sense of. */
  #block: Block | undefined;
  readonly #secrets: SecretTracker;
  #openSecret: OpenSecret | undefined;

  readonly #statements: readonly Statement[];
  #sections: ReadonlyMap<string, WrittenSection> | undefined;

  constructor(
    private readonly file: SourceFile,
    private readonly context: PartsContext,
  ) {
    this.#statements = getStatements(file);
    this.#secrets = new SecretTracker(file.text, "gcfg");
  }

  *listParts(): Generator<FilePart> {
    const { file } = this;
    yield* checkEncoding(file);
    const hasPem = file.text.includes("-----BEGIN ");
    let resumeAt = 0;
    for (const [index, statement] of this.#statements.entries()) {
      if (index < resumeAt) continue;
      resumeAt = index + (hasPem ? countPemLines(file, this.#statements, index) : 0);
      if (resumeAt === index) yield* this.#readStatement(statement, index);
      else yield finding(error(PASTED_PEM, file.place(statement)));
    }
  }

  *#readStatement(statement: Statement, index: number): Generator<FilePart> {
    const { file, context } = this;
    if (statement.kind === "header") {
      const { fault } = statement;
      const around = {
        next: this.#statements[index + 1],
        followsSecret: this.#secrets.followsSecret(statement),
      };
      const opening = fault
        ? openFaulty(file, statement, fault, context)
        : openHeader(file, statement, around, context);
      yield* this.#open(opening, statement);
      // The rest of a faulty header's line may be anything, such as the start of a secret.
      if (opening.section && !fault) this.#secrets.notePublic(statement);
      return;
    }

    const bareName = openBareName(file, statement, context.root);
    if (bareName) {
      yield* this.#open(bareName, statement);
      this.#secrets.notePublic(statement);
    } else if (statement.kind === "unreadable") {
      yield* this.#readBrokenLine(statement);
    } else {
      if (!this.#hasHeader)
        yield* this.#open(openMissing(file, statement, context.root), statement);
      yield* this.#readAssignment(statement);
    }
  }

  *#open({ section, name, ignoredBy, refusedBy }: Opening, span: Statement): Generator<FilePart> {
    this.#hasHeader = true;
    this.#block = section && { kind: "block", section, name, span, ignoredBy, refusedBy };
    this.#openSecret = undefined;
    yield* [ignoredBy, refusedBy, this.#block].filter((item) => item !== undefined);
    if (refusedBy && !refusedBy.repair) yield GAP;
  }

  *#readAssignment(assignment: Assignment): Generator<FilePart> {
    const { file, context } = this;
    const { key: name, fault, value } = assignment;
    const block = this.#block;
    const key = block && findKey(block.section, name);
    const refusedBy =
      fault && fault.reason !== "no-section"
        ? explainFaultyValue(file, assignment, fault, key)
        : undefined;
    if (refusedBy) yield refusedBy;
    if (!block) return;

    const isListed = !key && isListedName(block.section, name);
    // A guess is costly, and another program's key stands for none of ours.
    const isForeign = isListed && isForeignName(block.section, name);
    const meant =
      key ?? (isForeign ? undefined : context.speller.guessKey(name, block.section)?.match.key);
    const isRecognised =
      key !== undefined || isListed || (meant !== undefined && value !== undefined);
    if (!isRecognised && looksLikeTail(assignment) && (yield* this.#takeAsWrapped(assignment)))
      return;

    yield this.#makeEntry(assignment, block, { key, meant, refusedBy });
    if (isListed && !meant && !this.#secrets.followsSecret(assignment))
      this.#secrets.notePublic(assignment);
    this.#secrets.noteEntry(assignment, meant);
    this.#openSecret = meant?.type.isSecret ? openSecret(file, assignment) : undefined;
  }

  #makeEntry(assignment: Assignment, block: Block, { key, meant, refusedBy }: KnownOfLine): Entry {
    const { file, context } = this;
    return {
      kind: "entry",
      block,
      name: assignment.key,
      nameSpan: getNameSpan(assignment),
      key,
      refusedBy,
      hasValue: assignment.value !== undefined,
      followsSecret: this.#secrets.followsSecret(assignment),
      appends: meant?.type.shape.kind === "list",
      items: (each) => [readItem(file, assignment, each, context.root)],
      rename: (target) => this.#rename(assignment, block, target),
      remove: () => [removeStatement(file.text, assignment)],
    };
  }

  #rename(assignment: Assignment, block: Block, { section, key }: KeyInSection): Edit[] {
    if (section === block.section) return [{ ...getNameSpan(assignment), text: key.name }];
    this.#sections ??= groupSections(this.#statements, this.context.root);
    const { statements = [] } = this.#sections.get(formatSectionPath("", section, "")) ?? {};
    const header = statements.findLast(({ kind }) => kind === "header");
    return moveAssignment(this.file.text, assignment, key.name, header, `[${section.name}]`);
  }

  *#readBrokenLine(statement: Unreadable): Generator<FilePart> {
    const broken = explainBrokenLine(
      this.file,
      statement,
      this.#block?.section,
      this.context.speller,
    );
    if (broken.meant) {
      yield broken.finding;
      yield this.#makeBrokenEntry(statement, broken.meant, broken.finding);
      this.#openSecret = undefined;
    } else {
      const isWrapped = broken.isObscure === true && (yield* this.#takeAsWrapped(statement));
      if (!isWrapped) yield broken.finding;
      yield GAP;
    }
    this.#secrets.noteEntry(statement, broken.meant?.key);
  }

  #makeBrokenEntry(
    span: Unreadable,
    meant: NonNullable<BrokenLine["meant"]>,
    cause: Finding,
  ): Entry {
    const { section, key, text } = meant;
    return {
      kind: "entry",
      block: this.#block ?? { kind: "block", section, name: "", span },
      name: key.name,
      nameSpan: span,
      key: undefined,
      brokenLine: { section, key, finding: cause },
      hasValue: true,
      followsSecret: this.#secrets.followsSecret(span),
      appends: key.type.shape.kind === "list",
      items: () => [{ text, span, value: readValue(key, text), rewrite: () => [] }],
      rename: () => [],
      remove: () => [],
    };
  }

  /** Says whether the line carries on the secret above it, which is reported once for each secret. */
  *#takeAsWrapped(statement: Statement): Generator<Finding, boolean> {
    const secret = this.#openSecret;
    if (!secret || !isRightBelow(secret, statement)) return false;
    this.#openSecret = { ...secret, lastLine: statement.line, isReported: true };
    if (!secret.isReported) yield finding(error(WRAPPED, this.file.place(statement)));
    return true;
  }
}

export const GCFG_CHECKER: FormatChecker = {
  name: "gcfg",
  label: ({ name }) => `[${name}]`,
  checkWholeFile,
  listParts: (file, context) => new Walk(file, context).listParts(),
};
