import { type AddressCandidate, selectNodeAddresses } from "../addresses/index.js";
import type { Diagnostic, Result } from "../result.js";
import { doubt } from "./doubts.js";
import { toLabelValue } from "./label-value.js";
import type { Instance, InstanceOptions, Observation } from "./observation.js";

/** A field of someone else's JSON, or `undefined` if that is no object. */
export function field(json: unknown, name: string): unknown {
  return (json as Record<string, unknown> | null | undefined)?.[name];
}

/** A field that holds some text. */
export function textField(json: unknown, name: string): string | undefined {
  const value = field(json, name);
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** Runs `read`. A reply that cannot even be looked at is malformed. */
export function readReply(read: () => Observation<Instance>): Observation<Instance> {
  try {
    return read();
  } catch {
    return doubt("malformed-reply");
  }
}

/** The observation of a machine that exists, with valid label values and the policy's addresses. */
export function presentInstance(
  machine: Omit<Instance, "addresses">,
  candidates: Result<readonly AddressCandidate[]>,
  { addressPolicy }: InstanceOptions,
  warnings: readonly Diagnostic[] = [],
): Observation<Instance> {
  if (!candidates.ok) {
    const fault = candidates.diagnostics.find(({ severity }) => severity === "error");
    return doubt("malformed-reply", fault?.message);
  }
  const selection = selectNodeAddresses(candidates.value, addressPolicy);
  const instanceType = toLabelValue(machine.instanceType);
  const zone = toLabelValue(machine.zone);
  const region = toLabelValue(machine.region);
  return {
    state: "present",
    value: {
      providerId: machine.providerId,
      shutdown: machine.shutdown,
      addresses: selection.addresses,
      ...(instanceType && { instanceType }),
      ...(zone && { zone }),
      ...(region && { region }),
    },
    diagnostics: [...warnings, ...candidates.diagnostics, ...selection.diagnostics],
  };
}
