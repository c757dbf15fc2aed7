/** What users get, and what the preview and the command need besides. */
export * from "./public.js";
export { type CloudAsGo, readCloudAsGo, type ServerLookUp } from "./as-go/cloud.js";
export { type MissingServer, SAMPLE_SIZE } from "./as-go/servers.js";
export { describeReason, type ClientReason } from "./fault.js";
export { failConfigStep } from "./probe/probe.js";
