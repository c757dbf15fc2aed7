import type { CloudConf } from "../config/index.js";
import type { Instance, Observation } from "../observe/index.js";
import type { KubeNode } from "../reconcile/index.js";
import { type Diagnostic, failure, type Result, resultOf } from "../shared/result.js";
import { CloudReader } from "./cloud-reader.js";
import { abortFault } from "./fault.js";
import { failed, unknown } from "./instances/look-up.js";
import { Observer } from "./instances/observer.js";
import { callOptionWarnings, clientOptionWarnings, retryOptionWarnings } from "./options.js";
import { readSettings } from "./settings.js";
import type { ObserveOptions, OpenStackClient, OpenStackClientOptions } from "./types.js";

/** Only a present observation has a place for diagnostics. */
function withWarnings(seen: Observation<Instance>, warnings: readonly Diagnostic[]) {
  if (seen.state !== "present" || warnings.length === 0) return seen;
  return { ...seen, diagnostics: [...warnings, ...(seen.diagnostics ?? [])] };
}

/**
 * A client for the cloud that `config` describes. It reads the TLS files now, and logs in when it
 * is first used. It only ever reads from the cloud.
 *
 * @throws RangeError if `timeoutMs` is not above 0.
 *
 * @example
 * ```ts
 * import { readFileSync } from "node:fs";
 * import { parseCloudConf } from "cloud-provider-core";
 * import { createOpenStackClient } from "cloud-provider-core/client";
 *
 * const config = parseCloudConf(readFileSync("cloud.conf", "utf8"));
 * const client = config.ok ? createOpenStackClient(config.value) : config;
 * if (client.ok) {
 *   const seen = await client.value.observeInstance({ metadata: { name: "four-nic" } });
 *   console.log(seen.state === "present" ? seen.value.providerId : seen);
 *   await client.value.close();
 * }
 * ```
 * ```text
 * openstack:///09ec49da-343d-41ed-ad3f-d2dad9bc8e1a
 * ```
 */
export function createOpenStackClient(
  config: CloudConf,
  options: OpenStackClientOptions = {},
): Result<OpenStackClient> {
  const { retry = {}, regionalProviderId } = options;
  const settings = readSettings(config, options, { retry });
  const diagnostics = [
    ...settings.diagnostics,
    ...clientOptionWarnings(options),
    ...retryOptionWarnings(retry),
  ];
  if (!settings.ok) return failure(diagnostics);
  const cloud = new CloudReader(settings.value);
  const overrides = Object.entries(options.addressPolicy ?? {}).filter(
    ([, it]) => it !== undefined,
  );
  const addressPolicy = { ...config.networking, ...Object.fromEntries(overrides) };
  const observer = new Observer(cloud, { addressPolicy, regionalProviderId });

  async function observeInstances(
    nodes: readonly KubeNode[],
    call: ObserveOptions = {},
  ): Promise<Observation<Instance>[]> {
    const warnings = callOptionWarnings(call);
    const { signal, end } = cloud.beginCall(call.signal);
    try {
      const observations = await observer.observe(nodes, signal);
      signal.throwIfAborted();
      return observations.map((seen) => withWarnings(seen, warnings));
    } catch (error) {
      const observation = failed(signal.aborted ? abortFault(signal) : error);
      return nodes.map(() => observation);
    } finally {
      end();
    }
  }

  const client: OpenStackClient = {
    observeInstance: async (node, call) =>
      (await observeInstances([node], call))[0] ?? unknown("node-unnamed"),
    observeInstances,
    close: () => cloud.close(),
  };
  return resultOf(client, diagnostics);
}
