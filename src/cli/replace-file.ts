// Writes a file in place. Only so does it keep its ACL, its other attributes and its hard links.
import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { setImmediate, setTimeout } from "node:timers/promises";
import { CommandError } from "./command.js";
import { type FileOnDisk, describeSystemError } from "./input.js";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const OWNER_MAY_WRITE = 0o200;

/** Opens a file for writing, also one that its owner has made read-only. */
function openToWrite(path: string | Buffer, { mode, uid }: fs.Stats): number {
  const isLockedByUs = (mode & OWNER_MAY_WRITE) === 0 && uid === process.getuid?.();
  if (isLockedByUs) fs.chmodSync(path, mode | OWNER_MAY_WRITE);
  try {
    return fs.openSync(path, "r+");
  } finally {
    if (isLockedByUs) fs.chmodSync(path, mode);
  }
}

function overwrite(descriptor: number, bytes: Buffer): void {
  for (let done = 0; done < bytes.length;) {
    done += fs.writeSync(descriptor, bytes, done, bytes.length - done, done);
  }
  fs.ftruncateSync(descriptor, bytes.length);
  fs.fsyncSync(descriptor);
}

function writeWithBackup({ name, path }: FileOnDisk, before: Buffer, after: Buffer): void {
  const stats = fs.statSync(path);
  if (!stats.isFile()) throw new CommandError(`cannot write ${name}: not a regular file`);
  const ending = `.${randomBytes(4).toString("hex")}.bak`;
  const backup = Buffer.concat([fs.realpathSync.native(path, "buffer"), Buffer.from(ending)]);
  let descriptor: number | undefined;
  let isWhole = true;
  try {
    // Private, since it holds passwords.
    fs.writeFileSync(backup, before, { flag: "wx", mode: 0o600, flush: true });
    descriptor = openToWrite(path, stats);
    if (!fs.readFileSync(descriptor).equals(before)) {
      throw new CommandError(`${name} was changed by another program meanwhile: run fix again`);
    }
    isWhole = false;
    try {
      overwrite(descriptor, after);
    } catch (error) {
      overwrite(descriptor, before);
      isWhole = true;
      throw error;
    }
    isWhole = true;
  } catch (error) {
    if (isWhole) throw error;
    const rescue = `its old text is in ${backup.toString()}`;
    throw new CommandError(`cannot write ${name}: ${describeSystemError(error)}; ${rescue}`);
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
    if (isWhole) fs.rmSync(backup, { force: true });
  }
}

/**
 * Gives a file the text `after`, unless it no longer holds `before`. The old text is first saved
 * beside it as `NAME.….bak`, which is left there only if the process is killed or the disk fails.
 * A signal that asks the process to stop takes effect afterwards.
 */
export async function replaceFile(file: FileOnDisk, before: string, after: string): Promise<void> {
  const received: NodeJS.Signals[] = [];
  const postpone = (signal: NodeJS.Signals) => received.push(signal);
  for (const signal of STOP_SIGNALS) process.on(signal, postpone);
  try {
    writeWithBackup(file, Buffer.from(before), Buffer.from(after));
  } catch (error) {
    if (error instanceof CommandError) throw error;
    throw new CommandError(`cannot write ${file.name}: ${describeSystemError(error)}`);
  } finally {
    // Node tells of a signal only when its event loop turns.
    await setTimeout();
    await setImmediate();
    for (const signal of STOP_SIGNALS) process.off(signal, postpone);
    if (received[0]) process.kill(process.pid, received[0]);
  }
}
