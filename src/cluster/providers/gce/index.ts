import { openCloudConfig } from "../../model/configs.js";
import type { Cloud } from "../cloud.js";

export const GCE: Cloud = {
  name: "gce",
  title: "GCE",
  providerName: "gce",
  schemes: ["gce"],
  builtInUntil: "1.31",
  lookUpHint: "A Node's name must be its instance's, in a zone that the config covers.",
  programs: [
    {
      name: "gce-cloud-controller-manager",
      role: "cloud-controller",
      image: /cloud-provider-gcp\/cloud-controller-manager$/,
      config: { provider: "gce", open: openCloudConfig },
    },
  ],
  rules: [],
  sentences: [],
};
