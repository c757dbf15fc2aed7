import { type Cidr, parseCidr } from "../ip.js";
import { quoted, type Result } from "../result.js";
import { type Complaint, type Fields, readFields } from "./fields.js";
import type { AddressPolicy } from "./types.js";

// Every address is tried against every range, so the ranges are bounded.
const MAX_CIDRS = 1000;

const ORDERS = ["port", "interface", "network"] as const;
const FAMILIES = ["ipv4", "ipv6"] as const;

const INVALID_POLICY: Complaint = {
  code: "invalid-policy",
  hint: "No address is chosen until the policy is mended.",
};

/** An `AddressPolicy`, checked and with its defaults. Each network maps to its place in its list. */
export interface Policy {
  readonly internalNetworkName: ReadonlyMap<string | undefined, number>;
  readonly publicNetworkName: ReadonlyMap<string | undefined, number>;
  readonly addressSortOrder: readonly Cidr[];
  readonly ipv6SupportDisabled: boolean;
  readonly includeCidrs: readonly Cidr[];
  readonly excludeCidrs: readonly Cidr[];
  readonly ipFamilies: readonly string[];
  readonly primaryInterfaceOnly: boolean;
  readonly providedNodeIp: string | undefined;
  readonly order: (typeof ORDERS)[number];
}

function readNetworks(fields: Fields, key: string): Map<string, number> {
  const places = new Map<string, number>();
  for (const name of fields.texts(key)) if (!places.has(name)) places.set(name, places.size);
  return places;
}

function readCidrs(
  fields: Fields,
  key: string,
  onInvalid: (items: Fields, index: number, text: string) => void,
): Cidr[] {
  const cidrs = fields.list(key, (items, index) => {
    const text = items.text(index) ?? "";
    const cidr = parseCidr(text);
    if (!cidr) onInvalid(items, index, text);
    return cidr;
  });
  if (cidrs.length > MAX_CIDRS) fields.reject(key, `at most ${MAX_CIDRS} ranges long`);
  return cidrs;
}

// Skipping a filter's range could let in the very address that it was written to keep out.
function refuseCidr(items: Fields, index: number, text: string): void {
  items.reject(index, `a CIDR such as 10.0.0.0/8 or 10.0.0.5/32, not ${quoted(text)}`);
}

function skipCidr(items: Fields, index: number, text: string): void {
  items.warn(index, {
    code: "sort-order-item-skipped",
    message: `${quoted(text)} in the sort order is not a CIDR, and is skipped.`,
    hint: "Write each range as an address and a length, such as 10.0.0.0/8 or 10.0.0.5/32.",
  });
}

function warnOfUnknownKeys(fields: Fields, policy: Policy): void {
  for (const key of fields.keys()) {
    if (Object.hasOwn(policy, key)) continue;
    fields.warn(key, {
      code: "unknown-policy-key",
      message: `${quoted(key)} is not part of an address policy, and has no effect.`,
      hint: `The keys are ${Object.keys(policy).join(", ")}.`,
    });
  }
}

function readPolicyFields(fields: Fields): Policy {
  const families = fields.list("ipFamilies", (items, index) => items.oneOf(index, FAMILIES));
  const policy: Policy & Record<keyof AddressPolicy, unknown> = {
    internalNetworkName: readNetworks(fields, "internalNetworkName"),
    publicNetworkName: readNetworks(fields, "publicNetworkName"),
    addressSortOrder: readCidrs(fields, "addressSortOrder", skipCidr),
    ipv6SupportDisabled: fields.flag("ipv6SupportDisabled"),
    includeCidrs: readCidrs(fields, "includeCidrs", refuseCidr),
    excludeCidrs: readCidrs(fields, "excludeCidrs", refuseCidr),
    ipFamilies: [...new Set(families)],
    primaryInterfaceOnly: fields.flag("primaryInterfaceOnly"),
    providedNodeIp: fields.text("providedNodeIp"),
    order: (fields.has("order") ? fields.oneOf("order", ORDERS) : undefined) ?? "port",
  };
  warnOfUnknownKeys(fields, policy);
  return policy;
}

export function readPolicy(policy: unknown): Result<Policy> {
  return readFields(policy ?? {}, INVALID_POLICY, readPolicyFields);
}
