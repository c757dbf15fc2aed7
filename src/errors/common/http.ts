import { PROXMOX_STATUS_LINES } from "../providers/proxmox.js";
import { ERROR_START, type ErrorSource, type Rule } from "../rule-types.js";
import { CODED_NOT_FOUND, MISSING_CODES, MISSING_THING } from "./status-codes.js";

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
  "response", // undici: Proxy response (407) !== 200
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

/** `Request ID: 1/2; `, among the fields of a reply. */
const FIELDS = String.raw`([\w ]{1,30}[:=] ?[^\s,;]{0,200}[,;] ){0,2}?`;

const MACHINE = String.raw`.{0,20}\b([Ii]nstance|[Ss]erver|VM|[Vv]irtual)\b`;

const pattern = (source: string) => new RegExp(source, "dgm");

/** A status after one of the labels, but not in a path or a query. `failed 500 times` has none. */
const afterLabel = (labels: readonly string[]) =>
  new RegExp(
    String.raw`(?<![\w./?&-])(${labels.join("|")})( was| is| of)?[ :=([]{1,3}${STATUS}${NUMBER_ENDS}`,
    "dgi",
  );

const SAYS_MISSING: Rule = {
  reason: "unproven-not-found",
  says: [MISSING_THING],
  // OCI says the same when a permission is missing.
  subject: /^(?!ocid1\.)/,
  absentIfAsked: true,
  yieldsTo: ["dependency-not-found"],
};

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
        String.raw`${ERROR_START}(?<message>\w[^\n:]{0,400}) \((HTTP |[^()\n]{0,80}status([ _]code)?[=: ]{1,2})(?<status>404)\)`,
      ),
    },
    // Status: 404; Code: NotAuthorizedOrNotFound; OPC Request ID: 1/2; Message: No.
    // Code=InvalidInstanceId.NotFound, Message=No.
    {
      marker: /essage[:=](?<=[,;] [\w ]{7,40}.)/,
      needsResource: true,
      pattern: new RegExp(
        String.raw`(\bstatus( ?code)?: ${STATUS}[,;] ${FIELDS})?\b(\w+ )?(error ?)?code[:=] ?(?<code>[a-z][\w.]*)[,;] ` +
          String.raw`${FIELDS}(\w+ ){0,2}message[:=] ?(?<message>.*)`,
        "dgi",
      ),
    },
    // NatGatewayNotFound: The gateway nat-1 was not found
    // With no status this may be a program's own error, so it must not be about a machine, nor say where it looked.
    // A compute host raises InstanceNotFound for a machine that is merely elsewhere.
    {
      marker: /Not(Found|Exist)\w{0,6}: /,
      needsResource: true,
      pattern: pattern(
        String.raw`(?<![\w.])(\w+\.){0,4}(?<code>[A-Z]\w{1,60}Not(Found|Exist)(Fault|Client)?): (?!${MACHINE})` +
          String.raw`(?<message>[A-Z][^:\n]{1,300} ([Ff]ound|[Ee]xist)(\.|: '_+')?)$(?!\s{1,40}status code)`,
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
    { ...SAYS_MISSING, statuses: [404] },
    { ...SAYS_MISSING, codes: MISSING_CODES },
    { ...CODED_NOT_FOUND, statuses: [400], absentStatuses: [400] },
    {
      reason: "unproven-not-found",
      statuses: [410],
      says: ["deleted", "not found", "no longer exists"],
    },
    // Proxmox's clients print its status line in many ways, so its mistakes arrive here.
    ...PROXMOX_STATUS_LINES,
  ],
};
