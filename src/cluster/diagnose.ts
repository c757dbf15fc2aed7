import * as z from "zod/mini";
import { readOptions } from "../shared/options.js";
import { capDiagnostics, type Diagnostic, hasError } from "../shared/result.js";
import { listOf, readShape, shortText } from "../shared/schema.js";
import { buildCluster, type Cluster } from "./model/cluster.js";
import type { Component } from "./model/component.js";
import { listNotChecked } from "./not-checked.js";
import { runRules } from "./run-rules.js";
import type {
  ClusterComponent,
  ClusterDiagnosis,
  ClusterDiagnostic,
  ClusterInput,
  ClusterOptions,
  ObjectName,
} from "./types.js";

const MAX_OBJECTS = 1_000_000;

const INPUT = z.object({
  objects: listOf(z.unknown(), MAX_OBJECTS),
  logs: z.optional(listOf(z.object({ name: shortText, text: z.string() }))),
});

const OPTIONS = z.object({
  kubernetesRelease: z.optional(shortText.check(z.regex(/^v?1\.\d+/, "a release such as 1.31"))),
  completeKinds: z.optional(listOf(shortText)),
});

const WHOLE_INPUT: ObjectName = { kind: "Cluster", name: "input" };

/** A diagnostic that is about the call, and about no one object. */
function placeOnInput(diagnostic: Diagnostic): ClusterDiagnostic {
  return { object: WHOLE_INPUT, related: [], rule: diagnostic.code, ...diagnostic };
}

const NOTHING_FOUND: Diagnostic = {
  code: "no-component-found",
  severity: "error",
  message:
    "The input holds no cloud controller and no CSI driver that is known, so little could be checked.",
  hint: "Pass their Deployments and DaemonSets too. A managed cluster runs its cloud controller out of sight.",
};

function describeComponent({ program, cloud, release, ref }: Component): ClusterComponent {
  return {
    name: program.name,
    role: program.role,
    ...(cloud && { cloud: cloud.name }),
    ...(release && { release }),
    object: ref,
  };
}

function diagnose(cluster: Cluster, warnings: readonly Diagnostic[]): ClusterDiagnosis {
  const { diagnostics, skipped } = runRules(cluster);
  const isEmpty = cluster.components.length === 0 && !hasError(diagnostics);
  const all = [...(isEmpty ? [NOTHING_FOUND] : []), ...diagnostics, ...warnings];
  return {
    ok: !hasError(all),
    diagnostics: capDiagnostics(all).map(placeOnInput),
    components: cluster.components.map(describeComponent),
    notChecked: listNotChecked(skipped),
  };
}

/**
 * Says why a cluster's cloud controller or CSI driver is not working, from the cluster's own
 * objects: flags, Secrets, RBAC, Nodes, Services, storage, logs and Events. It uses whatever it is
 * given, and lists the rules that lacked their input. No diagnostic holds a secret or text from a log.
 *
 * @group Diagnosing
 *
 * @example
 * ```ts
 * import { diagnoseCluster } from "cloud-provider-core/cluster";
 *
 * const container = {
 *   image: "hetznercloud/hcloud-cloud-controller-manager:v1.23.0",
 *   args: ["--cloud-provider=hcloud", "--allow-untagged-cloud"],
 *   env: [{ name: "HCLOUD_TOKEN", valueFrom: { secretKeyRef: { name: "hcloud", key: "token" } } }],
 * };
 * const pod = { containers: [container], tolerations: [{ operator: "Exists" }] };
 * const objects = [
 *   { kind: "Deployment", metadata: { name: "hcloud" }, spec: { template: { spec: pod } } },
 *   { kind: "Secret", metadata: { name: "hcloud" }, stringData: { HCLOUD_TOKEN: "made-up" } },
 * ];
 * for (const { code, object } of diagnoseCluster({ objects }).diagnostics) {
 *   console.log(code, object.kind, object.name);
 * }
 * ```
 * ```text
 * missing-object-key Secret hcloud
 * ```
 */
export function diagnoseCluster(input: ClusterInput, options?: ClusterOptions): ClusterDiagnosis {
  const given = readShape(INPUT, input, { code: "invalid-input", hint: "Pass { objects, logs }." });
  const chosen = readOptions(OPTIONS, options);
  if (given.ok && chosen.ok)
    return diagnose(buildCluster(given.value, chosen.value), chosen.diagnostics);
  const diagnostics = [...given.diagnostics, ...chosen.diagnostics].map(placeOnInput);
  return { ok: false, diagnostics, components: [], notChecked: [] };
}
