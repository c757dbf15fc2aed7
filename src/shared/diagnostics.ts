import { capDiagnostics, type Diagnostic, type DiagnosticCode } from "./result.js";

type Details = Pick<Diagnostic, "hint" | "path">;

export function error(code: DiagnosticCode, message: string, details?: Details): Diagnostic {
  return { code, severity: "error", message, ...details };
}

export function warning(code: DiagnosticCode, message: string, details?: Details): Diagnostic {
  return { code, severity: "warning", message, ...details };
}

/** The lists as one, of at most 100. It is called for every Node, and most often all are empty. */
export function joinDiagnostics(...lists: (readonly Diagnostic[])[]): Diagnostic[] {
  return lists.some((list) => list.length > 0) ? capDiagnostics(lists.flat()) : [];
}
