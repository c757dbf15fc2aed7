// Lists the files of a directory, for the commands that search a repository.
import { readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { CommandError } from "./command.js";
import { type FileOnDisk, describeSystemError } from "./input.js";

/** What tools download or generate. */
const SKIPPED_NAMES = new Set([
  ".git",
  ".hg",
  ".svn",
  ".terraform",
  ".terragrunt-cache",
  ".venv",
  "node_modules",
  "package-lock.json",
  "pnpm-lock.yaml",
]);
// A mounted Secret keeps its files in ..2026_01_02_03_04_05.6, and links to them.
const MOUNT_PREFIX = "..";

export interface WalkOptions {
  /** Whether a file is listed, by its own name alone: `secret.yaml`. */
  readonly isWanted: (name: string) => boolean;
  /** Whether a file, or a directory with all that it holds, is left out, by its path. */
  readonly isExcluded?: (path: string) => boolean;
  /** Told of a directory that cannot be read. The walk goes on. */
  readonly onUnread: (path: string, error: CommandError) => void;
}

/** What a path leads to. If that cannot be told, reading it will fail too, and say why. */
function inspect(path: string | Buffer): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Whether an argument names a directory. */
export const isDirectory = (path: string) => path !== "-" && inspect(path)?.isDirectory() === true;

export const isRegularFile = (path: string | Buffer) => inspect(path)?.isFile() === true;

/** Go's copies of a module's dependencies. Another `vendor` may hold charts that are deployed. */
const isGoVendor = (path: string, name: string) =>
  name === "vendor" && isRegularFile(join(path, "modules.txt"));

/**
 * The wanted files under `root`, in order of name. A link to a directory is not followed, so there
 * are no loops. A file that several links lead to is given once.
 */
export function listFiles(root: string, options: WalkOptions): FileOnDisk[] {
  const { isWanted, isExcluded, onUnread } = options;
  const realRoot = realpathSync.native(root);
  const byRealPath = new Map<string, FileOnDisk>();

  function readEntries({ name, path }: FileOnDisk) {
    try {
      // As bytes, since a name need not be UTF-8.
      const entries = readdirSync(path, { withFileTypes: true, encoding: "buffer" });
      return entries.sort((a, b) => Buffer.compare(a.name, b.name));
    } catch (error) {
      onUnread(name, new CommandError(`cannot read ${name}: ${describeSystemError(error)}`));
      return [];
    }
  }

  function walk(directory: FileOnDisk): void {
    const prefix = Buffer.concat([Buffer.from(directory.path), Buffer.from(sep)]);
    for (const entry of readEntries(directory)) {
      const ownName = entry.name.toString();
      if (SKIPPED_NAMES.has(ownName) || ownName.startsWith(MOUNT_PREFIX)) continue;
      if (!entry.isDirectory() && !isWanted(ownName)) continue;
      const name = join(directory.name, ownName);
      if (isExcluded?.(name) || isGoVendor(name, ownName)) continue;
      const file = { name, path: Buffer.concat([prefix, entry.name]) };
      if (entry.isDirectory()) walk(file);
      else if (entry.isFile()) byRealPath.set(join(realRoot, relative(root, name)), file);
      else if (isRegularFile(file.path)) {
        const target = realpathSync.native(file.path);
        if (!byRealPath.has(target)) byRealPath.set(target, file);
      }
    }
  }

  walk({ name: root, path: root });
  return [...byRealPath.values()];
}
