// Decides what a run of `check` or `fix` comes to. The formats in report/ only lay it out.
import {
  type Config,
  isConfig,
  isObstacle,
  listAcceptedCodes,
  NO_CONFIG_FOUND,
} from "../../manifests/index.js";
import type { Diagnostic } from "../../shared/result.js";
import { EXIT, type ExitStatus } from "../command.js";
import { complain } from "../output.js";
import { type Gate, passes } from "../report/gate.js";
import { checkComments } from "./comments.js";
import type { CheckSettings } from "./flags.js";
import type { Input, Inputs } from "./inputs.js";
import type { Settings } from "./settings.js";
import type { Tuning } from "./tuning.js";
import {
  type ConfigSettings,
  DEFAULT_PROVIDER,
  findPassage,
  type Readers,
  reportObstacle,
  validate,
  type Verdict,
} from "./validate.js";

/** A config with one of these codes was found, so a run that accepts the code may pass without checking it. */
const FOUND_BUT_NOT_CHECKED = ["config-encrypted", "config-is-template", "unsupported-provider"];

export interface Outcome extends Inputs {
  readonly ok: boolean;
  readonly verdicts: readonly Verdict[];
  /** How many of the verdicts are on a config that was checked. */
  readonly checked: number;
  /** How many diagnostics were accepted, and so left out. */
  readonly ignored: number;
}

/** What a run has been told. */
export interface Policy {
  readonly flags: CheckSettings;
  readonly settings: Settings;
  readonly gate: Gate;
  readonly isLayered?: boolean | undefined;
}

/** What holds for one config of a file. Flags win over the settings file, and that over the workload that mounts it. */
function tuneConfig(
  { provider }: Config,
  { settings, request }: Input,
  flags: CheckSettings,
  use?: Tuning,
): ConfigSettings {
  // A directory may hold several clouds, so there --provider only settles the doubtful configs.
  const isOverruled =
    request === "walked" && flags.provider !== undefined && provider !== undefined;
  return { ...use, ...settings, ...flags, ...(isOverruled && { provider }) };
}

/** Whether a flag, the settings file or a comment accepts a diagnostic of a verdict on `input`. */
export function isAccepted(
  diagnostic: Diagnostic,
  verdict: Verdict,
  input: Input | undefined,
  { gate, settings }: Policy,
): boolean {
  const passage = findPassage(verdict, diagnostic);
  const codes = [
    ...(input?.settings ?? settings.lookUp()).ignoredCodes,
    ...(passage ? listAcceptedCodes(passage, diagnostic) : []),
  ];
  return gate.ignoredCodes.has(diagnostic.code) || codes.includes(diagnostic.code);
}

/** When no config was checked the run must fail, so each reason for that becomes an error. */
function raiseToErrors(verdict: Verdict): Verdict {
  return {
    ...verdict,
    diagnostics: verdict.diagnostics.map((each) => ({ ...each, severity: "error" })),
  };
}

function explainNothingFound(inputs: readonly Input[]): Verdict {
  const [first] = inputs;
  if (inputs.length === 1 && first?.whyNone && first.discoveries.length === 0)
    return reportObstacle(first.whyNone);
  return { subject: "", provider: undefined, diagnostics: [NO_CONFIG_FOUND], passages: [] };
}

export const listDiagnostics = (verdicts: readonly Verdict[]) =>
  verdicts.flatMap(({ diagnostics }) => diagnostics);

/** `examine` gives the verdict on one config: `check` validates it, and `fix` repairs it first. */
export async function decideOutcome(
  { inputs: searched, unread }: Inputs,
  policy: Policy,
  examine: (config: Config, readers: Readers, input: Input) => Verdict,
): Promise<Outcome> {
  const ignoredCodes: string[] = [];
  function dropAccepted(verdict: Verdict, input?: Input): Verdict {
    const accepted = new Set(
      verdict.diagnostics.filter((each) => isAccepted(each, verdict, input, policy)),
    );
    for (const { code } of accepted) ignoredCodes.push(code);
    return { ...verdict, diagnostics: verdict.diagnostics.filter((each) => !accepted.has(each)) };
  }

  // The model of a cluster is loaded only if it may have something to say.
  const hasHolder = searched.some(({ discoveries, guesses = [] }) =>
    [...discoveries, ...guesses].some((each) => isConfig(each) && each.holder),
  );
  const uses =
    hasHolder && searched.some(({ hasWorkload }) => hasWorkload)
      ? (await import("./uses.js")).findUses(searched)
      : undefined;
  const inputs = searched.map((input) => {
    const mounted = input.guesses?.filter((guess) => uses?.has(guess)) ?? [];
    return mounted.length > 0
      ? { ...input, discoveries: [...input.discoveries, ...mounted] }
      : input;
  });
  function listReaders(config: Config, input: Input): Readers {
    const [first, ...others] = uses?.get(config) ?? [];
    const tune = (use?: Tuning) => tuneConfig(config, input, policy.flags, use);
    return [tune(first), ...others.map(tune)];
  }

  const layerProvider = policy.flags.provider ?? DEFAULT_PROVIDER;
  const layers: [Config, Input][] = [];
  let verdicts: Verdict[] = [];
  for (const input of inputs.filter(({ discoveries }) => discoveries.length > 0)) {
    for (const discovery of input.discoveries) {
      if (isObstacle(discovery)) verdicts.push(dropAccepted(reportObstacle(discovery), input));
      else if (policy.isLayered && (discovery.provider ?? layerProvider) === layerProvider)
        layers.push([discovery, input]);
      else
        verdicts.push(
          dropAccepted(examine(discovery, listReaders(discovery, input), input), input),
        );
    }
    for (const verdict of await checkComments(input)) verdicts.push(dropAccepted(verdict, input));
  }
  const [top] = layers.slice(-1);
  if (top)
    verdicts.unshift(
      dropAccepted(
        validate(
          layers.map(([config]) => config),
          tuneConfig(...top, policy.flags),
        ),
        top[1],
      ),
    );

  const checked = verdicts.filter(({ provider }) => provider).length;
  if (checked === 0 && unread.length === 0) {
    if (listDiagnostics(verdicts).length > 0) verdicts = verdicts.map(raiseToErrors);
    else if (!ignoredCodes.some((code) => FOUND_BUT_NOT_CHECKED.includes(code)))
      verdicts = [dropAccepted(explainNothingFound(inputs))];
  }
  const ok = passes(listDiagnostics(verdicts), policy.gate) && unread.length === 0;
  return { ok, inputs, unread, verdicts, checked, ignored: ignoredCodes.length };
}

/** Says on standard error which files could not be read, unless `isSilent`, and gives the run's exit status. */
export function finishRun({ ok, unread }: Outcome, isSilent = false): ExitStatus {
  for (const { error } of isSilent ? [] : unread) complain(error.message);
  if (unread.some(({ error }) => error.status === EXIT.usage)) return EXIT.usage;
  return ok ? EXIT.fine : EXIT.problems;
}
