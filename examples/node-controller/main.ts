import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { CoreV1Api, KubeConfig, KubernetesObjectApi, StorageV1Api } from "@kubernetes/client-node";
import { classifyError, formatDiagnostics, parseCloudConf, type Result } from "cloud-provider-core";
import { createOpenStackClient } from "cloud-provider-core/client";
import { NodeController } from "./nodes.js";
import { keepObject, keepStorageClass } from "./objects.js";

const PAUSE_MS = 15_000;

function orExit<T>(result: Result<T>): T {
  if (result.diagnostics.length > 0) console.error(formatDiagnostics(result.diagnostics));
  return result.ok ? result.value : process.exit(1);
}

const text = readFileSync(process.argv[2] ?? "cloud.conf", "utf8");
const config = orExit(parseCloudConf(text, { consumer: "cloud-controller-manager" }));
const cloud = orExit(createOpenStackClient(config));

const kubeConfig = new KubeConfig();
kubeConfig.loadFromDefault();
const objects = KubernetesObjectApi.makeApiClient(kubeConfig);
const storage = kubeConfig.makeApiClient(StorageV1Api);
const nodes = new NodeController(kubeConfig.makeApiClient(CoreV1Api), cloud, console.log);

const cloudInfo = {
  apiVersion: "example.com/v1",
  kind: "CloudInfo",
  metadata: { name: "openstack" },
  spec: { region: config.global.region },
};

for (;;) {
  const round = await Promise.allSettled([
    nodes.reconcile(Date.now()),
    keepStorageClass(objects, storage),
    keepObject(objects, cloudInfo),
  ]);
  for (const task of round) {
    if (task.status === "rejected") console.error(classifyError(task.reason));
  }
  await sleep(PAUSE_MS);
}
