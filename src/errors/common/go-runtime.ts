import type { ErrorSource } from "../rule-types.js";

/** Go's net, net/http, crypto/tls, crypto/x509, context and decoders, and the system's own words. */
export const goRuntime: ErrorSource = {
  wordings: [
    {
      reason: "dns-timeout",
      // lookup a.test on 10.0.0.1:53: read udp 10.0.0.2:5->10.0.0.1:53: i/o timeout
      says: [{ from: ["lookup"], pattern: /lookup \S+( on \S+)?: (\w+ udp \S+ )?i\/o timeout/y }],
    },
    {
      reason: "dns-failure",
      says: [
        "server misbehaving",
        "failure in name resolution",
        // lookup a.test on 10.0.0.1:53: read udp 10.0.0.2:5->10.0.0.1:53: read: connection refused
        { from: ["lookup"], pattern: /lookup \S+( on \S+)?: \w+ udp \S+ \w+: [a-z ]*[a-z]/y },
      ],
    },
    {
      reason: "dns-not-found",
      says: [
        "no such host",
        "name or service not known",
        "could not resolve host",
        "unable to find the server at",
      ],
    },
    {
      reason: "connect-timeout",
      says: [
        "request canceled while waiting for connection",
        // dial tcp 10.0.0.1:443: i/o timeout
        { from: ["dial"], pattern: /dial tcp \S+ (i\/o timeout|connect: connection timed out)/y },
      ],
    },
    {
      reason: "connection-refused",
      says: ["connection refused", "actively refused it", "was refused - did you specify"],
    },
    {
      reason: "network-unreachable",
      says: [
        "no route to host",
        "network is unreachable",
        "network is down",
        "host is unreachable",
        "host is down",
        "cannot assign requested address",
      ],
    },
    {
      reason: "connection-reset",
      says: [
        "connection reset",
        "connection lost",
        "connection broken",
        "connection force closed",
        "connection aborted",
        "connection closed",
        "forcibly closed",
        "broken pipe",
        "unexpected eof",
        { clause: "eof" },
        "sent goaway",
        "closed idle connection",
        "closed network connection",
        "closed connection without response",
        "empty reply from server",
        "failed to respond",
        "connection is closing",
        "stream error",
        "transport is closing",
      ],
    },
    {
      reason: "network-error",
      suggests: [
        "send request failed",
        "request send failed",
        "failed to establish a new connection",
        "max retries exceeded with url",
        "connection error",
        "unable to establish connection",
        "failed to connect to",
        "failed to dial",
        "could not connect to",
        "unable to connect to",
        "is unreachable",
        "cluster unreachable",
        "is not reachable",
        "cannot connect to",
        "network error",
        "inaccessible host",
      ],
    },
    {
      reason: "crashed",
      // panic: runtime error: invalid memory address or nil pointer dereference. Its stack says nothing more.
      says: [
        "panic:",
        {
          from: ["runtime", "invalid", "interface", "observed"],
          pattern:
            /(runtime error: |invalid memory address|interface conversion: |observed a panic)[^]*/y,
        },
      ],
    },
    { reason: "tls-handshake-timeout", says: ["tls handshake timeout"] },
    { reason: "timeout", says: ["i/o timeout", "deadline exceeded", "client.timeout"] },
    {
      reason: "canceled",
      says: ["context canceled", "request canceled", "operation was canceled"],
    },
    { reason: "tls-expired", says: ["certificate has expired"] },
    {
      reason: "tls-name-mismatch",
      says: [
        "certificate is valid for",
        "certificate is not valid for",
        "cannot validate certificate for",
        "legacy common name",
      ],
    },
    {
      reason: "tls-untrusted",
      says: ["x509:", "signed by unknown authority", "certificate verify failed"],
    },
    {
      reason: "client-certificate-refused",
      // remote error: tls: bad certificate
      says: [
        { from: ["remote"], pattern: /remote error: tls: (\w+ certificate|certificate required)/y },
      ],
    },
    {
      reason: "tls-protocol",
      says: [
        "response to https client",
        "http request to an https server",
        "http request was sent to https port",
        "wrong version number",
        "not look like a tls handshake",
        "tls: handshake failure",
        "tls: protocol version",
      ],
    },
    {
      reason: "forbidden",
      hint: "A proxy refused the connection. Have it allow this host, or add the host to NO_PROXY.",
      // Post "https://a.test/sdk": Forbidden
      says: [
        {
          from: ["get", "post", "put", "delete"],
          pattern: /\w+ ("_+"|https?:\/\/_+): forbidden$/my,
        },
      ],
    },
    {
      reason: "wrong-endpoint",
      says: [
        // stopped after 10 redirects
        { from: ["stopped"], pattern: /stopped after \d+ redirects/y },
        // When a proxy refuses to connect, Go gives only its status text: Get "https://a.test": Not Found
        {
          from: ["get", "post", "put", "delete"],
          pattern: /(?<=^|[:=\]] ?)\w+ "_+": not found$/my,
        },
      ],
    },
    {
      reason: "invalid-response",
      says: [
        "looking for beginning of value",
        "cannot unmarshal",
        "malformed http",
        "expected element type",
        "xml syntax error",
        "unexpected end of json input",
        "unexpected content-type",
      ],
    },
    {
      reason: "bad-configuration",
      hint: "The endpoint's URL is empty or malformed. Check its scheme, host and port.",
      says: [
        "unsupported protocol",
        "missing protocol",
        "missing port",
        "no host in request",
        "first path segment in url",
      ],
    },
    {
      reason: "bad-configuration",
      hint: "A header holds a character that it may not. Look for a line break at the end of a token or secret.",
      says: ["invalid header field"],
    },
    {
      reason: "bad-configuration",
      hint: "A certificate or key cannot be read. Check that the file is whole, in PEM form, and the right one.",
      says: ["any pem data", "asn1:", "ssh: no key found", "private key does not match public key"],
    },
    {
      reason: "bad-configuration",
      hint: "A file cannot be opened. Check its path, its mount and its permissions.",
      // open /etc/ca.pem: no such file or directory
      says: [
        {
          from: ["open", "stat"],
          pattern: /\w+ \S{1,300}: (no such file|permission denied|is a directory)/y,
        },
        "executable file not found",
      ],
    },
  ],
};
