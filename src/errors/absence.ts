import {
  AFTER_CREATE,
  type Context,
  LOGIN,
  MACHINE_LOOKUP,
  PREPARATION,
  SECOND_ERROR,
  STEP,
} from "./context.js";
import type { Evidence } from "./evidence.js";
import type { Reason } from "./reasons.js";
import { isSameName, subjectOf } from "./subject.js";

/** A sentence about a machine. vSphere calls one an object, and Azure's scale sets an entity. */
const ABOUT_MACHINE = /^(\[\w+\] |the )?(instance|server|object|entity)\b/i;
/** The path of a machine, and not of something below it. */
const MACHINE_PATH = /(instances|virtualMachines|droplets)\/[^/]+$/i;
const LOGIN_PATH = /^(tokens?|login)$/;
const ORIGIN_OR_QUERY = /^\w+:\/\/[^/]*|[?#][^]*/g;

/** Whether a segment of a path has a digit, and is no version such as `v2`. */
const isId = (segment: string) => /^(?!v\d).*\d/.test(segment);

function pathOf({ url = "" }: Evidence): string[] {
  return url.replace(ORIGIN_OR_QUERY, "").split("/").filter(Boolean);
}

/** Why a not-found is about a login, a new object, or something that a create or a start-up needed. */
export function purposeOf(layer: Evidence, context: Context): Reason | undefined {
  if (context.includes(LOGIN) || LOGIN_PATH.test(pathOf(layer).at(-1) ?? "")) return "login-failed";
  if (context.includes(AFTER_CREATE) && layer.provider?.lags) return "not-yet-visible";
  return context.includes(PREPARATION) ? "dependency-not-found" : undefined;
}

/** Whether the request, as far as it is known, addressed the thing called `name`. */
function isAddressed(layer: Evidence, path: readonly string[], name?: string): boolean {
  if (layer.provider?.isRpc) return true;
  // Nova's actions are the only posts that are about the thing in their path.
  if (layer.method?.toUpperCase() === "POST" && path.at(-1) !== "action") return false;
  return !layer.url || path.some((segment) => isSameName(segment, name));
}

/** Why a service's not-found answer does not prove absence, or `undefined` if it does. */
export function doubtAbout(
  layer: Evidence,
  context: Context,
  layers: readonly Evidence[],
  resource: string | undefined,
): Reason | undefined {
  const { provider, message } = layer;
  const path = pathOf(layer);
  // An answer that names nothing is about the last ID in the path.
  const subject = subjectOf(layer) || (path.findLast(isId) ?? "");
  const isAsked = isSameName(subject, resource);

  if (resource === "" || (resource && subject && !isAsked)) return "other-resource";
  if (!isAddressed(layer, path, subject || resource)) return "dependency-not-found";
  // One service's answer to another's client has come from the wrong place.
  if (layers.some(({ provider: other }) => other?.name && !other.relays && other !== provider))
    return "wrong-endpoint";
  if (context.includes(SECOND_ERROR)) return "unproven-not-found";
  if (isAsked) return undefined;

  // The caller has not named it, so it has to look like what the call was about.
  const isMachine = ABOUT_MACHINE.test(message) || MACHINE_PATH.test(path.join("/") || subject);
  if (context.includes(MACHINE_LOOKUP) && !isMachine) return "dependency-not-found";
  if (context.includes(STEP) && provider?.supplies?.test(message)) return "dependency-not-found";
  return provider?.ids?.test(subject) === false ? "unproven-not-found" : undefined;
}
