import { randomUUID } from "node:crypto";
import type { Stats } from "node:fs";
import { open, realpath, rename, rm, stat } from "node:fs/promises";
import path from "node:path";
import { CommandError } from "./command.js";
import { systemReason } from "./input.js";

async function writeLike(original: Stats, file: string, text: string): Promise<void> {
  // Private until it is whole and has its owner, since it holds passwords.
  const handle = await open(file, "wx", 0o600);
  try {
    await handle.writeFile(text);
    await handle.chown(original.uid, original.gid);
    await handle.chmod(original.mode);
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/**
 * Replaces a file in one step, so that a reader sees the old text or the new. Its mode and owner
 * stay, and so does a symbolic link to it. On failure the file is as it was.
 */
export async function replaceFile(file: string, text: string): Promise<void> {
  let temporary: string | undefined;
  try {
    const target = await realpath(file);
    const original = await stat(target);
    if (!original.isFile()) throw new CommandError(`cannot write ${file}: not a regular file`);
    temporary = path.join(path.dirname(target), `.${randomUUID()}.tmp`);
    await writeLike(original, temporary, text);
    await rename(temporary, target);
  } catch (error) {
    if (temporary) await rm(temporary, { force: true });
    if (error instanceof CommandError) throw error;
    throw new CommandError(`cannot write ${file}: ${systemReason(error)}`);
  }
}
