import { expect, test } from "vitest";
import { classifyError } from "../../../src/errors/index.js";
import { coded, examples, wrapped } from "../support.js";

const CODES = {
  "dns-timeout": "ETIMEOUT",
  "dns-failure": "EAI_AGAIN ESERVFAIL EREFUSED",
  "dns-not-found": "ENOTFOUND ENODATA",
  "connection-refused": "ECONNREFUSED",
  "connection-reset":
    "ECONNRESET EPIPE UND_ERR_SOCKET UND_ERR_RES_CONTENT_LENGTH_MISMATCH ERR_HTTP2_STREAM_ERROR",
  "connect-timeout": "UND_ERR_CONNECT_TIMEOUT",
  "network-unreachable": "EHOSTUNREACH ENETUNREACH ENETDOWN EADDRNOTAVAIL",
  timeout: "ETIMEDOUT ECONNABORTED UND_ERR_HEADERS_TIMEOUT UND_ERR_BODY_TIMEOUT TimeoutError",
  "tls-untrusted":
    "DEPTH_ZERO_SELF_SIGNED_CERT SELF_SIGNED_CERT_IN_CHAIN " +
    "UNABLE_TO_VERIFY_LEAF_SIGNATURE UNABLE_TO_GET_ISSUER_CERT UNABLE_TO_GET_ISSUER_CERT_LOCALLY",
  "tls-name-mismatch": "ERR_TLS_CERT_ALTNAME_INVALID",
  "tls-expired": "CERT_HAS_EXPIRED CERT_NOT_YET_VALID",
  "tls-protocol": "ERR_SSL_WRONG_VERSION_NUMBER EPROTO",
  "client-certificate-refused": "ERR_SSL_TLSV13_ALERT_CERTIFICATE_REQUIRED",
  "invalid-response":
    "UND_ERR_HEADERS_OVERFLOW UND_ERR_RES_EXCEEDED_MAX_SIZE HTTPParserError HPE_INVALID_CONSTANT HPE_HEADER_OVERFLOW",
  "bad-configuration": "ENOENT ERR_INVALID_URL UND_ERR_INVALID_ARG",
  "wrong-endpoint": "ERR_FR_TOO_MANY_REDIRECTS ERR_TOO_MANY_REDIRECTS",
  canceled: "ERR_CANCELED UND_ERR_CLOSED UND_ERR_DESTROYED",
};
const rows = Object.entries(CODES).flatMap(([reason, codes]) =>
  codes.split(" ").map((code) => [code, reason]),
);

test.each(rows)("%s is %s, alone, wrapped, in an aggregate and in a log", (code, reason) => {
  const alone = classifyError(coded(code));
  expect(alone).toStrictEqual({ kind: expect.any(String), reason, hint: expect.any(String), code });
  expect(classifyError(wrapped("fetch failed", coded(code))).reason).toBe(reason);
  expect(classifyError(new AggregateError([coded(code)]))).toStrictEqual(alone);
  expect(classifyError(`request failed, reason: connect ${code} 192.0.2.1:443`).reason).toBe(
    reason,
  );
});

test("a message that stands in for a code is not given as one", () => {
  expect(classifyError(new Error("bad port"))).not.toHaveProperty("code");
});

examples({
  "connection-reset": [
    new Error("socket hang up"),
    { message: "stream has been aborted", response: { status: 200 } },
    "other side closed",
    "Premature close",
    { name: "TimeoutError", code: "ECONNRESET" },
  ],
  "invalid-response": [new SyntaxError(`Unexpected token, "<html>" is not valid JSON`)],
  "network-error": [{ message: "fetch failed" }, wrapped("fetch failed", new Error("odd"))],
  "tls-untrusted": [
    "self-signed certificate in certificate chain",
    "unable to verify the first certificate",
  ],
  "tls-name-mismatch": ["Hostname/IP does not match certificate's altnames"],
  "tls-protocol": [coded("ERR_SSL_OTHER", "error:0A00010B:SSL routines:ssl3_get_record:odd")],
  "bad-configuration": [
    wrapped("fetch failed", new Error("bad port")),
    wrapped("fetch failed", new Error("unknown scheme")),
  ],
  "wrong-endpoint": [wrapped("fetch failed", new Error("redirect count exceeded"))],
  timeout: [
    "Headers Timeout Error",
    "network timeout at: http://a.test",
    "The operation was aborted due to timeout",
    new DOMException("late", "TimeoutError"),
    wrapped("timed out", coded("ERR_CANCELED")),
    wrapped("timed out", "Request aborted"),
    { code: "ERR_CANCELED", config: { signal: { reason: { name: "TimeoutError" } } } },
  ],
  canceled: [new DOMException("This operation was aborted", "AbortError")],
  aborted: [
    "The operation was aborted.",
    coded("UND_ERR_ABORTED", "Request aborted"),
    "The user aborted a request.",
  ],
  "proxy-auth-required": [
    coded("UND_ERR_ABORTED", "Proxy response (407) !== 200 when HTTP Tunneling"),
  ],
  unavailable: [coded("UND_ERR_ABORTED", "Proxy response (502) !== 200 when HTTP Tunneling")],
  crashed: [
    new TypeError("Cannot read properties of undefined (reading 'timeout')"),
    new TypeError("client.list is not a function"),
    new ReferenceError("region is not defined"),
    "ReferenceError: region is not defined",
    "TypeError: Cannot read property 'id' of null",
  ],
  unrecognized: [coded("constructor"), coded("__proto__")],
});

test("a transport error gets the same answer, however it is wrapped", () => {
  const refused = coded("ECONNREFUSED");
  const eachAddress = Object.assign(new AggregateError([refused, refused]), { code: refused.code });
  for (const error of [new TypeError("fetch failed", { cause: refused }), eachAddress]) {
    expect(classifyError(error)).toStrictEqual(classifyError(refused));
  }
});
