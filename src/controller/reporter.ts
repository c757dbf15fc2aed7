import { type Diagnostic, escapeControls } from "../shared/result.js";
import { explainError, Failure } from "./failure.js";
import type { ControllerEvent } from "./types.js";

function print({ type, message }: ControllerEvent): void {
  if (type !== "round") console.error(message);
}

/** Tells `onEvent` what happens, and keeps what stays true from being said in every round. */
export class Reporter {
  private saidLastRound = new Set<string>();
  private saidThisRound = new Set<string>();

  constructor(private readonly onEvent: (event: ControllerEvent) => unknown = print) {}

  emit(event: ControllerEvent): void {
    // A fault in logging, thrown or as a rejected promise, must not stop the controller.
    new Promise((resolve) => {
      resolve(this.onEvent({ ...event, message: escapeControls(event.message) }));
    }).catch(() => undefined);
  }

  /** Whether this is the first of the unbroken run of rounds in which `key` comes up. */
  isNews(key: string): boolean {
    const isKnown = this.saidLastRound.has(key) || this.saidThisRound.has(key);
    this.saidThisRound.add(key);
    return !isKnown;
  }

  endRound(): void {
    this.saidLastRound = this.saidThisRound;
    this.saidThisRound = new Set();
  }

  warn(diagnostics: readonly Diagnostic[], nodeName?: string): void {
    for (const { code, message, hint = "" } of diagnostics) {
      const line =
        `${nodeName === undefined ? "" : `${nodeName}: `}${message} (${code}) ${hint}`.trim();
      if (this.isNews(line)) this.emit({ type: "warning", code, message: line });
    }
  }

  /** Reports `error`, unless it only comes from `signal` having aborted. Anything but a Failure comes from a malformed entry. */
  fail(error: unknown, signal: AbortSignal): void {
    if (signal.aborted) return;
    const { source, message } =
      error instanceof Failure
        ? error
        : new Failure("observe", `What observe gave could not be used: ${explainError(error)}`);
    this.emit({ type: "error", source, message });
  }
}
