import * as z from "zod/mini";
import type { CloudConf } from "../config/public.js";
import type { Instance, Observation } from "../observe/index.js";
import type { KubeNode } from "../reconcile/index.js";
import { warnOfOptions } from "../shared/options.js";
import { type Diagnostic, failure, type Result, makeResult } from "../shared/result.js";
import { CloudReader } from "./cloud-reader.js";
import { abortFault } from "./fault.js";
import { answerFailure, answerUnknown } from "./instances/look-up.js";
import { Observer } from "./instances/observer.js";
import { amountOption, CONNECTION_OPTIONS, objectOption, readSettings } from "./settings.js";
import type {
  ObserveOptions,
  OpenStackClient,
  OpenStackClientOptions,
  RetryPolicy,
} from "./types.js";

const CLIENT_OPTIONS = z.object({
  ...CONNECTION_OPTIONS,
  addressPolicy: objectOption,
  regionalProviderId: z.optional(z.boolean()),
  retry: objectOption,
} satisfies Record<keyof OpenStackClientOptions, z.ZodMiniType>);

const RETRY_OPTIONS = z.object({
  maxAttempts: amountOption,
  baseMs: amountOption,
  maxMs: amountOption,
} satisfies Record<keyof RetryPolicy, z.ZodMiniType>);

const CALL_OPTIONS = z.object({ signal: objectOption });

/** A present observation names its machine already, and is the only kind with a place for warnings. */
function completeObservation(
  seen: Observation<Instance>,
  node: KubeNode,
  warnings: readonly Diagnostic[],
): Observation<Instance> {
  if (seen.state !== "present") {
    const about = node.spec?.providerID || node.metadata?.name;
    return about ? { ...seen, about } : seen;
  }
  if (warnings.length === 0) return seen;
  return { ...seen, diagnostics: [...warnings, ...(seen.diagnostics ?? [])] };
}

/**
 * A client for the cloud that `config` describes. It reads the TLS files now, and logs in when it
 * is first used. It only ever reads from the cloud.
 *
 * @throws RangeError if `timeoutMs` is not above 0.
 * @group Observing Nodes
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
    ...warnOfOptions(CLIENT_OPTIONS, options),
    ...warnOfOptions(RETRY_OPTIONS, retry, { at: ["retry"] }),
  ];
  if (!settings.ok) return failure(diagnostics);
  const cloud = new CloudReader(settings.value);
  const overrides = Object.entries(options.addressPolicy ?? {}).filter(
    ([, it]) => it !== undefined,
  );
  const addressPolicy = { ...config.networking, ...Object.fromEntries(overrides) };
  const observer = new Observer(cloud, { addressPolicy, regionalProviderId });

  async function observeAll(nodes: readonly KubeNode[], callersSignal: AbortSignal | undefined) {
    const { signal, end } = cloud.beginCall(callersSignal);
    try {
      const observations = await observer.observe(nodes, signal);
      signal.throwIfAborted();
      return observations;
    } catch (error) {
      const observation = answerFailure(signal.aborted ? abortFault(signal) : error);
      return nodes.map(() => observation);
    } finally {
      end();
    }
  }

  const observeNodes: OpenStackClient["observeNodes"] = async (given, callOrSignal = {}) => {
    // The caller's list may be an informer's, which changes while the cloud is being asked.
    const nodes = [...given];
    const call: ObserveOptions =
      callOrSignal instanceof AbortSignal ? { signal: callOrSignal } : callOrSignal;
    const warnings = warnOfOptions(CALL_OPTIONS, call);
    const observations = await observeAll(nodes, call.signal);
    return nodes.map((node, index) => ({
      node,
      observation: completeObservation(
        observations[index] ?? answerUnknown("invalid-response"),
        node,
        warnings,
      ),
    }));
  };
  const observeInstances: OpenStackClient["observeInstances"] = async (nodes, call) =>
    (await observeNodes(nodes, call)).map(({ observation }) => observation);

  const client: OpenStackClient = {
    observeNodes,
    observeInstances,
    observeInstance: async (node, call) =>
      (await observeInstances([node], call))[0] ?? answerUnknown("invalid-response"),
    close: () => cloud.close(),
  };
  return makeResult(client, diagnostics);
}
