import type { Choice, SettingsInput } from "../../settings-input.js";
import type { HoldsUrls } from "../../url-passwords.js";

/**
 * AWS's cloud config: the keys of `[Global]`, and the overrides. What is empty, `false` or 0 is absent.
 *
 * @group AWS
 */
export interface AwsConfig {
  /** An availability zone. Write its name, not an ID such as `euw1-az2`. Only its region is used, and that beats `region`. */
  readonly zone?: string;
  /** The region of the machines. With no zone either, the metadata service is asked. */
  readonly region?: string;
  /** The cluster's VPC, for a controller outside it. It needs a cluster ID, and a subnet or a role. */
  readonly vpc?: string;
  /** The subnet for load balancers if none is tagged, for a controller outside the VPC. Any text makes `vpc` count. */
  readonly subnetId?: string;
  /** The route table that gets the routes to the Pods' networks. */
  readonly routeTableId?: string;
  /** The IAM role to assume. */
  readonly roleArn?: string;
  /** The resource in whose name that role is assumed. */
  readonly sourceArn?: string;
  /** Deprecated: the older form of the cluster's ID. If both are set, they must be equal. */
  readonly kubernetesClusterTag?: string;
  /** The NAME in the tag `kubernetes.io/cluster/NAME`. Unset: the controller's machine is asked. */
  readonly kubernetesClusterId?: string;
  /** Adds no rule for each load balancer to the Nodes' security groups. */
  readonly disableSecurityGroupIngress?: boolean;
  /** One security group for all classic load balancers, in place of one each. */
  readonly elbSecurityGroup?: string;
  /** The families of a Node's addresses, in order. Without `ipv4`, a Node gets no ExternalIP and no DNS names. */
  readonly nodeIpFamilies: readonly Choice<"ipv4" | "ipv6">[];
  /** How load balancers probe Nodes: on each Service's own port, or all on kube-proxy's. */
  readonly clusterServiceLoadBalancerHealthProbeMode?: Choice<"ServiceNodePort" | "Shared">;
  /** The port of the shared probe. */
  readonly clusterServiceSharedLoadBalancerHealthProbePort?: number;
  /** The path of the shared probe. */
  readonly clusterServiceSharedLoadBalancerHealthProbePath?: string;
  /** A regular expression for the instance types whose Nodes wait for their topology labels. */
  readonly supportedTopologyInstanceTypePattern?: string;
  /** `Managed` gives each network load balancer a security group. */
  readonly nlbSecurityGroupMode?: Choice<"Managed">;
  /** Each `[ServiceOverride "name"]`. One without a name is under `""`. */
  readonly serviceOverrides?: Readonly<Record<string, AwsServiceOverride>>;
}

/**
 * `[ServiceOverride "name"]`: another endpoint for one service in one region.
 *
 * @group AWS
 */
export interface AwsServiceOverride extends HoldsUrls {
  /**
   * The service, in its exact case. The names with capitals, and `ec2imds`, are matched from 1.29.9, 1.30.10, 1.31.9, 1.32.4 and 1.33.1,
   * and the others before those releases.
   */
  readonly service: Choice<
    | "EC2"
    | "Elastic Load Balancing"
    | "Elastic Load Balancing v2"
    | "KMS"
    | "ec2imds"
    | "ec2"
    | "elasticloadbalancing"
    | "autoscaling"
    | "kms"
    | "ec2metadata"
  >;
  /** The override applies only if this is the controller's region. */
  readonly region: string;
  /** The endpoint. */
  readonly url: string;
  /** The region with which requests are signed. */
  readonly signingRegion: string;
  /** Read, and never used. */
  readonly signingMethod?: string;
  /** The service's name with which requests are signed. */
  readonly signingName?: string;
}

/**
 * Settings to write: any part of an {@link AwsConfig}, or the whole of one. `null` removes a key or an override.
 *
 * @group AWS
 */
export interface AwsConfigInput extends NonNullable<
  SettingsInput<Omit<AwsConfig, "serviceOverrides">>
> {
  /** The overrides to add, change or remove, by name. */
  readonly serviceOverrides?:
    Readonly<Record<string, SettingsInput<AwsServiceOverride>>> | null | undefined;
}
