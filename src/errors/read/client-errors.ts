/** The errors that a JavaScript client raises by itself, such as `ECONNREFUSED`. */
import type { ClientError } from "../rule-types.js";
import { SOURCES } from "../sources.js";
import type { AnyObject } from "./values.js";

const CLIENT_ERRORS = new Map<unknown, ClientError>();
for (const { clientErrors = [] } of SOURCES) {
  for (const { reason, codes = [], messages = [] } of clientErrors) {
    for (const code of codes) CLIENT_ERRORS.set(code, { reason, code });
    for (const message of messages) CLIENT_ERRORS.set(message, { reason });
  }
}

/** What an error is by its own code, name or exact message, whatever its cause may add. */
export function findClientError({ code, name, message }: AnyObject): ClientError | undefined {
  return CLIENT_ERRORS.get(code) ?? CLIENT_ERRORS.get(name) ?? CLIENT_ERRORS.get(message);
}
