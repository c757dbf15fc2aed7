/** Changes a file, or writes one: check the changes against the table, and hand them to the format. */
import { failure, resultOf, type Result } from "../../shared/result.js";
import { revealUrlPasswords } from "../url-passwords.js";
import { readChange } from "./changes.js";
import type { WritingDialect } from "./dialect.js";
import { error } from "./finding.js";
import type { SectionChange } from "./format.js";
import type { Options } from "./options.js";
import { isTooLarge, type SourceFile } from "./source.js";
import { isPlainObject } from "./value-types.js";

const TOO_LARGE = {
  code: "file-too-large",
  message: "The file would be larger than 1 MiB, the most that a Kubernetes Secret holds.",
  hint: "Put large content, such as certificates, in a file of its own.",
} as const;

function wantedChange(
  dialect: WritingDialect,
  file: SourceFile,
  given: unknown,
  options: Options,
): Result<SectionChange> {
  const changes = revealUrlPasswords(given);
  const shaped =
    dialect.fromConfig && isPlainObject(changes)
      ? dialect.fromConfig(changes, file, options)
      : resultOf(changes);
  if (!shaped.ok) return shaped;
  const change = readChange(dialect.root, shaped.value, options.consumer);
  return change.ok ? resultOf(change.value, shaped.diagnostics) : change;
}

export function editFile(
  dialect: WritingDialect,
  file: SourceFile,
  changes: unknown,
  options: Options,
): Result<string> {
  const wanted = wantedChange(dialect, file, changes, options);
  // With faulty changes the file is still read, so that one call gives every problem.
  const nothing = {
    section: dialect.root,
    name: "",
    path: "",
    isRemoval: false,
    keys: [],
    sections: [],
  };
  const edited = dialect.format.edit(file, wanted.ok ? wanted.value : nothing);
  const diagnostics = [...edited.diagnostics, ...wanted.diagnostics];
  if (!edited.ok || !wanted.ok) return failure(diagnostics);
  return isTooLarge(edited.value)
    ? failure([error(TOO_LARGE)])
    : resultOf(edited.value, diagnostics);
}
