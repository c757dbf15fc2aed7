import { classifyError } from "../errors/index.js";
import { Timeout } from "./waits.js";

/** A fault of `observe` or of a request to Kubernetes. Its message is safe to log. */
export class Failure extends Error {
  /** @param status - the API server's, if it answered */
  constructor(
    readonly source: "observe" | "kubernetes",
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

/** Ends a sentence about someone else's error. Its own text stays out, since it may hold credentials. */
export function explainError(error: unknown): string {
  if (error instanceof Timeout) return "there was no answer in time.";
  const { reason, hint } = classifyError(error);
  // A TypeError is classed as a crash, but here its class says more.
  if (reason !== "unrecognized" && reason !== "crashed") return `${reason}. ${hint}`;
  return `an unrecognized ${error instanceof Error ? error.constructor.name : "error"}, whose text is left out in case it holds a secret.`;
}
