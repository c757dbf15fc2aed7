import type { Cloud } from "../cloud.js";
import { CREDENTIAL_RULES } from "./credentials.js";
import { CONTROLLER, DRIVER } from "./programs.js";
import { CLASS_ANNOTATION, RULES } from "./rules.js";
import { ADDRESS_HINT, HARMLESS, LOOK_UP_HINT, SENTENCES } from "./sentences.js";

export const VSPHERE: Cloud = {
  name: "vsphere",
  title: "vSphere",
  providerName: "vsphere",
  schemes: ["vsphere"],
  builtInUntil: "1.30",
  lookUpHint: LOOK_UP_HINT,
  internalIpHint: ADDRESS_HINT,
  accessHint:
    "Check the user and the password, and the privileges of the user's role on the VMs, hosts and datastores.",
  programs: [CONTROLLER, DRIVER],
  annotations: { rows: { [CLASS_ANNOTATION]: {} } },
  harmless: HARMLESS,
  rules: [...CREDENTIAL_RULES, ...RULES],
  sentences: SENTENCES,
};
