import type { ConfigProvider } from "../config/public.js";
import type { Diagnostic } from "../shared/result.js";
import { type Discovery, isConfig } from "./discovery.js";
import { searchFile } from "./find.js";
import { locate } from "./passage.js";
import { TEMPLATE_PARTLY_CHECKED } from "./problems.js";

/**
 * The options of {@link findConfigs}.
 *
 * @group Finding configs
 */
export interface FindConfigsOptions {
  /** The file's name or path. A name such as `cloud.conf` shows a config whose content does not. Default: `<input>`. */
  readonly name?: string | undefined;
}

/**
 * A config that {@link findConfigs} has found.
 *
 * @group Finding configs
 */
export interface FoundConfig {
  /** The file's name, and then the way to the config inside it: `secret.yaml#ccm/cloud.conf`. */
  readonly name: string;
  /** The cloud that it is for, if its content or its name shows that. */
  readonly provider: ConfigProvider | undefined;
  /** The decoded config, with its secrets. `undefined` if it cannot be read, as when it is encrypted. */
  readonly text: string | undefined;
  /** The line of the file on which it starts, counted from 1. */
  readonly line: number;
  /** Why there is no text, or a warning that the text is still a template. */
  readonly diagnostics: readonly Diagnostic[];
}

function describeDiscovery(discovery: Discovery): FoundConfig {
  const { passage } = discovery;
  const { name, text } = passage;
  if (!isConfig(discovery)) {
    const { diagnostics } = discovery;
    const { line = 1 } = locate(passage, diagnostics[0] ?? {});
    return { name, provider: undefined, text: undefined, line, diagnostics };
  }
  const { line = 1 } = locate(passage, { line: 1 });
  const diagnostics = discovery.templateStage ? [{ ...TEMPLATE_PARTLY_CHECKED, source: name }] : [];
  return { name, provider: discovery.provider, text, line, diagnostics };
}

/**
 * The configs in a text, as the command `check` finds them: the text itself, or files in Secrets,
 * ConfigMaps, Helm values, machines' boot data and here-documents. It does not check them, so pass
 * each one to {@link validateConfig}. A text that holds none gives an empty list.
 *
 * @group Finding configs
 * @example
 * ```ts
 * import { findConfigs } from "cloud-provider-core/config";
 *
 * const secret = `kind: Secret
 * metadata: { name: ccm }
 * stringData:
 *   cloud.conf: |
 *     [Global]
 *     multizone = true`;
 * for (const { name, provider, line } of findConfigs(secret, { name: "secret.yaml" })) {
 *   console.log(name, provider, line);
 * }
 * ```
 * ```text
 * secret.yaml#ccm/cloud.conf gce 5
 * ```
 */
export function findConfigs(text: string, options?: FindConfigsOptions): FoundConfig[] {
  if (typeof text !== "string") return [];
  const name = typeof options?.name === "string" ? options.name : "<input>";
  return searchFile({ name, text }, { request: "walked" }).discoveries.map(describeDiscovery);
}
