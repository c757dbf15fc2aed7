/** Finds the machine of a Node by the Node's name, as the cloud's own controller does. */
import type { Maybe } from "../shared/maybe.js";
import { quoteText } from "../shared/result.js";
import { doubt } from "./doubts.js";
import type { ListingIndex } from "./listing.js";
import type { InstanceOptions, Observation } from "./observation.js";

/** `web` of `web.example.com`. */
export function cutAtFirstDot(name: string): string {
  const end = name.indexOf(".");
  return end < 0 ? name : name.slice(0, end);
}

/** The same for a machine's name and for the host names that its system may make of it: `Web_1` and `web-1.lan`. */
export function blurName(name: string): string {
  return cutAtFirstDot(name).toLowerCase().replace(/[_ ]/g, "-");
}

/** Stands for the key of the machine, where several have one name. */
const SEVERAL = Symbol("several");

type KeysByName = Map<string, string | typeof SEVERAL>;

function addNames(keys: KeysByName, names: readonly Maybe<string>[] = [], key: string): void {
  for (const name of names)
    if (name) keys.set(name, (keys.get(name) ?? key) === key ? key : SEVERAL);
}

/** The names of a listing's machines. */
export class NameIndex<Machine, Others, Options extends InstanceOptions> {
  private readonly matched: KeysByName = new Map();
  private readonly fallback: KeysByName = new Map();
  private readonly unmatched: Maybe<string>[] = [];
  private similarNames: ReadonlyMap<string, string> | undefined;
  /** Why some machine may have a name that is not known here. */
  private gap: string | undefined;

  constructor(private readonly listing: ListingIndex<Machine, Others, Options>) {
    const { observer, settings, findOthers } = listing;
    listing.identities.forEach((identity, index) => {
      if (!identity?.key) return;
      const read = listing.readMachine(index);
      const names = read.ok
        ? observer.cloud.listNames(read.value, settings.options, findOthers(read.value))
        : { matched: [], gap: "cannot be read" };
      addNames(this.matched, names.matched, identity.key);
      addNames(this.fallback, names.fallback, identity.key);
      if (names.unmatched) this.unmatched.push(...names.unmatched);
      if (names.gap) this.gap ??= `instances[${index}] ${names.gap}.`;
    });
  }

  /** The key of the one machine that has the name, an `unknown` if several have, or nothing. */
  find(nodeName: string): string | Observation<never> | undefined {
    const name = this.listing.observer.cloud.shortenNodeName?.(nodeName) ?? nodeName;
    const key =
      this.matched.get(name) ?? this.fallback.get(name) ?? this.fallback.get(cutAtFirstDot(name));
    return key === SEVERAL
      ? this.doubtMatch(`Several machines have the name ${quoteText(name)}.`)
      : key;
  }

  /** Why the machine may exist although none has the name. */
  doubtAbsence(nodeName: string): Observation<never> | undefined {
    this.similarNames ??= new Map(
      [...this.matched.keys(), ...this.unmatched].flatMap((name) =>
        name ? [[blurName(name), name]] : [],
      ),
    );
    const similar = this.similarNames.get(blurName(nodeName));
    const detail =
      similar === undefined
        ? this.gap
        : `A machine has the name ${quoteText(similar)}, but the cloud's controller would not match it to this Node.`;
    return detail === undefined ? undefined : this.doubtMatch(detail);
  }

  private doubtMatch(detail: string): Observation<never> {
    const { matchHint } = this.listing.observer.cloud;
    return doubt("uncertain-match", matchHint ? `${detail} ${matchHint}` : detail);
  }
}
