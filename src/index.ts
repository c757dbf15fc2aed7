export type { Diagnostic, DiagnosticCode, Result } from "./shared/result.js";
export * from "./config-subpath.js";
export * from "./addresses/index.js";
export * from "./providerid/index.js";
export * from "./errors/public.js";
export * from "./observe/index.js";
export * from "./reconcile/index.js";
