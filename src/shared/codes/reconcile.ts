import type { Diagnostic } from "../result.js";
import type { CodeTable } from "./row.js";

/** The codes of the planners' diagnostics. */
export const RECONCILE_CODES = {
  "clock-set-back": {
    severity: "warning",
    summary: "This round is dated before the last one.",
    explanation:
      "The option now is earlier than the now of the round that made the state. Every absence is counted from zero again. Check the clock.",
  },
  "label-discarded": {
    severity: "warning",
    summary: "A label that the cloud gives is not put on the Node.",
    explanation:
      "One of the instance's additional labels is not a valid label, or is under kubernetes.io or k8s.io, which are reserved. " +
      "The Node gets the others.",
  },
  "machine-of-another-node": {
    severity: "error",
    summary: "A new Node was paired with a machine that is plainly another's.",
    explanation:
      "planNodeUpdate gives the Node no provider ID, since that cannot be undone. The machine was found for another Node, or its name differs " +
      "and so does its UUID, its IP or its place in a series such as worker-1, worker-2. Check how Nodes are paired with observations. " +
      "If the machine is right, give kubelet --provider-id or --node-ip.",
  },
  "no-compute-zones": {
    severity: "error",
    summary: "The compute service lists no available zone.",
    explanation:
      "Every working cloud has a zone, so the list cannot show whether volume topology is safe. Keep the present setting until the service is up.",
  },
  "no-volume-zones": {
    severity: "error",
    summary: "The volume service lists no available zone.",
    explanation:
      "Every working cloud has a zone, so the list cannot show whether volume topology is safe. Keep the present setting until the service is up.",
  },
  "one-node-at-a-time": {
    severity: "warning",
    summary: "The planner was given one Node, and needs them all.",
    explanation:
      "The call has one Node, and either its absence is plain or the state holds other Nodes' absences. The other Nodes show whether " +
      "the cloud can be believed, so no dead Node would go. Pass every Node of the cluster in one call.",
  },
  "provider-id-mismatch": {
    severity: "error",
    summary: "The Node names another machine than the instance.",
    explanation:
      "The Node's provider ID cannot change, so it gets nothing from this instance. Check how Nodes are paired with observations.",
  },
  "provider-id-missing": {
    severity: "error",
    summary: "The Node has no provider ID, and does not get one.",
    explanation:
      "It is an error if neither a new Node nor its instance has an ID. It is a warning for a Node without the uninitialized taint, " +
      "which kubelet sets when it registers with --cloud-provider=external.",
  },
  "rounds-overlap": {
    severity: "warning",
    summary: "This round started before the last one ended.",
    explanation:
      "roundStartedAt is before the last round's now, so the round adds no time to an absence. " +
      "Run one round at a time, and take the time afresh in each.",
  },
  "rounds-too-far-apart": {
    severity: "warning",
    summary: "The pause since the last round was too long to count across.",
    explanation:
      "The pause reached maxRoundGapMs, so every plain absence is counted from zero again. If that happens in each round, no Node " +
      "goes without the cloud's record of a deletion. Run rounds more often, or raise the option.",
  },
  "state-ignored": {
    severity: "warning",
    summary: "The stored state cannot be used.",
    explanation:
      "The state is unparsed text, damaged, or from a later release. Every count starts again. " +
      "Pass the state of the planner's last result, unchanged.",
  },
  "time-in-seconds": {
    severity: "warning",
    summary: "A time looks as if it were in seconds.",
    explanation:
      "The planners take milliseconds. " +
      "With now in seconds no wait ever ends, and a wait given in seconds is a thousand times too short. Multiply by 1000.",
  },
} as const satisfies CodeTable;

/** The code of a planner's diagnostic. */
export type ReconcileCode = keyof typeof RECONCILE_CODES;

/** A diagnostic whose code is listed above. */
export type ReconcileDiagnostic = Diagnostic & { readonly code: ReconcileCode };
