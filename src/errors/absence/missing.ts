/** Which kind of thing a not-found answer is about. A disk or an address often has its machine's name. */
import type { Layer } from "../layer.js";
import { readNoun, readPath, readStatedSubject } from "../read/subject.js";
import type { ResourceKind } from "../types.js";

/** The services' words for each kind, in lower case and the singular, with nothing between them. */
const KINDS: readonly (readonly [ResourceKind, RegExp])[] = [
  ["machine", /^((pvm|ecs)?instance|(instance)?server|virtualmachine|vm|droplet)$/],
  ["volume", /^((instance)?volume|disk|vstorageobject)$/],
  ["network-interface", /^(networkinterface|port)$/],
  ["address", /^((publicip)?address|(floating|primary|reserved|instance)ip|allocation)$/],
  ["network", /^((virtual|sub)?network|subnet|vpc)$/],
  ["load-balancer", /^loadbalancer$/],
];

/** Words that fit a thing of any kind. */
const ANY_THING = /^(resource|entity|(managed)?object|item)?$/;
/** The `InstanceID` of `InvalidInstanceID.NotFound`, the `volume` of `volume_not_found`, or the `Bucket` of `NoSuchBucket`. */
const NOUN_IN_CODE = /^(?:Invalid|Forbidden\.)?(\w*?)[._]?Not_?Found|(?:NoSuch|NonExistent)(\w+)/i;
/** The `disks` of `zones/z/disks/web`, or the `VirtualMachine` of `vim.VirtualMachine:vm-42`. */
const KIND_IN_PATH = /^vim\.(\w+):|(?<![^/])([^/]+)\/[^/]*$/;
/** `servers`, as opposed to `42`, `v2.1` or `os-interface`. */
const COLLECTION = /^[a-z_-]+s$/i;

/** The word as `KINDS` spells it. `undefined` for none, or one that says nothing. */
function simplify(noun: string | undefined): string | undefined {
  if (!noun) return undefined;
  const word = noun
    .toLowerCase()
    .replace(/[^a-z]/g, "")
    .replace(/(?<=ss)es$|(?<!s)s$|id$/, "");
  return ANY_THING.test(word) ? undefined : word;
}

/** The answer's own word for what is missing: from a path such as `zones/z/disks/web`, its code, a field or its sentence. */
export function findStatedNoun(layer: Layer): string | undefined {
  const inSubject = KIND_IN_PATH.exec(readStatedSubject(layer))?.slice(1).join("");
  const inCode = NOUN_IN_CODE.exec(layer.codes?.[0] ?? "")
    ?.slice(1)
    .join("");
  return (
    simplify(inSubject) ??
    simplify(inCode) ??
    simplify(layer.subjectKind) ??
    simplify(readNoun(layer))
  );
}

/** The last collection of which the request's path names a member. */
export function findRequestedNoun(layer: Layer): string | undefined {
  return simplify(
    readPath(layer)
      .slice(0, -1)
      .findLast((part) => COLLECTION.test(part)),
  );
}

export function classifyNoun(noun: string | undefined): ResourceKind | undefined {
  return noun === undefined
    ? undefined
    : (KINDS.find(([, pattern]) => pattern.test(noun))?.[0] ?? "other");
}

/** The kind of thing that is missing. `undefined` if neither the answer nor its request says. */
export function findMissingKind(layer: Layer): ResourceKind | undefined {
  return classifyNoun(findStatedNoun(layer) ?? findRequestedNoun(layer));
}
