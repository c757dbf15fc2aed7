import { examples, facts, gophercloud, ID, SERVER_GONE_TEXT } from "../support.js";

const go = (code, desc = "boom") => `rpc error: code = ${code} desc = ${desc}`;
const js = (code, name, details = "boom") =>
  Object.assign(new Error(`${code} ${name}: ${details}`), { code, details });

examples({
  "not-found": [
    go("NotFound", `Volume ${ID} not found`),
    go("NotFound", "Volume not found"),
    go("NotFound", 'snapshot "timeout" does not exist'),
    go("NotFound", `[ControllerPublishVolume] Instance ${ID} not found`),
    js(5, "NOT_FOUND", "Volume v1 not found"),
    go("Internal", `GetInstance failed with error ${SERVER_GONE_TEXT}`),
    "err=5 NOT_FOUND: Volume v1 not found",
  ],
  "unproven-not-found": [
    go("NotFound"),
    go("NotFound", "Volume path not found"),
    go("NotFound", "Volume type not found"),
    go("NotFound", "instance metadata not found"),
    go("NotFound", "snapshot class not found"),
    go("NotFound", "volume /var/lib/kubelet/x does not exist"),
    go("NotFound", "Volume v1 not found on this node"),
    go("NotFound", "Source volume v1 not found"),
    go("NotFound", "Resource not found"),
    go("Internal", "Volume v1 not found"),
  ],
  "dependency-not-found": [
    go("NotFound", "[CreateVolume] Snapshot s1 not found"),
    go("Internal", `CreateVolume failed with error ${SERVER_GONE_TEXT}`),
  ],
  unauthenticated: [
    go("Unauthenticated"),
    js(16, "UNAUTHENTICATED"),
    go("NotFound", "Authentication failed"),
    go("Internal", gophercloud(401, "")),
  ],
  forbidden: [go("PermissionDenied"), js(7, "PERMISSION_DENIED")],
  busy: [
    go("Aborted", "it already exists"),
    "An operation with the given Volume ID v1 already exists",
  ],
  timeout: [
    go("DeadlineExceeded"),
    js(4, "DEADLINE_EXCEEDED"),
    go("Canceled", "deadline exceeded"),
  ],
  "already-exists": [go("AlreadyExists")],
  "invalid-request": [
    go("InvalidArgument", "timed out"),
    go("OutOfRange"),
    go("ResourceExhausted", "grpc: received message larger than max (5 vs. 4)"),
  ],
  unsupported: [go("Unimplemented"), `Error: ${js(12, "UNIMPLEMENTED").message}`],
  "quota-exceeded": [go("ResourceExhausted")],
  throttled: [go("ResourceExhausted", "rate limit exceeded")],
  blocked: [go("FailedPrecondition"), go("DataLoss")],
  "in-use": [go("FailedPrecondition", "volume is in use")],
  unavailable: [go("Unavailable"), js(14, "UNAVAILABLE"), go("Unavailable", "").trim()],
  "tls-untrusted": [
    go(
      "Unavailable",
      'connection error: desc = "transport: x509: certificate signed by unknown authority"',
    ),
    js(14, "UNAVAILABLE", "Last error: self-signed certificate"),
  ],
  "connection-reset": [go("Internal", "stream terminated by RST_STREAM")],
  canceled: [go("Canceled"), js(1, "CANCELLED")],
  unrecognized: [go("Internal"), go("Unknown"), "step 14 UNAVAILABLE: boom"],
});

facts([
  [go("Internal"), { provider: "grpc", code: "Internal" }],
  [
    js(14, "UNAVAILABLE", "connect ECONNREFUSED 127.0.0.1:1"),
    { provider: "grpc", code: "UNAVAILABLE" },
  ],
]);
