import * as z from "zod/mini";
import { defineAdapter, buildNoOthers } from "../../adapter.js";
import { parseCidr } from "../../../shared/ip.js";
import { type Diagnostic, quoteText, type Result, makeResult } from "../../../shared/result.js";
import { warning } from "../../../shared/diagnostics.js";
import { draft, draftOptional } from "../../draft.js";
import { type Family, formatIpv6, isUnspecified, shortenIp } from "../../ip-facts.js";
import { formatList } from "../../../shared/listed.js";
import type { AddressCandidate } from "../../types.js";
import { buildHetznerMachineSchema } from "./read.js";
import type { HetznerAddressOptions, HetznerReplies, HetznerServer } from "./types.js";

/** @internal */
export function buildHetznerOptionsSchema() {
  // "4711", or the empty text of an environment variable that names no network
  const digits = z.string().check(z.regex(/^\d*$/, "a network's ID, not its name"));
  return z.object({
    addressFamily: z.nullish(z.enum(["ipv4", "ipv6", "dualstack"])),
    networkId: z.nullish(z.union([z.int(), digits], "a network's ID, not its name")),
  });
}

type Options = z.output<ReturnType<typeof buildHetznerOptionsSchema>>;

/** Hetzner gives a server a range, such as `2001:db8::/64`. Go takes its IP with the last bit set. */
function pickHostAddress(range: string, warnings: Diagnostic[]): string | undefined {
  const ip = parseCidr(range)?.base;
  if (!ip || !("parts" in ip)) {
    const message = `The cloud reports ${quoteText(range)}, which is not an IPv6 range.`;
    warnings.push(warning("not-an-ip", message, { path: "server.public_net.ipv6.ip" }));
    return undefined;
  }
  if (isUnspecified(ip)) return undefined;
  return formatIpv6(ip.parts.with(7, (ip.parts[7] ?? 0) | 1));
}

function listPublicCandidates(server: HetznerServer, options: Options, warnings: Diagnostic[]) {
  const wanted = options.addressFamily ?? "ipv4";
  const candidates: AddressCandidate[] = [];
  const add = (address: string | undefined, family: Family) => {
    const onlyIfListed = wanted === family || wanted === "dualstack" ? undefined : "family";
    if (address)
      candidates.push(draftOptional(address, "ExternalIP", undefined, false, onlyIfListed));
  };
  const ipv4 = server.public_net?.ipv4?.ip;
  const range = server.public_net?.ipv6?.ip;
  if (ipv4 && ipv4 !== "0.0.0.0") add(shortenIp(ipv4) ?? ipv4, "ipv4");
  if (range) add(pickHostAddress(range, warnings), "ipv6");
  return candidates;
}

function listPrivateCandidates(server: HetznerServer, options: Options, warnings: Diagnostic[]) {
  const nics = server.private_net ?? [];
  // Go takes the ID 0 for "no network".
  const wanted = Number(options.networkId) || undefined;
  if (wanted && !nics.some(({ network }) => network === wanted)) {
    const networks = formatList(nics, ({ network }) => String(network));
    const message = `The machine is on no network ${wanted}. Its networks: ${networks}.`;
    warnings.push(warning("network-not-found", message, { path: "networkId" }));
  }
  const candidates: AddressCandidate[] = [];
  nics.forEach(({ network, ip, alias_ips }, interfaceIndex) => {
    const place = { networkId: network?.toString(), interfaceIndex };
    const onlyIfListed = wanted && network === wanted ? undefined : "network";
    const add = (text: string, secondary: boolean) => {
      const address = shortenIp(text) ?? text;
      candidates.push(draftOptional(address, "InternalIP", place, secondary, onlyIfListed));
    };
    add(ip ?? "", false);
    for (const alias of alias_ips ?? []) add(alias, true);
  });
  return candidates;
}

function listCandidates(server: HetznerServer, options: Options): Result<AddressCandidate[]> {
  const warnings: Diagnostic[] = [];
  const name: AddressCandidate[] = server.name ? [draft(server.name, "Hostname")] : [];
  const candidates = [
    ...name,
    ...listPublicCandidates(server, options, warnings),
    ...listPrivateCandidates(server, options, warnings),
  ];
  return makeResult(candidates, warnings);
}

/** @internal */
export const HETZNER_ADAPTER = /* @__PURE__ */ defineAdapter({
  key: "server",
  machine: buildHetznerMachineSchema,
  others: buildNoOthers,
  options: buildHetznerOptionsSchema,
  listCandidates,
});

/**
 * A Hetzner Cloud server's name and IPs, as candidates for `selectNodeAddresses`. With no policy the
 * selector then gives what the Hetzner controller gives. Alias IPs are secondary.
 *
 * @group Hetzner
 * @example
 * ```ts
 * import { hetznerAddresses } from "cloud-provider-core/addresses";
 *
 * const server = { id: 42, name: "node-1", public_net: { ipv6: { ip: "2001:db8:1::/64" } } };
 * const candidates = hetznerAddresses({ server }, { addressFamily: "ipv6" });
 * if (candidates.ok) console.log(candidates.value.map(({ address }) => address));
 * ```
 * ```text
 * [ 'node-1', '2001:db8:1::1' ]
 * ```
 */
export function hetznerAddresses(
  replies: HetznerReplies,
  options?: HetznerAddressOptions,
): Result<AddressCandidate[]> {
  return HETZNER_ADAPTER.adapt(replies, options);
}
