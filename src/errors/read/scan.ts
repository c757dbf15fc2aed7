import type { Budget } from "./budget.js";
import { blankNames, QUOTED } from "./names.js";
import { parsed } from "./values.js";

/** Stands for each character of a JSON or markup body. */
export const BODY = "\ufffc";
/** Ends a field of a structured log line. It is a line break to a pattern's `.` and `$`. */
export const FIELD_END = "\u2028";

/** Two views of one text, equal in length. */
export interface Scan {
  /** With a log line's quoting undone. */
  readonly plain: string;
  /** With names and bodies blanked as well. */
  readonly masked: string;
}

const MAX_NESTING = 4;
/** A page or an XML document. It runs to the end of the text unless `</html>` closes it. */
const MARKUP = /<(!doctype|html|\?xml|\w+:Envelope|(Error)?Response>)[^]*?(<\/html>|$)/;
/** The opening of a JSON object, a whole piece of markup, or a quoted string. */
const TOKEN = new RegExp(String.raw`\{\s{0,64}"|${MARKUP.source}|${QUOTED.source}`, "gi");
const JSON_TOKEN = new RegExp(`${QUOTED.source}|[{}]`, "g");
/** What comes before a quoted string that is a message, not a name: a field's key, or klog's header. */
const MESSAGE_KEY = /((err|error|msg|message|desc|code|body)"? ?[=:] ?|\.go:\d+\] )$/i;

/** Go's `%q` quotes a whole cause after its wrapper's colon. Kubernetes quotes a bad value so, too. */
const WRAPPER = /(?<!value): $/;

/** Whether a quoted string is a message. Unlike a name, a cause has a colon of its own. */
function isMessage(before: string, quoted: string): boolean {
  return MESSAGE_KEY.test(before) || (WRAPPER.test(before) && quoted.includes(": "));
}

function unescaped(text: string): string {
  return text.replace(/\\(u[\da-fA-F]{4}|["\\/nrt])/g, (escape) => String(parsed(`"${escape}"`)));
}

function endOfJson(text: string, start: number, budget: Budget): number {
  let depth = 0;
  JSON_TOKEN.lastIndex = start;
  for (let token; (token = JSON_TOKEN.exec(text));) {
    if (token[0] === "{") depth++;
    if (token[0] === "}" && --depth === 0) return JSON_TOKEN.lastIndex;
  }
  budget.isComplete = false;
  return text.length;
}

/** Tells the parts of an error's text that may decide from those that only name or quote. */
export function scan(source: string, budget: Budget, nesting = 0): Scan {
  // A field copied out of a log line has lost its outer quotes, but not its escapes.
  const text = source[source.indexOf('"') - 1] === "\\" ? unescaped(source) : source;
  let plain = "";
  let masked = "";
  let done = 0;
  const add = (end: number, mask: (part: string) => string) => {
    const part = text.slice(done, end);
    plain += part;
    masked += mask(part);
    done = end;
  };

  for (let next = 0; ;) {
    TOKEN.lastIndex = next;
    const match = TOKEN.exec(text);
    if (!match) break;
    const { 0: token, index } = match;
    next = token.startsWith("{") ? endOfJson(text, index, budget) : index + token.length;
    if (!token.startsWith('"')) {
      add(index, blankNames);
      add(next, (body) => BODY.repeat(body.length));
      continue;
    }
    budget.isComplete &&= token.length > 1 && token.endsWith('"');
    if (nesting < MAX_NESTING && isMessage(text.substring(index - 16, index), token)) {
      add(index, blankNames);
      const field = scan(unescaped(token.slice(1).replace(/"$/, "")), budget, nesting + 1);
      plain += field.plain + FIELD_END;
      masked += field.masked + FIELD_END;
      done = next;
    }
  }
  add(text.length, blankNames);
  return { plain, masked };
}
