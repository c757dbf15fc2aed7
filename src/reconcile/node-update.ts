import * as z from "zod/mini";
import type { Instance } from "../observe/index.js";
import { readOptions } from "../shared/options.js";
import { failure, type Result, makeResult } from "../shared/result.js";
import { planAddresses } from "./node-addresses.js";
import { checkIdentity } from "./node-identity.js";
import { planLabels } from "./node-labels.js";
import {
  isUninitialized,
  type KubeNode,
  type NodePatch,
  guardPatch,
  omitTaint,
  UNINITIALIZED_TAINT,
} from "./node.js";

/**
 * What to send for one Node. Both patches carry the same `resourceVersion`, so send one, then plan
 * again on the Node that comes back. With `statusPatch` first, no Pod starts before the addresses.
 *
 * @group Initialising Nodes
 */
export interface NodeUpdate {
  /** For the Node: provider ID, labels and taints. */
  readonly patch?: NodePatch;
  /** For its `status` subresource: addresses. */
  readonly statusPatch?: NodePatch;
}

/**
 * How strict {@link planNodeUpdate} is about a Node's addresses.
 *
 * @group Initialising Nodes
 */
export interface NodeUpdateOptions {
  /**
   * `false` lets a Node go without an InternalIP, as Kubernetes' own controller does. Default: `true`,
   * except for a new Node on a Hetzner server with a public address, which often has no other.
   */
  readonly requireInternalIp?: boolean | undefined;
  /**
   * `true` makes kubelet's `--node-ip` the InternalIP although the cloud does not list it as one, as
   * with an address on a VPN or a vSwitch. Default: `false`.
   */
  readonly trustNodeIp?: boolean | undefined;
}

const OPTIONS = z.object({
  requireInternalIp: z.optional(z.boolean()),
  trustNodeIp: z.optional(z.boolean()),
} satisfies Record<keyof NodeUpdateOptions, z.ZodMiniType>);

/**
 * Brings a Node in line with its machine. A Node with the `uninitialized` taint gets its provider
 * ID, labels and addresses, and loses the taint. Any other has its addresses refreshed.
 *
 * It fails if the Node names another machine, if the machine is plainly another Node's, if kubelet's
 * `--node-ip` is not among the machine's addresses, or if a new Node would get no InternalIP. The
 * options relax the last two.
 *
 * @group Initialising Nodes
 * @example
 * ```ts
 * import { planNodeUpdate } from "cloud-provider-core/reconcile";
 *
 * const taint = { key: "node.cloudprovider.kubernetes.io/uninitialized", effect: "NoSchedule" };
 * const plan = planNodeUpdate(
 *   { metadata: { name: "worker-1", resourceVersion: "7" }, spec: { taints: [taint] } },
 *   {
 *     providerId: "hcloud://42",
 *     shutdown: false,
 *     addresses: [{ type: "InternalIP", address: "192.0.2.10" }],
 *   },
 * );
 * if (plan.ok) console.log(JSON.stringify(plan.value.patch));
 * ```
 * ```text
 * {"spec":{"providerID":"hcloud://42","taints":[]},"metadata":{"resourceVersion":"7"}}
 * ```
 */
export function planNodeUpdate(
  node: KubeNode,
  instance: Instance,
  options?: NodeUpdateOptions,
): Result<NodeUpdate> {
  const checked = readOptions(OPTIONS, options);
  if (!checked.ok) return checked;
  const identity = checkIdentity(node, instance, checked.value.trustNodeIp);
  const addresses = planAddresses(node, instance, checked.value);
  const { labels, diagnostics: labelWarnings } = planLabels(node, instance);
  const diagnostics = [
    ...checked.diagnostics,
    ...identity,
    ...addresses.diagnostics,
    ...labelWarnings,
  ];
  if (!addresses.ok) return failure(diagnostics);

  const spec = isUninitialized(node) && {
    ...(!node.spec?.providerID && { providerID: instance.providerId }),
    taints: omitTaint(node, UNINITIALIZED_TAINT),
  };
  const changes = { ...(labels && { metadata: { labels } }), ...(spec && { spec }) };
  const status = addresses.value && { addresses: addresses.value };
  const update = {
    ...(Object.keys(changes).length > 0 && { patch: guardPatch(node, changes) }),
    ...(status && { statusPatch: guardPatch(node, { status }) }),
  };
  return makeResult(update, diagnostics);
}
