/**
 * Finds, reads, checks, fixes, edits and writes the config of the cloud controllers for OpenStack,
 * AWS, GCE, Azure, vSphere and OCI.
 *
 * @module config
 */
export * from "./config/public.js";
export * from "./manifests/public.js";
export { type CodeDescription, describeCode } from "./shared/codes/index.js";
