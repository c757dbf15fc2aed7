/** What Hetzner's controller and driver print. */
import type { Sentence } from "../cloud.js";
import { PREFIX } from "./annotations.js";

export const SENTENCES: readonly Sentence[] = [
  {
    name: "hetzner-no-server-of-that-name",
    pattern: /no matching server found for node/,
    about: "Node",
    message:
      "No server in the token's project has the Node's name, so the Node is not initialised.",
    hint: "Rename the server or the Node (kubelet's --hostname-override), or give kubelet --provider-id=hcloud://ID. A dedicated server needs ROBOT_ENABLED.",
  },
  {
    name: "hetzner-robot-name-differs",
    pattern: /differs from Robot name/,
    about: "Node",
    message:
      "The Node's name is not its server's name in Robot, so the controller takes the server for gone and may delete the Node.",
    hint: "Give the server the Node's name in Robot.",
  },
  {
    name: "hetzner-network-not-found",
    pattern: /Network \S+ not found/,
    about: "cloud-controller",
    message:
      "The token's project has no network of the name or ID in HCLOUD_NETWORK, so the controller stops.",
    hint: "Correct the key network of the Secret. It takes a name or an ID, with no line break, and not a range.",
  },
  {
    name: "hetzner-controller-outside-network",
    pattern: /This node is not attached to Network|checking if server is in Network not possible/,
    about: "cloud-controller",
    message:
      "The controller cannot confirm that its own server is attached to HCLOUD_NETWORK, so it stops.",
    hint: "Attach the server to that network. On a Robot server or outside Hetzner, set HCLOUD_NETWORK_DISABLE_ATTACHED_CHECK=true.",
  },
  {
    name: "hetzner-server-outside-network",
    pattern: /not attached to this server|server_not_attached_to_network/,
    about: "Node",
    message:
      "A Node's server is not attached to HCLOUD_NETWORK, so it gets no route and cannot be a private target.",
    hint: "Attach the server to that network.",
  },
  {
    name: "hetzner-route-refused",
    pattern:
      /(?:CreateRoute|adding route).{0,300}(?:invalid (?:destination|gateway)|overlaps|invalid_input)/,
    about: "cloud-controller",
    message: "Hetzner refuses the route for a Node's Pods.",
    hint: "--cluster-cidr must lie within the network's IP range, and overlap none of its subnets.",
  },
  {
    name: "hetzner-provider-id-prefix",
    pattern:
      /missing prefix hcloud:\/\/|does not have one of the (?:the )?expected prefixes|provider ID does not match any known format/,
    about: "Service",
    message: "A Node's providerID is empty or is not Hetzner's, so the Node cannot be a target.",
    hint: "Give kubelet --cloud-provider=external before the Node registers, and on k3s add --disable-cloud-controller. Then delete the Node and restart kubelet.",
  },
  {
    name: "hetzner-neither-location-nor-zone",
    pattern: /neither load-balancer\.hetzner\.cloud\/location nor/,
    about: "Service",
    message: `The Service has neither ${PREFIX}location nor ${PREFIX}network-zone, so no load balancer can be made.`,
    hint: "Add one of them, or set HCLOUD_LOAD_BALANCERS_LOCATION on the controller.",
  },
  {
    name: "hetzner-private-ip-without-network",
    pattern: /use private ip: missing network id/,
    about: "Service",
    message: `${PREFIX}use-private-ip is on, but the controller has no HCLOUD_NETWORK.`,
    hint: "Set HCLOUD_NETWORK to the private network's name or ID.",
  },
  {
    name: "hetzner-name-taken",
    pattern: /name is already used|uniqueness_error/,
    about: "Service",
    message: `Another load balancer of the project already has the name in ${PREFIX}name.`,
    hint: "Choose another name, or delete the load balancer that this Service made before it had the annotation.",
  },
  {
    name: "hetzner-too-many-targets",
    pattern: /max number of targets|MaxTargetsReached/,
    about: "Service",
    isWarning: true,
    message:
      "The load balancer has as many targets as its type allows, so further Nodes are left out.",
    hint: `Set a larger ${PREFIX}type, or choose fewer Nodes with ${PREFIX}node-selector.`,
  },
  {
    name: "hetzner-token-refused",
    pattern:
      /unable to authenticate \(unauthorized|token you have provided is invalid|entered token is invalid|invalid header field value.{0,40}Authorization/,
    about: "program",
    message: "Hetzner's API does not accept HCLOUD_TOKEN.",
    hint: "Put a valid token of the servers' project in the Secret, with no line break, and restart the Pod.",
  },
  {
    name: "hetzner-token-read-only",
    pattern: /token_readonly|token is read.?only/,
    about: "program",
    message: "HCLOUD_TOKEN may only read, so no load balancer, route or volume can be made.",
    hint: "Make a token with the permission Read & Write.",
  },
  {
    name: "hetzner-no-metadata",
    pattern: /(?:from|connect to the) metadata service/,
    about: "csi-driver",
    message:
      "The CSI driver cannot reach Hetzner's metadata service, from which it learns its server and location.",
    hint: "Keep it off Robot servers. Let Pods reach 169.254.169.254, or set HCLOUD_VOLUME_DEFAULT_LOCATION on its controller.",
  },
];
