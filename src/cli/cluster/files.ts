// Reads a cluster from files: manifests, kubectl's lists, a dump of a cluster, and logs.
import {
  type ClusterDiagnostic,
  type ClusterLog,
  formatKey,
  readObjectName,
} from "../../cluster/index.js";
import { EMPTY_INPUT, findObjects } from "../../manifests/index.js";
import { CommandError } from "../command.js";
import { decodeText, displayName, type FileOnDisk, readBytes } from "../input.js";
import { showProgress } from "../output.js";
import type { Location } from "../report/annotations.js";
import { isDirectory, listFiles } from "../walk.js";
import type { Gathered } from "./gathered.js";

/** A cluster of 5,000 Nodes prints about 100 MiB. */
const MAX_FILE_MIB = 256;

/** In a directory: manifests, logs, kubelet's flags, configs, and files with no ending. */
const WANTED_NAME =
  /^[^.]+$|\.(?:ya?ml|jsonl?|log(?:\.\d+)?|txt|out|env|conf|config|ini|service)$/i;

/** How `kubectl cluster-info dump` frames a log when it prints everything as one stream. */
const DUMPED_LOG =
  /^==== START logs for container (\S+) of pod (\S+) ====\r?\n([^]*?)(?:==== END logs for container \1 of pod \2 ====|$(?![^]))/gm;

/** A `kind` field at the start of a line or of a list's item, in YAML or in JSON */
const KIND_FIELD =
  /^\uFEFF?(?:- +)?(?:kind|apiVersion):|^\uFEFF?[ \t]*[[{][^]{0,2000}?"(?:kind|apiVersion|items)" *:/m;

/** Where one list that kubectl printed as YAML is followed by another, with no `---` between them */
const NEXT_LIST = /^(kind: List\r?\nmetadata:.*(?:\r?\n {2}.*)*\r?\n)(?=apiVersion:)/gm;

/** The chart's advice, which `helm install --dry-run` prints after the objects */
const HELM_NOTES = /^NOTES:\r?\n[^]*/m;

/** What kubectl says on standard error, which `2>&1` or a copy from a terminal puts among the objects */
const KUBECTL_REMARK = /^(?:Warning: |Error from server|No resources found).*/gm;

/** Each list ends its document. The marker replaces the list's own metadata, so that no line moves. */
function separateLists(text: string): string {
  return text.replace(NEXT_LIST, (ending) =>
    ending.replace(/^metadata:.*/m, "---").replace(/^ .*/gm, ""),
  );
}

/** Logs in JSON have fields of any name, so a log's own name counts for more than its text. */
const isLogName = (name: string) => /\.log(?:\.\d+)?$|logs\.txt$/i.test(name);
const isManifestName = (name: string) => /\.(?:ya?ml|json)$/i.test(name);

class FileGatherer implements Gathered {
  readonly objects: unknown[] = [];
  readonly logs: ClusterLog[] = [];
  readonly locations = new Map<string, Location>();
  readonly broken: ClusterDiagnostic[] = [];
  readonly unread: CommandError[] = [];
  isEmpty = true;

  async addFile(file: FileOnDisk): Promise<void> {
    showProgress(`Reading ${file.name}`);
    try {
      const bytes = await readBytes(file, MAX_FILE_MIB);
      // A log may be cut in the middle of a character. Text in UTF-16 is full of NULs.
      const isLenient = !isManifestName(file.name) && !bytes.includes(0);
      this.#addText(file.name, isLenient ? bytes.toString() : decodeText(file.name, bytes));
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      this.unread.push(error);
    }
  }

  #addText(name: string, whole: string): void {
    const text = whole.replace(DUMPED_LOG, (_, container: string, pod: string, log: string) => {
      this.logs.push({ name: `${pod}/${container}`, text: log });
      return "";
    });
    const mayHoldObjects = !isLogName(name) && (isManifestName(name) || KIND_FIELD.test(text));
    const { objects, problems } = mayHoldObjects
      ? findObjects(separateLists(text.replace(KUBECTL_REMARK, "")).replace(HELM_NOTES, ""))
      : { objects: [], problems: [] };
    const named = objects.flatMap((found) => {
      const ref = readObjectName(found.value);
      return ref ? [{ ...found, ref }] : [];
    });
    for (const { value, line, ref } of named) {
      this.objects.push(value);
      this.locations.set(formatKey(ref), { file: name, line });
    }
    for (const problem of problems) {
      this.broken.push({
        ...problem,
        source: name,
        object: { kind: "File", name },
        related: [],
        rule: problem.code,
      });
    }
    // A list with no items, or a document of only comments, is no log.
    const isLog = mayHoldObjects ? objects.length > 0 : text.trim() !== "";
    if (isLog && named.length + problems.length === 0) this.logs.push({ name, text });
    if (whole.trim() !== "") this.isEmpty = false;
  }
}

export async function gatherFiles(paths: readonly string[]): Promise<Gathered> {
  const gatherer = new FileGatherer();
  const walk = {
    isWanted: (name: string) => WANTED_NAME.test(name),
    onUnread: (_: string, error: CommandError) => gatherer.unread.push(error),
  };
  for (const path of paths) {
    const files = isDirectory(path) ? listFiles(path, walk) : [{ name: displayName(path), path }];
    for (const file of files) await gatherer.addFile(file);
  }
  if (gatherer.isEmpty) {
    const object = { kind: "Cluster", name: "input" };
    gatherer.broken.push({ ...EMPTY_INPUT, object, related: [], rule: EMPTY_INPUT.code });
  }
  return gatherer;
}
