import { parseArgs } from "node:util";
import { parseCloudConf } from "../../config/index.js";
import { type Diagnostic, hasError } from "../../shared/result.js";
import { CommandError, EXIT, type ExitStatus } from "../command.js";
import { DIAGNOSTIC_STYLE, loadConfig } from "../configs/load.js";
import { CONNECTION_FLAGS, connectionOptions, connectionUsage } from "../connection.js";
import { printJson, printReport, showProgress } from "../output.js";
import { forecastFor } from "../preview/forecast.js";
import { readPreviewedNodes } from "../preview/nodes.js";
import { explanationOf, PREVIEW_STYLE, summaryOf } from "../preview/report.js";
import { failedSurvey, survey } from "../preview/survey.js";

export const usage = `Usage: cloud-provider-core preview [options] CONFIG --nodes FILE

Says what OpenStack's Go controller would do to each Node under CONFIG.
CONFIG is a cloud.conf, or a Secret or ConfigMap that holds one. It only reads.

  kubectl get nodes -o json | cloud-provider-core preview new-cloud.conf --nodes -

  --nodes FILE            the Nodes, as kubectl prints them with -o json or -o yaml
  --node NAME             explain this one Node in full
  --ask-all               in a large cluster, ask about every server that Nova does not list
${connectionUsage(60)}
  --json                  print { ok, nodes, diagnostics }

It fails if a Node's server is not found, if Go finds the Node no InternalIP, or if its first InternalIP would change.`;

const OPTIONS = {
  nodes: { type: "string" },
  node: { type: "string" },
  "ask-all": { type: "boolean" },
  ...CONNECTION_FLAGS,
  json: { type: "boolean" },
} as const;

const CONFIG_HAS_ERRORS: Diagnostic = {
  code: "config-has-errors",
  severity: "warning",
  message: "The config has errors, which may stop the controller before it reaches any Node.",
  hint: "The check command shows each in its line.",
};

export async function run(args: string[]): Promise<ExitStatus> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length === 0) throw new CommandError("preview needs a CONFIG");
  if (values.nodes === undefined) {
    throw new CommandError("preview needs --nodes FILE, or --nodes - for standard input");
  }
  const connection = await connectionOptions(values, [...positionals, values.nodes]);
  const flags = { ...values, consumer: "cloud-controller-manager" };
  const { files, options, validate, format } = await loadConfig(positionals, flags, "openstack");
  const nodes = await readPreviewedNodes(values.nodes, values.node);
  const config = parseCloudConf(files, options);

  let requests = 0;
  const onRequest = (about: string) => {
    showProgress(`Asking OpenStack about ${about} (request ${++requests})`);
  };
  const surveyed = config.ok
    ? await survey(config.value, nodes, { connection, askAll: values["ask-all"], onRequest })
    : failedSurvey(config.diagnostics);
  showProgress("");
  const inFile = validate();
  const diagnostics = [...surveyed.diagnostics];
  if (hasError(inFile) && !hasError(diagnostics)) diagnostics.push(CONFIG_HAS_ERRORS);
  const forecasts = nodes.map((node) => forecastFor(node, surveyed.lookUpOf(node)));
  const ok = ![{ diagnostics }, ...forecasts].some((each) => hasError(each.diagnostics));

  if (values.json) {
    printJson({ ok, nodes: forecasts, diagnostics });
  } else {
    const report = values.node === undefined ? summaryOf : explanationOf;
    printReport(report(forecasts, diagnostics), PREVIEW_STYLE);
    // When the controller could not even start, the file often shows why.
    if (hasError(diagnostics) && inFile.length > 0)
      printReport(`\n${format(inFile)}`, DIAGNOSTIC_STYLE);
  }
  return ok ? EXIT.fine : EXIT.problems;
}
