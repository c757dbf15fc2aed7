import { PROXMOX_STATUS_LINES } from "../providers/proxmox.js";
import { ERROR_START, type ErrorSource } from "../rule-types.js";
import { MISSING_THING } from "./status-codes.js";

/** Statuses end at 431 and 530, which keeps out numbers such as port 443. */
const FAILURE_STATUS = /\b[45][0-3]\d\b/;
const STATUS = String.raw`(?<status>[45][0-3]\d)`;
const NUMBER_ENDS = String.raw`(?![\w-]|\.\d| times| of )`;
const STATUS_LABELS = ["status([ _]?code)?", "response code", String.raw`http(/[\d.]+)?`];
/** These come before other numbers too. */
const LOOSE_LABELS = [
  "http[ _]?(status([ _]?code)?|code|error|response|exception)",
  "(status-|response_?|error[ _]?)?code",
  "error",
  "failed",
  "response",
  "returned",
  "responded with",
  "autorest:DoErrorUnlessStatusCode",
];
/** What leads up to a status with no label: `failed: [`. The look-ahead is only there for speed. */
const BEFORE_BARE_STATUS = String.raw`(?=[[(45])(?<=^|: |\] |failed |Error )[[(]?`;
const AFTER_BARE_STATUS = [
  String.raw`[\])]`, // [400]
  ": ", // 422: Bad name
  " - ", // 403 - Denied
  String.raw` (?=\ufffc)`, // 409 {"message": "Busy"}, once a mark has replaced the JSON
  String.raw`(?<=4\d\d) (?=[A-Z][a-z])`, // 400 Parameter verification failed
];
/** How the statuses' standard names begin, and what Python's requests prints in their place. */
const STATUS_WORDS = [
  "Bad ",
  "Unauthorized",
  "Payment ",
  "Forbidden",
  "Not ",
  "Method ",
  "Request ",
  "Conflict",
  "Gone",
  "Precondition ",
  "Unsupported ",
  "Unprocessable ",
  "Locked",
  "Too ",
  "Internal ",
  "Service ",
  "Gateway ",
  "Client Error",
  "Server Error",
];

const pattern = (source: string) => new RegExp(source, "dgm");

/** A status after one of the labels, but not in a path or a query. `failed 500 times` has none. */
const afterLabel = (labels: readonly string[]) =>
  new RegExp(
    String.raw`(?<![\w./?&-])(${labels.join("|")})( was| is| of)?[ :=([]{1,3}${STATUS}${NUMBER_ENDS}`,
    "dgi",
  );

/** An HTTP status in any usual spelling, whatever the service. */
export const http: ErrorSource = {
  shapes: [
    // OAuth: { "error": "invalid_grant", "error_description": "Bad key." }
    { when: { error_description: /./ }, codes: ["error"], message: "error_description" },
  ],
  formats: [
    // Unable to find object with id of '7'. (HTTP 404)
    // The server 7 does not exist. (type=SERVER_NOT_FOUND, status=404)
    {
      marker: "404)",
      pattern: pattern(
        String.raw`${ERROR_START}(?<message>\w[^\n:]{0,400}) \((HTTP |[^()\n]{0,80}status=)(?<status>404)\)`,
      ),
    },
    // 401-NotAuthenticated
    {
      needsResource: true,
      marker: FAILURE_STATUS,
      pattern: pattern(String.raw`(?<![\w./-])${STATUS}-(?<code>[A-Z][a-z]\w+)(?![\w-])`),
    },
    // `status code: 404`, `HTTP/1.1 404` or `status was 404`
    { marker: FAILURE_STATUS, pattern: afterLabel(STATUS_LABELS) },
    // `Error: 404` or `returned 404`
    { marker: FAILURE_STATUS, pattern: afterLabel(LOOSE_LABELS), needsResource: true },
    // 404 Not Found
    {
      marker: FAILURE_STATUS,
      pattern: pattern(String.raw`(?<![\w./=-])${STATUS},? \(?(?=${STATUS_WORDS.join("|")})`),
    },
    // failed: [400] Bad name
    // failed: (403)
    // failed: 422: {"message": "Bad name"}
    // failed: 400 Parameter verification failed
    {
      needsResource: true,
      marker: FAILURE_STATUS,
      pattern: pattern(`${BEFORE_BARE_STATUS}${STATUS}(${AFTER_BARE_STATUS.join("|")})`),
    },
    // GET https://api.test/v2/things: 502
    {
      marker: /_: [45]/,
      needsResource: true,
      pattern: /(?<method>[A-Z]{3,6}) (?<url>https?:\/\/_+): (?<status>[45]\d\d)\b ?/dg,
    },
    // Expected HTTP response code [200], but got 409 instead
    {
      marker: " instead",
      needsResource: true,
      pattern: /but got (?<status>[45]\d\d) instead:?\s?/dg,
    },
  ],
  rules: [
    // An API that has no table here may be telling the truth, so its endpoint is not blamed.
    {
      reason: "unproven-not-found",
      statuses: [404],
      says: [MISSING_THING],
      // OCI says the same when a permission is missing.
      subject: /^(?!ocid1\.)/,
      absentIfAsked: true,
      yieldsTo: ["dependency-not-found"],
    },
    {
      reason: "unproven-not-found",
      statuses: [410],
      says: ["deleted", "not found", "no longer exists"],
    },
    // Proxmox's clients print its status line in many ways, so its mistakes arrive here.
    ...PROXMOX_STATUS_LINES,
  ],
};
