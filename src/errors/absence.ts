import type { Context } from "./context.js";
import type { Evidence } from "./evidence.js";
import type { Reason } from "./reasons.js";
import { isSameName, subjectOf } from "./subject.js";

const MACHINE =
  /^(\[\w+\] |the )?(instance|server|object|entity|resource you)\b|(instances|virtualMachines)\//i;
const LOGIN_PATH = /^(tokens?|login)$/;

function pathOf({ url = "" }: Evidence): string[] {
  return url
    .replace(/^\w+:\/\/[^/]*|[?#][^]*/g, "")
    .split("/")
    .filter(Boolean);
}

/** Why a not-found is about a login, or about something that a create or a start-up needed. */
export function purposeOf(layer: Evidence, context: Context): Reason | undefined {
  if (context.isLogin || LOGIN_PATH.test(pathOf(layer).at(-1) ?? "")) return "login-failed";
  return context.isPreparation ? "dependency-not-found" : undefined;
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
  context: Context,
  resource: string | undefined,
): Reason | undefined {
  const subject = subjectOf(layer);
  const isAsked = isSameName(subject, resource ?? "");
  if (resource === "" || (resource && subject && !isAsked)) return "other-resource";
  if (!isAddressed(layer, subject || resource)) return "dependency-not-found";
  if ([...context.speakers].some((name) => name !== layer.provider?.name)) return "wrong-endpoint";
  if (context.isMachineLookup && !isAsked && !MACHINE.test(layer.message))
    return "dependency-not-found";
  return context.isJoined ? "unproven-not-found" : undefined;
}
