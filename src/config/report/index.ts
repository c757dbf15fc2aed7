export { formatDiagnostics } from "./format.js";
