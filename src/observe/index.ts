/**
 * Turns a cloud's reply, or an error, into one of three facts: present, absent or unknown.
 *
 * @module observe
 */
export type { Diagnostic } from "../shared/result.js";
export { type LookUpOptions, observeError, observeResponse } from "./error.js";
export { type NodeListings, type ObservedNode, observeNodes } from "./nodes.js";
export type * from "./observation.js";
export { awsInstance, awsInstanceFromList, type AwsInstanceOptions } from "./providers/aws.js";
export { type AwsBatch, awsInstancesFromBatch } from "./providers/aws-batch.js";
export {
  azureInstance,
  azureInstanceFromList,
  type AzureInstanceOptions,
  type AzureListing,
  type AzureNodeListing,
} from "./providers/azure.js";
export {
  gceInstance,
  gceInstanceFromList,
  type GceInstanceOptions,
  type GceNodeListing,
} from "./providers/gce.js";
export {
  hetznerInstance,
  hetznerInstanceFromList,
  type HetznerInstanceOptions,
  type HetznerNodeListing,
} from "./providers/hetzner.js";
export {
  type OciInstance,
  ociInstance,
  ociInstanceFromList,
  type OciListing,
  type OciNodeListing,
  type OciReplies,
} from "./providers/oci.js";
export {
  openStackInstance,
  openStackInstanceFromList,
  type OpenStackInstanceOptions,
  type OpenStackInstanceReplies,
  type OpenStackListing,
  type OpenStackNodeListing,
} from "./providers/openstack.js";
export {
  vsphereInstance,
  vsphereInstanceFromList,
  type VSphereInstanceOptions,
} from "./providers/vsphere.js";
