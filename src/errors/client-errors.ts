import { PROVIDERS } from "./providers/index.js";
import { MAX_DEPTH, MAX_ERRORS } from "./read/budget.js";
import { type Fields, isObject } from "./read/values.js";
import { type Reason, REASONS } from "./reasons.js";
import type { Classification } from "./types.js";

type Known = Classification & { readonly reason: Reason };

const KNOWN = new Map<unknown, Known>();
for (const { clientErrors = {} } of PROVIDERS) {
  for (const [reason, { source }] of Object.entries(clientErrors) as [Reason, RegExp][]) {
    for (const key of source.split("|")) {
      const code = key.includes(" ") ? {} : { code: key };
      KNOWN.set(key, Object.freeze({ ...REASONS[reason], reason, ...code }));
    }
  }
}

/** The verdict on an error that a client raised by itself, whatever its cause may add. */
export function clientErrorOf(error: Fields): Known | undefined {
  return KNOWN.get(error.code) ?? KNOWN.get(error.name) ?? KNOWN.get(error.message);
}

/** Node reports a failure to connect to each of a host's addresses as one aggregate. */
function allAgree(members: unknown, { reason }: Known): boolean {
  const agrees = (member: unknown) => isObject(member) && clientErrorOf(member)?.reason === reason;
  return Array.isArray(members) && members.length < MAX_ERRORS && members.every(agrees);
}

/**
 * The verdict on a transport error, found without reading any text: the innermost cause decides,
 * and nothing around it could change that. `undefined` means that a full reading is needed.
 */
export function classifyQuickly(outermost: unknown): Classification | undefined {
  try {
    let error = outermost;
    for (let depth = 0; depth <= MAX_DEPTH && isObject(error); depth++) {
      const { cause, errors } = error;
      if (cause == null) {
        const known = clientErrorOf(error);
        // A wrapper may know that the cancellation was its own timeout.
        if (!known || (known.reason === "canceled" && depth > 0)) return undefined;
        return errors === undefined || allAgree(errors, known) ? known : undefined;
      }
      if (errors !== undefined) return undefined;
      error = cause;
    }
  } catch {
    // The full reading copes with what cannot be read.
  }
  return undefined;
}
