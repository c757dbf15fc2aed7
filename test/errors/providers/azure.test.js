import { describe } from "vitest";
import { examples, facts, reply } from "../support.js";

const VM =
  "The Resource 'Microsoft.Compute/virtualMachines/web' under resource group 'rg' was not found.";
const PATH =
  "https://management.test/subscriptions/0/resourceGroups/rg/providers/Microsoft.Compute/virtualMachines";
const LINE = "-".repeat(80);

const arm = (status, code, message = "No.") => reply(status, { error: { code, message } });
const autorest = (status, code, message = "No.") =>
  `compute.VirtualMachinesClient#Get: Failure responding to request: StatusCode=${status} -- Original Error: ` +
  `autorest/azure: Service returned an error. Status=${status} Code="${code}" Message="${message}"`;
const azcore = (status, code, message = "No.", request = `GET ${PATH}/web`) =>
  `${request}\n${LINE}\nRESPONSE ${status}: ${status} Words\nERROR CODE: ${code}\n${LINE}\n` +
  `${JSON.stringify({ error: { code, message } }, undefined, 2)}\n${LINE}\n`;
const provider = (status, raw) =>
  `Retriable: false, RetryAfter: 0s, HTTPStatusCode: ${status}, RawError: ${raw}`;
const js = (statusCode, code, message = "No.") => ({
  name: "RestError",
  statusCode,
  code,
  message,
});
const everyForm = (status, code, message = "No.") => [
  ...[arm, autorest, azcore, js].map((form) => form(status, code, message)),
  provider(status, JSON.stringify({ error: { code, message } })),
  provider(status, azcore(status, code, message)),
];

examples({
  "not-found": [
    ...everyForm(404, "ResourceNotFound", VM),
    ...everyForm(404, "NotFound", "The entity was not found in this Azure location."),
    arm(404, "NotFound", "Disk data-1 is not found."),
    arm(
      404,
      "NotFound",
      "Resource /subscriptions/0/resourceGroups/rg/providers/Microsoft.Network/loadBalancers/y not found.",
    ),
    azcore(404, "ResourceNotFound", VM).replace(/^.*\n.*\n/, ""),
  ],
  "scope-not-found": ["Subscription", "ResourceGroup", "ParentResource"].flatMap((scope) =>
    everyForm(404, `${scope}NotFound`, VM),
  ),
  "dependency-not-found": [
    arm(404, "NotFound", "Resource /subscriptions/0/resourceGroups/rg not found."),
    arm(400, "InvalidResourceReference"),
    arm(404, "ResourceNotFound", "Resource not found"),
    arm(404, "ResourceNotFound", VM.replace("/web", "/")),
    azcore(404, "ResourceNotFound", VM, `PUT ${PATH}/other`),
    azcore(404, "ResourceNotFound", VM, `POST ${PATH}/web`),
    azcore(404, "ResourceNotFound", VM, `PUT ${PATH.replace("https", "http")}/other`),
    azcore(404, "ResourceNotFound", VM, `PUT ${PATH}/other`).replaceAll("\n", "\n\t"),
  ],
  "wrong-endpoint": [
    arm(404, "NotFound", "No HTTP resource was found that matches the request URI"),
    arm(404, "NotFound", "Not Found"),
    arm(404, "NotFound", `No HTTP resource was found that matches the request URI '${PATH}/web'.`),
    arm(404, "NotFound", "The route for disk x not found"),
    arm(404, "Other", VM),
    arm(404, "Other", "Disk data-1 is not found."),
    `GET ${PATH}/web\n${LINE}\nRESPONSE 404: 404 Not Found\nERROR CODE UNAVAILABLE\n${LINE}\n<html>no</html>\n${LINE}\n`,
    arm(404, "NotFound", "The route for disk x is not found"),
  ],
  "login-failed": [
    reply(400, {
      error: "invalid_request",
      error_description: "AADSTS90002: Tenant 'x' not found.",
    }),
    provider(
      400,
      "azure.BearerAuthorizer#WithAuthorization: Failed to refresh the Token: StatusCode=400 -- " +
        '{"error":"invalid_request","error_description":"Identity not found"}',
    ),
    "DefaultAzureCredential: failed to acquire a token.",
    "AADSTS7000215: Invalid client secret provided.",
  ],
  forbidden: everyForm(403, "AuthorizationFailed"),
  throttled: [
    arm(429, "OperationNotAllowed", "too many requests have been received for this subscription"),
    arm(429, "SubscriptionRequestsThrottled"),
    provider(0, "azure cloud provider throttled for operation VMGet"),
  ],
  "quota-exceeded": [
    arm(409, "OperationNotAllowed", "It results in exceeding approved Cores quota."),
    arm(400, "PublicIPCountLimitReached"),
  ],
  "addresses-exhausted": [arm(400, "SubnetIsFull")],
  "no-capacity": [arm(409, "ZonalAllocationFailed"), arm(409, "OverconstrainedAllocationRequest")],
  busy: [
    arm(409, "AttachDiskWhileBeingDetached"),
    arm(429, "RetryableErrorDueToAnotherOperation"),
    arm(400, "ReferencedResourceNotProvisioned"),
    arm(400, "NicReservedForAnotherVm"),
    arm(409, "AnotherOperationInProgress"),
    arm(409, "OperationNotAllowed", "Another update is in progress."),
  ],
  conflict: [
    'Code="CanceledAndSuperseded" Message="No."',
    'Code="OperationPreempted"\nMessage="No."',
  ],
  blocked: [
    arm(409, "ScopeLocked"),
    arm(403, "RequestDisallowedByPolicy"),
    arm(409, "OperationNotAllowed"),

    arm(409, "MissingSubscriptionRegistration"),
    arm(409, "ReadOnlyDisabledSubscription"),
    arm(409, "SkuNotAvailable"),
  ],
  "in-use": [arm(400, "InUseSubnetCannotBeDeleted")],
  "credentials-missing": [{ name: "CredentialUnavailableError" }],
  "server-error": [
    'Code="InternalExecutionError" Message="No."',
    "Retriable: true, RetryAfter: 0s, HTTPStatusCode: -1, RawError: boom",
    provider(500, "boom"),
  ],
  "connection-refused": [
    "Retriable: true, RetryAfter: 0s, HTTPStatusCode: -1, RawError: connection refused",
  ],
});

