// Counts the failures and the Node deletions in logs.
import {
  type Classification,
  DeletionTally,
  type Evidence,
  type LogEntry,
  REASONS,
} from "../../errors/index.js";
import { displayName } from "../input.js";
import { readEntries } from "./file.js";

/** This keeps memory bounded, whatever the file holds. */
const MAX_OTHER_HINTS = 10;
/** klog's "E0102 03:04:05.000006", or "2030-01-02T03:04:05.1". klog has no year, so none is read. */
const TIME = /(?:\b[IWEF]|\b\d{4}[-/])(\d\d)[-/]?(\d\d)[T ]([\d:]{8}(?:\.\d+)?)/;

export interface Place {
  readonly file: string;
  readonly line: number;
  /** The entry itself, only if the caller asked for it. */
  readonly text?: string;
}

/** A hint, and the first entry that earned it. */
export interface Advice extends Pick<Classification, "hint"> {
  readonly matched: Evidence;
  readonly example: Place;
}

/** The failures that have one reason. */
export interface Group extends Advice, Pick<Classification, "kind" | "reason"> {
  count: number;
  /** Where later failures of this reason call for something else. */
  otherHints?: Advice[];
}

export interface Deletions {
  /** Each deleted Node once. Its `name` is text from the log, so it comes only with `text`. */
  readonly nodes: readonly (Place & { readonly name?: string })[];
  /** How many more Nodes the controller tried to delete, and could not. */
  readonly failed: number;
  readonly hint: string;
}

export interface Summary {
  readonly entries: number;
  readonly failures: number;
  /** In the order in which they began, since a cause comes before its effects. Unrecognised failures are last. */
  readonly groups: readonly Group[];
  /** Set if the controller deleted a Node, or tried to. */
  readonly deletions?: Deletions;
  /** Set if journalctl left out any entry's message: how many. */
  readonly unread?: number;
}

class FailureTally {
  readonly #groups = new Map<string, Group>();
  /** By reason: the earliest time in its entries, as text that sorts. */
  readonly #times = new Map<string, string>();

  add(
    { kind, reason, hint }: Classification,
    { evidence = {}, message }: LogEntry,
    locate: () => Place,
  ): void {
    const advise = () => ({ hint, matched: evidence, example: locate() });
    const group = this.#groups.get(reason) ?? { kind, reason, count: 0, ...advise() };
    this.#groups.set(reason, group);
    group.count++;
    const others = group.otherHints ?? [];
    const isNew = hint !== group.hint && others.every((other) => other.hint !== hint);
    if (isNew && others.length < MAX_OTHER_HINTS) group.otherHints = [...others, advise()];
    const time = TIME.exec(message.slice(0, 200))?.slice(1).join("");
    if (time && time < (this.#times.get(reason) ?? "~")) this.#times.set(reason, time);
  }

  /** One file is in order already. Several are compared by their times, if they all have them. */
  list(hasSeveralFiles: boolean): Group[] {
    const groups = [...this.#groups.values()];
    const explaining = groups.filter(({ reason }) => reason !== "unrecognized");
    const getTime = ({ reason }: Group) => this.#times.get(reason) ?? "";
    if (hasSeveralFiles && explaining.every(getTime))
      explaining.sort((a, b) => getTime(a).localeCompare(getTime(b)));
    return [...explaining, ...groups.filter(({ reason }) => reason === "unrecognized")];
  }
}

function listDeletions(tally: DeletionTally<Place>, showsLines: boolean): Deletions | undefined {
  const all = tally.list();
  if (all.length === 0) return undefined;
  const nodes = all
    .filter(({ isDeleted }) => isDeleted)
    .map(({ node, place }) => ({ ...(showsLines && { name: node }), ...place }));
  return { nodes, failed: all.length - nodes.length, hint: REASONS["node-deleted"].hint };
}

/** Unless `showsLines` is set, the summary holds no text from the logs. */
export async function summarize(
  files: readonly string[],
  { showsLines }: { showsLines: boolean },
): Promise<Summary> {
  const failures = new FailureTally();
  const deletionTally = new DeletionTally<Place>();
  let entries = 0;
  let unread = 0;
  for (const file of files) {
    for await (const batch of readEntries(file)) {
      entries += batch.length;
      for (const entry of batch) {
        const { line, message, classification, deletion } = entry;
        // A copy, since a slice would keep its whole chunk of the file in memory.
        const locate = () => ({
          file: displayName(file),
          line,
          ...(showsLines && { text: structuredClone(message) }),
        });
        if (entry.isLeftOut) unread++;
        if (classification) failures.add(classification, entry, locate);
        if (deletion) deletionTally.add(deletion, locate());
      }
    }
  }
  const groups = failures.list(files.length > 1);
  const deletions = listDeletions(deletionTally, showsLines);
  return {
    entries,
    failures: groups.reduce((sum, group) => sum + group.count, 0),
    groups,
    ...(deletions && { deletions }),
    ...(unread > 0 && { unread }),
  };
}
