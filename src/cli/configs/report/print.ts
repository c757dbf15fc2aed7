// The report of `check`, in each format.
import { PROVIDERS } from "../../../config/index.js";
import { describeUnread, isConfig } from "../../../manifests/index.js";
import { escapeControls } from "../../../shared/result.js";
import { printJson, printReport } from "../../output.js";
import type { LocatedDiagnostic } from "../../report/annotations.js";
import { printGithub } from "../../report/github.js";
import { printSarif } from "../../report/sarif.js";
import { formatCount, DIAGNOSTIC_STYLE, tally } from "../../report/text.js";
import { adviseSettings } from "../advice.js";
import type { Input } from "../inputs.js";
import { listDiagnostics, type Outcome, type Policy } from "../outcome.js";
import { locateAll } from "../validate.js";
import { formatBlocks } from "./blocks.js";

/** Such as "Checked 2 configs in 14 files: 1 error, 0 warnings." */
function writeTotal({ inputs, verdicts, checked, ignored }: Outcome): string {
  const extent = `${formatCount(checked, "config")} in ${formatCount(inputs.length, "file")}`;
  return `Checked ${extent}: ${tally(listDiagnostics(verdicts))}${ignored > 0 ? `, ${ignored} ignored` : ""}.`;
}

function writeSummary(outcome: Outcome): string {
  const { inputs, verdicts, ignored, unread } = outcome;
  const checked = verdicts.flatMap(({ subject, provider, diagnostics }) =>
    provider ? `${subject}: ${tally(diagnostics)} (${PROVIDERS[provider].title})` : [],
  );
  const passedOver = inputs
    .filter(({ request, discoveries }) => request === "listed" && discoveries.length === 0)
    .map(({ name }) => `${name}: holds no config`);
  // When one plain file is all there is, its own line says everything.
  const isPlain = ({ request, discoveries }: Input) =>
    request !== "walked" && discoveries.length === 1 && !discoveries[0]?.passage.origin;
  const isObvious =
    verdicts.length <= 1 &&
    ignored === 0 &&
    inputs.every(isPlain) &&
    (inputs.length > 0 || unread.length > 0);
  return [...checked, ...passedOver, ...(isObvious ? [] : [writeTotal(outcome)])]
    .map(escapeControls)
    .join("\n");
}

function printText(outcome: Outcome, isQuiet: boolean, advice: string | undefined): void {
  const blocks = [
    ...outcome.verdicts.flatMap(formatBlocks),
    isQuiet ? "" : writeSummary(outcome),
    advice,
  ];
  const text = blocks.filter(Boolean).join("\n\n");
  // The lines of the advice are there to be copied.
  if (text)
    printReport(text, {
      ...DIAGNOSTIC_STYLE,
      unwrapped: /^ *(?:\d* \||-->|:::|(?:exclude|ignore|- files): \[)/,
    });
}

function printAsJson({ ok, inputs, verdicts, checked }: Outcome, hint: string | undefined): void {
  printJson({
    ok,
    files: inputs
      .flatMap(({ discoveries }) => discoveries.filter(isConfig))
      .map(({ passage }) => passage.name),
    checked,
    configs: verdicts.flatMap(({ subject, provider }) =>
      provider ? { name: subject, provider } : [],
    ),
    diagnostics: verdicts.flatMap(locateAll),
    hint,
  });
}

/** For CI systems, a file that cannot be read is a diagnostic too. */
function listAnnotated({ verdicts, unread }: Outcome): LocatedDiagnostic[] {
  const failures = unread.map(({ name, error }) => ({
    ...describeUnread(`${error.message}.`),
    severity: "error" as const,
    location: { file: name },
  }));
  return [...failures, ...verdicts.flatMap(locateAll)];
}

export async function printOutcome(outcome: Outcome, policy: Policy): Promise<void> {
  const { format, isQuiet } = policy.gate;
  const advice = adviseSettings(outcome, policy);
  if (format === "text") printText(outcome, isQuiet, advice);
  else if (format === "json") printAsJson(outcome, advice);
  else if (format === "github")
    printGithub(
      listAnnotated(outcome),
      [isQuiet ? "" : writeTotal(outcome), advice].filter(Boolean).join("\n"),
    );
  else
    await printSarif(listAnnotated(outcome), {
      isComplete: outcome.unread.length === 0,
      properties: { checked: outcome.checked },
    });
}
