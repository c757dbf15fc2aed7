import type { Diagnostic } from "../result.js";

/** The codes of the diagnostics that the adapters and the selector give. */
export const ADDRESS_CODES = [
  "malformed-reply",
  "invalid-option",
  "unknown-option",
  "invalid-candidate",
  "invalid-policy",
  "unknown-policy-key",
  "sort-order-item-skipped",
  "invalid-node-ip",
  "node-ip-not-found",
  "family-not-found",
  "no-internal-ip",
  "network-not-found",
  "interface-order-unknown",
  "not-an-ip",
  "link-local-address",
  "subport-skipped",
  "foreign-port",
  "no-nics",
  "no-primary-address",
  "interface-not-supplied",
  "public-ip-not-supplied",
  "no-host-name",
  "networks-not-found",
  "metadata-ignored",
  "floating-ips-unknown",
  "network-named-by-id",
] as const;

export type AddressCode = (typeof ADDRESS_CODES)[number];

type Details = Pick<Diagnostic, "hint" | "path">;

export function error(code: AddressCode, message: string, details?: Details): Diagnostic {
  return { code, severity: "error", message, ...details };
}

export function warning(code: AddressCode, message: string, details?: Details): Diagnostic {
  return { code, severity: "warning", message, ...details };
}
