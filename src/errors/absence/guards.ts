/**
 * Stage 4: a false `absent` deletes a live Node, so a `not-found` has to pass every guard here.
 * A guard gives a `permanent` reason only if it knows what else went wrong, and otherwise `unknown`.
 */
import type { Layer } from "../layer.js";
import type { Match } from "../match/index.js";
import {
  findLastId,
  isSameName,
  namesResource,
  readNoun,
  readPath,
  readStatedSubject,
} from "../read/subject.js";
import type { ClassifierReason } from "../reasons.js";
import type { ErrorSource, Rule } from "../rule-types.js";
import { type Context, readContext, runsIntoLaterError } from "./context.js";
import { classifyNoun, findMissingKind, findRequestedNoun, findStatedNoun } from "./missing.js";

/** Where in a failure the chosen match was found. */
export interface MatchPlace {
  /** The layers of the innermost error. */
  readonly ownLayers: readonly Layer[];
  /** Those, after the layers of every error around it. */
  readonly allLayers: readonly Layer[];
  readonly outerContext: Context;
}

/** A not-found answer, with all that the guards ask about it. */
interface Answer {
  readonly layer: Layer;
  readonly rule: Rule | undefined;
  readonly allLayers: readonly Layer[];
  readonly context: Context;
  readonly path: readonly string[];
  /** What is missing: as the answer names it, or else the last ID in the request's path. */
  readonly subject: string;
  /** The answer itself names it. */
  readonly isNamed: boolean;
  readonly resource: string | undefined;
  /** The caller's `resource` is the very thing that is missing. */
  readonly isAsked: boolean;
}

/** Gives the reason why an answer does not prove absence, or nothing if it has no objection. */
type Guard = (answer: Answer) => ClassifierReason | undefined;

/** `zones/z/disks/web` or `Microsoft.Network/publicIPAddresses/web`, which often have their machine's name. */
const MACHINE_PART_PATH = /\/(disks|\w*addresses|networkInterfaces)\/[^/]+$/i;
/** `leases.coordination.k8s.io "web" not found`. These always have their Node's name. */
const ABOUT_NODE_PART = /^(leases|csinodes)\./;
const MACHINE_NOUNS = ["instance", "server", "machine", "vm"];
const ANY_RESOURCE_CODES: readonly unknown[] = ["ResourceNotFound", "ResourceNotFoundException"];
const LOGIN_PATH_ENDS = ["token", "tokens", "login"];

/** Azure's "The entity was not found" names no kind, and is its usual answer about a machine. */
const mayBeMachine = ({ layer }: Answer) => (findMissingKind(layer) ?? "machine") === "machine";

/** Whether an answer that gives only a kind, such as "Instance not found", is the reply to a request for such a thing. */
function isImplied({ layer, context, resource, isNamed }: Answer): boolean {
  if (resource === undefined || isNamed) return false;
  const noun = findStatedNoun(layer);
  const isAboutOneThing = !context.speaksOf("referring");
  // ResourceNotFoundException: The resource you requested does not exist.
  if (noun === undefined)
    return (
      isAboutOneThing && ANY_RESOURCE_CODES.includes(layer.codes?.[0]) && Boolean(readNoun(layer))
    );
  const kind = classifyNoun(noun);
  // An unknown service's "No such thing" may be a router's, unless the wrapper names both the thing and the resource.
  if (kind === "other" && !layer.provider?.name && !context.mentions(resource)) return false;
  if (findRequestedNoun(layer) === noun) return true;
  if (!isAboutOneThing) return false;
  const isMentioned = (kind === "machine" ? MACHINE_NOUNS : [noun]).some((each) =>
    context.mentions(each),
  );
  return isMentioned || (kind !== "other" && !context.speaksOf("failedWork"));
}

/** Keystone answers 404 to a login with a deleted application credential. */
const duringLogin: Guard = ({ context, path }) => {
  const isLogin = context.speaksOf("login") || LOGIN_PATH_ENDS.includes(path.at(-1) ?? "");
  return isLogin ? "login-failed" : undefined;
};

