import type { Provider } from "../provider.js";

/** Go's net, net/http, crypto/tls, crypto/x509, context and encoding/json. */
export const go: Provider = {
  phrases: {
    "dns-timeout": /lookup \S+( on \S+)?: (\w+ udp \S+ )?i\/o timeout/,
    "dns-failure":
      /lookup \S+( on \S+)?: (server misbehaving|\w+ udp \S+ \w+: [a-z ]*[a-z])|failure in name resolution/,
    "dns-not-found": /no such host/,
    "connect-timeout": /dial tcp \S+ (i\/o timeout|connect: connection timed out)/,
    "connection-refused": /connection refused/,
    "network-unreachable":
      /no route to host|(network|host) is (unreachable|down)|cannot assign requested address/,
    "connection-reset":
      /connection (reset|lost|broken|force closed)|broken pipe|(?<=^|[:=\]] ?|unexpected )eof(?=$|,)|sent goaway|closed (idle|network) connection|stream error/,
    "tls-handshake-timeout": /tls handshake timeout/,
    timeout: /i\/o timeout|deadline exceeded|client\.timeout/,
    canceled: /(context|request|operation was) canceled/,
    "tls-expired": /certificate has expired/,
    "tls-name-mismatch": /certificate is (not )?valid for|cannot validate certificate for/,
    "tls-untrusted": /x509(?=: )/,
    "client-certificate-refused": /remote error: tls: (\w+ certificate|certificate required)/,
    "tls-protocol":
      /response to https client|not look like a tls handshake|tls: (handshake failure|protocol version)/,
    // When a proxy refuses to connect, Go reports only the words of its status.
    "wrong-endpoint":
      /stopped after \d+ redirects|(?<=(^|[:=\]] ?)(get|post|put|delete) "_+": )not found$/,
    "invalid-response": /looking for beginning of value|cannot unmarshal|malformed http/,
    "bad-configuration":
      /(unsupported|missing) (protocol|port)|can't store data at section|illegal character|no host in request|invalid header field|(?<=open \S{1,300}: )(no such file|permission denied)/,
  },
};
