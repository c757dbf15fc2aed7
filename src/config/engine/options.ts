/** The options that every provider takes. */
import { memoize } from "../../shared/memoize.js";
import * as z from "zod/mini";
import { readOptions } from "../../shared/options.js";
import { buildQuickSchema } from "../../shared/quick-schema.js";
import { RELEASE } from "../../shared/releases.js";
import { makeResult, type Diagnostic, type Result } from "../../shared/result.js";
import { maybe } from "../../shared/schema.js";
import { listChoices } from "../../shared/text/words.js";
import type { ProviderFacts } from "./dialect.js";
import type { FormatName } from "./format.js";

/** Checked options. A provider's own are in the same object, beside these. */
export interface Options {
  readonly consumer?: string | undefined;
  readonly version?: string | undefined;
  readonly credentials?: "external" | undefined;
  readonly removeDeadKeys?: boolean | undefined;
  readonly unsafe?: boolean | undefined;
  readonly only?: readonly (string | Pick<Diagnostic, "code" | "line" | "column">)[] | undefined;
  readonly format?: FormatName | undefined;
}

function makeChoice(choices: readonly string[]) {
  const expected = listChoices(choices.map((each) => `"${each}"`));
  return z.custom((value) => choices.some((each) => each === value), expected);
}

function buildSchema(provider: ProviderFacts) {
  const release = 'a release, such as "1.31"';
  const isOwnRelease = (text: string) =>
    RELEASE.test(text) && (/^v?1\./.test(text) || provider.ownReleases?.test(text) === true);
  const position = z.optional(z.number());
  const diagnostic = z.object({ code: z.string(), line: position, column: position });
  const shape = {
    provider: z.unknown(),
    consumer: makeChoice(provider.consumers),
    version: z.string(release).check(z.refine(isOwnRelease, release)),
    credentials: makeChoice(["external"]),
    removeDeadKeys: z.boolean(),
    unsafe: z.boolean(),
    only: z.array(z.union([z.string(), diagnostic], "a diagnostic or a code")),
    format: makeChoice(provider.formats),
    ...provider.ownOptions?.(),
  };
  // For an option that gives `null` no meaning, it is another way to leave it out.
  const mayBeLeftOut = (schema: z.ZodMiniType) =>
    schema.safeParse(null).success ? z.optional(schema) : maybe(schema);
  return z.object(
    Object.fromEntries(Object.entries(shape).map(([name, each]) => [name, mayBeLeftOut(each)])),
  );
}

const getSchema = /* @__PURE__ */ memoize((provider: ProviderFacts) =>
  buildQuickSchema(() => buildSchema(provider))(),
);

/** A caller's options, checked, with a warning for each unknown one. */
export function readConfigOptions(provider: ProviderFacts, given: unknown): Result<Options> {
  if (given === undefined) return makeResult({});
  return readOptions(getSchema(provider), given, { hint: "Correct the option, or leave it out." });
}
