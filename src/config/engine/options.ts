/** The options that every provider takes, and how a caller's are checked. */
import * as z from "zod/mini";
import { failure, resultOf, type Diagnostic, type Result } from "../../shared/result.js";
import { readShape } from "../../shared/schema.js";
import { unknownOptionWarnings } from "../../shared/unknown-options.js";
import { attempt } from "./attempt.js";
import type { ProviderFacts } from "./dialect.js";
import { error } from "./finding.js";
import type { FormatName } from "./format.js";
import { RELEASE } from "../../shared/releases.js";
import { listChoices } from "./words.js";

/** Checked options. A provider's own are in the same object, beside these. */
export interface Options {
  readonly consumer?: string | undefined;
  readonly version?: string | undefined;
  readonly credentials?: "external" | undefined;
  readonly removeDeadKeys?: boolean | undefined;
  readonly format?: FormatName | undefined;
}

function choice(choices: readonly string[]) {
  const expected = listChoices(choices.map((each) => `"${each}"`));
  return z.custom((value) => choices.some((each) => each === value), expected);
}

function schemasFor(provider: ProviderFacts): ReadonlyMap<string, z.ZodMiniType> {
  const release = 'a release, such as "1.31"';
  const isOwnRelease = (text: string) =>
    RELEASE.test(text) && (/^v?1\./.test(text) || provider.ownReleases?.test(text) === true);
  const shape = {
    provider: z.unknown(),
    consumer: choice(provider.consumers),
    version: z.string(release).check(z.refine(isOwnRelease, release)),
    credentials: choice(["external"]),
    removeDeadKeys: z.boolean(),
    format: choice(provider.formats),
    ...provider.ownOptions?.(),
  };
  return new Map(Object.entries(shape));
}

const schemasByProvider = /* @__PURE__ */ new WeakMap<
  ProviderFacts,
  ReturnType<typeof schemasFor>
>();

const COMPLAINT = { code: "invalid-option", hint: "Correct the option, or leave it out." } as const;

/**
 * A copy of a caller's options that is safe to read, with a warning for each unknown one. Only those
 * that are set are checked, one by one, because checking all would take a third as long as a parse.
 */
export function readConfigOptions(provider: ProviderFacts, given: unknown): Result<Options> {
  // What is no object counts as none, such as the index in `texts.map(parse)`.
  if (typeof given !== "object" || given === null) return resultOf({});
  const entries = attempt((): [string, unknown][] => Object.entries(given));
  if (!entries) return failure([error({ ...COMPLAINT, message: "The options cannot be read." })]);

  const schemas = schemasByProvider.get(provider) ?? schemasFor(provider);
  schemasByProvider.set(provider, schemas);
  const options: Record<string, unknown> = {};
  const diagnostics: Diagnostic[] = [];
  for (const [name, value] of entries) {
    if (value === undefined) continue;
    const schema = schemas.get(name);
    const read = schema && readShape(schema, value, COMPLAINT, [name]);
    if (!read) diagnostics.push(...unknownOptionWarnings([name], [...schemas.keys()]));
    else if (read.ok) options[name] = read.value;
    // For an option that gives `null` no meaning, it is another way to leave it out.
    else if (value !== null) diagnostics.push(...read.diagnostics);
  }
  return resultOf(options, diagnostics);
}

// OLD: remove once the clouds have moved
export { readConfigOptions as optionsOf };
