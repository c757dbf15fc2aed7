// How a command that needs one config, such as `probe`, reads it from a file or a Secret.
import type { CloudConfFile, CloudConfOptions } from "../../config/index.js";
import type { Diagnostic } from "../../shared/result.js";
import { CommandError, EXIT } from "../command.js";
import { cloudOf, type ConfigProvider } from "./clouds.js";
import { findConfigs, type HowNamed } from "./find.js";
import { type Config, isConfig, isObstacle } from "./discovery.js";
import { type Flags, providerNamed, settingsOf } from "./flags.js";
import { readInput } from "./inputs.js";
import { check, contextOf } from "./judge.js";
import { NO_CONFIG_FOUND } from "./problems.js";
import { blocksOf } from "./report/blocks.js";

export { CONFIG_FLAGS, CONFIG_FLAGS_USAGE } from "./flags.js";
export { DIAGNOSTIC_STYLE } from "./report/text.js";

export interface LoadedConfig {
  /** The layers, a later one winning. Pass them to the parser with `options`. */
  readonly files: readonly CloudConfFile[];
  readonly options: CloudConfOptions;
  /** What `check` would report. */
  readonly validate: () => readonly Diagnostic[];
  /** Diagnostics as text, with masked excerpts of these files. Empty if there are none. */
  readonly format: (diagnostics: readonly Diagnostic[]) => string;
}

async function configIn(
  path: string,
  provider: ConfigProvider,
  request: HowNamed,
  key: string | undefined,
): Promise<Config> {
  const file = await readInput(path);
  const { discoveries, whyNone } = await findConfigs(file, request, key);
  const refusal = ({ source = file.name, message, hint = "" }: Diagnostic) =>
    new CommandError(`${source}: ${message} ${hint}`.trimEnd(), EXIT.problems);

  const [config, ...others] = discoveries.filter(isConfig);
  const obstacle = discoveries.find(isObstacle);
  if (obstacle || !config) throw refusal((obstacle ?? whyNone)?.diagnostics[0] ?? NO_CONFIG_FOUND);
  // Layered, two clouds' configs would send the password of one to the other.
  if (others.length > 0) {
    throw new CommandError(
      `${file.name} holds several configs: pass one object, or choose with --key`,
    );
  }
  const { name } = config.passage;
  if (config.isTemplate)
    throw new CommandError(`${name} is still a template: render it first`, EXIT.problems);
  if (config.provider && config.provider !== provider) {
    const [found, wanted] = await Promise.all([cloudOf(config.provider), cloudOf(provider)]);
    throw new CommandError(`${name} is a config for ${found.title}, not for ${wanted.title}`);
  }
  return config;
}

/** Reads one config for `cloud` from each path, or throws a `CommandError` that says why not. */
export async function loadConfig(
  paths: readonly string[],
  flags: Flags,
  cloud: string,
): Promise<LoadedConfig> {
  const provider = providerNamed(cloud);
  const settings = await settingsOf({ ...flags, provider }, paths);
  const request = paths.length > 1 ? "layer" : "chosen";
  const layers = await Promise.all(
    paths.map((path) => configIn(path, provider, request, flags.key)),
  );
  const checked = await check(layers, settings);
  const { options, verdict } = contextOf(layers, settings);
  return {
    files: layers.map(({ passage }) => passage),
    // `settingsOf` has checked that the consumer is one of this provider's.
    options: options as CloudConfOptions,
    validate: () => checked.diagnostics,
    format: (diagnostics) => blocksOf(verdict(checked.cloud, diagnostics)).join("\n\n"),
  };
}
