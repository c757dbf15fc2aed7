import fs from "node:fs/promises";
import * as z from "zod/mini";
import { requireOptions, withDefault } from "../reconcile/arguments.js";
import { planNodeLifecycle } from "../reconcile/index.js";
import type { Diagnostic } from "../shared/result.js";
import type { KubeConnection, NodeControllerOptions } from "./types.js";

const POD_NAMESPACE_FILE = "/var/run/secrets/kubernetes.io/serviceaccount/namespace";

type Given<Name extends keyof NodeControllerOptions> = NonNullable<NodeControllerOptions[Name]>;

const isFunction = (value: unknown) => typeof value === "function";
const isObject = (value: unknown) => typeof value === "object" && value !== null;
const objectName = z
  .string()
  .check(
    z.regex(
      /^[a-z\d](?:[a-z\d.-]{0,251}[a-z\d])?$/,
      "a name of lower-case letters, digits, - and .",
    ),
  );
// A timer that is set for longer fires at once.
const durationOr = (fallback: number) =>
  withDefault(z.number().check(z.minimum(1), z.maximum(2 ** 31 - 1)), fallback);

const OPTIONS = z.object({
  kubeConfig: z.custom<KubeConnection>(
    (value) => Boolean((value as Partial<KubeConnection> | undefined)?.getCurrentCluster?.()),
    "a KubeConfig with a current cluster, as after loadFromDefault()",
  ),
  observe: z.custom<Given<"observe">>(isFunction, "a function"),
  signal: z.custom<AbortSignal>((value) => isObject(value) && "aborted" in value, "an AbortSignal"),
  name: withDefault(objectName, "cloud-provider-core"),
  namespace: z.nullish(objectName),
  dryRun: withDefault(z.boolean(), false),
  policy: withDefault(z.custom<Given<"policy">>(isObject, "an object"), {}),
  update: withDefault(z.custom<Given<"update">>(isObject, "an object"), {}),
  onEvent: z.nullish(z.custom<Given<"onEvent">>(isFunction, "a function")),
  intervalMs: durationOr(15_000),
  observeTimeoutMs: durationOr(5 * 60_000),
  leaseDurationMs: durationOr(15_000),
} satisfies Record<keyof NodeControllerOptions, z.ZodMiniType>);

/** The options, with every default filled in. */
export type Settings = Readonly<z.output<typeof OPTIONS> & { namespace: string }>;

/** @throws RangeError for an option with which no round could ever work. */
export async function readSettings(
  options: NodeControllerOptions,
): Promise<{ settings: Settings; diagnostics: readonly Diagnostic[] }> {
  const { value, diagnostics } = requireOptions(OPTIONS, options);
  // Any other misspelling only earns a warning, but this one would turn a trial into a real run.
  const dryRunSlip = diagnostics.find(({ hint }) => hint === "Did you mean dryRun?");
  if (dryRunSlip) throw new RangeError(`${dryRunSlip.message} ${dryRunSlip.hint ?? ""}`);
  // A round with no Nodes throws if the policy is out of range.
  planNodeLifecycle([], { ...value.policy, now: Date.now() });
  const namespace =
    value.namespace ??
    (await fs.readFile(POD_NAMESPACE_FILE, "utf8").catch(() => "kube-system")).trim();
  return { settings: { ...value, namespace }, diagnostics };
}
