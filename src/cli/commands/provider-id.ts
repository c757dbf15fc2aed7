import { parseArgs } from "node:util";
import { formatProviderId, isSameMachine, parseProviderId } from "../../providerid/index.js";
import type { ProviderId } from "../../providerid/index.js";
import { escapeControls, quoteText, type Result } from "../../shared/result.js";
import { CommandError, EXIT, type ExitStatus } from "../command.js";
import { findIds, type ListedId } from "../id-list.js";
import { readText } from "../input.js";
import { MAX_NODE_LIST_MIB } from "../node-list.js";
import { printJson, printReport, type ReportStyle, formatTable } from "../output.js";

export const usage = `Usage: cloud-provider-core provider-id ID|FILE... [options]

Takes each provider ID apart, or says what is wrong with it.

A FILE is - for standard input, or a name that ends in .json, .yaml, .yml or .txt.
It holds IDs, rows of a name and an ID, or Nodes as JSON or YAML:

  kubectl get nodes -o json | cloud-provider-core provider-id -

  --provider NAME  demand this provider, and accept what its controller accepts
  --same           say whether two IDs name one machine; exit with 1 if not
  --json           print JSON`;

type Parsed = ListedId & Result<ProviderId>;

// `-`, `nodes.json`, `out/ids.txt`; but not `k3s://a.txt`
const FILE_NAME = /^(-|(?!.*:\/\/).*\.(json|ya?ml|txt))$/;

const STYLE: ReportStyle = {
  tones: {
    bad: /(?<=^ {2})error(?=:)|no provider ID$|not valid$|^Not known .*/,
    doubtful: /(?<=^ {2})warning(?=:)/,
    good: /^The same machine/,
    faint: /(?<=^ {2})hint:/,
    strong: /^NODE .*/,
  },
};

async function readIds(args: readonly string[]): Promise<ListedId[]> {
  const lists: ListedId[][] = [];
  for (const [index, arg] of args.entries()) {
    if (arg === "-" && index !== args.indexOf("-")) continue;
    const isFile = FILE_NAME.test(arg);
    lists.push(isFile ? findIds(await readText(arg, MAX_NODE_LIST_MIB), arg) : [{ text: arg }]);
  }
  return lists.flat();
}

function formatProblems({ diagnostics }: Parsed): string[] {
  return diagnostics.flatMap(({ severity, code, message, hint }) => [
    `  ${severity}: ${message} [${code}]`,
    ...(hint ? [`  hint: ${hint}`] : []),
  ]);
}

function describe(parsed: Parsed): string {
  const parts = parsed.ok ? Object.entries<string | undefined>(parsed.value) : [];
  const rows = parts.map(([name, value = ""]) => ["", name, value]);
  const heading = parsed.text.trim() === "" ? quoteText(parsed.text) : escapeControls(parsed.text);
  return [heading, ...(parsed.ok ? [formatTable(rows)] : []), ...formatProblems(parsed)].join("\n");
}

function formatNodeRow(parsed: Parsed): string[] {
  const { node = "-", text } = parsed;
  if (!parsed.ok)
    return [node, "-", text === "" ? "no provider ID" : `${quoteText(text)} is not valid`];
  const { provider, ...parts } = parsed.value;
  const shown = Object.entries<string | undefined>(parts).map(
    ([name, part = ""]) => `${name}=${part}`,
  );
  return [node, provider, shown.join(" ")];
}

/** One row for each Node. Then each problem once, under the names of the Nodes that have it. */
function describeNodes(ids: readonly Parsed[]): string[] {
  const namesByProblem = new Map<string, string[]>();
  for (const id of ids.filter(({ diagnostics }) => diagnostics.length > 0)) {
    const problem = formatProblems(id).join("\n");
    const names = namesByProblem.get(problem) ?? [];
    names.push(escapeControls(id.node ?? id.text));
    namesByProblem.set(problem, names);
  }
  const problems = [...namesByProblem].map(([problem, names]) => `${names.join(", ")}\n${problem}`);
  return [formatTable([["NODE", "PROVIDER", "MACHINE"], ...ids.map(formatNodeRow)]), ...problems];
}

/** The ID with its scheme, so that a short form which `--provider` let through can be compared. */
function formatInFull(parsed: Parsed): string | undefined {
  try {
    return parsed.ok ? formatProviderId(parsed.value) : undefined;
  } catch {
    // The scheme took it past the greatest length.
    return undefined;
  }
}

function compare(ids: readonly Parsed[], asJson: boolean): ExitStatus {
  const [a, b] = ids;
  if (!a || !b || ids.length > 2) throw new CommandError("--same takes two IDs");
  const same = isSameMachine(formatInFull(a), formatInFull(b));
  const spelling =
    a.text === b.text ? "" : ", but spelt differently: Cluster API will not match them";
  const verdict = same ? `The same machine${spelling}.` : "Not known to be the same machine.";
  if (asJson) printJson({ same, ids });
  else printReport([...ids.map(describe), verdict].join("\n\n"), STYLE);
  return same ? EXIT.fine : EXIT.problems;
}

export async function run(args: string[]): Promise<ExitStatus> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      provider: { type: "string" },
      same: { type: "boolean", default: false },
      json: { type: "boolean", default: false },
    },
  });
  const { provider } = values;
  const listed = await readIds(positionals);
  const ids = listed.map((id): Parsed => ({ ...id, ...parseProviderId(id.text, { provider }) }));
  if (ids.length === 0) throw new CommandError("no provider ID was given; see --help");
  if (ids.some(({ diagnostics }) => diagnostics[0]?.code === "invalid-provider")) {
    throw new CommandError("--provider takes a cloud's name, such as openstack");
  }
  if (values.same) return compare(ids, values.json);

  if (values.json) {
    printJson(ids);
  } else {
    const hasNodes = ids.some(({ node }) => node !== undefined);
    printReport((hasNodes ? describeNodes(ids) : ids.map(describe)).join("\n\n"), STYLE);
  }
  return ids.every(({ ok }) => ok) ? EXIT.fine : EXIT.problems;
}
