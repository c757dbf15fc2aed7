import { type Diagnostic, failure, type Result, resultOf } from "../result.js";
import {
  invalidProviderOption,
  looksDamaged,
  misfit,
  strayCharacter,
  unreadable,
} from "./problems.js";
import type { Id } from "./providers.js";
import { isScheme, MAX_LENGTH, read } from "./read.js";
import type { ProviderId } from "./types.js";

/** How to read a provider ID. */
export interface ProviderIdOptions<Provider extends string = string> {
  /**
   * Demands this provider, and accepts what its own controller accepts, such as an ID without a
   * scheme. What passes but looks damaged earns a warning.
   */
  readonly provider?: Provider | undefined;
}

/** `parseProviderId`, without the types that tell providers apart. */
export function parse(text: unknown, provider?: string): Result<Id> {
  if (typeof text !== "string" || text.length > MAX_LENGTH || text.trim() === "") {
    return failure([unreadable(text)]);
  }
  const stray = strayCharacter(text);
  const reading = read(text, provider);
  if (!reading) return failure([stray ?? misfit(text, provider)]);
  if (provider === undefined) return resultOf(reading.id, stray ? [stray] : []);

  const warnings: Diagnostic[] = [];
  if (stray) warnings.push({ ...stray, severity: "warning" });
  else if (reading.isLoose) warnings.push(looksDamaged(text, provider));
  return resultOf(reading.id, warnings);
}

/** The provider that the options demand, or `""`, which is no scheme, if they cannot be read. */
function demandedBy(options: ProviderIdOptions | undefined): string | undefined {
  try {
    const provider: unknown = options?.provider;
    if (provider == null) return undefined;
    return typeof provider === "string" && provider.length < MAX_LENGTH ? provider : "";
  } catch {
    return "";
  }
}

/**
 * Takes a Node's `spec.providerID` apart. Parts keep their letter case, and an unknown scheme
 * parses too. Without `provider`, blanks, quotes and unfilled template variables are errors.
 *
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
  const provider = demandedBy(options);
  if (provider !== undefined && !isScheme(provider)) return failure([invalidProviderOption()]);
  // Each provider's forms name just the parts that its type has.
  return parse(text, provider) as Result<ProviderId<Provider>>;
}
