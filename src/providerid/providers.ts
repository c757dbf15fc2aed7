import { type Form, form, part, type Parts, skipped } from "./form.js";
import type { KnownProviderIds } from "./types.js";
import { UUID_PATTERN } from "./uuid.js";

/** A provider ID of any provider. */
export interface Id extends Parts {
  readonly provider: string;
  readonly instanceId: string;
}

/** How one provider spells its IDs. */
export interface IdSpellings {
  /** What is read strictly. The first that can hold an ID's parts is the one written. */
  readonly forms: readonly Form[];
  /** What its controller also reads by design, though the text does not name the provider. */
  readonly shortForms?: readonly Form[];
  /** What its controller lets through unchecked, and is probably a mistake. */
  readonly looseForms?: readonly Form[];
  /** Another scheme that the same controller reads. */
  readonly sibling?: keyof KnownProviderIds;
  /** A demand that a pattern cannot make. */
  readonly accepts?: (id: Id) => boolean;
  /** The ID as it is compared: one spelling for each machine, with implied parts stated. */
  readonly identity?: (id: Id) => Id;
}

const id = part("instanceId");
const region = part("region");
const zone = part("zone");
const cluster = part("cluster");
const uuid = part("instanceId", UUID_PATTERN);
const integer = part("instanceId", "\\d+");
const anything = part("instanceId", "[^]+");

const bare = [form`${id}`];

const fitsInt64 = ({ instanceId }: Id) => BigInt(instanceId.replace("bm-", "")) < 2n ** 63n;
const byNumber = (each: Id) => ({ ...each, instanceId: BigInt(each.instanceId).toString() });
const numbered = { accepts: fitsInt64, identity: byNumber };

const ocid = part(
  "instanceId",
  "ocid1\\.(?<resourceType>instance|virtualnode)\\.(?<realm>[a-z\\d]+)\\.(?<region>[a-z\\d-]+)" +
    "(?:\\.[a-z\\d]*)?\\.[a-z\\d]+",
);

// The AWS controller reads the ID as a URL, which cannot hold a control character.
const ec2 = part("instanceId", "(?:i|fargate)-[^/\\0-\\x1f\\x7f]+");
const fargate = part("instanceId", "fargate-[^/\\0-\\x1f\\x7f]+");
const slash = skipped("/?");

const subscription = part("subscriptionId");
const group = part("resourceGroup");
const scaleSet = part("scaleSet");
// A disk's `managedBy` puts the name of the scale set before the number.
const scaleSetIndex = part("instanceId", "(?:[^/]+_)?\\d+");
// azure:///subscriptions/1234/resourceGroups/prod/providers/Microsoft.Compute/
const azureCompute = form`azure:///subscriptions/${subscription}/resourceGroups/${group}/`
  .followedBy(form`providers/Microsoft.Compute/`)
  .ignoringCase();
// virtualMachines/worker-1
const standaloneVm = form`virtualMachines/${id}`;
// virtualMachineScaleSets/pool/virtualMachines/3
const scaleSetVm = form`virtualMachineScaleSets/${scaleSet}/virtualMachines/${scaleSetIndex}`;

const ecsRegion = part("region", "[a-z]+(?:-[a-z\\d]+)+");
const ecs = part("instanceId", "i-[a-z\\d]+");
const undottedRegion = part("region", "[^/.]+");
const undotted = part("instanceId", "[^/.]+");

const anyCloudStack = {
  shortForms: bare,
  looseForms: [form`${skipped("[^:/]+")}://${id}`],
  identity: (each: Id) => ({ ...each, provider: "cloudstack" }),
};

const anyEquinix = {
  shortForms: bare,
  identity: (each: Id) => ({ ...each, provider: "equinixmetal" }),
};

