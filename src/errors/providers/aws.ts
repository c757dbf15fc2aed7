import type { Provider, Rule } from "../provider.js";

// AWS sends nearly everything as 400, so the code decides.
const RULES: readonly (Rule & { code: RegExp })[] = [
  {
    reason: "throttled",
    code: /Throttling|RequestLimitExceeded|(Limit|ProvisionedThroughput)ExceededException|SlowDown|PriorRequestNotComplete/,
  },
  {
    reason: "unauthenticated",
    code: /AuthFailure|ExpiredToken\w*|RequestExpired|Invalid\w*Token(Id)?|(Invalid|Incomplete)?Signature\w*|UnrecognizedClientException/,
  },
  { reason: "forbidden", code: /UnauthorizedOperation|OptInRequired/ },
  { reason: "credentials-missing", code: /NoCredentialProviders/ },
  { reason: "addresses-exhausted", code: /InsufficientFreeAddressesInSubnet/ },
  { reason: "no-capacity", code: /Insufficient\w*Capacity/ },
  { reason: "quota-exceeded", code: /TooMany(?!Requests)\w+/ },
  { reason: "in-use", code: /DependencyViolation/ },
  {
    reason: "not-found",
    code: /Invalid(InstanceID|Volume|Snapshot|NetworkInterfaceID|Group|SubnetID|RouteTableID|AllocationID)\.NotFound|(LoadBalancer|TargetGroup|Listener)NotFound(Exception)?/,
  },
  { reason: "scope-not-found", code: /InvalidZone\.NotFound/ },
  { reason: "dependency-not-found", code: /Invalid\w+\.NotFound/, absentIfAsked: true },
  { reason: "blocked", code: /DryRunOperation/ },
];

// v1 prints `Code: message`, as any wrapper might: only what looks like one of its codes counts.
const V1_CODE = [
  ...RULES.map(({ code }) => code.source),
  /[A-Z][\w.]+(Exceeded|Exception|InUse|Duplicate)|Incorrect\w*State|AccessDenied/.source,
].join("|");

/** Amazon's query and JSON protocols, and its SDKs for Go (v1, v2) and JavaScript. */
export const aws: Provider = {
  name: "aws",
  isRpc: true,
  lags: true,
  absentStatuses: [400, 404],
  shapes: [
    { when: { "": /^<[^]*<Error>/ }, codes: [/<Code>([^<]*)/], message: /<Message>([^<]*)/ },
    { when: { __type: /./ }, codes: ["__type"], message: "message" },
    { when: { $fault: /./ }, codes: ["name"], message: "message" },
    // A copy of an error may have lost `$fault`. With any other status, the status says enough.
    { when: { "$metadata.httpStatusCode": /400/ }, codes: ["name"], message: "message" },
    { when: { requestId: /./, code: /^[A-Z][a-z]/ }, codes: ["code"], message: "message" },
  ],
  formats: [
    /StatusCode: (?<status>\d{3}), (\w+ID: [^\s,]*, )+(api error )?(?<code>[\w.]+): (?<message>.*)/dg,
    new RegExp(
      String.raw`(?<=^|[:=\]] ?)(?<code>${V1_CODE}): (?<message>.*?)(\s\s?status code: (?<status>\d{3}), request id: [\w-]*|$)`,
      "dgm",
    ),
  ],
  rules: RULES,
  phrases: {
    throttled: /(retry quota|request limit|rate) exceeded/,
    "credentials-missing": /no ec2 imds role|credentials provider error|could not load credentials/,
    "login-failed": /failed to (refresh cached|retrieve) credentials/,
    "bad-configuration": /missing ?region|region is missing/,
  },
};
