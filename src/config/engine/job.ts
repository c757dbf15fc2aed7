/** What every call does first (check the arguments, choose the dialect) and last (prepare its diagnostics). */
import { failure, resultOf, type Diagnostic, type Result } from "../../shared/result.js";
import type { Provider, ProviderFacts } from "./dialect.js";
import type { SectionNames } from "./format.js";
import { readConfigOptions, type Options } from "./options.js";
import { withoutSecretName } from "./secrecy.js";
import { readFiles, type SourceFile } from "./source.js";
import type { Section } from "./table.js";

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
  const dialect = provider.dialectFor(files.value, options.value, changes);
  const job = { provider, dialect, files: files.value, options: options.value };
  return resultOf(job, options.diagnostics);
}

/** `diagnostic` with the provider's own code, if it has one for this mistake. */
export function inOwnCode({ codes = {} }: ProviderFacts, diagnostic: Diagnostic): Diagnostic {
  const code = (codes as Readonly<Record<string, string | undefined>>)[diagnostic.code];
  return code === undefined ? diagnostic : { ...diagnostic, code };
}

/** Diagnostics as the caller gets them: in the provider's own codes, and with no piece of a secret as a name. */
export function redactAndRename(
  { provider, dialect, files }: Job<{ readonly root: Section; readonly format: SectionNames }>,
  diagnostics: readonly Diagnostic[],
): Diagnostic[] {
  const hasNames = diagnostics.some(({ path }) => path?.includes("/"));
  const sections = hasNames
    ? files.flatMap((file) => dialect.format.namedSections?.(file, dialect.root) ?? [])
    : [];
  const byPath = new Map(sections.map((section) => [section.path, section]));
  return diagnostics.map((each) => inOwnCode(provider, withoutSecretName(each, byPath)));
}
