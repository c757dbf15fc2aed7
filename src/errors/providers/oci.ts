import type { Provider } from "../provider.js";

/** Oracle Cloud. No reply of its proves absence: only an instance's own state does. */
export const oci: Provider = {
  name: "oci",
  shapes: [
    { when: { serviceCode: /^(?!None$)/ }, codes: ["serviceCode"], message: "message" },
    { when: { code: /^([A-Z][a-z]+)+$/, message: /^/ }, codes: ["code"], message: "message" },
  ],
  formats: [
    /Http Status Code: (?<status>\d{3})\. Error Code: (?<code>\w+)\. (?:Opc request id: \S* ?)?Message: (?<message>.*)/dg,
    /Service error: ?(?<code>\w+)\. (?<message>.*?)(?:\. http status code: (?<status>\d{3})|$)/dgm,
  ],
  rules: [
    {
      reason: "not-authorized-or-not-found",
      code: /(RelatedResource)?NotAuthorizedOrNotFound|NamespaceNotFound/,
    },
    { reason: "unauthenticated", code: /NotAuthenticated/ },
    { reason: "forbidden", code: /NotAuthorized|NotAuthorizedOrResourceAlreadyExists/ },
    { reason: "blocked", code: /Conflict|NotAllowed|SignUpRequired|ResourceLocked/ },
    { reason: "quota-exceeded", code: /LimitExceeded|QuotaExceeded/ },
    { reason: "busy", code: /(ExternalServer)?IncorrectState|LockConflict/ },
    { reason: "conflict", code: /NoEtagMatch/ },
    { reason: "throttled", code: /TooManyRequests/ },
    {
      reason: "invalid-request",
      code: /(Invalid|Missing)Parameter|CannotParseRequest|InvalidatedRetryToken/,
    },
    { reason: "wrong-endpoint", code: /NotFound/ },
    { reason: "no-capacity", says: /out of (host )?capacity/ },
  ],
  phrases: {
    "not-authorized-or-not-found":
      /notauthorizedornotfound.*|authorization failed or requested resource not found/,
    "credentials-missing":
      /did not find a proper configuration for|can not create client, bad configuration/,
    "login-failed": /failed to (get|renew) security token/,
    unavailable: /circuit ?breaker (is|has been) open/,
  },
};
