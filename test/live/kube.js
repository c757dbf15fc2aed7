/** The running Kubernetes API server. No kubelet runs, so the tests play its part. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as k8s from "@kubernetes/client-node";

export const KUBECONFIG = join(process.env.TESTKUBE_DIR, "kubeconfig");
export const UNINITIALIZED = "node.cloudprovider.kubernetes.io/uninitialized";
export const SHUTDOWN = "node.cloudprovider.kubernetes.io/shutdown";

const config = new k8s.KubeConfig();
config.loadFromFile(KUBECONFIG);
export const core = config.makeApiClient(k8s.CoreV1Api);
export const storage = config.makeApiClient(k8s.StorageV1Api);
export const objects = k8s.KubernetesObjectApi.makeApiClient(config);

export const AS_MERGE_PATCH = k8s.setHeaderOptions("Content-Type", k8s.PatchStrategy.MergePatch);

const describeStatus = (status) => ({
  conditions: [{ type: "Ready", status, lastHeartbeatTime: new Date(Date.now()) }],
});

/** Without a `server`, the Node is as kubelet registers it: no provider ID, and tainted. */
export function addNode(name, { server, isReady = false } = {}) {
  const spec = server
    ? { providerID: `openstack:///${server.id}` }
    : { taints: [{ key: UNINITIALIZED, value: "true", effect: "NoSchedule" }] };
  return core.createNode({
    body: { metadata: { name }, spec, status: describeStatus(isReady ? "True" : "Unknown") },
  });
}

/** Sets the Ready condition to "True", "False" or "Unknown". */
export const setReady = (name, status) =>
  core.patchNodeStatus({ name, body: { status: describeStatus(status) } }, AS_MERGE_PATCH);

export const nodeNames = async () =>
  (await core.listNode()).items.map(({ metadata }) => metadata.name);

export const taintsOf = async (name) =>
  (await core.readNode({ name })).spec.taints?.map(({ key }) => key) ?? [];

/** The objects in a file, by its path from the repository's root. */
export const readManifest = (path) =>
  k8s.loadAllYaml(readFileSync(new URL(`../../${path}`, import.meta.url), "utf8"));

export const unless = (code) => (error) => {
  if (error.code !== code) throw error;
};

export async function resetCluster() {
  await core.deleteCollectionNode();
  await core.deleteCollectionNamespacedEvent({ namespace: "default" });
}
