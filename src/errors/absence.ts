import type { Evidence } from "./evidence.js";
import { blankNames, wholeWords } from "./read/names.js";
import type { Reason } from "./reasons.js";
import { isSameName, subjectOf } from "./subject.js";

const LOGIN = wholeWords(
  /(re-?)?authenticat(e|ing|ion)|log(ging)? ?in|sign(ing)? ?in|credentials?|tokens?|assumerole\w*/
    .source,
);
const LOGIN_PATH = /\/(tokens?|login)\/?$/;
const PREPARATION = wholeWords(
  /(\w+[./#])*(create(?!d)\w*|creat(ing|ion)|provision(ing|volume)?|launch\w*|runinstances|insert(ing)?|allocat(e|ing)\w*|ensur(e|ing)(loadbalancer)?|(cloud-?)?config(uration|uring|ure)?|cloud\.conf|init|initiali[sz](e|ed|ing|ation))/
    .source,
);
const MACHINE_LOOKUP = wholeWords(
  /if (node|instance) \S+ (exists|is shutdown)|(\w+[./])*instance(exists|shutdown|metadata)\w*|node ?addresses|(get|getting|fetch|fetching|find|finding|look(ing)? ?up( of)?) (the )?(instance|server|vm|droplet)/
    .source,
);
const MACHINE =
  /^(\[\w+\] )?(the )?(instance|server|droplet|vm|object|entity|resource you)\b|^nodes |(instances|virtualMachines)\//i;
/** Go's errors.Join puts each error on a line of its own. A stack trace is no second error. */
const SECOND_ERROR = /[^\s:<-][ \r]*\n\s*(?!at |Headers:)\w/;

function pathOf(url = ""): string[] {
  return url
    .replace(/^\w+:\/\/[^/]*|[?#][^]*/g, "")
    .split("/")
    .filter(Boolean);
}

/** What the wrappers say that they were doing. A reply's own message is not among it. */
function contextOf(layers: readonly Evidence[]): string {
  const remark = ({ hasBody, message, provider }: Evidence) =>
    hasBody ? " reply " : provider ? ` reply ${blankNames(message)} ` : blankNames(message);
  return layers.map(remark).join("");
}

/** Why a not-found is about a login, or about something that a create or a start-up needed. */
export function purposeOf(layer: Evidence, others: readonly Evidence[]): Reason | undefined {
  const context = contextOf(others);
  if (LOGIN.test(context) || LOGIN_PATH.test(`/${pathOf(layer.url).join("/")}`)) {
    return "login-failed";
  }
  return PREPARATION.test(context) ? "dependency-not-found" : undefined;
}

/** Whether the request, if it is known, addressed the thing called `name`. */
function isAddressed({ method, url }: Evidence, name: string, isNamedByReply: boolean): boolean {
  const path = pathOf(url);
  // An RPC-style API has one path for everything, and is always posted to.
  if (path.length === 1 && path[0] === "sdk") return true;
  if (method?.toUpperCase() === "POST" && !(isNamedByReply && path.length > 0)) return false;
  if (path.length === 0) return true;
  return path.some((part) => (name ? isSameName(part, name) : /^(?!v\d).*\d/.test(part)));
}

/** Why a service's not-found answer does not prove absence, or `undefined` if it does. */
export function doubtAbout(
  layer: Evidence,
  others: readonly Evidence[],
  resource: string | undefined,
): Reason | undefined {
  const subject = subjectOf(layer);
  const isAsked = resource !== undefined && isSameName(subject, resource);
  if (subject && resource !== undefined && !isAsked) return "other-resource";
  if (!isAddressed(layer, subject || (resource ?? ""), subject !== "")) {
    return "dependency-not-found";
  }

  const isOtherClient = ({ provider }: Evidence) =>
    provider?.name !== undefined && !provider.relays && provider !== layer.provider;
  if (others.some(isOtherClient)) return "wrong-endpoint";

  const context = contextOf(others);
  if (MACHINE_LOOKUP.test(context) && !isAsked && !MACHINE.test(layer.message)) {
    return "dependency-not-found";
  }
  return SECOND_ERROR.test(`${context}reply`) ? "unproven-not-found" : undefined;
}
