/** Every key of gce.conf. The meaning of each is the doc comment of its field. */
import { defineKeys, type Section } from "../../engine/table.js";
import { BOOLEAN, LIST, SECRET, TEXT, URL_TEXT } from "../../engine/value-types.js";
import type { GceConfig } from "./types.js";

export const GLOBAL: Section = {
  name: "global",
  aliases: ["gce", "gcp", "google"],
  keys: /* @__PURE__ */ defineKeys<GceConfig>({
    tokenUrl: {
      name: "token-url",
      type: URL_TEXT,
      decidesLogin: true,
      // People write the other two for nil, and the key's own rule explains that best.
      keywords: ["nil", "null", "None"],
      aliases: ["token-uri"],
    },
    tokenBody: { name: "token-body", type: SECRET, identifiesCloud: true, decidesLogin: true },
    projectId: {
      name: "project-id",
      type: TEXT,
      decidesLogin: true,
      mustMatchCloud: true,
      aliases: ["project"],
    },
    networkProjectId: {
      name: "network-project-id",
      type: TEXT,
      identifiesCloud: true,
      mustMatchCloud: true,
      aliases: ["network-project", "host-project-id"],
    },
    networkName: {
      name: "network-name",
      type: TEXT,
      mustMatchCloud: true,
      aliases: ["network", "network-url"],
    },
    subnetworkName: {
      name: "subnetwork-name",
      type: TEXT,
      identifiesCloud: true,
      mustMatchCloud: true,
      aliases: ["subnetwork", "subnet", "subnet-name", "subnetwork-url"],
    },
    stackType: {
      name: "stack-type",
      type: TEXT,
      choices: ["IPV4", "IPV4_IPV6", "IPV6"],
      identifiesCloud: true,
    },
    secondaryRangeName: { name: "secondary-range-name", type: TEXT, identifiesCloud: true },
    nodeTags: {
      name: "node-tags",
      type: LIST,
      identifiesCloud: true,
      mustMatchCloud: true,
      aliases: ["tags", "network-tags"],
    },
    nodeInstancePrefix: {
      name: "node-instance-prefix",
      type: TEXT,
      identifiesCloud: true,
      aliases: ["instance-prefix", "node-prefix"],
    },
    regional: { name: "regional", type: BOOLEAN },
    multizone: { name: "multizone", type: BOOLEAN, identifiesCloud: true },
    apiEndpoint: { name: "api-endpoint", type: URL_TEXT, aliases: ["compute-api-endpoint"] },
    containerApiEndpoint: { name: "container-api-endpoint", type: URL_TEXT, identifiesCloud: true },
    localZone: {
      name: "local-zone",
      type: TEXT,
      identifiesCloud: true,
      mustMatchCloud: true,
      aliases: ["zone"],
    },
    alphaFeatures: {
      name: "alpha-features",
      type: LIST,
      choices: ["ILBSubsets", "SkipIGsManagement"],
      identifiesCloud: true,
    },
  }),
  // OpenShift writes these for its own build of the controller.
  foreignNames: ["external-instance-groups-prefix", "firewall-rules-management"],
};

export const GCE_CONF: Section = { name: "", keys: [], sections: [GLOBAL] };
