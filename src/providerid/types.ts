/**
 * The parts that a provider ID can have besides its provider and instance.
 * @group Each provider's parts
 */
export interface ProviderIdParts {
  /** The cloud's region. In an OCID it is a short key such as `iad`, or a full name. */
  readonly region: string;
  /** The availability zone. */
  readonly zone: string;
  /** The name or ID of the cluster. */
  readonly cluster: string;
  /** OCI: `instance` or `virtualnode`. */
  readonly resourceType: string;
  /** OCI: the realm, such as `oc1`. */
  readonly realm: string;
  /** Google Cloud: the project. */
  readonly project: string;
  /** Azure: the subscription. */
  readonly subscriptionId: string;
  /** Azure: the resource group. */
  readonly resourceGroup: string;
  /** Azure: the scale set within which `instanceId` is a number. */
  readonly scaleSet: string;
  /** IBM Cloud: the account. */
  readonly accountId: string;
  /** IBM Power Virtual Server: the workspace. */
  readonly serviceInstanceId: string;
  /** Scaleway: `instance` or `baremetal`. */
  readonly product: string;
  /** Metal3: the namespace of the host. */
  readonly namespace: string;
  /** Metal3: the name of the BareMetalHost. */
  readonly host: string;
  /** kind: the container runtime. */
  readonly runtime: string;
}

/**
 * The provider ID of one provider, which has some parts always, others sometimes and the rest never.
 * @group Each provider's parts
 */
export type ProviderIdShape<
  Provider extends string,
  Always extends keyof ProviderIdParts = never,
  Sometimes extends keyof ProviderIdParts = never,
> = {
  /** The scheme, or the provider of an ID that is written without one. */
  readonly provider: Provider;
  /** The machine's ID or name, in its own letter case. A number stays text: it can pass 2^53. */
  readonly instanceId: string;
} & Pick<ProviderIdParts, Always> & {
    readonly [Part in Exclude<keyof ProviderIdParts, Always>]?: Part extends Sometimes
      ? string | undefined
      : undefined;
  };

/**
 * The shape of each known provider's IDs. More providers may come.
 * @group Each provider's parts
 */
export interface KnownProviderIds {
  /** Alibaba Cloud. */
  readonly alicloud: ProviderIdShape<"alicloud", "region">;
  /** Amazon EC2 and Fargate. */
  readonly aws: ProviderIdShape<"aws", never, "zone">;
  /** Azure. */
  readonly azure: ProviderIdShape<"azure", "subscriptionId" | "resourceGroup", "scaleSet">;
  /** Apache CloudStack, whose controller ignores the scheme. */
  readonly cloudstack: ProviderIdShape<"cloudstack" | "external-cloudstack">;
  /** DigitalOcean. */
  readonly digitalocean: ProviderIdShape<"digitalocean">;
  /** Amazon EKS hybrid nodes. */
  readonly "eks-hybrid": ProviderIdShape<"eks-hybrid", "region" | "cluster">;
  /** Equinix Metal. */
  readonly equinixmetal: ProviderIdShape<"equinixmetal" | "packet">;
  /** Exoscale. */
  readonly exoscale: ProviderIdShape<"exoscale">;
  /** Apache CloudStack, as its controller writes it. */
  readonly "external-cloudstack": KnownProviderIds["cloudstack"];
  /** Google Compute Engine. */
  readonly gce: ProviderIdShape<"gce", "project" | "zone">;
  /** Harvester. */
  readonly harvester: ProviderIdShape<"harvester">;
  /** Hetzner Cloud. An `instanceId` of `bm-N` is the old spelling of Robot server N. */
  readonly hcloud: ProviderIdShape<"hcloud" | "hrobot">;
  /** Hetzner Robot, which shares Hetzner Cloud's controller. */
  readonly hrobot: KnownProviderIds["hcloud"];
  /** Huawei Cloud. */
  readonly huaweicloud: ProviderIdShape<"huaweicloud">;
  /** IBM Cloud. */
  readonly ibm: ProviderIdShape<"ibm", "accountId" | "cluster">;
  /** IBM Power Virtual Server. */
  readonly ibmpowervs: ProviderIdShape<"ibmpowervs", "region" | "zone" | "serviceInstanceId">;
  /** K3s. */
  readonly k3s: ProviderIdShape<"k3s">;
  /** kind. */
  readonly kind: ProviderIdShape<"kind", "runtime" | "cluster">;
  /** KubeVirt. */
  readonly kubevirt: ProviderIdShape<"kubevirt">;
  /** Linode. */
  readonly linode: ProviderIdShape<"linode">;
  /** Metal3. */
  readonly metal3: ProviderIdShape<"metal3", never, "namespace" | "host">;
  /** Nutanix. */
  readonly nutanix: ProviderIdShape<"nutanix">;
  /** Oracle Cloud. `instanceId` is the whole OCID, and the other parts are read from it. */
  readonly oci: ProviderIdShape<"oci", never, "resourceType" | "realm" | "region">;
  /** OpenStack. */
  readonly openstack: ProviderIdShape<"openstack", never, "region">;
  /** Equinix Metal, by its old name. */
  readonly packet: KnownProviderIds["equinixmetal"];
  /** Proxmox VE. */
  readonly proxmox: ProviderIdShape<"proxmox", never, "region">;
  /** Tencent Kubernetes Engine. */
  readonly qcloud: ProviderIdShape<"qcloud", "zone">;
  /** RKE2. */
  readonly rke2: ProviderIdShape<"rke2">;
  /** Scaleway. */
  readonly scaleway: ProviderIdShape<"scaleway", never, "product" | "zone">;
  /** Tencent Cloud. */
  readonly tencentcloud: ProviderIdShape<"tencentcloud", "zone">;
  /** VMware vSphere. */
  readonly vsphere: ProviderIdShape<"vsphere">;
  /** Vultr. */
  readonly vultr: ProviderIdShape<"vultr">;
}

/**
 * A Node's `spec.providerID`, taken apart. `ProviderId<"gce">` is exactly that provider's shape.
 * Narrow a plain `ProviderId` with `isProvider`. Comparing `provider` leaves `undefined` in each
 * part's type, because TypeScript cannot rule out an unknown scheme, whose `provider` is any string.
 * In an ID of an unknown scheme, `instanceId` is all that follows `://`.
 * @group Reading
 */
export type ProviderId<Provider extends string = string> = Provider extends keyof KnownProviderIds
  ? KnownProviderIds[Provider]
  : KnownProviderIds[keyof KnownProviderIds] | ProviderIdShape<string>;
