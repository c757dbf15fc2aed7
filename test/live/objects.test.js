/** The planners' output against a real API server, which drops, defaults and assigns fields. */
import * as k8s from "@kubernetes/client-node";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { observeError } from "../../src/observe/index.js";
import {
  defaultStorageClass,
  planNodeUpdate,
  planOwnedObject,
  planStorageClass,
  toJsonPatch,
} from "../../src/reconcile/index.js";
import { addNode, AS_MERGE_PATCH, core, objects } from "./kube.js";
import { STORIES } from "./owned-kinds.js";
import { sendJson } from "./plain-json.js";

const namespace = `objects-${Date.now()}`;

beforeAll(async () => {
  await core.createNamespace({ body: { metadata: { name: namespace } } });
  // No controller manager runs to make this, and admission mounts its token in every Pod.
  await core.createNamespacedServiceAccount({ namespace, body: { metadata: { name: "default" } } });
});

const objectOf = (apiVersion, kind, name, fields) => ({
  apiVersion,
  kind,
  metadata: { name, namespace },
  ...fields,
});

const observe = (desired) =>
  objects.read(desired).then(
    (value) => ({ state: "present", value }),
    (error) => observeError(error, { resource: desired.metadata.name }),
  );

/** Carries out plans until one changes nothing, and gives their actions. */
async function settle(desired, options) {
  const actions = [];
  while (actions.length < 4) {
    const observed = await observe(desired);
    const { action, object } = planOwnedObject({ desired, observed, ...options });
    actions.push(action);
    if (!object) break;
    if (action === "recreate") await remove(desired);
    await (action === "update" ? objects.replace(object) : objects.create(object));
  }
  return actions.join(" ");
}

async function remove(object) {
  // Nothing here would take off the finalizer of a claim, or that of an orphaning delete.
  const { apiVersion, kind, metadata } = object;
  const unfinalized = { apiVersion, kind, metadata: { ...metadata, finalizers: null } };
  await objects.patch(
    unfinalized,
    undefined,
    undefined,
    undefined,
    undefined,
    k8s.PatchStrategy.MergePatch,
  );
  await objects.delete(object, undefined, undefined, 0, undefined, "Background");
}

const podSpec = ({ image = "app:1", volume = "scratch", tolerations = [] } = {}) => ({
  hostNetwork: false,
  containers: [
    {
      name: "app",
      image,
      env: [{ name: "EMPTY", value: "" }],
      volumeMounts: [{ name: volume, mountPath: "/scratch", readOnly: false, subPath: "" }],
    },
  ],
  volumes: [{ name: volume, emptyDir: {} }],
  tolerations: [{ key: "gpu", operator: "Equal", value: "", effect: "NoSchedule" }, ...tolerations],
});

describe("planOwnedObject settles", () => {
  test.each(STORIES)("a $type, and sees each change", async ({ type, first, later, immutable }) => {
    const version = (fields) => objectOf(...type.split(" "), namespace, fields);
    for (const [action, fields] of [["create", first], ...later]) {
      const actions = await settle(version(fields), { immutable });
      expect(actions, JSON.stringify(fields)).toBe(`${action} keep`);
    }
    await remove(version());
  });

  test("a Pod, to whose lists admission adds", async () => {
    const pod = (options) => objectOf("v1", "Pod", "pod", { spec: podSpec(options) });
    const options = { immutable: ["spec.volumes"] };
    expect(await settle(pod(), options)).toBe("create keep");
    const { spec } = await objects.read(pod());
    expect([spec.volumes.length, spec.tolerations.length]).toEqual([2, 3]);

    const tolerations = [{ key: "spot", operator: "Exists" }];
    expect(await settle(pod({ image: "app:2", tolerations }), options)).toBe("update keep");
    expect(await settle(pod({ volume: "other" }), options)).toBe("recreate keep");
    expect((await objects.read(pod())).spec.volumes).toHaveLength(2);
  });

  test("a Deployment with empty values, which still loses an item that is taken out", async () => {
    const labels = { app: "web" };
    const deployment = (options) =>
      objectOf("apps/v1", "Deployment", "web", {
        spec: {
          paused: false,
          minReadySeconds: 0,
          selector: { matchLabels: labels },
          template: { metadata: { labels }, spec: podSpec(options) },
        },
      });
    expect(await settle(deployment({ tolerations: [{ operator: "Exists" }] }))).toBe("create keep");
    expect(await settle(deployment())).toBe("update keep");
    expect((await objects.read(deployment())).spec.template.spec.tolerations).toHaveLength(1);
  });

  test("a ConfigMap, where an empty value is stored", async () => {
    const configMap = (data) => objectOf("v1", "ConfigMap", "settings", { data });
    expect(await settle(configMap({ a: "1" }))).toBe("create keep");
    expect(await settle(configMap({ a: "1", value: "" }))).toBe("update keep");
    expect((await objects.read(configMap())).data).toEqual({ a: "1", value: "" });
  });

  test("a Service that becomes headless, and keeps another's label", async () => {
    const service = (spec) =>
      objectOf("v1", "Service", "web", { spec: { ports: [{ port: 80 }], ...spec } });
    const options = { immutable: ["spec.clusterIP"] };
    expect(await settle(service({ type: "NodePort" }), options)).toBe("create keep");
    const body = { metadata: { labels: { team: "x" } } };
    await core.patchNamespacedService({ name: "web", namespace, body }, AS_MERGE_PATCH);
    expect(await settle(service({ clusterIP: "None" }), options)).toBe("recreate keep");
    expect(await objects.read(service())).toMatchObject({
      ...body,
      spec: { clusterIPs: ["None"] },
    });
  });

  test("a Job whose template changes", async () => {
    const job = (image) =>
      objectOf("batch/v1", "Job", "job", {
        spec: { template: { spec: { ...podSpec({ image }), restartPolicy: "Never" } } },
      });
    const options = { immutable: ["spec.template"] };
    expect(await settle(job("app:1"), options)).toBe("create keep");
    const old = await objects.read(job());
    expect(await settle(job("app:2"), options)).toBe("recreate keep");
    expect(JSON.stringify(await objects.read(job()))).not.toContain(old.metadata.uid);
  });

  test("a claim that asks for no class", async () => {
    const claim = (storageClassName) =>
      objectOf("v1", "PersistentVolumeClaim", "claim", {
        spec: {
          storageClassName,
          accessModes: ["ReadWriteOnce"],
          resources: { requests: { storage: "1Gi" } },
        },
      });
    const options = { immutable: ["spec.storageClassName"] };
    expect(await settle(claim("fast"), options)).toBe("create keep");
    expect(await settle(claim(""), options)).toBe("recreate keep");
    expect((await objects.read(claim())).spec.storageClassName).toBe("");
  });
});

