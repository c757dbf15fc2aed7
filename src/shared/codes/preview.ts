import type { Diagnostic } from "../result.js";

/** The codes of the preview's own diagnostics. docs/command.md explains each. */
export const PREVIEW_CODES = [
  "addresses-change",
  "config-has-errors",
  "controller-cannot-start",
  "flavor-not-found",
  "internal-ip-changes",
  "invalid-region-label",
  "look-up-fails",
  "network-named-by-id",
  "no-answer",
  "no-internal-ip",
  "server-not-found",
  "unusable-node-ip",
] as const;

export type PreviewDiagnostic = Diagnostic & { readonly code: (typeof PREVIEW_CODES)[number] };
