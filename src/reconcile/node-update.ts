import type { Instance } from "../observe/index.js";
import { toLabelValue } from "../observe/label-value.js";
import { isSameMachine } from "../providerid/index.js";
import { type Diagnostic, failure, quoted, type Result, resultOf } from "../result.js";
import { planAddresses } from "./node-addresses.js";
import {
  INSTANCE_LABELS,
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

/**
 * Brings a Node in line with its machine. A Node with the `uninitialized` taint gets its provider
 * ID, labels and addresses, and loses the taint. Any other has its addresses refreshed.
 *
 * It fails if the Node names another machine, if kubelet's `--node-ip` is not among the machine's
 * addresses, or if a new Node would get no InternalIP.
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
export function planNodeUpdate(node: KubeNode, instance: Instance): Result<NodeUpdate> {
  const identity = checkProviderId(node, instance.providerId);
  const addresses = planAddresses(node, instance);
  const diagnostics = [...identity, ...addresses.diagnostics];
  if (!addresses.ok) return failure(diagnostics);

  const labels = changedLabels(node, instance);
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

function checkProviderId(node: KubeNode, fromCloud: string): Diagnostic[] {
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
  if (!fromCloud || own === fromCloud || isSameMachine(own, fromCloud)) return [];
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

/**
 * As in Kubernetes' own controller, the cloud is read only at initialisation, because volumes are
 * bound to these labels. From then on each stable label follows its beta twin.
 */
function changedLabels(node: KubeNode, instance: Instance): Record<string, string> | undefined {
  const current = node.metadata?.labels ?? {};
  const changes = (["instanceType", "zone", "region"] as const).flatMap((fact) => {
    const { stable, beta } = INSTANCE_LABELS[fact];
    const fromCloud = isUninitialized(node) ? toLabelValue(instance[fact]) : undefined;
    const value = fromCloud ?? current[beta];
    if (value === undefined) return [];
    return [stable, beta]
      .filter((key) => current[key] !== value)
      .map((key) => [key, value] as const);
  });
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}
