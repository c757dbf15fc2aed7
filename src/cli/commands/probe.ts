import { parseArgs } from "node:util";
import {
  failConfigStep,
  probeOpenStack,
  type ProbeReport,
  type ProbeStep,
} from "../../client/index.js";
import { parseCloudConf } from "../../config/index.js";
import { hasError } from "../../shared/result.js";
import { CommandError, EXIT, type ExitStatus } from "../command.js";
import { DIAGNOSTIC_STYLE, loadConfig } from "../configs/load.js";
import {
  CONNECTION_FLAGS,
  readConnectionOptions,
  describeConnectionOptions,
} from "../connection.js";
import { printJson, printReport } from "../output.js";

export const usage = `Usage: cloud-provider-core probe [options] FILE...

Talks to OpenStack as the controllers would, and says which step fails, why, and what to check.
FILE is a cloud.conf, or a Secret or ConfigMap that holds one. Several layer, later ones winning.
It only reads from the cloud, and honours HTTPS_PROXY, HTTP_PROXY and NO_PROXY.

  --consumer NAME         cloud-controller-manager or cinder-csi: probe only what it needs
  --name NAME             use [Global "NAME"]
${describeConnectionOptions(10)}
  --json                  print { ok, steps, diagnostics } at the end`;

const OPTIONS = {
  consumer: { type: "string" },
  name: { type: "string" },
  ...CONNECTION_FLAGS,
  json: { type: "boolean" },
} as const;

const STYLE = { tones: { good: /^ok\b/, faint: /^skip\b/, doubtful: /^warn\b/, bad: /^FAIL\b/ } };
const NAME_WIDTH = "load-balancer  ".length;
const INDENT = " ".repeat("FAIL  ".length + NAME_WIDTH);

function labelStep({ ok, skipped, diagnostics }: ProbeStep): string {
  if (!ok) return "FAIL";
  if (diagnostics) return "warn";
  return skipped ? "skip" : "ok";
}

/** What was found, and then each cause with its hint. */
function describeStep({ detail, classification, diagnostics = [] }: ProbeStep): string[] {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const warnings = diagnostics.filter(({ severity }) => severity === "warning");
  // A step's detail holds its errors on one line. One line for each is easier to read.
  const found = errors.map(({ message, hint = "" }) => `${message} ${hint}`);
  return [
    ...(found.length > 0 ? found : [detail]),
    ...(classification ? [`${classification.reason}: ${classification.hint}`] : []),
    ...warnings.map(({ code, message, hint = "" }) => `${code}: ${message} ${hint}`.trimEnd()),
  ];
}

function printStep(step: ProbeStep): void {
  const heading = labelStep(step).padEnd("FAIL  ".length) + step.name.padEnd(NAME_WIDTH);
  printReport(heading + describeStep(step).join(`\n${INDENT}`), STYLE);
}

export async function run(args: string[]): Promise<ExitStatus> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length === 0) {
    throw new CommandError("probe needs a FILE, or - for standard input");
  }
  const connection = await readConnectionOptions(values, positionals);
  const { files, options, validate, format } = await loadConfig(positionals, values, "openstack");
  const config = parseCloudConf(files, options);
  const { name, json } = values;
  const onStep = json ? undefined : printStep;
  const { ok: hasPassed, steps }: ProbeReport = config.ok
    ? await probeOpenStack(config.value, {
        ...connection,
        consumer: options.consumer,
        name,
        onStep,
      })
    : { ok: false, steps: [failConfigStep(config.diagnostics)] };
  const diagnostics = validate();
  const ok = hasPassed && !hasError(diagnostics);

  if (json) {
    printJson({ ok, steps, diagnostics });
  } else {
    if (!config.ok) steps.forEach(printStep);
    // Keystone refuses a password that a # cut short like any other. Only the file shows why.
    const isFileSuspect = steps.some((it) => !it.ok && ["config", "login"].includes(it.name));
    const isWorthShowing = hasError(diagnostics) || (isFileSuspect && diagnostics.length > 0);
    if (isWorthShowing) printReport(`\n${format(diagnostics)}`, DIAGNOSTIC_STYLE);
  }
  return ok ? EXIT.fine : EXIT.problems;
}
