// Takes off what kubectl, a container runtime or journald wraps around a program's own line.

/** What a program printed, or one part of that. */
export interface Piece {
  readonly text: string;
  /** The pod, stream or process. The parts of one line share it. */
  readonly writer: string;
  /** Whether the writer's next piece goes on with the same line. */
  readonly isPartial?: boolean;
  /** Whether journald has it as an error, or worse. */
  readonly isSevere?: boolean;
  /** Whether journalctl left the message out, as it does with a long one unless given `--all`. */
  readonly isLeftOut?: boolean;
}

// `kubectl logs --prefix`: "[pod/ccm-0/manager] "
const POD = /^\[pod\/\S+\] /;
// `grep` in several files: "/var/log/pods/a/0.log:" before a time
const GREP_FILE = /^\S{1,300}\.log:(?=\d{4}-)/;
// A container runtime (CRI), with P for a part and F for the last: "2030-01-02T03:04:05.1Z stderr P "
const RUNTIME = /^\d{4}-\d\d-\d\dT\S{9,30} (stdout|stderr) ([PF])(?: |$)/;
// `kubectl logs --timestamps`: "2030-01-02T03:04:05.123456789Z "
const TIMESTAMP = /^\d{4}-\d\d-\d\dT[\d:]{8}\.\d{9}\S{1,6}(?: |$)/;
// journalctl and syslog: "Jan 02 03:04:05 host k3s[123]: "
const SYSLOG = /^(?:[A-Z][a-z]{2} [ \d]\d [\d:.]{8,15}|\d{4}-\d\d-\d\dT\S+) \S+ \S+\[\d+\]:(?: |$)/;
// journalctl's `{"MESSAGE": …}`, and Docker's or Fluent Bit's `{"log": …}`
const RECORD_FIELD = /"(?:MESSAGE|log)" ?:/;
// What `journalctl -o json-seq` and `-o json-sse` put before a record: RS, and "data: "
const RECORD_OPENER = /^(?:\p{Cc}|data: )(?=\{)/u;

/** syslog's priorities from "emergency" to "error". */
const SEVERE_PRIORITIES: readonly unknown[] = ["0", "1", "2", "3", 0, 1, 2, 3];
/** Docker cuts a line into parts of this many bytes, and only the last ends with a line break. */
const DOCKER_PART_BYTES = 16_384;

type Fields = Readonly<Record<string, unknown>>;

/** journald gives a message with a colour code as a list of bytes, and a repeated one as a list. */
function readJournalText(message: unknown): string {
  if (!Array.isArray(message)) return typeof message === "string" ? message : "";
  if (message.every((byte) => typeof byte === "number"))
    return new TextDecoder().decode(Uint8Array.from(message));
  return message.filter((part) => typeof part === "string").join("\n");
}

function readJournalRecord(record: Fields): Piece {
  return {
    text: readJournalText(record.MESSAGE),
    writer: JSON.stringify([record._STREAM_ID, record._PID, record.CONTAINER_ID]),
    isPartial: record._LINE_BREAK === "line-max" || record.CONTAINER_PARTIAL_MESSAGE === "true",
    isSevere: SEVERE_PRIORITIES.includes(record.PRIORITY),
    isLeftOut: record.MESSAGE === null,
  };
}

function readContainerRecord({ log, stream, logtag, _p }: Fields): Piece | undefined {
  if (typeof log !== "string" || typeof stream !== "string") return undefined;
  const isCutByDocker =
    !log.endsWith("\n") && new TextEncoder().encode(log).length >= DOCKER_PART_BYTES;
  // Fluent Bit passes the runtime's P or F on, under one of two names.
  const tag = logtag ?? _p;
  return { text: log, writer: stream, isPartial: tag === undefined ? isCutByDocker : tag === "P" };
}

/** The piece in a JSON record of journald, Docker or Fluent Bit; `undefined` if `json` is no such record. */
export function readRecord(json: string): Piece | undefined {
  if (!json.startsWith("{") || !RECORD_FIELD.test(json)) return undefined;
  try {
    const record = JSON.parse(json) as Fields;
    return "MESSAGE" in record ? readJournalRecord(record) : readContainerRecord(record);
  } catch {
    return undefined;
  }
}

export function readLine(line: string): Piece {
  const pod = (POD.exec(line) ?? GREP_FILE.exec(line))?.[0] ?? "";
  const rest = line.slice(pod.length);
  const [prefix, stream = "", tag] = RUNTIME.exec(rest) ?? [];
  if (prefix)
    return { text: rest.slice(prefix.length), writer: pod + stream, isPartial: tag === "P" };
  const text = rest.replace(SYSLOG, "").replace(TIMESTAMP, "");
  return readRecord(text.replace(RECORD_OPENER, "")) ?? { text, writer: pod };
}
