// The options of the commands that read a config.
import { CONFIG_PROVIDERS } from "../../config/index.js";
import { COMPANIONS, type Companions } from "../../manifests/index.js";
import { CommandError } from "../command.js";
import { displayName, readText } from "../input.js";
import { readTuning, type Tuning } from "./tuning.js";

/** For every command that reads a config. */
export const CONFIG_FLAGS = {
  "clouds-yaml": { type: "string" },
  "secure-yaml": { type: "string" },
  "clouds-public-yaml": { type: "string" },
  key: { type: "string" },
} as const;

export const CONFIG_FLAGS_USAGE = `  --clouds-yaml FILE      the clouds.yaml that use-clouds reads
  --secure-yaml FILE      the secure.yaml beside it
  --clouds-public-yaml FILE
                          the clouds-public.yaml that holds its profile
  --key NAME              in a manifest, the key that holds the config (default: found by content)`;

/** For `check` and `fix`. */
export const FLAGS = {
  exclude: { type: "string", multiple: true },
  provider: { type: "string" },
  consumer: { type: "string" },
  release: { type: "string" },
  credentials: { type: "string" },
  ...CONFIG_FLAGS,
} as const;

export const FLAGS_USAGE = `  --exclude GLOB          leave out these files or directories; may be repeated
  --provider NAME         ${CONFIG_PROVIDERS.join(", ")} (default: found by content;
                          in a directory, only for the configs whose content does not show it)
  --consumer NAME         the program that reads it: cloud-controller-manager, OpenStack's
                          cinder-csi or vSphere's csi (default: the workload that mounts it)
  --release 1.31          the release that reads it (default: that workload's, or the newest)
  --credentials external  credentials are added elsewhere, so demand none
${CONFIG_FLAGS_USAGE}`;

export type Flags = Partial<Record<Exclude<keyof typeof FLAGS, "exclude">, string>>;

/** What the flags say of every config. */
export interface CheckSettings extends Tuning {
  readonly companions: Companions;
}

/** `paths` are the command's other inputs, of which at most one may be standard input. */
export async function readFlags(flags: Flags, paths: readonly string[]): Promise<CheckSettings> {
  const tuning = readTuning(
    flags,
    (name, expected) => new CommandError(`--${name} is not valid. Pass ${expected}.`),
  );
  const inputs = [...paths, ...COMPANIONS.map(({ flag }) => flags[flag])];
  if (inputs.indexOf("-") !== inputs.lastIndexOf("-")) {
    throw new CommandError("standard input (-) can be read only once");
  }
  const companions: Companions = {};
  for (const { option, flag } of COMPANIONS) {
    const path = flags[flag];
    if (path === undefined) continue;
    companions[option] = { name: displayName(path), text: await readText(path) };
  }
  return { ...tuning, companions };
}
