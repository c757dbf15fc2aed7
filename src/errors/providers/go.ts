import type { Provider } from "../provider.js";

/** Go's net, net/http, crypto/tls, crypto/x509, context and encoding/json. */
export const go: Provider = {
  phrases: {
    "dns-timeout": /lookup \S+( on \S+)?: (\w+ (udp|tcp) \S+ )?i\/o timeout/,
    "dns-failure":
      /lookup \S+( on \S+)?: (server misbehaving|try again|(read|write|dial) (udp|tcp) \S+ \w+: [a-z ]+[a-z])|temporary failure in name resolution/,
    "dns-not-found": /no such host/,
    "connect-timeout": /dial tcp[46]? \S+ (i\/o timeout|connect: (connection|operation) timed out)/,
    "connection-refused": /connection refused|actively refused it/,
    "network-unreachable":
      /no route to host|(network|host) is (unreachable|down)|cannot assign requested address/,
    "connection-reset":
      /connection reset|broken pipe|(?<=^|[:=] ?|unexpected )eof(?=$|[,)\]])|server sent goaway|client connection (lost|force closed)|server closed idle connection|use of closed network connection|stream error: stream id|connection broken|connection abort/,
    "tls-handshake-timeout": /tls handshake timeout/,
    timeout: /i\/o timeout|deadline exceeded|client\.timeout( exceeded| or context cancellation)/,
    canceled: /context cancell?ed|request canceled|operation was canceled/,
    "tls-expired": /x509: certificate has expired/,
    "tls-name-mismatch":
      /x509: (certificate is (not )?valid for|cannot validate certificate for|certificate relies on legacy)/,
    "tls-untrusted": /x509(?=: )|failed to verify certificate/,
    "client-certificate-refused":
      /remote error: tls: ((bad|expired|revoked|unknown) certificate|certificate required)/,
    "tls-protocol":
      /http response to https client|does not look like a tls handshake|tls: (handshake failure|protocol version|oversized record|no cipher suite|server selected unsupported)/,
    "wrong-endpoint": /stopped after \d+ redirects/,
    "invalid-response":
      /looking for beginning of value|cannot unmarshal|malformed http (response|status)/,
    "bad-configuration":
      /unsupported protocol scheme|missing (protocol scheme|port in address)|no host in request url|invalid (url escape|header field|control character in url)|first path segment in url|(?<=(open|read|stat) \S{1,300}: )(no such file or directory|permission denied)|can't store data at section/,
  },
};
