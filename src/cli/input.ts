import { isUtf8 } from "node:buffer";
import { createReadStream, readFileSync, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { CommandError, EXIT } from "./command.js";

const DEFAULT_MAX_MIB = 16;
const SMALL_FILE_BYTES = 2 ** 20;

/** How messages name a file argument. */
export function displayName(file: string): string {
  return file === "-" ? "<stdin>" : file;
}

/** The system's words for a failed file operation, such as "permission denied". */
export function describeSystemError(error: unknown): string {
  const { code, errno } = error as NodeJS.ErrnoException;
  if (code === "EISDIR") return "it is a directory";
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? String(error);
}

/** Opening a stream takes longer than reading a small file does. */
function isSmallFile(file: string | Buffer): boolean {
  const stats = statSync(file);
  return stats.isFile() && stats.size <= SMALL_FILE_BYTES;
}

/** The bytes of a file, or of standard input for `-`, as they arrive. */
export async function* readChunks(file: string | Buffer): AsyncGenerator<Buffer> {
  try {
    if (file === "-") yield* process.stdin as AsyncIterable<Buffer>;
    else if (isSmallFile(file)) yield readFileSync(file);
    else yield* createReadStream(file) as AsyncIterable<Buffer>;
  } catch (error) {
    throw new CommandError(
      `cannot read ${displayName(String(file))}: ${describeSystemError(error)}`,
    );
  }
}

/** A file to read. The `path` is bytes if it was met in a directory, and `-` for standard input. */
export interface FileOnDisk {
  /** How messages name it. */
  readonly name: string;
  readonly path: string | Buffer;
}

const refuse = (name: string, why: string) => new CommandError(`${name} ${why}`, EXIT.problems);

/** A whole file, or standard input. */
export async function readBytes(
  { name, path }: FileOnDisk,
  maxMiB = DEFAULT_MAX_MIB,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of readChunks(path)) {
    size += chunk.length;
    if (size > maxMiB * 2 ** 20) throw refuse(name, `is larger than ${maxMiB} MiB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** A byte-order mark is kept, because the Go programs trip over it. */
export function decodeText(name: string, bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  throw refuse(name, "is not UTF-8 text (UTF-16, Latin-1 or compressed?): save it as UTF-8");
}

/** A whole file as text: an argument of the command, or a file that `listFiles` gave. */
export async function readText(file: string | FileOnDisk, maxMiB?: number): Promise<string> {
  const source = typeof file === "string" ? { name: displayName(file), path: file } : file;
  return decodeText(source.name, await readBytes(source, maxMiB));
}
