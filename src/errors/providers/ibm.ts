import { MISSING_THING } from "../common/status-codes.js";
import type { ErrorSource } from "../rule-types.js";

const POWER_CALL = String.raw`\[(?<method>[A-Z]+) /pcloud/[^\]\s]*\]\[(?<status>\d{3})\] \w+\s+`;

/** IBM Cloud's VPC, PowerVS and IAM services, and its storage driver. */
export const ibm: ErrorSource = {
  name: "ibm",
  shapes: [
    // { "errors": [{ "code": "over_quota", "message": "No." }], "trace": "0a-1b" }
    {
      when: { trace: /./, "errors.0.code": /./ },
      codes: ["errors.0.code"],
      message: "errors.0.message",
    },
    // The SDK for Go prints its whole response: { "StatusCode": 404, "Headers": {}, "Result": { "errors": [], "trace": "0a" } }
    {
      when: { StatusCode: /^\d{3}$/, "Result.errors.0.code": /./ },
      codes: ["Result.errors.0.code"],
      message: "Result.errors.0.message",
      status: "StatusCode",
      subject: "Result.errors.0.target.value",
    },
    // IAM: { "errorCode": "BXNIM0415E", "errorMessage": "Provided API key could not be found." }
    { when: { errorCode: /^BXN/ }, codes: ["errorCode"], message: "errorMessage" },
  ],
  formats: [
    // The storage driver: {Code:FailedToPlaceOrder, Description:No., RC:500}. Older ones have a Type and a BackendError too.
    // For the API's errors: {Trace Code:0a, Code:volume_not_found, Description:No., RC:404 Not Found.The ID 'r006-1' is unknown.}
    {
      marker: ", RC:",
      pattern: new RegExp(
        String.raw`Code: ?(?<code>\w+), (Type: ?\w*, )?Description:(?<message>.{0,2000}?), RC: ?(?<status>\d{3})` +
          String.raw`([^}'\n]{0,200}'(?<subject>_+)')?[^}\n]{0,400}`,
        "dg",
      ),
    },
    // PowerVS: [GET /pcloud/v1/volumes/{volume_id}][404] pcloudVolumesGetNotFound  &{Code:0 Description:No. Error:no Message:}
    // Newer releases print the body as JSON.
    {
      marker: " /pcloud/",
      pattern: new RegExp(
        String.raw`${POWER_CALL}&\{Code:\d+ Description:(?<message>.{0,2000}?) Error:[^}\n]*\}`,
        "dg",
      ),
    },
    { marker: " /pcloud/", pattern: new RegExp(POWER_CALL, "dg") },
  ],
  rules: [
    { reason: "login-failed", codes: ["BXNIM*"], statuses: [400, 401, 404] },
    { reason: "unproven-not-found", codes: ["*not_found"], absentIfAsked: true },
    { reason: "unproven-not-found", statuses: [404], says: [MISSING_THING], absentIfAsked: true },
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
