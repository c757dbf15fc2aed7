import { joinDiagnostics } from "../shared/diagnostics.js";
import { type Diagnostic, failure, type Result, makeResult } from "../shared/result.js";
import { applyFilters } from "./filters.js";
import { matchNodeIp } from "./node-ip.js";
import { findMissingFamilies, keepOnePerFamily } from "./one-per-family.js";
import { sortAddresses } from "./order.js";
import { type CheckedPolicy, readPolicy } from "./policy.js";
import { keeps } from "./rules.js";
import { toDecision, readCandidates, type TrackedAddress } from "./tracked.js";
import type { AddressCandidate, AddressDecision, AddressPolicy, NodeAddress } from "./types.js";
import { listWarnings } from "./warnings.js";

/**
 * A Node's addresses, and how they came about.
 * @group Choosing addresses
 */
export interface AddressSelection {
  /** For `status.addresses`. Empty after an error, which Kubernetes takes as "change nothing". */
  readonly addresses: NodeAddress[];
  /** One for each candidate, in the order of the candidates. */
  readonly decisions: readonly AddressDecision[];
  /** Errors in the policy or the provided node IP, and warnings. */
  readonly diagnostics: readonly Diagnostic[];
}

const isKept = ({ rule }: TrackedAddress) => keeps(rule);

const TYPE_BITS = { InternalIP: 1, ExternalIP: 2, Hostname: 4, InternalDNS: 8, ExternalDNS: 16 };

function dropDuplicates(entries: readonly TrackedAddress[]): TrackedAddress[] {
  const typesByKey = new Map<string, number>();
  return entries.filter((entry) => {
    const [types, bit] = [typesByKey.get(entry.key) ?? 0, TYPE_BITS[entry.type]];
    if (types & bit) entry.rule = "duplicate";
    typesByKey.set(entry.key, types | bit);
    return entry.rule !== "duplicate";
  });
}

function narrowToNodeIp(
  chosen: readonly TrackedAddress[],
  entries: readonly TrackedAddress[],
  nodeIp: string,
): Result<TrackedAddress[]> {
  const dropped = entries.filter((entry) => !isKept(entry)).map(toDecision);
  const survivors = matchNodeIp(chosen, nodeIp, dropped);
  if (!survivors.ok) {
    for (const entry of chosen) entry.rule = "node-ip-unusable";
    return survivors;
  }
  const { matches, others } = survivors.value;
  const untouched = new Set(others);
  for (const entry of chosen) if (!untouched.has(entry)) entry.rule = "not-node-ip";
  for (const entry of matches) entry.rule = "node-ip";
  return makeResult(matches.concat(others));
}

/** The last two steps, each of which can fail the whole selection. */
function meetDemands(
  chosen: TrackedAddress[],
  entries: readonly TrackedAddress[],
  policy: CheckedPolicy,
): Result<TrackedAddress[]> {
  const missing = findMissingFamilies(chosen, policy);
  if (missing.length > 0) {
    for (const entry of chosen) entry.rule = "family-not-found";
    return failure(missing);
  }
  const nodeIp = policy.providedNodeIp;
  return nodeIp === undefined
    ? { ok: true, value: chosen, diagnostics: missing }
    : narrowToNodeIp(chosen, entries, nodeIp);
}

/**
 * Decides each entry, and gives the Node's addresses.
 * @internal
 */
export function chooseAddresses(
  entries: readonly TrackedAddress[],
  checked: Result<CheckedPolicy>,
): Omit<AddressSelection, "decisions"> {
  if (!checked.ok) return { addresses: [], diagnostics: checked.diagnostics };
  const policy = checked.value;
  applyFilters(entries, policy);
  const ordered = sortAddresses(entries.filter(isKept), policy);
  const chosen = dropDuplicates(keepOnePerFamily(ordered, entries, policy));
  const final = meetDemands(chosen, entries, policy);
  const warnings = listWarnings(entries, chosen, policy);
  return {
    addresses: final.ok ? final.value.map(({ type, address }) => ({ type, address })) : [],
    diagnostics: joinDiagnostics(final.diagnostics, warnings, checked.diagnostics),
  };
}

/**
 * Chooses and orders a Node's addresses, and gives every candidate a decision. No address appears
 * twice with one type. A policy that cannot be understood, or a provided node IP that matches
 * nothing, gives an error and no addresses.
 *
 * @group Choosing addresses
 * @example
 * ```ts
 * import { selectNodeAddresses } from "cloud-provider-core/addresses";
 *
 * const { decisions } = selectNodeAddresses(
 *   [
 *     { address: "10.1.0.5", type: "InternalIP", networkName: "storage" },
 *     { address: "10.2.0.5", type: "InternalIP", networkName: "cluster" },
 *   ],
 *   { internalNetworkName: ["cluster"] },
 * );
 * for (const { address, kept, rule } of decisions) console.log(address, kept, rule);
 * ```
 * ```text
 * 10.1.0.5 false network-not-listed
 * 10.2.0.5 true internal-network
 * ```
 */
export function selectNodeAddresses(
  candidates: readonly AddressCandidate[],
  policy?: AddressPolicy,
): AddressSelection {
  const read = readCandidates(candidates);
  if (!read.ok) return { addresses: [], decisions: [], diagnostics: read.diagnostics };
  const { addresses, diagnostics } = chooseAddresses(read.value, readPolicy(policy));
  return { addresses, decisions: read.value.map(toDecision), diagnostics };
}
