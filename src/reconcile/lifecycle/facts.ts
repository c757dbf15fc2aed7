/** Joins each entry with what earlier rounds, its Node's annotation and the other entries add to it. */
import { isSilent, isUninitialized, type KubeNode } from "../node.js";
import { trackAbsence } from "./absence.js";
import type { Memory } from "./memory.js";
import type { Round } from "./options.js";
import type { CheckedEntry } from "./pairing.js";
import { findNarrowerNames } from "./scope-name.js";
import { Scope, Tally } from "./scope.js";
import { readSighting, readSystemUuid, type Sighting } from "./sighting.js";
import type { Absence } from "./stored.js";

export const KEEP_LABEL = "cloud-provider-core/keep";

export interface NodeFacts extends Omit<CheckedEntry, "scope"> {
  /** What the Node's annotation says. */
  readonly stored: Sighting;
  /** The same, with a deletion that this round's absence shows to be under way. */
  readonly sighting: Sighting;
  readonly absence: Absence | undefined;
  /** A new machine's kubelet runs the Node, or may come back to it. */
  readonly isAdopted: boolean;
  readonly scope: Scope;
  /** The machines that vouch for the cloud: those seen beside this one or, failing that, its whole scope. */
  readonly peers: Tally;
}

export function hasKeepLabel(node: KubeNode): boolean {
  return node.metadata?.labels?.[KEEP_LABEL]?.toLowerCase() === "true";
}

/** Counts every Node into its scope. No Node can be decided until all have been counted. */
export function gatherFacts(
  entries: readonly CheckedEntry[],
  names: readonly string[],
  memory: Memory,
  round: Round,
): { facts: NodeFacts[]; scopes: Scope[] } {
  const [blindScopes, blindGroups] = [new Set(memory.blindScopes), new Set(memory.blindGroups)];
  const scopes = new Map<string, Scope>();
  const getScope = (name: string) =>
    getOrAdd(scopes, name, () => new Scope(name, blindScopes.has(name), round));
  for (const deletion of memory.deletions) getScope(deletion.scope).cap.addDeletion(deletion);

  const counted = entries.map((entry, index): NodeFacts => {
    const { node, observation, refusal } = entry;
    const scope = getScope(names[index] ?? "");
    const stored = readSighting(node);
    const isBeingDeleted = observation.state === "absent" && observation.deleting === true;
    const sighting = isBeingDeleted ? { ...stored, deleting: isBeingDeleted } : stored;
    const group = isUninitialized(node) ? undefined : sighting.group;
    const peers =
      group === undefined
        ? scope.all
        : getOrAdd(scope.groups, group, () => new Tally(blindGroups.has(group)));
    const absence = trackAbsence(entry, memory, round);
    const isAdopted = absence !== undefined && showsAdoption(entry, absence, sighting, round);
    const facts = {
      node,
      observation,
      refusal,
      stored,
      sighting,
      absence,
      isAdopted,
      scope,
      peers,
    };
    scope.cap.addNode(node);
    count(facts, scope.all, round);
    if (peers !== scope.all) count(facts, peers, round);
    return facts;
  });
  for (const scope of scopes.values()) {
    scope.caps.push(
      ...findNarrowerNames(scope.name, scopes.keys()).map((name) => getScope(name).cap),
    );
  }
  return {
    facts: counted.map((facts) => noteOutOfSight(facts, round)),
    scopes: [...scopes.values()],
  };
}

function getOrAdd<T>(map: Map<string, T>, key: string, create: () => T): T {
  const value = map.get(key) ?? create();
  map.set(key, value);
  return value;
}

function showsAdoption(
  { node, observation }: CheckedEntry,
  absence: Absence,
  sighting: Sighting,
  round: Round,
): boolean {
  const [before, now] = [sighting.systemUuid, readSystemUuid(node)];
  const hasNewUuid = before !== undefined && now !== undefined && before !== now;
  const hasNewKubelet = absence.adopted || hasNewUuid;
  if (observation.state === "absent" && observation.replacedBy !== undefined) {
    return !isSilent(node) || hasNewKubelet || sighting.outOfSight === true;
  }
  // The cloud's own record outweighs heartbeats that have stopped.
  if (observation.state === "absent" && observation.final && isSilent(node) && !hasNewUuid)
    return false;
  // Nothing shows that the new machine is still there, so a long silence ends the hold.
  return hasNewKubelet && round.now - (absence.silentSince ?? round.now) < round.silentForMs;
}

function count(
  { node, observation, absence, isAdopted, refusal }: NodeFacts,
  tally: Tally,
  round: Round,
): void {
  if (observation.state === "present") tally.present += 1;
  if (!absence || isAdopted || refusal || hasKeepLabel(node)) return;
  tally.missing += 1;
  // A final absence is the cloud's own record, so it is the Node's condition that is out of date.
  if (absence.final || isSilent(node)) return;
  // This counts from `firstAt`, which no `unknown` resets. Otherwise a flaky API could hide the
  // contradiction while another Node's absence grew long enough to delete it.
  if (round.now - absence.firstAt > round.readyAbsentForMs)
    tally.contradictedBy ??= node.metadata?.name ?? absence.uid;
}

/** Whether the cloud shows enough machines to prove that the credentials could see this Node's. */
export function showsPeers({ scope, peers }: NodeFacts, { minPresent }: Round): boolean {
  return scope.all.present >= minPresent && peers.present >= Math.min(1, minPresent);
}

/**
 * A working cloud says "not found", yet the Node has just sent a heartbeat. So the machine exists, and
 * these credentials cannot see it. While the cloud shows no machine, that says nothing about this one.
 */
function noteOutOfSight(facts: NodeFacts, round: Round): NodeFacts {
  const { absence, peers } = facts;
  if (absence?.aliveAt !== round.now || peers.wasBlind || !showsPeers(facts, round)) return facts;
  return { ...facts, absence: { ...absence, outOfSight: true } };
}
