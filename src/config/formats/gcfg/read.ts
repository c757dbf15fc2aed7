/** Reads a gcfg file into values, and gives its errors in the order in which Go meets them. */
import type { Diagnostic } from "../../../shared/result.js";
import type { Span } from "../../../shared/text/edits.js";
import { addError, error } from "../../engine/finding.js";
import type { FileReading, FormatReader } from "../../engine/format.js";
import type { SourceFile } from "../../engine/source.js";
import {
  assign,
  joinPath,
  isRead,
  needsName,
  openSection,
  findReservedKey,
  formatSectionPath,
  type Key,
  type Section,
  type Values,
} from "../../engine/table.js";
import { explainRefusal, readValue } from "./decode.js";
import { checkByteOrderMark, explainFault } from "./explain.js";
import { makeFinder, findKey, findSection, type Finder } from "./names.js";
import { scanInOrderOfFaults, getStatements } from "./scan.js";
import {
  getNameSpan,
  getValueSpan,
  type Assignment,
  type Header,
  type Statement,
} from "./statement.js";

/** A known section with all that stands under its headers. */
export interface WrittenSection {
  readonly section: Section;
  readonly name: string;
  readonly statements: (Header | Assignment)[];
}

/** The known sections of a file, by path. A repeated section is one section. */
export function groupSections(
  statements: readonly Statement[],
  root: Section,
): Map<string, WrittenSection> {
  const sections = new Map<string, WrittenSection>();
  let current: WrittenSection | undefined;
  for (const statement of statements) {
    if (statement.kind === "header") {
      const section = statement.fault ? undefined : findSection(root, statement.name);
      const name = statement.subsection;
      const path = section ? formatSectionPath("", section, name) : "";
      current = section && (sections.get(path) ?? { section, name, statements: [] });
      if (current) sections.set(path, current);
    }
    if (statement.kind !== "unreadable") current?.statements.push(statement);
  }
  return sections;
}

function indexSpans(statements: readonly Statement[], root: Section): Map<string, Span> {
  const spans = new Map<string, Span>();
  for (const [path, written] of groupSections(statements, root)) {
    for (const statement of written.statements) {
      if (statement.kind === "header") {
        spans.set(path, statement);
        continue;
      }
      const key = findKey(written.section, statement.key);
      if (key) spans.set(joinPath(path, key.name), getValueSpan(statement));
    }
  }
  return spans;
}

interface OpenSection {
  readonly section: Section;
  readonly name: string;
  readonly values: Values;
  readonly keyNamed: Finder<Key>;
  /** Where its errors go. */
  readonly errors: Diagnostic[];
}

/** gcfg fills a Go map of sections in a second pass over the file. */
function isReadLast(section: Section, name: string, consumer: string | undefined): boolean {
  return (
    name !== "" ||
    needsName(section) ||
    (consumer !== undefined && consumer === section.namedReader)
  );
}

const formatKeyPath = ({ section, name }: OpenSection, key: string) =>
  joinPath(formatSectionPath("", section, name), key);

function setKey(file: SourceFile, assignment: Assignment, open: OpenSection): void {
  const { section, values, errors } = open;
  const key = open.keyNamed(assignment.key);
  if (!key) {
    const reserved = findReservedKey(section, assignment.key);
    if (reserved)
      errors.push(
        error(reserved, file.place(getNameSpan(assignment)), formatKeyPath(open, reserved.name)),
      );
    return;
  }
  const value = readValue(key, assignment.value);
  if (value !== undefined) {
    assign(values, key, value);
    return;
  }
  addError(errors, () =>
    error(
      explainRefusal(key, assignment.value),
      file.place(getValueSpan(assignment)),
      formatKeyPath(open, key.name),
    ),
  );
}

function read(
  file: SourceFile,
  root: Section,
  consumer: string | undefined,
  values: Values,
): FileReading {
  const statements = scanInOrderOfFaults(file.text, getStatements(file));
  const firstPass: Diagnostic[] = [];
  const secondPass: Diagnostic[] = [];

  function open({ name: written, subsection: name, fault }: Header): OpenSection | undefined {
    const section = fault ? undefined : findSection(root, written);
    if (!section || !isRead(section, name, consumer)) return undefined;
    const errors = isReadLast(section, name, consumer) ? secondPass : firstPass;
    return {
      section,
      name,
      values: openSection(values, section, name),
      keyNamed: makeFinder(section.keys),
      errors,
    };
  }

  let current: OpenSection | undefined;
  for (const statement of statements) {
    const { fault } = statement;
    if (fault) addError(firstPass, () => explainFault(file, statement, fault));
    if (statement.kind === "header") current = open(statement);
    else if (statement.kind === "assignment" && current && !fault) setKey(file, statement, current);
  }

  let spans: Map<string, Span> | undefined;
  return {
    diagnostics: checkByteOrderMark(file).concat(firstPass, secondPass),
    findSpan: (path) => (spans ??= indexSpans(statements, root)).get(path),
  };
}

/** Reads past a byte-order mark, with a warning. */
export const LENIENT_GCFG_READER: FormatReader = { read };

/** Refuses a byte-order mark, as Go does. It is the only thing that `read` warns of. */
export const GCFG_READER: FormatReader = {
  read(file, root, consumer, values) {
    const reading = read(file, root, consumer, values);
    return {
      ...reading,
      diagnostics: reading.diagnostics.map((each) =>
        each.severity === "error" ? each : { ...each, severity: "error" },
      ),
    };
  },
};
