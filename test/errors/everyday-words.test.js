import { describe, expect, test } from "vitest";
import { classifyError } from "../../src/errors/index.js";
import { examples, reply } from "./support.js";

describe("running out of attempts is no quota, and hides no cause", () => {
  examples({
    timeout: [
      "polling: Max attempts exceeded",
      "polling: retry limit exceeded",
      "polling: the time limit reached",
      "the maximum number of retries exceeded",
      "it exceeds retry count",
      "we reached the maximum number of attempts",
      "giving up after 5 tries",
      "polling: ReadTimeout: no reply",
    ],
    "quota-exceeded": [
      "the disk limit was exceeded",
      "we reached the maximum allowed number of disks",
      "more than your current vCPU limit of 8",
      "giving up after 5 tries: quota exceeded",
    ],
    throttled: ["over the maximum number of calls per minute"],
    "invalid-request": ["retries exhausted: the size is invalid"],
  });
});

describe("a sentence that refuses", () => {
  examples({
    blocked: [
      "Cannot remove the last rule",
      "can't resize a root disk",
      "The port cannot be detached",
      reply(409, "Cannot remove the last rule"),
    ],
    conflict: [reply(409, "Cannot remove a rule until the rollout ends")],
    unrecognized: [
      "cannot attach it: exit status 1",
      "volume vol-1 should be available soon",
      "endpoint list is empty, requeueing",
    ],
    "in-use": ["the disk has 2 dependent snapshots"],
    unsupported: [
      "size big is not available in this zone",
      "IPv6 is not yet supported",
      "no host is compatible",
    ],
    "dependency-not-found": [
      "No image with a name or ID of 'a' exists.",
      "no usable subnets",
      "no security group found",
    ],
    "invalid-request": [
      "could not parse the range",
      "wrong value for size",
      "Bad widget request",
      "a pool needs at least one member",
      "Please specify a size",
      "the disk is in a different zone",
      "the name may not be blank",
      "the size should be greater than 0",
    ],
  });
});

describe("a 409 is retried only if neither its code nor its words blame the request", () => {
  const withCode = (code) => ({ statusCode: 409, body: { code, message: "No." } });
  examples({
    "invalid-request": [withCode("InvalidWidgetRequest"), withCode("WidgetSkuMismatch")],
    unsupported: ["Resizing is not supported (HTTP 409)"],
    busy: [withCode("InvalidWidgetState"), "Invalid state of the widget (HTTP 409)"],
    conflict: [withCode("WidgetChanged"), "The widget has changed (HTTP 409)"],
  });
});

describe("an object or a cloud that only needs time", () => {
  examples({
    busy: [
      "Invalid disk: its current status is: creating (HTTP 400)",
      "the disk is in the detaching state",
      "the machine has no valid address yet",
      "still connecting to the driver",
      "it cannot be updated because its status is 'UPDATE_PENDING'",
      "status should be ACTIVE but is PENDING_UPDATE",
      "1 node(s) had untolerated taint {node.cloudprovider.kubernetes.io/uninitialized: true}",
    ],
    "invalid-request": ["Invalid disk: its current status is: error (HTTP 400)"],
    "no-capacity": ["there is no Spot capacity available", "scheduling: No valid backend"],
    "network-error": ["Inaccessible host. It may not be available."],
  });
});

describe("credentials and permissions", () => {
  examples({
    unauthenticated: [
      "invalid bearer token",
      "bad username or password",
      "the password has expired",
      "the credentials were rejected",
    ],
    forbidden: ["the role lacks the required privileges"],
    "login-failed": ["failed to log in to the API"],
    "credentials-missing": ["run 'az login' to setup account"],
    "invalid-request": ["Invalid auth key for the transfer (HTTP 400)"],
    unrecognized: ["failed to login to the iSCSI target"],
  });
});

describe("a cloud's code that covers several causes, or has several spellings", () => {
  const dumped = (code, status) =>
    `ErrorResponse{HostId:"a.test", Code:"${code}", Message:"No."}, StatusCode:${status}}`;
  examples({
    "in-use": ["the disk is still attached (service_error)"],
    blocked: ["the disk is not attached (service_error)", "500 no - protection mode enabled"],
    "server-error": ["it broke (service_error)"],
    "unproven-not-found": [dumped("InvalidWidgetInstanceId.NotFound", 400)],
    busy: [dumped("OperationFailed.IdempotentTokenProcessing", 400)],
    "addresses-exhausted": [
      "All 5 non-reserved IP addresses of a have already been allocated",
      "the network does not have free IP space",
    ],
    "no-capacity": ["The amount available in the parent resource pool is insufficient."],
  });
});

test.each([
  ["IncorrectState: No.", /start, stop or detach/],
  ["googleapi: Error 403: No., accessNotConfigured", /Enable it/],
  ["rpc error: code = FailedPrecondition desc = No", /own log/],
  ['status 404: {"message": "No."}', /names something that is missing/],
])("the hint for %j names the cure", (text, cure) => {
  expect(classifyError(text).hint).toMatch(cure);
});
