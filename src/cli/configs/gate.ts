// Decides what a run of `check` comes to. The formats in report/ only lay it out.
import { type Diagnostic, hasError } from "../../shared/result.js";
import { DEFAULT_PROVIDER } from "./clouds.js";
import { type Config, isObstacle } from "./discovery.js";
import type { CheckSettings } from "./flags.js";
import type { Input, Unread } from "./inputs.js";
import { check, type Verdict, verdictOn } from "./judge.js";
import { locate, type Location } from "./passage.js";
import { NO_CONFIG_FOUND } from "./problems.js";

export interface GatePolicy {
  readonly isLayered: boolean;
  readonly isStrict: boolean;
  readonly ignoredCodes: ReadonlySet<string>;
}

export interface Outcome {
  readonly ok: boolean;
  readonly inputs: readonly Input[];
  readonly unread: readonly Unread[];
  readonly verdicts: readonly Verdict[];
  /** How many of the verdicts are on a config that was checked. */
  readonly checked: number;
  /** How many diagnostics `--ignore` removed. */
  readonly ignored: number;
}

export interface LocatedDiagnostic extends Diagnostic {
  readonly location?: Location;
}

/** A verdict's diagnostics, each with its place in the file on disk. */
export function located({ diagnostics, passages }: Verdict): LocatedDiagnostic[] {
  return diagnostics.map((diagnostic) => {
    const passage = passages.find(({ name }) => name === diagnostic.source);
    return passage ? { ...diagnostic, location: locate(passage, diagnostic) } : diagnostic;
  });
}

async function checkInputs(
  inputs: readonly Input[],
  settings: CheckSettings,
  isLayered: boolean,
): Promise<Verdict[]> {
  const layerProvider = settings.provider ?? DEFAULT_PROVIDER;
  const layers: Config[] = [];
  const verdicts: Verdict[] = [];
  for (const { discoveries, request } of inputs) {
    for (const discovery of discoveries) {
      if (isObstacle(discovery)) verdicts.push(verdictOn(discovery));
      else if (isLayered && (discovery.provider ?? layerProvider) === layerProvider)
        layers.push(discovery);
      else {
        // A directory may hold several clouds, so there --provider only settles the doubtful configs.
        const provider =
          request === "walked" ? (discovery.provider ?? settings.provider) : settings.provider;
        verdicts.push(await check([discovery], { ...settings, provider }));
      }
    }
  }
  return layers.length > 0 ? [await check(layers, settings), ...verdicts] : verdicts;
}

const diagnosticsOf = (verdicts: readonly Verdict[]) =>
  verdicts.flatMap(({ diagnostics }) => diagnostics);

/** When no config was checked the run must fail, so each reason for that becomes an error. */
export function asFailure(verdict: Verdict): Verdict {
  return {
    ...verdict,
    diagnostics: verdict.diagnostics.map((each) => ({ ...each, severity: "error" })),
  };
}

function nothingFound(inputs: readonly Input[]): Verdict {
  const [first] = inputs;
  if (first?.whyNone && first.discoveries.length === 0) return verdictOn(first.whyNone);
  return { subject: "", cloud: undefined, diagnostics: [NO_CONFIG_FOUND], passages: [] };
}

export async function outcomeOf(
  { inputs, unread }: Pick<Outcome, "inputs" | "unread">,
  settings: CheckSettings,
  { isLayered, isStrict, ignoredCodes }: GatePolicy,
): Promise<Outcome> {
  let ignored = 0;
  function withoutIgnored(verdict: Verdict): Verdict {
    const diagnostics = verdict.diagnostics.filter(({ code }) => !ignoredCodes.has(code));
    ignored += verdict.diagnostics.length - diagnostics.length;
    return { ...verdict, diagnostics };
  }

  let verdicts = (await checkInputs(inputs, settings, isLayered)).map(withoutIgnored);
  const checked = verdicts.filter(({ cloud }) => cloud).length;
  if (checked === 0 && unread.length === 0) {
    const isExplained = diagnosticsOf(verdicts).length > 0;
    verdicts = isExplained ? verdicts.map(asFailure) : [withoutIgnored(nothingFound(inputs))];
  }
  const diagnostics = diagnosticsOf(verdicts);
  const fails = isStrict ? diagnostics.length > 0 : hasError(diagnostics);
  return { ok: !fails && unread.length === 0, inputs, unread, verdicts, checked, ignored };
}
