import type { Provider } from "../provider.js";

const MISSING = /^the resource '_+' was not found/;

/** Google's JSON errors, Compute's operations, googleapi and gaxios. */
export const gcp: Provider = {
  name: "gcp",
  shapes: [
    {
      when: { "error.code": /^\d+$/, "error.errors.0.reason": /^/ },
      codes: ["error.errors.0.reason", "error.status"],
      message: "error.message",
      status: "error.code",
    },
    {
      when: { "error.code": /^\d+$/, "error.status": /^[A-Z_]+$/ },
      codes: ["error.details.0.reason", "error.status"],
      message: "error.message",
      status: "error.code",
      retryAfter: "error.details.0.retryDelay",
    },
    {
      when: { kind: /#operation$/, "error.errors.0.code": /^/ },
      codes: ["error.errors.0.code"],
      message: "error.errors.0.message",
    },
    // gaxios aborts a request when its own timeout is over.
    {
      when: { "config.timeout": /^[1-9]/, "cause.name": /^AbortError$/ },
      code: "TimeoutError",
      message: "message",
    },
  ],
  formats: [
    /googleapi: Error (?<status>\d{3}): (?<message>.*?)(?:, (?<code>[a-z]+[A-Z]\w*|forbidden|invalid)\b|$)/dgm,
    /googleapi: got HTTP response code (?<status>\d{3}) with body: ?/dg,
    /GCE (?<status>\d{3}) - (?<code>[A-Z_]+): /dg,
  ],
  rules: [
    // Compute sends both a rate limit and a full quota as 403.
    { reason: "throttled", code: /(userR|r)ateLimitExceeded|\w*RATE_(LIMIT_)?EXCEEDED/ },
    { reason: "throttled", says: /quota exceeded for quota (metric|group)/ },
    { reason: "quota-exceeded", code: /quotaExceeded|(dailyL|l)imitExceeded|QUOTA_EXCEEDED/ },
    { reason: "quota-exceeded", says: /^quota '_+' exceeded/ },
    { reason: "addresses-exhausted", code: /IP_SPACE_EXHAUSTED\w*/ },
    { reason: "no-capacity", code: /\w*RESOURCE_POOL_EXHAUSTED\w*/ },
    { reason: "unauthenticated", says: /^api key (not valid|expired)/ },
    { reason: "busy", code: /resourceNotReady|RESOURCE_NOT_READY/ },
    {
      reason: "in-use",
      code: /resourceInUseByAnotherResource|RESOURCE_IN_USE_BY_ANOTHER_RESOURCE/,
    },
    { reason: "already-exists", code: /alreadyExists|(RESOURCE_)?ALREADY_EXISTS/ },
    { reason: "blocked", says: /^constraint \S+ violated/ },
    { reason: "timeout", code: /TimeoutError/ },
    {
      reason: "scope-not-found",
      says: MISSING,
      subject: /^projects\/[^/]*(\/(zones|regions)\/[^/]*)?$/,
    },
    {
      reason: "dependency-not-found",
      says: MISSING,
      subject: /\/(\w+Types|images|family)\//,
      absentIfAsked: true,
    },
    {
      reason: "not-found",
      says: MISSING,
      subject: /^projects\/[^/]+\/(global|(zones|regions)\/[^/]+)\/\w+\/[^/]+$/,
    },
  ],
  phrases: {
    "login-failed": /cannot fetch token|invalid_(grant|client)|unauthorized_client/,
    "credentials-missing":
      /could not (find|load the) default credentials|gce metadata "_+" not defined/,
    "no-capacity": /zone_resource_pool_exhausted\w*|does not have enough resources available/,
  },
};
