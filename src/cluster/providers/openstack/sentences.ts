/** What OpenStack's controller and drivers print, also where they repeat one of OpenStack's own answers. */
import type { Sentences } from "../cloud.js";
import { INTERNAL, PREFIX } from "./annotations.js";

export const LOOK_UP_HINT =
  "A new Node's name must be exactly its server's name, with no added domain such as .novalocal, " +
  "in the project and region of cloud.conf. Otherwise set kubelet's --hostname-override or --provider-id.";

/** Neutron's "External network 1 is not reachable from subnet 2" */
const NO_ROUTER =
  /ExternalGatewayForFloatingIPNotFound|is not reachable from subnet|not a valid external network/;
/** "no subnet matching public-* found for network 1" */
const NO_FLOATING_IP =
  /floating IP subnet \S+ doesn't belong|no (?:free )?subnet matching|creating LB floatingip.{0,600}(?:not|could not be) found/;

export const SENTENCES: Sentences = {
  "openstack-no-octavia": {
    pattern:
      /Failed to create an OpenStack LoadBalancer client|failed to find load-balancer \S+ endpoint/,
    about: "cloud-controller",
    message:
      "Keystone's catalog has no Octavia in this region, so the controller stops, or makes no load balancers.",
    hint: "Set enabled = false in [LoadBalancer] if the cloud has no Octavia. Otherwise check region and os-endpoint-type.",
  },
  "openstack-no-endpoint": {
    pattern: /No suitable endpoint could be found/,
    about: "program",
    message: "Keystone's catalog has no endpoint for a service that the program needs.",
    hint: "Check region, in which letter case counts, and os-endpoint-type. The login must have a project, and Cinder must be listed as volumev3.",
  },
  "openstack-unknown-authority": {
    pattern:
      /(?:openstack|\/v3\/auth\/tokens).{0,400}x509: certificate signed by unknown authority/i,
    about: "program",
    message: "The program does not trust the certificate of OpenStack's API.",
    hint: "Mount the CA's certificate in the Pod, and name it in ca-file in [Global].",
  },
  "openstack-ca-not-read": {
    pattern:
      /failed to read and parse \S+ certificate|GetOpenStackProvider ?: open \S+\.(?:pem|crt)/,
    about: "program",
    message:
      "The program cannot read the certificate that ca-file names. That path must be one inside the container.",
    hint: "Mount the certificate in each Pod that reads cloud.conf, for instance as another key of the same Secret.",
  },
  "openstack-no-auth-url": {
    pattern: /unsupported protocol scheme/,
    about: "program",
    message: "auth-url is empty or lacks https://, so the program cannot log in.",
    hint: "Set auth-url in [Global]. With use-clouds, check clouds-file and cloud. Cinder's driver ignores use-clouds before 1.20.",
  },
  "openstack-provider-not-enabled": {
    pattern: /Provider '\w+' (?:is not enabled|was not found)/,
    about: "Service",
    message:
      "Octavia does not have the provider that lb-provider names, which is amphora by default.",
    hint: "Set lb-provider to one that `openstack loadbalancer provider list` shows. ovn also needs lb-method = SOURCE_IP_PORT.",
  },
  "openstack-provider-lacks-option": {
    pattern: /Provider '\w+' does not support a requested/,
    about: "Service",
    message:
      "The Octavia provider in lb-provider does not support something that the load balancer asks for.",
    hint:
      "ovn needs lb-method = SOURCE_IP_PORT, and has no proxy-protocol, HTTP or allowed_cidrs. " +
      "Before Wallaby it has no monitors (create-monitor). Others may need provider-requires-serial-api-calls.",
  },
  "openstack-no-subnet": {
    pattern: /no subnet-id (?:found )?for service|failed to get subnet to create load balancer/,
    about: "Service",
    message:
      "subnet-id is not set, and the controller cannot tell the subnet from a Node's providerID and InternalIP.",
    hint: `Set subnet-id in [LoadBalancer], or ${PREFIX}subnet-id, to the Nodes' subnet.`,
  },
  "openstack-no-floating-network": {
    pattern:
      /Failed to find floating-network-id|Floating network configuration not provided|floating-network-id should be specified/,
    about: "Service",
    message:
      "floating-network-id is not set, and the controller finds no external network, so the Service gets no floating IP.",
    hint: `Set floating-network-id in [LoadBalancer]. For an internal load balancer, set ${INTERNAL} to true.`,
  },
  "openstack-floating-ip-taken": {
    pattern: /floating IP \S+ is not available|create_floatingip:floating_ip_address/,
    about: "Service",
    message:
      "The floating IP in loadBalancerIP is attached to another port, or is not yet the project's.",
    hint: "Allocate it in this project and leave it unattached, or remove loadBalancerIP.",
  },
  "openstack-wrong-floating-network": {
    pattern: new RegExp(`${NO_ROUTER.source}|${NO_FLOATING_IP.source}`),
    about: "Service",
    message:
      "No floating IP can be had from the network or subnet that is set or was guessed, or no router joins it to the load balancer's subnet.",
    hint:
      "Set floating-network-id to the external network of the Nodes' router, " +
      `and check floating-subnet-id. Without a router, set ${INTERNAL} or internal-lb.`,
  },
  "openstack-subnet-not-found": {
    pattern: /load ?balancer.{0,1500}(?:Subnet|Network) [\w-]+ (?:not|could not be) found/,
    about: "Service",
    message: "The load balancer's subnet or network does not exist in this project.",
    hint:
      "Check subnet-id, member-subnet-id and network-id, in [LoadBalancer] and in the annotations. " +
      "Each takes an ID, and a network's is not its subnet's.",
  },
  "openstack-load-balancer-gone": {
    pattern: /failed to get load balancer [\w-]+: .{0,300}(?:failed to find object|not found|404)/i,
    about: "Service",
    message: `The load balancer in ${PREFIX}load-balancer-id was deleted, or is of another project, and the controller makes no new one.`,
    hint: "Remove that annotation from the Service.",
  },
  "openstack-no-load-balancer-api": {
    pattern:
      /(?:getting loadbalancer|if load balancer exists|load balancer hosts) for service \S+ Resource not found/i,
    about: "Service",
    message:
      "The controller asks an API that has no load balancers. Without use-octavia it asks Neutron's old LBaaS.",
    hint: "Set use-octavia = true in [LoadBalancer], which is the default only from 1.18, and see that the cloud has Octavia.",
  },
  "openstack-load-balancer-failed": {
    pattern: /has gone into ERROR state|current provisioning status: ERROR/,
    about: "Service",
    message: "Octavia put the load balancer in the state ERROR.",
    hint: "The cause is in Octavia's log: often a quota, flavor-id or availability-zone. Delete the load balancer or fail it over.",
  },
  "openstack-sharing-failed": {
    pattern:
      /already shared with \d+ Services|the listener port \d+ already exists|cannot share a load balancer/,
    about: "Service",
    message:
      "The Service may not share that load balancer: it is full, has that port already, or the Service is internal.",
    hint: `Check ${PREFIX}load-balancer-id and max-shared-lb. Clusters with the same --cluster-name also find each other's load balancers.`,
  },
  "openstack-tls-container": {
    pattern:
      /keymanager client is not initialized|failed to get tls (?:container|secret)|(?:invalid|validate) tlsContainerRef/,
    about: "Service",
    message: "The certificate in default-tls-container-ref cannot be read from Barbican.",
    hint: "Give the whole URL of a container or secret that the project may read, or set container-store = external.",
  },
  "openstack-only-tcp": {
    pattern: /only TCP LoadBalancer is supported for openstack/,
    about: "Service",
    message:
      "The Service has a UDP port, and with use-octavia off the controller makes only TCP load balancers.",
    hint: "Set use-octavia = true in [LoadBalancer].",
  },
  "openstack-port-security-off": {
    pattern: /PortSecurityAndIPRequiredForSecurityGroups|Port security must be enabled/,
    about: "Service",
    message: "A Node's port has port security off, so it takes no security group.",
    hint: "Set manage-security-groups = false in [LoadBalancer], or enable port security.",
  },

  "openstack-no-address-pairs": {
    pattern: /Unrecognized attribute\(s\) 'allowed_address_pairs'/,
    about: "cloud-controller",
    message:
      "Neutron has no allowed_address_pairs, so the controller takes back each route that it makes.",
    hint: "Upgrade the controller, which then skips them, or remove router-id from [Route].",
  },
  // After those of Services, whose lines may end in the same words.
  "openstack-no-server-of-that-name": {
    pattern: /(?:node|instance).{0,300}failed to find object/i,
    about: "Node",
    message:
      "No server has the Node's name, so the controller does not initialise the Node, and may delete it.",
    hint: LOOK_UP_HINT,
  },
  "openstack-servers-share-name": {
    pattern: /(?:instance|node).{0,300}multiple results where only one expected/i,
    about: "Node",
    message:
      "Several servers of the project have the Node's name, so the controller cannot choose one.",
    hint: "Rename or delete the others, or give kubelet --provider-id=openstack:///ID.",
  },
  "openstack-provider-id-refused": {
    pattern: /didn't match (?:expected format \\*"openstack:|supported region)/,
    about: "Node",
    message:
      "A Node's providerID is empty, is not OpenStack's, or names another region than cloud.conf.",
    hint: "Give kubelet --cloud-provider=external before the Node registers, and check region. An ID with a region (OS_CCM_REGIONAL) needs 1.25.",
  },
  "openstack-volume-zone-invalid": {
    pattern: /Availability zone '[^']*' is invalid/i,
    about: "PersistentVolumeClaim",
    message:
      "Cinder has no zone of that name. Without the parameter availability, the driver asks for the Node's compute zone.",
    hint:
      "Set the StorageClass's availability to a zone of Cinder, with ignore-volume-az = true in [BlockStorage]. " +
      "Or turn topology off (--with-topology=false).",
  },
  "openstack-volume-in-other-zone": {
    pattern: /volume node affinity conflict/,
    about: "csi-driver",
    isWarning: true,
    message:
      "A Pod's volume lies in a zone of Cinder's, often nova, in which no Node can take the Pod.",
    hint: "If Cinder's zones are named otherwise than Nova's, set ignore-volume-az = true. Else use volumeBindingMode: WaitForFirstConsumer.",
  },
  "openstack-attach-across-zones": {
    pattern: /not in the same availability_zone/,
    about: "csi-driver",
    message: "Nova refuses to attach a volume to a server in another zone.",
    hint: "Turn ignore-volume-az off and topology on, and use volumeBindingMode: WaitForFirstConsumer.",
  },
  "openstack-volume-type-not-found": {
    pattern: /(?:Volume|Share) type (?:with name )?\S+ could not be found|unknown share type/i,
    about: "PersistentVolumeClaim",
    message:
      "The project has no volume or share type of the name in the StorageClass's parameter type.",
    hint: "Make the class again with a type that the cloud lists. Manila asks for the type named default if none is set.",
  },
  "openstack-old-cinder": {
    pattern: /Version 3\.\d+ is not supported by the API/,
    about: "csi-driver",
    message: "Cinder is older than a microversion that the driver asks for.",
    hint: "Set ignore-volume-microversion = true in [BlockStorage]. Resizing an attached volume still needs 3.42.",
  },
  "openstack-too-many-volumes": {
    pattern:
      /maximum allowed number of disk devices|No more available PCI slots|No free disk device names/,
    about: "csi-driver",
    message:
      "The server takes no more volumes, while the driver tells the scheduler that it takes 256.",
    hint: "Set node-volume-attach-limit in [BlockStorage]. virtio-blk allows about 25.",
  },
  "openstack-no-metadata": {
    pattern:
      /\/openstack\/\w+\/meta_data\.json|unable to retrieve (?:instance id|availability zone) of node/i,
    about: "program",
    message:
      "The program gets its server's ID and zone from neither the config drive nor the metadata service.",
    hint:
      "Let the Pod reach 169.254.169.254 (hostNetwork), or give servers a config drive, " +
      "and check search-order in [Metadata]. Keep the node plugin off machines outside OpenStack.",
  },
  "openstack-no-device": {
    pattern: /Unable to find Device path for volume|Failed to find device for the volumeID/i,
    about: "csi-driver",
    message: "The node plugin does not find the attached volume under /dev/disk/by-id.",
    hint: "Mount the host's /dev in it with mountPropagation: HostToContainer, and see that udev runs and Nova shows the volume as attached.",
  },
  "openstack-cloud-not-named": {
    pattern: /specified cloud undefined|cloud name \S+ not found in configuration files/,
    about: "csi-driver",
    message: "The driver has no cloud of the name that it is asked for.",
    hint:
      'Each --cloud-name needs a [Global "NAME"], and each StorageClass a Secret whose key cloud has that name. ' +
      "With neither, the config needs a plain [Global].",
  },
  "openstack-manila-no-mounter": {
    pattern: /failed to initialize proxied CSI driver|still connecting to unix:\S*(?:nfs|ceph)/,
    about: "csi-driver",
    message: "Manila's driver cannot reach the NFS or CephFS node plugin at --fwdendpoint.",
    hint: "Install csi-driver-nfs or ceph-csi on every Node that Manila's Pods run on, and point --fwdendpoint at its socket.",
  },
  "openstack-manila-secret": {
    pattern: /invalid OpenStack secrets/,
    about: "PersistentVolumeClaim",
    message: "The Secret that Manila's StorageClass names is not a whole login.",
    hint: "It needs os-authURL, os-region, and keys such as os-userName, os-password, os-domainName and os-projectName.",
  },
};
