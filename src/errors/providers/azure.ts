import type { Provider } from "../provider.js";

/** A type and a name: `Microsoft.Compute/disks/data`. A resource group's path has no such part. */
const RESOURCE_PATH = /Microsoft\.\w+\/\w+\/\w/i;

/** Azure Resource Manager and Entra ID, through autorest, azcore and cloud-provider-azure. */
export const azure: Provider = {
  name: "azure",
  shapes: [
    { when: { "error.code": /^[A-Z][a-z]/ }, codes: ["error.code"], message: "error.message" },
    { when: { error_description: /^AADSTS/ }, codes: ["error"], message: "error_description" },
    { when: { name: /^RestError$/, code: /^[A-Z][a-z]/ }, codes: ["code"], message: "message" },
  ],
  formats: [
    // cloud-provider-azure's own wrapper, autorest, and azcore's table of several lines.
    /HTTPStatusCode: (?<status>\d{3}), RawError: /dg,
    /(Status=(?<status>\d{3}) )?Code=(?<code>\w+)\s+Message=(?<message>.*)/dg,
    /((?<method>[A-Z]{3,6}) (?<url>https?:\/\/_+)\s+-+\s+)?RESPONSE (?<status>\d{3}): [\w ]{0,40}\s+ERROR CODE(: (?<code>\w+))?/dg,
  ],
  rules: [
    { reason: "login-failed", status: [400, 404], says: /aadsts\d+|failed to refresh the token/ },
    { reason: "scope-not-found", code: /(Subscription|ResourceGroup|ParentResource)NotFound/ },
    // The request named no resource group, so Azure looked nowhere.
    { reason: "scope-not-found", says: /'<null>'/ },
    {
      reason: "not-found",
      code: /(Resource)?NotFound/,
      says: /^(the )?resource/,
      subject: RESOURCE_PATH,
    },
    {
      reason: "not-found",
      code: /NotFound/,
      says: /^disk \S+ is not found|^the entity was not found/,
    },
    { reason: "dependency-not-found", code: /InvalidResourceReference/ },
    { reason: "quota-exceeded", code: /OperationNotAllowed/, says: /quota/ },
    { reason: "addresses-exhausted", code: /SubnetIsFull/ },
    { reason: "no-capacity", code: /.*Allocation(Failed|Request)/ },
    {
      reason: "busy",
      code: /RetryableError.*|.*WhileBeingDetached|ReferencedResourceNotProvisioned|NicReserved.*/,
    },
    { reason: "throttled", status: [429] },
    { reason: "busy", says: /in progress/ },
    { reason: "server-error", code: /Internal.*Error/ },
    { reason: "conflict", code: /Canceled.*|OperationPreempted/ },
    {
      reason: "blocked",
      code: /ScopeLocked|.*(Disallowed|NotAllowed|CannotBeDeleted|SubscriptionRegistration|DisabledSubscription).*|SkuNotAvailable/,
    },
  ],
  phrases: {
    "login-failed": /failed to (refresh the|acquire a) token|aadsts\d+/,
    "credentials-missing": /credential unavailable error/,
    "server-error": /retriable: true/,
  },
};
