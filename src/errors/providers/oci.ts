import type { Provider } from "../provider.js";

/** Oracle Cloud. No reply of its proves absence: only an instance's own state does. */
export const oci: Provider = {
  name: "oci",
  shapes: [
    { when: { serviceCode: /./ }, codes: ["serviceCode"], message: "message" },
    { when: { code: /^[A-Z][a-z]/, name: /^$/ }, codes: ["code"], message: "message" },
  ],
  formats: [
    /Http Status Code: (?<status>\d{3})\. Error Code: (?<code>\w+)\. (?<message>.*)/dg,
    /Service error:(?<code>\w+)\. (?<message>.*?)(status code: (?<status>\d{3})|$)/dgm,
  ],
  rules: [
    { reason: "not-authorized-or-not-found", code: /.*NotAuthorizedOrNotFound|NamespaceNotFound/ },
    { reason: "forbidden", code: /NotAuthorized.*/ },
    {
      reason: "blocked",
      code: /Conflict|NotAllowed|SignUpRequired|ResourceLocked|InvalidatedRetryToken/,
    },
    { reason: "wrong-endpoint", code: /NotFound/ },
    { reason: "no-capacity", says: /out of host capacity/ },
  ],
  phrases: {
    "not-authorized-or-not-found":
      /notauthorizedornotfound|authorization failed or requested resource not found/,
    "credentials-missing": /a proper configuration for/,
    "login-failed": /failed to \w+ security token/,
    unavailable: /circuit breaker is open/,
  },
};
