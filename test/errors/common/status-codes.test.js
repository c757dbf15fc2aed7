import { expect, test } from "vitest";
import { classifyResponse } from "../../../src/errors/index.js";
import { examples, facts, reply } from "../support.js";

const STATUSES = {
  "not-a-failure": [200, 204, 299],
  "wrong-endpoint": [300, 302, 410],
  "invalid-request": [400, 413, 415, 422, 499],
  unauthenticated: [401],
  forbidden: [403],
  "unproven-not-found": [404],
  unsupported: [405, 406, 501, 505],
  "proxy-auth-required": [407, 511],
  timeout: [408, 504],
  conflict: [409, 412],
  busy: [423, 425],
  throttled: [429],
  "server-error": [500, 507, 599],
  unavailable: [502, 503],
  unrecognized: [100],
};

test.each(Object.entries(STATUSES))("a status alone can be %s", (reason, statuses) => {
  for (const status of statuses)
    expect(classifyResponse({ status })).toMatchObject({ reason, status });
});

const refusals = (message) =>
  [400, 403, 409, 412, 413, 422].map((status) => reply(status, message));
const clauses = (word) => [
  word,
  `failed: ${word}`,
  `err=${word}`,
  `${word}: boom`,
  `failed: ${word}, requeuing`,
];
const names = (word) => [`server ${word}: boom`, `failed: ${word} has no address`];

examples({
  throttled: [
    ...refusals("Rate limit exceeded"),
    reply(400, "The request was throttled"),
    "client rate limiter Wait failed",
    "the request was throttled",
  ],
  "quota-exceeded": [
    ...refusals("Quota exceeded for ports"),
    ...[
      "It exceeds your limit",
      "Exceeded the allowed quota",
      "exceeding the quota",
      "Limit reached",
      "Limit exceeded",
    ].map((words) => reply(400, words)),
    "quota exceeded",
  ],
  "already-exists": [reply(409, "It already exists"), reply(400, "It already exists")],
  "in-use": [
    reply(409, "It is in use"),
    reply(400, "It is already attached"),
    "address already in use",
  ],
  "server-error": [
    ...["invalid value", "not found", "connection refused"].map((words) => reply(500, words)),
    "status code: 500",
    "unexpected status 500",
    "status_code=500",
    "StatusCode: 500",
    "HTTP 500",
    "HTTP/1.1 500",
    "response code 500",
    "got 500 Internal Server Error",
  ],
  unauthenticated: [
    ...clauses("Unauthorized"),
    "Authentication failed",
    "got 401 Unauthorized",
    reply(401, "Quota exceeded"),
  ],
  forbidden: [
    ...clauses("Forbidden"),
    "Access denied",
    "you are not authorized",
    "got 403 Forbidden",
  ],
  "login-failed": ["failed to authenticate", "unable to re-authenticate"],
  "proxy-auth-required": ["Proxy Authentication Required"],
  timeout: [
    ...clauses("timeout"),
    "timed out waiting for the condition",
    "Gateway Timeout",
    "Request Timeout",
    "timeout of 50ms exceeded",
    "timeout waiting for it",
    "timeout while it ran",
    "timeout exceeded",
  ],
  unavailable: ["Bad Gateway", "Service Unavailable"],
  unsupported: ["Method not allowed"],
  conflict: ["got 409 Conflict"],
  "wrong-endpoint": [
    "404 page not found",
    "status 404 not found",
    "status 404 page not found",
    ...["message", "error", "detail", "title"].map((key) => reply(404, { [key]: "No." })),
    reply(404, { error: { message: "No." } }),
    reply(404, "{ not JSON"),
    reply(404, '["No."]'),
  ],
  "unproven-not-found": [
    "instance not found",
    "it could not be found",
    "it does not exist",
    "status 404 means it was not found",
    reply(404, " \n"),
    reply(404, {}),
  ],
  unrecognized: [
    ...["unauthorized", "forbidden", "timeout"].flatMap(names),
    "404 of 503",
    "port http 443",
    "status 5000",
    "status 500-web",
    "my-status 500",
    "v1.500 Internal",
    "1503 Service",
  ],
});

facts([
  ["POST: 503 Service Unavailable", { status: 503 }],
  ["POST: 429 Too Many Requests", { status: 429 }],
  ["POST: 504 Gateway Timeout", { status: 504 }],
  ["POST: 502 Bad Gateway", { status: 502 }],
  [
    reply(400, { error: "invalid_scope", error_description: "No." }),
    { status: 400, code: "invalid_scope" },
  ],
]);
