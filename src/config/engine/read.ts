/** Reads a config as Go does: decode each file, run the start-up checks, apply the defaults. */
import {
  failure,
  hasError,
  makeResult,
  type Diagnostic,
  type Result,
} from "../../shared/result.js";
import { hideUrlPasswords, type FieldKind } from "../url-passwords.js";
import type { Provider, ReadingDialect } from "./dialect.js";
import { error, type Place } from "./finding.js";
import type { FileReading } from "./format.js";
import { prepareJob, type Job } from "./job.js";
import { makeRedactor } from "./redact.js";
import { START_OF_FILE, type SourceFile } from "./source.js";
import { listAllSections, getParentPath, type Section, type Values } from "./table.js";
import { copyValue, dropUndefined, isZero, toText } from "./value-types.js";

export interface Decoding {
  readonly values: Values;
  readonly diagnostics: readonly Diagnostic[];
  /** Where a key or a section was last written; failing that, the section that lacks it. */
  readonly locate: (path: string) => Place;
}

type DecodingJob = Omit<Job<Pick<ReadingDialect<unknown>, "root" | "format">>, "provider">;

/** What the files set, a later one winning key by key, and why Go would refuse them. */
export function decode({ dialect, files, options }: DecodingJob): Decoding {
  const values: Values = {};
  let diagnostics: Diagnostic[] = [];
  const readings: { file: SourceFile; reading: FileReading }[] = [];
  for (const file of files) {
    const reading = dialect.format.read(file, dialect.root, options.consumer, values);
    readings.push({ file, reading });
    if (reading.diagnostics.length > 0) diagnostics = diagnostics.concat(reading.diagnostics);
  }

  function locate(path: string): Place {
    for (const each of [path, getParentPath(path)]) {
      const { file, reading } = readings.findLast(({ reading }) => reading.findSpan(each)) ?? {};
      if (file) return file.place(reading?.findSpan(each));
    }
    return files.at(-1)?.place(START_OF_FILE) ?? {};
  }
  return { values, diagnostics, locate };
}

/** Searching a config takes a tenth as long as parsing it, and most have no `@`, nor an escape or a tag that could spell one. */
function mayHoldUrlPassword({ files, options }: Job<unknown>): boolean {
  const texts: unknown[] = [
    ...files.map(({ text }) => text),
    ...Object.values<unknown>({ ...options }),
  ];
  return texts.some(
    (text) =>
      typeof text === "string" &&
      (text.includes("@") || text.includes("\\") || text.includes("binary")),
  );
}

/** A section's `name` counts as a URL, since it may be a host's. */
function findFieldKind(root: Section, field: string): FieldKind {
  const keys = listAllSections(root).flatMap((section) =>
    section.keys.filter((key) => key.field === field),
  );
  if (field === "name" || keys.some(({ type }) => type.isUrl)) return "url";
  return keys.some(({ type }) => type.isMap) ? "map" : undefined;
}

export function readConfig<Config>(
  provider: Provider<ReadingDialect<Config>>,
  input: unknown,
  given: unknown,
): Result<Config> {
  const job = prepareJob(provider, input, given);
  return job.ok ? readJob(job.value, job.diagnostics) : job;
}

/** The same for a job that is already prepared, whose files are not parsed again. */
export function readJob<Config>(
  job: Job<ReadingDialect<Config>>,
  ofOptions: readonly Diagnostic[],
): Result<Config> {
  const { dialect, options } = job;
  const { values, diagnostics: ofFiles, locate } = decode(job);

  const startUpErrors = hasError(ofFiles) ? [] : (dialect.startUp?.check(values, options) ?? []);
  const atStartUp = Array.from(startUpErrors, (each) => error(each, locate(each.path), each.path));
  let config = dialect.finish(values, options);
  if (config.ok && mayHoldUrlPassword(job))
    config = {
      ...config,
      value: hideUrlPasswords(config.value, (field) => findFieldKind(dialect.root, field)),
    };
  // Nearly every call ends here, and parsing is timed.
  if (ofFiles.length + atStartUp.length + config.diagnostics.length + ofOptions.length === 0)
    return config;

  const placed = (each: Diagnostic) =>
    each.path === undefined || each.line !== undefined ? each : { ...each, ...locate(each.path) };

  const diagnostics = [
    ...ofFiles.filter(({ severity }) => severity === "error"),
    ...atStartUp,
    ...config.diagnostics.map(placed),
    ...ofFiles.filter(({ severity }) => severity === "warning"),
    ...ofOptions,
  ];
  const result = config.ok ? makeResult(config.value, diagnostics) : failure(diagnostics);
  // After the cap, since a damaged file may have a fault on every line.
  return { ...result, diagnostics: result.diagnostics.map(makeRedactor(job)) };
}

/** The keys of one section that hold something, where an empty one gets its default. Other fields stay. */
export function dropZeros({ keys }: Section, values: Values): Values {
  const filled: Values = { ...values };
  for (const { field, type, default: fallback } of keys) {
    const value = values[field];
    const isEmpty = type.isSecret ? toText(value) === "" : isZero(value);
    if (isEmpty && (value ?? fallback) !== undefined) filled[field] = copyValue(fallback);
  }
  return dropUndefined(filled);
}
