import type { ErrorSource } from "../rule-types.js";

/** Node, undici and the HTTP clients on them. A log keeps their codes: `connect ECONNREFUSED ...`. */
export const nodeRuntime: ErrorSource = {
  clientErrors: [
    { reason: "dns-timeout", codes: ["ETIMEOUT"] },
    { reason: "dns-failure", codes: ["EAI_AGAIN", "ESERVFAIL", "EREFUSED"] },
    { reason: "dns-not-found", codes: ["ENOTFOUND", "ENODATA"] },
    { reason: "connection-refused", codes: ["ECONNREFUSED"] },
    {
      reason: "connection-reset",
      codes: [
        "ECONNRESET",
        "EPIPE",
        "UND_ERR_SOCKET",
        "UND_ERR_RES_CONTENT_LENGTH_MISMATCH",
        "ERR_HTTP2_STREAM_ERROR",
        "ERR_STREAM_PREMATURE_CLOSE",
      ],
      messages: ["socket hang up", "other side closed", "Premature close"],
    },
    { reason: "connect-timeout", codes: ["UND_ERR_CONNECT_TIMEOUT"] },
    {
      reason: "network-unreachable",
      codes: ["EHOSTUNREACH", "EHOSTDOWN", "ENETUNREACH", "ENETDOWN", "EADDRNOTAVAIL"],
    },
    { reason: "crashed", codes: ["ReferenceError"] },
    { reason: "network-error", messages: ["fetch failed"] },
    {
      reason: "timeout",
      // ECONNABORTED is axios's timeout, and ESOCKETTIMEDOUT is request's.
      codes: [
        "ETIMEDOUT",
        "ESOCKETTIMEDOUT",
        "ECONNABORTED",
        "ERR_SOCKET_TIMEOUT",
        "UND_ERR_HEADERS_TIMEOUT",
        "UND_ERR_BODY_TIMEOUT",
        "TimeoutError",
      ],
    },
    {
      reason: "tls-untrusted",
      codes: [
        "DEPTH_ZERO_SELF_SIGNED_CERT",
        "SELF_SIGNED_CERT_IN_CHAIN",
        "UNABLE_TO_VERIFY_LEAF_SIGNATURE",
        "UNABLE_TO_GET_ISSUER_CERT",
        "UNABLE_TO_GET_ISSUER_CERT_LOCALLY",
      ],
      messages: [
        "self-signed certificate",
        "self signed certificate",
        "unable to verify the first certificate",
        "unable to get local issuer certificate",
      ],
    },
    { reason: "tls-name-mismatch", codes: ["ERR_TLS_CERT_ALTNAME_INVALID"] },
    { reason: "tls-expired", codes: ["CERT_HAS_EXPIRED", "CERT_NOT_YET_VALID"] },
    { reason: "tls-protocol", codes: ["ERR_SSL_WRONG_VERSION_NUMBER", "EPROTO"] },
    { reason: "client-certificate-refused", codes: ["ERR_SSL_TLSV13_ALERT_CERTIFICATE_REQUIRED"] },
    {
      reason: "invalid-response",
      codes: [
        "UND_ERR_HEADERS_OVERFLOW",
        "UND_ERR_RES_EXCEEDED_MAX_SIZE",
        "HTTPParserError",
        "HPE_INVALID_CONSTANT",
        "HPE_HEADER_OVERFLOW",
      ],
    },
    {
      reason: "bad-configuration",
      codes: ["ENOENT", "ERR_INVALID_URL", "UND_ERR_INVALID_ARG"],
      messages: ["bad port", "unknown scheme"],
    },
    {
      reason: "wrong-endpoint",
      codes: ["ERR_FR_TOO_MANY_REDIRECTS", "ERR_TOO_MANY_REDIRECTS"],
      messages: ["redirect count exceeded"],
    },
    // With these, a deadline would have shown as a TimeoutError.
    {
      reason: "canceled",
      codes: ["ERR_CANCELED", "UND_ERR_CLOSED", "UND_ERR_DESTROYED"],
      messages: ["This operation was aborted"],
    },
  ],
  shapes: [
    // axios reports any signal as ERR_CANCELED, but keeps the signal with the request's settings.
    {
      when: { "config.signal.reason.name": /^TimeoutError$/, code: /^ERR_CANCELED$/ },
      impliedCode: "TimeoutError",
      message: "",
    },
    // gaxios aborts a request when its own timeout is over.
    {
      when: { "config.timeout": /^[1-9]/, "cause.name": /^AbortError$/ },
      impliedCode: "TimeoutError",
      message: "",
    },
  ],
  wordings: [
    { reason: "timeout", says: ["network timeout at"] },
    // TypeError: Cannot read properties of undefined. fetch raises a TypeError too, so the name alone says nothing.
    {
      reason: "crashed",
      says: ["cannot read properties of", "cannot read property", "is not a function"],
    },
    // Python's counterparts.
    {
      reason: "crashed",
      says: ["nameerror", "object has no attribute"],
    },
    {
      reason: "connection-reset",
      says: [
        "stream has been aborted",
        "error reading response as text",
        "socket disconnected before",
      ],
    },
    {
      reason: "invalid-response",
      says: ["is not valid json", "parse error: expected http/", "in json at position"],
    },
    // node-fetch and the SDKs of AWS, Azure and Google say the same of a deadline and of a caller's abort.
    { reason: "aborted", says: ["the operation was aborted", "request aborted", "user aborted"] },
    { reason: "tls-name-mismatch", says: ["certificate's altnames"] },
    { reason: "tls-protocol", says: ["ssl routines"] },
  ],
};
