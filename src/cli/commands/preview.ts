import { parseArgs } from "node:util";
import { parseCloudConf } from "../../config/index.js";
import { previewNodes } from "../../preview/index.js";
import { hasError } from "../../shared/result.js";
import { CommandError, EXIT, type ExitStatus } from "../command.js";
import { DIAGNOSTIC_STYLE, loadConfig } from "../configs/load.js";
import {
  CONNECTION_FLAGS,
  readConnectionOptions,
  describeConnectionOptions,
} from "../connection.js";
import { printJson, printReport, showProgress } from "../output.js";
import { readPreviewedNodes } from "../preview/nodes.js";
import { formatExplanation, PREVIEW_STYLE, formatSummary } from "../preview/report.js";

export const usage = `Usage: cloud-provider-core preview [options] CONFIG --nodes FILE

Says what OpenStack's Go controller would do to each Node under CONFIG.
CONFIG is a cloud.conf, or a Secret or ConfigMap that holds one. It only reads.

  kubectl get nodes -o json | cloud-provider-core preview new-cloud.conf --nodes -

  --nodes FILE            the Nodes, as kubectl prints them with -o json or -o yaml
  --node NAME             explain this one Node in full
  --ask-all               in a large cluster, ask about every server that Nova does not list
${describeConnectionOptions(60)}
  --json                  print { ok, nodes, diagnostics }

It fails if a Node's server is not found, if Go finds the Node no InternalIP, or if its first InternalIP would change.
In the JSON, a Node's actions are among delete, delete-when-not-ready, initialize, leave-uninitialized,
change-addresses, leave-without-internal-ip, add-shutdown-taint and remove-shutdown-taint.`;

const OPTIONS = {
  nodes: { type: "string" },
  node: { type: "string" },
  "ask-all": { type: "boolean" },
  ...CONNECTION_FLAGS,
  json: { type: "boolean" },
} as const;

export async function run(args: string[]): Promise<ExitStatus> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length === 0) throw new CommandError("preview needs a CONFIG");
  if (values.nodes === undefined) {
    throw new CommandError("preview needs --nodes FILE, or --nodes - for standard input");
  }
  const connection = await readConnectionOptions(values, [...positionals, values.nodes]);
  const flags = { ...values, consumer: "cloud-controller-manager" };
  const { files, options, validate, format } = await loadConfig(positionals, flags, "openstack");
  const nodes = await readPreviewedNodes(values.nodes, values.node);
  const config = parseCloudConf(files, options);

  let requests = 0;
  const onRequest = (about: string) => {
    showProgress(`Asking OpenStack about ${about} (request ${++requests})`);
  };
  const inFile = validate();
  const askAll = values["ask-all"] ?? false;
  const preview = await previewNodes(config, nodes, {
    connection,
    configDiagnostics: inFile,
    askAll,
    onRequest,
  });
  showProgress("");
  const { ok, nodes: forecasts, diagnostics } = preview;

  if (values.json) {
    printJson(preview);
  } else {
    const report = values.node === undefined ? formatSummary : formatExplanation;
    printReport(report(forecasts, diagnostics), PREVIEW_STYLE);
    // When the controller could not even start, the file often shows why.
    if (hasError(diagnostics) && inFile.length > 0)
      printReport(`\n${format(inFile)}`, DIAGNOSTIC_STYLE);
  }
  return ok ? EXIT.fine : EXIT.problems;
}