test("planStorageClass settles, and recreates a class with the key that it had", async () => {
  const makeClass = (options) => ({
    ...defaultStorageClass("aws", options),
    metadata: { name: namespace },
  });
  const planNow = async (desired) =>
    planStorageClass({ desired, classes: [await objects.read(desired)] });
  await objects.create({ ...makeClass({ encryptionKey: "key" }), volumeBindingMode: "Immediate" });
  onTestFinished(() => objects.delete(makeClass()));

  const { action, object } = await planNow(makeClass());
  expect(action).toBe("recreate");
  await objects.delete(object);
  expect((await objects.create(object)).parameters.kmsKeyId).toBe("key");
  expect((await planNow(makeClass())).reason).toBe("up-to-date");
});

test("planNodeUpdate settles, whether or not the API server regroups the addresses by type", async () => {
  const addresses = [
    { type: "InternalIP", address: "192.0.2.1" },
    { type: "ExternalIP", address: "198.51.100.1" },
    { type: "InternalIP", address: "192.0.2.2" },
  ];
  const instance = { providerId: "hcloud://42", shutdown: false, addresses };
  const name = "regrouped";
  const { statusPatch } = planNodeUpdate(await addNode(name), instance).value;
  onTestFinished(() => core.deleteNode({ name }));
  const merged = await core.patchNodeStatus({ name, body: statusPatch }, AS_MERGE_PATCH);

  // What Kubernetes' own controller sends, and what the preview foretells of it.
  const body = { status: { addresses: [...addresses, { $patch: "replace" }] } };
  const regrouped = await sendJson(
    "PATCH",
    `/api/v1/nodes/${name}/status`,
    body,
    k8s.PatchStrategy.StrategicMergePatch,
  );
  expect([merged, regrouped].map(({ status }) => status.addresses)).toEqual([
    addresses,
    [0, 2, 1].map((n) => addresses[n]),
  ]);
  for (const node of [merged, regrouped])
    expect(planNodeUpdate(node, instance).value.statusPatch).toBeUndefined();
});

describe("toJsonPatch", () => {
  const asJsonPatch = k8s.setHeaderOptions("Content-Type", k8s.PatchStrategy.JsonPatch);
  const instance = {
    providerId: "hcloud://42",
    shutdown: false,
    zone: "fsn1-dc14",
    addresses: [{ type: "ExternalIP", address: "198.51.100.1" }],
    additionalLabels: { "instance.hetzner.cloud/provided-by": "cloud" },
  };
  const name = "json-patched";
  afterAll(() => core.deleteNode({ name }));

  test("initialises a Node, and fails with a conflict once the Node has changed", async () => {
    const registered = await addNode(name);
    const first = planNodeUpdate(registered, instance).value;
    const statusBody = toJsonPatch(registered, first.statusPatch);
    const addressed = await core.patchNodeStatus({ name, body: statusBody }, asJsonPatch);
    await expect(
      core.patchNode({ name, body: toJsonPatch(registered, first.patch) }, asJsonPatch),
    ).rejects.toMatchObject({ code: 409 });

    const body = toJsonPatch(addressed, planNodeUpdate(addressed, instance).value.patch);
    const node = await core.patchNode({ name, body }, asJsonPatch);
    expect(node).toMatchObject({
      metadata: { labels: instance.additionalLabels },
      spec: { providerID: "hcloud://42" },
    });
    expect(planNodeUpdate(node, instance)).toEqual({ ok: true, value: {}, diagnostics: [] });
  });
});
