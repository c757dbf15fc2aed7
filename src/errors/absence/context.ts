/** What the wrappers around an answer say of the call that got it. */
import type { Layer } from "../layer.js";
import { blankNames, MESSAGE_FIELD } from "../read/names.js";
import { takeFromVerb } from "../read/subject.js";

/** The start of a word for waiting, unless the wait is for a thing to go. */
const WAIT = " a?wait(?![^:]{0,200}(delet|destroy|terminat|remov|gone|detach))";

/**
 * The patterns see the wrappers' words in lower case, with a space on both sides of each word. A
 * function's name is cut to its last part, so `hcloud/servers.Create` is ` create `.
 */
const ACTIVITIES = {
  login: [
    / (re-?)?auth(enticat(e|ing|ion))? /, // cannot re-authenticate
    / (log|logging|sign) ?in /, // while logging in
    / (\w*(credentials?|token)|assumerole\w*) /, // sts.GetSessionToken
  ],
  /** Making a thing out of others. "Created" is left out, since it only tells of the past. */
  creating: [
    / (re)?creat(e(?!d)\w*|ing|ion) /, // CreateVolume failed
    / (provision|launch|allocate|restor|clon|copy)\w* /, // failed to provision volume
    / (runinstances|(insert|boot)(ing)?) /, // instances.insert
    / request(ing)? ?spot\w* /, // error requesting spot instances
  ],
  /** Starting up, or pointing a thing at others. */
  settingUp: [
    / (add(ing)?|ensur(e|ing)(loadbalancer)?(?! (\w+ )?(termination|delet))|modifyinstance\w+|webhook) /, // adding a member
    / ((cloud-|\w*)config(uration|uring|ure)?|conf) /, // bad kubeconfig
    / (init|initiali[sz]\w+|set ?(up|subnets)) /, // MountVolume.SetUp failed
  ],
  /** Work that may be about the missing thing, or may only refer to it. */
  handling: [
    / load(ing)? (?!balanc)/, // error loading disk
    / (associat|register|assign)(e|ing)? /, // error associating the address
    / (running task|scal(e|ing)[ -]?(up|out)) /, // could not scale up
    / (virtualmachine\w*client update|run ?command\w*) /, // compute.VirtualMachinesClient#Update
  ],
  /** The answer may be an old one, or a client's own. */
  readingCache: [
    / (from|in) (the )?(\w+ )?(cache|informer|lister) /, // failed to get node from cache
    / cached (error|response|result) /, // cached error from 10m ago
  ],
  /** Work on one thing that refers to another. An answer that names neither may be about either. */
  referring: [
    / (at|de)tach(?!ment)\w* /, // DetachVolume
    / (updat|modify|rebuild|resiz|replac|start|run)\w* /, // ModifyListener
  ],
  /** What a controller does to an object that it has only just made. */
  finishingNewObject: [
    / (createtags|tagging|newly) /, // error tagging instance
    / authoriz\w+ ?security ?group\w* /, // AuthorizeSecurityGroupIngress
    / eventual(ly)? consisten\w+ /, // eventual consistency, will retry
  ],
  waiting: [
    new RegExp(`${WAIT}[a-z]* `), // waiting for SSH
  ],
  awaitingNewObject: [
    new RegExp(`${WAIT}[^:]{0,200}(state|status|read(y|iness)|running|exists|available|creat)`), // Waiter InstanceRunning failed
    / (to|not) (be|become|get|reach) (\w+ )?(ready|running|available|active|created|provisioned|online|up) /, // did not become ready
    / (after creat\w+|(just|newly) (created|launched)|new (instance|server|vm|machine|droplet)|ready yet) /, // reading it after creation
  ],
  lookingUpMachine: [
    / if (node|instance) (\S+ )?(exists|is shutdown) /, // error checking if node web exists
    / (instance(exists|shutdown|metadata)\w*|node ?addresses) /, // InstanceExistsByProviderID
    / (get|fetch|find|look)(t?ing)?( ?up)?( of)? ?(the )?(instance|server|vm|droplet) (?!template )/, // GetInstance
  ],
  lookingUpNode: [
    / (get|fetch|find)(t?ing)? ?(the )?node /, // failed to get node
  ],
  /** Some larger work has failed, of which the call was one step. */
  failedWork: [
    / ((failed|unable) to|(could |can)not) /, // failed to build the client
    / (error \w+ing|failed :) /, // error reading the bundle
  ],
} as const satisfies Record<string, readonly RegExp[]>;

export type Activity = keyof typeof ACTIVITIES;

/** Answers questions about the wrappers. Each answer is worked out once, and only if it is needed. */
export interface Context {
  speaksOf(activity: Activity): boolean;
  hasSecondError(): boolean;
  /** Whether the wrappers have this noun or name, in any case and with any spacing. */
  mentions(words: string): boolean;
}

export const NO_CONTEXT: Context = {
  speaksOf: () => false,
  hasSecondError: () => false,
  mentions: () => false,
};

/** `boom; lookup failed`, `boom, and ...` or a new line. A stack trace's `at`, a field's label and an exception's package begin no error. */
const SECOND_ERROR =
  /; |, and |[^\s:<-][ \r]*\n\s*(?!at |Headers:|(Error )?Message:|([a-z]+\.){2})[\w*]/;
/** `; boom`, `, and boom` or ` Error fetching by name: boom`. The service's `status code: 400` is none. */
const LATER_ERROR = /; |, and |\b(error|fail\w{0,3}|attempt|retry\w{0,3})\b[\w ]{0,60}: /i;
/** A word or a name, less any full stop after it; or a colon. */
const WORD_OR_COLON = /[\w/@=-]+(\.[\w/@=-]+)*|:/g;
/** The `hcloud/servers.` of `hcloud/servers.Create`. */
const PACKAGE = /^(\w+[./])+/;

/** The words of the layers that are wrappers. A body's words are the service's, and are left out. */
function joinRemarks(layers: readonly Layer[]): string {
  const remarks = layers.map(({ hasBody, message }) => (hasBody ? "" : blankNames(message)));
  // "then" takes the place of the replies, so that a line break beside one has words on both sides.
  return ["", ...remarks, ""].join(" then ");
}

/** Many clients print a message with no end mark, so a later error on its line is read as part of it. */
export function runsIntoLaterError(message: string): boolean {
  return LATER_ERROR.test(takeFromVerb(blankNames(message)));
}

const squeeze = (text: string) => text.toLowerCase().replace(/[ _-]/g, "");

function spaceWords(text: string): string {
  const words = text.toLowerCase().match(WORD_OR_COLON) ?? [];
  return ` ${words.map((word) => word.replace(MESSAGE_FIELD, "").replace(PACKAGE, "")).join(" ")} `;
}

/** The context that `layers` give, together with that of the layers further out. */
export function readContext(layers: readonly Layer[], outer: Context): Context {
  let words: string | undefined;
  let hasSecondError: boolean | undefined;
  const answers: Partial<Record<Activity, boolean>> = {};
  const getWords = () => (words ??= spaceWords(joinRemarks(layers)));
  const isSaid = (pattern: RegExp) => pattern.test(getWords());
  return {
    speaksOf: (activity) =>
      (answers[activity] ??= outer.speaksOf(activity) || ACTIVITIES[activity].some(isSaid)),
    mentions: (words) =>
      outer.mentions(words) || squeeze(joinRemarks(layers)).includes(squeeze(words)),
    hasSecondError: () =>
      (hasSecondError ??= outer.hasSecondError() || SECOND_ERROR.test(joinRemarks(layers))),
  };
}
