import type { Cloud } from "../cloud.js";
import { ANNOTATIONS } from "./annotations.js";
import { DRIVER_RULES, DRIVERS } from "./drivers.js";
import { isUnmanaged, NODE_RULES } from "./node-rules.js";
import { CONTROLLER, NODE_MANAGER, PROGRAM_RULES } from "./programs.js";
import { SENTENCES } from "./sentences.js";
import { SERVICE_RULES } from "./service-rules.js";

export const AZURE: Cloud = {
  name: "azure",
  title: "Azure",
  providerName: "azure",
  schemes: ["azure"],
  builtInUntil: "1.30",
  lookUpHint:
    "A Node's name must be its VM's name, or in a scale set its computer name. " +
    "The config's resourceGroup and vmType must fit the VM. Label a machine outside Azure kubernetes.azure.com/managed=false.",
  internalIpHint:
    "cloud-node-manager takes the addresses of the VM's first network interface. See that it runs on the Node.",
  accessHint:
    "Check tenantId, aadClientId and aadClientSecret, which expires, or userAssignedIdentityID. " +
    "The identity needs the role Contributor on each resource group that it uses.",
  programs: [CONTROLLER, NODE_MANAGER, ...DRIVERS],
  annotations: ANNOTATIONS,
  leavesNode: isUnmanaged,
  rules: [...PROGRAM_RULES, ...NODE_RULES, ...SERVICE_RULES, ...DRIVER_RULES],
  sentences: SENTENCES,
};
