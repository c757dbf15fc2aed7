import type { ErrorSource } from "../rule-types.js";

/** The states that an object leaves by itself. */
const CHANGING_STATE = String.raw`(creating|deleting|updating|attaching|detaching|extending|downloading|starting|stopping|(update_)?pending(_\w+)?)`;

/**
 * The everyday words in which any program reports a failure. None gives `absent`.
 * Each phrase is here because a real program prints it, and test/errors/phrases.jsonl has such a message.
 */
export const phrases: ErrorSource = {
  wordings: [
    {
      reason: "throttled",
      says: [
        "rate limited",
        "rate-limited",
        "rate limiter",
        "rate limit exceeded",
        "rate limit reached",
        "rate exceeded",
        "request limit exceeded",
        "too many requests",
        "provider throttled",
        "was throttled",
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
        "quota has been",
        "over quota",
        "quota reached",
        "reached its quota",
        "limits were exceeded",
        "exceed max volume count",
        // more than your current vCPU limit
        { from: ["than"], pattern: /than your current \w+ limit/y },
        // volume limit reached. A client's own limit on retries or time is no quota.
        {
          from: ["limit"],
          pattern: /(?<!(retry|attempt|time) )limit (has been |was )?(exceeded|reached)/y,
        },
        // Insufficient regional quota to satisfy request
        { from: ["insufficient"], pattern: /insufficient (\w+ )?quota/y },
        // exceeding approved Total Regional Cores quota; will exceed your droplet limit
        {
          from: ["exceed", "exceeds", "exceeded", "exceeding"],
          pattern: /\w+ (?!(the|your) rate)([^:;.\n]{0,60}\bquota|your [^:;.\n]{0,40}limit)/y,
        },
        // The maximum number of VPCs has been reached
        {
          from: ["maximum"],
          pattern: /maximum number of (?!retr|attempts)[^:;.\n]{1,60} (reached|exceeded)/y,
        },
        // You have reached the maximum number of disks
        {
          from: ["reached"],
          pattern: /reached the maximum (allowed )?number of (?!retr|attempts)\w+/y,
        },
      ],
      suggests: [
        // too many volumes
        {
          from: ["too"],
          pattern: /too many (volumes|disks|rules|tags|ports|instances|addresses)/y,
        },
      ],
    },
    {
      reason: "quota-exceeded",
      hint: "A disk is full. Free space on it, or enlarge it.",
      says: ["no space left on device"],
      // not enough free space
      suggests: [
        {
          from: ["not", "insufficient"],
          pattern: /(not enough|insufficient) (free |disk |storage )?space/y,
        },
      ],
    },
    {
      reason: "addresses-exhausted",
      says: [
        // No more IP addresses available; does not have available private IP space
        {
          from: ["no", "not"],
          pattern:
            /(no|not|not have) (more |enough |available |free |fixed |private ){1,3}(ips?|addresses)/y,
        },
        // IP space of 'projects/p/regions/r/subnetworks/a' is exhausted
        { from: ["ip"], pattern: /ip space (of \S+ )?is exhausted/y },
      ],
    },
    {
      reason: "no-capacity",
      says: [
        "out of capacity",
        "out of host capacity",
        "insufficient capacity",
        "out of stock",
        // There is no Spot capacity available; We do not have sufficient m5.large capacity
        {
          from: ["no", "not"],
          pattern: /no (\w+ )?capacity available|not have sufficient (\S+ )?capacity/y,
        },
      ],
      suggests: [
        "insufficient resources",
        "not enough resources",
        "not enough hosts",
        "exhausted all hosts",
        "insufficient memory",
        "no nodes available",
      ],
    },
    {
      reason: "already-exists",
      says: ["already exists", "already exist", "already taken", "must be unique", "is not unique"],
      suggests: ["duplicate", "already has", "already registered"],
    },
    {
      reason: "in-use",
      says: [
        { from: ["is", "already", "still", "currently"], pattern: /\w+ (in[ -]use|attached)/y },
        "already being used",
        "is being used by",
        "already assigned",
        "already associated",
        "already allocated",
        "has dependencies",
        // still has 2 dependent snapshots
        { from: ["has"], pattern: /has (\d+ |a )?dependent \w+/y },
      ],
      suggests: ["already used", "in use", "is not empty", "is used by", "already using"],
    },
    {
      reason: "busy",
      says: [
        "in progress",
        "is busy",
        "resource busy",
        "another operation",
        "pending event",
        "currently being",
        "currently performing",
        "being modified",
        "being updated",
        "being detached",
        "being provisioned",
        "transient state",
        // but current status is: creating; should be ACTIVE but is PENDING_UPDATE
        {
          from: ["status", "state", "but"],
          pattern: new RegExp(String.raw`(?<!last )\w+( is| was|:):? ${CHANGING_STATE}`, "y"),
        },
      ],
    },
    {
      reason: "busy",
      hint: "Something is not ready yet. Wait; if this lasts, look at the state and events of the object.",
      suggests: [
        "not ready",
        "not in a valid state",
        "invalid state",
        "is locked",
        "is being",
        "still being",
        "is pending",
        "still running",
        "is updating",
        "is shutting down",
        "failed to acquire lease",
        // the machine has no address yet
        { from: ["no", "not", "doesn"], pattern: /(no|not|doesn't) (\w+ ){0,4}yet/y },
        // still in creating state; is still attaching
        {
          from: ["in", "still"],
          pattern: new RegExp(
            `in (the |a )?${CHANGING_STATE} (state|status)|still (${CHANGING_STATE}|connecting|waiting)`,
            "y",
          ),
        },
      ],
    },
    { reason: "proxy-auth-required", says: ["proxy authentication required"] },
    {
      reason: "unauthenticated",
      says: [
        { clause: "unauthorized" },
        "authentication failed",
        "authentication failure",
        "authentication required",
        "requires authentication",
        "not authenticated",
        "bad credentials",
        "reauthentication failed",
        "signature we calculated",
        "account is disabled",
        "wrong password",
        // invalid API key
        {
          from: ["invalid"],
          pattern:
            /invalid ((api|access) key|((api|access|auth\w*|bearer|security|session) )?(token|credentials))/y,
        },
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
        "request forbidden",
        "access denied",
        "access is denied",
        "unauthorized access",
        "authorization failed",
        "not authorized",
        // You don't have permission; does not have authorization
        {
          from: ["not", "don"],
          pattern: /(not|don't) have (\w+ ){0,2}(permissions?|authorization|access to)/y,
        },
        // the user lacks the required permissions
        {
          from: ["lacks", "missing", "insufficient"],
          pattern: /\w+ (the )?(required )?(permission|privilege)s?/y,
        },
      ],
      // The API server says "is forbidden" of whatever its admission refuses, so any cause after it counts for more.
      suggests: ["is forbidden", "permission denied", "no permission"],
    },
    {
      reason: "login-failed",
      says: [
        "failed to authenticate",
        "unable to authenticate",
        "unable to re-authenticate",
        "invalid_grant",
        "login failed",
        "could not refresh access token",
        // failed to log in. An iSCSI login mostly fails for want of a connection.
        {
          from: ["failed", "unable", "cannot"],
          pattern: /\w+ (to )?log ?in(?!.{0,40}(iscsi|target))/y,
        },
      ],
    },
    {
      reason: "credentials-missing",
      says: [
        "missing credentials",
        "no credentials",
        "no valid credential",
        "unable to locate credentials",
        "could not load credentials",
        "credentials not found",
      ],
    },
    {
      reason: "timeout",
      says: [
        { clause: "timeout" },
        "timed out",
        // read timeout; timeout while waiting. Alone, the word may be a setting's name.
        {
          from: ["timeout"],
          // "gateway timeout" or "timeout exceeded", but not a setting that is called timeout
          pattern:
            /(?<=\b(gateway|request|read|connection|connect|got|due to) )timeout|timeout (exceeded|expired|reached|a?waiting|while|of|after|on|error)/y,
        },
        "allotted time",
        "alloted time",
        "context deadline",
      ],
      suggests: [
        // volume vol-1 did not become available within 120s
        { from: ["did"], pattern: /did not [^:;.\n]{1,60} (within|in time|in \d+ ?\w+)/y },
        // attachment timeout for volume vol-1; waiting for the port: task timeout
        { from: ["timeout"], pattern: /timeout( (for|when|during|in|trying|to)|(?=\.?$))/my },
      ],
    },
    {
      reason: "timeout",
      hint: "The client ran out of attempts. Look for the cause in an earlier line, or in the object's state.",
      suggests: [
        // Max attempts exceeded
        {
          from: ["attempts", "retries", "retry", "time"],
          pattern:
            /(attempts|retries|\w+ (limit|budget)) (exceeded|exhausted|reached)(?! with url)/y,
        },
        // exceeded the maximum number of retries; exceeded wait attempts
        {
          from: ["exceeded", "exceeds", "reached"],
          pattern:
            /\w+ (the )?(max(imum)? )?(number of |wait )?(attempts|retries|retry count|wait time)/y,
        },
        "giving up after",
      ],
    },
    {
      reason: "unavailable",
      says: [
        "bad gateway",
        "service unavailable",
        "service is unavailable",
        "temporarily unavailable",
        "no healthy upstream",
        "upstream connect error",
        "circuit breaker is open",
        "currently unable to handle the request",
      ],
    },
    {
      reason: "server-error",
      says: ["internal server error", "internal error occurred"],
      suggests: ["internal error"],
    },
    {
      reason: "temporary",
      suggests: [
        "try again later",
        "retry later",
        "try again in",
        "try again after",
        "please wait",
        "wait and try again",
        "try your request again",
        "temporarily",
        "transient error",
        "please try again",
        "please retry",
        "retry after",
        "retryable error",
        "deadlock",
      ],
    },
    {
      reason: "unsupported",
      says: ["method not allowed"],
      suggests: [
        "not supported",
        "unsupported",
        "not support",
        "doesn't support",
        "not implemented",
        "no longer supported",
        "only supported",
        "incompatible",
        "not compatible",
        "is deprecated",
        "no supported",
        "not yet supported",
        "only available",
        "no host is compatible",
        // This size is not available in the current region
        { from: ["not"], pattern: /not available in [^:;.\n]{0,40}(region|zone|location)/y },
        // only TCP is supported
        { from: ["only"], pattern: /only [^:;.\n]{1,200} (is|are) (supported|allowed)/y },
      ],
    },
    { reason: "wrong-endpoint", says: ["404 page not found"] },
    {
      reason: "unproven-not-found",
      yieldsTo: ["dependency-not-found"],
      suggests: [
        "not found",
        "not be found",
        "cannot be found",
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
    {
      reason: "dependency-not-found",
      suggests: [
        // image "ubuntu" not found
        {
          from: [
            "image",
            "machineimage",
            "template",
            "flavor",
            "keypair",
            "storageclass",
            "network",
            "subnet",
            "datastore",
            "region",
            "zone",
            "project",
          ],
          pattern:
            /\w+ (with (id|name) )?(\S+ )?(was |could |is )?(not (be )?found|does not exist)/y,
        },
        // unable to find template by name "ubuntu"
        {
          from: ["failed", "unable", "could", "cannot"],
          pattern:
            /\w+ (to |not )?find (an? |the |any |specified )?(image|template|flavor|key ?pair|network|subnet|datastore|vpc|project)s?/y,
        },
        // No network found; No flavor with a name or ID of 'big' exists
        {
          from: ["no"],
          pattern:
            /no (image|template|flavor|network|subnet|datastore|zone|certificate|secret|security group)s? ((was |were )?found|with a name)/y,
        },
        // no valid subnets. With "yet", one is on its way.
        { from: ["no"], pattern: /no (valid|suitable|usable) \w+\b(?! yet)/y },
        // no matching image; no instance types satisfy the requirements
        { from: ["no"], pattern: /no (matching|(\w+ ){1,3}(match(es|ed)?|satisf(y|ies)))/y },
        "returned no results",
        "is not accessible",
      ],
    },
    {
      reason: "invalid-request",
      suggests: [
        "invalid",
        "not valid",
        "not a valid",
        "bad request",
        "unprocessable entity",
        "malformed",
        "illegal",
        "validation failed",
        "validation failure",
        "validation error",
        "failed validation",
        "failed to validate",
        "is required",
        "are required",
        "required field",
        "required value",
        "missing required",
        "requires parameters",
        "too long",
        "too large",
        "too small",
        "too short",
        "out of range",
        "does not match",
        "do not match",
        "doesn't match",
        "mutually exclusive",
        "incorrectly formatted",
        "is immutable",
        "unrecognized",
        "overlaps with",
        "conflicts with",
        "at least one of",
        "exactly one of",
        "only one of",
        "not belong to",
        "can only",
        "may only",
        "cannot exceed",
        "mismatch",
        // should be greater than 0; expected type to be one of [a b]. "should be ACTIVE" tells of a state that may come.
        {
          from: ["should", "to"],
          pattern:
            /(should (not )?|to (?<=expected .{1,80}))be (specified|set|provided|empty|greater|less|between|one of|in the|an?)/y,
        },
        // volume ID is empty. An empty list may fill.
        { from: ["id", "name", "url", "path", "region", "key"], pattern: /\w+ is empty/y },
        // must contain only letters. "must be available" tells of a state that may come.
        {
          from: ["must"],
          pattern:
            /must (?!be (available|active|running|ready))(be|not|have|contain|match|specify|provide|start|end|only|include|use)/y,
        },
        // name cannot be empty
        {
          from: ["cannot", "can", "may"],
          pattern:
            /(can ?not|can't|may not) be (empty|null|blank|negative|specified|set|used|changed|modified|updated|smaller|less|greater)/y,
        },
        // exceeds the maximum; smaller than the minimum
        { from: ["exceeds", "than"], pattern: /\w+ (the )?(maximum|minimum|limit)/y },
        // unknown field; unknown source type
        { from: ["unknown"], pattern: /unknown ((\w+ )?type|field|parameter|region|zone)/y },
        // could not parse the address
        {
          from: ["failed", "unable", "could", "cannot", "can", "error"],
          pattern: /(\w+ to|could not|cannot|can't|error) (pars|decod)(e|ing)/y,
        },
        // wrong value for the size
        {
          from: ["wrong", "incorrect", "bad"],
          pattern: /\w+ (value|parameter|argument|input|(\w+ )?type|\w+ request)/y,
        },
        // needs at least one port
        { from: ["requires", "needs", "need", "be", "specify"], pattern: /\w+ at (least|most)/y },
        // Please choose a size. Specify the zone.
        {
          from: ["please", "specify"],
          pattern: /please (specify|provide|set|use|choose)|(?<=\. )specify/y,
        },
        // the volume is in a different zone
        { from: ["in"], pattern: /in (a )?different (availability )?(zone|region|network|vpc)s?/y },
      ],
    },
    {
      reason: "bad-configuration",
      hint: "A setting is missing or wrong. Check the program's flags and environment; `cloud-provider-core check` tests a cloud config.",
      suggests: [
        "not set",
        "not specified",
        "not configured",
        "not provided",
        "not defined",
        "not enabled",
        "is disabled",
        "must be set",
        "must be specified",
        "must be provided",
        "is missing",
        "invalid configuration",
        "bad configuration",
        "configuration error",
        "unknown flag",
        "more than one",
        "multiple results",
        // missing provider id for node web
        { from: ["missing"], pattern: /(?<=^|[:=\]] ?)missing \w+/my },
        // no clouds.yaml file found
        { from: ["no"], pattern: /no (\S+ )?(file|config|configuration) (was )?found/y },
        // neither location nor network-zone set
        { from: ["neither"], pattern: /neither .{1,200} (set|specified|provided|given)/y },
        // yaml: line 12: did not find expected key
        { from: ["yaml"], pattern: /yaml: (line \d+|unmarshal errors)/y },
        // No file service enabled datastore is present
        {
          from: ["no"],
          pattern:
            /no [\w -]{1,60} (is present|specified|provided|configured|defined|given|(is|was) set)/y,
        },
      ],
    },
    {
      reason: "blocked",
      suggests: [
        "not allowed",
        "not permitted",
        "precondition failed",
        // Cannot delete the default group. Before a colon, such words are only a wrapper's.
        // With "while" or "until", the refusal may pass.
        {
          from: ["cannot", "can"],
          pattern:
            /can('t| ?not) (add|attach|change|delete|disable|modify|remove|resize|set|shrink|specify|use)(?=((?!while|until)[^:\n]){0,200}$)/my,
        },
        // The subnet cannot be deleted
        {
          from: ["cannot", "can"],
          pattern:
            /can('t| ?not) be (added|associated|attached|deleted|destroyed|detached|disabled|enabled|removed|resized)/y,
        },
      ],
    },
  ],
};
