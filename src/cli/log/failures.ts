import { type Classification, classifyError } from "../../errors/index.js";

const KLOG_LEVEL = /(?:^|\s)([IWEF])\d{4} \d\d:/;
const LEVEL_FIELD = /\b(?:level|lvl|severity)(?:=|": ?)"?(\w+)/;
const LEVEL_WORD =
  /^(?:[\d\W]\S* +|\S+\t){0,3}\[?(TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|PANIC)\]?[\s:]/i;
/** Error, fatal, panic and critical; and pino's numbers for the first two. */
const SEVERE = /^([efpc]|[56]0$)/i;
const FAILURE_WORD =
  /(?<![\w/.-])(err|error|fail(ed|ure)|fatal|panic|unable|cannot|could ?n[o']t)(?![\w/-]|"?[=:] ?(null|<?nil|""))/i;

function levelOf(text: string): string | undefined {
  const head = text.slice(0, 200);
  return (KLOG_LEVEL.exec(head) ?? LEVEL_WORD.exec(head) ?? LEVEL_FIELD.exec(text))?.[1];
}

/**
 * The verdict on a log entry, if it reports a failure. One logged as an error always does. One at a
 * milder level must both speak of failing and be recognised; one with no level, either.
 */
export function failureIn(text: string): Classification | undefined {
  const level = levelOf(text);
  if (level !== undefined && SEVERE.test(level)) return classifyError(text);
  const speaksOfFailing = FAILURE_WORD.test(text);
  if (level !== undefined && !speaksOfFailing) return undefined;
  const classification = classifyError(text);
  const isRecognised = !["unrecognized", "not-a-failure"].includes(classification.reason);
  return isRecognised || (level === undefined && speaksOfFailing) ? classification : undefined;
}
