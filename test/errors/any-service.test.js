import { describe, expect, test } from "vitest";
import { classifyError } from "../../src/errors/index.js";
import { examples, facts, ID, novaBody, reasonOf, reply } from "./support.js";

const SPELLINGS = [
  "making it: [N] No good",
  "Error: N-SomeCode, no good",
  "call N-SomeCode",
  'Error: N: {"message": "no good"}',
  "ServiceError: {'status': N, 'message': 'no good', 'extra': None}",
  "ServiceError: {u'status': N, u'message': \"it's no good\"}",
  "ServiceError: {'status': N, 'message': 'no go",
  "it said 'status': N",
  "No good. Status code: N.",
  "httpStatus=N",
  "odd. Status Code = 'N'.",
  "the status code was N",
  "No good (HTTP N)",
  "ApiException: (N)\nReason: odd",
  "the server returned N",
  "Request failed: N",
  "GET https://api.test/v2/things?page=2: N",
  'request failed - "N Service Words"',
  'sync: {"code": N, "state": "ERROR"}',
  "wanted 200, but got N instead",
];

describe.each(SPELLINGS)("the status in %j", (spelling) => {
  test.each([
    [400, "permanent"],
    [401, "auth"],
    [429, "retryable"],
    [503, "retryable"],
  ])("may be %i", (status, kind) => {
    const result = classifyError(spelling.replace(/\bN\b/, status));
    expect(result).toMatchObject({ kind, status });
  });

  test("proves no absence, unless the words after it name the resource", () => {
    const text = spelling.replace(/\bN\b/, 404);
    for (const resource of [undefined, "db"]) {
      expect(classifyError(`${text} web not found`, { resource }).kind).not.toBe("absent");
    }
  });
});

describe("numbers that are no status", () => {
  examples({
    unrecognized: [
      "kubelet[412]: odd",
      "main.go:404: odd",
      "it failed 500 times",
      "size: 500 GB",
      "port: 443: odd",
      "ports [500] are odd",
    ],
  });
});

describe("a code is known by its words", () => {
  const CODES = {
    throttled: ["WidgetCallsThrottled", "Throttling.User", "api_rate_limit_hit"],
    "quota-exceeded": ["WidgetQuotaExceeded", "WIDGET_LIMIT_REACHED", "QuotaExceed.Disk"],
    unauthenticated: [
      "InvalidAccessKeyId.NotFound",
      "TOKEN_EXPIRED",
      "AuthFailure.SignatureFailure",
    ],
    forbidden: ["WidgetAccessDenied", "Forbidden.Widget"],
    "already-exists": ["WidgetAlreadyExists", "duplicate_name"],
    "in-use": ["WidgetInUseByGadget"],
    busy: ["RESOURCE_NOT_READY", "IncorrectWidgetStatus"],
    "no-capacity": ["InsufficientWidgetCapacity", "ZONE_RESOURCE_POOL_EXHAUSTED"],
    "invalid-request": ["InvalidWidgetSize", "MissingWidgetName", "InvalidAdminUser"],
  };
  const inEveryPlace = (code) => [
    `call failed (${code}): odd`,
    `odd, code: ${code} and more`,
    reply(400, { errorCode: code, errorMessage: "Odd." }),
    { name: "Error", message: "odd", code },
  ];
  examples(
    Object.fromEntries(
      Object.entries(CODES).map(([reason, codes]) => [reason, codes.flatMap(inEveryPlace)]),
    ),
  );

  examples({
    throttled: ["RequestLimitExceeded: odd", "SlowDown"],
    timeout: ["java.net.SocketTimeoutException: odd"],
    "unproven-not-found": ["WidgetNotFound: odd", "code: PortNotFound"],
    // Names of functions, types and fields look like codes.
    unrecognized: [
      "InstanceExists: odd",
      "the InvalidWidget type is odd",
      "rate_limit_qps: odd",
      "x-QuotaExceeded: odd",
    ],
  });

  facts([["SkuNotAvailable: odd", { code: "SkuNotAvailable" }]]);
});

