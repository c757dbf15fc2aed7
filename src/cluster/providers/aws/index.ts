import type { Cloud } from "../cloud.js";
import { ANNOTATIONS, PREFIX } from "./annotations.js";
import { CONTROLLER, EBS, EFS } from "./programs.js";
import { RULES } from "./rules.js";
import { SENTENCES } from "./sentences.js";
import { SERVICE_RULES } from "./service-rules.js";

export const AWS: Cloud = {
  name: "aws",
  title: "AWS",
  providerName: "aws",
  schemes: ["aws"],
  builtInUntil: "1.27",
  lookUpHint:
    "Without kubelet's --provider-id, a Node's name must be its instance's ID or whole private DNS name (--hostname-override). " +
    "The instance must be in the controller's region and have the tag kubernetes.io/cluster/NAME.",
  internalIpHint:
    "The private addresses of the instance's interfaces count, of the families in the config's NodeIPFamilies. The default is ipv4 alone.",
  usesNodePorts: true,
  accessHint:
    "Check the IAM policy of the instance profile, or of the role in the service account's annotation eks.amazonaws.com/role-arn.",
  programs: [CONTROLLER, EBS, EFS],
  annotations: ANNOTATIONS,
  leavesNode: ({ labels }) => labels["eks.amazonaws.com/compute-type"] === "hybrid",
  otherBalancer: {
    name: "the AWS Load Balancer Controller",
    image: /aws-load-balancer-controller|aws-alb-ingress/,
    annotation: `${PREFIX}type`,
    serves: ({ annotations }) =>
      ["external", "nlb-ip"].includes(annotations.get(`${PREFIX}type`) ?? ""),
    hint: "Install aws-load-balancer-controller, or set the annotation to nlb.",
  },
  findNodeSelector: ({ annotations }) => annotations.find(`${PREFIX}target-node-labels`),
  rules: [...RULES, ...SERVICE_RULES],
  sentences: SENTENCES,
};
