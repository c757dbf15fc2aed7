import type { Diagnostic } from "../result.js";

/** The codes of the diagnostics that observations add to those of the adapters and the selector. */
export const OBSERVE_CODES = ["flavor-not-supplied", "addresses-unknown"] as const;

export type ObserveCode = (typeof OBSERVE_CODES)[number];

export function warning(code: ObserveCode, message: string, hint: string): Diagnostic {
  return { code, severity: "warning", message, hint };
}
