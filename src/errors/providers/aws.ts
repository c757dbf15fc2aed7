import { MISSING_CODES, MISSING_THING } from "../common/status-codes.js";
import { ERROR_START, type ErrorSource, type Rule } from "../rule-types.js";

/** The codes that say, by themselves, that the thing addressed is gone. */
const ABSENCE_CODES = [
  "InvalidInstanceID.NotFound",
  "InvalidVolume.NotFound",
  "InvalidSnapshot.NotFound",
  "InvalidNetworkInterfaceID.NotFound",
  "InvalidGroup.NotFound",
  "InvalidSubnetID.NotFound",
  "InvalidRouteTableID.NotFound",
  "InvalidAllocationID.NotFound",
  "LoadBalancerNotFound",
  "LoadBalancerNotFoundException",
  "TargetGroupNotFound",
  "TargetGroupNotFoundException",
  "ListenerNotFound",
  "ListenerNotFoundException",
];

/** `Throttling`, `VolumeInUse` or `InvalidVolume.NotFound`. A wrapper's `Error` is none. */
const CODE = String.raw`(?:[A-Z][A-Za-z\d]{0,40}[a-z\d][A-Z.][\w.]{1,60}|Throttling|Unsupported|Unavailable|Blocked)`;

const CLOUDTRAIL = { codes: ["errorCode"], message: "errorMessage", operation: "eventName" };

// AWS sends nearly everything as 400, so the code decides.
const RULES: readonly Rule[] = [
  // The codes that the SDKs for Go and JavaScript retry, but for those that status-codes.ts knows by their words.
  {
    reason: "throttled",
    codes: [
      "Throttling",
      "RequestLimitExceeded",
      "BandwidthLimitExceeded",
      "LimitExceededException",
      "ProvisionedThroughputExceededException",
      "TooManyRequests*",
      "SlowDown",
      "PriorRequestNotComplete",
    ],
  },
  { reason: "unavailable", codes: ["Unavailable", "IDPCommunicationError"] },
  { reason: "conflict", codes: ["ConcurrentModification", "ConcurrentModificationException"] },
  {
    reason: "busy",
    codes: [
      "ResourceContention",
      "OperationAborted",
      "ConcurrentTagAccess",
      "ConcurrentMutationLimitExceeded",
    ],
  },

  {
    reason: "unauthenticated",
    codes: ["RequestExpired", "RequestInTheFuture", "RequestTimeTooSkewed"],
    hint: "Check the machine's clock, and that temporary credentials are renewed.",
  },
  {
    reason: "forbidden",
    codes: ["AuthFailure.ServiceLinkedRoleCreationNotPermitted"],
    hint: "The account lacks a service-linked role. Create it.",
  },
  {
    reason: "unauthenticated",
    codes: ["InvalidIdentityToken"],
    hint: "STS refused the service account's token. Check the cluster's OIDC provider in IAM, and its audience.",
  },
  {
    reason: "unauthenticated",
    codes: [
      "AuthFailure",
      "InvalidClientTokenId",
      "MissingAuthenticationToken",
      "MissingAuthenticationTokenException",
      "IncompleteSignature",
      "IncompleteSignatureException",
      "InvalidSignatureException",
      "UnrecognizedClientException",
    ],
  },
  {
    reason: "forbidden",
    codes: ["OptInRequired"],
    hint: "The account must first subscribe to this service, region or image.",
  },
  { reason: "credentials-missing", codes: ["NoCredentialProviders"] },

  {
    reason: "addresses-exhausted",
    codes: ["InsufficientFreeAddressesInSubnet", "InsufficientCidrBlocks"],
  },
  { reason: "no-capacity", codes: ["UnfulfillableCapacity", "ReservationCapacityExceeded"] },
  { reason: "quota-exceeded", codes: ["TooMany*"] },
  {
    reason: "quota-exceeded",
    codes: ["AttachmentLimitExceeded"],
    hint: "The instance type takes no more volumes or interfaces. Detach one, or use another instance.",
  },
  { reason: "in-use", codes: ["DependencyViolation"] },
  {
    reason: "invalid-request",
    codes: ["InvalidVolume.ZoneMismatch"],
    hint: "The volume and the instance are in different zones. Run the Pod in the volume's zone.",
  },
  {
    reason: "blocked",
    codes: ["DryRunOperation"],
    hint: "This was a dry run, and the real call would have been allowed.",
  },
  { reason: "blocked", codes: ["OperationNotPermitted", "PendingVerification", "Blocked"] },

  {
    reason: "invalid-request",
    codes: ["InvalidGroup.NotFound"],
    says: [
      "belong to different networks",
      "does not exist in vpc",
      "does not exist in default vpc",
    ],
    hint: "The security group is not in the VPC that the request is about. Check its VPC, and give its ID, not its name.",
  },
  { reason: "not-found", codes: ABSENCE_CODES },
  { reason: "scope-not-found", codes: ["InvalidZone.NotFound"] },
  { reason: "unproven-not-found", codes: ["NotFound"], says: [MISSING_THING], absentIfAsked: true },
  // The SDK for JavaScript calls any empty 404 `NotFound`.
  { reason: "unproven-not-found", codes: ["NotFound"] },
  {
    reason: "dependency-not-found",
    codes: MISSING_CODES,
    says: [/found|find|exist/],
    absentStatuses: [400, 404, 409],
    absentIfAsked: true,
  },
  // Any other sentence names a thing that exists: InvalidAttachment.NotFound: The volume 'vol-1' is not attached
  { reason: "dependency-not-found", codes: MISSING_CODES, statuses: ["4xx"] },
  // Auto Scaling and CloudFormation have no code for absence.
  {
    reason: "dependency-not-found",
    codes: ["ValidationError"],
    says: ["autoscalinggroup name not found", "no managed instance found", MISSING_THING],
    absentIfAsked: true,
  },
  // EC2's sentence alone.
  {
    reason: "not-found",
    says: [/^the [a-z ]+ '_+' do(es)? not exist$/],
    hasBody: false,
    subject: /^[a-z]+-[\da-f]+\b/,
  },
];

