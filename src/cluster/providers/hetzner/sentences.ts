/** What Hetzner's controller and driver print. */
import type { Sentences } from "../cloud.js";
import { PREFIX } from "./annotations.js";

export const ACROSS_ZONES = {
  message:
    "Some Node lies in another network zone than the load balancer. Hetzner refuses it as a target, and the update fails.",
  hint: `Set ${PREFIX}node-selector to the Nodes of one zone, as in topology.kubernetes.io/region=fsn1.`,
};

export const SENTENCES: Sentences = {
  "hetzner-no-server-of-that-name": {
    pattern: /no matching server found for node|instances\.InstanceID: instance not found/,
    about: "Node",
    message:
      "No server in the token's project has the Node's name, so the Node is not initialised.",
    hint:
      "Rename the server or the Node (kubelet's --hostname-override), or give kubelet --provider-id=hcloud://ID. " +
      "A dedicated server needs ROBOT_ENABLED.",
  },
  "hetzner-robot-name-differs": {
    pattern: /differs from Robot name/,
    about: "Node",
    message:
      "The Node's name is not its server's name in Robot, so the controller takes the server for gone and may delete the Node.",
    hint: "Give the server the Node's name in Robot.",
  },
  "hetzner-name-in-both": {
    pattern:
      /found both a cloud (?:&|\\u0026) robot server|server with this name exists in both APIs/,
    about: "Node",
    message:
      "A cloud server and a Robot server both have the Node's name, so the Node is not initialised.",
    hint: "Rename one of them, or give kubelet --provider-id.",
  },
  "hetzner-robot-not-set-up": {
    pattern: /no robot client configured/,
    about: "Node",
    message: "The Node is a Robot server, and the controller has no login for Robot.",
    hint: "Set ROBOT_ENABLED=true, ROBOT_USER and ROBOT_PASSWORD.",
  },
  "hetzner-robot-login-refused": {
    pattern: /(?:robot server|dedicated servers).{0,200}(?:unauthorized|status code 401)/i,
    about: "cloud-controller",
    message: "Robot does not accept ROBOT_USER and ROBOT_PASSWORD.",
    hint: "Use the login of Robot's webservice user, which is not that of the account.",
  },
  "hetzner-node-name-variable": {
    pattern: /environment variable \\*"NODE_NAME\\*" is required/,
    about: "cloud-controller",
    message: "Releases before 1.19 need the variable NODE_NAME, so the controller stops.",
    hint: "Take it from the field spec.nodeName, or upgrade the image.",
  },
  "hetzner-network-not-found": {
    pattern: /Network \S+ not found/,
    about: "cloud-controller",
    message:
      "The token's project has no network of the name or ID in HCLOUD_NETWORK, so the controller stops.",
    hint: "Correct the key network of the Secret. It takes a name or an ID, with no line break, and not a range.",
  },
  "hetzner-controller-outside-network": {
    pattern: /This node is not attached to Network|checking if server is in Network not possible/,
    about: "cloud-controller",
    message:
      "The controller cannot confirm that its own server is attached to HCLOUD_NETWORK, so it stops.",
    hint: "Attach the server to that network. On a Robot server or outside Hetzner, set HCLOUD_NETWORK_DISABLE_ATTACHED_CHECK=true.",
  },
  "hetzner-server-outside-network": {
    pattern:
      /not attached to this server|server_not_attached_to_network|no network with id|not part of routes target addresses/,
    about: "Node",
    message:
      "A Node's server is not attached to HCLOUD_NETWORK, or its InternalIP is another address, so it gets no route and cannot be a private target.",
    hint: "Attach the server to that network, and give kubelet's --node-ip its address there.",
  },
  "hetzner-route-without-server": {
    pattern:
      /(?:create route|CreateRoute).{0,300}(?:ByName.{0,100}|server (?:for node )?\S+ )not found|routes are only supported for cloud servers/,
    about: "Node",
    message:
      "The controller finds no cloud server of the Node's name to route its Pods to. A dedicated server can have no route.",
    hint:
      "Give the server the Node's name. With dedicated servers, " +
      "set HCLOUD_NETWORK_ROUTES_ENABLED=false and let the network plugin use a tunnel.",
  },
  "hetzner-route-for-ipv6": {
    pattern: /private networks do not support IPv6|Could not create route \S+ [\da-f]*:[\da-f:]*\//,
    about: "cloud-controller",
    isWarning: true,
    message: "Hetzner's private networks carry no IPv6, so the Pods' IPv6 ranges get no routes.",
    hint: "Give the controller's --cluster-cidr only the IPv4 range, or set HCLOUD_NETWORK_ROUTES_ENABLED=false.",
  },
  "hetzner-route-refused": {
    pattern:
      /(?:CreateRoute|adding route).{0,300}(?:invalid (?:destination|gateway)|overlaps|invalid_input)|is not contained within cluster CIDR/,
    about: "cloud-controller",
    message: "The route for a Node's Pods does not fit the private network or --cluster-cidr.",
    hint: "--cluster-cidr must hold each Node's podCIDR, lie within the network's IP range, and overlap none of its subnets.",
  },
  "hetzner-provider-id-prefix": {
    pattern:
      /missing prefix hcloud:\/\/|does not have one of the (?:the )?expected prefixes|provider ID does not match any known format/,
    about: "Service",
    message: "A Node's providerID is empty or is not Hetzner's, so the Node cannot be a target.",
    hint:
      "Give kubelet --cloud-provider=external before the Node registers, and on k3s add --disable-cloud-controller. " +
      "Then delete the Node and restart kubelet.",
  },
  "hetzner-neither-location-nor-zone": {
    pattern: /neither load-balancer\.hetzner\.cloud\/location nor/,
    about: "Service",
    message: `The Service has neither ${PREFIX}location nor ${PREFIX}network-zone, so no load balancer can be made.`,
    hint: "Add one of them, or set HCLOUD_LOAD_BALANCERS_LOCATION on the controller.",
  },
  "hetzner-private-ip-without-network": {
    pattern: /use private ip: missing network id/,
    about: "Service",
    message: `${PREFIX}use-private-ip is on, but the controller has no HCLOUD_NETWORK.`,
    hint: "Set HCLOUD_NETWORK to the private network's name or ID.",
  },
  "hetzner-target-without-public-ip": {
    pattern:
      /missing_ipv4|public ipv4 is required|targets_without_use_private_ip|public_interface_disabled/,
    about: "Service",
    message:
      "A Node's server has no public IPv4 address, or the load balancer is to have none, so the Node cannot be a public target.",
    hint: `Set ${PREFIX}use-private-ip to true, and HCLOUD_NETWORK on the controller.`,
  },
  "hetzner-target-in-other-zone": {
    pattern: /cross network zone is not supported/,
    about: "Service",
    ...ACROSS_ZONES,
  },
  "hetzner-target-gone": {
    pattern:
      /ReconcileHCLBTargets.{0,100}server with ID \S+ not found|No server with id \d+ was found in Robot/,
    about: "Service",
    message:
      "A Node's server is deleted or is of another project, so the load balancer's targets are not updated.",
    hint: "Delete the Node whose server is gone, and restart the controller.",
  },
  "hetzner-robot-target-refused": {
    pattern: /ip_not_owned|cloud_resource_ip_not_allowed|no InternalIP found for/,
    about: "Service",
    message: "A Robot server has no address that the load balancer may use as a target.",
    hint:
      "The server must belong to the project's owner. " +
      `With ${PREFIX}use-private-ip, it needs a vSwitch in HCLOUD_NETWORK, and that address as kubelet's --node-ip.`,
  },
  "hetzner-no-room-in-network": {
    pattern: /no_subnet_available|ip_not_available/,
    about: "Service",
    message:
      "HCLOUD_NETWORK has no subnet in the load balancer's network zone, or no free address for it.",
    hint: `Add a subnet of the type cloud, or check ${PREFIX}location, ${PREFIX}private-ipv4 and ${PREFIX}private-subnet-ip-range.`,
  },
  "hetzner-unknown-type": {
    pattern: /load balancer type not found/,
    about: "Service",
    message: `Hetzner has no load balancer of the type in ${PREFIX}type.`,
    hint: "Set it to lb11, lb21 or lb31.",
  },
  "hetzner-port-taken": {
    pattern: /source_port_already_used/,
    about: "Service",
    message:
      "Two ports of the load balancer have one number. " +
      `Either ${PREFIX}http-redirect-http takes port 80, or the Service has one port for both TCP and UDP.`,
    hint: "Remove port 80, or the UDP port, from the Service.",
  },
  "hetzner-certificate-not-found": {
    pattern: /GetCertificateBy\w+: .{0,60}not found/,
    about: "Service",
    message: `The project has no certificate of a name in ${PREFIX}http-certificates, or the managed one was not made.`,
    hint:
      "Correct the name. For a managed certificate, the domains must be in Hetzner's DNS, " +
      `and no other may have its ${PREFIX}http-managed-certificate-name.`,
  },
  "hetzner-name-taken": {
    pattern: /Load ?Balancer.{0,300}(?:name is already used|uniqueness_error)/i,
    about: "Service",
    message: `Another load balancer of the project already has the name in ${PREFIX}name.`,
    hint: "Choose another name, or delete the load balancer that this Service made before it had the annotation.",
  },
  "hetzner-too-many-targets": {
    pattern: /max number of targets|MaxTargetsReached/,
    about: "Service",
    isWarning: true,
    message:
      "The load balancer has as many targets as its type allows, so further Nodes are left out.",
    hint: `Set a larger ${PREFIX}type, or choose fewer Nodes with ${PREFIX}node-selector.`,
  },
  "hetzner-token-refused": {
    pattern:
      /unable to authenticate \(unauthorized|(?:you have provided|entered token) is invalid|invalid header field value.{0,40}Authorization/,
    about: "program",
    message: "Hetzner's API does not accept HCLOUD_TOKEN.",
    hint: "Put a valid token of the servers' project in the Secret, with no line break, and restart the Pod.",
  },
  "hetzner-token-read-only": {
    pattern: /\btoken_readonly\b/,
    about: "program",
    message: "HCLOUD_TOKEN may only read, so no load balancer, route or volume can be made.",
    hint: "Make a token with the permission Read & Write.",
  },
  "hetzner-rate-limit": {
    pattern:
      /rate_limit_exceeded|ListRoutes.{0,300}context deadline exceeded|rate limit exceeded, next try|limit of \d+ requests per hour/i,
    about: "program",
    isWarning: true,
    message:
      "The project seems to have used up its requests for the hour. All its tokens share them.",
    hint:
      "Raise --route-reconciliation-period, or ROBOT_CACHE_TIMEOUT for Robot. " +
      "Mend any Service that keeps failing, and give each cluster a project of its own.",
  },
  "hetzner-attached-before-upgrade": {
    pattern: /missing device path|The file {2}does not exist and no size/,
    about: "csi-driver",
    message:
      "The volume's VolumeAttachment has no device path. " +
      "It was attached by the driver's release 1, or the controller and the node plugin differ in release.",
    hint: "Run one release in both. Then attach the volume again, or run fix-volumeattachments.sh from the upgrade guide.",
  },
  "hetzner-no-device": {
    pattern: /The file \/dev\/disk\/by-id\/\S+ does not exist/,
    about: "csi-driver",
    message:
      "The node plugin does not find the volume under /dev/disk/by-id. It is not attached to this server, or the Pod does not see the host's /dev.",
    hint: "Mount the host's /dev in the plugin, and in a Node that is itself a container. Delete a stale VolumeAttachment.",
  },
  "hetzner-volume-elsewhere": {
    pattern: /server and volume must be in the same location/,
    about: "csi-driver",
    message: "A volume lies in another location than its Pod's server.",
    hint: "Use volumeBindingMode: WaitForFirstConsumer, and give csi-provisioner --feature-gates=Topology=true.",
  },
  "hetzner-attachment-limit": {
    pattern: /max number of attachments per server/,
    about: "csi-driver",
    message: "The server already has the 16 volumes that it can take.",
    hint: "Spread the Pods over more Nodes, or detach volumes that Kubernetes does not know of.",
  },
  "hetzner-no-topology": {
    pattern: /no topology key found (?:on|for)/,
    about: "PersistentVolumeClaim",
    message:
      "The claim's Pod is scheduled on a Node where the CSI node plugin has not registered. On a Robot server it never does.",
    hint:
      "See that the plugin runs on each cloud server, with kubelet's directory. " +
      "Keep such Pods off Robot servers, by nodeAffinity or the class's allowedTopologies.",
  },
  "hetzner-no-metadata": {
    pattern: /(?:failed to \w+ [\w ]{1,20} from|unable to connect to(?: the)?) metadata service/,
    about: "csi-driver",
    message:
      "The CSI driver cannot reach Hetzner's metadata service, from which it learns its server and location.",
    hint:
      "Keep it off Robot servers. Let Pods reach 169.254.169.254, if need be with hostNetwork: true, " +
      "or set HCLOUD_VOLUME_DEFAULT_LOCATION on its controller.",
  },
};
