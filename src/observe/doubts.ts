import { type Maybe } from "../shared/maybe.js";
import { reportMalformed } from "../shared/replies.js";
import type { Classification } from "../errors/index.js";
import type { ObservationReason } from "../errors/reasons.js";
import type { Diagnostic } from "../shared/result.js";
import type { Observation } from "./observation.js";

/** The ways in which a reply that is no error can still prove nothing. */
export const DOUBTS = {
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
  "invalid-option": {
    kind: "permanent",
    hint: "Fix the adapter's options, or the config that they came from.",
  },
  "addresses-unknown": {
    kind: "unknown",
    hint: "The machine exists, but the reply does not say which addresses its Node should have.",
  },
  "batch-not-found": {
    kind: "unknown",
    hint: "One unknown ID fails a whole EC2 batch. Ask with an instance-id filter, or for each ID alone.",
  },
  "other-kind": {
    kind: "unknown",
    hint: "What the cloud did not find is no machine, but something such as a disk or a network. Ask for the machine itself.",
  },
  "other-cloud": {
    kind: "unknown",
    hint: "The Node's machine is not one that this cloud's API holds, so its answers say nothing about it.",
  },
  "uncertain-match": {
    kind: "unknown",
    hint: "The listing does not show which machine is the Node's, if any.",
  },
} as const satisfies Record<ObservationReason, Pick<Classification, "kind" | "hint">>;

export type DoubtReason = keyof typeof DOUBTS;

/** An `unknown` observation. `detail` is a sentence to go before the usual hint. */
export function doubt(reason: DoubtReason, detail?: string): Observation<never> {
  const { kind, hint } = DOUBTS[reason];
  return { state: "unknown", cause: { kind, reason, hint: detail ? `${detail} ${hint}` : hint } };
}

/** The `unknown` observation for a reply or options that were refused, which names the first fault. */
export function doubtAbout({
  diagnostics,
}: {
  diagnostics: readonly Diagnostic[];
}): Observation<never> {
  const fault = diagnostics.find(({ severity }) => severity === "error");
  if (fault?.code === "malformed-reply") return doubt("malformed-reply", fault.message);
  if (fault?.code === "invalid-option") return doubt("invalid-option", fault.message);
  return doubt("addresses-unknown", [fault?.message, fault?.hint].join(" ").trim());
}

/** The `unknown` observation for a field that an observation needs and that is missing or unfit. */
export function doubtField(path: string, expected: string): Observation<never> {
  return doubtAbout(reportMalformed(path, expected));
}

/** The observation, with the ID or name that it is about. One of a machine that is present already has its provider ID. */
export function sayAbout<T>(about: Maybe<string>, seen: Observation<T>): Observation<T> {
  return about && seen.state !== "present" ? { ...seen, about } : seen;
}
