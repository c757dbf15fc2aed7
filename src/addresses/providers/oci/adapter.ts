import * as z from "zod/mini";
import { defineAdapter, buildNoOthers } from "../../adapter.js";
import { type Result, makeResult } from "../../../shared/result.js";
import { listOf, shortText } from "../../../shared/schema.js";
import { draft } from "../../draft.js";
import { shortenIp } from "../../ip-facts.js";
import {
  collection,
  converted,
  inside,
  maybeFlag,
  maybeList,
  maybeText,
  looseText,
  recognisedBy,
} from "../../../shared/replies.js";
import type { AddressCandidate } from "../../types.js";
import { acceptCommandLineForm } from "./command-line.js";
import type { OciVnics } from "./types.js";

const VNIC_KEYS = ["isPrimary", "privateIp", "publicIp", "ipv6Addresses"];
const GOING_AWAY = ["TERMINATING", "TERMINATED"];

function buildVnicSchema() {
  // An empty text stands for no address.
  const shortened = converted(shortText, (text): unknown => text && shortenIp(text));
  const ip = z.nullish(z.pipe(shortened, z.string("an IP address")));
  const fields = z.object({
    id: looseText,
    hostnameLabel: looseText,
    isPrimary: maybeFlag,
    lifecycleState: maybeText,
    subnetId: maybeText,
    privateIp: ip,
    publicIp: ip,
    ipv6Addresses: maybeList(ip),
  });
  return acceptCommandLineForm(recognisedBy(VNIC_KEYS, "a VNIC", fields));
}

/** @internal */
export type CheckedVnic = z.output<ReturnType<typeof buildVnicSchema>>;

/** @internal */
export function buildVnicsSchema() {
  const vnic = buildVnicSchema();
  const printed = inside(
    "data",
    z.union([listOf(vnic), converted(vnic, (one) => [one])], "a list"),
  );
  return z.union([collection("vnic", "a VNIC", vnic), printed], "a list");
}

// OCI has no NAT for IPv6, so the range tells. fc00::/7 is private: fd00::5, but not fd::5.
function classifyIpv6(shortAddress: string): AddressCandidate["type"] {
  return /^f[cd][\da-f]{2}:/.test(shortAddress) ? "InternalIP" : "ExternalIP";
}

function addCandidates(
  candidates: AddressCandidate[],
  vnic: CheckedVnic,
  interfaceIndex: number,
): void {
  const networkId = vnic.subnetId ?? undefined;
  const inactive = GOING_AWAY.includes(vnic.lifecycleState ?? "");
  const add = (address: string | null | undefined, type?: AddressCandidate["type"]) => {
    if (!address) return;
    candidates.push(
      draft(address, type ?? classifyIpv6(address), { networkId, interfaceIndex, inactive }),
    );
  };
  add(vnic.privateIp, "InternalIP");
  add(vnic.publicIp, "ExternalIP");
  for (const address of vnic.ipv6Addresses ?? []) add(address);
}

/** @internal */
export function listVnicCandidates(vnics: readonly CheckedVnic[]): Result<AddressCandidate[]> {
  const primary = vnics.filter(({ isPrimary }) => isPrimary);
  const others = vnics.filter(({ isPrimary }) => !isPrimary);
  // Index 0 stays free if the primary VNIC is not among them.
  const firstOther = Math.max(1, primary.length);
  const candidates: AddressCandidate[] = [];
  for (const vnic of primary) addCandidates(candidates, vnic, 0);
  others.forEach((vnic, index) => {
    addCandidates(candidates, vnic, firstOther + index);
  });
  return makeResult(candidates);
}

const ADAPTER = /* @__PURE__ */ defineAdapter({
  key: "vnics",
  machine: buildVnicsSchema,
  others: buildNoOthers,
  options: () => z.object({}),
  listCandidates: listVnicCandidates,
});

/**
 * The private, public and IPv6 addresses of an OCI instance's VNICs, as candidates for
 * `selectNodeAddresses`. The primary VNIC comes first, then the others as given. A VNIC's subnet
 * counts as its network.
 *
 * @param vnics - The replies to `GetVnic`, one for each attached VNIC, or the output of
 * `oci compute instance list-vnics`.
 * @group OCI
 * @example
 * ```ts
 * import { ociAddresses } from "cloud-provider-core/addresses";
 *
 * const candidates = ociAddresses([
 *   { isPrimary: false, privateIp: "10.0.1.7" },
 *   { isPrimary: true, privateIp: "10.0.0.5", publicIp: "203.0.113.9" },
 * ]);
 * if (candidates.ok) console.log(candidates.value.map(({ address }) => address));
 * ```
 * ```text
 * [ '10.0.0.5', '203.0.113.9', '10.0.1.7' ]
 * ```
 */
export function ociAddresses(vnics: OciVnics): Result<AddressCandidate[]> {
  return ADAPTER.adapt({ vnics });
}
