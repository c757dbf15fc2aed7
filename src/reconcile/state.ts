import type * as z from "zod/mini";
import { readShape } from "../shared/schema.js";
import type { ReconcileDiagnostic } from "../shared/codes/reconcile.js";

/**
 * What a planner remembers between rounds: plain JSON, to be handed back as it is. Every later
 * release reads it. Damaged state, or a version from the future, is ignored with a warning.
 * @group Deleting Nodes
 */
export interface PlannerState {
  /** The version of the format. The other fields are the planner's own. */
  readonly version: number;
}

/**
 * The state that a caller handed back, or the warning that says why it cannot be used.
 * @internal
 */
export function readState<T>(
  schema: z.ZodMiniType<T>,
  state: unknown,
): { stored?: T; diagnostics: ReconcileDiagnostic[] } {
  if (state == null) return { diagnostics: [] };
  const code = "state-ignored";
  const read = readShape(schema, state, { code }, ["state"]);
  if (read.ok) return { stored: read.value, diagnostics: [] };

  const message = `The state was ignored, so every count starts again: ${read.diagnostics[0]?.message}`;
  const hint =
    typeof state === "string"
      ? "The state is still text. Pass it through JSON.parse first."
      : "Pass the `state` field of this planner's last result, unchanged.";
  return { diagnostics: [{ code, severity: "warning", message, hint, path: "state" }] };
}
