/**
 * Checks that each observation belongs to its Node. Look-ups that finish out of order, paired with
 * Nodes by position, would otherwise delete a live Node on a dead one's answer.
 */
import { groupBy } from "../../shared/group-by.js";
import { quoteText } from "../../shared/result.js";
import { isJsonObject } from "../json.js";
import { namesMachine } from "../machine-id.js";
import type { KubeNode } from "../node.js";
import { hold, type LifecycleEntry, type NodeDecision } from "./types.js";

/** An entry whose observation can be used. One that could not is now `unknown`, and `refusal` says why. */
export interface CheckedEntry extends LifecycleEntry {
  readonly refusal?: NodeDecision | undefined;
}

const PAIRING_HINT = "Check how the Nodes are paired with their observations.";
const NO_ANSWER = {
  state: "unknown",
  cause: { kind: "unknown", reason: "unrecognized", hint: PAIRING_HINT },
} as const;
const MALFORMED = hold(
  "instance-unknown",
  "The entry has no observation that is present, absent or unknown. Pass one for each Node, and await it first.",
);

export function checkPairing(entries: readonly LifecycleEntry[]): CheckedEntry[] {
  const wellFormed = entries.map((entry) =>
    isObservation(entry.observation) ? entry : refuse(entry, MALFORMED),
  );
  const byOwnId = indexByMachine(wellFormed, ({ node }) => node.spec?.providerID);
  const byShownId = indexByMachine(wellFormed, ({ observation }) =>
    observation.state === "present" ? observation.value.providerId : undefined,
  );
  const findOwner = (providerId: string) =>
    byOwnId(providerId).find(({ id }) => namesMachine(id, providerId))?.entry;
  const names = new Set(entries.map(({ node }) => node.metadata?.name));
  // A Node with no provider ID could be any machine's, so only an answer about another Node is refused.
  const isAboutAnother = (node: KubeNode, about: string) =>
    !isAbout(node, about) &&
    (Boolean(node.spec?.providerID) || names.has(about) || byOwnId(about).length > 0);

  return wellFormed.map((entry) => {
    const { node, observation } = entry;
    const ownId = node.spec?.providerID;
    if (observation.state === "present") {
      const { providerId, name, nodeName } = observation.value;
      if (!providerId || (ownId && namesMachine(ownId, providerId))) return entry;
      const owner = findOwner(providerId);
      const hasOwnName = isNamed(node, nodeName ?? name);
      const hasAnothersName =
        !hasOwnName && (nodeName !== undefined || (name !== undefined && names.has(name)));
      if (!owner && !ownId && !hasAnothersName) return entry;
      const hasTakenName = !owner && hasOwnName;
      return refuse(
        entry,
        hasTakenName ? holdAdopted(providerId) : holdAnswerAboutAnother(providerId),
      );
    }
    if (observation.about && isAboutAnother(node, observation.about))
      return refuse(entry, holdAnswerAboutAnother(observation.about));

    const shown = ownId
      ? byShownId(ownId).find(({ id }) => namesMachine(ownId, id))?.entry
      : undefined;
    if (shown) {
      const message = `The Node's machine is present in the entry of ${quoteText(shown.node.metadata?.name ?? "")}. ${PAIRING_HINT}`;
      return refuse(entry, hold("observation-mismatch", message));
    }
    // Names need not be unique in a cloud. A namesake that has a Node of its own has replaced nothing.
    if (observation.state !== "absent" || observation.replacedBy === undefined) return entry;
    const isReplaced = isText(observation.replacedBy) && !findOwner(observation.replacedBy);
    return isReplaced
      ? entry
      : { ...entry, observation: { ...observation, replacedBy: undefined } };
  });
}

export function holdAdopted(newMachine: string | undefined): NodeDecision {
  const machine =
    newMachine === undefined ? "A new machine" : `The new machine ${quoteText(newMachine)}`;
  return hold(
    "machine-replaced",
    `${machine} has taken the Node's name, but a provider ID cannot change. ` +
      "If the old machine is gone, delete the Node and restart kubelet, so that it registers again.",
  );
}

function holdAnswerAboutAnother(machine: string): NodeDecision {
  return hold(
    "observation-mismatch",
    `The observation is about ${quoteText(machine)}, which is not this Node's machine. ${PAIRING_HINT}`,
  );
}

function refuse(entry: LifecycleEntry, refusal: NodeDecision): CheckedEntry {
  return { ...entry, observation: NO_ANSWER, refusal };
}

const isText = (value: unknown) => typeof value === "string" && value !== "";
const isTextIfGiven = (value: unknown) => value == null || typeof value === "string";

function isObservation(observation: unknown): boolean {
  if (!isJsonObject(observation)) return false;
  const { state, value, about } = observation;
  if (state === "present") return isJsonObject(value) && isTextIfGiven(value.providerId);
  return (state === "absent" || state === "unknown") && isTextIfGiven(about);
}

/** Such as "worker-1" for the Node "worker-1.example.com". */
function isNamed(node: KubeNode, name: unknown): boolean {
  const own = node.metadata?.name?.toLowerCase() ?? "";
  return typeof name === "string" && [own, own.split(".")[0]].includes(name.toLowerCase());
}

/** @param about - a provider ID, a bare ID, a resource's path or a name */
function isAbout(node: KubeNode, about: string): boolean {
  const ownId = node.spec?.providerID;
  if (about === ownId || isNamed(node, about)) return true;
  if (!ownId) return false;
  if (about.includes("://")) return namesMachine(ownId, about) || namesMachine(about, ownId);
  const ending = (about.startsWith("/") ? about : `/${about}`).toLowerCase();
  return (
    `/${ownId.toLowerCase()}`.endsWith(ending) ||
    namesMachine(ownId, ownId.slice(0, ownId.lastIndexOf("/") + 1) + about)
  );
}

/** Gives a function that finds the few entries whose ID could name the same machine as the one asked for. */
function indexByMachine(
  entries: readonly LifecycleEntry[],
  readId: (entry: LifecycleEntry) => string | undefined,
) {
  // A healthy cluster never asks, so the index is built on first use.
  let index: Map<string, { id: string; entry: LifecycleEntry }[]> | undefined;
  return (providerId: string) => {
    index ??= groupBy(
      entries.map((entry) => ({ id: readId(entry) ?? "", entry })).filter(({ id }) => id !== ""),
      ({ id }) => makeRoughKey(id),
    );
    return index.get(makeRoughKey(providerId)) ?? [];
  };
}

/** What all spellings of one machine's ID have in common. */
function makeRoughKey(providerId: string): string {
  const id = providerId.toLowerCase();
  // Every scale set has an instance 0, so on Azure the last part is not enough.
  if (id.startsWith("azure:")) return id.slice(id.indexOf("subscriptions/") + 1);
  const last = id.slice(id.lastIndexOf("/") + 1);
  // vSphere's UUID may have its first three groups byte-swapped, and a Robot server's number may follow "bm-".
  return id.startsWith("vsphere:") ? last.slice(-12) : last.replace(/^bm-/, "");
}
