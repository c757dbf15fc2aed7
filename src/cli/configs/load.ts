// How a command that needs one config, such as `probe`, reads it from a file or a Secret.
import { type CloudConfFile, type CloudConfOptions, PROVIDERS } from "../../config/index.js";
import {
  type Config,
  type HowNamed,
  isConfig,
  isObstacle,
  NO_CONFIG_FOUND,
  searchFile,
} from "../../manifests/index.js";
import type { Diagnostic } from "../../shared/result.js";
import { CommandError, EXIT } from "../command.js";
import { displayName, readText } from "../input.js";
import { type Flags, readFlags } from "./flags.js";
import { MAX_INPUT_MIB } from "./inputs.js";
import { formatBlocks } from "./report/blocks.js";
import type { Tuning } from "./tuning.js";
import { prepareCall, validate } from "./validate.js";

export { DIAGNOSTIC_STYLE } from "../report/text.js";
export { CONFIG_FLAGS, CONFIG_FLAGS_USAGE } from "./flags.js";

export interface LoadedConfig {
  /** The layers, a later one winning. Pass them to the parser with `options`. */
  readonly files: readonly CloudConfFile[];
  readonly options: CloudConfOptions;
  /** What `check` would report. */
  readonly validate: () => readonly Diagnostic[];
  /** Diagnostics as text, with masked excerpts of these files. Empty if there are none. */
  readonly format: (diagnostics: readonly Diagnostic[]) => string;
}

async function readOneConfig(
  path: string,
  { provider }: Tuning,
  request: HowNamed,
  key: string | undefined,
): Promise<Config> {
  const file = { name: displayName(path), text: await readText(path, MAX_INPUT_MIB) };
  const { discoveries, whyNone } = searchFile(file, { request, key });
  const refuse = ({ source = file.name, message, hint = "" }: Diagnostic) =>
    new CommandError(`${source}: ${message} ${hint}`.trimEnd(), EXIT.problems);

  const [config, ...others] = discoveries.filter(isConfig);
  const obstacle = discoveries.find(isObstacle);
  if (obstacle || !config) throw refuse((obstacle ?? whyNone)?.diagnostics[0] ?? NO_CONFIG_FOUND);
  // Layered, two clouds' configs would send the password of one to the other.
  if (others.length > 0) {
    throw new CommandError(
      `${file.name} holds several configs: pass one object, or choose with --key`,
    );
  }
  const { name } = config.passage;
  if (config.templateStage)
    throw new CommandError(`${name} is still a template: render it first`, EXIT.problems);
  if (provider && config.provider && config.provider !== provider) {
    throw new CommandError(
      `${name} is a config for ${PROVIDERS[config.provider].title}, not for ${PROVIDERS[provider].title}`,
    );
  }
  return config;
}

/** Reads one config for `cloud` from each path, or throws a `CommandError` that says why not. */
export async function loadConfig(
  paths: readonly string[],
  flags: Flags,
  cloud: string,
): Promise<LoadedConfig> {
  const settings = await readFlags({ ...flags, provider: cloud }, paths);
  const request = paths.length > 1 ? "layer" : "chosen";
  const layers = await Promise.all(
    paths.map((path) => readOneConfig(path, settings, request, flags.key)),
  );
  const { options, makeVerdict } = prepareCall(layers, settings);
  const parserOptions = Object.entries(options).filter(([name]) => name !== "provider");
  return {
    files: layers.map(({ passage: { name, text } }) => ({ name, text })),
    options: Object.fromEntries(parserOptions),
    validate: () => validate(layers, settings).diagnostics,
    format: (diagnostics) => formatBlocks(makeVerdict(diagnostics)).join("\n\n"),
  };
}
