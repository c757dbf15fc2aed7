import type { ErrorReason } from "./reasons.js";

/**
 * What a failure means for the caller.
 *
 * - `retryable`: it may pass by itself; try again after a pause.
 * - `auth`: the credentials were refused, or lack a permission.
 * - `absent`: the service itself says that the thing addressed does not exist.
 * - `permanent`: the same request will fail until someone changes something.
 * - `unknown`: the evidence proves none of these.
 * @group The result
 */
export type ErrorKind = "retryable" | "auth" | "absent" | "permanent" | "unknown";

/**
 * A kind of thing that a cloud can say is missing. `other` is any kind that is not listed.
 * @group The result
 */
export type ResourceKind =
  "machine" | "volume" | "network-interface" | "address" | "network" | "load-balancer" | "other";

/**
 * What one failure means, and why.
 * @group The result
 */
export interface Classification {
  /** What the failure means for the caller. */
  readonly kind: ErrorKind;
  /** A more exact name, such as `dns-timeout`. It never changes its meaning; later releases may add more. */
  readonly reason: ErrorReason;
  /** What a person should check. It depends on the cloud and code, and never quotes the input. */
  readonly hint: string;
  /** Whose words decided, such as `openstack` or `oci`, where they are one provider's own. */
  readonly provider?: string;
  /** The HTTP status, if the failure states one. */
  readonly status?: number;
  /** The service's or the system's code, such as `ECONNREFUSED`: always one short token. */
  readonly code?: string;
  /**
   * With the kind `absent`: which kind of thing is missing, if the answer or the request's URL says.
   * A disk or an address often has its machine's name, so the name alone does not tell.
   */
  readonly missing?: ResourceKind;
  /** The object has changed since it was read, so the same request would fail again. Read it anew before a retry. */
  readonly needsFreshRead?: true;
  /**
   * How long the service asked the caller to wait. It does not prove that a retry can succeed. It comes from
   * a header in milliseconds such as `retry-after-ms`, `Retry-After`, a field such as Kubernetes'
   * `retryAfterSeconds`, the message or, when throttled, `RateLimit-Reset` and `X-RateLimit-Reset`.
   */
  readonly retryAfterMs?: number;
}

/**
 * What the caller knows about the request that failed.
 * @group Classifying
 */
export interface ClassifyOptions {
  /**
   * The ID or name that was asked for. A not-found answer that names something else is then not
   * `absent`; one that names nothing still may be. Many tools' answers are `absent` only with this option.
   */
  readonly resource?: string | undefined;
  /**
   * The present time in epoch milliseconds, for a wait that is stated as a date.
   * The default is the response's own `Date` header.
   */
  readonly now?: number | undefined;
}

/**
 * An HTTP response whose body has been read.
 * @group Classifying
 */
export interface HttpResponse {
  /** The status code. */
  readonly status: number;
  /** A plain object with names in any case, or pairs of name and value such as a `Headers`. */
  readonly headers?:
    | Readonly<Record<string, string | number | readonly string[] | undefined>>
    | Iterable<readonly [string, string]>
    | undefined;
  /** The body, as text or as parsed JSON. */
  readonly body?: unknown;
  /** The request's method. With `url`, it tells a lookup from a create or a login. */
  readonly method?: string | undefined;
  /** The request's URL or path. A not-found answer about something outside it is not `absent`. */
  readonly url?: string | undefined;
}

/**
 * How {@link retryDelayMs} spaces its attempts.
 * @group Retrying
 */
export interface RetryOptions {
  /** The first pause, which doubles with each attempt. Default: 1 second. */
  readonly baseMs?: number | undefined;
  /** The longest pause, unless the service asks for a longer one. Default: 5 minutes. */
  readonly maxMs?: number | undefined;
  /** Give up once this many attempts have failed. It does not limit `retryAuth`. Default: never. */
  readonly maxAttempts?: number | undefined;
  /** Retry `auth` failures too, slowly and for ever, until someone fixes the policy. Default: false. */
  readonly retryAuth?: boolean | undefined;
  /** Retry `unknown` failures as if they were `retryable`. Default: false. */
  readonly retryUnknown?: boolean | undefined;
  /**
   * A number from 0 to 1, such as `Math.random()`, that takes up to half off the pause, so that
   * callers who failed together do not return together. Default: 0.
   */
  readonly jitter?: number | undefined;
}
