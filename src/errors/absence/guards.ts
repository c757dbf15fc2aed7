/**
 * Stage 4: a false `absent` deletes a live Node, so a `not-found` has to pass every guard here.
 * A guard gives a `permanent` reason only if it knows what else went wrong, and otherwise `unknown`.
 */
import type { Layer } from "../layer.js";
import type { Match } from "../match/index.js";
import type { ClassifierReason } from "../reasons.js";
import { type Context, readContext, runsIntoLaterError } from "./context.js";
import { isSameName, namesResource, readPath, readSubject } from "../read/subject.js";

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
  readonly allLayers: readonly Layer[];
  readonly context: Context;
  readonly path: readonly string[];
  readonly subject: string;
  readonly resource: string | undefined;
  /** The caller's `resource` is the very thing that is missing. */
  readonly isAsked: boolean;
}

/** Gives the reason why an answer does not prove absence, or nothing if it has no objection. */
type Guard = (answer: Answer) => ClassifierReason | undefined;

/** `Instance a could not be found`. vSphere calls a machine an object, and Azure an entity. */
const ABOUT_MACHINE = /^(\[\w+\] |the )?(provided )?(instance(id)?|server|object|entity)\b/i;
/** `zones/z/instances/web`, but not the path of something below a machine. */
const MACHINE_PATH = /(instances|virtualMachines|droplets)\/[^/]+$/i;
/** `zones/z/disks/web` or `Microsoft.Network/publicIPAddresses/web`, which often have their machine's name. */
const MACHINE_PART_PATH = /\/(disks|\w*addresses|networkInterfaces)\/[^/]+$/i;
/** `leases.coordination.k8s.io "web" not found`. These always have their Node's name. */
const ABOUT_NODE_PART = /^(leases|csinodes)\./;
const LOGIN_PATH_ENDS = ["token", "tokens", "login"];

function isAboutMachine({ layer, path, subject }: Answer): boolean {
  return ABOUT_MACHINE.test(layer.message) || MACHINE_PATH.test(path.join("/") || subject);
}

/** Keystone answers 404 to a login with a deleted application credential. */
const duringLogin: Guard = ({ context, path }) => {
  const isLogin = context.speaksOf("login") || LOGIN_PATH_ENDS.includes(path.at(-1) ?? "");
  return isLogin ? "login-failed" : undefined;
};

/** EC2 can deny for minutes that a new object exists. */
const justAfterCreate: Guard = ({ context, layer }) => {
  const mayLag = layer.provider?.isEventuallyConsistent && context.speaksOf("finishingNewObject");
  return mayLag ? "not-yet-visible" : undefined;
};

/** What a create misses is something that it needed, such as an image or a subnet. */
const duringCreate: Guard = ({ context }) =>
  context.speaksOf("creating") ? "dependency-not-found" : undefined;

/** The same goes for a set-up, unless the missing thing may be what was being set up. */
const duringSetUp: Guard = (answer) => {
  if (!answer.context.speaksOf("settingUp")) return undefined;
  return answer.isAsked || isAboutMachine(answer) ? "unproven-not-found" : "dependency-not-found";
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
  const speakers = allLayers.flatMap(({ provider, printedBy }) => [provider, printedBy]);
  const isForeign = speakers.some(
    (each) => each?.name && !each.wrapsOtherServices && each !== layer.provider,
  );
  return isForeign ? "wrong-endpoint" : undefined;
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
  const { context, layer, subject, isAsked } = answer;
  if (isAsked) return undefined;
  const isDoubtful =
    layer.needsResource === true ||
    context.speaksOf("handling") ||
    (context.speaksOf("lookingUpMachine") && !isAboutMachine(answer)) ||
    layer.provider?.idPattern?.test(subject) === false;
  return isDoubtful ? "unproven-not-found" : undefined;
};

/** vCenter's "The object has already been deleted" may be said of a task or a folder as well. */
const unnamedObject: Guard = ({ layer, subject, resource, context }) => {
  if (!layer.provider?.saysTheSameOfAnyObject || subject !== "") return undefined;
  // The reply to one request is about the object that it addressed, whatever sort that was.
  const isWholeReply = layer.hasBody && resource === undefined;
  return isWholeReply && !context.speaksOf("lookingUpMachine") ? undefined : "unproven-not-found";
};

/** What the call was for. These also explain a "not found" that is not the service's own. */
const PURPOSE_GUARDS = [duringLogin, justAfterCreate, duringCreate, duringSetUp];

/** The first objection counts. */
const ALL_GUARDS = [
  ...PURPOSE_GUARDS,
  aboutOtherResource,
  notAddressed,
  fromOtherService,
  besideSecondError,
  fromCache,
  aboutNamesake,
  neededByOtherWork,
  mayBeSomethingElse,
  unnamedObject,
];

function findObjection(guards: readonly Guard[], answer: Answer): ClassifierReason | undefined {
  return guards.map((guard) => guard(answer)).find(Boolean);
}

/** Lets a match through, or gives it the reason that a guard objects with. */
export function guardAbsence(match: Match, place: MatchPlace, resource: string | undefined): Match {
  if (match.reason !== "not-found" && match.reason !== "unproven-not-found") return match;
  const { layer } = match;
  const { ownLayers, allLayers, outerContext } = place;
  // Only the innermost layer can prove absence, and its own words are then no wrapper's.
  const mayProve = match.reason === "not-found" && layer === ownLayers.at(-1);
  const context = readContext(mayProve ? ownLayers.slice(0, -1) : ownLayers, outerContext);
  const subject = readSubject(layer);
  const isAsked = namesResource(subject, resource);
  const answer = { layer, allLayers, context, path: readPath(layer), subject, resource, isAsked };

  const reason = mayProve
    ? (findObjection(ALL_GUARDS, answer) ?? "not-found")
    : (findObjection(PURPOSE_GUARDS, answer) ?? "unproven-not-found");
  return reason === match.reason ? match : { ...match, reason, hint: undefined };
}
