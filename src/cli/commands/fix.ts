import { parseArgs } from "node:util";
import type { CloudConfFile } from "../../config/index.js";
import { type Diagnostic, hasError, printable } from "../../result.js";
import { CommandError, EXIT, type ExitStatus } from "../command.js";
import { configsIn } from "../configs/find.js";
import { FLAGS, FLAGS_USAGE, type Settings, settingsOf } from "../configs/flags.js";
import { counted, repair, reports, tally, type Verdict } from "../configs/judge.js";
import { withFiles } from "../configs/manifest.js";
import { displayName, readText } from "../input.js";
import { printJson } from "../output.js";
import { replaceFile } from "../replace-file.js";

export const usage = `Usage: cloud-provider-core fix [options] FILE

Repairs what has one clear meaning in a cloud.conf, or in the Secret or ConfigMap manifest that
holds one. The whole file, secrets included, goes to standard output; what was repaired and what
remains go to standard error. OCI's cloud-provider.yaml is checked, but not changed.

  --write                 replace FILE atomically, keeping its mode and owner, and print no text
${FLAGS_USAGE}
  --json                  print { ok, changed, fixed, remaining }, and text unless --write is given`;

const OPTIONS = { ...FLAGS, write: { type: "boolean" } } as const;

interface Outcome {
  readonly text: string;
  readonly fixed: readonly Diagnostic[];
  readonly remaining: readonly Verdict[];
}

function repairFile(file: CloudConfFile, key: string | undefined, settings: Settings): Outcome {
  const found = configsIn(file, key);
  if (!found.ok) {
    const refusal = { subject: file.name, diagnostics: found.diagnostics, files: [file] };
    return { text: file.text, fixed: [], remaining: [refusal] };
  }
  const repairs = found.value.map((config) => ({ config, ...repair(config, settings) }));
  const changed = repairs.filter(({ config, text }) => text !== config.text);
  const held = changed.flatMap(({ config, text }) => (config.slot ? { ...config.slot, text } : []));
  return {
    text: held.length > 0 ? withFiles(file.text, held) : (changed[0] ?? file).text,
    fixed: repairs.flatMap(({ fixed }) => fixed.diagnostics),
    remaining: repairs.map(({ remaining }) => remaining),
  };
}

/** A pipe or a file gets every byte. A terminal gets no control character but tab and line break. */
function printText(text: string): void {
  process.stdout.write(
    process.stdout.isTTY ? text.replace(/[^\t\r\n]+|\r(?!\n)/g, printable) : text,
  );
}

function report(name: string, { fixed, remaining }: Outcome): void {
  const repaired = fixed.map(({ code, message, source = name, line }) =>
    printable(`fixed[${code}]: ${source}${line === undefined ? "" : `:${line}`}: ${message}`),
  );
  const left = tally(remaining.flatMap(({ diagnostics }) => diagnostics));
  const summary = `${printable(name)}: ${counted(fixed.length, "problem")} fixed; ${left} left`;
  const blocks = [
    repaired.length > 0 ? `${repaired.join("\n")}\n` : [],
    reports(remaining),
    summary,
  ];
  process.stderr.write(`${blocks.flat().join("\n")}\n`);
}

export async function run(args: string[]): Promise<ExitStatus> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [path, ...others] = positionals;
  if (path === undefined || others.length > 0) {
    throw new CommandError("fix needs exactly one FILE, or - for standard input");
  }
  if (values.write && path === "-")
    throw new CommandError("--write needs a file, not standard input");
  const settings = await settingsOf(values, positionals);
  const file = { name: displayName(path), text: await readText(path) };

  const outcome = repairFile(file, values.key, settings);
  const { text, fixed } = outcome;
  const remaining = outcome.remaining.flatMap(({ diagnostics }) => diagnostics);
  const [ok, changed] = [!hasError(remaining), text !== file.text];
  if (values.write && changed) await replaceFile(path, text);

  if (values.json) {
    printJson({ ok, changed, fixed, remaining, text: values.write ? undefined : text });
  } else {
    if (!values.write) printText(text);
    report(file.name, outcome);
  }
  return ok ? EXIT.fine : EXIT.problems;
}