export const KNOWN: Record<keyof KnownProviderIds, IdSpellings> = {
  alicloud: {
    forms: [form`${ecsRegion}.${ecs}`, form`alicloud://${undottedRegion}.${undotted}`],
    looseForms: [form`${undottedRegion}.${undotted}`],
  },
  aws: {
    forms: [
      form`aws:///${zone}/${ec2}${slash}`,
      form`aws:///${slash}${ec2}${slash}`,
      form`aws://${zone}/${ec2}${slash}`,
      form`aws:///${zone}/${skipped("[^/]+/")}${fargate}${slash}`,
    ],
    shortForms: [form`${ec2}`],
    looseForms: [form`${skipped("(?:aws://)?[^:]*/")}${ec2}${skipped("/*")}`],
  },
  azure: {
    forms: [azureCompute.followedBy(standaloneVm), azureCompute.followedBy(scaleSetVm)],
    identity: ({ provider, instanceId, subscriptionId, resourceGroup, scaleSet = "" }) => ({
      provider,
      instanceId: [subscriptionId, resourceGroup, scaleSet, instanceId].join("/").toLowerCase(),
    }),
  },
  cloudstack: {
    forms: [form`cloudstack://${id}`],
    sibling: "external-cloudstack",
    ...anyCloudStack,
  },
  digitalocean: { forms: [form`digitalocean://${integer}`], ...numbered },
  "eks-hybrid": { forms: [form`eks-hybrid:///${region}/${cluster}/${id}`] },
  equinixmetal: { forms: [form`equinixmetal://${id}`], sibling: "packet", ...anyEquinix },
  exoscale: {
    forms: [form`exoscale://${id}`],
    shortForms: bare,
    looseForms: [form`exoscale://${anything}`],
  },
  "external-cloudstack": {
    forms: [form`external-cloudstack://${id}`],
    sibling: "cloudstack",
    ...anyCloudStack,
  },
  gce: { forms: [form`gce://${part("project")}/${zone}/${id}`] },
  harvester: { forms: [form`harvester://${id}`] },
  hcloud: {
    forms: [form`hcloud://${part("instanceId", "(?:bm-)?\\d+")}`],
    sibling: "hrobot",
    accepts: fitsInt64,
    identity: ({ instanceId }) =>
      byNumber({
        provider: instanceId.startsWith("bm-") ? "hrobot" : "hcloud",
        instanceId: instanceId.replace("bm-", ""),
      }),
  },
  hrobot: { forms: [form`hrobot://${integer}`], sibling: "hcloud", ...numbered },
  huaweicloud: { forms: [form`huaweicloud://${id}`], shortForms: bare },
  ibm: { forms: [form`ibm://${part("accountId")}///${cluster}/${id}`] },
  ibmpowervs: { forms: [form`ibmpowervs://${region}/${zone}/${part("serviceInstanceId")}/${id}`] },
  k3s: { forms: [form`k3s://${id}`] },
  kind: { forms: [form`kind://${part("runtime")}/${cluster}/${id}`] },
  kubevirt: { forms: [form`kubevirt://${part("instanceId", "[\\w-]+")}`] },
  linode: { forms: [form`linode://${integer}`], ...numbered },
  metal3: {
    forms: [form`metal3://${part("namespace")}/${part("host")}/${id}`, form`metal3://${id}`],
    // The short form holds the host's UID and the long one a machine's name: they never match.
    identity: (each) => ({ host: "", ...each }),
  },
  nutanix: {
    forms: [form`nutanix://${id}`],
    shortForms: bare,
    looseForms: [form`nutanix://${anything}`],
  },
  oci: {
    forms: [form`oci://${ocid}`, form`${ocid}`],
    looseForms: [form`oci://${anything}`, form`${part("instanceId", "ocid1[^]*")}`],
  },
  openstack: {
    forms: [form`openstack:///${id}`, form`openstack://${region}/${id}`],
    shortForms: [form`/${id}`, form`${part("region", "[^/:]+")}/${id}`],
    looseForms: [form`${region}/${id}`],
  },
  packet: { forms: [form`packet://${id}`], sibling: "equinixmetal", ...anyEquinix },
  proxmox: {
    forms: [
      form`proxmox://${region}/${integer}`,
      form`proxmox:///${integer}`,
      form`proxmox://${uuid}`,
    ],
  },
  qcloud: {
    forms: [form`qcloud:///${part("zone", "[a-z\\d-]+")}/${part("instanceId", "ins-[a-z\\d-]+")}`],
  },
  rke2: { forms: [form`rke2://${id}`] },
  scaleway: {
    forms: [
      form`scaleway://${part("product", "instance|baremetal")}/${zone}/${id}`,
      form`scaleway://${id}`,
    ],
    identity: (each) => ({ product: "instance", ...each }),
  },
  tencentcloud: { forms: [form`tencentcloud:///${zone}/${id}`] },
  vsphere: {
    forms: [form`vsphere://${part("instanceId", "[^/\\s]+")}`],
    shortForms: [form`${part("instanceId", "[^/\\s]+")}`],
    looseForms: [
      form`${skipped("(?:vsphere://)?\\s*")}${part("instanceId", "[^:\\s]+")}${skipped("\\s*")}`,
    ],
    identity: (each) => ({ ...each, instanceId: each.instanceId.toLowerCase() }),
  },
  vultr: { forms: [form`vultr://${id}`] },
};

/** The providers whose IDs can be told from their text alone, without a scheme. */
export const SCHEMELESS_PROVIDERS = ["oci", "alicloud"];

export function isKnown(name: string): name is keyof KnownProviderIds {
  return Object.hasOwn(KNOWN, name);
}

// Kubernetes only joins a name, "://" and an ID, so an unknown ID is kept whole, slashes and all.
const unknownId = part("instanceId", "(?![^]*://)/*[^/][^]*");

/** The provider with this scheme. One that is not known has the general form. */
export function findSpellings(name: string): IdSpellings {
  return isKnown(name) ? KNOWN[name] : { forms: [form([`${name}://`, ""], unknownId)] };
}