facts([
  ...everyForm(409, "ScopeLocked").map((error) => [
    error,
    { provider: "azure", status: 409, code: "ScopeLocked" },
  ]),
  [js(500, "REQUEST_SEND_ERROR"), { status: 500 }],
]);

// Lookalikes of the SDK's error are nobody's.
examples({
  "unproven-not-found": [
    js(404, "resourceNotFound", VM),
    ...["MyRestError", "RestErrors"].map((name) => ({ ...js(404, "ResourceNotFound", VM), name })),
  ],
});

facts([
  ["RESPONSE 409: 409 Conflict\nERROR CODE: Odd", { provider: "azure", status: 409, code: "Odd" }],
  ["RESPONSE 409: 409 Conflict\nERROR CODE UNAVAILABLE", { provider: "azure", status: 409 }],
  [
    reply(400, { error: "invalid_scope", error_description: "AADSTS70011: No." }),
    { provider: "azure", status: 400, code: "invalid_scope" },
  ],
]);

examples({
  "scope-not-found": everyForm(404, "ResourceNotFound", VM.replace("'rg'", "'<null>'")),
});

const NOT_ACTIVE =
  "The provided instanceId 7 is not an active Virtual Machine Scale Set VM instanceId.";

describe("a scale set's inactive instance", () => {
  const errors = [
    js(400, "InvalidParameter", NOT_ACTIVE),
    autorest(400, "InvalidParameter", NOT_ACTIVE),
    `Client#Get: Failure sending request: StatusCode=400 -- Original Error: Code="InvalidParameter" Message="${NOT_ACTIVE}"`,
  ];
  examples(
    { "not-found": errors, "server-error": [js(500, "InvalidParameter", NOT_ACTIVE)] },
    { resource: "7" },
  );
  examples({ "other-resource": errors }, { resource: "17" });
});

describe("a failed operation under 200", () => {
  examples({
    "no-capacity": [azcore(200, "AllocationFailed")],
    "invalid-request": [
      azcore(200, "InvalidParameter"),
      azcore(200, "Odd", "The size must be even."),
    ],
    unrecognized: [azcore(200, "Odd")],
    "unproven-not-found": [azcore(200, "ResourceNotFound", VM)],
  });
});

describe("the Python SDK and PowerShell", () => {
  const errors = [
    `(ResourceNotFound) ${VM}\nCode: ResourceNotFound\nMessage: ${VM}`,
    `ERROR: (ResourceNotFound) ${VM}`,
    `ErrorCode: ResourceNotFound\nErrorMessage: ${VM}\nErrorTarget:\nStatusCode: 404\nReasonPhrase: Not Found`,
  ];
  examples({ "not-found": errors }, { resource: "web" });
  examples({ "unproven-not-found": errors });
});
