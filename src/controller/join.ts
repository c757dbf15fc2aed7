/** Joined listings, of two projects or two clouds, give a Node several entries. This makes one of them. */
import { doubt } from "../observe/doubts.js";
import type { KubeNode, LifecycleEntry } from "../reconcile/index.js";
import { groupBy } from "../shared/group-by.js";

/** What `observe` may give, if it is written in JavaScript. The planner holds a Node whose observation is malformed. */
type GivenEntry = Partial<LifecycleEntry> | null | undefined;

interface LooseObservation {
  readonly state?: string;
  readonly value?: { providerId?: string; shutdown?: boolean } | null;
  readonly cause?: { reason?: string } | null;
  readonly final?: boolean;
  readonly replacedBy?: string;
}

const NO_ENTRY = {
  state: "unknown",
  cause: { kind: "unknown", reason: "unrecognized", hint: "observe gave no entry for it." },
} as const;

const identifyNode = (node: KubeNode | undefined) => node?.metadata?.uid ?? node?.metadata?.name;
const readObservation = (entry: GivenEntry) => (entry?.observation ?? {}) as LooseObservation;

/**
 * The highest counts: a machine is absent only if no listing shows it and none is in doubt, but for one
 * that says it is another cloud's. Of two absences, the one that says more comes from the machine's own project.
 */
function rateEntry(entry: GivenEntry): number {
  const { state, value, cause, final, replacedBy } = readObservation(entry);
  if (cause?.reason === "other-cloud") return 0;
  if (state === "absent") return final ? 3 : replacedBy ? 2 : 1;
  if (state !== "present") return 4;
  return value?.shutdown ? 5 : 6;
}

function chooseEntry(node: KubeNode, entries: GivenEntry[]): LifecycleEntry {
  const [best] = entries.sort((a, b) => rateEntry(b) - rateEntry(a));
  const [observation, scope] = [best?.observation ?? NO_ENTRY, best?.scope];
  const { state, value } = readObservation(best);
  if (state !== "present" || !value) return { node, observation, scope };
  const hasNamesake = entries
    .map(readObservation)
    .some(
      (other) => other.replacedBy ?? (other.value && other.value.providerId !== value.providerId),
    );
  if (!hasNamesake) return { node, observation, scope };
  if (node.spec?.providerID)
    return {
      node,
      observation: { ...observation, state, value: { ...value, hasNamesake } },
      scope,
    };
  // A provider ID cannot be changed, so a new Node gets neither machine's.
  return {
    node,
    observation: doubt("uncertain-match", "Several listings have a machine of the Node's name."),
    scope,
  };
}

/** One entry for each of `nodes`, paired by UID. A Node that has none is `unknown`. */
export function joinEntries(
  nodes: readonly KubeNode[],
  given: readonly unknown[],
): LifecycleEntry[] {
  const byUid = groupBy(given as GivenEntry[], (entry) => identifyNode(entry?.node));
  return nodes.map((node) => chooseEntry(node, byUid.get(identifyNode(node)) ?? []));
}
