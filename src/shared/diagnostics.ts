import type { Diagnostic, DiagnosticCode } from "./result.js";

type Details = Pick<Diagnostic, "hint" | "path">;

export function error(code: DiagnosticCode, message: string, details?: Details): Diagnostic {
  return { code, severity: "error", message, ...details };
}

export function warning(code: DiagnosticCode, message: string, details?: Details): Diagnostic {
  return { code, severity: "warning", message, ...details };
}
