import type { Diagnostic } from "../result.js";

/** The codes of the planners' diagnostics. */
export const RECONCILE_CODES = [
  "clock-set-back",
  "invalid-option",
  "label-discarded",
  "no-compute-zones",
  "no-internal-ip",
  "no-volume-zones",
  "one-node-at-a-time",
  "provider-id-mismatch",
  "provider-id-missing",
  "rounds-overlap",
  "rounds-too-far-apart",
  "state-ignored",
  "unknown-option",
] as const;

/** The code of a planner's diagnostic. */
export type ReconcileCode = (typeof RECONCILE_CODES)[number];

/** A diagnostic whose code is listed above. */
export type ReconcileDiagnostic = Diagnostic & { readonly code: ReconcileCode };
