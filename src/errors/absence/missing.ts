/** Which kind of thing a not-found answer is about. A disk or an address often has its machine's name. */
import type { Layer } from "../layer.js";
import { readPath, readStatedSubject } from "../read/subject.js";
import type { ResourceKind } from "../types.js";

/** The services' words for each kind, in lower case and the singular, with nothing between them. */
const NOUNS: readonly (readonly [ResourceKind, RegExp])[] = [
  ["machine", /^((pvm|virtualserver)?instance|(instance)?server|virtualmachine|vm|droplet)$/],
  ["volume", /^(instance)?(volume|disk)$/],
  ["network-interface", /^(networkinterface|port)$/],
  ["address", /^((publicip)?address|(floating|primary|reserved|instance)ip|allocation)$/],
  ["network", /^((virtual|sub)?network|subnet|vpc)$/],
  ["load-balancer", /^loadbalancer$/],
];

/** Words that fit a thing of any kind. */
const ANY_THING = /^(resource|entity|object|item)?$/;
/** The `InstanceID` of `InvalidInstanceID.NotFound`, or the `volume` of `volume_not_found`. */
const NOUN_IN_CODE = /^(?:Invalid)?(\w*?)[._]?Not_?Found/i;
/** What comes before a message's noun: `[Publish] `, `The specified `. */
const LEAD_IN =
  /^(\[\w+\] |\w+: )?((the|specified|provided|requested|resource(?= \w+ with id)) )*/i;
/** `Instance`, `load balancer` or `server type`. A name, a verb or "with" ends it. */
const LEADING_NOUN =
  /^[a-z_.\d]+( (balancer|ip|interface|machine|type|group|action|template|attachment)\b)?/i;
/** `servers`, as opposed to `42`, `v2.1` or `os-interface`. */
const COLLECTION = /^[a-z_-]+s$/i;

/** `zones/z/disks/web` and `vim.VirtualMachine:vm-42` have the kind just before the name. */
function findNounInSubject(layer: Layer): string | undefined {
  return readStatedSubject(layer)
    .replace(/^vim\.(\w+):/, "$1/")
    .split("/")
    .at(-2);
}

/** An answer that names no kind is about the last collection in the request's path. */
function findNounInPath(layer: Layer): string | undefined {
  return readPath(layer).findLast(
    (part, index, all) => index < all.length - 1 && COLLECTION.test(part),
  );
}

function simplify(noun = ""): string {
  const letters = noun.toLowerCase().replace(/[^a-z]/g, "");
  return letters.replace(/(?<=ss)es$|(?<!s)s$|id$/, "");
}

/** The kind of thing that the answer says is missing. `undefined` if neither it nor its request says. */
export function findMissingKind(layer: Layer): ResourceKind | undefined {
  const noun = [
    findNounInSubject(layer),
    NOUN_IN_CODE.exec(layer.codes?.[0] ?? "")?.[1],
    layer.subjectKind,
    LEADING_NOUN.exec(layer.message.slice(0, 200).replace(LEAD_IN, ""))?.[0],
    findNounInPath(layer),
  ]
    .map(simplify)
    .find((each) => !ANY_THING.test(each));
  if (noun === undefined) return undefined;
  return NOUNS.find(([, pattern]) => pattern.test(noun))?.[0] ?? "other";
}
