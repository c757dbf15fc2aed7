import { parseArgs } from "node:util";
import {
  type ClusterDiagnosis,
  type ClusterDiagnostic,
  diagnoseCluster,
  formatKey,
} from "../../cluster/index.js";
import { gatherFiles } from "../cluster/files.js";
import type { Gathered } from "../cluster/gathered.js";
import { gatherCluster } from "../cluster/kubectl.js";
import { describeObject, printDiagnosis, summarise } from "../cluster/report.js";
import { CommandError, EXIT, type ExitStatus } from "../command.js";
import { complain, printJson, showProgress } from "../output.js";
import type { LocatedDiagnostic } from "../report/annotations.js";
import { type Gate, GATE_FLAGS, GATE_USAGE, passes, readGate } from "../report/gate.js";
import { printGithub } from "../report/github.js";
import { printSarif } from "../report/sarif.js";

export const usage = `Usage: cloud-provider-core diagnose [options] [PATH...]

Says why a cluster's cloud controller or CSI driver is not working. With no PATH it reads the
current cluster through kubectl, and changes nothing. PATH is a file or a directory: what kubectl get
or cluster-info dump printed, a rendered chart, logs, or kubelet's flags. Recognising no controller
or driver is a failure. Secrets and the text of logs are never printed.

  --context NAME          the kubeconfig's context to read
  --kubeconfig FILE       the kubeconfig to use
  --kubernetes RELEASE    the cluster's release, such as 1.31, if the input has no Node
${GATE_USAGE}
  --json                  the same as --format json: { ok, diagnostics, components, notChecked }

Example: helm template ccm ./chart | cloud-provider-core diagnose -`;

const OPTIONS = {
  ...GATE_FLAGS,
  context: { type: "string" },
  kubeconfig: { type: "string" },
  kubernetes: { type: "string" },
} as const;

/** CI shows a note on a line of a file, and has no other place for the object's name. */
function locateDiagnostic(
  diagnostic: ClusterDiagnostic,
  { locations }: Gathered,
): LocatedDiagnostic {
  const { object, related, line, message } = diagnostic;
  if (object.kind === "Cluster") return diagnostic;
  const inFile = [object, ...related].map((ref) => locations?.get(formatKey(ref))).find(Boolean);
  const location = object.kind === "File" ? { file: object.name, line } : inFile;
  return { ...diagnostic, message: `${describeObject(object)}: ${message}`, location };
}

async function print(
  diagnosis: ClusterDiagnosis,
  gathered: Gathered,
  { format, isQuiet }: Gate,
): Promise<void> {
  const located = diagnosis.diagnostics.map((each) => locateDiagnostic(each, gathered));
  if (format === "json") printJson(diagnosis);
  else if (format === "text") printDiagnosis(diagnosis, gathered, isQuiet);
  else if (format === "github")
    printGithub(located, isQuiet ? undefined : summarise(diagnosis, gathered));
  else await printSarif(located, { isComplete: !gathered.unread?.length });
}

export async function run(args: string[]): Promise<ExitStatus> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length > 0 && (values.context ?? values.kubeconfig) !== undefined) {
    throw new CommandError("pass files, or --context and --kubeconfig to read a cluster, not both");
  }
  if (values.kubernetes !== undefined && !/^v?1\.\d+/.test(values.kubernetes)) {
    throw new CommandError("--kubernetes takes a release such as 1.31");
  }
  const gate = await readGate(values);
  const gathering = positionals.length > 0 ? gatherFiles(positionals) : gatherCluster(values);
  const gathered = await gathering.finally(() => {
    showProgress("");
  });
  const { objects, logs, completeKinds, broken = [], unread = [], missed = [] } = gathered;
  if (unread[0] && objects.length + logs.length === 0) throw unread[0];

  const found = diagnoseCluster(
    { objects, logs },
    { kubernetesRelease: values.kubernetes, completeKinds },
  );
  const diagnostics = [...broken, ...found.diagnostics].filter(
    ({ code }) => !gate.ignoredCodes.has(code),
  );
  const ok = passes(diagnostics, gate) && unread.length === 0;
  await print(
    { ...found, ok, diagnostics, notChecked: [...missed, ...found.notChecked] },
    gathered,
    gate,
  );
  for (const { message } of unread) complain(message);
  if (unread.some(({ status }) => status === EXIT.usage)) return EXIT.usage;
  return ok ? EXIT.fine : EXIT.problems;
}
