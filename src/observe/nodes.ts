import * as z from "zod/mini";
import type { AwsInstance, VSphereVm } from "../addresses/index.js";
import { classifyError } from "../errors/index.js";
import { resolveCloudName } from "../shared/cloud-names.js";
import { buildQuickSchema } from "../shared/quick-schema.js";
import { looseText, readReplies } from "../shared/replies.js";
import { doubt, doubtAbout, sayAbout } from "./doubts.js";
import { type CheckedNode, nodeSchema, prepareNodeObserver } from "./node-observer.js";
import type { Instance, InstanceOptions, MachineListing, Observation } from "./observation.js";
import type { Observer } from "./observer.js";
import { AWS, type AwsInstanceOptions } from "./providers/aws.js";
import { AZURE, type AzureInstanceOptions, type AzureNodeListing } from "./providers/azure.js";
import { GCE, type GceInstanceOptions, type GceNodeListing } from "./providers/gce.js";
import {
  HETZNER,
  type HetznerInstanceOptions,
  type HetznerNodeListing,
} from "./providers/hetzner.js";
import { OCI, type OciNodeListing } from "./providers/oci.js";
import {
  OPENSTACK,
  type OpenStackInstanceOptions,
  type OpenStackNodeListing,
} from "./providers/openstack.js";
import { VSPHERE, type VSphereInstanceOptions } from "./providers/vsphere.js";

/**
 * For each `provider` of {@link observeNodes}, its listing and its options.
 * @group Listings
 */
export interface NodeListings {
  /** The EC2 instances of one region. */
  readonly aws: [listing: MachineListing<AwsInstance>, options: AwsInstanceOptions];
  /** Azure. */
  readonly azure: [listing: AzureNodeListing, options: AzureInstanceOptions];
  /** Google Compute Engine. */
  readonly gce: [listing: GceNodeListing, options: GceInstanceOptions];
  /** The same. */
  readonly gcp: NodeListings["gce"];
  /** Hetzner Cloud. */
  readonly hcloud: [listing: HetznerNodeListing, options: HetznerInstanceOptions];
  /** The same. */
  readonly hetzner: NodeListings["hcloud"];
  /** Oracle Cloud. */
  readonly oci: [listing: OciNodeListing, options: InstanceOptions];
  /** OpenStack. */
  readonly openstack: [listing: OpenStackNodeListing, options: OpenStackInstanceOptions];
  /** The VMs of every vCenter and datacenter that the cluster uses. */
  readonly vsphere: [listing: MachineListing<VSphereVm>, options: VSphereInstanceOptions];
}

/**
 * The parts of a Node that say which machine is its own. `V1Node` fits.
 * @inline
 */
export interface NamedNode {
  /** Its metadata. */
  readonly metadata?:
    | {
        /** Finds the machine of a Node that has no provider ID. */
        readonly name?: string | undefined;
      }
    | undefined;
  /** Its spec. */
  readonly spec?:
    | {
        /** Names its machine. */
        readonly providerID?: string | undefined;
      }
    | undefined;
}

/**
 * A Node, with what was seen of its machine. It is an entry for `planNodeLifecycle`.
 * @group Listings
 */
export interface ObservedNode<Node> {
  /** The very object that was passed. */
  readonly node: Node;
  /** Unless it is `present`, its `about` is the Node's provider ID, or else the Node's name. */
  readonly observation: Observation<Instance>;
}

type ObserveNode = (node: CheckedNode) => Observation<Instance>;
type Prepare = (
  nodes: readonly (CheckedNode | undefined)[],
  listing: unknown,
  options: unknown,
) => ObserveNode;

function bind<Machine, Others, Options extends InstanceOptions>(
  observer: Observer<Machine, Others, Options>,
): Prepare {
  return (nodes, listing, options) => prepareNodeObserver(observer, nodes, listing, options);
}

const CLOUDS = /* @__PURE__ */ (() =>
  new Map<string, Prepare>([
    ["aws", bind(AWS)],
    ["azure", bind(AZURE)],
    ["gce", bind(GCE)],
    ["hcloud", bind(HETZNER)],
    ["oci", bind(OCI)],
    ["openstack", bind(OPENSTACK)],
    ["vsphere", bind(VSPHERE)],
  ]))();

const answerSchema = buildQuickSchema(() =>
  z.object({ provider: looseText, error: z.optional(z.unknown()) }),
);

/** A listing's "not found" is about a project, a zone or one ID of many, so it is spread over no Node. */
function observeFailure(error: unknown): Observation<never> {
  const cause = classifyError(error);
  return cause.kind === "absent"
    ? doubt("incomplete-listing", 'The listing failed with a "not found".')
    : { state: "unknown", cause };
}

const prepare: Prepare = (nodes, listing, options) => {
  const answer = readReplies(answerSchema(), listing);
  if (!answer.ok) return () => doubtAbout(answer);
  const { provider, error } = answer.value;
  const prepareCloud = CLOUDS.get(resolveCloudName(provider ?? ""));
  if (prepareCloud && error == null) return prepareCloud(nodes, listing, options);
  const seen = prepareCloud
    ? observeFailure(error)
    : doubt("invalid-option", `provider must be one of ${[...CLOUDS.keys()].join(", ")}.`);
  return () => seen;
};

/**
 * What one listing proves of each Node's machine, in the order of `nodes`. A Node with no provider ID
 * is matched by name, as the cloud's own controller matches it, and several matches are `unknown`.
 * So is a Node of another cloud and, if the listing failed, every Node.
 *
 * @param listing - The cloud's name as `provider`, with its listing, or with the `error` that the call threw.
 * @param options - Those of the cloud's function for one machine, such as `hetznerInstance`.
 * @throws TypeError if `nodes` is not a list.
 * @group Listings
 * @example
 * ```ts
 * import { observeNodes } from "cloud-provider-core/observe";
 *
 * const nodes = [{ metadata: { name: "new" } }, { metadata: { name: "old" }, spec: { providerID: "hcloud://7" } }];
 * const instances = [{ id: 42, name: "new", status: "running", server_type: { name: "cx23" } }];
 * for (const { node, observation } of observeNodes(nodes, { provider: "hcloud", instances, complete: true })) {
 *   console.log(node.metadata.name, observation.state);
 * }
 * ```
 * ```text
 * new present
 * old absent
 * ```
 */
export function observeNodes<Node extends NamedNode, Provider extends keyof NodeListings>(
  nodes: readonly Node[],
  listing: Readonly<Record<"provider", Provider>> &
    (NodeListings[Provider][0] | Readonly<Record<"error", unknown>>),
  options?: NodeListings[Provider][1],
): ObservedNode<Node>[] {
  const given: unknown = nodes;
  if (!Array.isArray(given))
    throw new TypeError("nodes must be a list of Nodes, such as the items of a NodeList.");
  const checked = nodes.map((node) => (readReplies(nodeSchema(), node).ok ? node : undefined));
  const observe = prepare(checked, listing, options);
  return nodes.map((node, index) => {
    const read = checked[index];
    if (!read)
      return { node, observation: doubt("resource-not-named", `nodes[${index}] is not a Node.`) };
    return {
      node,
      observation: sayAbout(read.spec?.providerID || read.metadata?.name, observe(read)),
    };
  });
}
