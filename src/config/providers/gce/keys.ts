/** Every key of gce.conf. The meaning of each is the doc comment of its field. */
import { EXACT, EXACT_LOGIN, OWN, OWN_EXACT, OWN_LOGIN } from "../../engine/key-traits.js";
import { defineKeys, type Section } from "../../engine/table.js";
import { BOOLEAN, LIST, SECRET, URL_TEXT } from "../../engine/value-types.js";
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
    tokenBody: { name: "token-body", ...OWN_LOGIN, type: SECRET },
    projectId: { name: "project-id", ...EXACT_LOGIN, aliases: ["project"] },
    networkProjectId: {
      name: "network-project-id",
      ...OWN_EXACT,
      aliases: ["network-project", "host-project-id"],
    },
    networkName: { name: "network-name", ...EXACT, aliases: ["network", "network-url"] },
    subnetworkName: {
      name: "subnetwork-name",
      ...OWN_EXACT,
      aliases: ["subnetwork", "subnet", "subnet-name", "subnetwork-url"],
    },
    stackType: { name: "stack-type", ...OWN, choices: ["IPV4", "IPV4_IPV6", "IPV6"] },
    secondaryRangeName: { name: "secondary-range-name", ...OWN },
    nodeTags: { name: "node-tags", ...OWN_EXACT, type: LIST, aliases: ["tags", "network-tags"] },
    nodeInstancePrefix: {
      name: "node-instance-prefix",
      ...OWN,
      aliases: ["instance-prefix", "node-prefix"],
    },
    regional: { name: "regional", type: BOOLEAN },
    multizone: { name: "multizone", ...OWN, type: BOOLEAN },
    apiEndpoint: { name: "api-endpoint", type: URL_TEXT, aliases: ["compute-api-endpoint"] },
    containerApiEndpoint: { name: "container-api-endpoint", ...OWN, type: URL_TEXT },
    localZone: { name: "local-zone", ...OWN_EXACT, aliases: ["zone"] },
    alphaFeatures: {
      name: "alpha-features",
      ...OWN,
      type: LIST,
      choices: ["ILBSubsets", "SkipIGsManagement"],
    },
  }),
  // OpenShift writes these for its own build of the controller.
  foreignNames: ["external-instance-groups-prefix", "firewall-rules-management"],
};

export const GCE_CONF: Section = { name: "", keys: [], sections: [GLOBAL] };
