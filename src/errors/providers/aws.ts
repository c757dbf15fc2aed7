import type { Provider, Rule } from "../provider.js";

// AWS sends nearly everything as 400, so the code decides.
const RULES: readonly (Rule & { code: RegExp })[] = [
  {
    reason: "throttled",
    code: /(Request|EC2)?Throttl(ed|ing)(Exception)?|(Request|Bandwidth)LimitExceeded|(TooManyRequests|LimitExceeded|ProvisionedThroughputExceeded)Exception|SlowDown|SnapshotCreationPerVolumeRateExceeded/,
  },
  {
    reason: "unauthenticated",
    code: /AuthFailure|ExpiredToken(Exception)?|RequestExpired|RequestTimeTooSkewed|Invalid(ClientTokenId|AccessKeyId|IdentityToken|SignatureException)|SignatureDoesNotMatch|IncompleteSignature|MissingAuthenticationToken|UnrecognizedClientException/,
  },
  {
    reason: "forbidden",
    code: /UnauthorizedOperation|AccessDenied(Exception)?|OptInRequired|PendingVerification/,
  },
  { reason: "credentials-missing", code: /NoCredentialProviders|EC2RoleRequestError/ },
  { reason: "login-failed", code: /WebIdentityErr/ },
  { reason: "addresses-exhausted", code: /InsufficientFreeAddressesInSubnet/ },
  { reason: "no-capacity", code: /Insufficient\w*Capacity/ },
  { reason: "quota-exceeded", code: /\w*(Limit|Quota|Count)Exceeded(Exception)?|TooMany[A-Z]\w+/ },
  {
    reason: "busy",
    code: /Incorrect\w*State|PriorRequestNotComplete|ConcurrentModification\w*|TransactionInProgressException/,
  },
  { reason: "in-use", code: /DependencyViolation|(Volume|Resource|Invalid\w+\.)InUse(Exception)?/ },
  {
    reason: "already-exists",
    code: /Invalid\w+\.Duplicate|Duplicate[A-Z]\w+|\w+AlreadyExists(Exception)?/,
  },
  { reason: "timeout", code: /RequestTimeout(Exception)?/ },
  { reason: "unsupported", code: /InvalidAction|UnsupportedOperation|UnknownOperationException/ },
  { reason: "blocked", code: /OperationNotPermitted|DryRunOperation/ },
  {
    reason: "invalid-request",
    code: /Invalid\w+\.Malformed|InvalidParameter(Value|Combination)|MissingParameter|IdempotentParameterMismatch/,
  },
  { reason: "scope-not-found", code: /InvalidZone\.NotFound|NoSuch(Bucket|HostedZone)/ },
  {
    reason: "not-found",
    code: /Invalid(InstanceID|Volume|Snapshot|NetworkInterfaceID|Group|SubnetID|RouteTableID|AllocationID)\.NotFound|(LoadBalancer|TargetGroup|Listener)NotFound(Exception)?/,
  },
  { reason: "dependency-not-found", code: /Invalid\w+\.NotFound/, absentIfAsked: true },
];

const KNOWN_CODE = RULES.map(({ code }) => code.source).join("|");

/** Amazon's query and JSON protocols, and its SDKs for Go (v1, v2) and JavaScript (v2, v3). */
export const aws: Provider = {
  name: "aws",
  absentStatuses: [400, 404],
  shapes: [
    {
      when: { "": /^(?=\s*<)[^]*<Error>/ },
      codes: [/<Code>([\w.]+)</],
      message: /<Message>([^<]*)</,
    },
    { when: { __type: /^/ }, codes: ["__type"], message: "message" },
    { when: { $fault: /^/ }, codes: ["Code", "name"], message: "message" },
    { when: { requestId: /^/, statusCode: /^/, code: /^/ }, codes: ["code"], message: "message" },
  ],
  formats: [
    /https? response error StatusCode: (?<status>\d{3}), (?:\w+ID: [^\s,]*, ){0,2}(?:(?:api error )?(?<code>[A-Z][\w.]+): (?<message>.*))?/dg,
    new RegExp(
      String.raw`(?<=^|[:=[] ?|, )(?<code>${KNOWN_CODE}): (?<message>.*?)(?:\s{1,3}status code: (?<status>\d{3})(?:, request id: [\w-]*)?|$)`,
      "dgm",
    ),
  ],
  rules: RULES,
  phrases: {
    throttled: /retry quota exceeded/,
    "credentials-missing":
      /no ec2 imds role found|no valid providers in chain|could not load credentials|static credentials are empty/,
    "login-failed": /failed to (refresh cached|retrieve) credentials/,
    "network-error": /send request failed|request send failed/,
    "bad-configuration": /missing ?region|region is missing|could not find region configuration/,
  },
  clientErrors: { "credentials-missing": ["CredentialsProviderError"] },
};
