import { openCloudConfig } from "../../model/configs.js";
import type { Cloud } from "../cloud.js";

export const OCI: Cloud = {
  name: "oci",
  title: "OCI",
  providerName: "oci",
  schemes: ["oci"],

  lookUpHint: "A Node's name must be its instance's display name, in the config's compartment.",
  programs: [
    {
      name: "oci-cloud-controller-manager",
      role: "cloud-controller",
      image: /oci-cloud-controller-manager$/,
      config: { provider: "oci", open: openCloudConfig },
    },
  ],
  rules: [],
  sentences: [],
};
