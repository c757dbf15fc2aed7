import { openCloudConfig } from "../../model/configs.js";
import type { Cloud } from "../cloud.js";

export const VSPHERE: Cloud = {
  name: "vsphere",
  title: "vSphere",
  providerName: "vsphere",
  schemes: ["vsphere"],
  builtInUntil: "1.30",
  lookUpHint: "The VM must lie in one of the config's datacenters, and run VMware Tools.",
  programs: [
    {
      name: "vsphere-cloud-controller-manager",
      role: "cloud-controller",
      image: /cloud-provider-vsphere$/,
      config: { provider: "vsphere", open: openCloudConfig },
    },
  ],
  rules: [],
  sentences: [],
};
