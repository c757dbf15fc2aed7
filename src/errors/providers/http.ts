import type { Provider } from "../provider.js";

const REFUSALS = [400, 403, 409, 412, 413, 422];
const QUOTA =
  /quota (exceeded|has been|reached)|exceed(s|ed|ing)? .{0,60}(quota|limit)|limit (exceeded|reached)|insufficient (\w+ )?quota/;
const RATE =
  /rate[ -]limit(ed|er|ing)?( exceeded| reached)?|rate exceeded|too many requests|(was|is|being|been|request) throttled/;
const EXISTS = /already exists?/;
const IN_USE = /(still|already|is|currently) (in use|being used|attached)/;

/** What a status means when no provider's rule says better, and the words that all services use. */
export const http: Provider = {
  formats: [
    /(?<![\w./?&-])(?:(?:http ?)?status(?:[ _]?code)?|(?:response|error) code|http(?:\/[\d.]+| error)?)[ :=]{1,3}(?<status>[45]\d\d)(?![\w-]|\.\d)(?: \(?not found\)?)?/dgi,
    /(?<![\w./=-])(?<status>[45]\d\d) (?:Bad|Unauthorized|Forbidden|Not Found|Conflict|Too Many|Internal Server|Service|Gateway)\b/dg,
  ],
  rules: [
    { reason: "unauthenticated", status: [401] },
    { reason: "proxy-auth-required", status: [407, 511] },
    { reason: "throttled", status: [429, 498] },
    { reason: "throttled", status: REFUSALS, says: RATE },
    { reason: "quota-exceeded", status: REFUSALS, says: QUOTA },
    { reason: "forbidden", status: [403] },
    { reason: "already-exists", status: REFUSALS, says: EXISTS },
    { reason: "in-use", status: REFUSALS, says: IN_USE },
    { reason: "tls-protocol", status: [400], says: /http request (was sent )?to (an )?https/ },
    { reason: "conflict", status: [409, 412] },
    { reason: "busy", status: [423, 425] },
    { reason: "timeout", status: [408, 504] },
    { reason: "unavailable", status: [421, 502, 503] },
    { reason: "unsupported", status: [405, 406, 415, 501, 505] },
    { reason: "wrong-endpoint", status: [404], hasBody: true },
    {
      reason: "wrong-endpoint",
      status: [404],
      says: /^(404 )?not found|page not found|default backend|no route|could not be routed|resource could not be found/,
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
      /(?<=^|[:=] ?)unauthorized(?=$|[:,.])|authentication (failed|required)|(invalid|expired|bad) (bearer |access )?(token|credentials)|token (has |is )?expired/,
    forbidden: /(?<=^|[:=] ?)forbidden(?=$|[:,.])|access (is |was )?denied|not authorized/,
    "login-failed": /(failed|unable) to (re-?)?(authenticate|log ?in)|login failed/,
    timeout:
      /(?<=^|[:=] ?)timeout(?=$|[:,.])|timed out|(gateway|request) time-?out|timeout (exceeded|expired|awaiting|waiting|while|after|of \d+ms)/,
    unavailable:
      /bad gateway|(service|temporarily|currently) unavailable|no healthy upstream|upstream connect error/,
    "server-error": /internal server error/,
    unsupported: /method not allowed/,
    "wrong-endpoint": /404 page not found/,
    "unproven-not-found": /not (be )?found|does not exist|(failed|unable) to find/,
  },
};
