import type { Provider } from "../provider.js";

const REFUSALS = [400, 403, 409, 412, 413, 422];
const RATE = /rate[ -]limit(ed|er| exceeded)|too many requests|(provider|request|was) throttled/;
const QUOTA =
  /quota (exceeded|has been)|exceed(s|ed|ing)? .{0,60}(quota|limit)|limit (exceeded|reached)/;
const EXISTS = /already exists/;
const IN_USE = /(already|is) (in use|attached)/;

/** What all services have in common: the usual codes, the statuses, and everyday words. */
export const common: Provider = {
  shapes: [{ when: { error_description: /./ }, codes: ["error"], message: "error_description" }],
  formats: [
    // `status code: 404` or `HTTP/1.1 404`, but not in a path or a query.
    /(?<![\w./?&-])(status([ _]?code)?|response code|http(\/[\d.]+)?)[ :=]{1,3}(?<status>[45][0-3]\d)(?![\w-])/dgi,
    // `404 Not Found`: without its words, a number could be anything.
    /(?<![\w./=-])(?<status>[45]\d\d) (?=Bad |Unauthorized|Forbidden|Not |Conflict|Too |Internal |Service |Gateway )/dg,
  ],
  rules: [
    // What no message can change.
    { reason: "throttled", status: [429] },
    { reason: "throttled", code: /.*(Throttl.*|RateLimitExceeded|RateExceeded)|TooManyRequests.*/ },
    { reason: "quota-exceeded", code: /.*(Quota|Limit|Count)(Exceeded|Reached).*|OverQuota/ },
    { reason: "already-exists", code: /.*(Exists|Duplicate).*/ },
    { reason: "in-use", code: /.*(InUse|Already(Attached|Assigned|Allocated|Used)).*/ },
    { reason: "busy", code: /.*(Incorrect.*State|InProgress|NotReady).*/ },
    { reason: "login-failed", code: /Invalid(Grant|Client)|UnauthorizedClient/ },
    { reason: "unauthenticated", code: /Unauthorized|(Un|Not)Authenticated/ },
    { reason: "unauthenticated", status: [401] },
    { reason: "proxy-auth-required", status: [407, 511] },

    // Services refuse for all these reasons under the same few statuses, so the words come first.
    { reason: "throttled", status: REFUSALS, says: RATE },
    { reason: "quota-exceeded", status: REFUSALS, says: QUOTA },
    { reason: "forbidden", code: /Forbidden|(Access|Permission)Denied.*|AuthorizationFailed/ },
    { reason: "forbidden", status: [403] },
    { reason: "already-exists", status: REFUSALS, says: EXISTS },
    { reason: "in-use", status: REFUSALS, says: IN_USE },
    { reason: "timeout", code: /.*Timeout.*|DeadlineExceeded/ },
    { reason: "invalid-request", code: /Invalid(Parameter.*|Argument|Input)?|OutOfRange/ },
    { reason: "unsupported", code: /Unimplemented|Unsupported.*/ },
    { reason: "conflict", code: /Conflict/ },
    { reason: "conflict", status: [409, 412] },
    { reason: "busy", status: [423, 425] },
    { reason: "timeout", status: [408, 504] },
    { reason: "unavailable", status: [502, 503] },
    { reason: "unsupported", status: [405, 406, 501, 505] },

    // A 404 that no provider's rule has claimed is never absence.
    { reason: "dependency-not-found", status: [404], code: /.+NotFound/ },
    { reason: "wrong-endpoint", status: [404], hasBody: true },
    {
      reason: "wrong-endpoint",
      status: [404],
      says: /^(404 )?(page )?not found|default backend|not be routed/,
    },
    { reason: "unproven-not-found", status: [404] },

    { reason: "wrong-endpoint", status: ["3xx", 410] },
    { reason: "invalid-request", status: ["4xx"] },
    { reason: "server-error", status: ["5xx"] },
    { reason: "not-a-failure", status: ["2xx"] },
  ],
  // A single word counts only as a whole clause: anywhere else it could be a name.
  phrases: {
    throttled: RATE,
    "quota-exceeded": /quota exceeded|exceeded quota/,
    "already-exists": EXISTS,
    "in-use": IN_USE,
    "proxy-auth-required": /proxy authentication required/,
    unauthenticated:
      /(?<=^|[:=\]] ?)unauthorized(?=$|[:,.])|authentication failed|(is )?not ?authenticated/,
    forbidden:
      /(?<=^|[:=\]] ?)forbidden(?=$|[:,.])|(is|request) forbidden|access denied|not authorized/,
    "login-failed": /(failed|unable) to (re-)?authenticate|invalid_grant/,
    timeout:
      /(?<=^|[:=\]] ?)timeout(?=$|[:,.])|timed out|(gateway|request) timeout|timeout (exceeded|awaiting|waiting|while|of)/,
    unavailable: /bad gateway|service unavailable|currently unable to handle the request/,
    "server-error": /internal (server error|error occurred)/,
    unsupported: /method not allowed/,
    "wrong-endpoint": /404 page not found/,
    "unproven-not-found": /not (be )?found|does not exist|(failed|unable) to find/,
  },
};
