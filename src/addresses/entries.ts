import { type Ip, ipKey, parseIp } from "../ip.js";
import type { Result } from "../result.js";
import { type Complaint, type Fields, readFields } from "./fields.js";
import { keeps, REASONS, type Rule } from "./rules.js";
import type { AddressDecision, NodeAddress } from "./types.js";

const TYPES = ["InternalIP", "ExternalIP", "Hostname", "InternalDNS", "ExternalDNS"] as const;

const INVALID_CANDIDATE: Complaint = {
  code: "invalid-candidate",
  hint: "Pass the value of an adapter's result, or a list of { address, type }.",
};

/** A place after all that are stated. Not Infinity, so that two of them subtract to 0. */
export const LAST = Number.MAX_SAFE_INTEGER;

/** The selector's working copy of a candidate. */
export interface Entry {
  readonly address: string;
  /** Missing for a name, even one that looks like an IP, and for an IP that does not parse. */
  readonly ip: Ip | undefined;
  /** The same for every spelling of an address. */
  readonly key: string;
  readonly networkName: string | undefined;
  readonly networkId: string | undefined;
  readonly interfaceIndex: number | undefined;
  readonly inactive: boolean;
  readonly publicPosition: number | undefined;
  portPosition: number;
  type: NodeAddress["type"];
  /** The last rule to have decided. An entry is dropped until a valid policy has judged it. */
  rule: Rule;
}

export function isIpType(type: NodeAddress["type"]): boolean {
  return type === "InternalIP" || type === "ExternalIP";
}

function readEntry(candidate: Fields): Entry {
  const address = candidate.requiredText("address");
  const type = candidate.oneOf("type", TYPES) ?? "Hostname";
  const ip = isIpType(type) ? parseIp(address) : undefined;
  return {
    address,
    ip,
    key: ip ? ipKey(ip) : address,
    networkName: candidate.text("networkName"),
    networkId: candidate.text("networkId"),
    interfaceIndex: candidate.number("interfaceIndex"),
    inactive: candidate.flag("inactive"),
    publicPosition: candidate.number("publicPosition"),
    portPosition: candidate.number("portPosition") ?? LAST,
    type,
    rule: "invalid-policy",
  };
}

export function readEntries(candidates: unknown): Result<Entry[]> {
  return readFields({ candidates }, INVALID_CANDIDATE, (fields) => {
    if (!fields.has("candidates")) fields.reject("candidates", "a list");
    return fields.objects("candidates", readEntry);
  });
}

export function decisionOf(entry: Entry): AddressDecision {
  const { address, type, rule } = entry;
  const network = entry.networkName ?? entry.networkId;
  return { address, type, network, kept: keeps(rule), rule, reason: REASONS[rule] };
}
