/**
 * Parses, formats and compares a Node's `spec.providerID`, for known providers and unknown schemes.
 * This module loads no other package.
 *
 * @module providerid
 */
export type { Diagnostic, Result } from "../shared/result.js";
export { isSameMachine } from "./compare.js";
export { formatProviderId } from "./format.js";
export { isProvider } from "./is-provider.js";
export { parseProviderId, type ProviderIdOptions } from "./parse.js";
export type { KnownProviderIds, ProviderId, ProviderIdParts, ProviderIdShape } from "./types.js";
