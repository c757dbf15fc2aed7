import { parseArgs } from "node:util";
import { formatProviderId, isSameMachine, parseProviderId } from "../../providerid/index.js";
import type { ProviderId } from "../../providerid/index.js";
import { printable, quoted, type Result } from "../../result.js";
import { CommandError, EXIT, type ExitStatus } from "../command.js";
import { readText } from "../input.js";
import { print, printJson, table } from "../output.js";

export const usage = `Usage: cloud-provider-core provider-id ID... [options]

Takes each provider ID apart, or says what is wrong with it.
An ID of - reads IDs from standard input, one a line.

  --provider NAME  demand this provider, and accept what its controller accepts
  --same           say whether two IDs name one machine; exit with 1 if not
  --json           print JSON`;

type Parsed = { readonly text: string } & Result<ProviderId>;

async function readIds(args: readonly string[]): Promise<string[]> {
  const input = args.includes("-") ? await readText("-") : "";
  const lines = input
    .replace(/^\uFEFF/, "")
    .split(/\r\n?|\n/)
    .filter((line) => line.trim() !== "");
  return args.flatMap((arg, index) => {
    if (arg !== "-") return [arg];
    return index === args.indexOf("-") ? lines : [];
  });
}

function describe(parsed: Parsed): string {
  const parts = parsed.ok ? Object.entries<string | undefined>(parsed.value) : [];
  const rows = parts.map(([name, value = ""]) => ["", name, value]);
  const problems = parsed.diagnostics.flatMap(({ severity, code, message, hint }) => [
    `  ${severity}: ${message} [${code}]`,
    ...(hint ? [`  hint: ${hint}`] : []),
  ]);
  const heading = parsed.text.trim() === "" ? quoted(parsed.text) : printable(parsed.text);
  return [heading, ...(parsed.ok ? [table(rows)] : []), ...problems].join("\n");
}

/** The ID with its scheme, so that a short form which `--provider` let through can be compared. */
function inFull(parsed: Parsed): string | undefined {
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
  const same = isSameMachine(inFull(a), inFull(b));
  const spelling =
    a.text === b.text ? "" : ", but spelt differently: Cluster API will not match them";
  const verdict = same ? `The same machine${spelling}.` : "Not known to be the same machine.";
  if (asJson) printJson({ same, ids });
  else print([...ids.map(describe), verdict].join("\n\n"));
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
  const texts = await readIds(positionals);
  if (texts.length === 0) throw new CommandError("no provider ID was given; see --help");
  const ids = texts.map((text): Parsed => ({ text, ...parseProviderId(text, values) }));
  const misuse = ids[0]?.diagnostics.find(({ code }) => code === "invalid-provider");
  if (misuse) throw new CommandError("--provider takes a scheme in lower case, such as openstack");
  if (values.same) return compare(ids, values.json);

  if (values.json) printJson(ids);
  else print(ids.map(describe).join("\n\n"));
  return ids.every(({ ok }) => ok) ? EXIT.fine : EXIT.problems;
}