/** EC2 can deny for minutes that a new object exists. */
const justAfterCreate: Guard = ({ context, layer }) => {
  if (!layer.provider?.isEventuallyConsistent) return undefined;
  return context.speaksOf("finishingNewObject") || context.speaksOf("awaitingNewObject")
    ? "not-yet-visible"
    : undefined;
};

/** On any cloud, the first polls for a new object may come before it is listed. What else is missing, the create needed. */
const whileAwaited: Guard = ({ context, layer, isAsked }) => {
  // For a machine or its parts, a wait of any sort is doubt enough.
  const isAwaited =
    context.speaksOf("awaitingNewObject") ||
    (context.speaksOf("waiting") && findMissingKind(layer) !== "other");
  return isAwaited && (isAsked || !context.speaksOf("creating")) ? "not-yet-visible" : undefined;
};

/** A rule that is `absentIfAsked` keeps its own reason, unless the answer is about what was asked for. */
const notAsked: Guard = (answer) => {
  const { rule, isNamed } = answer;
  if (!rule?.absentIfAsked || isNamed) return undefined;
  return isImplied(answer) ? undefined : rule.reason;
};

/** "Image not found" in reply to a server's action has the server's ID in its path, yet is not about the server. */
const aboutOtherKind: Guard = ({ layer, isNamed }) => {
  if (isNamed) return undefined;
  const [stated, requested] = [findStatedNoun(layer), findRequestedNoun(layer)].map(classifyNoun);
  return stated && requested && stated !== requested ? "dependency-not-found" : undefined;
};

/** An API that takes only IDs says "not found" of the name of a thing that exists. */
const askedByName: Guard = ({ layer, path, subject, resource }) => {
  const name = subject || path.find((part) => isSameName(part, resource));
  const isName = name && layer.provider?.idPattern?.test(name) === false;
  return isName && findMissingKind(layer) !== "other" ? "name-used-as-id" : undefined;
};

/** What a create misses is something that it needed, such as an image or a subnet. */
const duringCreate: Guard = ({ context }) =>
  context.speaksOf("creating") ? "dependency-not-found" : undefined;

/** The same goes for a set-up, unless the missing thing may be what was being set up. */
const duringSetUp: Guard = (answer) => {
  if (!answer.context.speaksOf("settingUp")) return undefined;
  return answer.isAsked || mayBeMachine(answer) ? "unproven-not-found" : "dependency-not-found";
};

const aboutOtherResource: Guard = ({ resource, subject, isAsked }) => {
  const isOther = resource === "" || (resource !== undefined && subject !== "" && !isAsked);
  return isOther ? "other-resource" : undefined;
};

/** A request that is known must have addressed the missing thing, and not merely referred to it. */
const notAddressed: Guard = ({ layer, path, subject, resource }) => {
  if (layer.provider?.isRpc) return undefined;
  const method = layer.method?.toUpperCase();
  // Nova's actions are the only posts that are about the thing in their path.
  const isPostThatCreates = method === "POST" && path.at(-1) !== "action";
  const isCreate = isPostThatCreates || (method === "PUT" && layer.provider?.createsWithPut);
  const isElsewhere = layer.url && !path.some((part) => isSameName(part, subject || resource));
  return isCreate || isElsewhere ? "dependency-not-found" : undefined;
};

/** If gophercloud gets Kubernetes' answer, its request went to the wrong place. */
const fromOtherService: Guard = ({ layer, allLayers }) => {
  const isForeign = (each?: ErrorSource) =>
    Boolean(each?.name) && !each?.wrapsOtherServices && each !== layer.provider;
  return allLayers.some(({ provider, printedBy }) => isForeign(provider) || isForeign(printedBy))
    ? "wrong-endpoint"
    : undefined;
};

const besideSecondError: Guard = ({ context, layer }) => {
  const hasSecond = context.hasSecondError() || runsIntoLaterError(layer.message);
  return hasSecond ? "unproven-not-found" : undefined;
};

const fromCache: Guard = ({ context }) =>
  context.speaksOf("readingCache") ? "unproven-not-found" : undefined;

