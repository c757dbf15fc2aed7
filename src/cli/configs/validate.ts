// Hands configs to the library, and names each diagnostic's file as the user knows it.
import {
  CONFIG_PROVIDERS,
  type ConfigOptions,
  type ConfigProvider,
  parseGcfg,
  PROVIDERS,
  validateConfig,
} from "../../config/index.js";
import {
  COMPANIONS,
  type Companions,
  type Config,
  locate,
  type Obstacle,
  type Passage,
  putStandIns,
  TEMPLATE_PARTLY_CHECKED,
} from "../../manifests/index.js";
import { type Diagnostic, hasError } from "../../shared/result.js";
import { listChoices } from "../../shared/text/words.js";
import type { LocatedDiagnostic } from "../report/annotations.js";
import type { CheckSettings } from "./flags.js";

/** A file that shows no cloud passes if it is valid as this one's. */
export const DEFAULT_PROVIDER = "openstack" satisfies ConfigProvider;

// What a config lacks, and what only a value that is not empty can clash with
const MISSING_SETTING = /missing-(?!section-header|equals|value)/;
const CLASH = /^conflicting-/;

/** Diagnostics, with the texts that they point into. */
export interface Verdict {
  /** The name of what was checked. */
  readonly subject: string;
  /** The cloud that it was checked for. `undefined` if it was not checked. */
  readonly provider: ConfigProvider | undefined;
  readonly diagnostics: readonly Diagnostic[];
  readonly passages: readonly Passage[];
}

/** All that is known of how one config is to be checked. */
export interface ConfigSettings extends CheckSettings {
  /** The user says that it is a template, so any placeholder in it is filled in later. */
  readonly isTemplate?: boolean | undefined;
  /** Its program reads it together with other files. */
  readonly isPartial?: boolean;
}

/** The settings for each program that reads a config. */
export type Readers = readonly [ConfigSettings, ...ConfigSettings[]];

export function reportObstacle({ passage, diagnostics }: Obstacle): Verdict {
  return { subject: passage.name, provider: undefined, diagnostics, passages: [passage] };
}

export const findPassage = ({ passages }: Verdict, { source }: Diagnostic) =>
  passages.find(({ name }) => name === source);

/** A verdict's diagnostics, each with its place in the file on disk. */
export function locateAll(verdict: Verdict): LocatedDiagnostic[] {
  return verdict.diagnostics.map((diagnostic) => {
    const passage = findPassage(verdict, diagnostic);
    return passage ? { ...diagnostic, location: locate(passage, diagnostic) } : diagnostic;
  });
}

/** The cloud that a config is for, if the settings, its content or the other options show that. */
function chooseProvider(
  layers: readonly Config[],
  { provider, consumer }: ConfigSettings,
  companions: Companions,
) {
  const shown = provider ?? layers.find((layer) => layer.provider)?.provider;
  if (shown) return shown;
  if (companions.cloudsYaml) return "openstack";
  const [only, rival] = CONFIG_PROVIDERS.filter((name) =>
    PROVIDERS[name].consumers.includes(consumer ?? ""),
  );
  return rival ? undefined : only;
}

/** How to ask the library about some layers. A companion named by a flag beats one in the same Secret. */
export function prepareCall(layers: readonly Config[], settings: ConfigSettings) {
  const companions: Companions = {};
  for (const each of [...layers, settings]) Object.assign(companions, each.companions);
  const given = COMPANIONS.flatMap(({ option, file }) => {
    const passage = companions[option];
    return passage ? { option, file, passage } : [];
  });
  const known = chooseProvider(layers, settings, companions);
  const provider = known ?? DEFAULT_PROVIDER;
  // One run may check several clouds' configs, so each gets only the options that concern it.
  const options = {
    consumer: PROVIDERS[provider].consumers.find((each) => each === settings.consumer),
    version: settings.release,
    credentials: settings.credentials,
    ...(provider === "openstack" &&
      Object.fromEntries(given.map(({ option, passage }) => [option, passage.text]))),
  };
  const own = layers.map(({ passage }) => passage);

  function nameSource(diagnostic: Diagnostic): Diagnostic {
    const { source } = diagnostic;
    const passage =
      source === undefined ? own.at(-1) : given.find(({ file }) => file === source)?.passage;
    return passage ? { ...diagnostic, source: passage.name } : diagnostic;
  }

  return {
    isCloudKnown: known !== undefined,
    // `readTuning` has checked each value.
    options: { ...options, provider } as ConfigOptions<ConfigProvider>,
    makeVerdict: (diagnostics: readonly Diagnostic[]): Verdict => ({
      subject: own.map(({ name }) => name).join(" + "),
      provider,
      diagnostics: diagnostics.map(nameSource),
      passages: [...own, ...given.map(({ passage }) => passage)],
    }),
  };
}

