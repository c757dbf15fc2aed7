// Reads the files of `check` and `fix`, and searches each for configs.
import { isUtf8 } from "node:buffer";
import { basename } from "node:path";
import {
  createObstacle,
  describeEncryption,
  describeUnread,
  type Discovery,
  hasConfigEnding,
  hasTemplateEnding,
  type Passage,
  rateName,
  type Search,
  searchFile,
  type SearchOptions,
} from "../../manifests/index.js";
import { CommandError, EXIT } from "../command.js";
import { decodeText, readBytes } from "../input.js";
import { showProgress } from "../output.js";
import type { FileSettings, Settings } from "./settings.js";
import { listSources, type Source, type SourceFlags, type Unread } from "./sources.js";

/** Room for every Secret of a large cluster. */
export const MAX_INPUT_MIB = 256;
/** A file with no ending, such as `config`, is read only if a Secret could hold it. */
const MAX_BARE_FILE_MIB = 1;
const FILES_BETWEEN_PROGRESS = 200;
// kind: DaemonSet, "kind":"Pod"
const WORKLOAD = /\bkind"?: *"?(?:Deployment|DaemonSet|StatefulSet|Pod)\b/;

export interface Input extends Source, Search {
  readonly settings: FileSettings;
  /** The file, if it holds a config or a workload, or is all there is. */
  readonly file?: Passage | undefined;
  readonly hasWorkload?: boolean;
}

export interface Inputs {
  readonly inputs: readonly Input[];
  readonly unread: readonly Unread[];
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
  const fileName = options.holder?.key ?? basename(name);
  const isMeantAsText = request === "chosen" || request === "layer" || hasConfigEnding(fileName);
  const encryption = describeEncryption(rough.slice(0, 100));
  if (encryption) return isMeantAsText ? [createObstacle(file, encryption)] : [];
  if (request !== "walked") return isMeantAsText ? undefined : [];

  const { discoveries } = searchFile(
    { name, text: rough.replace(/^\xff\xfe|^\xfe\xff|\0/g, "") },
    options,
  );
  // kubectl takes a manifest in UTF-16, but no controller takes such a config.
  const isConfigItself =
    rateName(fileName) === "certain" || discoveries.some(({ passage }) => !passage.origin);
  if (discoveries.length === 0 && !isConfigItself) return [];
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

/** Searches every file that can be read, so that one missing file hides no other's problems. */
export async function searchAll(
  paths: readonly string[],
  flags: SourceFlags & { readonly key?: string | undefined },
  settings: Settings,
): Promise<Inputs> {
  const { present, missing, unread } = await listSources(paths, flags, settings);
  const inputs: Input[] = [];
  for (const [index, source] of present.entries()) {
    if ((index + 1) % FILES_BETWEEN_PROGRESS === 0)
      showProgress(`Searching file ${index + 1} of ${present.length}`);
    const own = settings.lookUp(source.path === "-" ? undefined : source.name);
    try {
      inputs.push(await searchSource(source, own, flags.key));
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
