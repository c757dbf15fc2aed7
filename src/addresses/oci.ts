import { parseIp } from "../ip.js";
import type { Result } from "../result.js";
import { type Fields, readFields } from "./fields.js";
import { MALFORMED_REPLY, readCollection } from "./replies.js";
import type { AddressCandidate } from "./types.js";

interface Vnic {
  readonly isPrimary: boolean;
  readonly candidates: readonly AddressCandidate[];
}

const VNIC_KEYS = ["isPrimary", "privateIp", "publicIp", "ipv6Addresses"];
const GOING_AWAY = new Set<unknown>(["TERMINATING", "TERMINATED"]);

function readIp(fields: Fields, key: string | number): string | undefined {
  const address = fields.text(key);
  if (!address) return undefined;
  if (!parseIp(address)) fields.reject(key, "an IP address");
  return address;
}

// OCI has no NAT for IPv6, so the range tells: fc00::/7 is private.
function ipv6Type(address: string): AddressCandidate["type"] {
  return parseIp(address)?.range() === "uniqueLocal" ? "InternalIP" : "ExternalIP";
}

function readVnic(vnic: Fields): Vnic {
  if (!VNIC_KEYS.some((key) => vnic.has(key))) vnic.rejectWhole("a VNIC");
  const networkId = vnic.text("subnetId");
  const inactive = GOING_AWAY.has(vnic.text("lifecycleState"));
  const candidate = (address: string | undefined, type: AddressCandidate["type"]) =>
    address === undefined ? [] : [{ address, type, networkId, inactive }];
  return {
    isPrimary: vnic.flag("isPrimary"),
    candidates: [
      ...candidate(readIp(vnic, "privateIp"), "InternalIP"),
      ...candidate(readIp(vnic, "publicIp"), "ExternalIP"),
      ...vnic.list("ipv6Addresses", readIp).flatMap((ip) => candidate(ip, ipv6Type(ip))),
    ],
  };
}

function readCandidates(replies: Fields): AddressCandidate[] {
  if (!replies.has("vnics")) replies.reject("vnics", "a list");
  return readCollection(replies, "vnics", "vnic", readVnic)
    .sort((a, b) => Number(b.isPrimary) - Number(a.isPrimary))
    .flatMap(({ isPrimary, candidates }, index, [first]) => {
      // Index 0 stays free if the primary VNIC is not among them.
      const interfaceIndex = isPrimary ? 0 : index + (first?.isPrimary ? 0 : 1);
      return candidates.map((candidate) => ({ ...candidate, interfaceIndex }));
    });
}

/**
 * The private, public and IPv6 addresses of an OCI instance's VNICs, as candidates for
 * `selectNodeAddresses`. The primary VNIC comes first, then the others as given. A VNIC's subnet
 * counts as its network.
 *
 * @param vnics - A list of the parsed replies to `GetVnic`, one for each attached VNIC.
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
export function ociAddresses(vnics: unknown): Result<AddressCandidate[]> {
  return readFields({ vnics }, MALFORMED_REPLY, readCandidates);
}