/** A missing boot disk or Lease has the very name that was asked for, yet the machine may exist. */
const aboutNamesake: Guard = ({ context, layer, subject }) => {
  const isPart = MACHINE_PART_PATH.test(subject) || ABOUT_NODE_PART.test(layer.message);
  const isLookup =
    isPart && (context.speaksOf("lookingUpMachine") || context.speaksOf("lookingUpNode"));
  return isLookup ? "unproven-not-found" : undefined;
};

/** Where a Secret is missing inside other work, that work needed it. */
const neededByOtherWork: Guard = ({ context, layer, isAsked }) => {
  const isDependency = layer.provider?.dependencyMessages?.test(layer.message);
  return !isAsked && isDependency && context.speaksOf("failedWork")
    ? "dependency-not-found"
    : undefined;
};

/** Unless the caller named the missing thing, nothing may hint that the call was about another. */
const mayBeSomethingElse: Guard = (answer) => {
  const { context, layer, isAsked } = answer;
  if (isAsked) return undefined;
  const isDoubtful =
    (layer.needsResource === true && !isImplied(answer)) ||
    context.speaksOf("handling") ||
    (context.speaksOf("lookingUpMachine") && !mayBeMachine(answer));
  return isDoubtful ? "unproven-not-found" : undefined;
};

/** vCenter's "The object has already been deleted" may be said of a task or a folder as well. */
const unnamedObject: Guard = ({ layer, subject, context }) => {
  if (!layer.provider?.saysTheSameOfAnyObject || subject !== "") return undefined;
  // The reply to one request is about the object that it addressed, whatever sort that was.
  return layer.hasBody && !context.speaksOf("lookingUpMachine") ? undefined : "unproven-not-found";
};

/** What the call was for. These also explain a "not found" that is not the service's own. */
const PURPOSE_GUARDS = [duringLogin, justAfterCreate, duringCreate, duringSetUp];

/** The first objection counts. */
const ALL_GUARDS = [
  duringLogin,
  justAfterCreate,
  whileAwaited,
  duringCreate,
  duringSetUp,
  notAsked,
  aboutOtherResource,
  notAddressed,
  aboutOtherKind,
  askedByName,
  fromOtherService,
  besideSecondError,
  fromCache,
  aboutNamesake,
  neededByOtherWork,
  mayBeSomethingElse,
  unnamedObject,
];

function findObjection(guards: readonly Guard[], answer: Answer): ClassifierReason | undefined {
  for (const guard of guards) {
    const reason = guard(answer);
    if (reason) return reason;
  }
  return undefined;
}

/** The layers around an answer, and the name of its call. IBM's wrapper repeats the answer's sentence, which is no second error. */
function listWrappers(layers: readonly Layer[], { message, operation = "" }: Layer): Layer[] {
  const around = layers
    .slice(0, -1)
    .map((layer) =>
      layer.message.endsWith("\n")
        ? { ...layer, message: layer.message.replace(`: ${message}\n`, ": ") }
        : layer,
    );
  return [...around, { message: operation }];
}

/** Lets a match through, or gives it the reason that a guard objects with. */
export function guardAbsence(match: Match, place: MatchPlace, resource: string | undefined): Match {
  if (match.reason !== "not-found" && match.reason !== "unproven-not-found") return match;
  const { layer, rule } = match;
  const { ownLayers, allLayers, outerContext } = place;
  // Only the innermost layer can prove absence, and its own words are then no wrapper's.
  const mayProve = match.reason === "not-found" && layer === ownLayers.at(-1);
  const context = readContext(mayProve ? listWrappers(ownLayers, layer) : ownLayers, outerContext);
  const [stated, path] = [readStatedSubject(layer), readPath(layer)];
  const subject = stated || findLastId(path);
  const isAsked = namesResource(subject, resource);
  const answer = {
    layer,
    rule,
    allLayers,
    context,
    path,
    subject,
    isNamed: stated !== "",
    resource,
    isAsked,
  };

  const reason = mayProve
    ? (findObjection(ALL_GUARDS, answer) ?? "not-found")
    : (findObjection(PURPOSE_GUARDS, answer) ?? "unproven-not-found");
  return reason === match.reason
    ? match
    : { ...match, reason, hint: reason === rule?.reason ? rule.hint : undefined };
}
