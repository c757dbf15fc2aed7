import type { Cloud } from "../cloud.js";
import { ANNOTATIONS, COMMON, NLB } from "./annotations.js";
import { CONTROLLER, DRIVER, NODE_PLUGIN } from "./programs.js";
import { isNetworkBalancer, RULES } from "./rules.js";
import { SENTENCES } from "./sentences.js";

export const OCI: Cloud = {
  name: "oci",
  title: "OCI",
  providerName: "oci",
  schemes: ["oci"],
  lookUpHint:
    "Give kubelet --provider-id with the instance's OCID. " +
    "Without it, the Node's name must be the instance's display name, host name label or address, " +
    "in the config's compartment and vcn. An instance that no policy lets the controller read (dynamic group) looks missing too.",
  internalIpHint: "The private address of the instance's primary VNIC counts.",
  usesNodePorts: true,
  accessHint:
    "Check user, fingerprint and key in auth, or with useInstancePrincipals the instances' dynamic group, and the policy for the compartment.",
  programs: [CONTROLLER, DRIVER, NODE_PLUGIN],
  annotations: ANNOTATIONS,
  findNodeSelector: (service) =>
    service.annotations.find(`${isNetworkBalancer(service) ? NLB : COMMON}node-label-selector`),
  rules: RULES,
  sentences: SENTENCES,
};
