import type { Provider } from "../provider.js";

const SYSTEM_CODES = {
  "dns-timeout": ["ETIMEOUT"],
  "dns-failure": ["EAI_AGAIN", "EAI_FAIL", "ESERVFAIL", "EREFUSED"],
  "dns-not-found": ["ENOTFOUND", "ENODATA", "EAI_NODATA", "EAI_NONAME"],
  "connection-refused": ["ECONNREFUSED"],
  "connection-reset": [
    "ECONNRESET",
    "EPIPE",
    "ENETRESET",
    "UND_ERR_SOCKET",
    "UND_ERR_RES_CONTENT_LENGTH_MISMATCH",
    "ERR_STREAM_PREMATURE_CLOSE",
    "ERR_HTTP2_GOAWAY_SESSION",
    "ERR_HTTP2_STREAM_ERROR",
    "ERR_HTTP2_SESSION_ERROR",
  ],
  "connect-timeout": ["UND_ERR_CONNECT_TIMEOUT", "ERR_SOCKET_CONNECTION_TIMEOUT"],
  "network-unreachable": ["EHOSTUNREACH", "ENETUNREACH", "EHOSTDOWN", "ENETDOWN", "EADDRNOTAVAIL"],
  "tls-handshake-timeout": ["ERR_TLS_HANDSHAKE_TIMEOUT"],
  timeout: [
    "ETIMEDOUT",
    "ESOCKETTIMEDOUT",
    // axios's timeout.
    "ECONNABORTED",
    "UND_ERR_HEADERS_TIMEOUT",
    "UND_ERR_BODY_TIMEOUT",
    "TimeoutError",
  ],
  "tls-untrusted": [
    "DEPTH_ZERO_SELF_SIGNED_CERT",
    "SELF_SIGNED_CERT_IN_CHAIN",
    "UNABLE_TO_VERIFY_LEAF_SIGNATURE",
    "UNABLE_TO_GET_ISSUER_CERT",
    "UNABLE_TO_GET_ISSUER_CERT_LOCALLY",
    "CERT_UNTRUSTED",
    "CERT_REVOKED",
    "CERT_SIGNATURE_FAILURE",
    "INVALID_CA",
    "INVALID_PURPOSE",
  ],
  "tls-name-mismatch": ["ERR_TLS_CERT_ALTNAME_INVALID", "HOSTNAME_MISMATCH"],
  "tls-expired": ["CERT_HAS_EXPIRED", "CERT_NOT_YET_VALID"],
  "tls-protocol": [
    "ERR_SSL_WRONG_VERSION_NUMBER",
    "ERR_SSL_PACKET_LENGTH_TOO_LONG",
    "ERR_SSL_UNSUPPORTED_PROTOCOL",
    "ERR_SSL_TLSV1_ALERT_PROTOCOL_VERSION",
    "ERR_SSL_SSLV3_ALERT_HANDSHAKE_FAILURE",
    "EPROTO",
  ],
  "client-certificate-refused": [
    "ERR_SSL_TLSV13_ALERT_CERTIFICATE_REQUIRED",
    "ERR_SSL_TLSV1_ALERT_UNKNOWN_CA",
    "ERR_SSL_SSLV3_ALERT_BAD_CERTIFICATE",
  ],
  "invalid-response": [
    "UND_ERR_HEADERS_OVERFLOW",
    "UND_ERR_RES_EXCEEDED_MAX_SIZE",
    "HPE_HEADER_OVERFLOW",
    "HPE_INVALID_CONSTANT",
  ],
  "bad-configuration": [
    "ENOENT",
    "EACCES",
    "ERR_INVALID_URL",
    "ERR_INVALID_PROTOCOL",
    "ERR_UNSUPPORTED_PROTOCOL",
    "ERR_INVALID_CHAR",
    "UND_ERR_INVALID_ARG",
    "UND_ERR_NOT_SUPPORTED",
    "UND_ERR_REQ_CONTENT_LENGTH_MISMATCH",
  ],
  "wrong-endpoint": ["ERR_FR_TOO_MANY_REDIRECTS", "ERR_TOO_MANY_REDIRECTS"],
  canceled: ["ABORT_ERR", "ERR_CANCELED", "ERR_ABORTED", "UND_ERR_CLOSED", "UND_ERR_DESTROYED"],
};

/** The system's and undici's errors, as objects and as the text that is left of them in a log. */
export const node: Provider = {
  formats: [/Proxy response \((?<status>\d{3})\)/dg],
  clientErrors: {
    ...SYSTEM_CODES,
    "wrong-endpoint": [...SYSTEM_CODES["wrong-endpoint"], "redirect count exceeded"],
    "bad-configuration": [...SYSTEM_CODES["bad-configuration"], "bad port", "unknown scheme"],
    canceled: [...SYSTEM_CODES.canceled, "This operation was aborted"],
  },
  phrases: {
    "connection-reset": /socket hang up|other side closed|socket disconnected|premature close/,
    "connect-timeout": /connect timeout error/,
    timeout: /(headers|body) timeout error|aborted due to timeout|network timeout at/,
    "network-error": /fetch failed|failed to fetch$|^network error$/,
    "tls-untrusted":
      /self[ -]signed certificate|unable to (verify the first|get (local )?issuer) certificate/,
    "tls-name-mismatch": /does not match certificate's altnames/,
    "tls-expired": /certificate (has expired|is not yet valid)/,
    "tls-protocol": /wrong version number/,
    "invalid-response": /does not match the http\/1\.1 protocol|is not valid json/,
    "wrong-endpoint": /redirect count exceeded|maximum (number of )?redirects?|unexpected redirect/,
    canceled: /operation was aborted|request aborted|user aborted/,
  },
};

/** The same codes, where a message has kept them: `connect ECONNREFUSED 192.0.2.1:443`. */
export const nodeCodesInText: Provider = {
  phrases: Object.fromEntries(
    Object.entries(SYSTEM_CODES).map(([reason, codes]) => [reason, new RegExp(codes.join("|"))]),
  ),
};
