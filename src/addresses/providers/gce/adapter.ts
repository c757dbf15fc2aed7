import * as z from "zod/mini";
import { isPolicyKey } from "../../policy.js";
import { type Maybe } from "../../../shared/maybe.js";
import { defineAdapter, buildNoOthers } from "../../adapter.js";
import { parseIp } from "../../../shared/ip.js";
import { failure, type Result, makeResult } from "../../../shared/result.js";
import { error } from "../../../shared/diagnostics.js";
import { draftOptional } from "../../draft.js";
import { maybeText } from "../../../shared/replies.js";
import type { AddressCandidate } from "../../types.js";
import { buildGceMachineSchema, takeLastSegment } from "./read.js";
import type { GceAddressOptions, GceInstance, GceNetworkInterface, GceReplies } from "./types.js";

function listNicCandidates(nic: GceNetworkInterface, interfaceIndex: number): AddressCandidate[] {
  const place = { networkName: takeLastSegment(nic.network), interfaceIndex };
  const candidates: AddressCandidate[] = [];
  const add = (address: Maybe<string>, type: AddressCandidate["type"], secondary = false) => {
    if (address) candidates.push(draftOptional(address, type, place, secondary));
  };
  add(nic.networkIP, "InternalIP");
  for (const { natIP } of nic.accessConfigs ?? []) add(natIP, "ExternalIP");
  add(nic.ipv6Address, "InternalIP");
  // Go reports one IPv6 address of a NIC, as an InternalIP: the internal one, else the last external.
  const usesExternal = !nic.ipv6Address && nic.ipv6AccessType === "EXTERNAL";
  nic.ipv6AccessConfigs?.forEach(({ externalIpv6 }, index, all) => {
    add(externalIpv6, "InternalIP", !usesExternal || index < all.length - 1);
  });
  return candidates;
}

function listCandidates(
  instance: GceInstance,
  { stackType }: { readonly stackType?: Maybe<string> },
): Result<AddressCandidate[]> {
  const nics = instance.networkInterfaces ?? [];
  if (nics.length === 0) {
    const path = "instance.networkInterfaces";
    return failure([error("no-nics", `${path} lists no network interface.`, { path })]);
  }
  const ipv4: AddressCandidate[] = [];
  const ipv6: AddressCandidate[] = [];
  nics.forEach((nic, index) => {
    for (const candidate of listNicCandidates(nic, index)) {
      const isIpv6 =
        candidate.address.includes(":") && parseIp(candidate.address)?.kind() === "ipv6";
      (isIpv6 ? ipv6 : ipv4).push(candidate);
    }
  });
  return makeResult(stackType === "IPV6" ? ipv6.concat(ipv4) : ipv4.concat(ipv6));
}

/** @internal */
export const GCE_ADAPTER = /* @__PURE__ */ defineAdapter({
  key: "instance",
  machine: buildGceMachineSchema,
  others: buildNoOthers,
  options: () => z.object({ stackType: maybeText }),
  // No key is in every parsed GCE config, so any options may be one, unless they hold a key of the policy.
  isConfig: (options) => !Object.keys(options).some(isPolicyKey),
  listCandidates,
});

/**
 * A Compute Engine instance's IPs, as candidates for `selectNodeAddresses`. With no policy the
 * selector then gives what the GCE controller gives. A network goes by its short name.
 *
 * @group GCE
 * @example
 * ```ts
 * import { gceAddresses } from "cloud-provider-core/addresses";
 *
 * const nic = { networkIP: "10.0.0.5", ipv6Address: "fd20::5" };
 * const candidates = gceAddresses({ instance: { networkInterfaces: [nic] } }, { stackType: "IPV6" });
 * if (candidates.ok) console.log(candidates.value.map(({ address }) => address));
 * ```
 * ```text
 * [ 'fd20::5', '10.0.0.5' ]
 * ```
 */
export function gceAddresses(
  replies: GceReplies,
  options?: GceAddressOptions,
): Result<AddressCandidate[]> {
  return GCE_ADAPTER.adapt(replies, options);
}
