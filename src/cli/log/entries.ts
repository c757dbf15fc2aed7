import { bounded, MAX_LENGTH, readLines } from "./lines.js";

/** One event of a log, with the lines that continue it. */
export interface Entry {
  /** Where it starts, counted from 1. */
  readonly line: number;
  readonly text: string;
}

/** What `kubectl logs --prefix --timestamps` and the container runtime put before every line. */
const PREFIX =
  /^(\[pod\/\S+\] )?(\d{4}-\d\d-\d\dT[\d:]{8}\.\d{9}\S{1,6}( std(out|err) [FP])?( |$))?/;
/** How an entry begins in klog, a dated log, logfmt and JSON lines. */
const HEADER = /^\s*([IWEF]\d{4} |\d{4}[-/]\d\d|(time|ts|level)=|\{"(level|severity|time|ts|log)")/;
/** How the further lines of the errors of OCI's, AWS's, Azure's and Google's clients begin. */
const CONTINUATION =
  /^([\s<}\],]|\[$|-{8}|(caused by|Operation Name|Timestamp|Client Version|Request Endpoint|Troubleshooting Tips|RESPONSE \d+|Response|Message|Body|Headers|Details|More details|Reason):|ERROR CODE|Also see |To get more info |If you are unable )/;
/** The unindented lines of a Go panic: the signal, a goroutine's heading, a call and its origin. */
const GO_TRACE = /^(\[signal |goroutine \d+ \[|created by |[\w./*()[\]-]+\((0x|\{|\.{3}|\)$))/;
/** A line after which the response's body comes, whatever that looks like. */
const BODY_FOLLOWS = /\d instead$/;
const PAGE_OPENS = /<(!doctype |html)/i;

function continues(previous: string, line: string, isInPage: boolean): boolean {
  if (HEADER.test(line)) return false;
  if (isInPage || CONTINUATION.test(line) || GO_TRACE.test(line)) return true;
  return BODY_FOLLOWS.test(previous) || (line.startsWith("{") && previous.endsWith("--"));
}

/** The entries of a log of any size, in bounded memory. */
export async function* readEntries(file: string): AsyncGenerator<Entry> {
  let entry: { line: number; text: string } | undefined;
  let previous = "";
  let isInPage = false;
  let count = 0;
  for await (const lines of readLines(file)) {
    for (const raw of lines) {
      count++;
      const line = raw.replace(PREFIX, "");
      if (line === "") continue;
      if (entry && continues(previous, line, isInPage)) {
        // Cutting copies the text, so it waits until there is much to cut.
        entry.text = `${entry.text.length > 2 * MAX_LENGTH ? bounded(entry.text) : entry.text}\n${line}`;
      } else {
        if (entry) yield entry;
        entry = { line: count, text: line };
        isInPage = false;
      }
      isInPage = (isInPage || PAGE_OPENS.test(line)) && !/<\/html>/i.test(line);
      previous = line;
    }
  }
  if (entry) yield entry;
}
