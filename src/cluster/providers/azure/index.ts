import { openCloudConfig } from "../../model/configs.js";
import type { Cloud } from "../cloud.js";

export const AZURE: Cloud = {
  name: "azure",
  title: "Azure",
  providerName: "azure",
  schemes: ["azure"],
  builtInUntil: "1.30",
  lookUpHint: "A Node's name must be its VM's computer name, in the config's resource group.",
  programs: [
    {
      name: "azure-cloud-controller-manager",
      role: "cloud-controller",
      image: /azure-cloud-controller-manager$/,
      config: { provider: "azure", open: openCloudConfig },
    },
    { name: "cloud-node-manager", role: "node-manager", image: /azure-cloud-node-manager$/ },
  ],
  rules: [],
  sentences: [],
};
