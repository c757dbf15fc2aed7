// Joins the lines of one event, such as an error that runs over several lines or a Go panic.
import { findDeletionStep } from "./deletions.js";
import { append } from "./lines.js";
import type { Message } from "./messages.js";

/** How an entry begins. */
const HEADERS = [
  /^\s*[IWEF]\d{4} /, // klog: "E0102 03:04:05"
  /^\s*\d{4}[-/]\d\d/, // "2030-01-02 03:04:05"
  /^\s*(time|ts|level)=/, // logfmt: "level=error"
  /^\s*\{"(level|severity|time|ts|log)"/, // {"level":"error"}
  /^\s*(Normal|Warning)\s/, // an event in `kubectl describe`
];

/** The labels of the further lines of an error, as in "Operation Name: GetInstance". */
const LABELS = [
  ...["caused by", "Message", "Body", "Headers", "Response", "Reason", "Details", "More details"],
  ...["Operation Name", "Timestamp", "Client Version", "Request Endpoint", "Troubleshooting Tips"],
];

/** How the further lines of an entry begin. */
const CONTINUATIONS = [
  /^([\s<}\],]|\[$)/, // an indented line, or the rest of a body: "</html>", "}"
  new RegExp(`^(${LABELS.join("|")}):`),
  /^(-{8}|RESPONSE \d+:|ERROR CODE)/, // Azure: "RESPONSE 404: 404 Not Found"
  /^(Also see|To get more info|If you are unable) /, // OCI: "Also see https://…"
  /^(\[signal |goroutine \d+ \[|created by )/, // a Go panic: "goroutine 1 [running]:"
  /^[\w./*()[\]-]+\((0x|\{|\.{3}|\)$)/, // a call in its stack: "main.(*Nodes).sync(0xc000)"
];

// A line after which the response's body comes, whatever that looks like: "but got 404 instead"
const BODY_FOLLOWS = /\d instead$/;
const PAGE_OPENS = /<(!doctype |html)/i;
const PAGE_CLOSES = /<\/html>/i;

/** What `kubectl get events -o json` prints before its first event. */
const LIST_OPENS = /^\s+"items": \[$/;

const isAttempt = (line: string) => findDeletionStep(line)?.step === "attempt";

function continues(previous: string, line: string, isInPage: boolean): boolean {
  const matches = (pattern: RegExp) => pattern.test(line);
  if (HEADERS.some(matches)) return false;
  // In indented output, such as events in JSON, a deletion must hide no failure or other deletion.
  if (isAttempt(line) || isAttempt(previous)) return false;
  if (isInPage || CONTINUATIONS.some(matches)) return true;
  return BODY_FOLLOWS.test(previous) || (line.startsWith("{") && previous.endsWith("--"));
}

export class EntryJoiner {
  #entry: Message | undefined;
  #previous = "";
  #isInPage = false;
  /** In a list of objects: the `{` that begins each, with its indentation. */
  #itemOpener: string | undefined;

  /** The entries that these messages complete. */
  add(messages: readonly Message[]): Message[] {
    const entries: Message[] = [];
    for (const message of messages) {
      const { text, isLeftOut } = message;
      if (text === "" && !isLeftOut) continue;
      if (LIST_OPENS.test(this.#previous) && text.trim() === "{") this.#itemOpener ??= text;
      const mayContinue = !isLeftOut && text !== this.#itemOpener;
      if (this.#entry && mayContinue && continues(this.#previous, text, this.#isInPage)) {
        this.#entry = { ...this.#entry, text: append(this.#entry.text, `\n${text}`) };
      } else {
        entries.push(...this.end());
        this.#entry = message;
        this.#isInPage = false;
      }
      this.#isInPage = (this.#isInPage || PAGE_OPENS.test(text)) && !PAGE_CLOSES.test(text);
      this.#previous = text;
    }
    return entries;
  }

  /** The entry that is still open. */
  end(): Message[] {
    return this.#entry ? [this.#entry] : [];
  }
}
