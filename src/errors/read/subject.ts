/** What a not-found answer is about, and whether that is what the caller asked for. */
import type { Layer } from "../layer.js";
import { blankNames } from "./names.js";

const MAX_SENTENCE = 2000;
/** `could not be found`, `doesn't exist`, vSphere's `has already been deleted` and Azure's `is not an active`. */
const MISSING_VERB =
  / (?:(?:(?:is|was|were|could|can|does|do) ?)?(?:not|n't) (?:be )?(?:found|exist)|has already been deleted|is not an active\b)/i;
/** The words before a name that comes last. */
const BEFORE_LAST_NAME = [
  // AutoScalingGroup name not found - No such group: web
  String.raw`\w+ (?:name|id) not found - (?:no such [a-z ]+:|AutoScalingGroup|no managed [a-z ]+ ID:?)`,
  // No cluster found for name: web.
  String.raw`no \w+ found for (?:name|id):?`,
  // Not found: projects/p/locations/l/clusters/web.
  "not found:(?= projects/)",
];
const NAME_LAST = new RegExp(
  String.raw`^(?:${BEFORE_LAST_NAME.join("|")}) '?([^\s']*[^\s'.,])`,
  "i",
);
/** A status or a label before the sentence: `Not Found: `, `[Publish] `. The colon of `ID: ` ends none. */
const LABELS = /^.*(?:(?<!\b(?:id|name)): | - |^\[\w+\] )/i;
/** The words before the noun. */
const ARTICLES =
  /^(?:(?:the|an?|specified|provided|requested|given|one or more|resource(?= \w+ with id)) )*/i;
/** `Instance`, `load balancer` or `server type`, but not a name such as `vol-1`. */
const NOUN =
  /^(?:(?:ec2|s3|[a-z_.]+(?:-instance)?)(?![\w-]))(?: (?:balancer|ip|interface|machine|monitor|type|group|rule|action|template|attachment)s?\b)*/i;
/** Words between a noun and its name. */
const FILLER = /^(?:with|the|id:?|ids|uuid|name|named|you|were|accessing|requested|specified)$/i;
/** Where the sentence ends. A full stop before `ID:` does not end it. */
const SENTENCE_END = /\.\s(?!id\b)|\n|status ?code|request.?id/i;
/** Before a name, these show that it is the owner's and not the missing thing's: `Port for server 'web'`. */
const OWNER = /\b(?:for|on|in|under|from|at|(?<!\bid )of)\b(?! (?:the )?(?:id|uuid|name)\b)/i;
/** `in region us-east-1` names nothing that is missing. */
const PLACE =
  /\b(?:in|under|for) (?:th\w+ )?(?:\w+ )?(?:region|zone|location|project|account|subscription|tenant|namespace)\b.*/i;
/** `'web'` or `"web"`, but not the apostrophes of `can't` and `won't`. */
const QUOTED_NAME = /(?<!\w)(["'`])(?<name>.*?)\1(?!\w)/;
/** `/subscriptions/0a/disks/web` */
const PATH = /(?<!\S)(?<name>[\w.:-]*\/[^\s,]+)/;
const UUID = /(?<![\w-])(?<name>[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?![\w-])/i;
/** `vol-1a` */
const WORD_WITH_DIGIT = /(?<![\w-])(?=[\w-]*\d)(?<name>[\w-]+)/;
/** AWS names every missing thing of a batch: `i-0a, i-0b`, or `[web]`. */
const NAME_LIST = /^\[([^\]]+)\]$|^([a-z]+-[\da-f]+(?:, [a-z]+-[\da-f]+)+)$/;
/** The `https://host` and the `?query` of a URL, and the `.json` that Neutron's clients add. */
const AROUND_PATH = /^\w+:\/\/[^/]*|[?#][^]*|\.json$/g;
/** A slash, or the colon of vSphere's `vim.VirtualMachine:vm-42`. Other colons are part of a name. */
const SEPARATOR = /\/|:(?<=^vim\.\w+:|^virtualmachine:)|^vim\./;
/** A Node's provider ID on GCE, which leaves out the path's fixed words. */
const GCE_PROVIDER_ID = /^gce:\/\/([^/]+)\/([^/]+)\//;

const findVerb = (sentence: string) =>
  Math.max(0, sentence.slice(0, MAX_SENTENCE).search(MISSING_VERB));

/** What comes from "not found" or its like onwards. All of it, if the message has no such verb. */
export const takeFromVerb = (message: string) => message.slice(findVerb(message));

/** What comes before that verb, from the noun on. */
function takeHead(message: string): string {
  const head = message.slice(0, findVerb(message));
  const labels = /[:\]]| - /.test(head) ? (LABELS.exec(blankNames(head))?.[0] ?? "") : "";
  return head.slice(labels.length).trim().replace(ARTICLES, "");
}

/** The answer's word for the kind of thing that is missing. */
export const readNoun = ({ message }: Layer) => NOUN.exec(takeHead(message))?.[0];

/** The first name that one of the patterns finds. If it is an owner's, all of `text`, which equals no name. */
function findName(text: string, patterns: readonly RegExp[]): string | undefined {
  for (const pattern of patterns) {
    const match = pattern.exec(text);
    if (match) return OWNER.test(text.slice(0, match.index)) ? `${text} ` : match.groups?.name;
  }
  return undefined;
}

/** What is left of `The specified load balancer web` without the words for its kind, which its code may repeat. */
function findPlainName(head: string, codes: readonly string[] = []): string {
  const code = codes.join().toLowerCase();
  const words = head
    .replace(NOUN, "")
    .split(" ")
    .filter((word) => /\w/.test(word));
  const isKind = (word: string) =>
    word.length > 3 && code.includes(word.toLowerCase().replace(/s$/, ""));
  const start = words.findIndex((word) => !FILLER.test(word) && !isKind(word));
  return start < 0 ? "" : words.slice(start).join(" ");
}

/** The name or ID that the answer itself gives. Empty if it names nothing. */
export function readStatedSubject({ subject, message, codes }: Layer): string {
  if (subject !== undefined) return subject;
  const head = takeHead(message);
  const name =
    NAME_LAST.exec(message)?.[1] ??
    findName(head, [QUOTED_NAME, PATH, UUID]) ??
    findPlainName(head, codes);
  if (name) return name;
  const [rest = ""] = takeFromVerb(message.slice(0, MAX_SENTENCE)).split(SENTENCE_END, 1);
  return findName(rest.replace(PLACE, ""), [QUOTED_NAME, UUID, WORD_WITH_DIGIT]) ?? "";
}

/** The segments of the request's path. None if the request is not known. */
export function readPath({ url = "" }: Layer): string[] {
  return url.replace(AROUND_PATH, "").split("/").filter(Boolean);
}

/** The last segment that has a digit, and is no version such as `v2`. Empty if there is none. */
export const findLastId = (path: readonly string[]) =>
  path.findLast((segment) => /^(?!v\d).*\d/.test(segment)) ?? "";

function splitSegments(name: string): string[] {
  return name
    .toLowerCase()
    .replace(GCE_PROVIDER_ID, "projects/$1/zones/$2/instances/")
    .split(SEPARATOR)
    .filter(Boolean);
}

/** Whether two names are one: equal, or the one a path that ends with the whole of the other. */
export function isSameName(a: string, b = ""): boolean {
  if (b === "") return false;
  const [first, second] = [splitSegments(a), splitSegments(b)];
  const shared = Math.min(first.length, second.length);
  return shared > 0 && first.slice(-shared).join("/") === second.slice(-shared).join("/");
}

/** Whether `subject` is `resource`, or a list that has it. */
export function namesResource(subject: string, resource: string | undefined): boolean {
  const [, bracketed, listed] = NAME_LIST.exec(subject) ?? [];
  const names = (bracketed ?? listed)?.split(", ") ?? [subject];
  return names.some((name) => isSameName(name, resource));
}
