import { defineAdapter, buildNoOthers } from "../../adapter.js";
import { makeIpKey, parseIp } from "../../../shared/ip.js";
import {
  type Diagnostic,
  failure,
  quoteText,
  type Result,
  makeResult,
} from "../../../shared/result.js";
import { error } from "../../../shared/diagnostics.js";
import { draft, draftOptional } from "../../draft.js";
import { isLocalOnly } from "../../ip-facts.js";
import { formatList } from "../../../shared/listed.js";
import { buildNameTest } from "../../same-name.js";
import { LAST } from "../../tracked.js";
import type { AddressCandidate, AddressPolicy } from "../../types.js";
import { buildPolicy, type VSphereOptions, buildVSphereOptionsSchema } from "./policy.js";
import { buildVSphereMachineSchema } from "./read.js";
import { readStaticIps } from "./static-ips.js";
import type { VSphereAddressOptions, VSphereReplies, VSphereVm } from "./types.js";

type Nic = NonNullable<NonNullable<VSphereVm["guest"]>["net"]>[number];

const NEEDS_TOOLS = "VMware Tools reports it, and only while the VM is running.";

/** A container bridge or a tunnel, which is no device of the VM's. */
const isGuestOnly = ({ deviceConfigId }: Nic) => deviceConfigId === -1;

/** Go gives up if both networks are named and the VM is on neither, even where a range matches. */
function checkNamedNetworks(
  nics: readonly Nic[],
  { nodes }: VSphereOptions,
): Diagnostic | undefined {
  const internal = nodes?.internalVmNetworkName;
  const external = nodes?.externalVmNetworkName;
  if (!internal || !external) return undefined;
  const networks = nics.filter((nic) => !isGuestOnly(nic)).map(({ network }) => network ?? "");
  if (networks.some(buildNameTest(internal)) || networks.some(buildNameTest(external)))
    return undefined;
  const message =
    `The machine is on neither ${quoteText(internal)} nor ${quoteText(external)}. ` +
    `Its networks: ${formatList(networks, quoteText)}.`;
  const hint = "Correct the names in nodes, or remove them if the ranges there are enough.";
  return error("networks-not-found", message, { hint, path: "nodes" });
}

function listInternalCandidates(nics: readonly Nic[]): AddressCandidate[] {
  const candidates: AddressCandidate[] = [];
  let devices = 0;
  for (const nic of nics) {
    const secondary = isGuestOnly(nic);
    const interfaceIndex = secondary ? undefined : devices++;
    const networkName = nic.network ?? undefined;
    for (const address of nic.ipAddress ?? []) {
      candidates.push(
        draftOptional(address, "InternalIP", { networkName, interfaceIndex }, secondary),
      );
    }
  }
  return candidates;
}

/** Whether some family has two usable IPs. If not, their order cannot change the choice. */
function hasRivals(candidates: readonly AddressCandidate[]): boolean {
  const families = new Set<string>();
  for (const { address, secondary } of candidates) {
    const ip = secondary ? undefined : parseIp(address);
    if (!ip || isLocalOnly(ip)) continue;
    if (families.has(ip.kind())) return true;
    families.add(ip.kind());
  }
  return false;
}

function toKey(address: string): string | undefined {
  const ip = parseIp(address);
  return ip && makeIpKey(ip);
}

function putStaticFirst(candidates: AddressCandidate[], vm: VSphereVm): Result<AddressCandidate[]> {
  if (!vm.config?.extraConfig || !hasRivals(candidates)) return makeResult(candidates);
  const found = readStaticIps(vm);
  if (!found.ok || found.value.length === 0) return makeResult(candidates, found.diagnostics);
  const keys = new Set(found.value.flatMap((address) => toKey(address) ?? []));
  const places = new Map<string | undefined, number>([...keys].map((key, place) => [key, place]));
  const placed = candidates.map((each) => ({
    each,
    place: places.get(toKey(each.address)) ?? LAST,
  }));
  return makeResult(placed.sort((a, b) => a.place - b.place).map(({ each }) => each));
}

function listCandidates(vm: VSphereVm, options: VSphereOptions): Result<AddressCandidate[]> {
  const hostName = vm.guest?.hostName;
  const nics = vm.guest?.net ?? [];
  if (!hostName) {
    const path = "vm.guest.hostName";
    return failure([error("no-host-name", `${path} is empty.`, { hint: NEEDS_TOOLS, path })]);
  }
  if (nics.length === 0) {
    const path = "vm.guest.net";
    return failure([error("no-nics", `${path} is empty.`, { hint: NEEDS_TOOLS, path })]);
  }
  const missing = checkNamedNetworks(nics, options);
  if (missing) return failure([missing]);

  const internal = putStaticFirst(listInternalCandidates(nics), vm);
  if (!internal.ok) return internal;
  // vSphere cannot tell an internal IP from an external one, so each is offered as both.
  const external = internal.value.map((each): AddressCandidate => ({
    ...each,
    type: "ExternalIP",
  }));
  return makeResult(
    [draft(hostName, "Hostname"), ...internal.value, ...external],
    internal.diagnostics,
  );
}

/** @internal */
export const VSPHERE_ADAPTER = /* @__PURE__ */ defineAdapter({
  key: "vm",
  machine: buildVSphereMachineSchema,
  others: buildNoOthers,
  options: buildVSphereOptionsSchema,
  isConfig: (options) => "vcenters" in options,
  listCandidates,
});

/**
 * A vSphere VM's host name and IPs, as candidates for `selectNodeAddresses`. Each IP is offered as
 * an InternalIP and as an ExternalIP, with cloud-init's static IPs first. To choose among them as
 * the vSphere controller does, give the selector {@link vsphereAddressPolicy}.
 *
 * @group vSphere
 * @example
 * ```ts
 * import { vsphereAddresses } from "cloud-provider-core/addresses";
 *
 * const guest = { hostName: "node-1", net: [{ network: "lan", ipAddress: ["10.0.0.5"] }] };
 * const candidates = vsphereAddresses({ vm: { guest } });
 * if (candidates.ok) console.log(candidates.value.map(({ type }) => type));
 * ```
 * ```text
 * [ 'Hostname', 'InternalIP', 'ExternalIP' ]
 * ```
 */
export function vsphereAddresses(
  replies: VSphereReplies,
  options?: VSphereAddressOptions,
): Result<AddressCandidate[]> {
  return VSPHERE_ADAPTER.adapt(replies, options);
}

/**
 * The policy under which `selectNodeAddresses` chooses as the vSphere controller does: one
 * InternalIP and one ExternalIP for each family. `vsphereInstance` applies it for you.
 *
 * @group vSphere
 * @example
 * ```ts
 * import { vsphereAddressPolicy } from "cloud-provider-core/addresses";
 *
 * const policy = vsphereAddressPolicy({ nodes: { internalNetworkSubnetCidr: ["10.0.0.0/8"] } });
 * if (policy.ok) console.log(policy.value.onePerFamily, policy.value.internalIp?.preferCidrs);
 * ```
 * ```text
 * true [ '10.0.0.0/8' ]
 * ```
 */
export function vsphereAddressPolicy(options?: VSphereAddressOptions): Result<AddressPolicy> {
  const settings = VSPHERE_ADAPTER.readOptions(options);
  if (!settings.ok) return settings;
  const policy = buildPolicy(settings.value);
  return policy.ok
    ? makeResult(policy.value, [...policy.diagnostics, ...settings.diagnostics])
    : policy;
}
