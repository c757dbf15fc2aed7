// The options of the commands that read a config.
import { cloudNamed } from "../../shared/cloud-names.js";
import { RELEASE } from "../../config/engine/releases.js";
import { anyOf } from "../../config/engine/words.js";
import { CommandError } from "../command.js";
import { displayName, readText } from "../input.js";
import { allClouds, type CheckOptions, type ConfigProvider, PROVIDERS } from "./clouds.js";
import { COMPANIONS, type Companions } from "./discovery.js";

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
  provider: { type: "string" },
  consumer: { type: "string" },
  release: { type: "string" },
  credentials: { type: "string" },
  ...CONFIG_FLAGS,
  json: { type: "boolean" },
} as const;

export const FLAGS_USAGE = `  --provider NAME         ${PROVIDERS.join(", ")} (default: found by content)
  --consumer NAME         the program that reads it: cloud-controller-manager, cinder-csi or csi
  --release 1.31          the release that will read the file (default: the newest)
  --credentials external  credentials are added elsewhere, so demand none
${CONFIG_FLAGS_USAGE}`;

export type Flags = Partial<Record<Exclude<keyof typeof FLAGS, "json">, string>>;

export interface CheckSettings {
  readonly provider: ConfigProvider | undefined;
  readonly options: CheckOptions;
  readonly companions: Companions;
}

async function optionsOf(
  { consumer, release, credentials }: Flags,
  provider: ConfigProvider | undefined,
): Promise<CheckOptions> {
  const invalid = (flag: string, expected: string) =>
    new CommandError(`--${flag} is not valid. Pass ${expected}.`);
  if (consumer !== undefined) {
    const clouds = (await allClouds()).filter(({ name }) => name === (provider ?? name));
    const consumers = [...new Set(clouds.flatMap((cloud) => cloud.consumers))];
    if (consumers.length > 0 && !consumers.includes(consumer))
      throw invalid("consumer", anyOf(consumers));
  }
  if (release !== undefined && !RELEASE.test(release))
    throw invalid("release", "a release, such as 1.31");
  if (credentials !== undefined && credentials !== "external")
    throw invalid("credentials", "external");
  return { consumer, version: release, credentials };
}

export function providerNamed(name: string): ConfigProvider {
  const provider = PROVIDERS.find((each) => each === cloudNamed(name));
  if (provider) return provider;
  throw new CommandError(
    `--provider is not valid. The clouds with a config are ${PROVIDERS.join(", ")}.`,
  );
}

/** `paths` are the command's other inputs, of which at most one may be standard input. */
export async function settingsOf(flags: Flags, paths: readonly string[]): Promise<CheckSettings> {
  const provider = flags.provider === undefined ? undefined : providerNamed(flags.provider);
  const options = await optionsOf(flags, provider);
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
  return { provider, options, companions };
}
