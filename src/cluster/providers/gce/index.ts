import type { Cloud } from "../cloud.js";
import { CONTROLLER, DISK_DRIVER, FILE_DRIVER } from "./programs.js";
import { RULES } from "./rules.js";
import { SENTENCES } from "./sentences.js";
import { ANNOTATIONS, INGRESS_GCE, SERVICE_RULES } from "./services.js";

export const GCE: Cloud = {
  name: "gce",
  title: "GCE",
  providerName: "gce",
  schemes: ["gce"],
  builtInUntil: "1.31",
  lookUpHint:
    "A Node's name must be its instance's, in the config's project-id. Without multizone = true only the controller's own zone is searched.",
  internalIpHint:
    "The controller reports the address of each of the instance's network interfaces.",
  accessHint:
    "Check the IAM roles of the service account, and that its instance has the access scope cloud-platform.",
  programs: [CONTROLLER, DISK_DRIVER, FILE_DRIVER],
  annotations: ANNOTATIONS,
  otherBalancer: INGRESS_GCE,
  rules: [...RULES, ...SERVICE_RULES],
  sentences: SENTENCES,
};
