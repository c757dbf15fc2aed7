/** The functions that take any provider by name. Each binds the engine to the list of clouds. */
import { resolveCloudName } from "../shared/cloud-names.js";
import { failure, makeResult, type Diagnostic, type Result } from "../shared/result.js";
import { findClosestName } from "../shared/suggest.js";
import { identifyFile } from "./detect.js";
import type { Provider } from "./engine/dialect.js";
import { writeConfig } from "./engine/edit.js";
import { error } from "./engine/finding.js";
import { fixText, type CloudConfFix } from "./engine/fix.js";
import { readConfig } from "./engine/read.js";
import { inspect } from "./engine/validate.js";
import { listChoices } from "../shared/text/words.js";
import { PROVIDERS } from "./providers/index.js";
import type { CloudConfSource } from "./providers/openstack/options.js";
import type { ConfigOptions, ProviderName, TypesOf, WrittenConfig } from "./types.js";

function findProvider(options: { readonly provider: unknown } | undefined): Result<Provider> {
  const given = options?.provider;
  const name = typeof given === "string" ? resolveCloudName(given) : "";
  // Only the one that is named is touched, so that a bundle can build each on first use.
  if (Object.hasOwn(PROVIDERS, name)) return makeResult(PROVIDERS[name as keyof typeof PROVIDERS]);

  const names = Object.keys(PROVIDERS);
  const suggested = findClosestName(name, names);
  const message = `provider must be ${listChoices(names)}.`;
  const hint = suggested
    ? `Did you mean ${suggested}?`
    : "If the cloud is not known, ask detectConfig.";
  return failure([error({ code: "invalid-option", message, hint }, undefined, "provider")]);
}

/**
 * Reads a config as the cloud's Go program does: it accepts what that accepts at start-up, and gives
 * its values, with defaults and inheritance applied. Like Go, it skips unknown keys in silence;
 * {@link validateConfig} does not. Secrets come back as {@link Secret}s.
 *
 * @param input - the file's text, or several files that layer key by key, where a later one wins
 *
 * @returns by the cloud, a {@link CloudConf}, {@link AwsConfig}, {@link GceConfig}, {@link AzureConfig},
 *   {@link VSphereConfig} or {@link OciConfig}
 * @group Reading and checking
 * @example
 * ```ts
 * import { parseConfig } from "cloud-provider-core/config";
 *
 * const result = parseConfig("[Global]\nZone = eu-west-1a\n", { provider: "aws" });
 * if (result.ok) console.log(result.value.zone, result.value.nodeIpFamilies);
 * ```
 * ```text
 * eu-west-1a [ 'ipv4' ]
 * ```
 */
export function parseConfig<Name extends ProviderName>(
  input: CloudConfSource,
  options: ConfigOptions<Name>,
): Result<TypesOf<Name>["config"]> {
  const provider = findProvider(options);
  if (!provider.ok) return provider;
  const config =
    provider.value.parse?.(input, options, identifyFile) ??
    readConfig(provider.value, input, options);
  // Each provider gives the config that `ConfigTypes` lists for it.
  return config as Result<TypesOf<Name>["config"]>;
}

/**
 * Will the program start, and do what was meant? Gives what {@link parseConfig} refuses, and the
 * mistakes that Go passes in silence, in file order.
 *
 * An error means that the program cannot start, log in or do its work. A warning means that a
 * setting is ignored or is probably a mistake. No message repeats a value. Where the Pod's environment
 * may supply what the file lacks, as for Azure's workload identity, it only warns.
 *
 * @group Reading and checking
 * @example
 * ```ts
 * import { validateConfig } from "cloud-provider-core/config";
 *
 * const text = "[Global]\nNodeIPFamilies = ipv4,ipv6\n";
 * for (const { line, severity, code } of validateConfig(text, { provider: "aws" })) {
 *   console.log(line, severity, code);
 * }
 * ```
 * ```text
 * 2 error list-in-one-value
 * ```
 */
