import { parseArgs } from "node:util";
import { formatDiagnostics, identifyFile } from "../../config/index.js";
import { hasError } from "../../shared/result.js";
import { CommandError, EXIT, type ExitStatus } from "../command.js";
import { DIAGNOSTIC_STYLE } from "../report/text.js";
import { describeEncryption } from "../../manifests/index.js";
import { readCloud } from "../convert/clouds.js";
import { readOpenrc } from "../openrc/read.js";
import { type Conversion, convert } from "../convert/write.js";
import { displayName, readText } from "../input.js";
import { printFile, printJson, printReport } from "../output.js";

export const usage = `Usage: cloud-provider-core convert FILE [options] > cloud.conf

Makes an OpenStack cloud.conf from an openrc or a clouds.yaml. It runs no shell.
The cloud.conf holds the secret, and goes to standard output. What it still
lacks goes to standard error.

  --cloud NAME        the cloud to take from a clouds.yaml that has several
  --secure-yaml FILE  the secure.yaml that holds that cloud's secrets
  --clouds-public-yaml FILE
                      the clouds-public.yaml that holds its profile
  --json              print the text and the problems as JSON

Use - for standard input.
Exit status: 0 complete, 1 something is missing or wrong, 2 wrong usage.`;

const OPTIONS = {
  cloud: { type: "string" },
  "secure-yaml": { type: "string" },
  "clouds-public-yaml": { type: "string" },
  json: { type: "boolean" },
} as const;

/** No cloud.conf is larger, since a Kubernetes Secret holds no more. */
const MAX_MIB = 1;

interface CloudFlags {
  readonly cloud: string | undefined;
  readonly secure: string | undefined;
  readonly profiles: string | undefined;
}

async function readSource(file: string): Promise<string> {
  const text = await readText(file, MAX_MIB);
  const encryption = describeEncryption(text);
  if (!encryption) return text;
  throw new CommandError(
    `${displayName(file)} is encrypted. ${encryption.hint ?? ""}`,
    EXIT.problems,
  );
}

async function readIfNamed(file: string | undefined): Promise<string | undefined> {
  return file === undefined ? undefined : readSource(file);
}

async function convertFile(file: string, flags: CloudFlags): Promise<Conversion> {
  const name = displayName(file);
  const text = await readSource(file);
  const { kind, strongKinds } = identifyFile(text);
  if (kind?.name !== "clouds.yaml" && !strongKinds.includes("clouds.yaml")) {
    const openrc = readOpenrc(text, name);
    if (Object.values(flags).every((flag) => flag === undefined)) return convert(openrc);
    throw new CommandError(`${name} is an openrc, so it takes no option but --json`);
  }
  const files = {
    cloudsYaml: text,
    secureYaml: await readIfNamed(flags.secure),
    cloudsPublicYaml: await readIfNamed(flags.profiles),
  };
  const source = readCloud(files, flags.cloud, name);
  return source.ok ? convert(source.value) : { diagnostics: source.diagnostics };
}

export async function run(args: string[]): Promise<ExitStatus> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [file] = positionals;
  if (file === undefined || positionals.length > 1) {
    throw new CommandError("name one openrc or clouds.yaml, or - for standard input");
  }
  const { cloud, "secure-yaml": secure, "clouds-public-yaml": profiles } = values;
  if ([file, secure, profiles].filter((each) => each === "-").length > 1) {
    throw new CommandError("only one file can be standard input");
  }
  const { text, diagnostics } = await convertFile(file, { cloud, secure, profiles });
  const ok = !hasError(diagnostics);
  if (values.json) {
    printJson({ ok, text, diagnostics });
  } else {
    if (text !== undefined) printFile(text);
    if (diagnostics.length > 0)
      printReport(formatDiagnostics(diagnostics), { ...DIAGNOSTIC_STYLE, stream: process.stderr });
  }
  return ok ? EXIT.fine : EXIT.problems;
}
