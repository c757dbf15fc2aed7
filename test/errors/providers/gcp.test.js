import { examples, facts, reply } from "../support.js";

const json = (code, reason, message = "No.") =>
  reply(code, { error: { code, message, errors: [{ reason }] } });
const text = (code, reason, message = "No.") => `googleapi: Error ${code}: ${message}, ${reason}`;
const both = (...parts) => [json(...parts), text(...parts)];
const missing = (...paths) =>
  paths.flatMap((path) => both(404, "notFound", `The resource '${path}' was not found`));
const DISK_GONE = "The resource 'projects/p/zones/z/disks/web' was not found";
const operation = (code, message = "No.") =>
  reply(200, { kind: "compute#operation", error: { errors: [{ code, message }] } });
const gaxios = (timeout) => ({
  name: "Error",
  message: "The operation was aborted.",
  config: { timeout },
  cause: { name: "AbortError", message: "The operation was aborted." },
});

examples({
  "not-found": [
    ...missing(
      "projects/p1/zones/z1/instances/web",
      "projects/p1/regions/r1/addresses/web",
      "projects/p1/global/firewalls/web",
    ),
    "googleapi: Error 404: The resource 'projects/p/zones/z/disks/web' was not found",
  ],
  "scope-not-found": missing(
    "projects/p1",
    "projects/p1/zones/z1",
    "projects//zones/z1/instances/web",
    "projects/p1/zones//instances/web",
    "projects/p1/zones/z1/instances/",
    "projects/p1/zones/z1/instances/web/extra",
    "v1/projects/p1/zones/z1/instances/web",
  ),
  "dependency-not-found": missing(
    "projects/p/zones/z/machineTypes/big",
    "projects/p/global/images/os",
    "projects/p/global/networks/default",
    "projects/p/regions/r/subnetworks/default",
    "projects/p/zones/z/operations/operation-1",
  ),
  "wrong-endpoint": [
    json(404, "notFound", "Not Found"),
    "googleapi: got HTTP response code 404 with body: <!DOCTYPE html>\n<p>404.",
    reply(404, {
      kind: "compute#operationList",
      message: "No.",
      error: { errors: [{ code: "NOT_FOUND", message: DISK_GONE }] },
    }),
  ],
  throttled: [
    ...both(403, "rateLimitExceeded"),
    ...both(403, "userRateLimitExceeded"),
    ...both(403, "quotaExceeded", "Quota exceeded for quota metric 'Queries'"),
    "googleapi: Error 403: Quota exceeded for quota group 'Reads'\nMore details:",
    operation("RESOURCE_OPERATION_RATE_EXCEEDED"),
  ],
  "quota-exceeded": [
    "operation failed: Quota 'CPUS' exceeded.",
    ...both(403, "quotaExceeded"),
    "googleapi: Error 403: Quota 'CPUS' exceeded.  Limit: 8.0",
    operation("QUOTA_EXCEEDED"),
    operation("OTHER", "Quota 'CPUS' exceeded."),
  ],
  "addresses-exhausted": [
    operation("IP_SPACE_EXHAUSTED"),
    operation("IP_SPACE_EXHAUSTED_WITH_DETAILS"),
  ],
  "no-capacity": [
    operation("ZONE_RESOURCE_POOL_EXHAUSTED"),
    "GCE 503 - ZONE_RESOURCE_POOL_EXHAUSTED_WITH_DETAILS: No.",
    "The zone 'z' does not have enough resources available to fulfill the request.",
  ],
  busy: both(400, "resourceNotReady"),
  "in-use": both(400, "resourceInUseByAnotherResource"),
  "already-exists": both(409, "alreadyExists"),
  conflict: both(412, "conditionNotMet"),
  blocked: both(
    412,
    "conditionNotMet",
    "Constraint constraints/compute.vmExternalIpAccess violated for project 1.",
  ),
  unauthenticated: [json(400, "badRequest", "API key not valid.")],
  "invalid-request": [json(400, "badRequest", "Cannot name an API key so")],
  "login-failed": [
    "oauth2: cannot fetch token: 400 Bad Request",
    ...["invalid_grant", "invalid_client", "unauthorized_client"].map((error) =>
      reply(400, { error, error_description: "No." }),
    ),
    'oauth2: invalid_grant "No."',
  ],
  "credentials-missing": [
    "google: could not find default credentials",
    'metadata: GCE metadata "instance/service-accounts/default/token" not defined',
  ],
  timeout: [gaxios(50)],
  aborted: [gaxios(0), gaxios(undefined)],
  "not-a-failure": [reply(200, { kind: "compute#operation", status: "DONE" })],
});

facts([
  ...both(403, "quotaExceeded").map((error) => [
    error,
    { provider: "gcp", status: 403, code: "quotaExceeded" },
  ]),
  [
    { error: { code: 403, message: "No.", status: "PERMISSION_DENIED" } },
    { provider: "gcp", status: 403, code: "PERMISSION_DENIED" },
  ],
  ["GCE 400 - BAD_THING: No.", { provider: "gcp", status: 400, code: "BAD_THING" }],
]);

// google-gax 5 leaves the body in the message, and google-gax 4 keeps only gRPC's number.
function streamed(code, reason, words) {
  const message = JSON.stringify(json(code, reason, words).body, undefined, 2);
  return { message, code, response: { status: code, data: {} }, cause: { message, code } };
}
const numbered = (code, message = "No.") => ({ name: "Error", message, code, details: [] });

examples({
  "not-found": [streamed(404, "notFound", DISK_GONE), numbered(5, DISK_GONE)],
  "dependency-not-found": [streamed(400, "invalid", DISK_GONE), numbered(3, DISK_GONE)],
  throttled: [streamed(403, "rateLimitExceeded"), numbered(7, "Rate Limit Exceeded"), numbered(8)],
  forbidden: [streamed(403, "forbidden"), numbered(7)],
  unauthenticated: [numbered(16)],
  unavailable: [numbered(14)],
  "server-error": [numbered(13), streamed(500, "backendError")],
  busy: [
    operation("RESOURCE_NOT_READY"),
    text(400, "failedPrecondition", "Operation a is currently upgrading it"),
  ],
});
