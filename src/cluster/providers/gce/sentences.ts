/** What GCE's controller and drivers print, and what they pass on from Google's APIs. */
import type { Sentences } from "../cloud.js";
import { KEY_VARIABLE } from "./programs.js";
import { SUBNET, TIER, TYPE } from "./services.js";

export const SENTENCES: Sentences = {
  "gce-instance-not-found": {
    pattern:
      /(?:failed to get instance (?:metadata|ID)|Could not create route).{0,300}instance not found|Failed to retrieve instances/,
    about: "Node",
    message:
      "The controller finds no instance of a Node's name. It lies in a zone that is not searched, or has another name.",
    hint: "Set multizone = true in the config, and check project-id. The Node's name must be the instance's (kubelet's --hostname-override).",
  },
  "gce-allocator-not-enabled": {
    pattern: /the AllocateNodeCIDRs is not enabled/,
    about: "cloud-controller",
    message: "The loop nodeipam is on without --allocate-node-cidrs=true, so the controller stops.",
    hint: "Pass --controllers=*,-nodeipam, or that flag and --cluster-cidr.",
  },
  "gce-no-alias-range": {
    pattern: /has no ranges from which CIDRs can be allocated/,
    about: "Node",
    message:
      "--cidr-allocator-type=CloudAllocator takes a Node's Pod range from its instance's alias IP range, and it has none.",
    hint: "Give the instances an alias IP range, or use RangeAllocator.",
  },
  "gce-network-loop-outside-gke": {
    pattern: /[Ff]ailed to (?:list|watch) \*v1\w*\.GKENetworkParamSet/,
    about: "cloud-controller",
    isWarning: true,
    message: "The controller watches GKENetworkParamSets, which only GKE has.",
    hint: "Where the loop gkenetworkparamset is on, add -gkenetworkparamset to --controllers. Otherwise the lines do no harm.",
  },
  "gce-no-node-tags": {
    pattern: /no node tags supplied|could not find any tag that is a prefix of instance name/i,
    about: "Service",
    message:
      "The config has no node-tags, and no tag can be guessed, so the load balancer's firewall rule cannot be made.",
    hint: "Set node-tags to a network tag that every Node's instance has.",
  },
  "gce-no-cluster-id": {
    pattern:
      /could not retrieve cluster id|ClusterID is not ready|configmaps \\*"ingress-uid\\*" is forbidden/i,
    about: "Service",
    message:
      "The controller cannot read or make the ConfigMap kube-system/ingress-uid, whose ID every load balancer needs.",
    hint: "Let it get, list, watch and create configmaps. With --use-service-account-credentials it does so as kube-system/cloud-provider.",
  },
  "gce-no-subnetwork": {
    pattern: /must specify a subnet if the network resource is in custom subnet mode/,
    about: "Service",
    message:
      "The network is in custom mode, so an internal load balancer needs a subnetwork, and none is named.",
    hint: `Set subnetwork-name in the config, or ${SUBNET} on the Service.`,
  },
  "gce-instance-group-refused": {
    pattern:
      /INSTANCE_IN_MULTIPLE_LOAD_BALANCED_IGS|at most one load-balanced instance group|is expected to be in the subnetwork/,
    about: "Service",
    message:
      "A Node cannot join the internal load balancer's instance group: it is in another such group, or in another subnetwork.",
    hint: "Label that Node node.kubernetes.io/exclude-from-external-load-balancers. It is usually of the control plane.",
  },
  "gce-address-not-reserved": {
    pattern: /is neither static nor assigned to the LB/,
    about: "Service",
    message:
      "loadBalancerIP is not an external address that is reserved in the cluster's region. A global one does not do.",
    hint: `Reserve a regional address. For a private one, set ${TYPE} to Internal.`,
  },
  "gce-address-of-other-tier": {
    pattern: /belongs to the \w+ network tier|has network tier \w+, need/,
    about: "Service",
    message: "The address in loadBalancerIP is of another network tier than the Service.",
    hint: `Set ${TIER} to the address's tier.`,
  },
  "gce-firewall-left-to-admin": {
    pattern: /Firewall change required by (?:security|network) admin/,
    about: "Service",
    isWarning: true,
    message:
      "The controller may not change firewall rules in the shared VPC's project (network-project-id), so traffic may be blocked.",
    hint: "Run the gcloud command in the Service's Event, or give the account Compute Security Admin in that project.",
  },
  "gce-network-not-found": {
    pattern: /global\/networks\/[\w-]+' was not found|network '[^']{1,200}' does not exist/,
    about: "program",
    message: "The network is not in the project where the program looks for it.",
    hint: "Check network-name, or a Filestore class's network. A shared VPC needs network-project-id, or connect-mode: PRIVATE_SERVICE_ACCESS.",
  },
  "gce-no-service-account": {
    pattern:
      /service-accounts\/default\/token\S{0,200} not defined|could not find default credentials/,
    about: "program",
    message:
      "The program has no credentials: its instance has no service account, and it uses no key.",
    hint: `Attach a service account to the instance, or mount a key and set ${KEY_VARIABLE}. The controller also needs token-url = nil for that.`,
  },
  "gce-account-user-missing": {
    pattern: /SERVICE_ACCOUNT_ACCESS_DENIED|does not have access to service account/,
    about: "csi-driver",
    message:
      "The driver may not act as the instance's service account, which attaching a disk needs.",
    hint: "Give the driver's account roles/iam.serviceAccountUser on that account.",
  },
  "gce-disk-type-refused": {
    pattern: /disk type cannot be used by \S+ machine type/,
    about: "csi-driver",
    message:
      "The Node's machine type cannot take a disk of the class's type, which is pd-standard by default.",
    hint: "Set the class's parameter type to one that it takes: pd-balanced for C3, and hyperdisk-balanced for N4 and C4.",
  },
};
