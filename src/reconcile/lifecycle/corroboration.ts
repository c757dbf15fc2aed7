/** What, besides the cloud's "not found", shows that a machine was meant to go. */
import { hasTaint } from "../node.js";
import type { NodeFacts } from "./facts.js";

interface Corroboration {
  /** Ends the sentence "The machine was meant to go: …". */
  readonly evidence: string;
  readonly holds: (facts: NodeFacts) => boolean;
}

/**
 * Only marks that come once the removal is decided. cluster-autoscaler's `DeletionCandidateOfClusterAutoscaler`
 * and Cluster API's `outdated-revision` taint can stay on a Node that runs on for days.
 */
const CORROBORATIONS: readonly Corroboration[] = [
  {
    evidence: "cluster-autoscaler has tainted the Node",
    holds: ({ node }) => hasTaint(node, "ToBeDeletedByClusterAutoscaler"),
  },
  {
    evidence: "Karpenter has tainted the Node",
    // The second is the key before Karpenter 1.0.
    holds: ({ node }) =>
      hasTaint(node, "karpenter.sh/disrupted") || hasTaint(node, "karpenter.sh/disruption"),
  },
  {
    evidence: "the Node has Cluster API's delete-machine annotation",
    holds: ({ node }) =>
      node.metadata?.annotations?.["cluster.x-k8s.io/delete-machine"] !== undefined,
  },
  {
    evidence: "it was last seen being deleted",
    holds: ({ sighting }) => sighting.deleting === true,
  },
  {
    evidence: "another machine has taken its name",
    // A clone, or another cluster's machine, that had the name all along has taken nothing.
    holds: ({ observation, sighting }) =>
      observation.state === "absent" &&
      observation.replacedBy !== undefined &&
      !sighting.hasNamesake,
  },
];

export function findCorroboration(facts: NodeFacts): string | undefined {
  return CORROBORATIONS.find(({ holds }) => holds(facts))?.evidence;
}
