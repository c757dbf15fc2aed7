import type { Provider } from "./provider.js";
import type { Reason } from "./reasons.js";

/** One layer of a failure, be it a reply or a wrapper's remark, in the form that every rule reads. */
export interface Evidence {
  /** The layer's own words, names included. */
  readonly message: string;
  /** Whose layout or format this is. */
  readonly provider?: Provider | undefined;
  readonly status?: number | undefined;
  readonly codes?: readonly string[] | undefined;
  /** The message comes from a response body. */
  readonly hasBody?: boolean | undefined;
  readonly subject?: string | undefined;
  readonly method?: string | undefined;
  readonly url?: string | undefined;
  readonly headers?: unknown;
  /** A wait that the body states, in seconds or as a date. */
  readonly retryAfter?: string | undefined;
  /** An error that a client raised by itself, known by its code, name or exact message. */
  readonly clientError?: { readonly reason: Reason; readonly code?: string };
}

/** A failure's layers from the outermost in. They surround its members: a cause, or an aggregate's. */
export interface Failure {
  readonly layers: readonly Evidence[];
  readonly members: readonly Failure[];
}
