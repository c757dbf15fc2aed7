import { parseArgs } from "node:util";
import { type Diagnostic, hasError, printable } from "../../shared/result.js";
import { CommandError, EXIT, type ExitStatus } from "../command.js";
import { findConfigs } from "../configs/find.js";
import { isConfig, isObstacle } from "../configs/discovery.js";
import { FLAGS, FLAGS_USAGE, type CheckSettings, settingsOf } from "../configs/flags.js";
import { asFailure } from "../configs/gate.js";
import { readInput } from "../configs/inputs.js";
import { repair, type Verdict, verdictOn } from "../configs/judge.js";
import { type Passage, rewritten } from "../configs/passage.js";
import { blocksOf } from "../configs/report/blocks.js";
import { counted, DIAGNOSTIC_STYLE, tally } from "../configs/report/text.js";
import { printFile, printJson, printReport } from "../output.js";
import { replaceFile } from "../replace-file.js";

export const usage = `Usage: cloud-provider-core fix [options] FILE

Fixes what has one clear meaning in a cloud's config, or in the manifest that holds one. The whole
file, secrets included, goes to standard output; what was fixed and what remains go to standard
error.

  --write                 replace FILE atomically, keeping its mode and owner, and print no text
  --remove-dead-keys      also remove the settings that have no effect
${FLAGS_USAGE}
  --json                  print { ok, changed, fixed, remaining }, and text unless --write is given`;

const OPTIONS = {
  ...FLAGS,
  write: { type: "boolean" },
  "remove-dead-keys": { type: "boolean" },
} as const;

interface Outcome {
  readonly text: string;
  readonly fixed: readonly Diagnostic[];
  readonly remaining: readonly Verdict[];
}

async function repairFile(
  file: Passage,
  key: string | undefined,
  settings: CheckSettings,
): Promise<Outcome> {
  const { discoveries, whyNone } = await findConfigs(file, "chosen", key);
  const obstacles = (
    discoveries.length === 0 && whyNone ? [whyNone] : discoveries.filter(isObstacle)
  ).map(verdictOn);
  const repairs = await Promise.all(
    discoveries
      .filter(isConfig)
      .map(async (config) => ({ passage: config.passage, ...(await repair(config, settings)) })),
  );
  if (repairs.length === 0)
    return { text: file.text, fixed: [], remaining: obstacles.map(asFailure) };

  const changed = repairs.filter(({ passage, text }) => text !== passage.text);
  return {
    text: rewritten(file, new Map(changed.map(({ passage, text }) => [passage, text]))),
    fixed: repairs.flatMap(({ fixed }) => fixed),
    remaining: [...obstacles, ...repairs.map(({ remaining }) => remaining)],
  };
}

function report(name: string, { fixed, remaining }: Outcome): void {
  const repaired = fixed.map(({ code, message, source = name, line }) =>
    printable(`fixed[${code}]: ${source}${line === undefined ? "" : `:${line}`}: ${message}`),
  );
  const clouds = new Set(remaining.flatMap(({ cloud }) => cloud?.title ?? []));
  const left = tally(remaining.flatMap(({ diagnostics }) => diagnostics));
  const summary = `${name}: ${counted(fixed.length, "problem")} fixed; ${left} left (${[...clouds].join(", ")})`;
  const blocks = [
    repaired.join("\n"),
    ...remaining.flatMap(blocksOf),
    clouds.size > 0 ? printable(summary) : "",
  ];
  printReport(blocks.filter(Boolean).join("\n\n"), { ...DIAGNOSTIC_STYLE, stream: process.stderr });
}

export async function run(args: string[]): Promise<ExitStatus> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [path, ...others] = positionals;
  if (path === undefined || others.length > 0) {
    throw new CommandError("fix needs exactly one FILE, or - for standard input");
  }
  if (values.write && path === "-") {
    throw new CommandError("--write needs a file, not standard input");
  }
  const settings = await settingsOf(values, positionals);
  const options = { ...settings.options, removeDeadKeys: values["remove-dead-keys"] };
  const file = await readInput(path);

  const outcome = await repairFile(file, values.key, { ...settings, options });
  const { text, fixed } = outcome;
  const remaining = outcome.remaining.flatMap(({ diagnostics }) => diagnostics);
  const [ok, changed] = [!hasError(remaining), text !== file.text];
  if (values.write && changed) await replaceFile(path, text);

  if (values.json) {
    printJson({ ok, changed, fixed, remaining, text: values.write ? undefined : text });
  } else {
    if (!values.write) printFile(text);
    report(file.name, outcome);
  }
  return ok ? EXIT.fine : EXIT.problems;
}
