import type { Provider } from "../provider.js";

/** Azure Resource Manager and Entra ID, through autorest, azcore and cloud-provider-azure. */
export const azure: Provider = {
  name: "azure",
  shapes: [
    {
      when: { "error.code": /^[A-Z][a-z]/ },
      codes: ["error.code", "error.details.0.code"],
      message: "error.message",
    },
    { when: { error_description: /^AADSTS/ }, codes: ["error"], message: "error_description" },
    {
      when: { name: /^RestError$/, statusCode: /^/, code: /^[A-Z][a-z]/ },
      codes: ["code"],
      message: "message",
    },
  ],
  formats: [
    /HTTPStatusCode: (?<status>\d{3}), RawError: /dg,
    /(?:Status=(?<status>\d{3}) )?Code=(?<code>\w+)\s{1,2}Message=(?<message>.*)/dg,
    /(?:(?<method>[A-Z]{3,6}) (?<url>https?:\/\/_+)\s+-+\s+)?RESPONSE (?<status>\d{3}): [\w ]*\s+ERROR CODE(?:: (?<code>\w+)| UNAVAILABLE)(?:\s+-+)?/dg,
  ],
  rules: [
    { reason: "login-failed", status: [400, 401], says: /^aadsts\d+/ },
    {
      reason: "unauthenticated",
      code: /(Invalid|Expired)AuthenticationToken\w*|AuthenticationFailed/,
    },
    { reason: "forbidden", code: /(Linked)?AuthorizationFailed/ },
    { reason: "throttled", code: /\w*Throttled|TooManyRequests\w*/ },
    {
      reason: "scope-not-found",
      code: /(Subscription|ResourceGroup|ParentResource|Location)NotFound|InvalidSubscriptionId/,
    },
    {
      reason: "wrong-endpoint",
      code: /InvalidResource(Type|Namespace)|NoRegisteredProviderFound|(Invalid|Missing)ApiVersionParameter/,
    },
    { reason: "not-found", code: /ResourceNotFound/, subject: /\// },
    {
      reason: "not-found",
      code: /NotFound/,
      says: /^(disk|snapshot|vm|resource) \S+ (is |was )?not found|^the entity was not found/,
    },
    { reason: "dependency-not-found", code: /InvalidResourceReference|\w*ImageNotFound/ },
    { reason: "quota-exceeded", code: /\w*(Quota(Exceeded|Reached)|Limit(Exceeded|Reached))/ },
    { reason: "quota-exceeded", code: /OperationNotAllowed/, says: /quota|maximum number/ },
    { reason: "addresses-exhausted", code: /SubnetIsFull/ },
    { reason: "no-capacity", code: /\w*AllocationFailed|Overconstrained\w*AllocationRequest/ },
    {
      reason: "busy",
      code: /AnotherOperationInProgress|RetryableError\w*|ReferencedResourceNotProvisioned|AttachDiskWhileBeingDetached|NicReservedForAnotherVm/,
    },
    {
      reason: "busy",
      code: /OperationNotAllowed|Conflict/,
      says: /in progress|ongoing|being updated/,
    },
    {
      reason: "conflict",
      code: /Canceled\w*|OperationPreempted|PreconditionFailed|ConflictingConcurrentWriteNotAllowed/,
    },
    { reason: "in-use", code: /\w*InUse\w*|\w+CannotBeDeleted/ },
    {
      reason: "blocked",
      code: /ScopeLocked|RequestDisallowedByPolicy|OperationNotAllowed|ReadOnlyDisabledSubscription|MissingSubscriptionRegistration|ResourceGroupBeingDeleted|PropertyChangeNotAllowed|SkuNotAvailable/,
    },
    { reason: "invalid-request", code: /InvalidParameter|InvalidRequest\w*|BadRequest/ },
    { reason: "server-error", code: /Internal\w*Error/ },
  ],
  phrases: {
    "login-failed":
      /failed to refresh the token|refresh request failed|aadsts\d+.*|\w+credential:? authentication failed/,
    "credentials-missing": /failed to acquire a token|identity not found/,
    throttled: /cloud provider throttled/,
    "server-error": /retriable: true/,
  },
  clientErrors: { "credentials-missing": ["CredentialUnavailableError"] },
};
