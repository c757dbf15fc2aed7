import type { Provider } from "../provider.js";

const REFUSED_BY_POLICY =
  /because it is being terminated|denied the request|violates podsecurity|apply failed with \d+/;

/** The API server's `Status`, client-go's sentences for it, and etcd's that pass through. */
export const kubernetes: Provider = {
  name: "kubernetes",
  supplies: /^(secret|configmap|serviceaccount)s /,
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
    /(?<=^\t?|[:=\]] ?)(?<message>((node|pod|service(account)?|endpoint|secret|configmap|namespace|persistentvolume(claim)?)s|[a-z\d]+(?<!s)s\.[a-z\d.-]+) "_+" not found)(?! \w)/dgm,
    // The message of @kubernetes/client-node's ApiException.
    /HTTP-Code: (?<status>\d{3})\nMessage: .*\nBody: /dg,
  ],
  rules: [
    { reason: "scope-not-found", says: /^namespaces "_+" not found$/, absentIfAsked: true },
    { reason: "not-found", says: /^[\w.-]+ "_+" not found$/ },
    { reason: "conflict", code: /Expired|Gone/ },
    { reason: "blocked", status: ["4xx"], says: REFUSED_BY_POLICY },
    { reason: "server-error", code: /InternalError/, weak: true },
  ],
  phrases: {
    "wrong-endpoint": /server could not find the requested resource|no matches for kind/,
    unauthenticated: /client to provide credentials|must be logged in/,
    blocked: REFUSED_BY_POLICY,
    "invalid-request": /(?<=" )is invalid(?=:).*|rejected our request|request is too large/,
    unsupported: /not allow this method/,
    "bad-configuration": /unable to load in-cluster configuration|didn't match \w+ (format|region)/,
    conflict: /operation cannot be fulfilled|object has been modified|too old resource version/,
    busy: /object is being deleted.*|not found in the list of registered/,
    timeout: /in the time allotted|be completed at this time/,
    unavailable: /etcdserver: (leader changed|no leader)|no endpoints available/,
    "server-error": /prevented the request from succeeding/,
    "dependency-not-found": /(service|serviceaccount|secret|configmap) "_+" not found/,
  },
};
