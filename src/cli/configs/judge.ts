// Hands configs to the library, and names each diagnostic's file as the user knows it.
import { type Diagnostic, hasError } from "../../shared/result.js";
import {
  allClouds,
  type CloudChecker,
  cloudOf,
  DEFAULT_PROVIDER,
  fixAs,
  type CheckOptions,
  validateAs,
} from "./clouds.js";
import { COMPANIONS, type Companions, type Config, type Obstacle } from "./discovery.js";
import type { CheckSettings } from "./flags.js";
import type { Passage } from "./passage.js";
import { TEMPLATE_PARTLY_CHECKED, UNKNOWN_PROVIDER } from "./problems.js";
import { withStandIns } from "./template.js";

/** Diagnostics, with the texts that they point into. */
export interface Verdict {
  /** The name of what was judged. */
  readonly subject: string;
  /** The cloud that it was checked for. `undefined` if it was not checked. */
  readonly cloud: CloudChecker | undefined;
  readonly diagnostics: readonly Diagnostic[];
  readonly passages: readonly Passage[];
}

export function verdictOn({ passage, diagnostics }: Obstacle): Verdict {
  return {
    subject: passage.name,
    cloud: undefined,
    diagnostics,
    passages: [passage],
  };
}

/** The library's options for some layers. A companion named by a flag beats one in the same Secret. */
export function contextOf(layers: readonly Config[], settings: CheckSettings) {
  const companions: Companions = {};
  for (const each of [...layers, settings]) Object.assign(companions, each.companions);
  const given = COMPANIONS.flatMap(({ option, file }) => {
    const passage = companions[option];
    return passage ? { option, file, passage } : [];
  });
  const options: CheckOptions = {
    ...settings.options,
    ...Object.fromEntries(given.map(({ option, passage }) => [option, passage.text])),
  };
  const own = layers.map(({ passage }) => passage);

  function named(diagnostic: Diagnostic): Diagnostic {
    const { source } = diagnostic;
    const passage =
      source === undefined ? own.at(-1) : given.find(({ file }) => file === source)?.passage;
    return passage ? { ...diagnostic, source: passage.name } : diagnostic;
  }

  return {
    options,
    verdict: (cloud: CloudChecker | undefined, diagnostics: readonly Diagnostic[]): Verdict => ({
      subject: own.map(({ name }) => name).join(" + "),
      cloud,
      diagnostics: diagnostics.map(named),
      passages: [...own, ...given.map(({ passage }) => passage)],
    }),
  };
}

/** The diagnostics of the lines that are written out, in layers of which some may be templates. */
function validateWritten(
  cloud: CloudChecker,
  layers: readonly Config[],
  options: CheckOptions,
): Diagnostic[] {
  const files = layers.map(({ passage: { name, text }, isTemplate }) => ({
    name,
    ...(isTemplate ? withStandIns(text) : { text, filledLines: new Set<number>() }),
  }));
  const isAboutStandIn = ({ source, line = 0 }: Diagnostic) =>
    files.some(({ name, filledLines }) => name === (source ?? name) && filledLines.has(line));
  const templates = layers.filter(({ isTemplate }) => isTemplate);
  return [
    ...templates.map(({ passage }) => ({ ...TEMPLATE_PARTLY_CHECKED, source: passage.name })),
    ...validateAs(cloud, files, options).filter((diagnostic) => !isAboutStandIn(diagnostic)),
  ];
}

/**
 * Of the default cloud's diagnostics, the errors that hold whichever cloud a file is for: those
 * that another cloud's reader gives word for word, such as broken syntax, and the wrong kind of file.
 */
async function errorsForAnyCloud(
  diagnostics: readonly Diagnostic[],
  layers: readonly Config[],
): Promise<Diagnostic[]> {
  const wording = ({ line, message }: Diagnostic) => `${line ?? 0} ${message}`;
  const others = (await allClouds()).filter(({ name }) => name !== DEFAULT_PROVIDER);
  const shared = new Set(
    others.flatMap((cloud) => validateWritten(cloud, layers, {}).map(wording)),
  );
  const isAboutWholeFile = ({ code }: Diagnostic) =>
    code === "damaged-file" || code === "wrong-file-kind";
  return diagnostics.filter(
    (each) => each.severity === "error" && (shared.has(wording(each)) || isAboutWholeFile(each)),
  );
}

/** The cloud that a config is for, if `--provider`, its content or the other options show that. */
async function cloudFor(
  layers: readonly Config[],
  settings: CheckSettings,
  { cloudsYaml, consumer }: CheckOptions,
): Promise<CloudChecker | undefined> {
  const provider = settings.provider ?? layers.find((layer) => layer.provider)?.provider;
  if (provider) return cloudOf(provider);
  if (cloudsYaml !== undefined) return cloudOf("openstack");
  if (consumer === undefined) return undefined;
  const [only, rival] = (await allClouds()).filter(({ consumers }) => consumers.includes(consumer));
  return rival ? undefined : only;
}

/** Judges one config, or the layers of one. */
export async function check(layers: readonly Config[], settings: CheckSettings): Promise<Verdict> {
  const { options, verdict } = contextOf(layers, settings);
  const known = await cloudFor(layers, settings, options);
  const cloud = known ?? (await cloudOf(DEFAULT_PROVIDER));
  const diagnostics = validateWritten(cloud, layers, options);
  if (known || !hasError(diagnostics)) return verdict(cloud, diagnostics);
  const errors = await errorsForAnyCloud(diagnostics, layers);
  // Damage hides the cloud, and naming the cloud would not mend it.
  const isDamaged = errors.some(({ code }) => code === "damaged-file");
  return verdict(undefined, isDamaged ? errors : [...errors, UNKNOWN_PROVIDER]);
}

export interface RepairedConfig {
  readonly text: string;
  readonly fixed: readonly Diagnostic[];
  readonly remaining: Verdict;
}

/** Fixes a config. One whose cloud cannot be told, or that is not in its final form, is only checked. */
export async function repair(config: Config, settings: CheckSettings): Promise<RepairedConfig> {
  const { passage } = config;
  const { options, verdict } = contextOf([config], settings);
  const unchanged = async () => ({
    text: passage.text,
    fixed: [],
    remaining: await check([config], settings),
  });
  if (config.isTemplate || config.isReadOnly) return unchanged();

  const known = await cloudFor([config], settings, options);
  const cloud = known ?? (await cloudOf(DEFAULT_PROVIDER));
  const { text, fixed, remaining } = fixAs(cloud, passage.text, options);
  if (!known && hasError(remaining)) return unchanged();
  // What remains points into the new text, which has no place in the file yet.
  const after = contextOf([{ ...config, passage: { name: passage.name, text } }], settings);
  return {
    text,
    fixed: verdict(cloud, fixed).diagnostics,
    remaining: after.verdict(cloud, remaining),
  };
}
