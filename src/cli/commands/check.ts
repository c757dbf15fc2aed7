import { parseArgs } from "node:util";
import { CommandError, type ExitStatus } from "../command.js";
import { FLAGS, FLAGS_USAGE, readFlags } from "../configs/flags.js";
import { searchAll } from "../configs/inputs.js";
import { decideOutcome, finishRun } from "../configs/outcome.js";
import { printOutcome } from "../configs/report/print.js";
import { loadSettings, SETTINGS_NAME } from "../configs/settings.js";
import { validateForAll } from "../configs/validate.js";
import { GATE_FLAGS, GATE_USAGE, readGate } from "../report/gate.js";

export const usage = `Usage: cloud-provider-core check [options] PATH...

Says what is wrong with a cloud's config. PATH is a config, a manifest, script or Helm values that
hold one, or a directory to search. Finding no config is a failure. Secrets are never printed.
Settings are read from ${SETTINGS_NAME}, here or in a directory above.

${GATE_USAGE}
  --json                  the same as --format json: { ok, files, checked, configs, diagnostics }
  --layered               read all the files as one, later ones winning, as Cinder CSI does
${FLAGS_USAGE}

Example: helm template ccm ./chart | cloud-provider-core check -`;

const OPTIONS = { ...FLAGS, ...GATE_FLAGS, layered: { type: "boolean" } } as const;

export async function run(args: string[]): Promise<ExitStatus> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length === 0) {
    throw new CommandError("check needs a file or a directory, or - for standard input");
  }
  const gate = await readGate(values);
  const flags = await readFlags(values, positionals);
  const policy = { gate, flags, settings: await loadSettings(), isLayered: values.layered };
  const found = await searchAll(positionals, values, policy.settings);
  // What remains of a set of layers would be checked wrongly.
  if (values.layered && found.unread[0]) throw found.unread[0].error;

  const outcome = await decideOutcome(found, policy, validateForAll);
  await printOutcome(outcome, policy);
  // GitHub has the unread files as annotations.
  return finishRun(outcome, gate.format === "github");
}
