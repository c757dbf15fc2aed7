/** The options with which `probe` and `preview` reach OpenStack. */
import type { ConnectionOptions } from "../client/index.js";
import { CommandError } from "./command.js";
import { CONFIG_FLAGS, CONFIG_FLAGS_USAGE } from "./configs/load.js";
import { readText } from "./input.js";

export const CONNECTION_FLAGS = {
  "ca-file": { type: "string" },
  proxy: { type: "string" },
  timeout: { type: "string" },
  ...CONFIG_FLAGS,
} as const;

export function describeConnectionOptions(defaultSeconds: number): string {
  return `  --ca-file FILE          the CA to trust, in place of the config's ca-file
  --proxy URL             the proxy, in place of HTTPS_PROXY and HTTP_PROXY
  --timeout SECONDS       the deadline of each request (default: request-timeout, or else ${defaultSeconds})
${CONFIG_FLAGS_USAGE}`;
}

type Flags = Partial<Record<keyof typeof CONNECTION_FLAGS, string>>;

function readTimeoutMs(seconds: string | undefined): number | undefined {
  if (seconds === undefined) return undefined;
  if (!(Number(seconds) > 0)) throw new CommandError("--timeout takes a number of seconds above 0");
  return Number(seconds) * 1000;
}

/** `otherFiles` are the command's other inputs, of which only one can be standard input. */
export async function readConnectionOptions(
  flags: Flags,
  otherFiles: readonly string[],
): Promise<ConnectionOptions> {
  const { proxy, timeout, "ca-file": caFile } = flags;
  const files = [
    ...otherFiles,
    caFile,
    flags["clouds-yaml"],
    flags["secure-yaml"],
    flags["clouds-public-yaml"],
  ];
  if (files.filter((file) => file === "-").length > 1) {
    throw new CommandError("standard input (-) can be read only once");
  }
  const timeoutMs = readTimeoutMs(timeout);
  return { proxy, timeoutMs, ca: caFile === undefined ? undefined : await readText(caFile) };
}
