import type { Evidence } from "./evidence.js";

const MAX_SENTENCE = 2000;
/** The verb, in all its forms: ` not found`, ` could not be found`, ` doesn't exist`. */
const IS_MISSING =
  / ((is|was|could|can|does|do) ?)?(not|n't) (be )?(found|exist)| has already been deleted/i;
/** How a sentence begins before it comes to the name: `[Op] The load balancer with ID `. */
const KIND =
  /^(\[\w+\] |\w+: )?(the |specified )*(resource you [a-z ]+|load balancer|floating ip|health monitor|\S+)( with)?( id:?(?= ))? ?/i;
const QUOTED_NAME = /(?<!\w)(["'])(.*?)\1(?!\w)/;
const UUID = /(?<![\w-])[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}(?![\w-])/i;
const WITH_DIGIT = /(?<![\w-])(?=[\w-]*\d)[\w-]+/;

/** The first name that is sure to be one. */
const marked = (text: string) => QUOTED_NAME.exec(text)?.[2] ?? UUID.exec(text)?.[0];

/** The name or ID that a not-found answer is about. Empty if it names nothing. */
export function subjectOf({ subject, message }: Evidence): string {
  if (subject !== undefined) return subject;
  const sentence = message.slice(0, MAX_SENTENCE);
  // Without a verb, this is empty.
  const head = sentence.substring(0, sentence.search(IS_MISSING));
  const name = marked(head) ?? head.replace(KIND, "");
  return name || (marked(sentence) ?? WITH_DIGIT.exec(sentence)?.[0] ?? "");
}

// vSphere writes `vim.VirtualMachine:vm-42`. Any other colon is part of a name. Looking behind only
// at a colon keeps this linear.
const segments = (path: string) =>
  path
    .toLowerCase()
    .split(/\/|:(?<=^vim\.\w+:)/)
    .filter(Boolean);

/** Whether two names are one: equal, or the one a path that ends with the whole of the other. */
export function isSameName(a: string, b = ""): boolean {
  const [first, second] = [segments(a), segments(b)];
  const shared = Math.min(first.length, second.length);
  return shared > 0 && first.slice(-shared).join("/") === second.slice(-shared).join("/");
}
