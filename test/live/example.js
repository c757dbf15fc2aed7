/** Runs the example controller under the account of its own rbac.yaml. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { KubeConfig, CoreV1Api } from "@kubernetes/client-node";
import { onTestFinished, vi } from "vitest";
import { runNodeController } from "../../src/controller/index.js";
import { until } from "./cloud.js";
import { core, KUBECONFIG, objects, readManifest, resetCluster, unless } from "./kube.js";

export const MINUTE = 60_000;
/** The name of both the service account and the ConfigMap. */
export const PLACE = { namespace: "kube-system", name: "example-node-controller" };

const MAIN = fileURLToPath(new URL("../../examples/node-controller/dist/main.js", import.meta.url));

/** Empties the cluster, installs rbac.yaml afresh, and gives a kubeconfig and a client that log in as its account. */
export async function installExample() {
  await resetCluster();
  for (const object of readManifest("examples/node-controller/rbac.yaml")) {
    // The API server remembers a deleted account for some seconds, so the account stays.
    if (object.kind !== "ServiceAccount") await objects.delete(object).catch(unless(404));
    await objects.create(object).catch(unless(409));
  }

  const request = { ...PLACE, body: { spec: { audiences: [] } } };
  const { token } = (await core.createNamespacedServiceAccountToken(request)).status;
  const admin = new KubeConfig();
  admin.loadFromFile(KUBECONFIG);
  const config = new KubeConfig();
  config.loadFromClusterAndUser(admin.getCurrentCluster(), { name: PLACE.name, token });
  const kubeconfig = join(dirname(KUBECONFIG), "example-kubeconfig");
  writeFileSync(kubeconfig, config.exportConfig(), { mode: 0o600 });

  const client = config.makeApiClient(CoreV1Api);
  await until(() =>
    Promise.all([client.readNamespacedConfigMap(PLACE), client.listNode()]).catch(() => false),
  );
  return { core: client, config, kubeconfig };
}

/**
 * A controller with the default rules, whose clock leaps between rounds. Each call of `rounds` starts and
 * stops it, so a test can change the cluster in between, and all that it remembers has been stored.
 */
export function prepareController(account, observe, options) {
  const realNow = Date.now;
  let leaptMs = 0;
  const clock = vi.spyOn(Date, "now").mockImplementation(() => realNow() + leaptMs);
  onTestFinished(() => clock.mockRestore());
  // On the leaping clock, the cloud's tokens would expire in every round.
  async function observeInRealTime(nodes, signal) {
    const leapt = leaptMs;
    leaptMs = 0;
    return run.observe(nodes, signal).finally(() => (leaptMs = leapt));
  }
  const run = {
    observe,
    log: [],
    /** By default rounds are three minutes apart, which is longer than a deletion with proof has to wait. */
    async rounds(count, pauseMs = 3 * MINUTE) {
      const stopping = new AbortController();
      let left = count;
      leaptMs += pauseMs;
      function onEvent({ type, message }) {
        if (type === "node" || type === "error") run.log.push(message);
        if (type !== "round" && type !== "error") return;
        if (type === "error" || --left === 0) stopping.abort();
        else leaptMs += pauseMs;
      }
      await runNodeController({
        ...PLACE,
        kubeConfig: account.config,
        observe: observeInRealTime,
        signal: stopping.signal,
        intervalMs: 1,
        onEvent,
        ...options,
      });
    },
    /** Longer than the wait for a plain absence. */
    anHour: () => run.rounds(9, 8 * MINUTE),
    lastAbout: (name) => run.log.findLast((line) => line.startsWith(`${name}:`)),
  };
  return run;
}

/** The program gets no variable of this machine's, and so none of its credentials. */
export function startProgram({ kubeconfig }, args, { env = {}, main = MAIN } = {}) {
  const child = spawn(process.execPath, [main, ...args], {
    env: { KUBECONFIG: kubeconfig, HOME: dirname(kubeconfig), ...env },
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const exitCode = once(child, "close").then(([code]) => code);
  const stop = (signal = "SIGTERM") => (child.kill(signal), exitCode);
  onTestFinished(() => stop());
  return { output: () => output, exitCode, stop };
}

/** The reasons of the Events about a Node, oldest first. */
export async function listEvents(name) {
  const fieldSelector = `involvedObject.name=${name}`;
  const { items } = await core.listNamespacedEvent({ namespace: "default", fieldSelector });
  return items.toSorted((a, b) => a.firstTimestamp - b.firstTimestamp).map(({ reason }) => reason);
}
