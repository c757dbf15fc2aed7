import type { Evidence } from "./evidence.js";
import { blankNames, wholeWords } from "./read/names.js";
import type { Reason } from "./reasons.js";
import { isSameName, subjectOf } from "./subject.js";

/** Also matches as the last part of a function's name, such as `hcloud/instances.Create`. */
const activity = ({ source }: RegExp) => wholeWords(String.raw`(\w+[./])*(${source})`);

const LOGIN = activity(
  /(re-?)?auth(enticat(e|ing|ion))?|(log|logging|sign) ?in|\w*(credentials?|token)|assumerole\w*/,
);
const PREPARATION = activity(
  /(re)?creat(e(?!d)\w*|ing|ion)|provision\w*|launch\w*|runinstances|insert|add(ing)?|ensur(e|ing)(loadbalancer)?|(cloud-|\w*)config(uration|uring|ure)?|cloud\.conf|init|initiali[sz]\w+/,
);
const MACHINE_LOOKUP = activity(
  /if (node|instance) (\S+ )?(exists|is shutdown)|instance(exists|shutdown|metadata)\w*|node ?addresses|(get|fetch|find|look)(t?ing)?( ?up)?( of)? ?(the )?(instance|server|vm|droplet)/,
);
const MACHINE =
  /^(\[\w+\] |the )?(instance|server|object|entity|resource you)\b|(instances|virtualMachines)\//i;
const LOGIN_PATH = /^(tokens?|login)$/;
/** Errors are often joined by semicolons or line breaks. A stack trace is no second error. */
const SECOND_ERROR = /; |[^\s:<-][ \r]*\n\s*(?!at |Headers:)[\w*]/;

function pathOf({ url = "" }: Evidence): string[] {
  return url
    .replace(/^\w+:\/\/[^/]*|[?#][^]*/g, "")
    .split("/")
    .filter(Boolean);
}

/** What the wrappers say that they were doing. A body's words are not theirs. */
function contextOf(layers: readonly Evidence[]): string {
  return [
    "",
    ...layers.map(({ hasBody, message }) => (hasBody ? "" : blankNames(message))),
    "",
  ].join(" then ");
}

/** Why a not-found is about a login, or about something that a create or a start-up needed. */
export function purposeOf(layer: Evidence, around: readonly Evidence[]): Reason | undefined {
  const context = contextOf(around);
  if (LOGIN.test(context) || LOGIN_PATH.test(pathOf(layer).at(-1) ?? "")) return "login-failed";
  return PREPARATION.test(context) ? "dependency-not-found" : undefined;
}

/** Whether the request, as far as it is known, addressed the thing called `name`, or else any one. */
function isAddressed(layer: Evidence, name: string | undefined): boolean {
  if (layer.provider?.isRpc) return true;
  const path = pathOf(layer);
  if (layer.method?.toUpperCase() === "POST" && path.at(-1) !== "action") return false;
  const isId = (part: string) => /^(?!v\d).*\d/.test(part);
  return !layer.url || path.some((part) => (name ? isSameName(part, name) : isId(part)));
}

/** Why a service's not-found answer does not prove absence, or `undefined` if it does. */
export function doubtAbout(
  layer: Evidence,
  around: readonly Evidence[],
  resource: string | undefined,
): Reason | undefined {
  const subject = subjectOf(layer);
  const isAsked = isSameName(subject, resource ?? "");
  if (resource === "" || (resource && subject && !isAsked)) return "other-resource";
  if (!isAddressed(layer, subject || resource)) return "dependency-not-found";

  const isOtherClient = ({ provider }: Evidence) =>
    provider?.name !== undefined && !provider.relays && provider !== layer.provider;
  if (around.some(isOtherClient)) return "wrong-endpoint";

  if (MACHINE_LOOKUP.test(contextOf(around)) && !isAsked && !MACHINE.test(layer.message)) {
    return "dependency-not-found";
  }
  return SECOND_ERROR.test(contextOf(around)) ? "unproven-not-found" : undefined;
}
