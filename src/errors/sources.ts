import { alibaba } from "./providers/alibaba.js";
import { aws, awsLookalike } from "./providers/aws.js";
import { azure } from "./providers/azure.js";
import { cloudstack } from "./providers/cloudstack.js";
import { controllerLogs } from "./common/controller-logs.js";
import { digitalocean } from "./providers/digitalocean.js";
import { phrases } from "./common/phrases.js";
import { gcp } from "./providers/gcp.js";
import { statusCodes } from "./common/status-codes.js";
import { goRuntime } from "./common/go-runtime.js";
import { grpc } from "./providers/grpc.js";
import { hetzner } from "./providers/hetzner.js";
import { http } from "./common/http.js";
import { ibm } from "./providers/ibm.js";
import { endedWatch, kubernetes } from "./providers/kubernetes.js";
import { linode } from "./providers/linode.js";
import { nodeRuntime } from "./common/node-runtime.js";
import { nutanix } from "./providers/nutanix.js";
import { oci, ociLookalike } from "./providers/oci.js";
import { openstack } from "./providers/openstack.js";
import { proxmox } from "./providers/proxmox.js";
import { scaleway } from "./providers/scaleway.js";
import type { ErrorSource } from "./rule-types.js";
import { vsphere } from "./providers/vsphere.js";

/** Where two shapes, formats or phrases fit the same thing, the earlier provider's counts. */
export const SOURCES: readonly ErrorSource[] = [
  kubernetes,
  openstack,
  alibaba,
  aws,
  azure,
  gcp,
  hetzner,
  digitalocean,
  vsphere,
  grpc,
  oci,
  ibm,
  scaleway,
  linode,
  proxmox,
  cloudstack,
  nutanix,
  // These have no name, since more than one service prints what they match.
  awsLookalike,
  ociLookalike,
  endedWatch,
  controllerLogs,
  goRuntime,
  nodeRuntime,
  http,
  statusCodes,
  phrases,
];
