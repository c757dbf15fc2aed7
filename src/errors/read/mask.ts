/** Tells the parts of an error's text that may decide from those that only name or quote. */
import type { Budget } from "./budget.js";
import { blankNames, DOUBLE_QUOTED } from "./names.js";
import { parseIfJson } from "./values.js";

/** Stands for each character of a body: JSON, a Python dict or markup. */
export const BODY = "\ufffc";
/** Ends a field of a structured log line. It is a line break to a pattern's `.` and `$`. */
export const FIELD_END = "\u2028";

/** Two views of one text, equal in length. Patterns run on the masked one, and pick from the plain. */
export interface MaskedText {
  /** With a log line's quoting undone. */
  readonly plain: string;
  /** With names and bodies blanked as well. */
  readonly masked: string;
}

/** A stretch of text that is not read as it stands: a body, or a message in quotes. */
interface Enclosure {
  readonly kind: "body" | "message";
  readonly start: number;
  readonly end: number;
}

const MAX_NESTING = 4;
/** `{"`, or Python's `{'` and `{u'`. Go prints a struct with no key, as in GCE's `Key{"web", zone: "a"}`. */
const OBJECT_START = String.raw`\{\s{0,64}(?:"(?![^"\\]{0,200}"[,}])|u?')`;
/** A page or an XML document. It runs to the end of the text unless `</html>` closes it. */
const MARKUP = String.raw`<(?:!doctype|html|\?xml|\w+:Envelope|(?:Error)?Response>)[^]*?(?:</html>|$)`;
/** `'dial tcp: i/o timeout'`: in single quotes, and with at least one space. */
const SINGLE_QUOTED_WORDS = String.raw`'(?<=[ =(]')[a-z45][^' \n]{0,200} [^'\n]{1,2000}'(?!\w)`;
/** The `msg = "..."` of a vCenter fault, which may run over several lines. */
const FAULT_MESSAGE = String.raw`"(?<=msg = ")[^"\\]{1,2000}"`;
const OPENING = new RegExp(
  [OBJECT_START, MARKUP, FAULT_MESSAGE, DOUBLE_QUOTED, SINGLE_QUOTED_WORDS].join("|"),
  "gi",
);
/** A brace, or a string in which braces do not count. */
const BRACE_OR_STRING = new RegExp(String.raw`[{}]|${DOUBLE_QUOTED}|'(?:[^'\\\n]|\\.)*'?`, "g");

/** What comes before a quoted message: a key such as `err=` or `"msg": `, klog's `a.go:12] `, `returned ` or `error on the server (`. */
const MESSAGE_KEY =
  /((err|error|msg|message|desc|code|body)"? ?[=:] ?|\.go:\d+\] | returned | server \()$/i;
/** `"403 Forbidden"` or `'403 Forbidden'` */
const QUOTED_STATUS_LINE = /^["'][45]\d\d [A-Z][A-Za-z ]{3,30}["']$/;
/** A wrapper's colon, after which Go's `%q` quotes a whole cause. `Invalid value: ` quotes none. */
const WRAPPER_COLON = /(?<!value): $/;
/** `'status': 500` outside a body. Its quotes are dropped, or the key would be taken for a name. */
const QUOTED_STATUS_KEY = /["'](status|status_?code|code)["'](?=: ?\d{3}\b)/gi;
/** The `= '500'` of `Status Code = '500'`, whose quotes are dropped too. */
const QUOTED_STATUS = /= '(?<=code = ')(\d{3})'/gi;
/** The state in `its status is 'UPDATE_PENDING'`, which is no name either. */
const QUOTED_STATE = /'(?<=stat(?:us|e) is ')(\w{1,30})'/g;
/** What each of those three needs. Most texts have none, and one search is quicker than three. */
const MAY_QUOTE_STATUS = /["']: ?\d|(?:=|is) '/;
/** `\n`, `\"` or `\u003c` */
const ESCAPE = /\\(u[\da-fA-F]{4}|["\\/nrt])/g;

/** Whether a quoted string is a message. Unlike a name, a cause has a colon of its own. */
function isMessage(before: string, quoted: string): boolean {
  if (MESSAGE_KEY.test(before) || QUOTED_STATUS_LINE.test(quoted)) return true;
  if (!quoted.includes(": ")) return false;
  return quoted.startsWith("'") ? !before.includes("value") : WRAPPER_COLON.test(before);
}

function undoEscapes(text: string): string {
  return text.replace(ESCAPE, (escape) => String(parseIfJson(`"${escape}"`)));
}

/** Where the object that opens at `start` closes. One that was cut short takes the rest. */
function findEndOfObject(text: string, start: number, budget: Budget): number {
  let depth = 0;
  BRACE_OR_STRING.lastIndex = start;
  for (let token; (token = BRACE_OR_STRING.exec(text));) {
    if (token[0] === "{") depth++;
    if (token[0] === "}" && --depth === 0) return BRACE_OR_STRING.lastIndex;
  }
  budget.isComplete = false;
  return text.length;
}

function findEnclosures(text: string, budget: Budget): Enclosure[] {
  const found: Enclosure[] = [];
  OPENING.lastIndex = 0;
  for (let match; (match = OPENING.exec(text));) {
    const { 0: token, index: start } = match;
    const first = token.charAt(0);
    if (first === "{") OPENING.lastIndex = findEndOfObject(text, start, budget);
    const end = OPENING.lastIndex;
    if (first === '"' && (token.length === 1 || !token.endsWith('"'))) budget.isComplete = false;

    if (first === "{" || first === "<") {
      found.push({ kind: "body", start, end });
    } else if (isMessage(text.substring(start - 16, start), token)) {
      found.push({ kind: "message", start, end });
    }
  }
  return found;
}

function maskWords(text: string): MaskedText {
  const mayQuoteStatus = MAY_QUOTE_STATUS.test(text);
  const plain = mayQuoteStatus
    ? text
        .replace(QUOTED_STATUS_KEY, "$1")
        .replace(QUOTED_STATUS, "= $1")
        .replace(QUOTED_STATE, "$1")
    : text;
  return { plain, masked: blankNames(plain) };
}

function maskMessage(quoted: string, budget: Budget, nesting: number): MaskedText {
  if (nesting >= MAX_NESTING) return maskWords(quoted);
  const isClosed = quoted.endsWith(quoted.charAt(0));
  const message = undoEscapes(quoted.slice(1, isClosed ? -1 : undefined));
  const { plain, masked } = mask(message, budget, nesting + 1);
  return { plain: plain + FIELD_END, masked: masked + FIELD_END };
}

const maskBody = (body: string): MaskedText => ({ plain: body, masked: BODY.repeat(body.length) });

/** Takes the quotes off the messages in a text, and blanks its names and bodies. */
export function mask(source: string, budget: Budget, nesting = 0): MaskedText {
  // A field copied out of a log line has lost its outer quotes, but not its escapes.
  const isStillEscaped = source[source.indexOf('"') - 1] === "\\";
  const text = isStillEscaped ? undoEscapes(source) : source;
  const parts: MaskedText[] = [];
  let done = 0;
  for (const { kind, start, end } of findEnclosures(text, budget)) {
    const inside = text.slice(start, end);
    parts.push(maskWords(text.slice(done, start)));
    parts.push(kind === "body" ? maskBody(inside) : maskMessage(inside, budget, nesting));
    done = end;
  }
  parts.push(maskWords(text.slice(done)));
  return parts.reduce((a, b) => ({ plain: a.plain + b.plain, masked: a.masked + b.masked }));
}
