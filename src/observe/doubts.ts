import type { Classification } from "../errors/index.js";
import type { Observation } from "./observation.js";

/** The ways in which a reply that is no error can still prove nothing. */
const DOUBTS = {
  "malformed-reply": {
    kind: "unknown",
    hint: "The reply is not what the API documents. Check the endpoint, and any proxy before it.",
  },
  "cell-down": {
    kind: "retryable",
    hint: "Nova cannot reach the cell or host of this server. Ask the cloud's operator.",
  },
  "incomplete-listing": {
    kind: "unknown",
    hint: "Only a listing with every page, from the instance's own region, can prove it absent.",
  },
  "resource-not-named": {
    kind: "unknown",
    hint: "Pass the ID or name that was asked for. Without it, nothing can be proved absent.",
  },
} as const satisfies Record<string, Pick<Classification, "kind" | "hint">>;

/** `detail` is a sentence to go before the usual hint. */
export function doubt(reason: keyof typeof DOUBTS, detail?: string): Observation<never> {
  const { kind, hint } = DOUBTS[reason];
  return { state: "unknown", cause: { kind, reason, hint: detail ? `${detail} ${hint}` : hint } };
}
