import type { CodeTable } from "./row.js";

/** The codes of the OpenStack client and of the probe. */
export const CLIENT_CODES = {
  "unreadable-tls-file": {
    severity: "error",
    summary: "A certificate or key file cannot be read.",
    explanation:
      "The file that ca-file, cert-file or key-file names is missing or unreadable. " +
      "The path is read where this program runs, so check that the file is mounted there.",
  },
  "invalid-ca": {
    severity: "error",
    summary: "The CA is not a certificate in PEM form.",
    explanation:
      "No server could be trusted with it. The text should hold a line -----BEGIN CERTIFICATE-----.",
  },
  "invalid-client-certificate": {
    severity: "error",
    summary: "The client certificate and its key are not a pair.",
    explanation:
      "Both must be in PEM form. Check that the two are not swapped, and that the key has no passphrase.",
  },
  "incomplete-client-certificate": {
    severity: "warning",
    summary: "Only one of the client certificate and its key is set.",
    explanation: "Neither is used. Set both cert-file and key-file, or neither.",
  },
  "invalid-proxy": {
    severity: "error",
    summary: "The proxy is not an HTTP or HTTPS URL.",
    explanation:
      "The proxy option, HTTPS_PROXY or HTTP_PROXY cannot be used. Write it as http://user:password@host:port, " +
      "with the password percent-encoded. For SOCKS, pass a dispatcher.",
  },
  "keystone-advertises-other-origin": {
    severity: "warning",
    summary: "Keystone gives another host as the place of its API.",
    explanation:
      "This client stays with auth-url, but the Go controllers send their login to the other host. " +
      "End auth-url in /v3, which makes them use it as it is, or fix Keystone's public_endpoint.",
  },
  "neutron-url-has-version": {
    severity: "warning",
    summary: "The catalog's URL for Neutron ends in /v2.0.",
    explanation:
      "This client copes, but the Go controllers' library, gophercloud 2.8, adds another /v2.0 and gets 404. " +
      "Ask the cloud's operator to register the URL without the version.",
  },
  "nova-url-lacks-version": {
    severity: "warning",
    summary: "The catalog's URL for Nova has no version.",
    explanation:
      "This client asks Nova for its version. The Go controllers do not, so their requests miss the API, " +
      "and they take any 404 for a deleted server. Ask the cloud's operator to register the URL with /v2.1.",
  },
  "certificate-without-san": {
    severity: "warning",
    summary: "A certificate names its host only in its Common Name.",
    explanation:
      "Node.js accepts that and Go does not. Have the certificate issued again, with the host as a subject alternative name.",
  },
  "load-balancer-unavailable": {
    severity: "warning",
    summary: "Load balancers are enabled, but Octavia cannot be used.",
    explanation:
      "Services get no load balancers, and the controller manager exits at start-up if the catalog lacks Octavia. " +
      "If the cloud has none, set enabled=false in [LoadBalancer].",
  },
  "no-network-service": {
    severity: "warning",
    summary: "The catalog has no Neutron.",
    explanation:
      "The client still returns the instance, with only the addresses that Nova lists. The Go controller would not start.",
  },
  "named-resource-not-found": {
    severity: "error",
    summary: "A network, subnet or router that the config names is not in Neutron.",
    explanation:
      "The project cannot list it, or it is of another kind, or a name stands where an ID belongs. Floating IPs must come " +
      "from an external network. The hint lists what the project sees. Tags and patterns for floating subnets are not checked.",
  },
} as const satisfies CodeTable;
