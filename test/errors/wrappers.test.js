import { describe, expect, test } from "vitest";
import { WRAPPERS } from "../../src/errors/common/wrappers.js";
import { classifyError } from "../../src/errors/index.js";
import { examples, NODE_GONE_TEXT, reasonOf, reply } from "./support.js";

const WRAPPED = [
  "error processing service shop/web (retrying with exponential backoff): CAUSE",
  "error processing service shop/web (retrying in 5s): CAUSE",
  'Operation for "a" failed. No retries permitted until 2030-01-02 03:04:05.6 +0000 UTC m=+7.8 (durationBeforeRetry 2m2s). Error: CAUSE',
  'Error checking if PD ("a") is already attached to current node ("b"). Will continue and try detach anyway. err=CAUSE',
  "Error checking if volume is already attached: CAUSE",
  "failed to check whether the address is in use: CAUSE",
  "Warning  FailedMount  <invalid>  kubelet  failed: CAUSE",
  "error syncing 'web': CAUSE, requeuing",
  "* a.b: CAUSE\n\nTerraform does not automatically rollback in the face of errors.\nApply again to change your infrastructure.",
  '╷\n│ Error: Client Error:\n│\n│   on main.tf line 9, in resource "a" "b":\n│    9: resource "a" "b" {\n│\n│ CAUSE\n╵',
  "error running load balancer syncing routine: loadbalancer web does not exist: CAUSE",
  '"Temporary error received, adding PVC to claims in progress" err=CAUSE',
  'Mark PVC "shop/data" as resize as in progress failed: CAUSE',
  "Please retry or contact support for help: CAUSE",
  "CAUSE. Details: \"[{'message': \"It is invalid\", 'reason': 'invalid'}]\">",
  "CAUSE\nNeutron server returns request_ids: ['req-0a']",
  '{\n2030-01-02T03:04:05.6+0200 [DEBUG] plugin.a:   "at": 1\n2030-01-02T03:04:05.6Z } failed: CAUSE',
  '│ Error: CAUSE\n│\n│   with a.invalid,\n│   on config.tf line 9, in resource "a" "invalid":\n│    9: resource "a" "invalid" {',
];

describe.each(WRAPPED)("the cause decides inside %j", (text) => {
  test.each([
    ["something odd", "unrecognized"],
    ["the size is invalid", "invalid-request"],
    ["connection refused", "connection-refused"],
    [NODE_GONE_TEXT, "not-found"],
  ])("%s", (cause, reason) => {
    expect(reasonOf(text.replace("CAUSE", cause))).toBe(reason);
  });
});

test.each(WRAPPERS)("%s has an example", (wrapper) => {
  expect(WRAPPED.some((text) => wrapper.test(text.replaceAll("│", " ")))).toBe(true);
});

describe("an inner answer beats an outer status", () => {
  examples({
    forbidden: [
      reply(500, "AccessDenied: User a is not authorized to perform: ec2:CreateVolume"),
      "status code: 500, AccessDenied",
      "AccessDenied: No.\n\tstatus code: 403, request id: a\n\tstatus code: 500, request id: ",
      reply(503, { message: "access denied" }),
      'an error on the server ("AccessDenied: No.") has prevented the request from succeeding',
    ],
    "quota-exceeded": [reply(500, "Quota exceeded")],
    "server-error": [reply(500, "the value is invalid"), reply(500, "context canceled")],
  });
});

describe("a refusal by policy is no failure of the credentials", () => {
  const POLICY =
    "ValidatingAdmissionPolicy 'guard' with binding 'guard' denied request: user is not authorized to delete it";
  examples({
    blocked: [
      `nodes "web" is forbidden: ${POLICY}`,
      reply(403, {
        kind: "Status",
        reason: "Forbidden",
        code: 403,
        message: `nodes "web" is forbidden: ${POLICY}`,
      }),
      reply(422, {
        kind: "Status",
        reason: "Invalid",
        code: 422,
        message: `nodes "web" is forbidden: ${POLICY}`,
      }),
    ],
    forbidden: ['nodes "web" is forbidden: something odd'],
  });
});

describe("a crash is no bad value", () => {
  examples({
    crashed: [
      "panic: runtime error: invalid memory address or nil pointer dereference\n[signal SIGSEGV]\nmain.timeout(0x1)",
      "panic: runtime error: index out of range [1] with length 1",
      "panic: invalid argument to Intn",
      "panic: interface conversion: interface {} is nil, not string",
      'Observed a panic: "invalid memory address or nil pointer dereference"',
    ],
    unauthenticated: ["panic: Unauthorized"],
  });
});

test("only a conflict needs a fresh read", () => {
  const stale = 'Operation cannot be fulfilled on nodes "web": the object has been modified';
  for (const error of [
    stale,
    reply(412),
    "Cannot complete operation due to concurrent modification by another operation.",
  ])
    expect(classifyError(error)).toMatchObject({
      kind: "retryable",
      reason: "conflict",
      needsFreshRead: true,
    });
  for (const error of [reply(503), "server is locked (locked)"])
    expect(classifyError(error)).not.toHaveProperty("needsFreshRead");
});
