// Hands configs to the library, and names each diagnostic's file as the user knows it.
import {
  type CloudConfFile,
  fixCloudConf,
  formatDiagnostics,
  parseOciConfig,
  validateCloudConf,
} from "../../config/index.js";
import type { Diagnostic } from "../../result.js";
import type { Config } from "./find.js";
import type { Settings } from "./flags.js";

/** Diagnostics, with the files that they point into. */
export interface Verdict {
  /** The name of what was judged. */
  readonly subject: string;
  readonly diagnostics: readonly Diagnostic[];
  readonly files: readonly CloudConfFile[];
}

/** A companion named on the command line beats one in the same Secret. */
export function contextOf(configs: readonly Config[], settings: Settings) {
  const [cloudsYaml, secureYaml] = (["cloudsYaml", "secureYaml"] as const).map(
    (role) => settings[role] ?? configs.findLast((config) => config[role])?.[role],
  );
  const names = new Map([
    [undefined, configs.at(-1)?.name],
    ["clouds.yaml", cloudsYaml?.name],
    ["secure.yaml", secureYaml?.name],
  ]);
  const named = (diagnostic: Diagnostic): Diagnostic => {
    const source = names.get(diagnostic.source);
    return source === undefined ? diagnostic : { ...diagnostic, source };
  };
  return {
    options: { ...settings.options, cloudsYaml: cloudsYaml?.text, secureYaml: secureYaml?.text },
    verdict: (diagnostics: readonly Diagnostic[], files: readonly CloudConfFile[]): Verdict => ({
      subject: configs.map(({ name }) => name).join(" + "),
      diagnostics: diagnostics.map(named),
      files: [...files, cloudsYaml ?? [], secureYaml ?? []].flat(),
    }),
  };
}

/** Judges one OCI config, or the layers of one cloud.conf. */
export function check(layers: readonly Config[], settings: Settings): Verdict {
  const { options, verdict } = contextOf(layers, settings);
  const [first] = layers;
  if (first?.kind === "oci") return verdict(parseOciConfig(first.text).diagnostics, layers);
  return verdict(validateCloudConf(layers, options), layers);
}

export interface Repair {
  readonly text: string;
  readonly fixed: Verdict;
  readonly remaining: Verdict;
}

/** Repairs a cloud.conf. An OCI config is only checked. */
export function repair(config: Config, settings: Settings): Repair {
  const { options, verdict } = contextOf([config], settings);
  const { text, fixed, remaining } =
    config.kind === "oci"
      ? { text: config.text, fixed: [], remaining: parseOciConfig(config.text).diagnostics }
      : fixCloudConf(config.text, options);
  return {
    text,
    fixed: verdict(fixed, [config]),
    remaining: verdict(remaining, [{ name: config.name, text }]),
  };
}

/** One block of text for each verdict that has anything to say. */
export function reports(verdicts: readonly Verdict[]): string[] {
  return verdicts
    .filter(({ diagnostics }) => diagnostics.length > 0)
    .map(({ diagnostics, files }) => `${formatDiagnostics(diagnostics, files)}\n`);
}

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Such as "2 errors, 1 warning". */
export function tally(diagnostics: readonly Diagnostic[]): string {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  if (diagnostics.length === 0) return "no problems";
  return `${counted(errors, "error")}, ${counted(diagnostics.length - errors, "warning")}`;
}
