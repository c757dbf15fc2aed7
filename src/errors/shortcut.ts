/** A short cut for the errors that a JavaScript client raises by itself, such as `ECONNREFUSED`. */
import { MAX_DEPTH, MAX_ERRORS } from "./read/budget.js";
import { findClientError } from "./read/client-errors.js";
import { isObject } from "./read/values.js";
import { REASONS } from "./reasons.js";
import type { ClientError } from "./rule-types.js";
import type { Classification } from "./types.js";

/** Node reports a failure to connect to each of a host's addresses as one aggregate. */
function allAgree(members: unknown, { reason }: ClientError): boolean {
  const agrees = (member: unknown) =>
    isObject(member) && findClientError(member)?.reason === reason;
  return Array.isArray(members) && members.length < MAX_ERRORS && members.every(agrees);
}

function classifyClientError({ reason, code }: ClientError): Classification {
  const { kind, hint } = REASONS[reason];
  return code ? { kind, reason, hint, code } : { kind, reason, hint };
}

/**
 * A short cut past the five stages. If the innermost cause is a known client error, nothing around
 * it can change the answer, so no text is read. `undefined` means that the stages are needed.
 */
export function classifyTransportError(outermost: unknown): Classification | undefined {
  try {
    let error = outermost;
    for (let depth = 0; depth <= MAX_DEPTH && isObject(error); depth++) {
      const { cause, errors } = error;
      if (cause == null) {
        const known = findClientError(error);
        // A wrapper, or the request's settings, may show that a cancellation was a timeout.
        if (!known || (known.reason === "canceled" && (depth > 0 || error.config))) break;
        if (errors !== undefined && !allAgree(errors, known)) break;
        return classifyClientError(known);
      }
      if (errors !== undefined) break;
      error = cause;
    }
  } catch {
    // The stages cope with an error that throws when it is read.
  }
  return undefined;
}
