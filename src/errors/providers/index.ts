import type { Provider } from "../provider.js";
import { aws } from "./aws.js";
import { azure } from "./azure.js";
import { common } from "./common.js";
import { digitalocean } from "./digitalocean.js";
import { gcp } from "./gcp.js";
import { go } from "./go.js";
import { grpc } from "./grpc.js";
import { hetzner } from "./hetzner.js";
import { kubernetes } from "./kubernetes.js";
import { node, nodeMessages } from "./node.js";
import { oci } from "./oci.js";
import { openstack } from "./openstack.js";
import { vsphere } from "./vsphere.js";

/** Where two shapes, formats or phrases fit the same thing, the earlier provider's counts. */
export const PROVIDERS: readonly Provider[] = [
  kubernetes,
  openstack,
  aws,
  azure,
  gcp,
  hetzner,
  digitalocean,
  vsphere,
  grpc,
  oci,
  go,
  node,
  nodeMessages,
  common,
];