describe("everyday words", () => {
  examples({
    timeout: [
      "it did not attach within the allotted time",
      "timeout expired",
      "mount timeout for disk a",
    ],
    busy: ["another operation is running", "the widget is not ready"],
    temporary: ["odd, try again later", reply(400, "Odd. Please wait.")],
    "invalid-request": [
      "Bad Request",
      "the size must be even",
      "a name is required",
      "You must provide a name for the volume",
    ],
    "bad-configuration": ["the zone is not set", "no hosts defined"],
    unsupported: ["only TCP is supported"],
    "dependency-not-found": [
      "image ubuntu not found",
      "unable to find template a: vm 'a' not found",
    ],
    "credentials-missing": ["Missing credentials"],
  });

  test("vague words count only if nothing else does", () => {
    expect(reasonOf("connection refused: the token may be invalid")).toBe("connection-refused");
    expect(reasonOf(reply(403, "The account is locked"))).toBe("forbidden");
    expect(reasonOf(reply(503, "invalid upstream"))).toBe("unavailable");
    expect(reasonOf(new Error("invalid node", { cause: reply(404, novaBody()) }))).toBe(
      "not-found",
    );
  });

  test("a missing image is no dependency if it is what was asked for", () => {
    expect(reasonOf("image ubuntu not found", "ubuntu")).toBe("unproven-not-found");
  });

  test("words before a status refine it", () => {
    expect(reasonOf("Quota exceeded for cores (HTTP 403)")).toBe("quota-exceeded");
    expect(reasonOf("Quota exceeded for cores (HTTP 401)")).toBe("unauthenticated");
    expect(reasonOf(new Error("quota exceeded", { cause: reply(403, "No.") }))).toBe("forbidden");
  });
});

describe("a cause in single quotes", () => {
  examples({
    timeout: [
      "failed to refresh the token. Error = 'Post https://a.test: i/o timeout'",
      "got <Odd 'the call: timed out'>",
    ],
  });
});

test("an unknown API's own not-found is not blamed on the endpoint", () => {
  expect(reasonOf(reply(404, { message: "volume 7 not found" }))).toBe("unproven-not-found");
});

test.each([
  `Error: 404: ${JSON.stringify(novaBody())}`,
  JSON.stringify(novaBody()).replaceAll('"', "'"),
  `Instance ${ID} could not be found. (HTTP 404) (Request-ID: req-1)`,
])("a cloud's own words in a loose form prove only what was asked: %s", (text) => {
  expect(reasonOf(text)).toBe("unproven-not-found");
  expect(reasonOf(text, ID)).toBe("not-found");
  expect(classifyError(text, { resource: "web" }).kind).toBe("unknown");
});

describe("a code, and the sentence that explains it", () => {
  examples({
    busy: ["IncorrectInstanceState: The instance to which it is attached has stopped"],
    timeout: ["CheckDiskInUse: context deadline exceeded"],
  });
});

describe("a status that the words after it overrule", () => {
  examples({
    "quota-exceeded": [
      "fault: {Code:500 Message:Requested volume exceeds allowed gigabytes quota.}",
      `<HttpError 403 when requesting https://a.test/a returned "Quota 'CPUS' exceeded.">`,
    ],
    throttled: ['<HttpError 403 when requesting https://a.test/a returned "Rate Limit Exceeded">'],
    "already-exists": ["HTTP 500 response - Reason: VM 100 already exists"],
    "dependency-not-found": ["error 500: storage 'fast' does not exist"],
    "unproven-not-found": [
      'status code 410, Body: {"error":"widget deleted"}',
      "Error: 500 Configuration file 'nodes/a/qemu-server/100.conf' does not exist",
      "500 Internal Server Error: Configuration file 'nodes/a/qemu-server/100.conf' does not exist",
    ],
    blocked: ["Error 412: Constraint constraints/compute.a violated for project 1"],
    "server-error": ["the reply had the status '500 Internal Server Error'"],
  });
});

describe("everyday words with no status or code", () => {
  examples({
    unauthenticated: ["the API key is invalid", "The provided token is malformed"],
    forbidden: ["Permission 'a.b.get' denied on resource", "the user does not have access to it"],
    "addresses-exhausted": ["IP space of 'a' is exhausted."],
    timeout: ["the port did not come up within 2m"],
    temporary: ["It went wrong. Please retry."],
    "bad-configuration": [
      'exec: "tool": executable file not found in $PATH',
      "no a.yaml file found",
    ],
    aborted: ["RequestCanceled: request context canceled\ncaused by: context canceled"],
    unrecognized: ["Suggestion: Please retry or contact support"],
  });
});
