/** What every call does first: check the arguments, and choose the dialect. */
import { failure, makeResult, type Result } from "../../shared/result.js";
import type { Provider, ProviderFacts } from "./dialect.js";
import { readConfigOptions, type Options } from "./options.js";
import { readFiles, type SourceFile } from "./source.js";

export interface Job<D> {
  readonly provider: ProviderFacts;
  readonly dialect: D;
  readonly files: readonly SourceFile[];
  readonly options: Options;
}

/** Its warnings are those about unknown options. */
export function prepareJob<D>(
  provider: Provider<D>,
  input: unknown,
  given: unknown,
  changes?: unknown,
): Result<Job<D>> {
  const files = readFiles(input);
  const options = readConfigOptions(provider, given);
  if (!files.ok || !options.ok) return failure([...files.diagnostics, ...options.diagnostics]);
  const dialect = provider.chooseDialect(files.value, options.value, changes);
  const job = { provider, dialect, files: files.value, options: options.value };
  return makeResult(job, options.diagnostics);
}
