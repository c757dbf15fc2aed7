import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** Runs the built command, with no environment but `env`. */
export async function runCli(args, { input = "", cwd, env = {} } = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env });
  // A command that refuses its input stops reading it.
  child.stdin.on("error", () => undefined).end(input);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { status, stdout, stderr };
}
