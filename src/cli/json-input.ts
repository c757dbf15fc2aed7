import { Lines } from "../shared/text/lines.js";
import { CommandError, EXIT } from "./command.js";
import { displayName, readText } from "./input.js";

// The parser's own message quotes the text, and the file may be a cloud.conf given by mistake.
function describeFault(text: string, error: unknown): string {
  if (text.trim() === "") return "is empty";
  if (text.startsWith("+---")) return "is a table: ask the command for JSON, as with -f json";
  const offset = / JSON at position (\d+)/.exec(String(error))?.[1];
  const span = { start: Number(offset), end: Number(offset) };
  const place = offset === undefined ? "" : ` (line ${new Lines(text).locate(span).line})`;
  return `is not valid JSON${place}: look for headers, comments, code fences, NaN or a stray comma`;
}

function parseJson(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new CommandError(`${displayName(file)} ${describeFault(text, error)}`, EXIT.problems);
  }
}

/** The object or list in a JSON file, or in standard input for `-`. */
export async function readJson(file: string): Promise<object> {
  const value = parseJson(file, (await readText(file)).replace(/^\uFEFF/, ""));
  if (typeof value === "object" && value !== null) return value;
  // jq prints null for a key that is not there, which must not pass for "no ports".
  throw new CommandError(`${displayName(file)} holds no JSON object or list`, EXIT.problems);
}
