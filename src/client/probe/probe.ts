import * as z from "zod/mini";
import type { CloudConf } from "../../config/public.js";
import { warnOfOptions } from "../../shared/options.js";
import { type Diagnostic, escapeControls } from "../../shared/result.js";
import { CloudReader } from "../cloud-reader.js";
import { abortFault, describeReason, toFault } from "../fault.js";
import { formatPlainUrl } from "../http/url.js";
import { LeniencyLog } from "../leniencies.js";
import {
  callbackOption,
  type ClientSettings,
  CONNECTION_OPTIONS,
  objectOption,
  readSettings,
} from "../settings.js";
import { ConnectionChecks } from "./connection.js";
import { ServiceChecks } from "./services.js";
import type { Check, ProbeOptions, ProbeReport, ProbeStep } from "./types.js";

/** Someone is waiting for the answer, and a fault that a retry would hide is worth seeing. */
const IMPATIENT = { defaultTimeoutMs: 10_000, retry: { maxAttempts: 1 } };

const PROBE_OPTIONS = z.object({
  ...CONNECTION_OPTIONS,
  consumer: z.optional(z.enum(["cloud-controller-manager", "cinder-csi"])),
  onStep: callbackOption,
  signal: objectOption,
} satisfies Record<keyof ProbeOptions, z.ZodMiniType>);

/** The step `config`, failed by the errors among `diagnostics`. */
export function failConfigStep(diagnostics: readonly Diagnostic[]): ProbeStep {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const classification = describeReason("invalid-config");
  const { code, hint = classification.hint } = errors[0] ?? {};
  return {
    name: "config",
    ok: false,
    detail: errors.map(({ message }) => message).join(" "),
    classification: { ...classification, hint, ...(code && { code }) },
  };
}

async function take([name, check]: Check, signal: AbortSignal): Promise<ProbeStep> {
  try {
    signal.throwIfAborted();
    const outcome = await check();
    return {
      name,
      ok: !outcome.classification,
      ...outcome,
      detail: escapeControls(outcome.detail),
    };
  } catch (error) {
    const { message, classification } = signal.aborted ? abortFault(signal) : toFault(error);
    return { name, ok: false, detail: escapeControls(message), classification };
  }
}

async function* walk(
  config: CloudConf,
  settings: ClientSettings,
  options: ProbeOptions,
): AsyncGenerator<ProbeStep> {
  const cloud = new CloudReader(settings);
  const { signal, end } = cloud.beginCall(options.signal);
  const connection = new ConnectionChecks(settings, signal);
  const { identity, services } = new ServiceChecks(cloud, config, options.consumer, signal);
  try {
    for (const check of [...connection.checks, ...identity, ...services]) {
      const step = await take(check, signal);
      // A server that takes one connection at a time must be free for the login.
      if (step.name === "tls") connection.close();
      yield step;
      if (!step.ok && (signal.aborted || !services.includes(check))) return;
    }
  } finally {
    end();
    connection.close();
    await cloud.close();
  }
}

/**
 * Talks to a cloud as its controllers would, one step at a time, and says which step fails, why,
 * and what to check. Nothing is retried, and no fault of the cloud makes it reject.
 *
 * @throws RangeError if `timeoutMs` is not above 0.
 * @group Probing a cloud
 *
 * @example
 * ```ts
 * import { readFileSync } from "node:fs";
 * import { parseCloudConf } from "cloud-provider-core";
 * import { probeOpenStack } from "cloud-provider-core/client";
 *
 * const config = parseCloudConf(`${readFileSync("cloud.conf", "utf8")}\n[Global]\nregion=Two`);
 * if (config.ok) {
 *   const { steps } = await probeOpenStack(config.value);
 *   for (const { name, ok, detail } of steps) if (!ok) console.log(`${name}: ${detail}`);
 * }
 * ```
 * ```text
 * catalog: The catalog has no Nova in the region "Two", only "RegionOne".
 * ```
 */
export async function probeOpenStack(
  config: CloudConf,
  options: ProbeOptions = {},
): Promise<ProbeReport> {
  const steps: ProbeStep[] = [];
  const report = (step: ProbeStep, warnings: readonly Diagnostic[]) => {
    const diagnostics = [...(step.diagnostics ?? []), ...warnings];
    const whole = diagnostics.length > 0 ? { ...step, diagnostics } : step;
    steps.push(whole);
    options.onStep?.(whole);
  };
  const leniencies = new LeniencyLog();
  const settings = readSettings(config, options, { ...IMPATIENT, onLeniency: leniencies.note });
  const optionWarnings = warnOfOptions(PROBE_OPTIONS, options);
  if (settings.ok) {
    const { login, secrets } = settings.value;
    const detail = `Keystone is at ${secrets.quote(formatPlainUrl(login.authUrl))}.`;
    report({ name: "config", ok: true, detail }, [...settings.diagnostics, ...optionWarnings]);
    for await (const step of walk(config, settings.value, options)) report(step, leniencies.take());
  } else {
    report(failConfigStep(settings.diagnostics), optionWarnings);
  }
  return { ok: steps.every(({ ok }) => ok), steps };
}
