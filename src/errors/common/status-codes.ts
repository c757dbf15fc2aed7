import type { ClassifierReason } from "../reasons.js";
import type { ErrorSource, Rule } from "../rule-types.js";

/** Services refuse for all these reasons under the same few statuses, so the words must tell. */
export const CAUSES_OF_REFUSAL: readonly ClassifierReason[] = [
  "throttled",
  "quota-exceeded",
  "addresses-exhausted",
  "no-capacity",
  "busy",
  "already-exists",
  "in-use",
  "unauthenticated",
  "credentials-missing",
  "login-failed",
  "forbidden",
  "temporary",
];

/** A server passes on what went wrong behind it, as in "500: AccessDenied", and that says more than its status. */
const CAUSES_BEHIND_SERVER = CAUSES_OF_REFUSAL.filter((reason) => reason !== "temporary");

/** What a router, a proxy or a file system misses. Nor does a sentence about permissions prove anything. */
const NOT_A_CLOUD_RESOURCE =
  "page|path|url|uri|route|endpoint|handler|service|host|backend|upstream|file|device|node|authori[sz]\\w+|permissions?";
/** `Resource not found` or `The requested resource`, with no name. */
const ANY_RESOURCE = String.raw`(the )?(requested )?resource (?!['"]_|\S*\d)`;
/** `volume 7 not found` or `volume 7 doesn't exist` */
const MISSING_AFTER_NAME = "[^:] ((can)?not (be )?found|does ?n[o']t exist)";
/** `could not find volume 7`, `no volume found` or `there is no volume with ID 7` */
const MISSING_BEFORE_NAME = String.raw`\b(could not|cannot|unable to) find\b|\bno [^:]{1,80} found\b|\bthere is no \w+ with\b`;

/** A sentence in which a service says that some thing of its own is missing: `volume 7 not found`. */
export const MISSING_THING = new RegExp(
  String.raw`^(?!<|404|${ANY_RESOURCE}|.{0,300}(?<![\w/-])(${NOT_A_CLOUD_RESOURCE})(?![\w/-])).{0,300}?(${MISSING_AFTER_NAME}|${MISSING_BEFORE_NAME})`,
);

/** Codes whose words say that a thing is missing. */
export const MISSING_CODES = [
  "*NotFound",
  "*NotFoundException",
  "*NotFoundFault",
  "*NotFoundClient",
  "*DoesNotExist",
  "NoSuch*",
  "*NonExistent*",
];

/** For a provider whose not-found codes are too many to list. */
export const CODED_NOT_FOUND: Rule = {
  reason: "dependency-not-found",
  statuses: [404],
  codes: MISSING_CODES,
  says: [MISSING_THING],
  absentIfAsked: true,
};

/** Codes whose words blame the request itself. */
const FAULTY_REQUEST_CODES = [
  "*Invalid*",
  "*NotValid*",
  "Missing*",
  "*Malformed*",
  "BadRequest*",
  "BadInput",
  "Validation*Error",
  "ValidationException",
  "*ValidationFailed",
  "Unprocessable*",
  "*TooLarge",
  "*TooSmall",
  "*TooLong",
  "*Mismatch*",
  "*NotMatch*",
  "*MustBe*",
  "*MustHave*",
  "IllegalArgument*",
  "*ParameterError",
  "*ParamError",
];

const WRONG_STATE_HINT =
  "The object is in the wrong state for this. Wait if it is changing; if not, start, stop or detach it first.";

/**
 * What a reply means if its provider's own rules do not say: first by the words in its code, then
 * by its status. No rule here gives `absent`.
 */
