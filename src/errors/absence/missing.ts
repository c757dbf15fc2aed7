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
/** `servers`, as opposed to `42`, `v2.1` or `os-interface`. */
const COLLECTION = /^[a-z_-]+s$/i;

/** The word as `KINDS` spells it. `undefined` for none, or one that says nothing. */
function simplify(noun = ""): string | undefined {
  const word = noun
    .toLowerCase()
    .replace(/[^a-z]/g, "")
    .replace(/(?<=ss)es$|(?<!s)s$|id$/, "");
  return ANY_THING.test(word) ? undefined : word;
}

/** The answer's own word for what is missing: from a path such as `zones/z/disks/web`, its code, a field or its sentence. */
export function findStatedNoun(layer: Layer): string | undefined {
  const inSubject = readStatedSubject(layer)
    .replace(/^vim\.(\w+):/, "$1/")
    .split("/")
    .at(-2);
  const inCode = NOUN_IN_CODE.exec(layer.codes?.[0] ?? "")
    ?.slice(1)
    .join("");
  return [inSubject, inCode, layer.subjectKind, readNoun(layer)].map(simplify).find(Boolean);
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
