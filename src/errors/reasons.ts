import type { Classification, ErrorKind } from "./types.js";

// Each reason with its usual hint. A provider's table may give a more exact one.
const RETRYABLE = {
  "dns-timeout": "The DNS server did not answer. Check the route to it.",
  "dns-failure": "The DNS server failed. Check its health.",
  "dns-not-found": "DNS does not know the host. Check the name.",
  "connection-refused": "Nothing listens there. Check the port, and that the service is up.",
  "connection-reset": "The connection broke. Check any proxy or load balancer.",
  "connect-timeout":
    "No connection came in time. Check the firewall, the route and the proxy settings.",
  "network-unreachable": "Check the route to the host.",
  "network-error": "The client does not say why. Check the network.",
  "tls-handshake-timeout": "TLS stalled. Check the MTU and any proxy.",
  timeout: "No answer came in time. Check the service's health, and if the request took effect.",
  aborted: "A deadline or the caller aborted the call. Retry, unless your own signal has aborted.",
  throttled: "The API's rate limit is reached. Wait, and send fewer requests.",
  conflict:
    "The object has changed since it was read. Read it again, and retry with the new version.",
  busy: "Wait for the operation in progress. If this lasts, check the object's state.",
  "multi-attach":
    "Another Node still holds the volume. Wait for it to detach, or stop the Pod there. " +
    "`kubectl get volumeattachments` shows the Node.",
  "not-yet-visible": "Wait for the new object to appear. If this lasts, check that it was created.",
  "no-capacity": "Wait, or try another zone or size.",
  unavailable: "The service is down. Check its health.",
  "server-error":
    "The service failed. Try again; if this lasts, check its logs or ask who runs it.",
  temporary: "The message says that this will pass. Try again after a pause.",
};

const AUTH = {
  unauthenticated: "Check that the credentials are valid and have not expired.",
  forbidden: "This call is not allowed. Check the account's roles and policy.",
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
  "dependency-not-found":
    "Something that the request needs, such as an image, a subnet or a Secret, is missing. Check its name, project and region.",
  "crd-missing":
    "The cluster does not serve this kind in this version. " +
    "Install its CRD, or use a version that `kubectl api-resources` lists.",
  "already-exists": "Use the existing object, or another name.",
  "in-use": "Something else uses it. Detach or delete that first, or choose another.",
  "quota-exceeded": "Free something, or ask for more quota.",
  "addresses-exhausted": "Free an address, or add a subnet.",
  blocked: "The service refuses this. Check for a lock, a policy or the object's state.",
  unsupported: "The service does not offer this here. Check the feature, size and API version.",
  "invalid-request": "The request is faulty, and will fail again as it is. Check its values.",
  "invalid-response": "The answer could not be read. Check the URL and any proxy.",
  "bad-configuration": "Check the client's settings, such as its URL, and its files.",
  "config-not-parsed":
    "The controller cannot read its cloud config. " +
    "`cloud-provider-core check` shows the line, and `fix` repairs common mistakes.",
  "node-ip-not-listed":
    "kubelet's --node-ip matches no address that the controller chose for the machine. " +
    "`cloud-provider-core addresses` shows what was left out, and why.",
  canceled: "The caller gave up. Look for the cause in an earlier line.",
};

const UNKNOWN = {
  "unproven-not-found": "The service does not say that it is gone. Ask it by ID before you act.",
  "other-resource": "Something else is missing. What was asked for may still exist.",
  "name-used-as-id":
    "This API looks things up by ID alone, and was given a name. Ask again with the ID.",
  "incomplete-evidence": "The error could not be read in full. Do not act on it.",
  "node-name-unmatched":
    "The controller found no server with the Node's name. " +
    "Check both names, the project and the region, or give kubelet --provider-id.",
  "provider-id-unmatched":
    "The controller found no machine with the Node's provider ID. " +
    "Check that ID, and the config's project and region; if the machine is gone, delete the Node.",
  "node-deleted":
    "The controller deletes a Node whose machine it does not find. " +
    "If the machine exists, check the config's project and region, and the Node's provider ID.",
  crashed: "The program itself crashed. Look for the cause in an earlier line, or report a bug.",
  "not-a-failure": "The status means success. Check what the caller expected.",
  unrecognized: "No rule fits. Read the original error.",
};

/** The reasons that `classifyError` and `classifyResponse` give. */
export type ClassifierReason = keyof (typeof RETRYABLE &
  typeof AUTH &
  typeof ABSENT &
  typeof PERMANENT &
  typeof UNKNOWN);

// Observations and the client give reasons of their own. This area may not import their tables, so
// the names are here, and each table must have exactly these keys or it does not compile.

/**
 * The keys of the table in observe/doubts.ts.
 * @inline
 */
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

/**
 * The keys of the table in client/fault.ts.
 * @inline
 */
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
 * [The list of reasons](../../docs/reference/reasons.md) explains each.
 * @useDeclaredType
 * @group The result
 */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-template-expression -- with it, the API reference lists the members
export type ErrorReason = `${ClassifierReason | ObservationReason | ClientOwnReason}`;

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
