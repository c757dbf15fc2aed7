// A log is read in four steps: text into lines, lines into a program's messages, messages into
// entries, and each entry into what it means.
import type { Evidence } from "../evidence.js";
import type { Classification } from "../types.js";
import { type DeletionStep, findDeletionStep } from "./deletions.js";
import { EntryJoiner } from "./entries.js";
import { FailureFinder, type LogLevel } from "./failures.js";
import { LineSplitter } from "./lines.js";
import { type Message, MessageAssembler } from "./messages.js";

/** One thing that a program logged, which may run over several lines. */
export interface LogEntry {
  /** Where it starts, counted from 1. */
  readonly line: number;
  /** As the program printed it, its own header included. It may hold a secret. */
  readonly message: string;
  readonly level: LogLevel | undefined;
  /** Set if the entry reports a failure. Its `code` is copied from the log. */
  readonly classification?: Classification | undefined;
  /** Set with `classification`. It holds no text from the log. */
  readonly evidence?: Evidence | undefined;
  /** Set if it tells of deleting a Node. Give these to a `DeletionTally`. */
  readonly deletion: DeletionStep | undefined;
  /** journalctl left the message out, as it does with a long one unless given `--all`. */
  readonly isLeftOut: boolean;
}

/** Reads a log of any size, chunk by chunk, in bounded memory. */
export class LogReader {
  readonly #lines = new LineSplitter();
  readonly #messages = new MessageAssembler();
  readonly #entries = new EntryJoiner();
  readonly #failures = new FailureFinder();

  /** The entries that this chunk completes. */
  add(chunk: string): LogEntry[] {
    return this.#interpret(this.#entries.add(this.#messages.add(this.#lines.add(chunk))));
  }

  /** The entries that were still open. */
  end(): LogEntry[] {
    const messages = [...this.#messages.add(this.#lines.end()), ...this.#messages.end()];
    return this.#interpret([...this.#entries.add(messages), ...this.#entries.end()]);
  }

  #interpret(entries: readonly Message[]): LogEntry[] {
    return entries.map(({ line, text: message, isSevere, isLeftOut = false }) => {
      const deletion = findDeletionStep(message);
      const { level, failure } = this.#failures.read(message, isSevere);
      const isFailure = !isLeftOut && deletion?.step !== "attempt";
      return { line, message, level, ...(isFailure && failure), deletion, isLeftOut };
    });
  }
}

/** The entries of a whole log: klog, JSON lines, logfmt, events or plain text, from kubectl, journalctl or a container's file. */
export function readLog(text: string): LogEntry[] {
  const reader = new LogReader();
  return [...reader.add(text), ...reader.end()];
}
