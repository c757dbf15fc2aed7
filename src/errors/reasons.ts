import type { Classification, ErrorKind } from "./types.js";

const RETRYABLE = {
  "dns-timeout": "The DNS server did not answer. Check the resolver and the route to it.",
  "dns-failure": "The DNS server could not resolve the name. Check the resolver and its upstreams.",
  "dns-not-found": "DNS does not know the host. If this lasts, check the name and the resolver.",
  "connection-refused": "Nothing listens there. Check that the service is up, and its port.",
  "connection-reset": "The connection broke. If this repeats, check proxies and load balancers.",
  "connect-timeout": "No connection was made in time. Check firewalls, routes and proxy settings.",
  "network-unreachable": "There is no route to the host. Check the routes and the IP family.",
  "network-error": "The request got no answer, and the client does not say why. Check the network.",
  "tls-handshake-timeout": "TLS stalled after connecting. Check the MTU, proxies and the load.",
  timeout: "No answer came in time. The request may still have been carried out.",
  throttled: "There were too many requests. Wait, and send fewer.",
  conflict: "Someone else changed the object. Read it again, then repeat the change.",
  busy: "The object is not ready for this yet. Wait for the operation in progress.",
  "stale-version": "The watch or list is too old to continue. List again from the start.",
  "no-capacity": "The cloud has no room at present. Try later, or in another zone or size.",
  unavailable: "The service, or one behind it, is down. Check its health.",
  "server-error": "The service failed. If this lasts, check its logs.",
};

const AUTH = {
  unauthenticated: "The credentials were refused. Check that they are right and have not expired.",
  forbidden: "The account lacks a permission. Check its roles and policies.",
  "not-authorized-or-not-found":
    "OCI gives one answer for what is missing and what is forbidden. Check the IAM policy.",
  "login-failed": "No token was issued. Check that the account, project and credential exist.",
  "credentials-missing": "No usable credentials were found. Check the secret, role or key file.",
  "client-certificate-refused": "The server wants a client certificate that it trusts.",
  "proxy-auth-required": "The proxy wants credentials. Check the proxy settings.",
};

const ABSENT = {
  "not-found": "The service says that it does not exist, at least for this account and project.",
};

const PERMANENT = {
  "tls-untrusted": "The server's certificate is not trusted. Supply its CA certificate.",
  "tls-name-mismatch": "The server's certificate is for another name. Check the host in the URL.",
  "tls-expired": "The server's certificate is out of date. Renew it, or check the clock.",
  "tls-protocol": "The two sides do not agree on TLS. Check the URL's scheme and port.",
  "wrong-endpoint": "The API is not at this URL. Check the endpoint, its version and any proxy.",
  "scope-not-found": "The project, zone or parent is missing. Check the configuration.",
  "dependency-not-found": "Something that the request relies on is missing. Check what it names.",
  "already-exists": "It exists already. Use the existing one, or choose another name.",
  "in-use": "Something else still uses it. Detach or delete that first.",
  "quota-exceeded": "A quota is used up. Free something, or ask for more.",
  "addresses-exhausted": "The subnet has no free address. Free some, or add a subnet.",
  blocked: "A lock, a policy or the object's state rules this out. Check which, and lift it.",
  unsupported: "The service does not offer this. Check the method and the API version.",
  "invalid-request": "The request was refused as it stands. Check its parameters.",
  "invalid-response": "The reply could not be read. Check that the URL leads to the API.",
  "bad-configuration": "The client cannot work with its settings. Check them and their files.",
  canceled: "The caller gave up. Check for a shutdown or a deadline of its own.",
};

const UNKNOWN = {
  "unproven-not-found": "This is not the service's own word that it is gone. Do not act on it.",
  "other-resource": "What is missing is not what was asked for. Check what the answer names.",
  "incomplete-evidence": "Part of the error could not be read, so it cannot prove absence.",
  "not-a-failure": "The status reports success. Check what the caller expected.",
  unrecognized: "No rule knows this failure. Read the original error.",
};

export type Reason = keyof (typeof RETRYABLE &
  typeof AUTH &
  typeof ABSENT &
  typeof PERMANENT &
  typeof UNKNOWN);

const ofKind = (kind: ErrorKind, hints: Record<string, string>) =>
  Object.entries(hints).map(([reason, hint]) => [reason, { kind, reason, hint }] as const);

/** Every reason, with its kind and hint. */
export const REASONS = Object.fromEntries([
  ...ofKind("retryable", RETRYABLE),
  ...ofKind("auth", AUTH),
  ...ofKind("absent", ABSENT),
  ...ofKind("permanent", PERMANENT),
  ...ofKind("unknown", UNKNOWN),
]) as Readonly<Record<Reason, Classification>>;
