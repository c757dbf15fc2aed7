// Tells the entries that report a failure from the rest.
import { type Explanation, explainText } from "../classify.js";

/** `error` includes fatal errors and panics, and `info` everything below a warning. */
export type LogLevel = "error" | "warning" | "info";

// "E0102 03:04:05", also after `MESSAGE=` or the file name that grep prints
const KLOG_LEVEL = /(?:^|[\s=:])([IWEF])\d{4} \d\d:/;
// `level=error`, `"severity": "ERROR"`
const LEVEL_FIELD = /\b(?:level|lvl|severity)(?:=|": ?)"?(\w+)/;
/** A level in words, after at most three fields such as a date: "2030-01-02 [ERROR] ". */
const LEVEL_WORD =
  /^(?:[\d\W]\S* +|\S+\t){0,3}\[?(TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|PANIC)\]?[\s:]/i;
/** Error, fatal, panic and critical; and pino's numbers for the first two. */
const ERROR_LEVEL = /^([efpc]|[56]0$)/i;
const WARNING_LEVEL = /^(w|40$)/i;
/** A row of `kubectl get events` or `describe`, after any namespace and age: "2m (x3 over 5m)  Warning  FailedMount". */
const EVENT_ROW = /^\s*(?:\S+ +){0,5}?(Normal|Warning)\s+[A-Z][A-Za-z]+(?:\s{2}|\t| \d| \w+\/)/;
/** An event that a controller logs, or one as JSON or YAML: `type="Warning"`, `type: 'Warning'`. */
const EVENT_TYPE = /\btype\\?"?[=:] ?\\?["']?(Normal|Warning)\b/;
/** A whole word that speaks of failing, unless it is an empty field such as `err=null`. */
const FAILURE_WORD =
  /(?<![\w/.-])(err|error|fail(ed|ure)|fatal|panic|unable|cannot|could ?n[o']t)(?![\w/-]|"?[=:] ?(null|<?nil|""))/i;

// "03:04:05.000006"
const TIME_OF_DAY = /\d\d:\d\d:\d\d(\.\d+)?/;
const MAX_REMEMBERED = 2000;
const MAX_REMEMBERED_LENGTH = 2000;

/** The type of the Kubernetes event that a line is or tells of. */
function readEventType(text: string): string | undefined {
  if (!text.includes("Warning") && !text.includes("Normal")) return undefined;
  return (EVENT_ROW.exec(text.slice(0, 200)) ?? EVENT_TYPE.exec(text))?.[1];
}

function readStatedLevel(text: string): LogLevel | undefined {
  const head = text.slice(0, 200);
  const word = (KLOG_LEVEL.exec(head) ?? LEVEL_WORD.exec(head) ?? LEVEL_FIELD.exec(text))?.[1];
  if (word === undefined) return undefined;
  if (ERROR_LEVEL.test(word)) return "error";
  return WARNING_LEVEL.test(word) ? "warning" : "info";
}

export class FailureFinder {
  readonly #remembered = new Map<string, Explanation>();

  /**
   * An entry's level, and its failure if it reports one. An error or a Warning event always does. An entry at a
   * milder level must both speak of failing and be recognised; one with no level, either.
   *
   * @param isSevere - whether journald has it as an error. The entry's own level counts for more,
   * since Docker gives that priority to all of standard error.
   */
  read(text: string, isSevere = false): { level: LogLevel | undefined; failure?: Explanation } {
    const stated = readStatedLevel(text);
    const eventType = stated === "error" ? undefined : readEventType(text);
    // A controller logs its events as information, whatever their type.
    if (eventType === "Warning") return { level: "warning", failure: this.#explain(text) };
    const level = eventType ? "info" : (stated ?? (isSevere ? "error" : undefined));
    if (level === "error") return { level, failure: this.#explain(text) };
    const speaksOfFailing = FAILURE_WORD.test(text);
    if (level !== undefined && !speaksOfFailing) return { level };
    const failure = this.#explain(text);
    const isRecognised = !["unrecognized", "not-a-failure"].includes(failure.classification.reason);
    return isRecognised || (level === undefined && speaksOfFailing)
      ? { level, failure }
      : { level };
  }

  /** A controller logs the same failure at every retry, so most entries differ only in their time. */
  #explain(text: string): Explanation {
    if (text.length > MAX_REMEMBERED_LENGTH) return explainText(text);
    // A copy, since a slice would keep its whole chunk of the log in memory.
    const key = structuredClone(text.replace(TIME_OF_DAY, "00:00:00"));
    if (this.#remembered.size >= MAX_REMEMBERED) this.#remembered.clear();
    const explanation = this.#remembered.get(key) ?? explainText(key);
    this.#remembered.set(key, explanation);
    return explanation;
  }
}
