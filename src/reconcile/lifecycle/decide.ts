import { isTerminating } from "../kube-object.js";
import { guardPatch, isReady, isUninitialized } from "../node.js";
import { decideDeletion } from "./deletion.js";
import type { NodeFacts } from "./facts.js";
import type { Round } from "./options.js";
import { holdAdopted } from "./pairing.js";
import { taintShutDown, untaintReady } from "./shutdown.js";
import { isNeverSeen, readSystemUuid, type Sighting, writeSighting } from "./sighting.js";
import { hold, type NodeDecision } from "./types.js";

const READY: NodeDecision = { action: "keep", reason: "node-ready", message: "The Node is Ready." };
const READY_BUT_ABSENT = hold(
  "ready-but-absent",
  "The cloud has no such instance, but the Node is Ready. If that lasts, check that the credentials see its project and region.",
);
const RUNNING: NodeDecision = {
  action: "keep",
  reason: "instance-running",
  message: "The Node is not Ready, but its instance exists and is not shut down.",
};
const TERMINATING: NodeDecision = {
  action: "keep",
  reason: "node-terminating",
  message: "The Node is already being deleted.",
};

/** The Node's action, with one patch for its taints and its annotation. */
export function decide(facts: NodeFacts, round: Round): NodeDecision {
  const decision = chooseAction(facts, round);
  // A patch would change the resourceVersion that the delete must send.
  if (decision.action === "delete") return decision;
  const annotations = writeSighting(facts.node, facts.stored, updateSighting(facts));
  const changes = annotations ? { ...decision.patch, metadata: { annotations } } : decision.patch;
  return changes ? { ...decision, patch: guardPatch(facts.node, changes) } : decision;
}

function chooseAction(facts: NodeFacts, round: Round): NodeDecision {
  const { node, observation, absence, refusal } = facts;
  if (refusal) return refusal;
  const untaint = isReady(node) ? untaintReady(node) : undefined;
  if (untaint) return untaint;
  if (facts.isAdopted)
    return holdAdopted(observation.state === "absent" ? observation.replacedBy : undefined);
  const absentSince = absence?.since ?? undefined;
  if (isReady(node)) return absentSince === undefined ? READY : READY_BUT_ABSENT;
  if (observation.state === "present")
    return observation.value.shutdown ? taintShutDown(node) : RUNNING;
  if (isTerminating(node)) return TERMINATING;
  if (absence && absentSince !== undefined)
    return decideDeletion({ ...facts, absence, absentSince }, round);
  // An observation that is written by hand may lack its cause.
  const { cause } = observation as { cause?: { reason: string; hint: string } | null };
  const why = cause ? `: ${cause.reason}. ${cause.hint}` : ".";
  return hold("instance-unknown", `The cloud did not say whether the instance exists${why}`);
}

function updateSighting({ node, observation, absence, sighting, scope }: NodeFacts): Sighting {
  const uid = node.metadata?.uid;
  if (!uid) return sighting;
  if (observation.state !== "present") {
    return absence?.outOfSight && !isNeverSeen(node, sighting)
      ? { ...sighting, outOfSight: true }
      : sighting;
  }
  const deleting = observation.value.deleting === true || undefined;
  // A new Node needs no record, and a patch now would conflict with the one that initialises it.
  if (isUninitialized(node)) return { deleting };
  const hasNamesake = observation.value.hasNamesake === true || undefined;
  return { group: scope.chooseGroup(uid), systemUuid: readSystemUuid(node), deleting, hasNamesake };
}
