import { CODED_NOT_FOUND } from "../common/status-codes.js";
import type { ErrorSource } from "../rule-types.js";

/** A type and a name: `Microsoft.Compute/disks/data`. A resource group's path has no such part. */
const RESOURCE_PATH = /Microsoft\.\w+\/\w+\/\w/i;
/** What autorest or cloud-provider-azure prints between a status and its code. */
const STATUS_BEFORE_CODE = String.raw`Status(Code)?[=:] ?(?<status>\d{3})( -- Original Error:|, RawError:)? `;

const NOT_PROVISIONED_HINT =
  "A resource that this needs is not ready. Wait if it is updating; if it has failed, update or recreate it.";

/** Azure Resource Manager and Entra ID, through autorest, azcore, cloud-provider-azure and the SDKs. */
export const azure: ErrorSource = {
  name: "azure",
  createsWithPut: true,
  shapes: [
    // { "error": { "code": "ResourceNotFound" } }. A failed deployment has the cause in its details.
    {
      when: { "error.code": /^[A-Z][a-z]/ },
      codes: ["error.code", "error.details.0.code"],
      message: "error.message",
    },
    { when: { error_description: /^AADSTS/ }, codes: ["error"], message: "error_description" },
    { when: { name: /^RestError$/, code: /^[A-Z][a-z]/ }, codes: ["code"], message: "message" },
  ],
  formats: [
    // autorest: Status=404 Code="ResourceNotFound" Message="No."
    {
      marker: "Message=",
      pattern: new RegExp(
        String.raw`(HTTP)?(${STATUS_BEFORE_CODE})?\bCode=(?<code>\w+)\s+Message=(?<message>.*)`,
        "dg",
      ),
    },
    // Python and `az`: (ResourceNotFound) No.\nCode: ResourceNotFound\nMessage: No.
    {
      marker: "Message: ",
      needsResource: true,
      pattern:
        /\((?<code>[A-Z]\w{1,80})\) (?<message>.{1,600}?)\s{1,40}Code: \k<code>\s+Message: .*/dg,
    },
    // The sentence alone: The Resource 'Microsoft.Compute/disks/a' under resource group 'rg' was not found.
    {
      marker: "The Resource '",
      needsResource: true,
      impliedCode: "ResourceNotFound",
      pattern:
        /(\(ResourceNotFound\) |ResourceNotFound: )?(?<message>The Resource '_+' (under resource group '_+' )?was not found.*)/dg,
    },
    // The provided instanceId 7 is not an active Virtual Machine Scale Set VM instanceId.
    {
      marker: "The provided instanceId ",
      needsResource: true,
      impliedCode: "InvalidParameter",
      pattern:
        /(\(InvalidParameter\) |InvalidParameter: )?(?<message>The provided instanceId \d+ is not an active .*)/dg,
    },
    // PowerShell: ErrorCode: ResourceNotFound\nErrorMessage: No.\nErrorTarget: \nStatusCode: 404\nReasonPhrase: Not Found
    {
      marker: "ErrorTarget:",
      needsResource: true,
      pattern: new RegExp(
        String.raw`ErrorCode: (?<code>\w+)\s+ErrorMessage: (?<message>.{1,600}?)\s{1,40}ErrorTarget:.{0,200}?` +
          String.raw`\s{1,40}StatusCode: (?<status>\d{3})(\s+(ReasonPhrase|OperationID) ?:.*)*`,
        "dg",
      ),
    },
    // Terraform's azurerm: unexpected status 404 (404 Not Found) with error: ResourceNotFound: No.
    {
      marker: " with error: ",
      needsResource: true,
      pattern:
        /unexpected status (?<status>\d{3})( \([\w ]{1,40}\))? with error: (?<code>[A-Z]\w+): (?<message>.*)/dg,
    },
    // AADSTS700016: Application with identifier 'a' was not found
    { marker: "AADSTS", pattern: /(?<message>AADSTS\d+\b.*)/dg },
    // cloud-provider-azure: HTTPStatusCode: 404, RawError: {...}
    { marker: "RawError: ", pattern: /HTTPStatusCode: (?<status>\d{3}), RawError: /dg },
    // azcore, in several lines: GET https://a.test/vm ---- RESPONSE 404: 404 Not Found ERROR CODE: ResourceNotFound
    {
      marker: "ERROR CODE",
      pattern: new RegExp(
        String.raw`((?<method>[A-Z]{3,6}) (?<url>https?://_+)\s+-+\s+)?` +
          String.raw`RESPONSE (?<status>\d{3}): [\w ]{0,40}\s+ERROR CODE(: (?<code>\w+))?`,
        "dg",
      ),
    },
  ],
  rules: [
    {
      reason: "login-failed",
      says: ["aadsts7000215", "aadsts7000222"],
      hint: "The client secret is wrong or has expired. Use the secret's value, not its ID.",
    },
    // AADSTS90002: Tenant 'a' not found.
    { reason: "login-failed", says: [/^aadsts\d+/] },
    {
      reason: "login-failed",
      statuses: [400, 404],
      says: ["failed to refresh the token", "identity not found"],
    },
    {
      reason: "scope-not-found",
      codes: ["SubscriptionNotFound", "ParentResourceNotFound", "InvalidSubscriptionId"],
      hint: "Check the subscription, the resource group and any parent, such as the scale set.",
    },
    {
      reason: "scope-not-found",
      codes: ["ResourceGroupNotFound"],
      absentIfAsked: true,
      hint: "The resource group does not exist. Check its name and the subscription.",
    },
    {
      reason: "scope-not-found",
      quotes: "'<null>'",
      hint: "The request named no resource group. Set resourceGroup in the config.",
    },
    {
      reason: "unproven-not-found",
      // Azure's network service says this of a scale set that exists, when asked for its interfaces.
      says: [/^resource \S+\/microsoft\.compute\/\S+ not found/],
    },
    // The Resource 'Microsoft.Compute/disks/data' under resource group 'rg' was not found.
    {
      reason: "not-found",
      codes: ["ResourceNotFound", "NotFound"],
      says: [/^(the )?resource\b/],
      subject: RESOURCE_PATH,
    },
    // Disk data is not found.
    // The entity was not found in this Azure location.
    {
      reason: "not-found",
      codes: ["NotFound", "ResourceNotFound"],
      says: [
        /^disk \S+ is not found/,
        /^the (entity|requested resource) was not found/,
        /^the specified resource does not exist/,
      ],
    },
    {
      reason: "not-found",
      codes: ["InvalidParameter"],
      absentStatuses: [400],
      // The provided instanceId 7 is not an active Virtual Machine Scale Set VM instanceId.
      says: [/^the provided instanceid \d+ is not an active virtual machine scale set vm/],
    },
    {
      reason: "dependency-not-found",
      codes: [
        "InvalidResourceReference",
        "PlatformImageNotFound",
        "ImageNotFound",
        "GalleryImageNotFound",
      ],
    },
    {
      reason: "not-yet-visible",
      codes: ["PrincipalNotFound"],
      hint: "A new identity takes minutes to be known everywhere. If it is not new, check its ID.",
    },
    CODED_NOT_FOUND,

    {
      reason: "quota-exceeded",
      codes: ["OperationNotAllowed"],
      says: ["quota", "maximum number of"],
    },
    { reason: "addresses-exhausted", codes: ["SubnetIsFull", "InsufficientSubnetSize"] },
    {
      reason: "no-capacity",
      codes: [
        "AllocationFailed",
        "ZonalAllocationFailed",
        "OverconstrainedAllocationRequest",
        "OverconstrainedZonalAllocationRequest",
      ],
    },
    {
      reason: "busy",
      codes: [
        "RetryableError",
        "RetryableErrorDueToAnotherOperation",
        "AttachDiskWhileBeingDetached",
        "DeploymentActive*",
        "NicReservedForAnotherVm",
        "ResourceGroupBeingDeleted",
        "ObjectIsBeingDeleted",
        "ResourcesBeingMoved",
      ],
    },
    {
      reason: "busy",
      codes: ["ReferencedResourceNotProvisioned"],
      hint: NOT_PROVISIONED_HINT,
    },
    { reason: "throttled", statuses: [429] },
    {
      reason: "busy",
      says: ["in progress", "in-progress", "another operation"],
      statuses: [400, 409],
    },
    { reason: "timeout", codes: ["VMExtensionProvisioningTimeout"] },
    {
      reason: "conflict",
      codes: ["Canceled*", "OperationPreempted"],
      hint: "A later operation replaced this one. Read the object again, and retry.",
    },
    { reason: "conflict", codes: ["PreconditionFailed"], statuses: [412] },
    { reason: "conflict", codes: ["ConflictingConcurrentWriteNotAllowed"] },

    {
      reason: "forbidden",
      codes: ["LinkedAuthorizationFailed"],
      hint: "The identity also needs a role on the linked resource, such as a subnet.",
    },
    {
      reason: "blocked",
      codes: ["ScopeLocked"],
      hint: "A resource lock forbids this. Remove the lock first.",
    },
    {
      reason: "blocked",
      codes: ["RequestDisallowedByPolicy", "RequestDisallowedByAzure"],
      hint: "An Azure Policy refuses this. Meet the policy, or get an exemption.",
    },
    {
      reason: "blocked",
      codes: ["SkuNotAvailable", "RegionDoesNotAllowProvisioning"],
      hint: "This size is not offered to the subscription here. Choose another size, zone or region.",
    },
    {
      reason: "blocked",
      codes: [
        "MissingSubscriptionRegistration",
        "SubscriptionNotRegistered",
        "InvalidSubscriptionRegistrationState",
      ],
      hint: "Register the resource provider in the subscription, with `az provider register`.",
    },
    {
      reason: "blocked",
      codes: ["ReadOnlyDisabledSubscription", "DisabledSubscription"],
      hint: "The subscription is disabled. Enable it again.",
    },
    {
      reason: "blocked",
      codes: ["VMExtensionProvisioningError"],
      hint: "An extension failed inside the VM. Read its output, and check the VM's outbound access.",
    },
    { reason: "in-use", codes: ["InUse*CannotBeDeleted"] },
    {
      reason: "invalid-request",
      codes: [
        "ConflictingUserInput",
        "PropertyChangeNotAllowed",
        "PrivateIPAddressNotInSubnet",
        "PrivateIPAddressInReservedRange",
      ],
      yieldsTo: ["busy", "in-use"],
    },
    {
      reason: "blocked",
      hint: "Azure does not allow this for the resource as it is. Check its state, SKU and settings.",
      codes: ["*Disallowed*", "*NotAllowed*", "*Cannot*"],
      yieldsTo: ["throttled", "quota-exceeded", "busy", "in-use", "temporary"],
    },
  ],
  wordings: [
    {
      reason: "busy",
      says: ["is not in succeeded state"],
      hint: NOT_PROVISIONED_HINT,
    },
    {
      reason: "dependency-not-found",
      says: ["cannot find public ip with ip address"],
      hint:
        "No public IP of that resource group has the Service's address. " +
        "Name its group in the annotation service.beta.kubernetes.io/azure-load-balancer-resource-group.",
    },
    {
      reason: "login-failed",
      says: [
        "failed to refresh the token",
        "failed to acquire a token",
        "adal: refresh request failed",
      ],
    },
    {
      reason: "credentials-missing",
      says: [
        "credential unavailable error",
        "credentialunavailableerror",
        "environmentcredential is unavailable",
        "from the included credentials",
        // Please run 'az login' to setup account.
        { from: ["run"], pattern: /run '_+' to setup account/y },
      ],
    },
    { reason: "server-error", says: ["retriable: true"] },
  ],
  hints: {
    "login-failed":
      "Entra ID gave no token. " +
      "Check the tenant and client IDs, and that the secret has not expired or the identity is assigned.",
    forbidden:
      "Assign the identity a role that allows this call, on the resource or its group. " +
      "A new role takes minutes to apply.",
    throttled:
      "The subscription's request budget is used up. " +
      "Wait as long as Azure asks, and have its other clients poll less often.",
  },
};
