/**
 * From a machine's IPs to a Node's `status.addresses`. An adapter turns a cloud's replies into
 * candidates; the selector, which knows no cloud, keeps or drops each and says why.
 *
 * @module addresses
 */
export type { Diagnostic, Result } from "../result.js";
export { ociAddresses } from "./oci.js";
export { openStackAddresses, type OpenStackReplies } from "./openstack/adapter.js";
export { type AddressSelection, selectNodeAddresses } from "./select.js";
export type { AddressCandidate, AddressDecision, AddressPolicy, NodeAddress } from "./types.js";
