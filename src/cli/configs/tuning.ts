// How one config is to be checked. Flags and the settings file say it in the same words.
import { CONFIG_PROVIDERS, type ConfigProvider, PROVIDERS } from "../../config/index.js";
import { resolveCloudName } from "../../shared/cloud-names.js";
import { RELEASE } from "../../shared/releases.js";
import { listChoices } from "../../shared/text/words.js";
import type { CommandError } from "../command.js";

export interface Tuning {
  readonly provider?: ConfigProvider;
  readonly consumer?: string;
  readonly release?: string;
  readonly credentials?: string;
}

export const TUNING_NAMES = ["provider", "consumer", "release", "credentials"] as const;

type Name = (typeof TUNING_NAMES)[number];

/** Only the settings that are given, so that one tuning can be laid over another. `refuse` makes the error for a wrong one. */
export function readTuning(
  written: { readonly [Each in Name]?: string | undefined },
  refuse: (name: Name, expected: string) => CommandError,
): Tuning {
  const { consumer, release, credentials } = written;
  const provider = CONFIG_PROVIDERS.find(
    (name) => name === resolveCloudName(written.provider ?? ""),
  );
  if (written.provider !== undefined && !provider)
    throw refuse("provider", listChoices(CONFIG_PROVIDERS));

  if (consumer !== undefined) {
    const consumers = new Set(
      (provider ? [provider] : CONFIG_PROVIDERS).flatMap((name) => PROVIDERS[name].consumers),
    );
    if (consumers.size > 0 && !consumers.has(consumer))
      throw refuse("consumer", listChoices([...consumers]));
  }
  if (release !== undefined && !RELEASE.test(release))
    throw refuse("release", "a release, such as 1.31");
  if (credentials !== undefined && credentials !== "external")
    throw refuse("credentials", "external");
  return {
    ...(provider && { provider }),
    ...(consumer !== undefined && { consumer }),
    ...(release !== undefined && { release }),
    ...(credentials !== undefined && { credentials }),
  };
}
