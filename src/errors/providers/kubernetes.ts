import { ERROR_START, type ErrorSource } from "../rule-types.js";

/** `nodes` or `leases.coordination.k8s.io`: a plural, and any group. `address`, `status` and `alias` are no plurals. */
const RESOURCE = String.raw`[a-z][a-z\d]{2,60}(?<![siu]|ia)s(\.[a-z\d.-]+)?`;

const REFUSED_BY_ADMISSION = ["denied the request", "denied request", "violates podsecurity"];
/** A LimitRange, a ResourceQuota or a PriorityClass refuses with 403, as a missing permission does. */
const REFUSED_BY_LIMITS = [
  "failed quota",
  "usage per container",
  "usage per pod",
  "usage per persistentvolumeclaim",
  "no priorityclass with name",
];
const LIMITS_HINT =
  "The object breaks a rule of its namespace. Check its requests, limits and class against the LimitRange and ResourceQuota.";
const ADMISSION_HINT =
  "An admission webhook or policy refused the object. Change the request to suit it, or change the policy.";
const NAMESPACE_ENDING = ["because it is being terminated"];
const NAMESPACE_HINT = "The namespace is being deleted, and takes nothing new.";
const FIELD_OWNED = ["apply failed with"];
const FIELD_HINT = "Another manager owns the field. Leave it out, or apply with force.";
const WATCH_HINT =
  "The watch fell too far behind. List again, and watch from the new resourceVersion.";

