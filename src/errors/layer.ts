import type { ClientError, ErrorSource } from "./rule-types.js";

/**
 * One voice in a failure: a service's reply, or the remark that some wrapper put around it.
 * `failed to get server: status 503` has two layers. Whatever the input, every rule sees layers.
 */
export interface Layer {
  /** The layer's own words, names included. */
  readonly message: string;
  /** Whose layout the reply has. A wrapper's remark has none. */
  readonly provider?: ErrorSource | undefined;
  readonly status?: number | undefined;
  /** The service's codes for the error, the most specific first. */
  readonly codes?: readonly string[] | undefined;
  /** The message comes from a response body. */
  readonly hasBody?: boolean | undefined;
  /** What is missing, where the reply has a field for that. */
  readonly subject?: string | undefined;
  /** The service's word for that kind of thing, where the reply has a field for it. */
  readonly subjectKind?: string | undefined;
  /** Whose client printed the body, where it was found in a text. */
  readonly printedBy?: ErrorSource | undefined;
  /** See the field of this name in `ReplyFormat`. */
  readonly needsResource?: boolean | undefined;
  /** The name of the call, where the reply itself has it. */
  readonly operation?: string | undefined;
  readonly method?: string | undefined;
  readonly url?: string | undefined;
  readonly headers?: unknown;
  /** A wait that the body states, in seconds or as a date. */
  readonly retryAfter?: string | undefined;
  readonly clientError?: ClientError;
}

/** An error that has been read. */
export interface Failure {
  /** From the outermost in. */
  readonly layers: readonly Layer[];
  /** The errors inside all of those layers: a cause, or the members of an aggregate. */
  readonly members: readonly Failure[];
}