export function validateConfig<Name extends ProviderName>(
  input: CloudConfSource,
  options: ConfigOptions<Name>,
): Diagnostic[] {
  const provider = findProvider(options);
  return provider.ok
    ? inspect(provider.value, identifyFile, input, options).diagnostics
    : [...provider.diagnostics];
}

/**
 * Repairs the mistakes that have one clear meaning, and leaves every other byte alone. It never
 * guesses at a secret that could be meant two ways, never edits a template's expression, and never
 * gives an error to a file that had none. Fixing its result again changes nothing.
 *
 * If the file had no error, the result has the same values in effect. A repair that would change them,
 * such as that of a misspelt key, is made only with `unsafe: true`. `only` limits it to some diagnostics.
 *
 * @group Fixing and writing
 * @example
 * ```ts
 * import { fixConfig } from "cloud-provider-core/config";
 *
 * const before = "[global]\nmulti-zone = true ; all of them\nnode-tags = web,db";
 * console.log(fixConfig(before, { provider: "gce", unsafe: true }).text);
 * ```
 * ```text
 * [global]
 * multizone = true ; all of them
 * node-tags = web
 * node-tags = db
 * ```
 */
export function fixConfig<Name extends ProviderName>(
  text: string,
  options: ConfigOptions<Name>,
): CloudConfFix {
  const provider = findProvider(options);
  if (!provider.ok) return { text, fixed: [], remaining: [...provider.diagnostics] };
  return fixText(provider.value, identifyFile, text, options);
}

/**
 * Changes some settings of a config and leaves every other byte alone: comments, spacing, letter
 * case, line endings and unknown keys. `null` removes a key or a section. A list of strings replaces
 * the whole list, and the items of a list of named objects are matched by `name`. A file whose syntax
 * is broken is refused, as is a value that its format cannot hold. A replaced secret's repeats go too.
 * The result has what {@link validateConfig} says of the new text.
 *
 * @param changes - by the cloud, a {@link CloudConfInput}, {@link AwsConfigInput}, {@link GceConfigInput},
 *   {@link AzureConfigInput}, {@link VSphereConfigInput} or {@link OciConfigInput}
 * @group Fixing and writing
 * @example
 * ```ts
 * import { editConfig } from "cloud-provider-core/config";
 *
 * const before = "[Global]\nZone = eu-west-1a\nRegion = eu-west-1 ; Ireland\n";
 * const after = editConfig(before, { zone: null, region: "eu-west-2" }, { provider: "aws" });
 * if (after.ok) console.log(after.value.trimEnd());
 * ```
 * ```text
 * [Global]
 * Region = eu-west-2 ; Ireland
 * ```
 */
export function editConfig<Name extends ProviderName>(
  text: string,
  changes: NoInfer<TypesOf<Name>["changes"]>,
  options: ConfigOptions<Name>,
): WrittenConfig {
  const provider = findProvider(options);
  return provider.ok
    ? writeConfig(provider.value, identifyFile, [{ text }], changes, options)
    : provider;
}

/**
 * Writes a config that the cloud's Go program reads as exactly `values`, or refuses a value that the
 * format cannot hold. Reading what it wrote from a parsed config gives that config again. The result
 * has what {@link validateConfig} says of the new text.
 *
 * @param values - by the cloud, a {@link CloudConfInput}, {@link AwsConfigInput}, {@link GceConfigInput},
 *   {@link AzureConfigInput}, {@link VSphereConfigInput} or {@link OciConfigInput}
 * @group Fixing and writing
 * @example
 * ```ts
 * import { formatConfig } from "cloud-provider-core/config";
 *
 * const file = formatConfig({ nodeTags: ["web", "db"], multizone: true }, { provider: "gce" });
 * if (file.ok) console.log(file.value.trimEnd());
 * ```
 * ```text
 * [global]
 * node-tags=web
 * node-tags=db
 * multizone=true
 * ```
 */
export function formatConfig<Name extends ProviderName>(
  values: NoInfer<TypesOf<Name>["changes"]>,
  options: ConfigOptions<Name>,
): WrittenConfig {
  const provider = findProvider(options);
  return provider.ok ? writeConfig(provider.value, identifyFile, [], values, options) : provider;
}