/** The API server's `Status`, client-go's sentences for it, and etcd's that pass through. */
export const kubernetes: ErrorSource = {
  name: "kubernetes",
  // secrets "ca" not found
  dependencyMessages: /^((secret|configmap|serviceaccount)s |\w+classes\.)/,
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
    // nodes "web" not found
    // The server names a resource in the plural. A singular or a Kind is a miss in a client's cache.
    {
      marker: '" not found',
      pattern: new RegExp(
        String.raw`(${ERROR_START}|(?<=, ))(?<message>${RESOURCE} "_+" not found)(?! \w)`,
        "dgm",
      ),
    },
    // @kubernetes/client-node: HTTP-Code: 404\nMessage: Unknown API Status Code!\nBody: {...}
    { marker: "HTTP-Code: ", pattern: /HTTP-Code: (?<status>\d{3})\nMessage: .*\nBody: /dg },
    // Python: (404)\nReason: Not Found\nHTTP response headers: HTTPHeaderDict({...})\nHTTP response body: {...}
    {
      marker: "HTTP response body: ",
      pattern:
        /\((?<status>\d{3})\)\s+Reason: .*\s+HTTP response headers: .*\s+HTTP response body: /dg,
    },
  ],
  rules: [
    // namespaces "shop" not found
    {
      reason: "scope-not-found",
      says: [/^namespaces "_+" not found$/],
      absentIfAsked: true,
      hint: "The namespace does not exist. Create it, or correct its name.",
    },
    // nodes "web" not found
    { reason: "not-found", says: [/^[\w.-]+ "_+" not found$/] },
    { reason: "conflict", codes: ["Expired", "Gone"], hint: WATCH_HINT },
    { reason: "blocked", statuses: ["4xx"], says: REFUSED_BY_ADMISSION, hint: ADMISSION_HINT },
    { reason: "blocked", statuses: ["4xx"], says: NAMESPACE_ENDING, hint: NAMESPACE_HINT },
    { reason: "blocked", statuses: ["4xx"], says: FIELD_OWNED, hint: FIELD_HINT },
    { reason: "blocked", statuses: [403], says: REFUSED_BY_LIMITS, hint: LIMITS_HINT },
    { reason: "server-error", codes: ["InternalError"], yieldsTo: "any" },
  ],
  wordings: [
    {
      reason: "crd-missing",
      says: [
        "no matches for kind",
        "server doesn't have a resource type",
        "isn't valid for cluster",
        // the server could not find the requested resource (get widgets.example.com)
        {
          from: ["server"],
          pattern: /server could not find the requested resource \(\w+ \w+\.[\w.-]+( \S+)?\)/y,
        },
        // failed to list *v1beta1.Widget: the server could not find the requested resource
        {
          from: ["list"],
          pattern: /list \*v\d\w*\.\w+: the server could not find the requested resource/y,
        },
      ],
    },
    { reason: "connection-reset", says: ["very short watch"] },
    {
      reason: "quota-exceeded",
      says: ["mvcc: database space exceeded"],
      hint: "etcd is full. Compact and defragment it, then clear its alarm.",
    },
    {
      reason: "bad-configuration",
      says: ["is registered for version"],
      hint: "The program's scheme lacks this kind. Register it, or use a version that the program knows.",
    },
    {
      reason: "login-failed",
      says: ["getting credentials: exec"],
      hint: "The kubeconfig's credential command failed. Run it yourself to see why.",
    },
    { reason: "wrong-endpoint", says: ["server could not find the requested resource"] },
    { reason: "unauthenticated", says: ["client to provide credentials", "must be logged in"] },
    {
      reason: "forbidden",
      // User "web" cannot list resource "nodes"
      says: [{ from: ["user"], pattern: /user "_+" cannot \w+/y }, "attempting to grant rbac"],
    },
    // The rest is in the policy's own words, such as "forbidden" or "not authorized".
    {
      reason: "blocked",
      says: [
        {
          from: ["denied", "violates"],
          pattern: /(denied (the )?request|violates podsecurity).*/y,
        },
        "unable to validate against any",
      ],
      hint: ADMISSION_HINT,
    },
    { reason: "blocked", says: NAMESPACE_ENDING, hint: NAMESPACE_HINT },
    { reason: "blocked", says: REFUSED_BY_LIMITS, hint: LIMITS_HINT },
    { reason: "blocked", says: FIELD_OWNED, hint: FIELD_HINT },
    {
      reason: "invalid-request",
      says: [
        // Pod "web" is invalid: spec.x: Required value
        { from: ["is"], pattern: /(?<=" )is invalid:.*/y },
        "server rejected our request",
        "request is too large",
        "error validating data",
      ],
    },
    { reason: "unsupported", says: ["server does not allow this method"] },
    {
      reason: "bad-configuration",
      hint: "The client found no cluster to talk to. Give it a kubeconfig, or run it in a Pod with a service account.",
      says: ["unable to load in-cluster configuration", "no configuration has been provided"],
    },
    { reason: "conflict", says: ["operation cannot be fulfilled", "object has been modified"] },
    {
      reason: "conflict",
      says: ["too old resource version", "watch is too old"],
      hint: WATCH_HINT,
    },
    {
      reason: "busy",
      // object is being deleted: pods "web" already exists
      says: [
        { from: ["object"], pattern: /object is being deleted.*/y },
        "pod's disruption budget",
      ],
    },
    {
      reason: "timeout",
      says: ["response in the time allotted", "could not be completed at this time"],
    },
    {
      reason: "unavailable",
      says: [
        "etcdserver: leader changed",
        "etcdserver: no leader",
        "etcd cluster is unavailable",
        "apiserver is shutting down",
      ],
    },
    {
      reason: "unavailable",
      says: ["no endpoints available for service"],
      hint: "No Pod of that Service is ready. Check its Pods.",
    },
    // an error on the server ("...") has prevented the request from succeeding
    { reason: "server-error", says: ["an error on the server"] },
    {
      reason: "dependency-not-found",
      says: [
        // secret "ca" not found
        {
          from: ["service", "serviceaccount", "secret", "configmap"],
          pattern: /\w+ "_+" not found/y,
        },
      ],
    },
  ],
  hints: {
    "not-found":
      "The API server has no such object. If it should, check the name and the namespace.",
    forbidden: "Grant the service account this verb on this resource, in a Role or ClusterRole.",
    "wrong-endpoint":
      "The cluster does not serve this path. Check that the CRD or API version exists, then the server's URL.",
    "quota-exceeded": "The namespace's ResourceQuota is used up. Free something, or raise it.",
  },
};

/** @kubernetes/client-node ends a watch with a bare `Error("Gone")` whose `statusCode` is 410. */
export const endedWatch: ErrorSource = {
  shapes: [
    { when: { statusCode: /^410$/, message: /^Gone$/ }, impliedCode: "Gone", message: "message" },
  ],
  rules: [{ reason: "conflict", hint: WATCH_HINT }],
};
