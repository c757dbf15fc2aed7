import type { Cloud } from "../cloud.js";
import { ANNOTATIONS } from "./annotations.js";
import { CINDER, CONTROLLER, MANILA } from "./programs.js";
import { RULES } from "./rules.js";
import { LOOK_UP_HINT, SENTENCES } from "./sentences.js";
import { findNodeSelector, SERVICE_RULES } from "./service-rules.js";

export const OPENSTACK: Cloud = {
  name: "openstack",
  title: "OpenStack",
  providerName: "openstack",
  schemes: ["openstack"],
  builtInUntil: "1.26",
  lookUpHint: LOOK_UP_HINT,
  internalIpHint:
    "In [Networking], internal-network-name must be the exact name of one of the server's networks, and public-network-name must not be.",
  usesNodePorts: true,
  accessHint:
    "Check the login in [Global] or clouds.yaml: password or application-credential-secret, user-domain-name, tenant-id. " +
    "Octavia may need the role load-balancer_member.",
  programs: [CONTROLLER, CINDER, MANILA],
  annotations: ANNOTATIONS,
  findNodeSelector,
  harmless:
    /router-id not set in cloud provider config|Failed to create an OpenStack Secret client/,
  rules: [...RULES, ...SERVICE_RULES],
  sentences: SENTENCES,
};
