import { openCloudConfig } from "../../model/configs.js";
import type { Cloud } from "../cloud.js";

export const AWS: Cloud = {
  name: "aws",
  title: "AWS",
  providerName: "aws",
  schemes: ["aws"],
  builtInUntil: "1.27",
  lookUpHint:
    "A Node's name must be its instance's private DNS name or ID, and the instance needs the cluster's tag.",
  programs: [
    {
      name: "aws-cloud-controller-manager",
      role: "cloud-controller",
      image: /provider-aws\/cloud-controller-manager$/,
      config: { provider: "aws", open: openCloudConfig },
    },
    {
      name: "aws-ebs-csi-driver",
      role: "csi-driver",
      image: /aws-ebs-csi-driver$/,
      driver: "ebs.csi.aws.com",
      replaces: { provisioner: "kubernetes.io/aws-ebs", since: "1.23" },
    },
  ],
  rules: [],
  sentences: [],
};
