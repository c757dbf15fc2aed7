import { parseArgs } from "node:util";
import { PROVIDERS } from "../../config/index.js";
import { escapeControls } from "../../shared/result.js";
import { CommandError, EXIT, type ExitStatus } from "../command.js";
import { FLAGS, FLAGS_USAGE, readFlags } from "../configs/flags.js";
import { type Input, searchAll } from "../configs/inputs.js";
import {
  decideOutcome,
  finishRun,
  isAccepted,
  listDiagnostics,
  type Outcome,
} from "../configs/outcome.js";
import { applyRepairs, type Repair, repair } from "../configs/repair.js";
import { formatBlocks } from "../configs/report/blocks.js";
import { loadSettings } from "../configs/settings.js";
import type { Unread } from "../configs/sources.js";
import { displayName } from "../input.js";
import { printFile, printJson, printReport } from "../output.js";
import { replaceFile } from "../replace-file.js";
import { IGNORE_FLAG, IGNORE_USAGE, readGate } from "../report/gate.js";
import { formatCount, DIAGNOSTIC_STYLE, tally } from "../report/text.js";
import { isDirectory } from "../walk.js";

export const usage = `Usage: cloud-provider-core fix [options] FILE
       cloud-provider-core fix --write [options] PATH...

Fixes what has one clear meaning in a cloud's config, or in the manifest that holds one. Without
--write the whole file, secrets included, goes to standard output. What was fixed and what remains
go to standard error. It reads the same settings file as check.

  --write                 change the files in place, and print no text; PATH may be a directory
  --unsafe-fixes          also make the repairs that change what a working config does
  --remove-dead-keys      also remove the settings that have no effect
${IGNORE_USAGE}
${FLAGS_USAGE}
  --json                  print { ok, changed, fixed, remaining }, and text unless --write is given`;

const OPTIONS = {
  ...FLAGS,
  ...IGNORE_FLAG,
  json: { type: "boolean" },
  write: { type: "boolean" },
  "unsafe-fixes": { type: "boolean" },
  "remove-dead-keys": { type: "boolean" },
} as const;

function printSummary(subject: string, { verdicts }: Outcome, repairs: readonly Repair[]): void {
  const fixed = repairs.flatMap((each) => each.fixed);
  const remaining = listDiagnostics(verdicts);
  const untouched = new Set(
    repairs.filter(({ isLeftAlone }) => isLeftAlone).map(({ passage }) => passage.name),
  );
  const unsafe = remaining.filter(
    ({ fixable, source = "" }) => fixable === "unsafe" && !untouched.has(source),
  );
  const writeLines = (label: string, diagnostics: typeof fixed) =>
    diagnostics.map(
      ({ code, message, source = subject, line }) =>
        `${label}[${code}]: ${source}${line === undefined ? "" : `:${line}`}: ${message}`,
    );
  const clouds = [
    ...new Set(verdicts.flatMap(({ provider }) => (provider ? PROVIDERS[provider].title : []))),
  ].join(", ");

  const notes = [
    writeLines("unsafe", unsafe),
    unsafe.length > 0
      ? ["Repairing these would change what a working config does. To do so, pass --unsafe-fixes."]
      : [],
    Array.from(
      untouched,
      (name) => `${name}: not edited, since it is expanded, built or signed by something else`,
    ),
  ];
  const blocks = [
    writeLines("fixed", fixed).map(escapeControls).join("\n"),
    ...verdicts.flatMap(formatBlocks),
    notes.flat().map(escapeControls).join("\n"),
    clouds &&
      escapeControls(
        `${subject}: ${formatCount(fixed.length, "problem")} fixed; ${tally(remaining)} left (${clouds})`,
      ),
  ].filter(Boolean);
  if (blocks.length > 0)
    printReport(blocks.join("\n\n"), { ...DIAGNOSTIC_STYLE, stream: process.stderr });
}

export async function run(args: string[]): Promise<ExitStatus> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [first, ...others] = positionals;
  if (first === undefined) throw new CommandError("fix needs a FILE, or - for standard input");
  if (!values.write && (others.length > 0 || isDirectory(first))) {
    throw new CommandError(
      "fix prints only one FILE: to fix several, or a directory, pass --write",
    );
  }
  if (values.write && positionals.includes("-"))
    throw new CommandError("--write needs a file, not standard input");
  const policy = {
    gate: await readGate(values),
    flags: await readFlags(values, positionals),
    settings: await loadSettings(),
  };
  const found = await searchAll(
    positionals,
    { ...values, isOnlyNamed: !values.write },
    policy.settings,
  );
  const [sole] = found.inputs;
  // Printing nothing in its place could wipe the file.
  if (!values.write && !sole?.file) {
    throw (
      found.unread[0]?.error ??
      new CommandError(`${displayName(first)} is ${sole ? "encrypted" : "excluded"}`, EXIT.problems)
    );
  }

  const repairsByInput = new Map<Input, Repair[]>();
  const planned = await decideOutcome(found, policy, (config, readers, input) => {
    const result = repair(config, readers, {
      unsafe: values["unsafe-fixes"],
      removeDeadKeys: values["remove-dead-keys"],
      isAccepted: (diagnostic, verdict) => isAccepted(diagnostic, verdict, input, policy),
    });
    if (!repairsByInput.get(input)?.push(result)) repairsByInput.set(input, [result]);
    return result.remaining;
  });

  const unwritten: Unread[] = [];
  let [text, changed] = [sole?.file?.text ?? "", false];
  for (const [input, repairs] of repairsByInput) {
    if (!input.file) continue;
    text = applyRepairs(input.file, repairs);
    if (text === input.file.text) continue;
    try {
      if (values.write) await replaceFile(input, input.file.text, text);
      changed = true;
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      // The other files are still written, and this one's repairs are not claimed.
      unwritten.push({ name: input.name, error });
      repairsByInput.delete(input);
    }
  }

  const outcome = {
    ...planned,
    ok: planned.ok && unwritten.length === 0,
    unread: [...planned.unread, ...unwritten],
  };
  if (unwritten.length > 0 && !changed) return finishRun(outcome);
  const repairs = [...repairsByInput.values()].flat();
  if (values.json) {
    const fixed = repairs.flatMap((each) => each.fixed);
    printJson({
      ok: outcome.ok,
      changed,
      fixed,
      remaining: listDiagnostics(outcome.verdicts),
      text: values.write ? undefined : text,
    });
  } else {
    if (!values.write) printFile(text);
    printSummary(
      others.length > 0 ? formatCount(positionals.length, "path") : displayName(first),
      outcome,
      repairs,
    );
  }
  return finishRun(outcome);
}
