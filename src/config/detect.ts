import { sniff, type FileIdentity } from "./engine/sniff.js";
import { CONFIG_PROVIDERS, CONFIG_SECTIONS, listKnownFiles } from "./providers/files.js";
import type { ConfigTypes } from "./providers/index.js";

/**
 * A cloud whose config this library reads.
 *
 * @group Reading and checking
 * @useDeclaredType
 */
export type ConfigProvider = keyof ConfigTypes;

/**
 * The syntax of a config: Go's gcfg, which is a kind of INI, or YAML, or JSON.
 *
 * @group Reading and checking
 */
export type ConfigFormat = "gcfg" | "yaml" | "json";

/**
 * What {@link detectConfig} takes a text for.
 *
 * @group Reading and checking
 */
export interface DetectedConfig {
  /** The cloud whose config it is. */
  readonly provider: ConfigProvider;
  /** Its syntax. */
  readonly format: ConfigFormat;
}

/**
 * What a text is, be it a config that we read, another cloud's, a clouds.yaml or a manifest.
 * @internal
 */
export function identifyFile(text: string): FileIdentity {
  return sniff(text, listKnownFiles(), CONFIG_SECTIONS);
}

/**
 * Which cloud's config a text is. It answers only on a positive sign, such as a key that one cloud
 * alone has: `[Global]` is no sign. It does not check the text, so it answers for a faulty file too.
 *
 * @group Reading and checking
 * @example
 * ```ts
 * import { detectConfig } from "cloud-provider-core/config";
 *
 * console.log(detectConfig("[Global]\nmultizone = true\n"));
 * console.log(detectConfig("[Global]\nregion = north\n"));
 * ```
 * ```text
 * { provider: 'gce', format: 'gcfg' }
 * undefined
 * ```
 */
export function detectConfig(text: string): DetectedConfig | undefined {
  if (typeof text !== "string") return undefined;
  const { kind, syntax: format } = identifyFile(text);
  const provider = CONFIG_PROVIDERS.find((name) => name === kind?.name);
  return provider && format && { provider, format };
}
