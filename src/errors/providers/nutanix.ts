import type { ErrorSource } from "../rule-types.js";

/** Nutanix Prism Central's v3 API. */
export const nutanix: ErrorSource = {
  name: "nutanix",
  shapes: [
    // { "code": 404, "message_list": [{ "reason": "ENTITY_NOT_FOUND", "message": "No." }] }
    {
      when: { "message_list.0.reason": /./ },
      codes: ["message_list.0.reason"],
      message: "message_list.0.message",
      status: "code",
      subjectKind: "kind",
    },
  ],
  rules: [
    { reason: "unproven-not-found", codes: ["ENTITY_NOT_FOUND"], absentIfAsked: true },
    { reason: "conflict", codes: ["CONCURRENT_REQUESTS_NOT_ALLOWED"] },
  ],
  wordings: [{ reason: "unauthenticated", says: ["invalid nutanix credentials"] }],
};
