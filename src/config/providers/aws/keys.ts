/** Every key of AWS's cloud config. They are the names of Go's fields, so none has a dash. */
import { EXACT, OWN, OWN_EXACT, OWN_EXACT_LOGIN, OWN_LOGIN } from "../../engine/key-traits.js";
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
    zone: { name: "Zone", ...EXACT, aliases: ["AvailabilityZone"] },
    region: { name: "Region", ...EXACT, since: "1.27.1", aliases: ["AWSRegion", "RegionName"] },
    vpc: { name: "VPC", ...EXACT, aliases: ["VPCID"] },
    subnetId: { name: "SubnetID", type: TEXT, aliases: ["Subnet"] },
    routeTableId: { name: "RouteTableID", ...OWN, aliases: ["RouteTable"] },
    roleArn: { name: "RoleARN", ...OWN_EXACT_LOGIN, aliases: ["Role", "AssumeRoleARN"] },
    sourceArn: { name: "SourceARN", ...OWN_LOGIN, since: FIRST_TO_SKIP_UNKNOWN_NAMES },
    kubernetesClusterTag: { name: "KubernetesClusterTag", ...OWN_EXACT, aliases: ["ClusterTag"] },
    kubernetesClusterId: {
      name: "KubernetesClusterID",
      ...OWN_EXACT,
      aliases: ["ClusterID", "ClusterName", "KubernetesCluster", "KubernetesClusterName"],
    },
    disableSecurityGroupIngress: { name: "DisableSecurityGroupIngress", ...OWN, type: BOOLEAN },
    elbSecurityGroup: { name: "ElbSecurityGroup", ...OWN, aliases: ["ElbSecurityGroupID"] },
    nodeIpFamilies: {
      name: "NodeIPFamilies",
      ...OWN_EXACT,
      type: LIST,
      choices: ["ipv4", "ipv6"],
      since: "1.22",
      default: ["ipv4"],
      aliases: ["NodeIPFamily", "IPFamilies", "IPFamily"],
    },
    clusterServiceLoadBalancerHealthProbeMode: {
      name: "ClusterServiceLoadBalancerHealthProbeMode",
      ...OWN,
      choices: ["Shared", "ServiceNodePort"],
      impliedDefault: "ServiceNodePort",
      since: "1.33",
    },
    clusterServiceSharedLoadBalancerHealthProbePort: {
      name: "ClusterServiceSharedLoadBalancerHealthProbePort",
      ...OWN,
      type: INTEGER_32,
      impliedDefault: 10256,
      since: "1.33",
      aliases: ["ClusterServiceLoadBalancerHealthProbePort"],
    },
    clusterServiceSharedLoadBalancerHealthProbePath: {
      name: "ClusterServiceSharedLoadBalancerHealthProbePath",
      ...OWN,
      impliedDefault: "/healthz",
      since: "1.33",
      aliases: ["ClusterServiceLoadBalancerHealthProbePath"],
    },
    supportedTopologyInstanceTypePattern: {
      name: "SupportedTopologyInstanceTypePattern",
      ...OWN,
      since: ["1.30.8", "1.31.6", "1.32.2"],
    },
    nlbSecurityGroupMode: {
      name: "NLBSecurityGroupMode",
      ...OWN,
      choices: ["Managed"],
      since: "1.35",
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