/** The diagnostics that hold whatever is filled in or added to the layers later. */
function validateWritten(
  layers: readonly Config[],
  options: ConfigOptions<ConfigProvider>,
  { isTemplate, isPartial }: ConfigSettings,
): Diagnostic[] {
  const files = layers.map(({ passage: { name, text }, templateStage }) => ({
    name,
    ...(templateStage
      ? putStandIns(text, templateStage)
      : { text, filledLines: new Set<number>() }),
  }));
  const all = validateConfig(
    files.map(({ name, text }) => ({ name, text })),
    options,
  );
  const findFile = ({ source }: Diagnostic) => files.find(({ name }) => name === (source ?? name));
  for (const each of isTemplate ? all : []) {
    if (each.code === "placeholder" && each.line) findFile(each)?.filledLines.add(each.line);
  }

  const isAboutStandIn = (diagnostic: Diagnostic) =>
    findFile(diagnostic)?.filledLines.has(diagnostic.line ?? 0) === true;
  const templates = files.filter(({ filledLines }) => filledLines.size > 0);
  // A stand-in that was refused, such as for true, may be what the config seems to lack.
  const mayGainSettings =
    isPartial === true || layers.some((layer) => layer.isPartial) || all.some(isAboutStandIn);
  const isInDoubt = ({ code }: Diagnostic) =>
    (mayGainSettings && MISSING_SETTING.test(code)) || (templates.length > 0 && CLASH.test(code));
  return [
    ...templates.map(({ name }) => ({ ...TEMPLATE_PARTLY_CHECKED, source: name })),
    ...all.filter((diagnostic) => !isAboutStandIn(diagnostic) && !isInDoubt(diagnostic)),
  ];
}

/** Checks one config, or the layers of one. */
export function validate(layers: readonly Config[], settings: ConfigSettings): Verdict {
  const { isCloudKnown, options, makeVerdict } = prepareCall(layers, settings);
  const verdict = makeVerdict(validateWritten(layers, options, settings));
  if (isCloudKnown || !hasError(verdict.diagnostics)) return verdict;

  // Damage hides the cloud, and naming the cloud would not mend it.
  const damage = verdict.diagnostics.filter(
    ({ code }) => code === "damaged-file" || code === "wrong-file-kind",
  );
  const isSyntaxError = (diagnostic: Diagnostic) =>
    parseGcfg(findPassage(verdict, diagnostic)?.text ?? "").diagnostics.some(
      ({ line }) => line === diagnostic.line,
    );
  const unknown: Diagnostic = {
    code: "unknown-provider",
    severity: "error",
    message: "Nothing in this file shows which cloud it is for.",
    hint: `Name the cloud with --provider: ${listChoices(CONFIG_PROVIDERS)}.`,
  };
  const syntax = verdict.diagnostics.filter(
    (each) => each.severity === "error" && isSyntaxError(each),
  );
  return { ...makeVerdict(damage.length > 0 ? damage : [...syntax, unknown]), provider: undefined };
}

/** Checks a config for each program that reads it. What several of them object to is given once. */
export function validateForAll(config: Config, [first, ...others]: Readers): Verdict {
  const verdict = validate([config], first);
  const all = [verdict, ...others.map((settings) => validate([config], settings))].flatMap(
    ({ diagnostics }) => diagnostics,
  );
  // Of two that differ only in severity, the error comes last, and so stays.
  const mildFirst = all.toSorted(
    (a, b) => Number(a.severity === "error") - Number(b.severity === "error"),
  );
  const distinct = new Set(
    new Map(
      mildFirst.map((each) => [
        JSON.stringify([each.code, each.source, each.line, each.path]),
        each,
      ]),
    ).values(),
  );
  return others.length === 0
    ? verdict
    : { ...verdict, diagnostics: all.filter((each) => distinct.has(each)) };
}
