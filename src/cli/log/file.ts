import { type LogEntry, LogReader } from "../../errors/index.js";
import { CommandError, EXIT } from "../command.js";
import { displayName, readChunks } from "../input.js";

/** UTF-16 and gzip have a zero byte this early. Read as text, such a file would seem to hold no failure. */
const NOT_TEXT = /^[^\0]{1,8}\0|^\0[^\0]\0/;

/** The entries of a log file, a batch at a time. */
export async function* readEntries(file: string): AsyncGenerator<LogEntry[]> {
  const decoder = new TextDecoder();
  const reader = new LogReader();
  let isFirst = true;
  for await (const chunk of readChunks(file)) {
    const text = decoder.decode(chunk, { stream: true });
    if (isFirst && NOT_TEXT.test(text)) {
      const why = "is not UTF-8 text (UTF-16 or compressed?): convert or unpack it first";
      throw new CommandError(`${displayName(file)} ${why}`, EXIT.problems);
    }
    isFirst = false;
    yield reader.add(text);
  }
  yield reader.end();
}
