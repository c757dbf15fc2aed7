/** What OCI's controller and drivers print. */
import type { Sentences } from "../cloud.js";
import { LB, NLB } from "./annotations.js";

const POLICY =
  "a policy must let the user, or with useInstancePrincipals the instances' dynamic group,";

export const SENTENCES: Sentences = {
  "oci-provider-id-empty": {
    pattern:
      /provider ID is empty|missing provider id for node|providerID was not present on node|Failed to map providerID to instanceID/,
    about: "Node",
    message:
      "A Node has no providerID, or the controller finds no instance for it. " +
      "One such Node can hold up the others, their volumes and load balancers.",
    hint: "Give each kubelet --cloud-provider=external and --provider-id with its instance's OCID. Then delete the Node and restart kubelet.",
  },
  "oci-compartment-unknown": {
    pattern:
      /compartmentID annotation missing|compartment-id\\*" annotation not present|Failed to get instance from instance ID/,
    about: "Node",
    message:
      "The controller has not read the Node's instance, so the Node lacks the annotation oci.oraclecloud.com/compartment-id and is not initialised.",
    hint: `Check kubelet's --provider-id and the config's compartment. Also, ${POLICY} read instance-family there.`,
  },
  "oci-name-ambiguous": {
    pattern: /too many instances returned for/,
    about: "Node",
    message:
      "Several instances fit the Node's name. A VNIC's host name label fits every name that begins with it.",
    hint: "Give kubelet --provider-id, or give the instance the Node's name as its display name.",
  },
  "oci-fixed-shape-limit": {
    pattern: /lb-\d+mbps(?:-micro)?-count/i,
    about: "Service",
    message:
      "The tenancy may have no more load balancers of this fixed shape. The default is 100Mbps, which many tenancies are not allowed at all.",
    hint: `Set ${LB}shape to flexible, with ${LB}shape-flex-min and ${LB}shape-flex-max.`,
  },
  "oci-private-subnet": {
    pattern: /Private subnet.{0,200}not allowed in a public load ?balancer/i,
    about: "Service",
    message: "The load balancer is public, and its subnet is private.",
    hint: `Set ${LB}internal or ${NLB}internal to true, or name a public subnet.`,
  },
  "oci-reserved-address": {
    pattern: /IP address provided is not available for use|reserved IP cannot be updated/,
    about: "Service",
    message:
      "loadBalancerIP is not a free reserved public address, or was changed after the load balancer was made.",
    hint: "Reserve the address, free it from any other use, and make the Service again.",
  },
  "oci-subnet-not-found": {
    pattern: /get subnet for loadBalancer\.subnet1/,
    about: "cloud-controller",
    message:
      "The config has no vcn, and the controller cannot read loadBalancer.subnet1 to learn it, so it stops.",
    hint: `Correct that OCID, or set loadBalancer.disabled. Also, ${POLICY} use virtual-network-family.`,
  },
  "oci-balancer-forbidden": {
    pattern:
      /(?:ensure|update|updating) load balancer.{0,600}(?:NotAuthorizedOrNotFound|get subnets for nodes)/s,
    about: "Service",
    message:
      "A subnet, a security list or a Node's VNIC is not where the controller looks, or it may not use them. OCI gives one answer for both.",
    hint:
      "Check the OCIDs in the config's loadBalancer and in the annotations. " +
      `In each compartment, ${POLICY} manage load-balancers and security-lists, and use virtual-network-family.`,
  },
  "oci-no-availability-domain": {
    pattern:
      /Failed to get availability domain of node|Did not find the label for the fault domain/,
    about: "csi-driver",
    message:
      "The CSI node plugin cannot read its availability domain from its Node, so it cannot register.",
    hint:
      "The Node needs the label topology.kubernetes.io/zone, or for an older driver failure-domain.beta.kubernetes.io/zone. " +
      "--nodeid must be the Node's name.",
  },
  "oci-wrong-availability-domain": {
    pattern: /invalid available domain/,
    about: "PersistentVolumeClaim",
    message: "The driver finds no such availability domain in the config's compartment.",
    hint: `Check the Nodes' zone labels, the class's availabilityDomain and the config's compartment. Also, ${POLICY} inspect that compartment.`,
  },
  "oci-encryption-needs-paravirtualized": {
    pattern: /in transit encryption enabled, but attachment type is not paravirtualized/,
    about: "csi-driver",
    message: "The instance encrypts its disks' traffic, which iSCSI attachments cannot do.",
    hint: "Use a class with attachment-type: paravirtualized.",
  },
  "oci-iscsi-fails": {
    pattern: /iscsi: error /,
    about: "csi-driver",
    message: "iscsiadm fails on the Node, so the volume is attached but not mounted.",
    hint: "Install open-iscsi on the host and start iscsid, or use a class with attachment-type: paravirtualized.",
  },
  "oci-old-provisioner": {
    pattern: /selfLink was empty/,
    about: "PersistentVolumeClaim",
    message: "oci-volume-provisioner needs the field selfLink, which Kubernetes dropped in 1.20.",
    hint: "Use the CSI driver blockvolume.csi.oraclecloud.com and its class oci-bv.",
  },
};
