import type { ErrorSource } from "../rule-types.js";

/** Linode. Its not-found names nothing and is the same for a wrong path, so it proves no absence. */
export const linode: ErrorSource = {
  name: "linode",
  formats: [
    // linodego: [400] [label] Label must be unique
    // linodego: [404] Not found
    // Other clients bracket a status too, so a field's name or one of Linode's sentences must follow.
    { marker: "[40", pattern: /\[(?<status>40\d)\] (?=\[[\w.[\]]+\] |Not found|Linode )/dg },
  ],
  rules: [{ reason: "unproven-not-found", statuses: [404] }],
  wordings: [
    { reason: "busy", says: ["linode busy"] },
    {
      reason: "forbidden",
      says: ["oauth token is not authorized to use this endpoint"],
      hint: "The API token lacks a scope. Make one that may read and write this kind of resource.",
    },
  ],
};
