import type { Provider } from "../provider.js";

const MISSING = /^the resource '_+' was not found/;
const FULL_QUOTA = /quota '_+' exceeded/;

/** Google's JSON errors, Compute's operations, googleapi and gaxios. */
export const gcp: Provider = {
  name: "gcp",
  shapes: [
    {
      when: { "error.code": /^\d+$/, "error.message": /./ },
      codes: ["error.errors.0.reason", "error.status"],
      message: "error.message",
      status: "error.code",
      retryAfter: "error.details.0.retryDelay",
    },
    {
      when: { kind: /#operation$/, "error.errors.0.code": /./ },
      codes: ["error.errors.0.code"],
      message: "error.errors.0.message",
    },
    // gaxios aborts a request when its own timeout is over.
    {
      when: { "config.timeout": /^[1-9]/, "cause.name": /^AbortError$/ },
      code: "TimeoutError",
      message: "",
    },
  ],
  formats: [
    /googleapi: Error (?<status>\d{3}): (?<message>.*?)(, (?<code>[a-z]+[A-Z]\w*)|$)/dgm,
    /GCE (?<status>\d{3}) - (?<code>\w+): /dg,
  ],
  rules: [
    // Compute sends both a rate limit and a full quota as 403.
    { reason: "throttled", says: /for quota (metric|group)/ },
    { reason: "quota-exceeded", says: FULL_QUOTA },
    { reason: "addresses-exhausted", code: /IpSpaceExhausted.*/ },
    { reason: "no-capacity", code: /.*ResourcePoolExhausted.*/ },
    { reason: "unauthenticated", says: /^api key/ },
    { reason: "blocked", says: /^constraint \S+ violated/ },
    {
      reason: "dependency-not-found",
      says: MISSING,
      subject: /\/(\w+Types|images|\w*networks|operations)\//,
      absentIfAsked: true,
    },
    {
      reason: "not-found",
      says: MISSING,
      // A thing inside a zone, a region or `global`. Any shorter path is a scope.
      subject: /^projects\/[^/]+\/(global|(zones|regions)\/[^/]+)\/\w+\/[^/]+$/,
    },
    { reason: "scope-not-found", says: MISSING },
  ],
  phrases: {
    "login-failed": /cannot fetch token/,
    "credentials-missing": /default credentials|gce metadata "_+" not defined/,
    "quota-exceeded": FULL_QUOTA,
    "no-capacity": /not have enough resources/,
  },
};
