import { resolveCloudName } from "../shared/cloud-names.js";
import { type Diagnostic, failure, type Result, makeResult } from "../shared/result.js";
import { warnOfUnknownOptions } from "../shared/unknown-options.js";
import {
  refuseProviderOption,
  looksDamaged,
  explainMisfit,
  findStrayCharacter,
  reportUnreadable,
} from "./problems.js";
import type { Id } from "./providers.js";
import { isScheme, MAX_LENGTH, read, readScheme } from "./read.js";
import type { ProviderId } from "./types.js";

/**
 * How to read a provider ID.
 * @group Reading
 */
export interface ProviderIdOptions<Provider extends string = string> {
  /**
   * Demands this provider, and accepts what its own controller accepts, such as an ID without a
   * scheme. What passes but looks damaged earns a warning. The name may be in any letter case, and
   * `gcp` and `hetzner` stand for `gce` and `hcloud`.
   */
  readonly provider?: Provider | undefined;
}

/** `parseProviderId`, without the types that tell providers apart. */
export function parse(text: unknown, provider?: string): Result<Id> {
  if (typeof text !== "string" || text.length > MAX_LENGTH || text.trim() === "") {
    return failure([reportUnreadable(text)]);
  }
  const stray = findStrayCharacter(text);
  const reading = read(text, provider);
  if (!reading) return failure([stray ?? explainMisfit(text, provider)]);
  if (provider === undefined) return makeResult(reading.id, stray ? [stray] : []);

  const warnings: Diagnostic[] = [];
  if (stray) warnings.push({ ...stray, severity: "warning" });
  else if (reading.isLoose) warnings.push(looksDamaged(text, provider));
  return makeResult(reading.id, warnings);
}

/** The provider that the options demand, with a warning for each name that is no option. */
function readDemand(options: ProviderIdOptions | undefined): Result<string | undefined> {
  try {
    const provider: unknown = options?.provider;
    const warnings = warnOfUnknownOptions(Object.keys(options ?? {}), ["provider"]);
    if (provider == null) return makeResult(undefined, warnings);
    const isName =
      typeof provider === "string" &&
      provider.length < MAX_LENGTH &&
      isScheme(resolveCloudName(provider));
    return isName ? makeResult(provider, warnings) : failure([refuseProviderOption()]);
  } catch {
    return failure([refuseProviderOption()]);
  }
}

/** The scheme that a demand for `name` stands for. `gcp` means `gce`, unless the ID is a `gcp://` one. */
function resolveScheme(name: string, text: unknown): string {
  const isOwnScheme = typeof text === "string" && isScheme(name) && readScheme(text) === name;
  return isOwnScheme ? name : resolveCloudName(name);
}

/**
 * Takes a Node's `spec.providerID` apart. Parts keep their letter case, and an unknown scheme
 * parses too. Without `provider`, blanks, quotes and unfilled template variables are errors.
 *
 * @group Reading
 * @example
 * ```ts
 * import { parseProviderId } from "cloud-provider-core/providerid";
 *
 * const id = parseProviderId("gce://demo/us-central1-a/node-7", { provider: "gce" });
 * if (id.ok) console.log(id.value.project, id.value.zone, id.value.instanceId);
 * ```
 * ```text
 * demo us-central1-a node-7
 * ```
 */
export function parseProviderId<Provider extends string = string>(
  text: string | undefined,
  options?: ProviderIdOptions<Provider>,
): Result<ProviderId<Provider>> {
  const demand = readDemand(options);
  if (!demand.ok) return demand;
  const parsed = parse(text, demand.value && resolveScheme(demand.value, text));
  const diagnostics = [...parsed.diagnostics, ...demand.diagnostics];
  // Each provider's forms name just the parts that its type has.
  return { ...parsed, diagnostics } as Result<ProviderId<Provider>>;
}
