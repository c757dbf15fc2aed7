/** The frame of every cloud's observations: from one machine's record to what it proves. */
import * as z from "zod/mini";
import { defineAdapter } from "../addresses/adapter.js";
import { type CheckedPolicy, readPolicy } from "../addresses/policy.js";
import { chooseAddresses } from "../addresses/select.js";
import { track } from "../addresses/tracked.js";
import type { AddressPolicy, NodeAddress } from "../addresses/types.js";
import { joinDiagnostics, warning } from "../shared/diagnostics.js";
import { type Diagnostic, type Result, makeResult } from "../shared/result.js";
import type { Cloud, MachineFacts } from "./cloud.js";
import { doubtAbout, sayAbout } from "./doubts.js";
import { toLabelValue } from "./label-value.js";
import type { Instance, InstanceOptions, Observation } from "./observation.js";

/** The option that every cloud has. The selector checks the policy, and reports its faults. */
export const buildPolicyOption = () => ({ addressPolicy: z.optional(z.custom<AddressPolicy>()) });

/** A caller's options, read once for any number of machines. */
export interface Settings<Options> {
  readonly options: Options;
  readonly policy: Result<CheckedPolicy>;
  readonly warnings: readonly Diagnostic[];
}

function toPresent(
  facts: MachineFacts,
  addresses: NodeAddress[],
  diagnostics: readonly Diagnostic[],
): Observation<Instance> {
  const { providerId, shutdown, name, deleting, additionalLabels } = facts;
  const instanceType = toLabelValue(facts.instanceType ?? undefined);
  const zone = toLabelValue(facts.zone ?? undefined);
  const region = toLabelValue(facts.region ?? undefined);
  const value: { -readonly [Key in keyof Instance]: Instance[Key] } = {
    providerId,
    shutdown,
    addresses,
  };
  if (name) value.name = name;
  if (deleting) value.deleting = true;
  if (instanceType) value.instanceType = instanceType;
  if (zone) value.zone = zone;
  if (region) value.region = region;
  if (additionalLabels) value.additionalLabels = additionalLabels;
  return {
    state: "present",
    value,
    diagnostics: facts.warning ? joinDiagnostics([facts.warning], diagnostics) : diagnostics,
  };
}

function warnOfMissingReply(reply: string): Diagnostic {
  return warning("addresses-unknown", `${reply} was not given, so the instance has no addresses.`, {
    hint: `Pass ${reply} where the addresses are needed.`,
  });
}

/** A cloud's rules, with the functions that apply them to one machine. */
export function defineObserver<Machine, Others, Options extends InstanceOptions>(
  cloud: Cloud<Machine, Others, Options>,
) {
  const { readRecord, readMachine, readOthers, readOptions } = defineAdapter(cloud);

  function readSettings(given: unknown): Result<Settings<Options>> {
    const read = readOptions(given);
    if (!read.ok) return read;
    const policy = cloud.choosePolicy?.(read.value) ?? makeResult(read.value.addressPolicy);
    if (!policy.ok) return policy;
    const warnings = [...read.diagnostics, ...policy.diagnostics];
    return makeResult({ options: read.value, policy: readPolicy(policy.value), warnings });
  }

  /** Go fails on a VM that is off, and never taints its Node. Here the errors become warnings. */
  function observeWithoutAddresses(facts: MachineFacts, diagnostics: readonly Diagnostic[]) {
    if (!cloud.guestReportsAddresses || !facts.shutdown)
      return sayAbout(facts.providerId, doubtAbout({ diagnostics }));
    return toPresent(
      facts,
      [],
      diagnostics.map((each) => ({ ...each, severity: "warning" })),
    );
  }

  function observeMachine(
    machine: Machine,
    others: Others,
    { options, policy, warnings }: Settings<Options>,
  ): Observation<Instance> {
    const facts = cloud.describe(machine, options, others);
    if ("state" in facts) return facts;
    const missingReply = cloud.nameMissingReply?.(machine, others);
    if (missingReply) return toPresent(facts, [], [warnOfMissingReply(missingReply), ...warnings]);
    const candidates = cloud.listCandidates(machine, options, others);
    if (!candidates.ok)
      return observeWithoutAddresses(facts, [...warnings, ...candidates.diagnostics]);
    const chosen = chooseAddresses(candidates.value.map(track), policy);
    const diagnostics = joinDiagnostics(warnings, candidates.diagnostics, chosen.diagnostics);
    const isUnreported =
      cloud.guestReportsAddresses && diagnostics.some(({ code }) => code === "family-not-found");
    return isUnreported
      ? observeWithoutAddresses(facts, diagnostics)
      : toPresent(facts, chosen.addresses, diagnostics);
  }

  function observe(replies: unknown, options: unknown): Observation<Instance> {
    const machine = readMachine(replies);
    if (!machine.ok) return doubtAbout(machine);
    const others = readOthers(replies);
    if (!others.ok) return doubtAbout(others);
    const settings = readSettings(options);
    return settings.ok
      ? observeMachine(machine.value, others.value, settings.value)
      : doubtAbout(settings);
  }

  return { cloud, readRecord, readOthers, readSettings, observeMachine, observe };
}

export type Observer<Machine, Others, Options extends InstanceOptions> = ReturnType<
  typeof defineObserver<Machine, Others, Options>
>;
