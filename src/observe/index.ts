/**
 * Turns a cloud's reply, or an error, into one of three facts: present, absent or unknown.
 *
 * @module observe
 */
export type { Diagnostic } from "../result.js";
export type { Instance, InstanceOptions, Observation } from "./observation.js";
export { observeError } from "./error.js";
export { type OciListing, type OciReplies, ociInstance, ociInstanceFromList } from "./oci.js";
export {
  type OpenStackInstanceOptions,
  type OpenStackInstanceReplies,
  openStackInstance,
} from "./openstack.js";
