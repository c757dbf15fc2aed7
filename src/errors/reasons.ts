import type { Classification, ErrorKind } from "./types.js";

// Each reason with its usual hint. A provider's table may give a more exact one.
const RETRYABLE = {
  "dns-timeout": "The DNS server did not answer. Check the route to it.",
  "dns-failure": "The DNS server failed. Check its health.",
  "dns-not-found": "DNS does not know the host. Check the name.",
  "connection-refused": "Check the port, and that the service is up.",
  "connection-reset": "The connection broke. Check any proxy or load balancer.",
  "connect-timeout": "Check the firewall, the route and the proxy settings.",
  "network-unreachable": "Check the route to the host.",
  "network-error": "The client does not say why. Check the network.",
  "tls-handshake-timeout": "TLS stalled. Check the MTU and any proxy.",
  timeout: "No answer came in time. Check if the request took effect.",
  aborted: "A deadline or the caller aborted the call. Retry, unless your own signal has aborted.",
  throttled: "Wait, and send fewer requests.",
  conflict: "The object has changed. Read it again.",
  busy: "Wait for the operation in progress.",
  "multi-attach":
    "Another Node still holds the volume. Wait for it to detach, or stop the Pod there. " +
    "`kubectl get volumeattachments` shows the Node.",
  "not-yet-visible": "Wait for the new object to appear.",
  "no-capacity": "Wait, or try another zone or size.",
  unavailable: "The service is down. Check its health.",
  "server-error":
    "The service failed. Try again; if this lasts, check its logs or ask who runs it.",
  temporary: "The message says that this will pass. Try again after a pause.",
};

const AUTH = {
  unauthenticated: "Check that the credentials are valid and have not expired.",
  forbidden: "Check the account's roles and policy.",
  "not-authorized-or-not-found": "It is either missing or forbidden. Check the IAM policy.",
  "login-failed": "Check that the account, project and credentials exist.",
  "credentials-missing": "Check the secret, role or key file.",
  "client-certificate-refused": "Check the client certificate.",
  "proxy-auth-required": "Check the credentials in the proxy settings.",
};

const ABSENT = {
  "not-found": "The service says that it does not exist in this project.",
};

const PERMANENT = {
  "tls-untrusted": "Supply the CA of the server's certificate.",
  "tls-name-mismatch": "The server's certificate is for another name. Check the URL.",
  "tls-expired": "Check the server's certificate and the clock.",
  "tls-protocol": "Check the URL's scheme and port, and the TLS version.",
  "wrong-endpoint": "The API is not there. Check the URL, the region and any proxy.",
  "scope-not-found": "Check that the project, zone or parent exists.",
  "dependency-not-found": "Something that the request needs is missing. Check what it names.",
  "crd-missing":
    "The cluster does not serve this kind in this version. " +
    "Install its CRD, or use a version that `kubectl api-resources` lists.",
  "already-exists": "Use the existing object, or another name.",
  "in-use": "Something else uses it. Detach or delete that first, or choose another.",
  "quota-exceeded": "Free something, or ask for more quota.",
  "addresses-exhausted": "Free an address, or add a subnet.",
  blocked: "Check for a lock, a policy or the object's state.",
  unsupported: "The service does not offer this here. Check the feature, size and API version.",
  "invalid-request": "Correct the value that the message names. The same request will fail again.",
  "invalid-response": "The answer could not be read. Check the URL and any proxy.",
  "bad-configuration": "Check the client's settings and files.",
  "config-not-parsed":
    "The controller cannot read its cloud config. " +
    "`cloud-provider-core check` shows the line, and `fix` repairs common mistakes.",
  "node-ip-not-listed":
    "kubelet's --node-ip matches no address that the controller chose for the machine. " +
    "`cloud-provider-core addresses` shows what was left out, and why.",
  canceled: "Check why the caller gave up.",
};

const UNKNOWN = {
  "unproven-not-found": "The service does not say that it is gone. Do not act on it.",
  "other-resource": "Something else is missing. Check what the answer names.",
  "incomplete-evidence": "The error could not be read in full. Do not act on it.",
  "node-name-unmatched":
    "The controller found no server with the Node's name. " +
    "Check both names, the project and the region, or give kubelet --provider-id.",
  "node-deleted":
    "A Node was deleted because the controller did not find its machine. " +
    "If the machine exists, check the config's project and region, and the Node's provider ID.",
  "not-a-failure": "The status means success. Check what the caller expected.",
  unrecognized: "Read the original error.",
};

/** The reasons that `classifyError` and `classifyResponse` give. */
export type ClassifierReason = keyof (typeof RETRYABLE &
  typeof AUTH &
  typeof ABSENT &
  typeof PERMANENT &
  typeof UNKNOWN);

// Observations and the client give reasons of their own. This area may not import their tables, so
// the names are here, and each table must have exactly these keys or it does not compile.

/** The keys of the table in observe/doubts.ts. */
export type ObservationReason =
  | "malformed-reply"
  | "cell-down"
  | "incomplete-listing"
  | "resource-not-named"
  | "invalid-option"
  | "addresses-unknown"
  | "batch-not-found"
  | "other-kind"
  | "other-cloud"
  | "uncertain-match";

/** The keys of the table in client/fault.ts. */
export type ClientOwnReason =
  | "invalid-config"
  | "invalid-proxy"
  | "proxy-refused"
  | "proxy-cannot-connect"
  | "reply-too-large"
  | "endless-listing"
  | "identity-v3-missing"
  | "token-not-for-project"
  | "token-rejected"
  | "service-not-in-catalog"
  | "region-not-in-catalog"
  | "interface-not-in-catalog"
  | "region-ambiguous"
  | "foreign-region"
  | "foreign-provider-id"
  | "being-deleted"
  | "node-unnamed"
  | "name-not-found"
  | "config-names-missing-resource"
  | "name-shared";

/**
 * Every `reason` that a classification from this package can have, whether it comes from the
 * classifier, an observation or the client. Later releases may add more.
 * @useDeclaredType
 */
export type ErrorReason = ClassifierReason | ObservationReason | ClientOwnReason;

const ofKind = (kind: ErrorKind, hints: Record<string, string>) =>
  Object.entries(hints).map(([reason, hint]) => [reason, { kind, reason, hint }] as const);

/** Every reason, with its kind and usual hint. */
export const REASONS = Object.fromEntries([
  ...ofKind("retryable", RETRYABLE),
  ...ofKind("auth", AUTH),
  ...ofKind("absent", ABSENT),
  ...ofKind("permanent", PERMANENT),
  ...ofKind("unknown", UNKNOWN),
]) as Readonly<Record<ClassifierReason, Classification>>;
