import type { Evidence } from "./evidence.js";
import { blankNames, wholeWords } from "./read/names.js";

/** What the layers around an answer say of the call that it answers. */
export interface Context {
  readonly isLogin: boolean;
  /** A create or a start-up: whatever is missing is something that it needed. */
  readonly isPreparation: boolean;
  readonly isMachineLookup: boolean;
  /** The text may hold a second error, beside the answer. */
  readonly isJoined: boolean;
  /** The providers whose clients or services have had a say. */
  readonly speakers: ReadonlySet<string>;
}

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
/** Errors are often joined by semicolons or line breaks. A stack trace is no second error. */
const SECOND_ERROR = /; |[^\s:<-][ \r]*\n\s*(?!at |Headers:)[\w*]/;

/** The context that `layers` give, inside that of the layers further out. */
export function contextOf(layers: readonly Evidence[], outer?: Context): Context {
  // A body's words are the service's, not a wrapper's. The filler stands for whatever lies between.
  const remarks = layers.map(({ hasBody, message }) => (hasBody ? "" : blankNames(message)));
  const text = ["", ...remarks, ""].join(" then ");
  const speakers = layers.flatMap(({ provider }) =>
    provider?.relays ? [] : (provider?.name ?? []),
  );
  return {
    isLogin: outer?.isLogin === true || LOGIN.test(text),
    isPreparation: outer?.isPreparation === true || PREPARATION.test(text),
    isMachineLookup: outer?.isMachineLookup === true || MACHINE_LOOKUP.test(text),
    isJoined: outer?.isJoined === true || SECOND_ERROR.test(text),
    speakers: new Set([...(outer?.speakers ?? []), ...speakers]),
  };
}
