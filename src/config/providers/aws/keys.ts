/** Every key of AWS's cloud config. They are the names of Go's fields, so none has a dash. */
import { defineKeys, type Section } from "../../engine/table.js";
import { BOOLEAN, INTEGER_32, LIST, TEXT, URL_TEXT } from "../../engine/value-types.js";
import type { AwsConfig, AwsServiceOverride } from "./types.js";

/** Earlier releases do not start with a key or a section that they do not know. These also brought `SourceARN`. */
export const FIRST_TO_SKIP_UNKNOWN_NAMES = [
  "1.23.18",
  "1.24.16",
  "1.25.12",
  "1.26.7",
  "1.27.3",
  "1.28.2",
];

export const NEWER_SERVICES = [
  "EC2",
  "Elastic Load Balancing",
  "Elastic Load Balancing v2",
  "KMS",
  "ec2imds",
];
export const OLDER_SERVICES = ["ec2", "elasticloadbalancing", "autoscaling", "kms", "ec2metadata"];

export const GLOBAL: Section = {
  name: "Global",
  aliases: ["aws", "default"],
  keys: /* @__PURE__ */ defineKeys<Omit<AwsConfig, "serviceOverrides">>({
    zone: { name: "Zone", type: TEXT, mustMatchCloud: true, aliases: ["AvailabilityZone"] },
    region: {
      name: "Region",
      type: TEXT,
      since: "1.27.1",
      mustMatchCloud: true,
      aliases: ["AWSRegion", "RegionName"],
    },
    vpc: { name: "VPC", type: TEXT, mustMatchCloud: true, aliases: ["VPCID"] },
    subnetId: { name: "SubnetID", type: TEXT, aliases: ["Subnet"] },
    routeTableId: {
      name: "RouteTableID",
      type: TEXT,
      identifiesCloud: true,
      aliases: ["RouteTable"],
    },
    roleArn: {
      name: "RoleARN",
      type: TEXT,
      identifiesCloud: true,
      decidesLogin: true,
      mustMatchCloud: true,
      aliases: ["Role", "AssumeRoleARN"],
    },
    sourceArn: {
      name: "SourceARN",
      type: TEXT,
      since: FIRST_TO_SKIP_UNKNOWN_NAMES,
      identifiesCloud: true,
      decidesLogin: true,
    },
    kubernetesClusterTag: {
      name: "KubernetesClusterTag",
      type: TEXT,
      identifiesCloud: true,
      mustMatchCloud: true,
      aliases: ["ClusterTag"],
    },
    kubernetesClusterId: {
      name: "KubernetesClusterID",
      type: TEXT,
      identifiesCloud: true,
      mustMatchCloud: true,
      aliases: ["ClusterID", "ClusterName", "KubernetesCluster", "KubernetesClusterName"],
    },
    disableSecurityGroupIngress: {
      name: "DisableSecurityGroupIngress",
      type: BOOLEAN,
      identifiesCloud: true,
    },
    elbSecurityGroup: {
      name: "ElbSecurityGroup",
      type: TEXT,
      identifiesCloud: true,
      aliases: ["ElbSecurityGroupID"],
    },
    nodeIpFamilies: {
      name: "NodeIPFamilies",
      type: LIST,
      choices: ["ipv4", "ipv6"],
      since: "1.22",
      identifiesCloud: true,
      default: ["ipv4"],
      mustMatchCloud: true,
      aliases: ["NodeIPFamily", "IPFamilies", "IPFamily"],
    },
    clusterServiceLoadBalancerHealthProbeMode: {
      name: "ClusterServiceLoadBalancerHealthProbeMode",
      type: TEXT,
      choices: ["Shared", "ServiceNodePort"],
      impliedDefault: "ServiceNodePort",
      since: "1.33",
      identifiesCloud: true,
    },
    clusterServiceSharedLoadBalancerHealthProbePort: {
      name: "ClusterServiceSharedLoadBalancerHealthProbePort",
      type: INTEGER_32,
      impliedDefault: 10256,
      since: "1.33",
      identifiesCloud: true,
      aliases: ["ClusterServiceLoadBalancerHealthProbePort"],
    },
    clusterServiceSharedLoadBalancerHealthProbePath: {
      name: "ClusterServiceSharedLoadBalancerHealthProbePath",
      type: TEXT,
      impliedDefault: "/healthz",
      since: "1.33",
      identifiesCloud: true,
      aliases: ["ClusterServiceLoadBalancerHealthProbePath"],
    },
    supportedTopologyInstanceTypePattern: {
      name: "SupportedTopologyInstanceTypePattern",
      type: TEXT,
      since: ["1.30.8", "1.31.6", "1.32.2"],
      identifiesCloud: true,
    },
    nlbSecurityGroupMode: {
      name: "NLBSecurityGroupMode",
      type: TEXT,
      choices: ["Managed"],
      since: "1.35",
      identifiesCloud: true,
    },
  }),
  removedKeys: [{ name: "DisableStrictZoneCheck", until: "1.27.0", identifiesCloud: true }],
};

export const SERVICE_OVERRIDE: Section = {
  name: "ServiceOverride",
  identifiesCloud: true,
  namedField: "serviceOverrides",
  aliases: ["ServiceEndpoint", "Override"],
  keys: /* @__PURE__ */ defineKeys<AwsServiceOverride>({
    service: {
      name: "Service",
      type: TEXT,
      choices: [...NEWER_SERVICES, ...OLDER_SERVICES],
      aliases: ["ServiceName"],
    },
    region: { name: "Region", type: TEXT },
    url: { name: "URL", type: URL_TEXT, aliases: ["Endpoint", "EndpointURL"] },
    signingRegion: { name: "SigningRegion", type: TEXT },
    signingMethod: { name: "SigningMethod", type: TEXT },
    signingName: { name: "SigningName", type: TEXT },
  }),
};

export const AWS_CONF: Section = { name: "", keys: [], sections: [GLOBAL, SERVICE_OVERRIDE] };
