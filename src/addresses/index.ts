/**
 * From a machine's IPs to a Node's `status.addresses`. An adapter turns a cloud's replies into
 * candidates; the selector, which knows no cloud, keeps or drops each and says why.
 *
 * @module addresses
 */
export type { Diagnostic, Result } from "../shared/result.js";
export { awsAddresses } from "./providers/aws/adapter.js";
export type {
  AwsAddressOptions,
  AwsDescribeOutput,
  AwsInstance,
  AwsReplies,
} from "./providers/aws/types.js";
export { azureAddresses } from "./providers/azure/adapter.js";
export type {
  AzureAddressOptions,
  AzureNetworkInterface,
  AzurePublicIpAddress,
  AzureReplies,
  AzureVm,
} from "./providers/azure/types.js";
export { gceAddresses } from "./providers/gce/adapter.js";
export type { GceAddressOptions, GceInstance, GceReplies } from "./providers/gce/types.js";
export { hetznerAddresses } from "./providers/hetzner/adapter.js";
export type * from "./providers/hetzner/types.js";
export { ociAddresses } from "./providers/oci/adapter.js";
export type { OciVnic, OciVnics } from "./providers/oci/types.js";
export { openStackAddresses, type OpenStackReplies } from "./providers/openstack/adapter.js";
export { vsphereAddresses, vsphereAddressPolicy } from "./providers/vsphere/adapter.js";
export type {
  VSphereAddressOptions,
  VSphereReplies,
  VSphereVm,
} from "./providers/vsphere/types.js";
export type { AddressRule } from "./rules.js";
export { type AddressSelection, selectNodeAddresses } from "./select.js";
export type * from "./types.js";
