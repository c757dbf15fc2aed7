import type { Diagnostic } from "../result.js";

/** The codes of the diagnostics that the client and the probe give. docs/client.md explains each. */
export const CLIENT_CODES = [
  "certificate-without-san",
  "incomplete-client-certificate",
  "invalid-auth-url",
  "invalid-ca",
  "invalid-client-certificate",
  "invalid-option",
  "invalid-proxy",
  "keystone-advertises-other-origin",
  "load-balancer-unavailable",
  "neutron-url-has-version",
  "no-network-service",
  "nova-url-lacks-version",
  "named-resource-not-found",
  "unknown-option",
  "unreadable-tls-file",
] as const;

export type ClientCode = (typeof CLIENT_CODES)[number];

export type ClientDiagnostic = Diagnostic & { readonly code: ClientCode };
