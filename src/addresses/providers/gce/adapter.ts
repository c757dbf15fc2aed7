import * as z from "zod/mini";
import { parseIp } from "../../../shared/ip.js";
import { failure, type Result, resultOf } from "../../../shared/result.js";
import { error } from "../../diagnostics.js";
import { compiled } from "../../compiled.js";
import { optionalDraft } from "../../draft.js";
import { adapt, readAdapterOptions } from "../../options.js";
import { maybeText } from "../../replies.js";
import type { AddressCandidate } from "../../types.js";
import { lastSegment, readGceInstance } from "./read.js";
import type { GceAddressOptions, GceInstance, GceNetworkInterface, GceReplies } from "./types.js";

/** No key is in every parsed GCE config, so these are all of them but `stackType`. */
export const GCE_CONFIG_KEYS = [
  "alphaFeatures",
  "apiEndpoint",
  "containerApiEndpoint",
  "localZone",
  "multizone",
  "networkName",
  "networkProjectId",
  "nodeInstancePrefix",
  "nodeTags",
  "projectId",
  "regional",
  "secondaryRangeName",
  "subnetworkName",
  "tokenBody",
  "tokenUrl",
];

/** @internal */
export const gceOptionsSchema = compiled(() => z.object({ stackType: maybeText }));

/** @internal */
type Options = z.output<ReturnType<typeof gceOptionsSchema>>;

function candidatesOf(nic: GceNetworkInterface, interfaceIndex: number): AddressCandidate[] {
  const place = { networkName: lastSegment(nic.network), interfaceIndex };
  const candidates: AddressCandidate[] = [];
  const add = (
    address: string | null | undefined,
    type: AddressCandidate["type"],
    secondary = false,
  ) => {
    if (address) candidates.push(optionalDraft(address, type, place, secondary));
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

/** @internal */
export function gceCandidates(
  instance: GceInstance,
  { stackType }: Options,
): Result<AddressCandidate[]> {
  const nics = instance.networkInterfaces ?? [];
  if (nics.length === 0) {
    const path = "instance.networkInterfaces";
    return failure([error("no-nics", `${path} lists no network interface.`, { path })]);
  }
  const ipv4: AddressCandidate[] = [];
  const ipv6: AddressCandidate[] = [];
  nics.forEach((nic, index) => {
    for (const candidate of candidatesOf(nic, index)) {
      (parseIp(candidate.address)?.kind() === "ipv6" ? ipv6 : ipv4).push(candidate);
    }
  });
  return resultOf(stackType === "IPV6" ? ipv6.concat(ipv4) : ipv4.concat(ipv6));
}

/**
 * A Compute Engine instance's IPs, as candidates for `selectNodeAddresses`. With no policy the
 * selector then gives what the GCE controller gives. A network goes by its short name.
 *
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
  const settings = readAdapterOptions(gceOptionsSchema(), options, GCE_CONFIG_KEYS);
  return adapt(readGceInstance(replies), settings, gceCandidates);
}
