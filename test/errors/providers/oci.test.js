import { examples, facts, reply } from "../support.js";

const body = (status, code, message = "No.") => reply(status, { code, message });
const sdk = (statusCode, serviceCode, message) =>
  Object.assign(new Error(message), { statusCode, serviceCode });
const go = (status, code) =>
  `Error returned by Compute Service. Http Status Code: ${status}. Error Code: ${code}. Opc request id: 1/2. ` +
  `Message: instance x not found\nOperation Name: GetInstance\nTimestamp: 2024-01-02`;
const oldGo = (status, code) =>
  `Service error:${code}. It failed. http status code: ${status}. Opc request id: 1`;

examples({
  "not-authorized-or-not-found": [
    body(404, "NotAuthorizedOrNotFound"),
    body(400, "RelatedResourceNotAuthorizedOrNotFound"),
    body(404, "NamespaceNotFound"),
    sdk(404, "NotAuthorizedOrNotFound", "instance x not found"),
    go(404, "NotAuthorizedOrNotFound"),
    oldGo(404, "NotAuthorizedOrNotFound"),
    "Service error:NotAuthorizedOrNotFound. instance not found",
    "lookup failed with NotAuthorizedOrNotFound",
    "Authorization failed or requested resource not found.",
  ],
  unauthenticated: [body(401, "NotAuthenticated")],
  forbidden: [body(403, "NotAuthorized"), body(409, "NotAuthorizedOrResourceAlreadyExists")],
  blocked: [
    body(409, "Conflict"),
    body(403, "NotAllowed"),
    body(403, "SignUpRequired"),
    body(409, "ResourceLocked"),
    body(409, "InvalidatedRetryToken"),
  ],
  "wrong-endpoint": [
    body(404, "NotFound"),
    go(404, "NotFound"),
    "Service error:NotFound. No.",
    sdk(404, "None", "<html>"),
  ],
  "quota-exceeded": [body(400, "LimitExceeded"), body(400, "QuotaExceeded")],
  busy: [body(409, "IncorrectState"), body(409, "ExternalServerIncorrectState")],
  conflict: [body(412, "NoEtagMatch"), body(409, "LockConflict")],
  throttled: [body(429, "TooManyRequests"), "rate limited(read) for operation: GetInstance"],
  "invalid-request": [body(404, "InvalidParameter"), body(400, "CannotParseRequest")],
  "no-capacity": [
    body(500, "InternalError", "Out of host capacity."),
    sdk(500, "InternalError", "Out of host capacity."),
  ],
  "server-error": [go(500, "InternalServerError"), oldGo(500, "InternalServerError")],
  unsupported: [body(501, "MethodNotImplemented")],
  "credentials-missing": ["bad configuration: did not find a proper configuration for tenancy"],
  "login-failed": ["failed to renew security token: no"],
  unavailable: ["circuit breaker is open"],
});

facts([
  [go(404, "NotFound"), { provider: "oci", status: 404, code: "NotFound" }],
  [oldGo(429, "TooManyRequests"), { provider: "oci", status: 429, code: "TooManyRequests" }],
  [body(500, "Boom"), { status: 500, code: "Boom" }],
  [{ name: "Error", code: "Boom", status: 500 }, { status: 500 }],
  [body(500, "someBoom"), { status: 500, code: "someBoom" }],
]);

const terraform = (head, words) =>
  `│ Error: ${head}\n│ Error Message: ${words}\n│ Suggestion: Please try again later, the limit exceeded`;
const python = (status, code, words) =>
  `ServiceError: {'opc-request-id': '1/2', 'code': '${code}', 'message': '${words}', 'status': ${status}}`;

examples({
  "not-authorized-or-not-found": [
    terraform("404-NotAuthorizedOrNotFound", "a not found"),
    python(404, "NotAuthorizedOrNotFound", "No."),
  ],
  "invalid-request": [terraform("400-InvalidParameter", "No."), "Error: 400-InvalidParameter, No."],
  blocked: [terraform("409-Conflict", "No.")],
  busy: [terraform("409-Conflict", "Invalid state transition from Updating")],
  "no-capacity": [
    terraform("500-InternalError", "Out of host capacity."),
    python(500, "InternalError", "Out of host capacity."),
  ],
});
