/** What a not-found answer is about, and whether that is what the caller asked for. */
import type { Layer } from "../layer.js";

const MAX_SENTENCE = 2000;
const MISSING_VERBS = [
  / ((is|was|could|can|does|do) ?)?(not|n't) (be )?(found|exist)/i, // Port a could not be found
  / has already been deleted/i, // The object 'a' has already been deleted
  / is not an active /i, // The provided instanceId 7 is not an active ...
];
/** The words before the name, which are taken off in this order. */
const LEAD_INS = [
  /^(\[\w+\] |\w+: )/, // [Publish]
  /^(the |specified |provided )+/i, // The specified
  /^(resource you [a-z ]+|load balancer|floating ip|health monitor|\S+)/i, // load balancer
  /^( with)?( id:?(?= ))? ?/i, // with ID
];
/** Auto Scaling puts the name last: `AutoScalingGroup name not found - No such group: web`. */
const NAME_AFTER_DASH =
  /^AutoScalingGroup name not found - (?:no such [a-z ]+:|AutoScalingGroup) '?([^\s']+)/i;
/** `'web'` or `"web"`, but not the apostrophes of `can't` and `won't`. */
const QUOTED_NAME = /(?<!\w)(["'])(.*?)\1(?!\w)/;
const UUID = /(?<![\w-])[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}(?![\w-])/i;
/** `vol-1a` */
const WORD_WITH_DIGIT = /(?<![\w-])(?=[\w-]*\d)[\w-]+/;
/** EC2 names every missing ID of a batch: `i-0a, i-0b`, or `[ami-0a]`. */
const ID_LIST = /^\[?([a-z]+-[\da-f]+(?:, [a-z]+-[\da-f]+)*)\]?$/;
/** The `https://host` and the `?query` of a URL. */
const ORIGIN_OR_QUERY = /^\w+:\/\/[^/]*|[?#][^]*/g;
/** A slash, or the colon of vSphere's `vim.VirtualMachine:vm-42`. Other colons are part of a name. */
const SEPARATOR = /\/|:(?<=^vim\.\w+:)/;

/** The first thing in `text` that can only be a name. */
const findCertainName = (text: string) => QUOTED_NAME.exec(text)?.[2] ?? UUID.exec(text)?.[0];

/** What comes before "not found" or its like. Empty if the sentence has no such verb. */
function takeBeforeVerb(sentence: string): string {
  const places = MISSING_VERBS.map((verb) => sentence.search(verb)).filter((place) => place >= 0);
  return places.length > 0 ? sentence.slice(0, Math.min(...places)) : "";
}

/** What comes from "not found" or its like onwards. All of it, if the message has no such verb. */
export function takeFromVerb(message: string): string {
  return message.slice(takeBeforeVerb(message.slice(0, MAX_SENTENCE)).length);
}

/** The name or ID that the answer itself gives. Empty if it names nothing. */
export function readStatedSubject({ subject, message }: Layer): string {
  if (subject !== undefined) return subject;
  const sentence = message.slice(0, MAX_SENTENCE);
  const nameAfterDash = NAME_AFTER_DASH.exec(sentence)?.[1];
  if (nameAfterDash) return nameAfterDash;
  const head = takeBeforeVerb(sentence);
  const name =
    findCertainName(head) ?? LEAD_INS.reduce((rest, lead) => rest.replace(lead, ""), head);
  return name || (findCertainName(sentence) ?? WORD_WITH_DIGIT.exec(sentence)?.[0] ?? "");
}

/** The segments of the request's path. None if the request is not known. */
export function readPath({ url = "" }: Layer): string[] {
  return url.replace(ORIGIN_OR_QUERY, "").split("/").filter(Boolean);
}

/** Whether a segment of a path has a digit, and is no version such as `v2`. */
const isId = (segment: string) => /^(?!v\d).*\d/.test(segment);

/** What is missing. An answer that names nothing is about the last ID in the request's path. */
export function readSubject(layer: Layer): string {
  return readStatedSubject(layer) || (readPath(layer).findLast(isId) ?? "");
}

const splitSegments = (name: string) => name.toLowerCase().split(SEPARATOR).filter(Boolean);

/** Whether two names are one: equal, or the one a path that ends with the whole of the other. */
export function isSameName(a: string, b = ""): boolean {
  const [first, second] = [splitSegments(a), splitSegments(b)];
  const shared = Math.min(first.length, second.length);
  return shared > 0 && first.slice(-shared).join("/") === second.slice(-shared).join("/");
}

/** Whether `subject` is `resource`, or a list that has it. */
export function namesResource(subject: string, resource: string | undefined): boolean {
  const names = ID_LIST.exec(subject)?.[1]?.split(", ") ?? [subject];
  return names.some((name) => isSameName(name, resource));
}
