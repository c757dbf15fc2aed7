/** Changes a file, or writes one: check the changes against the table, hand them to the format, and validate the result. */
import { failure, makeResult, type Result } from "../../shared/result.js";
import { revealUrlPasswords } from "../url-passwords.js";
import { readChange } from "./changes.js";
import { defineProvider, type Dialect, type Provider } from "./dialect.js";
import { error } from "./finding.js";
import { prepareJob } from "./job.js";
import type { Options } from "./options.js";
import { decode } from "./read.js";
import { makeRedactor } from "./redact.js";
import type { Sniffer } from "./sniff.js";
import { isTooLarge, SourceFile } from "./source.js";
import { inspect } from "./validate.js";
import { isPlainObject } from "./value-types.js";

const TOO_LARGE = {
  code: "file-too-large",
  message: "The file would be larger than 1 MiB, the most that a Kubernetes Secret holds.",
  hint: "Put large content, such as certificates, in a file of its own.",
} as const;

export function editFile(
  dialect: Dialect,
  file: SourceFile,
  given: unknown,
  options: Options,
): Result<string> {
  const { root, format } = dialect;

  const changes = revealUrlPasswords(given);
  const shaped =
    dialect.fromConfig && isPlainObject(changes)
      ? dialect.fromConfig(changes, decode({ dialect, files: [file], options }).values, options)
      : makeResult(changes);
  const wanted = shaped.ok ? readChange(root, shaped.value, options.consumer) : shaped;
  // With faulty changes the file is still read, so that one call gives every problem.
  const nothing = { section: root, name: "", path: "", isRemoval: false, keys: [], sections: [] };
  const edited = format.edit(file, wanted.ok ? wanted.value : nothing);
  const diagnostics = [...edited.diagnostics, ...wanted.diagnostics];
  if (!edited.ok || !wanted.ok) return failure(diagnostics);
  return isTooLarge(edited.value)
    ? failure([error(TOO_LARGE)])
    : makeResult(edited.value, diagnostics);
}

/** `input` is the one file to change, or no file if one is to be written. The validator's errors leave the result `ok`. */
export function writeConfig(
  provider: Provider,
  sniff: Sniffer,
  input: unknown,
  changes: unknown,
  options: unknown,
): Result<string> {
  const job = prepareJob(provider, input, options, changes);
  if (!job.ok) return job;
  const { dialect, files, options: checked } = job.value;
  const written = editFile(dialect, files[0] ?? new SourceFile(""), changes, checked);
  const redact = makeRedactor(job.value);
  if (!written.ok) return failure([...written.diagnostics, ...job.diagnostics].map(redact));

  // A new file is checked as what it was written as, even where nothing in it shows that.
  const checker = files[0]?.text ? provider : defineProvider(provider, dialect);
  const found = inspect(checker, sniff, written.value, options).diagnostics;
  const ofWriter = written.diagnostics.filter(
    ({ code }) => !found.some((each) => each.code === code),
  );
  return { ok: true, value: written.value, diagnostics: [...ofWriter.map(redact), ...found] };
}
