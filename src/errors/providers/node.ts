import type { Provider } from "../provider.js";

const CLIENT_ERRORS = {
  "dns-timeout": /ETIMEOUT/,
  "dns-failure": /EAI_AGAIN|ESERVFAIL|EREFUSED/,
  "dns-not-found": /ENOTFOUND|ENODATA/,
  "connection-refused": /ECONNREFUSED/,
  "connection-reset":
    /ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH|ERR_HTTP2_STREAM_ERROR|socket hang up|other side closed|Premature close/,
  "connect-timeout": /UND_ERR_CONNECT_TIMEOUT/,
  "network-unreachable": /EHOSTUNREACH|ENETUNREACH|ENETDOWN|EADDRNOTAVAIL/,
  "network-error": /fetch failed/,
  // ECONNABORTED is axios's timeout.
  timeout: /ETIMEDOUT|ECONNABORTED|UND_ERR_HEADERS_TIMEOUT|UND_ERR_BODY_TIMEOUT|TimeoutError/,
  "tls-untrusted":
    /DEPTH_ZERO_SELF_SIGNED_CERT|SELF_SIGNED_CERT_IN_CHAIN|UNABLE_TO_VERIFY_LEAF_SIGNATURE|UNABLE_TO_GET_ISSUER_CERT|UNABLE_TO_GET_ISSUER_CERT_LOCALLY|self-signed certificate|unable to verify the first certificate/,
  "tls-name-mismatch": /ERR_TLS_CERT_ALTNAME_INVALID/,
  "tls-expired": /CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/,
  "tls-protocol": /ERR_SSL_WRONG_VERSION_NUMBER|EPROTO/,
  "client-certificate-refused": /ERR_SSL_TLSV13_ALERT_CERTIFICATE_REQUIRED/,
  "invalid-response":
    /UND_ERR_HEADERS_OVERFLOW|UND_ERR_RES_EXCEEDED_MAX_SIZE|HTTPParserError|HPE_INVALID_CONSTANT|HPE_HEADER_OVERFLOW/,
  "bad-configuration": /ENOENT|ERR_INVALID_URL|UND_ERR_INVALID_ARG|bad port|unknown scheme/,
  "wrong-endpoint": /ERR_FR_TOO_MANY_REDIRECTS|ERR_TOO_MANY_REDIRECTS|redirect count exceeded/,
  canceled: /ERR_CANCELED|UND_ERR_CLOSED|UND_ERR_DESTROYED|This operation was aborted/,
};

/** The system's and undici's errors. A log keeps their words: `connect ECONNREFUSED 192.0.2.1:443`. */
export const node: Provider = {
  clientErrors: CLIENT_ERRORS,
  phrases: CLIENT_ERRORS,
};

/** What only the message tells apart: undici gives a proxy's refusal the code of a cancellation. */
export const nodeMessages: Provider = {
  formats: [/Proxy response \((?<status>\d{3})\)/dg],
  phrases: {
    timeout: /timeout error|due to timeout|network timeout at/,
    "connection-reset": /stream has been aborted/,
    "invalid-response": /is not valid json/,
    canceled: /(operation was|request|user) aborted/,
    "tls-name-mismatch": /certificate's altnames/,
    "tls-protocol": /ssl routines/,
  },
};
