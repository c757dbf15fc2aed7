import type { Cloud } from "../cloud.js";
import { ANNOTATIONS, PREFIX } from "./annotations.js";
import { DRIVER_RULES } from "./driver-rules.js";
import { CONTROLLER, DRIVER } from "./programs.js";
import { RULES } from "./rules.js";
import { SENTENCES } from "./sentences.js";
import { SERVICE_RULES } from "./service-rules.js";

export const HETZNER: Cloud = {
  name: "hetzner",
  title: "Hetzner",
  providerName: "hcloud",
  schemes: ["hcloud", "hrobot"],
  lookUpHint:
    "A new Node's name must be its server's name, in the project of HCLOUD_TOKEN, unless kubelet has --provider-id. " +
    "A dedicated server needs ROBOT_ENABLED.",
  internalIpHint:
    "Attach the server to the network in HCLOUD_NETWORK. A Robot server keeps only the InternalIP of kubelet's --node-ip.",
  usesNodePorts: true,
  accessHint: "HCLOUD_TOKEN must be a Read & Write token of the servers' project.",
  programs: [CONTROLLER, DRIVER],
  annotations: ANNOTATIONS,
  findNodeSelector: ({ annotations }) => annotations.find(`${PREFIX}node-selector`),
  rules: [...RULES, ...SERVICE_RULES, ...DRIVER_RULES],
  sentences: SENTENCES,
};
