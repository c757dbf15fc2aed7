import { PAYMENT_HINT } from "./status-codes.js";
import type { ErrorSource } from "../rule-types.js";

/** The states that an object leaves by itself. */
export const CHANGING_STATE =
  "(creating|deleting|updating|attaching|detaching|extending|downloading|starting|stopping|pending)";

/** The everyday words in which any program reports a failure. No wording gives `absent`. */
export const everyday: ErrorSource = {
  wordings: [
    {
      reason: "throttled",
      says: [
        "rate limited",
        "rate-limited",
        "rate limiter",
        "rate limit exceeded",
        "rate-limit exceeded",
        "rate limit reached",
        "rate exceeded",
        "request limit exceeded",
        "request limit reached",
        "too many requests",
        "provider throttled",
        "request throttled",
        "was throttled",
        "being throttled",
        "is throttled",
        "exceeded the rate limit",
        "exceeded rate limits",
        // the maximum number of requests per minute
        { from: ["requests", "calls"], pattern: /\w+ per (second|minute|hour)/y },
        { clause: "throttling" },
        { clause: "throttled" },
      ],
    },
    {
      reason: "quota-exceeded",
      says: [
        "quota exceeded",
        "quotas exceeded",
        "exceeded quota",
        "quota has been",
        "over quota",
        "insufficient quota",
        "quota reached",
        "reached its quota",
        // volume limit reached. A client's own limit on retries or time is no quota.
        {
          from: ["limit"],
          pattern: /(?<!(retry|attempt|time) )limit (has been |was )?(exceeded|reached)/y,
        },
        "limits were exceeded",
        // more than your current vCPU limit
        { from: ["than"], pattern: /than your current \w+ limit/y },
        // reached the maximum allowed number of volumes
        {
          from: ["reached"],
          pattern: /reached the maximum (allowed )?number of (?!retr|attempts)\w+/y,
        },
        "exceed max volume count",
        // Insufficient regional quota to satisfy request
        { from: ["insufficient"], pattern: /insufficient \w+ quota/y },
        // exceeding approved Total Regional Cores quota
        {
          from: ["exceed", "exceeds", "exceeded", "exceeding"],
          pattern: /\w+ (?!the rate)[^:;.\n]{0,60}\bquota/y,
        },
        // will exceed your droplet limit
        {
          from: ["exceed", "exceeds", "exceeded", "reached"],
          pattern: /\w+ (your|the account) (?!rate)[^:;.\n]{0,40}limit/y,
        },
        // The maximum number of VPCs has been reached
        {
          from: ["maximum"],
          pattern: /maximum number of (?!retr|attempts)[^:;.\n]{1,60} (reached|exceeded)/y,
        },
      ],
    },
    {
      reason: "addresses-exhausted",
      says: [
        "no more ip addresses",
        "no ip addresses available",
        "no available ip",
        "no free ip",
        "not enough free addresses",
        "insufficient free addresses",
        "not enough ip addresses",
        "not enough available ip",
        // does not have available private IP space
        {
          from: ["no", "not"],
          pattern:
            /(no|not have) (enough |available |free |fixed |private ){1,3}ip (addresses|space)/y,
        },
        // IP space of 'projects/p/regions/r/subnetworks/a' is exhausted
        { from: ["ip", "address"], pattern: /\w+ (space|pool|range) (of \S+ )?(is )?exhausted/y },
      ],
    },
    {
      reason: "no-capacity",
      says: [
        "out of capacity",
        "out of host capacity",
        "insufficient capacity",
        "not enough capacity",
        // There is no Spot capacity available
        { from: ["no"], pattern: /no (\w+ )?capacity (is )?available/y },
        // We do not have sufficient m5.large capacity
        { from: ["not"], pattern: /not have sufficient (\S+ )?capacity/y },
        "out of stock",
        "sold out",
      ],
    },
    {
      reason: "already-exists",
      says: ["already exists", "already exist", "already taken", "must be unique", "is not unique"],
    },
    {
      reason: "in-use",
      says: [
        "already in use",
        "is in use",
        "still in use",
        "is in-use",
        "currently in use",
        "already attached",
        "is attached",
        "still attached",
        "currently attached",
        "already being used",
        "currently being used",
        "is being used by",
        "already assigned",
        "already associated",
        "already allocated",
        "has dependencies",
        "has a dependent object",
        // still has 2 dependent snapshots
        { from: ["has"], pattern: /has (\d+ )?dependent \w+/y },
      ],
    },
    {
      reason: "busy",
      says: [
        "in progress",
        "is busy",
        "resource busy",
        "another operation",
        "pending event",
        "pending operation",
        "currently being",
        "being modified",
        "being updated",
        "being detached",
        "being provisioned",
        "concurrent operation",
        "concurrent update",
        "concurrent modification",
        "transient state",
        // but current status is: creating
        {
          from: ["current"],
          pattern: new RegExp(`current (status|state) is:? ${CHANGING_STATE}`, "y"),
        },
      ],
    },
    { reason: "blocked", says: ["insufficient funds", "insufficient balance"], hint: PAYMENT_HINT },
    { reason: "proxy-auth-required", says: ["proxy authentication required"] },
    {
      reason: "unauthenticated",
      says: [
        { clause: "unauthorized" },
        { clause: "unauthenticated" },
        "authentication failed",
        "authentication failure",
        "authentication required",
        "requires authentication",
        "not authenticated",
        "notauthenticated",
        "bad credentials",
        "invalid credentials",
        "incorrect credentials",
        "invalid token",
        // invalid API key
        {
          from: ["invalid"],
          pattern: /invalid ((api|access) key|(api|access|auth|bearer|security|session) token)/y,
        },
        "invalid authentication",
        // incorrect user name or password
        { from: ["invalid", "incorrect", "wrong", "bad"], pattern: /\w+ user ?name or password/y },
        // the password has expired
        {
          from: ["token", "session", "credentials", "signature", "password", "secret"],
          pattern: /\w+ (has |have |is |are )?expired/y,
        },
        // the credentials were rejected
        {
          from: ["token", "credentials", "signature"],
          pattern: /\w+ (is|are|was|were) (invalid|rejected|revoked)/y,
        },
        "reauthentication failed",
        "signature we calculated does not match",
        "account is disabled",
        "wrong password",
        "incorrect password",
        // The provided token is malformed
        {
          from: ["api", "access", "secret", "provided"],
          pattern:
            /\w+ (key|token|credentials?) (is|are) (invalid|incorrect|not valid|malformed|expired|revoked)/y,
        },
      ],
    },
    {
      reason: "forbidden",
      says: [
        { clause: "forbidden" },
        "is forbidden",
        "request forbidden",
        "access denied",
        "access is denied",
        "unauthorized access",
        "authorization failed",
        "not authorized",
        "insufficient permission",
        "insufficient permissions",
        "insufficient privileges",
        "not have permission",
        "not have the required permission",
        "not have authorization",
        "don't have permission",
        "not have access to",
        "don't have access to",
        "has no access to",
        "have enough permissions",
        "not have sufficient permissions",
        "not have the necessary permissions",
        // the user lacks the required permissions
        { from: ["lacks", "missing"], pattern: /\w+ (the )?(required )?(permission|privilege)s?/y },
      ],
    },
    {
      reason: "login-failed",
      says: [
        "failed to authenticate",
        "unable to authenticate",
        "could not authenticate",
        "failed to re-authenticate",
        "unable to re-authenticate",
        "invalid_grant",
        "login failed",
        // failed to log in. An iSCSI login mostly fails for want of a connection.
        {
          from: ["failed", "unable", "cannot"],
          pattern: /\w+ (to )?log ?in(?!.{0,40}(iscsi|target))/y,
        },
        "could not refresh access token",
      ],
    },
    {
      reason: "credentials-missing",
      says: [
        "missing credentials",
        "no credentials",
        "no valid credential",
        "no valid credentials",
        "unable to locate credentials",
        "could not load credentials",
        "credentials not found",
        "credentials are missing",
      ],
    },
    {
      reason: "timeout",
      says: [
        { clause: "timeout" },
        { clause: "timedout" },
        "timed out",
        "timed-out",
        "gateway timeout",
        "gateway time-out",
        "request timeout",
        "read timeout",
        "connection timeout",
        "connect timeout",
        "operation timeout",
        "timeout exceeded",
        "timeout expired",
        "timeout reached",
        "timeout occurred",
        "timeout awaiting",
        "timeout waiting",
        "timeout while",
        "time out while",
        "time out waiting",
        "timeout of",
        "timeout after",
        "timeout on",
        "timeout error",
        "got timeout",
        "due to timeout",
        "allotted time",
        "alloted time",
        "time allotted",
        "exceeded max wait time",
        "exceeded wait attempts",
        "context deadline",
      ],
    },
    {
      reason: "unavailable",
      says: [
        "bad gateway",
        "service unavailable",
        "service is unavailable",
        "service is currently unavailable",
        "temporarily unavailable",
        "no healthy upstream",
        "upstream connect error",
        "currently unable to handle the request",
        "circuit breaker is open",
        "under maintenance",
      ],
    },
    { reason: "server-error", says: ["internal server error", "internal error occurred"] },
    { reason: "unsupported", says: ["method not allowed", "unsupported media type"] },
    { reason: "wrong-endpoint", says: ["404 page not found"] },
    {
      reason: "unproven-not-found",
      isVague: true,
      yieldsTo: ["dependency-not-found"],
      says: [
        "not found",
        "not be found",
        "does not exist",
        "doesn't exist",
        "failed to find",
        "unable to find",
        "could not find",
        "cannot find",
        "did not find",
        "no longer exists",
        { clause: "notfound" },
      ],
    },
  ],
};
