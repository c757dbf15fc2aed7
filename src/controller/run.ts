import { KubeApi } from "./api.js";
import type { Tools } from "./carry-out.js";
import { Election } from "./lease.js";
import { NodeSource } from "./node-source.js";
import { Reporter } from "./reporter.js";
import { runRound } from "./round.js";
import { readSettings } from "./settings.js";
import { createClusterStore, createDryRunStore } from "./store.js";
import type { NodeControllerOptions } from "./types.js";
import { pause, runAbortable } from "./waits.js";

const SHORTEST_PAUSE_MS = 1000;

/**
 * Initialises new Nodes, keeps their addresses up to date, taints stopped ones and deletes dead ones,
 * until `signal` aborts. Replicas elect a leader on a Lease, and keep their state in a ConfigMap.
 *
 * A failure of `observe` or of the API server costs a round, and goes to `onEvent`. The promise
 * rejects only at the start, with a RangeError for an option that cannot be used.
 *
 * @group Running a controller
 *
 * @example
 * ```ts
 * import { KubeConfig } from "@kubernetes/client-node";
 * import { type HetznerServer, observeNodes } from "cloud-provider-core";
 * import { runNodeController } from "cloud-provider-core/controller";
 *
 * export async function run(listServers: (signal: AbortSignal) => Promise<HetznerServer[]>, signal: AbortSignal) {
 *   const kubeConfig = new KubeConfig();
 *   kubeConfig.loadFromDefault();
 *   await runNodeController({
 *     kubeConfig,
 *     signal,
 *     observe: async (nodes, deadline) =>
 *       observeNodes(nodes, { provider: "hetzner", instances: await listServers(deadline), complete: true }),
 *   });
 * }
 * ```
 */
export async function runNodeController(options: NodeControllerOptions): Promise<void> {
  const { settings, diagnostics } = await readSettings(options);
  const api = new KubeApi(settings.kubeConfig);
  const reporter = new Reporter(settings.onEvent ?? undefined);
  reporter.warn(diagnostics);
  await runAbortable(settings.signal, ({ signal }) => {
    if (settings.dryRun)
      return runRounds(api, { store: createDryRunStore(), reporter, settings }, signal);
    return new Election(api, settings, reporter).run(signal, (term) =>
      runRounds(
        api,
        { store: createClusterStore(api, term, settings), reporter, settings },
        term.signal,
      ),
    );
  });
}

async function runRounds(api: KubeApi, tools: Tools, signal: AbortSignal): Promise<void> {
  const { reporter, settings } = tools;
  const source = new NodeSource(api, reporter, signal);
  let failedRounds = 0;
  while (!signal.aborted) {
    const outcome = await runRound(source, tools, signal).catch((error: unknown) => {
      reporter.fail(error, signal);
    });
    failedRounds = outcome?.hasFailures === false ? 0 : failedRounds + 1;
    const retryMs = failedRounds > 0 ? SHORTEST_PAUSE_MS * 2 ** (failedRounds - 1) : Infinity;
    const waitMs = Math.min(
      settings.intervalMs,
      retryMs,
      (outcome?.dueAt ?? Infinity) - Date.now(),
    );
    // A burst of changes costs one round a second, and none while the cloud or the API server is failing.
    const quietMs = outcome ? Math.min(SHORTEST_PAUSE_MS, settings.intervalMs) : waitMs;
    await pause(quietMs, signal);
    await source.awaitChange(waitMs - quietMs);
  }
  await source.awaitEnd();
}
