import { examples } from "../support.js";

const get = (...causes) => causes.map((cause) => `Get "https://api.test/v1?timeout=1m": ${cause}`);
const UDP = "read udp 192.0.2.1:4000->192.0.2.53:53:";

examples({
  "dns-timeout": get(
    "dial tcp: lookup api.test: i/o timeout",
    `dial tcp: lookup api.test on 192.0.2.53:53: ${UDP} i/o timeout`,
  ),
  "dns-failure": get(
    "dial tcp: lookup api.test on 192.0.2.53:53: server misbehaving",
    `dial tcp: lookup api.test: ${UDP} read: connection refused`,
    "dial tcp: lookup api.test: Temporary failure in name resolution",
  ),
  "dns-not-found": get("dial tcp: lookup timeout on 192.0.2.53:53: no such host"),
  "connect-timeout": get(
    "dial tcp 192.0.2.1:443: i/o timeout",
    "dial tcp [2001:db8::1]:443: connect: connection timed out",
  ),
  "connection-refused": get(
    "proxyconnect tcp: dial tcp 192.0.2.1:3128: connect: connection refused",
  ),
  "network-unreachable": get(
    "connect: no route to host",
    "connect: host is down",
    "connect: network is unreachable",
    "connect: cannot assign requested address",
  ),
  "connection-reset": [
    "EOF",
    "err=EOF",
    ...get(
      "read: connection reset by peer",
      "http2: client connection lost",
      "net/http: HTTP/1.x transport connection broken",
      "write: broken pipe",
      "http2: client connection force closed",
      "EOF",
      "EOF, requeuing",
      "unexpected EOF",
      "http2: server sent GOAWAY and closed the connection",
      "http: server closed idle connection",
      "use of closed network connection",
      "stream error: stream ID 1; INTERNAL_ERROR",
    ),
  ],
  "tls-handshake-timeout": get("net/http: TLS handshake timeout"),
  timeout: get(
    "read tcp 192.0.2.1:1->192.0.2.2:443: i/o timeout",
    "context deadline exceeded",
    "net/http: request canceled (Client.Timeout or context cancellation while reading body)",
    "net/http: timeout awaiting response headers",
    "timed out: context canceled",
  ),
  canceled: get(
    "context canceled",
    "net/http: request canceled",
    "dial tcp: operation was canceled",
    "client rate limiter Wait returned an error: context canceled",
  ),
  "tls-expired": get("x509: certificate has expired or is not yet valid"),
  "tls-name-mismatch": get(
    "x509: certificate is valid for a.test, not api.test",
    "x509: certificate is not valid for any names",
    "x509: cannot validate certificate for 192.0.2.1 because it doesn't contain any IP SANs",
  ),
  "tls-untrusted": get(
    "tls: failed to verify certificate: x509: certificate signed by unknown authority",
  ),
  "client-certificate-refused": get(
    "remote error: tls: bad certificate",
    "remote error: tls: certificate required",
  ),
  "tls-protocol": get(
    "http: server gave HTTP response to HTTPS client",
    "tls: first record does not look like a TLS handshake",
    "remote error: tls: handshake failure",
    "remote error: tls: protocol version not supported",
  ),
  "wrong-endpoint": [
    ...get("stopped after 10 redirects", "Not Found"),
    `failed: ${get("Not Found")[0]}`,
  ],
  "invalid-response": get(
    "invalid character '<' looking for beginning of value",
    "json: cannot unmarshal string",
    "malformed HTTP response",
  ),
  "bad-configuration": get(
    'unsupported protocol scheme ""',
    "missing protocol scheme",
    "missing port in address",

    "http: no Host in request URL",
    "net/http: invalid header field value",
    "open /etc/ca.crt: no such file or directory",
    "open /etc/ca.crt: permission denied",
  ),
  "unproven-not-found": ['failed to get "web": not found', ...get("not found here")],
  unrecognized: [
    "server eof is odd",
    "node: eof is odd",
    "the x509 package",
    "dial unix /csi.sock: no such file or directory",
  ],
});