export const statusCodes: ErrorSource = {
  rules: [
    { reason: "throttled", statuses: [429] },
    {
      reason: "throttled",
      codes: [
        "*Throttled*",
        "*Throttling*",
        "*RateLimit*",
        "*RateLimited*",
        "*RateExceeded",
        "TooManyRequests*",
      ],
    },
    {
      reason: "quota-exceeded",
      codes: [
        "*Quota*Exceeded*",
        "*QuotasExceeded*",
        "*QuotaExceed*",
        "*QuotaReached*",
        "*Exceeded*Quota*",
        "*OverQuota*",
        "*InsufficientQuota*",
        "*LimitExceeded*",
        "*LimitExceed",
        "*LimitReached*",
        "*CountExceeded*",
        "*CountReached*",
      ],
    },
    {
      reason: "no-capacity",
      codes: [
        "*Insufficient*Capacity*",
        "*OutOfCapacity*",
        "*OutOfStock*",
        "*NoStock*",
        "*SoldOut*",
        "*Stockout*",
      ],
    },
    { reason: "login-failed", codes: ["InvalidGrant", "InvalidClient", "UnauthorizedClient"] },
    {
      reason: "unauthenticated",
      codes: [
        "Unauthorized",
        "UnauthorizedError",
        "*Unauthenticated*",
        "*NotAuthenticated*",
        "*AuthenticationFailed*",
        "*AuthenticationFailure*",
        "*AuthFailure*",
        "*InvalidAccessKey*",
        "*InvalidApiKey*",
        "*InvalidCredentials*",
        "*InvalidAuthentication*",
        "*InvalidSecurityToken*",
        "InvalidToken",
        "*ExpiredAuthentication*",
        "*ExpiredToken*",
        "*TokenExpired*",
        "*SignatureDoesNotMatch*",
      ],
    },
    { reason: "unauthenticated", statuses: [401] },
    { reason: "proxy-auth-required", statuses: [407, 511] },
    {
      reason: "already-exists",
      codes: ["*AlreadyExists*", "*AlreadyExist*", "*Duplicate*", "*Duplicated*", "*NotUnique*"],
    },
    // Without a status, this could be the name of a function, such as InstanceExists.
    { reason: "already-exists", codes: ["*Exists"], statuses: [400, 409, 422] },
    {
      reason: "in-use",
      codes: [
        "*InUse*",
        "*AlreadyAttached*",
        "*AlreadyAssigned*",
        "*AlreadyAllocated*",
        "*AlreadyAssociated*",
        "*AlreadyUsed*",
      ],
    },
    { reason: "busy", codes: ["*Incorrect*State*", "*Incorrect*Status*"], hint: WRONG_STATE_HINT },
    {
      reason: "busy",
      codes: ["*Invalid*State*", "*Invalid*Status*", "*StateInvalid"],
      statuses: [409],
      hint: WRONG_STATE_HINT,
    },
    {
      reason: "busy",
      codes: ["*InProgress*", "*ResourceNotReady*", "*Busy", "*PendingState*"],
    },
    { reason: "busy", codes: ["*NotReady*"], statuses: ["4xx"] },
    {
      reason: "forbidden",
      codes: [
        "Forbidden*",
        "*AccessDenied*",
        "*PermissionDenied*",
        "*PermissionsDenied*",
        "*AuthorizationFailed*",
        "*AuthorizationFailure*",
        "*NotAuthorized*",
        "Unauthorized*",
        "*NoPermission*",
        "*InsufficientPermissions*",
      ],
      yieldsTo: ["throttled", "quota-exceeded", "busy"],
      ignoresWeakPhrases: true,
    },
    {
      reason: "forbidden",
      statuses: [403],
      yieldsTo: ["throttled", "quota-exceeded", "no-capacity", "busy"],
      ignoresWeakPhrases: true,
    },
    {
      reason: "timeout",
      codes: [
        "Timeout",
        "*RequestTimeout*",
        "*GatewayTimeout*",
        "*ServerTimeout*",
        "*OperationTimeout*",
        "*ReadTimeout",
        "*ConnectTimeout",
        "*ConditionTimeout",
        "MessagingTimeout",
        "*TimeoutError",
        "*TimeoutException",
        "*TimedOut*",
        "DeadlineExceeded",
      ],
    },
    {
      reason: "unavailable",
      codes: ["*ServiceUnavailable*", "BadGateway", "*TemporarilyUnavailable*"],
    },

    // A not-found that no provider's rule has claimed is never absence.
    { reason: "wrong-endpoint", statuses: [404], codes: ["NotFound"], hasBody: true },
    { reason: "dependency-not-found", statuses: [400, 404], codes: ["*NotFound"] },

    {
      reason: "invalid-request",
      codes: ["InvalidArgument", "OutOfRange"],
      yieldsTo: ["quota-exceeded", "busy"],
    },
    {
      reason: "unsupported",
      codes: ["Unimplemented", "Unsupported*", "*NotSupported*", "*NotImplemented*"],
    },
    { reason: "conflict", codes: ["Conflict"], yieldsTo: CAUSES_OF_REFUSAL },
    // A 409 may pass by itself, but not if its code blames the request.
    {
      reason: "invalid-request",
      statuses: [409],
      codes: FAULTY_REQUEST_CODES,
      yieldsTo: CAUSES_OF_REFUSAL,
    },
    {
      reason: "conflict",
      statuses: [409, 412],
      hint:
        "The request conflicts with the object's present state. " +
        "Read it again and retry; if that repeats, read the message.",
      yieldsTo: [...CAUSES_OF_REFUSAL, "conflict", "blocked", "unsupported", "invalid-request"],
    },
    { reason: "busy", statuses: [423, 425] },
    { reason: "timeout", statuses: [408, 504] },
    {
      reason: "unavailable",
      statuses: [502, 503],
      yieldsTo: CAUSES_BEHIND_SERVER,
      ignoresWeakPhrases: true,
    },
    { reason: "dns-not-found", codes: ["UnknownHostException"] },
    { reason: "unsupported", statuses: [405, 406, 501, 505] },
    { reason: "blocked", statuses: [402], hint: "The account must be paid for or upgraded first." },

    {
      reason: "wrong-endpoint",
      statuses: [404],
      hasBody: true,
      hint: "If the message names something that is missing, check that. If not, check the URL, the region and any proxy.",
    },
    {
      reason: "wrong-endpoint",
      statuses: [404],
      // 404 page not found
      says: [/^(404 )?(page )?not found/, "default backend", "not be routed"],
    },
    { reason: "unproven-not-found", statuses: [404] },

    { reason: "wrong-endpoint", statuses: ["3xx", 410], yieldsTo: ["conflict"] },
    { reason: "invalid-request", statuses: ["4xx"], yieldsTo: CAUSES_OF_REFUSAL },
    {
      reason: "server-error",
      statuses: ["5xx"],
      yieldsTo: CAUSES_BEHIND_SERVER,
      ignoresWeakPhrases: true,
    },

    // With no status of failure, these codes are all that there is to go by.
    {
      reason: "unproven-not-found",
      codes: ["*NotFound", "*NotFoundException", "*NotFoundError"],
      yieldsTo: "any",
    },
    {
      reason: "invalid-request",
      codes: FAULTY_REQUEST_CODES,
      yieldsTo: CAUSES_OF_REFUSAL,
    },
    {
      reason: "server-error",
      codes: ["Internal*Error", "InternalFailure", "Internal*Exception", "BackendError"],
      yieldsTo: "any",
    },
    // A long operation reports its failure under 200.
    { reason: "unrecognized", statuses: ["2xx"], codes: ["*"], yieldsTo: "any" },
    { reason: "not-a-failure", statuses: ["2xx"] },
  ],
};
