import { makeResult, type Diagnostic, type Result } from "../../../shared/result.js";
import { addError } from "../../engine/finding.js";
import { readFiles, SourceFile } from "../../engine/source.js";
import { checkByteOrderMark, explainFault } from "./explain.js";
import { scanInOrderOfFaults } from "./scan.js";

/**
 * One `key = value` of a gcfg file.
 *
 * @group Any gcfg file
 */
export interface GcfgEntry {
  /** The key as written. gcfg compares keys without regard to case. */
  readonly key: string;
  /** The value without its quotes and escapes, or `undefined` for a key with no `=`. */
  readonly value: string | undefined;
  /** The line of the key, counted from 1. */
  readonly line: number;
  /** The column of the key, counted from 1. */
  readonly column: number;
}

/**
 * One header of a gcfg file, with the entries under it.
 *
 * @group Any gcfg file
 */
export interface GcfgSection {
  /** The name as written. gcfg compares these without regard to case. */
  readonly name: string;
  /** The quoted name in `[name "subsection"]`, in which case matters. */
  readonly subsection: string | undefined;
  /** The line of the header, counted from 1. */
  readonly line: number;
  /** The column of its opening bracket, counted from 1. */
  readonly column: number;
  /** In file order, repeated keys included. */
  readonly entries: readonly GcfgEntry[];
}

/**
 * A gcfg file, without a schema.
 *
 * @group Any gcfg file
 */
export interface GcfgDocument {
  /** In file order. A header that is repeated is listed each time. */
  readonly sections: readonly GcfgSection[];
}

/**
 * Reads any file in the syntax of Go's gcfg package, such as the config of a cloud that
 * {@link parseConfig} does not know. It cannot know which values are secret: all are plain strings.
 *
 * @group Any gcfg file
 * @example
 * ```ts
 * import { parseGcfg } from "cloud-provider-core/config";
 *
 * const result = parseGcfg('[VirtualCenter "10.0.0.1"]\nport = 443 ; the default\n');
 * for (const { subsection, entries } of result.ok ? result.value.sections : []) {
 *   console.log(subsection, entries);
 * }
 * ```
 * ```text
 * 10.0.0.1 [ { key: 'port', value: '443', line: 2, column: 1 } ]
 * ```
 */
export function parseGcfg(text: string): Result<GcfgDocument> {
  const given = readFiles([{ text }]);
  if (!given.ok) return given;
  const file = new SourceFile(text);

  const errors: Diagnostic[] = [];
  const sections: GcfgSection[] = [];
  let entries: GcfgEntry[] = [];
  for (const statement of scanInOrderOfFaults(text)) {
    const { line, fault } = statement;
    const column = statement.start - statement.lineStart + 1;
    if (fault) {
      addError(errors, () => explainFault(file, statement, fault));
    } else if (statement.kind === "header") {
      const { name, subsection } = statement;
      entries = [];
      sections.push({ name, subsection: subsection || undefined, line, column, entries });
    } else if (statement.kind === "assignment") {
      entries.push({ key: statement.key, value: statement.value, line, column });
    }
  }
  return makeResult({ sections }, errors.concat(checkByteOrderMark(file)));
}
