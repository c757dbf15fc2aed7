// Which files the arguments of `check` and `fix` stand for.
import { basename, dirname, join, resolve } from "node:path";
import {
  type Holder,
  type HowNamed,
  isKustomizationName,
  listGeneratorFiles,
  mayNameConfig,
} from "../../manifests/index.js";
import { CommandError } from "../command.js";
import { displayName, type FileOnDisk, readText } from "../input.js";
import { isDirectory, isRegularFile, listFiles } from "../walk.js";
import { compileGlobs } from "./globs.js";
import type { Settings } from "./settings.js";

export interface Source extends FileOnDisk {
  readonly request: HowNamed;
  /** The Secret or ConfigMap that kustomize makes of it. */
  readonly holder?: Holder;
}

/** A file that could not be read. */
export interface Unread {
  readonly name: string;
  readonly error: CommandError;
}

export interface SourceFlags {
  readonly layered?: boolean | undefined;
  readonly provider?: string | undefined;
  readonly exclude?: readonly string[] | undefined;
  /** The files that a kustomization names are left out. */
  readonly isOnlyNamed?: boolean;
}

/** `sources`, and the files that the kustomizations among them name, each known by its key there. */
async function addGeneratorFiles(
  sources: readonly Source[],
  isExcluded: (path: string) => boolean,
) {
  const added = new Map<string, Source>();
  const missing: Source[] = [];
  const naming = new Set<Source>();
  for (const source of sources.filter(({ name }) => isKustomizationName(basename(name)))) {
    // The search reads it again, and says what is wrong with it.
    const text = await readText(source).catch(() => "");
    for (const { path, holder, isNamedAsConfig } of listGeneratorFiles(text)) {
      const name = join(dirname(source.name), path);
      if (isExcluded(name)) continue;
      naming.add(source);
      const file = { name, path: resolve(name), request: "walked", holder } as const;
      if (!isRegularFile(name)) missing.push(...(isNamedAsConfig ? [file] : []));
      else if (isNamedAsConfig || !added.has(file.path)) added.set(file.path, file);
    }
  }
  if (naming.size === 0) return { present: sources, missing };
  const known = sources.map((source): Source => {
    // It need not hold a config itself.
    if (naming.has(source) && source.request === "chosen") return { ...source, request: "listed" };
    const holder = added.get(resolve(source.name))?.holder;
    return holder && source.request === "walked" ? { ...source, holder } : source;
  });
  for (const { name } of sources) added.delete(resolve(name));
  return { present: [...known, ...added.values()], missing };
}

/** The files that are `present`, the configs that a kustomization names and that are `missing`, and the `unread` directories. */
export async function listSources(
  paths: readonly string[],
  flags: SourceFlags,
  settings: Settings,
) {
  const { layered, provider, exclude = [], isOnlyNamed = false } = flags;
  const unread: Unread[] = [];
  const isExcludedByFlag = await compileGlobs(exclude, ".");
  const isExcluded = (path: string) => isExcludedByFlag(path) || settings.isExcluded(path);

  function expandPath(path: string): Source[] {
    if (isDirectory(path)) {
      if (layered)
        throw new CommandError(`--layered takes files in order, and ${path} is a directory`);
      const onUnread = (name: string, error: CommandError) => unread.push({ name, error });
      return listFiles(path, { isWanted: mayNameConfig, isExcluded, onUnread }).map((file) => ({
        ...file,
        request: "walked",
      }));
    }
    const isSole = paths.length === 1;
    // The settings file does not overrule someone who asks about one file, or one set of layers.
    if (path !== "-" && (isSole || layered ? isExcludedByFlag(path) : isExcluded(path))) return [];
    const isChosen = isSole || path === "-" || provider !== undefined;
    return [
      {
        name: displayName(path),
        path,
        request: layered && !isSole ? "layer" : isChosen ? "chosen" : "listed",
      },
    ];
  }

  const named = paths.flatMap(expandPath);
  return { ...(await addGeneratorFiles(named, (path) => isOnlyNamed || isExcluded(path))), unread };
}
