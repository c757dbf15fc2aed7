/** What every cloud needs to turn its record of a machine that exists into an observation. */
import * as z from "zod/mini";
import { isObject, malformed, maybeText } from "../addresses/replies.js";
import { selectNodeAddresses } from "../addresses/select.js";
import type { AddressCandidate, AddressPolicy, NodeAddress } from "../addresses/types.js";
import { formatProviderId, type ProviderId } from "../providerid/index.js";
import { capped, type Diagnostic, type Result, resultOf } from "../shared/result.js";
import { shortText } from "../shared/schema.js";
import { doubtAbout } from "./doubts.js";
import { toLabelValue } from "./label-value.js";
import type { Instance, InstanceOptions, Observation } from "./observation.js";

type MaybeText = string | null | undefined;

/** An {@link Instance} without its addresses, and with its labels as the cloud spelt them. */
export interface Machine extends Pick<Instance, "providerId" | "shutdown" | "additionalLabels"> {
  readonly instanceType?: MaybeText;
  readonly zone?: MaybeText;
  readonly region?: MaybeText;
}

export const requiredText = () => shortText.check(z.minLength(1, "text that is not empty"));

/** A field that gives only a label. If it cannot be read, the label is left out. */
export const labelText = () => z.catch(maybeText, undefined);

/** For OpenStack and OCI, which callers may pass to `map`: the index that it adds is no options. */
export const onlyIfObject = (options: unknown) => (isObject(options) ? options : undefined);

/** The option that every cloud has. The selector checks the policy, and reports its faults. */
export const policyOption = () => ({ addressPolicy: z.optional(z.custom<AddressPolicy>()) });

/** The text of a provider ID, or an error about `path`, the field that its parts came from. */
export function providerIdOf(id: ProviderId, path: string): Result<string> {
  try {
    return resultOf(formatProviderId(id));
  } catch {
    return malformed(path, "fit for a provider ID");
  }
}

/** The observation of a machine that exists, with valid label values and these addresses. */
export function presentWith(
  machine: Machine,
  addresses: NodeAddress[],
  diagnostics: readonly Diagnostic[],
): Observation<Instance> {
  const { providerId, shutdown, additionalLabels } = machine;
  const instanceType = toLabelValue(machine.instanceType ?? undefined);
  const zone = toLabelValue(machine.zone ?? undefined);
  const region = toLabelValue(machine.region ?? undefined);
  const value: { -readonly [Key in keyof Instance]: Instance[Key] } = {
    providerId,
    shutdown,
    addresses,
  };
  if (instanceType) value.instanceType = instanceType;
  if (zone) value.zone = zone;
  if (region) value.region = region;
  if (additionalLabels) value.additionalLabels = additionalLabels;
  return { state: "present", value, diagnostics: capped(diagnostics) };
}

/** The same, with the addresses that the policy chooses. `settings` are the options, as they were read. */
export function presentInstance(
  machine: Machine,
  candidates: Result<readonly AddressCandidate[]>,
  settings: { readonly value: InstanceOptions; readonly diagnostics: readonly Diagnostic[] },
): Observation<Instance> {
  if (!candidates.ok) return doubtAbout(candidates);
  const { addresses, diagnostics } = selectNodeAddresses(
    candidates.value,
    settings.value.addressPolicy,
  );
  return presentWith(machine, addresses, [
    ...settings.diagnostics,
    ...candidates.diagnostics,
    ...diagnostics,
  ]);
}
