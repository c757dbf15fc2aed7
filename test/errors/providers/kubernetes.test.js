import { examples, facts, NODE_GONE_TEXT, reply, statusBody } from "../support.js";

const status = (code, reason, message = "No.") => reply(code, statusBody(code, reason, message));
const GONE = JSON.stringify(statusBody(404, "NotFound", NODE_GONE_TEXT));
const apiException = (code, body) =>
  Object.assign(
    new Error(
      `HTTP-Code: ${code}\nMessage: Unknown API Status Code!\nBody: ${JSON.stringify(body)}\nHeaders: {"a":"b"}`,
    ),
    { code, body },
  );
const fluent = (status, statusText, more) => ({ ok: false, status, statusText, ...more });

examples({
  "not-found": [
    status(404, "NotFound", NODE_GONE_TEXT),
    status(404, "NotFound", 'storageclasses.storage.k8s.io "timeout" not found'),
    ...[
      "nodes",
      "pods",
      "services",
      "serviceaccounts",
      "endpoints",
      "secrets",
      "configmaps",
      "persistentvolumes",
      "persistentvolumeclaims",
      "leases.coordination.k8s.io",
      "storageclasses.storage.k8s.io",
    ].map((kind) => `${kind} "web" not found`),
    `Error from server (NotFound): ${NODE_GONE_TEXT}`,
    `E0102 03:04:05.000006 1 a.go:1] ${NODE_GONE_TEXT}, requeuing`,
    apiException(404, GONE),
    apiException(404, GONE).message,
    fluent(404, "Not Found", { data: JSON.parse(GONE) }),
    { response: { statusCode: 404, body: JSON.parse(GONE) } },
  ],
  "unproven-not-found": [
    'node "web" not found',
    'Node "web" not found',
    'storageclass.storage.k8s.io "fast" not found',
    'widget.example.com "web" not found',
    'alias "web" not found',
    'status "web" not found',
    reply(404, { kind: "PodStatus", message: NODE_GONE_TEXT }),
    'cached nodes "web" not found',
    'Ingress.networking.k8s.io "web" not found',
    'Endpoints.example.com "web" not found',
    `${NODE_GONE_TEXT} in the cache`,
    'nodes "" not found',
  ],
  "scope-not-found": [
    status(404, "NotFound", 'namespaces "shop" not found'),
    'namespaces "shop" not found',
  ],
  "dependency-not-found": [
    ...["service", "serviceaccount", "secret", "configmap"].map(
      (kind) => `failed: ${kind} "web" not found`,
    ),
    status(
      500,
      "InternalError",
      'Internal error occurred: failed calling webhook "a": service "hook" not found',
    ),
  ],
  "wrong-endpoint": [
    status(404, "NotFound", "the server could not find the requested resource"),
    status(404, "NotFound", `proxy: ${NODE_GONE_TEXT}`),
    status(404, "NotFound", `${NODE_GONE_TEXT} here`),
    "the server could not find the requested resource (get nodes web)",

    apiException(404, "404 page not found\n"),
  ],
  conflict: [
    status(409, "Conflict"),
    status(410, "Expired"),
    status(410, "Gone"),
    'Operation cannot be fulfilled on nodes "web": StorageError',
    "the object has been modified; please apply your changes",
    "too old resource version: 1 (2)",
  ],
  "already-exists": [status(409, "AlreadyExists"), 'nodes "web" already exists'],
  busy: [
    'object is being deleted: pods "web" already exists',
    "driver name x not found in the list of registered CSI drivers",
  ],
  blocked: [
    'pods "web" is forbidden: failed quota: small: must specify limits.cpu',
    status(403, "Forbidden", "maximum cpu usage per Container is 1"),
    status(409, "Conflict", "Apply failed with 12 conflicts"),
    status(
      403,
      "Forbidden",
      "unable to create new content in namespace a because it is being terminated",
    ),
    status(400, "", 'admission webhook "a" denied the request: no'),
    'pods "web" is forbidden: violates PodSecurity "restricted:latest"',
    `admission webhook "a" denied the request: ${NODE_GONE_TEXT}`,
  ],
  "quota-exceeded": [
    status(403, "Forbidden", 'pods "web" is forbidden: exceeded quota: small'),
    'pods "web" is forbidden: exceeded quota: small',
  ],
  forbidden: [
    status(403, "Forbidden", 'cannot list resource "resourcequotas"'),
    'nodes is forbidden: User "a" cannot list resource "nodes"',
  ],
  unauthenticated: [
    "the server has asked for the client to provide credentials",
    "You must be logged in to the server",
    apiException(401, undefined),
  ],
  unsupported: ["the server does not allow this method on the requested resource"],
  "bad-configuration": [
    "unable to load in-cluster configuration",
    `ProviderID "a" didn't match expected format "b"`,
    `ProviderID "a" didn't match supported region "b"`,
  ],
  "invalid-request": [
    "etcdserver: request is too large",
    status(422, "Invalid"),
    'Pod "web" is invalid: spec.x: Invalid value: 0: timed out',
    'Pod "web" is invalid: [spec.a: Required value, spec.b: Not found: "x"]',
    "the server rejected our request for an unknown reason",
    fluent(400, "Bad Request"),
  ],
  timeout: [
    status(500, "ServerTimeout"),
    "the server was unable to return a response in the time allotted",
    "The get operation against nodes could not be completed at this time",
  ],
  unavailable: [
    "etcdserver: leader changed",
    "etcdserver: no leader",
    'no endpoints available for service "hook"',
  ],
  "server-error": [
    status(500, "InternalError"),
    status(500, "", NODE_GONE_TEXT),
    status(500, "", "denied the request"),
    `Internal error occurred: ${NODE_GONE_TEXT}`,
    'an error on the server ("unknown") has prevented the request from succeeding',
    JSON.stringify(statusBody(500, "", NODE_GONE_TEXT)),
  ],
  "network-error": [fluent(400, "fetch failed")],
  "connection-refused": [fluent(400, "fetch failed", { e: { code: "ECONNREFUSED" } })],
  "crd-missing": [
    'no matches for kind "Widget" in version "v1"',
    "the server could not find the requested resource (get widgets.example.com)",
    "failed to list *v1beta1.Widget: the server could not find the requested resource",
  ],
});

facts([
  [statusBody(409, "Conflict", "No."), { provider: "kubernetes", status: 409, code: "Conflict" }],
  [apiException(503, "down").message, { provider: "kubernetes", status: 503 }],
]);
