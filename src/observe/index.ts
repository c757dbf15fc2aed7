/**
 * Turns a cloud's reply, or an error, into one of three facts: present, absent or unknown.
 *
 * @module observe
 */
export type { Diagnostic } from "../shared/result.js";
export { type LookUpOptions, observeError, observeResponse } from "./error.js";
export type { InstanceListing } from "./listing.js";
export type { Instance, InstanceOptions, Observation } from "./observation.js";
export { awsInstance, type AwsInstanceOptions } from "./providers/aws.js";
export {
  type AwsBatch,
  awsInstanceFromList,
  awsInstancesFromBatch,
} from "./providers/aws-listing.js";
export {
  azureInstance,
  azureInstanceFromList,
  type AzureInstanceOptions,
  type AzureListing,
} from "./providers/azure.js";
export { gceInstance, gceInstanceFromList, type GceInstanceOptions } from "./providers/gce.js";
export {
  hetznerInstance,
  hetznerInstanceFromList,
  type HetznerInstanceOptions,
} from "./providers/hetzner.js";
export {
  type OciListing,
  type OciReplies,
  ociInstance,
  ociInstanceFromList,
} from "./providers/oci.js";
export {
  type OpenStackInstanceOptions,
  type OpenStackInstanceReplies,
  type OpenStackListing,
  openStackInstance,
  openStackInstanceFromList,
} from "./providers/openstack.js";
export {
  vsphereInstance,
  vsphereInstanceFromList,
  type VSphereInstanceOptions,
} from "./providers/vsphere.js";
