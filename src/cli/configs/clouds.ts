// What the command asks of the library about clouds. A cloud that is registered there needs no change here.
import { CONFIG_PROVIDERS, type ConfigProvider, identifyFile } from "../../config/detect.js";
import type { CheckingDialect, Provider as Registered } from "../../config/engine/dialect.js";
import { type CloudConfFix, fixText } from "../../config/engine/fix.js";
import { type FileKind, isAnotherKind } from "../../config/engine/sniff.js";
import { inspect } from "../../config/engine/validate.js";
import type { CloudConfFile } from "../../config/index.js";
import { OPENSTACK } from "../../config/providers/openstack/index.js";
import { CONFIG_SECTIONS } from "../../config/providers/signs.js";
import type { Diagnostic } from "../../shared/result.js";

import { CommandError, EXIT } from "../command.js";

export type { ConfigProvider };

export const PROVIDERS = CONFIG_PROVIDERS;

/** A cloud's keys and rules. */
export type CloudChecker = Registered<CheckingDialect>;

/** The first release read every INI file as OpenStack's, and a file that passed then must pass now. */
export const DEFAULT_PROVIDER = "openstack" satisfies ConfigProvider;

/** The library's options, for whichever cloud a config turns out to be. */
export interface CheckOptions {
  readonly consumer?: string | undefined;
  readonly version?: string | undefined;
  readonly credentials?: string | undefined;
  readonly removeDeadKeys?: boolean | undefined;
  readonly cloudsYaml?: string | undefined;
  readonly secureYaml?: string | undefined;
  readonly cloudsPublicYaml?: string | undefined;
}

/** Loading every cloud takes longer than checking a file, so it waits until a second one is needed. */
export async function allClouds(): Promise<CloudChecker[]> {
  return Object.values((await import("../../config/providers/index.js")).PROVIDERS);
}

export async function cloudOf(provider: ConfigProvider): Promise<CloudChecker> {
  if (provider === OPENSTACK.name) return OPENSTACK;
  const cloud = (await allClouds()).find(({ name }) => name === provider);
  if (!cloud) throw new CommandError(`the config of ${provider} is not supported`, EXIT.problems);
  return cloud;
}

/** Whether some cloud's config has an INI section of this name. Other programs' files may have it too. */
export const isKnownSection = (name: string) => CONFIG_SECTIONS.includes(name.toLowerCase());

export interface Recognition {
  readonly provider: ConfigProvider | undefined;
  /** The text has a key that only this provider has. */
  readonly isSure: boolean;
  readonly isIni: boolean;
  /** What the text surely is, if it is no config that we read. */
  readonly otherKind: FileKind | undefined;
}

export function recognise(text: string): Recognition {
  const identity = identifyFile(text);
  const { kind, strongKinds, syntax } = identity;
  const provider = PROVIDERS.find((name) => name === kind?.name);
  return {
    provider,
    isSure: provider !== undefined && strongKinds.includes(provider),
    isIni: syntax === "gcfg",
    otherKind: !provider && isAnotherKind(identity, DEFAULT_PROVIDER) ? kind : undefined,
  };
}

/** One run may check several clouds' configs, so each gets only the options that concern it. */
function optionsFor(cloud: CloudChecker, options: CheckOptions): CheckOptions {
  const { consumer, version, credentials, removeDeadKeys, ...companions } = options;
  return {
    consumer: cloud.consumers.find((each) => each === consumer),
    version,
    credentials,
    removeDeadKeys,
    ...(cloud === OPENSTACK && companions),
  };
}

export function validateAs(
  cloud: CloudChecker,
  files: readonly CloudConfFile[],
  options: CheckOptions,
): Diagnostic[] {
  return inspect(cloud, identifyFile, files, optionsFor(cloud, options)).diagnostics;
}

export function fixAs(cloud: CloudChecker, text: string, options: CheckOptions): CloudConfFix {
  return fixText(cloud, identifyFile, text, optionsFor(cloud, options));
}
