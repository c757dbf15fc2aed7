import { openCloudConfig } from "../../model/configs.js";
import type { Cloud } from "../cloud.js";

export const OPENSTACK: Cloud = {
  name: "openstack",
  title: "OpenStack",
  providerName: "openstack",
  schemes: ["openstack"],
  builtInUntil: "1.26",
  lookUpHint: "A Node's name must be its server's, in the project and region of cloud.conf.",
  programs: [
    {
      name: "openstack-cloud-controller-manager",
      role: "cloud-controller",
      image: /openstack-cloud-controller-manager$/,
      config: { provider: "openstack", open: openCloudConfig },
    },
    {
      name: "cinder-csi-plugin",
      role: "csi-driver",
      image: /cinder-csi-plugin$/,
      driver: "cinder.csi.openstack.org",
      config: { provider: "openstack", consumer: "cinder-csi", open: openCloudConfig },
    },
  ],
  rules: [],
  sentences: [],
};
