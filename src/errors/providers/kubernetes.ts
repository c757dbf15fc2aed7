import type { Provider } from "../provider.js";

const WRONG_PATH = /the server could not find the requested resource/;
const MISSING = /^[\w.-]+ "_+" not found$/;
const TERMINATING =
  /because it is being terminated|admission webhook "_*" denied|violates podsecurity|denied request/;

/** The API server's `Status`, client-go's sentences for it, and etcd's that pass through. */
export const kubernetes: Provider = {
  name: "kubernetes",
  shapes: [
    {
      when: { kind: /^Status$/ },
      codes: ["reason"],
      message: "message",
      status: "code",
      retryAfter: "details.retryAfterSeconds",
    },
  ],
  formats: [
    // The server names a resource in the plural. A singular or a Kind is a miss in a client's cache.
    /(?<=^|[:=\]] ?)(?<message>[a-z\d]+(?<![su])s(?:\.[a-z\d.-]+)? "_+" not found)(?! \w)/dgm,
    /HTTP-Code: (?<status>\d{3})\nMessage: .*\nBody: /dg,
  ],
  rules: [
    { reason: "wrong-endpoint", says: WRONG_PATH },
    { reason: "scope-not-found", says: /^namespaces "_+" not found$/, absentIfAsked: true },
    { reason: "not-found", says: MISSING },
    { reason: "already-exists", code: /AlreadyExists/ },
    { reason: "blocked", code: /Conflict/, says: /apply failed with \d+ conflicts?/ },
    { reason: "conflict", code: /Conflict/ },
    { reason: "stale-version", code: /Expired|Gone/ },
    { reason: "timeout", code: /Timeout|ServerTimeout/ },
    { reason: "invalid-request", code: /Invalid/ },
    { reason: "blocked", status: ["4xx"], says: TERMINATING },
    { reason: "server-error", code: /InternalError/, weak: true },
  ],
  phrases: {
    "wrong-endpoint": WRONG_PATH,
    unsupported:
      /no matches for kind|doesn't have a resource type|server does not allow this method/,
    unauthenticated: /asked for the client to provide credentials|must be logged in to the server/,
    forbidden: /is forbidden|cannot \w+ (resource|path) "_*"|server does not allow access/,
    blocked: TERMINATING,
    "invalid-request":
      /(?<=" )is invalid(?=:).*|server rejected our request|request (is|entity) too large/,
    conflict:
      /operation cannot be fulfilled on|the object has been modified|the server reported a conflict/,
    busy: /object is being deleted.*|not found in the list of registered csi drivers/,
    "stale-version":
      /too (old|large) resource version|continue parameter is too old|revision has been compacted/,
    throttled: /client rate limiter wait returned an error|would exceed context deadline/,
    timeout:
      /unable to return a response in the time allotted|could not be completed at this time|request did not complete within/,
    unavailable:
      /etcdserver: (leader changed|no leader)|currently unable to handle the request|no endpoints available for service|apiserver (is shutting down|not ready)/,
    "server-error": /internal error occurred|has prevented the request from succeeding/,
    "quota-exceeded": /database space exceeded/,
    "dependency-not-found":
      /(?<=webhook.{0,300})service "_+" not found|(serviceaccount|secret|configmap) "_+" not found/,
    "connection-refused": /connection to the server \S+ was refused/,
    "bad-configuration":
      /no configuration has been provided|unable to load in-cluster configuration/,
  },
};
