/** The clouds whose controllers and drivers are known. */
import { AWS } from "./aws/index.js";
import { AZURE } from "./azure/index.js";
import type { Cloud } from "./cloud.js";
import { GCE } from "./gce/index.js";
import { HETZNER } from "./hetzner/index.js";
import { OCI } from "./oci/index.js";
import { OPENSTACK } from "./openstack/index.js";
import { VSPHERE } from "./vsphere/index.js";

export const CLOUDS: readonly Cloud[] = [OPENSTACK, AWS, GCE, AZURE, VSPHERE, HETZNER, OCI];