/** Amazon's query and JSON protocols, and its SDKs for Go (v1, v2), JavaScript and Python. */
export const aws: ErrorSource = {
  name: "aws",
  isRpc: true,
  isEventuallyConsistent: true,
  absentStatuses: [400, 404],
  shapes: [
    // <Response><Errors><Error><Code>AuthFailure</Code><Message>No.</Message>...
    {
      when: { "": /^<[^]*<(Errors|ErrorResponse[^<>]{0,99})>\s*<Error>/ },
      codes: [/<Code>([^<]*)/],
      message: /<Message>([^<]*)/,
    },
    { when: { __type: /./ }, codes: ["__type"], message: "message" },
    { when: { $fault: /./ }, codes: ["name"], message: "message" },
    // CloudTrail: { "eventName": "DeleteVolume", "errorCode": "Client.InvalidVolume.NotFound", "errorMessage": "No." }
    { when: { errorCode: /^(Client|Server)\./ }, ...CLOUDTRAIL },
    { when: { errorCode: /./, eventSource: /\.amazonaws\.com$/ }, ...CLOUDTRAIL },
    // A copy of an error may have lost `$fault`. With any other status, the status says enough.
    { when: { "$metadata.httpStatusCode": /400/ }, codes: ["name"], message: "message" },
    // The SDK for JavaScript, v2: { code: "AuthFailure", requestId: "0a-1b" }
    { when: { requestId: /./, code: /^[A-Z][a-z]/ }, codes: ["code"], message: "message" },
  ],
  formats: [
    // Go v2: StatusCode: 400, RequestID: 0a-1b, api error AuthFailure: No.
    {
      marker: "StatusCode: ",
      pattern:
        /StatusCode: (?<status>\d{3}), (\w+ID: [^\s,]*, )+(api error )?(?<code>[\w.]+): ?(?<message>.*)/dg,
    },
    // Go v1: AuthFailure: No.\n\tstatus code: 401, request id: 0a-1b
    // A wrapper such as `EnsureLoadBalancer: ` looks like a code, so the last one before the status counts.
    {
      marker: ", request id:",
      pattern: new RegExp(
        String.raw`(${ERROR_START}|(?<=, |error |\[))(AWS\.)?(?<code>${CODE}): (?<message>(?:(?!(?<=: )${CODE}: ).){0,2000}?)` +
          String.raw`\s{1,40}status code: (?<status>\d{3}), request id: ?[\w-]*(, host id: \S*)?`,
        "dgm",
      ),
    },
    // The same, where a log has dropped the status: InvalidVolume.NotFound: The volume 'vol-1' does not exist.
    // Alibaba has such codes too, but spells `ID` as `Id`.
    {
      marker: "NotFound",
      pattern: new RegExp(
        String.raw`${ERROR_START}(api error )?` +
          String.raw`(?<code>Invalid\w{1,60}(?<!Id)\.NotFound|${ABSENCE_CODES.join("|")}): (?<message>.*)`,
        "dgm",
      ),
    },
    // Python: An error occurred (AuthFailure) when calling the RunInstances operation: No.
    {
      marker: ") when calling the ",
      needsResource: true,
      pattern:
        /An error occurred \((?<code>[\w.]+)\) when calling the (?<operation>\w+) operation( \(.{1,30}?\))?: (?<message>.*)/dg,
    },
    // Java and CloudFormation: No. (Service: AmazonEC2; Status Code: 400; Error Code: AuthFailure; Request ID: 0a-1b)
    {
      marker: "; Error Code: ",
      needsResource: true,
      pattern: new RegExp(
        String.raw`${ERROR_START}(?<message>\w[^\n:]{0,400}) \(Service: [\w ]{1,40}; ` +
          String.raw`Status Code: (?<status>\d{3}); Error Code: (?<code>[\w.]+);[^)\n]{0,200}\)`,
        "dgm",
      ),
    },
    // Two fields cut out of a CloudTrail record: "errorCode": "Client.InvalidVolume.NotFound", "errorMessage": "No."
    {
      marker: "Client.",
      needsResource: true,
      pattern: new RegExp(
        String.raw`\bClient\.(?<code>${CODE})[\s,]{1,40}("_{12}"|errorMessage): ?(?<message>.*)`,
        "dg",
      ),
    },
    // Other clients print EC2's sentence, and perhaps its code after it: The volume 'vol-1' does not exist. (InvalidVolume.NotFound)
    {
      marker: " not exist",
      needsResource: true,
      pattern:
        /(?<message>The (instance IDs?|volumes?|snapshot|(networkInterface|subnet|vpc) ID) '_+' do(es)? not exist)\.?( \([^)\n]{0,200}\))*/dg,
    },
  ],
  rules: RULES,
  wordings: [
    { reason: "throttled", says: ["retry quota exceeded"] },
    {
      reason: "credentials-missing",
      // could not get IMDS metadata: operation error ec2imds: GetInstanceIdentityDocument, canceled, context deadline exceeded
      says: [{ from: ["could"], pattern: /could not get imds metadata.*/y }],
      hint: "The Pod cannot reach the instance metadata (IMDS). Raise the instance's metadata hop limit to 2.",
    },
    {
      reason: "aborted",
      // A CSI driver sees its sidecar's deadline as: request context canceled\ncaused by: context canceled
      // With the SDK's second version: request canceled, context canceled
      says: [
        {
          from: ["request", "canceled"],
          pattern: /(request context canceled\s+caused by:|(request )?canceled,) context canceled/y,
        },
      ],
    },
    {
      reason: "credentials-missing",
      says: ["no ec2 imds role", "credentials provider error", "no valid providers in chain"],
    },
    {
      reason: "login-failed",
      says: ["failed to refresh cached credentials", "failed to retrieve credentials"],
    },
    {
      reason: "unauthenticated",
      says: [
        "security token included in the request",
        "validate the provided access credentials",
        "access key id you provided does not exist",
        "profile has expired",
      ],
    },
    {
      reason: "bad-configuration",
      says: ["missing region", "missingregion", "region is missing"],
      hint: "Set the region, in AWS_REGION or the config.",
    },
    {
      reason: "bad-configuration",
      hint:
        "Check the kubernetes.io/cluster and kubernetes.io/role tags of the instances, " +
        "subnets and security groups.",
      says: [
        "failed to find clusterid",
        "could not find any suitable subnets",
        "unable to resolve at least one subnet",
        "unable to discover at least one subnet",
        "multiple tagged security groups found",
        "expect exactly one securitygroup tagged",
      ],
    },
  ],
  hints: {
    forbidden: "Allow this call in the role's IAM policy, and check the role's trust policy.",
    "credentials-missing":
      "Give the Pod a role, or keys. For the instance's role, a Pod needs a metadata hop limit of 2.",
    "quota-exceeded": "Free something, or ask for more in Service Quotas. Each region has its own.",
  },
};

/** S3's bare `<Error>`, which other clouds' object stores copy. */
export const awsLookalike: ErrorSource = {
  shapes: [
    { when: { "": /^<[^]*<Error>/ }, codes: [/<Code>([^<]*)/], message: /<Message>([^<]*)/ },
  ],
};
