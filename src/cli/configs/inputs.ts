// Turns the arguments of `check` and `fix` into files, and those into discoveries.
import { isUtf8 } from "node:buffer";
import { basename, dirname, join, resolve } from "node:path";
import {
  createObstacle,
  describeEncryption,
  describeUnread,
  type Discovery,
  type GeneratorFile,
  hasConfigEnding,
  hasTemplateEnding,
  type HowNamed,
  isKustomizationName,
  listGeneratorFiles,
  mayNameConfig,
  type Passage,
  type Search,
  searchFile,
  type SearchOptions,
} from "../../manifests/index.js";
import { CommandError, EXIT } from "../command.js";
import { decodeText, displayName, type FileOnDisk, readBytes, readText } from "../input.js";
import { showProgress } from "../output.js";
import { isDirectory, isRegularFile, listFiles } from "../walk.js";
import { compileGlobs } from "./globs.js";
import type { FileSettings, Settings } from "./settings.js";

/** Room for every Secret of a large cluster. */
export const MAX_INPUT_MIB = 256;
/** A file with no ending, such as `config`, is read only if a Secret could hold it. */
const MAX_BARE_FILE_MIB = 1;
const FILES_BETWEEN_PROGRESS = 200;
// kind: DaemonSet, "kind":"Pod"
const WORKLOAD = /\bkind"?: *"?(?:Deployment|DaemonSet|StatefulSet|Pod)\b/;

interface Source extends FileOnDisk {
  readonly request: HowNamed;
  readonly holder?: GeneratorFile["holder"];
}

export interface Input extends Source, Search {
  readonly settings: FileSettings;
  /** The file, if it holds a config or a workload, or is all there is. */
  readonly file?: Passage | undefined;
  readonly hasWorkload?: boolean;
}

/** A file that could not be read. */
export interface Unread {
  readonly name: string;
  readonly error: CommandError;
}

export interface Inputs {
  readonly inputs: readonly Input[];
  readonly unread: readonly Unread[];
}

interface SearchFlags {
  readonly layered?: boolean | undefined;
  readonly provider?: string | undefined;
  readonly key?: string | undefined;
  readonly exclude?: readonly string[] | undefined;
  /** The files that a kustomization names are not searched. */
  readonly isOnlyNamed?: boolean;
}

/** What to say of a file that is not UTF-8 text. It is passed over in silence unless it is meant to hold a config. */
function explainBinary(
  { name, request }: Source,
  bytes: Buffer,
  options: SearchOptions,
): Discovery[] | undefined {
  // Enough of UTF-16 or Latin-1 to see the keys, which are ASCII.
  const rough = bytes.toString("latin1");
  const file = { name, text: "" };
  const isMeantAsText =
    request === "chosen" ||
    request === "layer" ||
    hasConfigEnding(options.holder?.key ?? basename(name));
  const encryption = describeEncryption(rough.slice(0, 100));
  if (encryption) return isMeantAsText ? [createObstacle(file, encryption)] : [];
  if (request !== "walked") return isMeantAsText ? undefined : [];

  const { discoveries } = searchFile(
    { name, text: rough.replace(/^\xff\xfe|^\xfe\xff|\0/g, "") },
    options,
  );
  if (discoveries.length === 0) return [];
  // kubectl takes a manifest in UTF-16, but no controller takes such a config.
  const isConfigItself = discoveries.some(({ passage }) => !passage.origin);
  const problem = describeUnread("The file is not UTF-8 text: it may be UTF-16 or Latin-1.");
  const hint = "Save it as UTF-8 without a BOM. The controllers read nothing else.";
  return [createObstacle(file, isConfigItself ? { ...problem, severity: "error", hint } : problem)];
}

/** Throws a `CommandError` if the file cannot be read, and that is a failure. */
async function searchSource(
  source: Source,
  given: FileSettings,
  key: string | undefined,
): Promise<Input> {
  const { name, request, holder } = source;
  const settings = hasTemplateEnding(name) ? { isTemplate: true, ...given } : given;
  const options = { request, key, holder, isTemplate: settings.isTemplate };
  const isBare = request === "walked" && !basename(name).includes(".");
  let bytes: Buffer;
  try {
    bytes = await readBytes(source, isBare ? MAX_BARE_FILE_MIB : MAX_INPUT_MIB);
  } catch (error) {
    if (!(error instanceof CommandError) || request !== "walked" || error.status === EXIT.usage)
      throw error;
    const tooLarge = createObstacle({ name, text: "" }, describeUnread(`${error.message}.`));
    return { ...source, settings, discoveries: isBare ? [] : [tooLarge] };
  }
  const isText = isUtf8(bytes) && !bytes.subarray(0, 2).includes(0);
  const explained = isText ? undefined : explainBinary(source, bytes, options);
  if (explained) return { ...source, settings, discoveries: explained };

  const file = { name, text: decodeText(name, bytes) };
  const { discoveries, guesses = [], whyNone } = searchFile(file, options);
  const hasWorkload = file.text.includes("volumes") && WORKLOAD.test(file.text);
  const isChosen = request === "chosen";
  const isKept = isChosen || hasWorkload || discoveries.length + guesses.length > 0;
  return {
    ...source,
    settings,
    discoveries,
    guesses,
    hasWorkload,
    file: isKept ? file : undefined,
    whyNone: isChosen ? whyNone : undefined,
  };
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

/** Searches every file that can be read, so that one missing file hides no other's problems. */
export async function searchAll(
  paths: readonly string[],
  flags: SearchFlags,
  settings: Settings,
): Promise<Inputs> {
  const { layered, provider, key, exclude = [], isOnlyNamed = false } = flags;
  const unread: Unread[] = [];
  const isExcludedByFlag = await compileGlobs(exclude, ".");
  const isExcluded = (path: string) => isExcludedByFlag(path) || settings.isExcluded(path);

  function listSources(path: string): Source[] {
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

  const { present, missing } = await addGeneratorFiles(
    paths.flatMap(listSources),
    (path) => isOnlyNamed || isExcluded(path),
  );
  const inputs: Input[] = [];
  for (const [index, source] of present.entries()) {
    if ((index + 1) % FILES_BETWEEN_PROGRESS === 0)
      showProgress(`Searching file ${index + 1} of ${present.length}`);
    try {
      inputs.push(
        await searchSource(
          source,
          settings.lookUp(source.path === "-" ? undefined : source.name),
          key,
        ),
      );
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      unread.push({ name: source.name, error });
    }
  }
  if (present.length >= FILES_BETWEEN_PROGRESS) showProgress("");
  for (const source of missing) {
    const problem = describeUnread(
      "A kustomization makes a config of this file, but it is not there.",
    );
    inputs.push({
      ...source,
      settings: settings.lookUp(source.name),
      discoveries: [createObstacle({ name: source.name, text: "" }, problem)],
    });
  }
  return { inputs, unread };
}
