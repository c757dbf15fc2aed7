import type { ErrorSource } from "../rule-types.js";

/** IBM Cloud's VPC and IAM services, and its storage driver. */
export const ibm: ErrorSource = {
  name: "ibm",
  shapes: [
    // { "errors": [{ "code": "over_quota", "message": "No." }], "trace": "0a-1b" }
    {
      when: { trace: /./, "errors.0.code": /./ },
      codes: ["errors.0.code"],
      message: "errors.0.message",
    },
    // IAM: { "errorCode": "BXNIM0415E", "errorMessage": "Provided API key could not be found." }
    { when: { errorCode: /^BXN/ }, codes: ["errorCode"], message: "errorMessage" },
  ],
  formats: [
    // {Code:FailedToPlaceOrder, Type:ProvisioningFailed, Description:No., BackendError:No., RC:500}
    {
      marker: "BackendError:",
      pattern:
        /Code: ?(?<code>\w+), (Type: ?\w*, )?Description:(?<message>.{0,2000}?), RC: ?(?<status>\d{3})/dg,
    },
  ],
  rules: [
    { reason: "unauthenticated", says: ["api key could not be found"] },
    { reason: "login-failed", codes: ["BXNIM*"], statuses: [400, 401, 404] },
    {
      reason: "unproven-not-found",
      codes: ["not_found", "instance_not_found", "volume_not_found"],
      statuses: [404],
      absentIfAsked: true,
    },
    { reason: "busy", codes: ["*update_conflict"] },
    // The driver gives 500 for whatever its backend refused.
    {
      reason: "server-error",
      statuses: [500],
      hasBody: false,
      yieldsTo: [
        "throttled",
        "quota-exceeded",
        "unauthenticated",
        "forbidden",
        "already-exists",
        "invalid-request",
      ],
    },
  ],
  wordings: [{ reason: "unauthenticated", says: ["provided api key could not be found"] }],
};
