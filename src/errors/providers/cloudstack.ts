import type { ErrorSource } from "../rule-types.js";

/** Apache CloudStack, which has statuses of its own from 430 and from 530. */
export const cloudstack: ErrorSource = {
  name: "cloudstack",
  shapes: [
    { when: { errorcode: /^\d{3}$/, errortext: /./ }, message: "errortext", status: "errorcode" },
  ],
  formats: [
    // CloudStack API error 431 (CSExceptionErrorCode: 4350): No.
    {
      marker: "CloudStack API error ",
      pattern:
        /CloudStack API error (?<status>\d{3}) \(CSExceptionErrorCode: \d+\): (?<message>.*)/dg,
    },
  ],
  rules: [
    // It says this both of an ID that is malformed and of one that is gone.
    { reason: "unproven-not-found", statuses: [431], says: ["entity does not exist"] },
    {
      reason: "unsupported",
      statuses: [432],
      hint: "The command does not exist, or this account may not use it.",
    },
    { reason: "forbidden", statuses: [531] },
    { reason: "quota-exceeded", statuses: [532] },
    { reason: "no-capacity", statuses: [533] },
    { reason: "unavailable", statuses: [534] },
    { reason: "quota-exceeded", statuses: [535], yieldsTo: ["no-capacity"] },
    { reason: "in-use", statuses: [536, 537] },
  ],
  wordings: [{ reason: "unauthenticated", says: ["unable to verify user credentials"] }],
};
