import type { ErrorSource } from "../rule-types.js";

/** The kinds of error that the SDKs know. */
const TYPES = [
  "invalid_arguments",
  "quotas_exceeded",
  "transient_state",
  "permissions_denied",
  "out_of_stock",
  "denied_authentication",
  "precondition_failed",
  "unknown_resource",
];

/** Scaleway. */
export const scaleway: ErrorSource = {
  name: "scaleway",
  idPattern: /^[\da-f-]{8,36}$/i,
  shapes: [
    // { "type": "not_found", "resource": "instance_server", "resource_id": "5f0c1c2e" }
    {
      when: { type: /^not_found$/, resource_id: /./ },
      codes: ["type"],
      message: "message",
      subject: "resource_id",
      subjectKind: "resource",
    },
    { when: { type: new RegExp(`^(${TYPES.join("|")})$`) }, codes: ["type"], message: "message" },
  ],
  formats: [
    // scaleway-sdk-go: http error 403 Forbidden: No.
    // scaleway-sdk-go: resource instance_server with ID 5f0c1c2e is not found
    {
      marker: "scaleway-sdk-go: ",
      pattern: /scaleway-sdk-go: (http error (?<status>\d{3}) )?(?<message>.*)/dg,
    },
  ],
  rules: [
    // resource instance_server with ID 5f0c1c2e is not found
    {
      reason: "unproven-not-found",
      says: [/^resource \w+ with id \S+ is not found$/],
      absentIfAsked: true,
    },
    { reason: "unproven-not-found", codes: ["not_found"], subject: /./, absentIfAsked: true },
    { reason: "unproven-not-found", statuses: [404] },
    { reason: "busy", codes: ["transient_state"] },
    { reason: "unauthenticated", codes: ["denied_authentication"] },
    { reason: "unauthenticated", says: ["denied authentication"] },
    { reason: "blocked", says: ["precondition failed", "is locked"] },
  ],
};
