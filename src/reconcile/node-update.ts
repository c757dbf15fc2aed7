import * as z from "zod/mini";
import type { Instance } from "../observe/index.js";
import { formatProviderId, isSameMachine, parseProviderId } from "../providerid/index.js";
import { failure, quoted, type Result, resultOf } from "../shared/result.js";
import { readOptions } from "../shared/schema.js";
import { INVALID_OPTION } from "./arguments.js";
import type { ReconcileDiagnostic } from "../shared/codes/reconcile.js";
import { planAddresses } from "./node-addresses.js";
import { planLabels } from "./node-labels.js";
import {
  isUninitialized,
  type KubeNode,
  type NodePatch,
  patchFor,
  taintsWithout,
  UNINITIALIZED_TAINT,
} from "./node.js";

/**
 * What to send for one Node. Both patches carry the same `resourceVersion`, so send one, then plan
 * again on the Node that comes back. With `statusPatch` first, no Pod starts before the addresses.
 */
export interface NodeUpdate {
  /** For the Node: provider ID, labels and taints. */
  readonly patch?: NodePatch;
  /** For its `status` subresource: addresses. */
  readonly statusPatch?: NodePatch;
}

/** How strict {@link planNodeUpdate} is about a Node's addresses. */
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
 * It fails if the Node names another machine, if kubelet's `--node-ip` is not among the machine's
 * addresses, or if a new Node would get no InternalIP. The options relax the last two.
 *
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
  const checked = readOptions(OPTIONS, options, INVALID_OPTION);
  if (!checked.ok) return checked;
  const identity = checkProviderId(node, instance.providerId);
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
    taints: taintsWithout(node, UNINITIALIZED_TAINT),
  };
  const changes = { ...(labels && { metadata: { labels } }), ...(spec && { spec }) };
  const status = addresses.value && { addresses: addresses.value };
  const update = {
    ...(Object.keys(changes).length > 0 && { patch: patchFor(node, changes) }),
    ...(status && { statusPatch: patchFor(node, { status }) }),
  };
  return resultOf(update, diagnostics);
}

function checkProviderId(node: KubeNode, fromCloud: string): ReconcileDiagnostic[] {
  const own = node.spec?.providerID;
  const path = "spec.providerID";
  if (!own) {
    if (fromCloud && isUninitialized(node)) return [];
    return [
      {
        code: "provider-id-missing",
        severity: isUninitialized(node) ? "error" : "warning",
        message: "The Node has no provider ID, and does not get one.",
        hint: "It needs an instance with a provider ID, and the taint that kubelet sets when it registers with --cloud-provider=external.",
        path,
      },
    ];
  }
  if (!fromCloud || own === fromCloud || namesMachine(own, fromCloud)) return [];
  return [
    {
      code: "provider-id-mismatch",
      severity: "error",
      message: `The Node belongs to ${quoted(own)}, but the instance is ${quoted(fromCloud)}.`,
      hint: "A provider ID cannot change. If the machine was replaced, delete the Node and let it register again.",
      path,
    },
  ];
}

/** Whether the Node's ID names the cloud's machine, in any form that the cloud's controller reads. */
function namesMachine(own: string, fromCloud: string): boolean {
  if (isSameMachine(own, fromCloud)) return true;
  const cloud = parseProviderId(fromCloud);
  if (!cloud.ok) return false;
  // A short ID, such as OpenStack's "Region/UUID", parses only once its provider is known.
  const short = parseProviderId(own, { provider: cloud.value.provider });
  if (!short.ok || short.diagnostics.length > 0) return false;
  return isSameMachine(formatProviderId(short.value), fromCloud);
}
