// Chooses the subcommand, and turns its refusals into one line and an exit status.
import { createRequire } from "node:module";
import { quoteText } from "../shared/result.js";
import { type Command, CommandError, EXIT, type ExitStatus } from "./command.js";
import { complain, printHelp } from "./output.js";

// Loaded on demand, so that each command pays only for the code that it uses.
const COMMANDS = new Map<string, () => Promise<Command>>([
  ["diagnose", () => import("./commands/diagnose.js")],
  ["check", () => import("./commands/check.js")],
  ["fix", () => import("./commands/fix.js")],
  ["explain", () => import("./commands/explain.js")],
  ["addresses", () => import("./commands/addresses.js")],
  ["provider-id", () => import("./commands/provider-id.js")],
  ["classify", () => import("./commands/classify.js")],
  ["probe", () => import("./commands/probe.js")],
  ["preview", () => import("./commands/preview.js")],
  ["convert", () => import("./commands/convert.js")],
]);

const USAGE = `Usage: cloud-provider-core COMMAND [options]

  diagnose     say why a cluster's cloud controller or CSI driver is not working
  check        say what is wrong with the cloud configs in files, folders or manifests
  fix          repair the mistakes in a config that have one clear meaning
  explain      say what a diagnostic's code means
  convert      make a cloud.conf from an openrc or a clouds.yaml
  probe        find the step at which talking to OpenStack fails
  preview      say what a cloud.conf would do to your Nodes, before you roll it out
  addresses    show which of a machine's addresses a Node gets, and why
  provider-id  take provider IDs apart
  classify     sum up the failures in a controller's log

Every command takes --json, and - for standard input. For its options: help COMMAND
Exit status: 0 fine, 1 problems found, 2 wrong usage.`;

const isHelp = (arg: string) => arg === "--help" || arg === "-h";

function answer(text: string): ExitStatus {
  printHelp(text);
  return EXIT.fine;
}

async function dispatch([name, ...args]: string[]): Promise<ExitStatus> {
  if (name === undefined) {
    process.stderr.write(`${USAGE}\n`);
    return EXIT.usage;
  }
  if (isHelp(name)) return answer(USAGE);
  if (name === "help") {
    const [topic = name] = args;
    return topic === name ? answer(USAGE) : dispatch([topic, "--help"]);
  }
  if (name === "--version") {
    const manifest = createRequire(import.meta.url)("../../package.json") as { version: string };
    return answer(manifest.version);
  }
  const load = COMMANDS.get(name);
  if (!load) {
    const names = [...COMMANDS.keys()].join(", ");
    throw new CommandError(`unknown command ${quoteText(name)}; the commands are ${names}`);
  }
  const command = await load();
  return args.some(isHelp) ? answer(command.usage) : command.run(args);
}

function isArgumentError(error: unknown): error is Error {
  return error instanceof Error && "code" in error && /^ERR_PARSE_ARGS_/.test(String(error.code));
}

/** Runs the command with these arguments. It throws only on a bug. */
export async function runCommand(args: string[]): Promise<ExitStatus> {
  try {
    return await dispatch(args);
  } catch (error) {
    if (error instanceof CommandError) {
      complain(error.message);
      return error.status;
    }
    if (!isArgumentError(error)) throw error;
    // Node goes on, after the first sentence, about how to pass an argument that starts with a dash.
    complain(`${error.message.replace(/\.\s.*/s, "")}; see --help`);
    return EXIT.usage;
  }
}
