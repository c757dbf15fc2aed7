import { parseArgs } from "node:util";
import { probeOpenStack, type ProbeReport, type ProbeStep } from "../../client/index.js";
import { failedConfigStep } from "../../client/probe/probe.js";
import { parseCloudConf } from "../../config/index.js";
import { hasError } from "../../result.js";
import { CommandError, EXIT, type ExitStatus } from "../command.js";
import { type Config, configsIn } from "../configs/find.js";
import { FLAGS, settingsOf } from "../configs/flags.js";
import { check, contextOf, reports } from "../configs/judge.js";
import { displayName, readText } from "../input.js";
import { print, printJson } from "../output.js";

export const usage = `Usage: cloud-provider-core probe [options] FILE...

Talks to OpenStack as the controllers would, and says which step fails, why, and what to check.
FILE is a cloud.conf, or a Secret or ConfigMap that holds one. Several layer, later ones winning.
It only reads from the cloud, and honours HTTPS_PROXY, HTTP_PROXY and NO_PROXY.

  --consumer NAME     cloud-controller-manager or cinder-csi: probe only what it needs
  --name NAME         use [Global "NAME"]
  --ca-file FILE      the CA to trust, in place of the config's ca-file
  --proxy URL         the proxy, in place of HTTPS_PROXY and HTTP_PROXY
  --timeout SECONDS   the deadline of each step (default: request-timeout, or else 10)
  --clouds-yaml FILE  the clouds.yaml that use-clouds reads
  --secure-yaml FILE  the secure.yaml beside it
  --key NAME          in a manifest, the key that holds the config (default: found by content)
  --json              print { ok, steps } at the end`;

const OPTIONS = {
  consumer: FLAGS.consumer,
  name: { type: "string" },
  "ca-file": { type: "string" },
  proxy: { type: "string" },
  timeout: { type: "string" },
  "clouds-yaml": FLAGS["clouds-yaml"],
  "secure-yaml": FLAGS["secure-yaml"],
  key: FLAGS.key,
  json: FLAGS.json,
} as const;

function printStep({ name, ok, skipped, detail, classification }: ProbeStep): void {
  const verdict = skipped ? "skip" : ok ? "ok" : "FAIL";
  print(`${verdict.padEnd(6)}${name.padEnd(9)}${detail}`);
  if (classification) print(`${" ".repeat(15)}${classification.reason}: ${classification.hint}`);
}

function timeoutMsOf(seconds: string | undefined): number | undefined {
  if (seconds === undefined) return undefined;
  if (!(Number(seconds) > 0)) throw new CommandError("--timeout takes a number of seconds above 0");
  return Number(seconds) * 1000;
}

async function layersIn(path: string, key: string | undefined): Promise<Config[]> {
  const name = displayName(path);
  const found = configsIn({ name, text: await readText(path) }, key);
  if (!found.ok) {
    const { message = "", hint = "" } = found.diagnostics[0] ?? {};
    throw new CommandError(`${name}: ${message} ${hint}`, EXIT.problems);
  }
  if (found.value.some(({ kind }) => kind === "oci")) {
    throw new CommandError(`${name} is a config for OCI, and probe speaks only to OpenStack`);
  }
  // Layered, two clouds' configs would send the password of one to the other.
  if (found.value.length > 1) {
    throw new CommandError(`${name} holds several configs: pass one object, or choose with --key`);
  }
  return found.value;
}

export async function run(args: string[]): Promise<ExitStatus> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length === 0)
    throw new CommandError("probe needs a FILE, or - for standard input");
  const { name, proxy, json, "ca-file": caFile } = values;
  const timeoutMs = timeoutMsOf(values.timeout);
  const settings = await settingsOf(values, caFile ? [...positionals, caFile] : positionals);
  const ca = caFile === undefined ? undefined : await readText(caFile);
  const layers = (await Promise.all(positionals.map((path) => layersIn(path, values.key)))).flat();

  const { consumer, cloudsYaml, secureYaml } = contextOf(layers, settings).options;
  const config = parseCloudConf(layers, { consumer, cloudsYaml, secureYaml });
  const onStep = json ? undefined : printStep;
  const report: ProbeReport = config.ok
    ? await probeOpenStack(config.value, { consumer, name, ca, proxy, timeoutMs, onStep })
    : { ok: false, steps: [failedConfigStep(config.diagnostics)] };

  if (json) {
    printJson(report);
  } else {
    if (!config.ok) report.steps.forEach(printStep);
    // A password that a # cut short is refused like any other, and only the file can show why.
    const isFileSuspect = report.steps.some(
      (it) => !it.ok && ["config", "login"].includes(it.name),
    );
    const verdict = check(layers, settings);
    if (isFileSuspect || hasError(verdict.diagnostics)) {
      for (const block of reports([verdict])) print(`\n${block.trimEnd()}`);
    }
  }
  return report.ok ? EXIT.fine : EXIT.problems;
}
