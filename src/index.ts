export type { Diagnostic, DiagnosticCode, Result } from "./shared/result.js";
export * from "./config/index.js";
export * from "./addresses/index.js";
export * from "./providerid/index.js";
export * from "./errors/index.js";
export * from "./observe/index.js";
export * from "./reconcile/index.js";
