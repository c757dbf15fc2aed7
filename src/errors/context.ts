import type { Evidence } from "./evidence.js";
import { blankNames, wholeWords } from "./read/names.js";

/** What the layers around an answer say of the call: those of the cues below that they match. */
export type Context = readonly RegExp[];

/** Any of these words, also as the last part of a function's name: `hcloud/instances.Create`. */
const activity = (...words: RegExp[]) =>
  wholeWords(String.raw`(\w+[./])*(${words.map(({ source }) => source).join("|")})`);

export const LOGIN = activity(
  /(re-?)?auth(enticat(e|ing|ion))?|(log|logging|sign) ?in/,
  /\w*(credentials?|token)|assumerole\w*/,
);

/** A create or a start-up: whatever is missing is something that it needed. */
export const PREPARATION = activity(
  // Making a thing out of others. "Created" only tells of the past.
  /(re)?creat(e(?!d)\w*|ing|ion)|(provision|launch|allocate|restor|clon|copy)\w*|runinstances|insert|boot/,
  // Pointing a thing at others.
  /add(ing)?|ensur(e|ing)(loadbalancer)?|modifyinstance\w+|webhook/,
  // Starting up.
  /(cloud-|\w*)config(uration|uring|ure)?|cloud\.conf|init|initiali[sz]\w+|set ?(up|subnets)|load(ing)?(?! balanc)/,
);

/** What a controller does to an object that it has only just made. */
export const AFTER_CREATE = activity(/createtags|tagging|authoriz\w+ ?security ?group\w*|newly/);

export const MACHINE_LOOKUP = activity(
  // The node lifecycle controller's sentences, and the methods of the cloud provider interface.
  /if (node|instance) (\S+ )?(exists|is shutdown)|instance(exists|shutdown|metadata)\w*|node ?addresses/,
  /(get|fetch|find|look)(t?ing)?( ?up)?( of)? ?(the )?(instance|server|vm|droplet)/,
);

/** A wrapper says that some other work has failed, of which the call was a step. */
export const STEP = activity(/(failed|unable) to|(could |can)not|error \w+ing|failed(?=:)/);

/** Errors are often joined by a semicolon, an "and" or a line break. A stack trace is no second error. */
export const SECOND_ERROR = /; |, and |[^\s:<-][ \r]*\n\s*(?!at |Headers:)[\w*]/;

const CUES = [LOGIN, PREPARATION, AFTER_CREATE, MACHINE_LOOKUP, STEP, SECOND_ERROR];

/** The context that `layers` give, inside that of the layers further out. */
export function contextOf(layers: readonly Evidence[], outer: Context): Context {
  // A body's words are the service's, not a wrapper's. The filler stands for whatever lies between.
  const remarks = layers.map(({ hasBody, message }) => (hasBody ? "" : blankNames(message)));
  const text = ["", ...remarks, ""].join(" then ");
  return CUES.filter((cue) => outer.includes(cue) || cue.test(text));
}
