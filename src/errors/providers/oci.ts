import type { ErrorSource, Rule } from "../rule-types.js";

const RULES: readonly Rule[] = [
  {
    reason: "not-authorized-or-not-found",
    codes: ["NotAuthorizedOrNotFound", "RelatedResourceNotAuthorizedOrNotFound"],
  },
  {
    reason: "not-authorized-or-not-found",
    codes: ["NamespaceNotFound", "BucketNotFound"],
    statuses: [404],
  },
  { reason: "forbidden", codes: ["NotAuthorized", "NotAuthorizedOrResourceAlreadyExists"] },
  // Oracle documents Conflict as lasting, but some services use it for an object that is changing.
  { reason: "busy", codes: ["Conflict"], says: ["state transition", "try again later"] },
  {
    reason: "blocked",
    codes: ["Conflict"],
    hint: "The request conflicts with the resource's state, and a retry will not help. Check what else uses it.",
    yieldsTo: ["busy", "already-exists", "in-use"],
  },
  {
    reason: "blocked",
    codes: ["NotAllowed"],
    statuses: [403],
    hint: "Send this request to the tenancy's home region.",
  },
  { reason: "blocked", codes: ["SignUpRequired", "ResourceLocked", "InvalidatedRetryToken"] },
  { reason: "conflict", codes: ["NoEtagMatch", "LockConflict"] },
  { reason: "wrong-endpoint", codes: ["NotFound"] },
  { reason: "invalid-request", codes: ["InvalidParameter"], statuses: [404] },
  {
    reason: "no-capacity",
    says: ["out of host capacity"],
    hint: "The availability domain has no host for this shape. Wait, or try another domain or shape.",
  },
];

/** Oracle Cloud. No reply of its proves absence: only an instance's own state does. */
export const oci: ErrorSource = {
  name: "oci",
  shapes: [
    { when: { serviceCode: /./ }, codes: ["serviceCode"], message: "message" },
    // The SDK for Python: {'opc-request-id': '1/2', 'code': 'NotAuthenticated', 'status': 401}
    {
      when: { "opc-request-id": /./, code: /./ },
      codes: ["code"],
      message: "message",
      status: "status",
    },
    // A body with a code that no other cloud has.
    {
      when: { code: /NotAuthorizedOr|^NotAuthenticated$|^NamespaceNotFound$/ },
      codes: ["code"],
      message: "message",
      status: "status",
    },
  ],
  formats: [
    // Go: Http Status Code: 404. Error Code: NotAuthorizedOrNotFound. Opc request id: 1/2. Message: No.
    {
      marker: ". Error Code: ",
      pattern: /Http Status Code: (?<status>\d{3})\. Error Code: (?<code>\w+)\. (?<message>.*)/dg,
    },
    // Older Go: Service error:NotAuthorizedOrNotFound. No. http status code: 404
    {
      marker: "Service error:",
      pattern: /Service error:(?<code>\w+)\. (?<message>.*?)(status code: (?<status>\d{3})|$)/dgm,
    },
    // Terraform: Error: 409-Conflict, No.\nSuggestion: Please retry\nOPC request ID: 1/2
    // Its suggestion is the same for every error with that code, so the message ends before it.
    {
      marker: /Error:? \d{3}-[A-Z]/,
      pattern: /Error:? (?<status>\d{3})-(?<code>[A-Z]\w+)(?<message>[^]*?)(Suggestion:[^]*|$)/dg,
    },
  ],
  rules: RULES,
  wordings: [
    {
      reason: "not-authorized-or-not-found",
      says: ["notauthorizedornotfound", "authorization failed or requested resource not found"],
    },
    {
      reason: "unauthenticated",
      says: ["information to complete authentication"],
    },
    {
      reason: "addresses-exhausted",
      says: [
        // All 29 non-reserved IP addresses of 10.0.0.0/27 have already been allocated
        {
          from: ["non-reserved"],
          pattern: /non-reserved ip addresses .{0,200}already been allocated/y,
        },
      ],
    },
    { reason: "credentials-missing", says: ["did not find a proper configuration for"] },
    {
      reason: "login-failed",
      says: ["failed to get security token", "failed to renew security token"],
    },
  ],
  hints: {
    unauthenticated:
      "Check the user and tenancy OCIDs, the key and its fingerprint, the region and the machine's clock.",
    "quota-exceeded":
      "A service limit or a compartment's quota is used up. Free something, or ask for a higher limit.",
  },
};

/** OCI's usual body, `{ "code": "Conflict", "message": "No." }`, is many other services' too. */
export const ociLookalike: ErrorSource = {
  shapes: [
    {
      when: { code: /^[A-Z][a-z]/, name: /^$/ },
      codes: ["code"],
      message: "message",
      status: "status",
    },
  ],
  rules: RULES,
};
