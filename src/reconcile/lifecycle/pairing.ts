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
  const byOwnId = indexByMachine(wellFormed);
  const findOwner = (providerId: string) =>
    byOwnId(providerId).find((entry) => namesMachine(readOwnId(entry), providerId));
  const shownElsewhere = findShownElsewhere(wellFormed);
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

    const shown = shownElsewhere.get(entry);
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

const readOwnId = ({ node }: LifecycleEntry) => node.spec?.providerID ?? "";

/** For each entry that does not show its Node's machine, the first other entry that does. */
function findShownElsewhere(entries: readonly LifecycleEntry[]) {
  const shown = new Map<LifecycleEntry, LifecycleEntry>();
  const unseen = entries.filter(({ observation }) => observation.state !== "present");
  if (unseen.length === 0) return shown;
  const byOwnId = indexByMachine(unseen);
  for (const entry of entries) {
    const id = entry.observation.state === "present" && entry.observation.value.providerId;
    if (!id) continue;
    for (const owner of byOwnId(id)) {
      if (!shown.has(owner) && namesMachine(readOwnId(owner), id)) shown.set(owner, entry);
    }
  }
  return shown;
}

/** Gives a function that finds the few entries whose Node's ID could name the machine that is asked for. */
function indexByMachine(entries: readonly LifecycleEntry[]) {
  // A healthy cluster never asks, so the index is built on first use.
  let index: Map<string, LifecycleEntry[]> | undefined;
  return (providerId: string) => {
    index ??= groupBy(entries.filter(readOwnId), (entry) => makeRoughKey(readOwnId(entry)));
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
